import dataclasses
import pickle

import gymnasium as gym
import numpy as np
import pytest

from pokegym import Press, SetupError, StateError, UsageError
from pokegym.emulators import Button
from pokegym.games.parts import Mode
from pokegym.games.world import Direction, Tile
from pokegym.tasks.guide import Guide

NOOP, UP, DOWN, LEFT, RIGHT, A, B, START, SELECT = range(9)


def play_guide(env):
    guide = Guide(env.session)
    while not any((result := env.press(guide.next_button()))[2:4]):
        pass
    return result


def test_the_goal_terminates_and_milestones_keep_their_steps(make):
    env = make(goal="exit-house")
    env.reset(seed=0)
    observation, reward, terminated, truncated, info = play_guide(env)
    assert (terminated, truncated) == (True, False)
    assert (info["end_reason"], info["is_success"], info["milestones_reached"]) == ("goal", True, 2)
    assert list(env.milestones) == ["leave-bedroom", "exit-house"]
    assert env.milestones["exit-house"] == env.episode.progress.steps
    assert observation["milestones"].sum() == 2
    assert reward == sum(value for key, value in info.items() if key.startswith("reward_")) > 1


@pytest.mark.parametrize(
    ("limits", "steps", "reason"),
    [
        ({"max_steps": 5}, 5, "max_steps"),
        ({"max_steps": 1e1}, 10, "max_steps"),
        ({"max_steps": None, "stall_steps": 7}, 7, "stalled"),
    ],
)
def test_limits_truncate(make, limits, steps, reason):
    env = make(**limits)
    env.reset(seed=0)
    results = [env.step(NOOP) for _ in range(steps)]
    assert [result[3] for result in results] == [False] * (steps - 1) + [True]
    assert not results[-1][2]
    assert results[-1][4]["end_reason"] == reason


def test_progress_holds_off_a_stall_whatever_the_weights(make):
    env = make(goal="exit-house", stall_steps=3, rewards={"tiles": 0, "milestones": 0})
    env.reset(seed=0)
    assert play_guide(env)[4]["end_reason"] == "goal"


@pytest.mark.parametrize("wait", [True, False])
@pytest.mark.parametrize("title", ["PokegymPractice", "PokemonRed", "PokemonFireRed"])
def test_a_direction_moves_one_tile_whichever_way_the_player_faced(make, title, wait):
    env = make(f"{title}-v0", wait_for_input=wait, obs_type="ram")
    env.reset(seed=0)
    rng = np.random.default_rng(0)
    for step in range(1, 41):
        before = env.game_state()
        free = [d for d in Direction if before.surroundings[4 + d.dy, 5 + d.dx] == Tile.FLOOR]
        direction = free[rng.integers(len(free))]
        info = env.step(env.get_action_meanings().index(direction.name))[4]
        after = env.game_state()
        assert (after.x - before.x, after.y - before.y) == (direction.dx, direction.dy)
        assert wait or info["frames"] == 24 * step


def test_start_acts_as_noop_unless_the_menu_is_allowed(make):
    for allowed, mode in ((False, Mode.OVERWORLD), (True, Mode.MENU)):
        env = make(start_menu=allowed)
        env.reset(seed=0)
        assert env.action_masks()[[NOOP, START]].tolist() == [True, allowed]
        env.step(START)
        assert env.game_state().mode is mode


def test_listeners_hear_presses_that_repeat_the_episode(make):
    env, twin, heard = make(), make(), []
    env.listeners.append(heard.append)
    env.reset()
    for action in np.random.default_rng(0).integers(7, size=100):
        env.step(action)
    twin.reset(seed=heard[0].seed)
    for press in heard[1:]:
        twin.press(press)
    assert twin.session.emulator.memory.digest() == env.session.emulator.memory.digest()
    assert twin.press(Press(Button.A, 2, 3))[4]["frames"] == env.episode.progress.frames + 3


def test_a_state_outlives_its_step_and_is_frozen(make):
    env = make()
    env.reset(seed=0)
    state, expected = env.game_state(), env.session.game.decode(env.session.emulator.memory)
    expected = expected.to_dict()
    for action in (UP, LEFT, LEFT, DOWN):
        env.step(action)
    assert state.to_dict() == expected != env.game_state().to_dict()
    assert pickle.loads(pickle.dumps(state)).to_dict() == expected
    with pytest.raises(AttributeError, match="frozen"):
        state.x = 1


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"goal": "exit_house"}, "Did you mean 'exit-house'"),
        ({"start": "attic"}, "Unknown start 'attic'. Choose from: bedroom"),
        ({"start": 3}, "Unknown start 3"),
        ({"start": "exit-house", "goal": "leave-bedroom"}, "past the goal"),
        ({"starter": "Pikachu"}, "Pikachu"),
        ({"obs_type": "pixels"}, "both, ram, screen"),
        ({"view": "text"}, "buttons, options, skills"),
        ({"fidelity": "slow"}, "'fast' or 'exact'"),
        ({"max_step": 5}, "Did you mean 'max_steps'"),
        ({"max_steps": 0}, "max_steps must be"),
        ({"max_steps": float("inf")}, "max_steps must be"),
        ({"stall_steps": "10"}, "stall_steps must be"),
        ({"start_menu": "no"}, "True or False"),
    ],
)
def test_a_bad_keyword_is_named(keywords, message):
    with pytest.raises(UsageError, match=message):
        gym.make("PokegymPractice-v0", **keywords)


@pytest.mark.parametrize("action", [-1, 9, 1.5, "A", None, np.array([1, 2])])
def test_a_bad_action_presses_nothing(make, action):
    env = make()
    env.reset(seed=0)
    with pytest.raises(UsageError, match="from 0 to 8"):
        env.step(action)
    assert env.episode.progress.frames == 0


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda env: env.press("A"), "Button flags.*not 'A'"),
        (lambda env: env.press(5), r"goes to step\(\)"),
        (lambda env: env.press(Press("A", 1, 2)), "Button flags"),
        (lambda env: env.press(Press(Button.A, 1.5, 2)), "hold must be an integer"),
        (lambda env: env.press(Press(Button.A, 1, None)), "frames must be an integer"),
        (lambda env: env.press(Press(Button.A, 3, 2)), "hold <= frames"),
        (lambda env: env.read_memory("0xC000", 1), "address must be an integer"),
        (lambda env: env.read_memory(0xC000, 1.0), "length must be an integer"),
        (lambda env: env.read_memory(0xC000, -1), "outside"),
        (lambda env: env.reset(options="route-1"), "options is a dict"),
    ],
)
def test_a_bad_argument_is_named_and_moves_nothing(make, misuse, message):
    env = make()
    env.reset(seed=0)
    before = env.read_memory(np.uint16(0xC000), 512)
    with pytest.raises(UsageError, match=message):
        misuse(env)
    assert (env.read_memory(0xC000, 512), env.episode.progress.steps) == (before, 0)


def test_a_snapshot_whose_progress_does_not_fit_leaves_the_game_unharmed(make):
    env = make(max_steps=10**400)
    env.reset(seed=0)
    snapshot = env.snapshot()
    snapshot.episode["progress"]["visits"] = {"no such kind": []}
    env.step(LEFT)
    before = env.session.emulator.memory.digest()
    with pytest.raises(StateError, match="memory of 'progress'"):
        env.restore(snapshot)
    assert env.session.emulator.memory.digest() == before
    assert env.step(NOOP)[4]["frames"] == 48


def test_calls_out_of_order_are_refused(make):
    env = make()
    with pytest.raises(gym.error.ResetNeeded):
        env.step(NOOP)
    with pytest.raises(UsageError, match="reset option"):
        env.reset(options={"begin": "bedroom"})
    env.reset()
    env.close()
    with pytest.raises(gym.error.ResetNeeded):
        env.step(NOOP)


def test_without_a_display_only_the_window_fails(make, monkeypatch, capfd):
    for name in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(SetupError, match=r"no display.*pokegym export.*rgb_array"):
        make(render_mode="human").reset()
    assert not capfd.readouterr().err
    env = make(render_mode="rgb_array")
    env.reset()
    assert env.render().shape == (144, 160, 3)


def test_a_start_that_has_missed_the_goal_for_good_is_refused(make):
    env = make("PokemonRed-v0", goal="beat-rival")
    lost = dataclasses.replace(env.start, milestones=("get-starter", "route-1"))
    with pytest.raises(UsageError, match="past the goal 'beat-rival'"):
        env.reset(options={"start": lost})
