"""Views and heads over Gymnasium's own wrappers."""

import gymnasium as gym
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.utils.env_checker import data_equivalence

from pokegym import UsageError
from pokegym.wrappers import ChoiceHead, JsonHead, TextObservation, ToolsHead
from pokegym.wrappers.views import OptionsView, SkillsView

WALK = {"name": "goto_map", "arguments": {"name": "Fernwick"}}
OUT = {  # an action of each that leaves the house
    OptionsView: 0,
    SkillsView: {"skill": "goto_map", "name": "Fernwick"},
    ToolsHead: WALK,
    JsonHead: {"action": WALK},
    ChoiceHead: "A",
}
every_view = pytest.mark.parametrize("kind", OUT)


def first_step(kind, env):
    view = kind(env)
    view.reset(seed=0)
    return view.step(OUT[kind])


@every_view
def test_a_reward_wrapper_sees_each_press(make, kind):
    _, plain, *_, info = first_step(kind, make())
    _, reward, *_ = first_step(kind, wrappers.TransformReward(make(), lambda r: 2 * r + 1))
    assert plain and reward == pytest.approx(2 * plain + info["presses"])


@every_view
def test_a_time_limit_cuts_a_skill_and_the_statistics_say_so(make, kind):
    env = wrappers.RecordEpisodeStatistics(make(max_episode_steps=2))
    _, reward, terminated, truncated, info = first_step(kind, env)
    assert (terminated, truncated, info["presses"]) == (False, True, 2)
    assert (info["episode"]["l"], info["episode"]["r"]) == (2, pytest.approx(reward))


@pytest.mark.parametrize("view", ["options", "skills"])
def test_wrappers_between_a_view_and_a_head_see_each_turn(make, view):
    _, plain, *_ = first_step(ToolsHead, make())
    inner = make(view=view, max_episode_steps=2)
    env = ToolsHead(TextObservation(wrappers.TransformReward(inner, lambda r: r + 100)))
    env.reset(seed=0)
    _, reward, _, truncated, info = env.step(WALK)
    assert reward == pytest.approx(plain + 100) and not truncated and info["presses"] > 2
    *_, truncated, info = env.step("nonsense")
    assert truncated and info["invalid"] and info["presses"] == 0


@pytest.mark.parametrize("kind", [OptionsView, SkillsView])
@pytest.mark.parametrize(
    "wrap", [wrappers.FlattenObservation, lambda env: wrappers.FilterObservation(env, ["screen"])]
)
def test_an_observation_wrapper_holds_at_reset_step_and_restore(make, kind, wrap):
    env = kind(wrap(make()))
    seen = [env.reset(seed=0)[0], env.step(OUT[kind])[0], env.restore(env.snapshot())[0]]
    assert all(observation in env.observation_space for observation in seen)
    assert data_equivalence(seen[1], seen[2], exact=True)


def test_an_action_wrapper_changes_the_presses(make):
    base, heard = make(), []
    base.unwrapped.listeners.append(heard.append)
    env = ToolsHead(wrappers.TransformAction(base, lambda a: np.int64(a and 2), None))
    env.reset(seed=0)
    env.step({"name": "press_buttons", "arguments": {"buttons": ["up", "left"]}})
    assert [press.buttons.name for press in heard[1:]] == ["DOWN", "DOWN"]


def test_a_wrapper_whose_actions_cannot_apply_is_refused(make):
    fewer = wrappers.TransformAction(make(), lambda a: a + 1, gym.spaces.Discrete(4))
    for env in (fewer, wrappers.StickyAction(make(view="options"), 0.5)):
        with pytest.raises(UsageError, match="Action changes the actions that JsonHead replaces"):
            JsonHead(env)


def test_a_wrapper_that_changes_nothing_changes_no_press(make):
    def presses(env):
        heard, view = [], SkillsView(env)
        view.reset(seed=0)
        view.base.listeners.append(heard.append)
        view.step({"skill": "fly"})
        view.step(OUT[SkillsView])
        return heard

    counted = wrappers.RecordEpisodeStatistics(make())
    assert presses(counted) == (plain := presses(make()))
    assert counted.episode_lengths == len(plain)


def test_after_an_automatic_reset_no_press_is_made(make):
    env = SkillsView(wrappers.Autoreset(make(max_episode_steps=2)))
    env.reset(seed=0)
    assert env.step(OUT[SkillsView])[3]
    _, reward, _, truncated, _ = env.step(OUT[SkillsView])
    assert (reward, truncated, env.base.episode.progress.steps) == (0, False, 0)
