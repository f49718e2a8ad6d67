"""A user's own reward terms and observation parts."""

import sys

import gymnasium as gym
import numpy as np
import pytest

from pokegym import ObservationPart, RewardTerm, Snapshot, StateError, UsageError
from pokegym.games.world import Direction

MODULE = """
import pokegym

class Steps(pokegym.RewardTerm):
    def __call__(self, state, progress):
        return progress.steps
"""


class NewFacings(RewardTerm):
    weight = 3.0

    def reset(self, state):
        self.seen = {state.facing}

    def __call__(self, state, progress):
        new = state.facing not in self.seen
        self.seen.add(state.facing)
        return new


class Trail(ObservationPart):
    def __init__(self, length=2):
        self.space = gym.spaces.Box(0, 255, (length,), np.uint8)

    def reset(self, state):
        self.columns = np.zeros(self.space.shape, np.uint8)

    def __call__(self, state, progress):
        self.columns[progress.steps % len(self.columns)] = state.x
        return self.columns


@pytest.mark.parametrize(
    ("rewards", "weight"),
    [
        ([NewFacings()], 3),
        (NewFacings, 3),
        ({NewFacings(): 2}, 2),
        ({"new_facings": NewFacings(), "tiles": 0}, 3),
    ],
)
def test_an_own_term_is_weighted_and_reported(make, rewards, weight):
    env = make(rewards=rewards)
    env.reset(seed=0)
    assert sum(env.step(1 + step % 4)[4]["reward_new_facings"] for step in range(8)) == 3 * weight


def test_a_term_is_found_by_name_in_the_working_folder(make, tmp_path, monkeypatch):
    (tmp_path / "my_terms.py").write_text(MODULE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))
    env = make(rewards={"my_terms:Steps": 0.5})
    env.reset(seed=0)
    assert [env.step(0)[1] for _ in range(2)] == [0.5, 1]


def test_own_state_is_private_to_an_env_and_goes_into_snapshots(make):
    keywords = {"rewards": [NewFacings()], "observations": [Trail(3)]}
    env, other = make(**keywords), make(**keywords)
    env.reset(seed=0)
    first = env.step(3)[0]["trail"]
    kept, data = first.copy(), env.snapshot().to_bytes()
    expected = [env.step(action) for action in (4, 1, 2, 3)]
    assert np.array_equal(first, kept)
    other.restore(Snapshot.from_bytes(data))
    for action, (observation, reward, *_) in zip((4, 1, 2, 3), expected, strict=True):
        again = other.step(action)
        assert (again[0]["trail"].tolist(), again[1]) == (observation["trail"].tolist(), reward)


def test_a_restore_keeps_this_envs_weights_and_starts_its_extra_terms(make):
    env, other = make(rewards={"tiles": 1}), make(rewards={"tiles": 5, NewFacings: 1})
    env.reset(seed=0)
    other.restore(env.snapshot())
    infos = [other.step(action)[4] for action in (1, 3, 2, 4)]
    assert max(info["reward_tiles"] for info in infos) == 5
    assert sum(info["reward_new_facings"] for info in infos) == 3


def test_state_that_cannot_be_kept_is_named(make):
    term = NewFacings()
    term.helper = object()
    env = make(rewards=[term])
    env.reset(seed=0)
    with pytest.raises(UsageError, match=r"NewFacings holds a.* object.*get_state"):
        env.snapshot()


class Fixed(RewardTerm):
    def __init__(self, value):
        self.value = value

    def __call__(self, state, progress):
        return self.value


@pytest.mark.parametrize("value", [None, "1", float("nan"), float("inf")])
def test_a_term_that_gives_no_finite_number_is_named(make, value):
    env = make(rewards=[Fixed(value)])
    env.reset(seed=0)
    with pytest.raises(UsageError, match=r"Fixed gave .* finite number"):
        env.step(0)


@pytest.mark.parametrize("shape", [(), (1,)])
def test_a_part_may_give_a_bare_number(make, shape):
    class Column(ObservationPart):
        space = gym.spaces.Box(0, 255, shape, np.uint8)

        def __call__(self, state, progress):
            return state.x

    env = make(observations=[Column])
    assert env.reset(seed=0)[0] in env.observation_space


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"rewards": {"tile": 1}}, "Did you mean 'tiles'.$"),
        ({"rewards": {"my.terms.Southward": 1}}, "your own is named my.terms:Southward"),
        ({"rewards": {"Southward": 1}}, "your own is named module:Southward"),
        ({"rewards": {"tiles": "high"}}, "must be a number"),
        ({"rewards": {"tiles": None}}, "must be a number"),
        ({"rewards": {"tiles": float("nan")}}, "finite"),
        ({"rewards": ["nowhere:Term"]}, "No module named 'nowhere'"),
        ({"rewards": ["json:loads"]}, "not a pokegym.RewardTerm"),
        ({"rewards": [NewFacings, NewFacings]}, "is taken"),
        ({"rewards": 3}, "^3 is not a pokegym.RewardTerm"),
        ({"rewards": [Fixed]}, "Fixed: missing .*'value'"),
        ({"observations": {"options": Trail()}, "view": "options"}, "is taken"),
        ({"observations": ["trail"]}, "module:Class"),
        ({"observations": [ObservationPart]}, "needs a `space`"),
        ({"observations": {"party": Trail()}}, "is taken"),
    ],
)
def test_a_bad_term_or_part_is_named(keywords, message):
    with pytest.raises(UsageError, match=message):
        gym.make("PokegymPractice-v0", **keywords)


@pytest.mark.parametrize("method", ["reset", "__call__"])
@pytest.mark.parametrize(("keyword", "base"), [("rewards", NewFacings), ("observations", Trail)])
def test_a_fault_in_a_term_or_part_is_one_line_with_its_place(make, keyword, base, method):
    env = make(**{keyword: type("Broken", (base,), {method: lambda _, state, *__: state.party[0]})})
    line = r"^Broken raised IndexError: .* \(test_components.py, line \d+\)\.$"
    with pytest.raises(UsageError, match=line) as raised:
        env.reset(seed=0)
        env.step(0)
    assert isinstance(raised.value.__cause__, IndexError)


@pytest.mark.parametrize("method", ["reset", "__call__"])
@pytest.mark.parametrize(("keyword", "base"), [("rewards", NewFacings), ("observations", Trail)])
def test_a_method_with_other_parameters_is_told_the_right_ones(make, keyword, base, method):
    env = make(**{keyword: type("Short", (base,), {method: lambda _: 0})})
    with pytest.raises(UsageError, match=r"^Short raised TypeError.*\(self, state, progress\)\.$"):
        env.reset(seed=0)
        env.step(0)


@pytest.mark.parametrize("value", [None, "high", [1, 2]])
def test_a_part_that_gives_no_value_of_its_space_is_named(make, value):
    class Odd(ObservationPart):
        space = gym.spaces.Box(0, 1, (1,), np.float32)

        def __call__(self, state, progress):
            return value

    with pytest.raises(UsageError, match="Odd gave"):
        make(observations=[Odd]).reset(seed=0)


class FirstStep(RewardTerm):
    paid = False

    def __call__(self, state, progress):
        due, self.paid = not self.paid, True
        return due


def test_a_restore_forgets_an_attribute_that_was_first_set_later(make):
    env = make(rewards=[FirstStep])
    env.reset(seed=0)
    snapshot = env.snapshot()
    assert [env.step(0)[1] for _ in range(2)] == [1, 0]
    env.restore(snapshot)
    assert [env.step(0)[1] for _ in range(2)] == [1, 0]


class RewrittenFacings(NewFacings):
    name = "new_facings"

    def get_state(self):
        return {"facings": [facing.name for facing in self.seen]}

    def set_state(self, state):
        self.seen = {Direction[name] for name in state["facings"]}


def test_a_memory_that_does_not_fit_leaves_the_game_unharmed(make):
    old, env = make(rewards=[NewFacings]), make(rewards=[RewrittenFacings])
    old.reset(seed=0)
    env.reset(seed=1)
    env.step(3)
    before = env.session.emulator.memory.digest(), env.episode.progress.steps
    facings = set(env.episode.terms["new_facings"].seen)
    with pytest.raises(StateError, match=r"memory of 'new_facings' does not fit.*start="):
        env.restore(old.snapshot())
    assert (env.session.emulator.memory.digest(), env.episode.progress.steps) == before
    assert env.episode.terms["new_facings"].seen == facings
    assert env.step(0)[1] == 0
