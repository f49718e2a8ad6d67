"""Terms and parts with arguments, those that are added by name, and those that are dropped."""

import gymnasium as gym
import numpy as np
import pytest

import pokegym
from pokegym import UsageError
from pokegym.policies.baselines import GuidePolicy
from tests.own import Mixed

NEAR = "tests.own:Near"


def guided(env, steps=2_000):
    guide = GuidePolicy()
    guide.wrap(env)
    env.reset(seed=0)
    for _ in range(steps):
        yield (result := env.step(guide.act(None, {})))
        if result[-1]["end_reason"]:
            return


@pytest.mark.parametrize(
    ("rewards", "name", "value"),
    [
        ({NEAR: {"weight": 0.5, "args": {"pay": 3}}}, "near", 1.5),
        ({"mine": {"class": NEAR, "args": {"pay": 2}}}, "mine", 2),
        ([{"class": NEAR, "args": {"pay": 2}, "weight": -1}], "near", -2),
        ({"class": NEAR, "args": {"pay": 4}}, "near", 4),
        ({"stuck": {"args": {"visits": 1}}}, "stuck", -1),
    ],
)
def test_a_term_takes_arguments(make, rewards, name, value):
    env = make(obs_type="ram", rewards=rewards)
    env.reset(seed=0)
    assert env.step(0)[-1][f"reward_{name}"] == value


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"rewards": {NEAR: 1}}, "missing a required argument: 'pay'. Its args: pay, seen"),
        ({"rewards": {NEAR: {"pay": 1}}}, "go under args"),
        ({"rewards": {NEAR: {"args": [1]}}}, "args is a mapping"),
        ({"rewards": {"tiles": {"args": {"a": 1}}}}, "takes a weight, and no args"),
        ({"rewards": {"tiles": {"weight": "much"}}}, "must be a number"),
        ({"rewards": {"tiles": None}}, "must be a number"),
        ({"observations": {"tile": False}}, "Did you mean 'tiles'"),
        ({"observations": {"party": {"args": {"a": 1}}}}, "takes no args"),
        ({"observations": {"visited_image": {"args": {"radius": 10**6}}}}, "at most 512"),
        ({"observations": {"screen": False}, "obs_type": "screen"}, "drops every part"),
    ],
)
def test_a_bad_spec_names_the_cause(make, keywords, message):
    with pytest.raises(UsageError, match=message):
        make(**keywords)


@pytest.mark.parametrize(
    ("obs_type", "observations", "keys"),
    [
        ("screen", ["events", "party", "visited"], {"screen", "events", "party", "visited"}),
        (
            "both",
            {"tiles": False, "screen": False, "place": False, "bag": False},
            {"visited", "mode", "party", "battle", "milestones"},
        ),
    ],
)
def test_chosen_parts_are_those_of_a_full_env_on_threads_too(make, obs_type, observations, keys):
    envs = gym.make_vec("PokegymPractice-v0", 1, obs_type=obs_type, observations=observations)
    full = make(observations=["events"], core="pyboy")
    assert (envs.backend, set(envs.single_observation_space)) == ("threads", keys)
    envs.reset(seed=0)
    full.listeners.append(lambda press: buttons.append(getattr(press, "buttons", None)))
    buttons = []
    for observation, *_ in guided(full, 120):
        found = envs.step([pokegym.envs.env.ACTIONS.index(buttons[-1])])[0]
        assert all(np.array_equal(found[key][0], observation[key]) for key in keys)
        assert envs.action_masks()[0].tolist() == full.action_masks().tolist()
    envs.close()
    flags = full.game_state().to_dict()["event_flags"]
    assert np.flatnonzero(observation["events"]).tolist() == flags != []


def test_the_image_shows_the_visited_tiles_across_the_edge_of_a_map(make):
    parts = {"visited_image": {"args": {"radius": 8, "scale": 3}}}
    env, stood = make(obs_type="screen", observations=parts, start="exit-house", goal="route-1"), []
    *_, (observation, *_) = (stood.append(env.game_state()) or each for each in guided(env))
    image, here = observation["visited_image"], stood[-1]
    assert image.shape == (48, 48, 1) and here.map_name == "Route 1"
    height = env.session.game.world.map(here.map_id).height
    town = {
        (s.y + height - here.y + 8, s.x - here.x + 8) for s in stood if s.map_name == "Fernwick"
    }
    expected = {(y, x) for y, x in town if 0 <= y < 16 and 0 <= x < 16} | {(8, 8)}
    lit = set(map(tuple, np.argwhere(image[::3, ::3, 0] == 255).tolist()))
    assert (
        len(expected) > 4 and expected <= lit and len(lit - expected) <= 3
    )  # the seed's first tile


def test_a_part_may_have_any_ordinary_space(make):
    env = make(obs_type="ram", observations=[Mixed])
    assert env.reset(seed=0)[0] in env.observation_space

    class Wrong(pokegym.ObservationPart):
        space = gym.spaces.Discrete(3)

        def __init__(self, value):
            self.value = value

        def __call__(self, state, progress):
            return self.value

    for value in (3, 1.5, None):
        with pytest.raises(UsageError, match=r"which is not in Discrete\(3\)"):
            make(observations=[Wrong(value)]).reset()


def test_the_optional_terms_pay_for_a_badge_and_for_healing(make):
    env = make(obs_type="ram", rewards={"badges": 5, "healing": 1})
    health, paid = [], []
    for *_, info in guided(env):
        party = env.game_state().party
        health.append(party[0].hp / party[0].max_hp if party else 0)
        paid.append((info["reward_badges"], info["reward_healing"]))
    badges, healing = np.array(paid).T
    gains = np.diff(health, prepend=0).clip(0) ** 2 * (np.roll(health, 1) > 0)
    assert (badges.sum(), badges[-1]) == (5, 5)
    assert healing.sum() > 0 and healing == pytest.approx(gains)
