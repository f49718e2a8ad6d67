import os
import signal
import threading
from contextlib import closing
from functools import partial

import gymnasium as gym
import numpy as np
import psutil
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import FlattenObservation, FrameStackObservation, RecordEpisodeStatistics

from pokegym import StateError, UsageError
from pokegym.vector import PokemonVectorEnv
from tests.vector.gadgets import DAWDLE, Pace, Saboteur, Where, assert_same, row

ID = "PokegymPractice-v0"


def singles(count, env_id=ID, mode=AutoresetMode.NEXT_STEP, **keywords):
    """Single envs in this process, which Gymnasium's own loop steps one after another."""
    return gym.make_vec(env_id, count, "sync", {"autoreset_mode": mode}, **keywords)


def play_both(ours, theirs, steps):
    assert_same(ours.reset(seed=5), theirs.reset(seed=5))
    ours.action_space.seed(0)
    endings = 0
    for _ in range(steps):
        assert_same(ours.action_masks(), np.stack(theirs.call("action_masks")))
        actions = ours.action_space.sample()
        result = ours.step(actions)
        assert_same(result, theirs.step(actions))
        endings += result[2] | result[3]
    assert endings.min() >= 2
    theirs.close()


@pytest.fixture(scope="module")
def wrapped():
    made = gym.make_vec(ID, 4, workers=2, env_wrappers=Saboteur, max_steps=6, share_cores=True)
    yield made
    made.close()


@pytest.fixture(scope="module")
def envs(backend, request):
    if backend == "processes":
        yield request.getfixturevalue("wrapped")
    else:
        with closing(gym.make_vec(ID, 4, workers=2, backend=backend, max_steps=6)) as made:
            yield made


@pytest.mark.parametrize(
    ("keywords", "expected"),
    [
        ({}, "threads"),
        ({"rewards": {"tiles": 1}, "core": "native"}, "threads"),
        ({"core": "pyboy"}, "processes"),
        ({"rewards": [Pace]}, "processes"),
    ],
)
def test_threads_are_the_default_where_they_can_be(make, keywords, expected):
    assert make(1, backend=None, **keywords).backend == expected
    if expected == "processes":
        with pytest.raises(UsageError, match="backend='threads' does not go with"):
            make(1, backend="threads", **keywords)


@pytest.mark.parametrize(
    ("kind", "view"),
    [("threads", "buttons"), *(("processes", view) for view in ("buttons", "options", "skills"))],
)
def test_equals_single_envs_across_resets(make, kind, view):
    ours = make(3, backend=kind, view=view, max_steps=5)
    assert isinstance(ours, PokemonVectorEnv)
    for mode in (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP):
        ours.autoreset_mode = mode
        play_both(ours, singles(3, mode=mode, view=view, max_steps=5), 14)


@pytest.mark.parametrize(("kind", "core"), [("threads", "native"), ("processes", "mgba")])
def test_equals_single_envs_on_the_gba(make, session, kind, core):
    session("PracticeGBA", core=core)
    mode, env_id = AutoresetMode.SAME_STEP, "PokegymPracticeGBA-v0"
    ours = make(5, env_id, backend=kind, core=core, autoreset_mode="same-step", max_steps=9)
    play_both(ours, singles(5, env_id, mode, core=core, max_steps=9), 24)


@pytest.mark.games
@pytest.mark.parametrize("title", ["Red", "FireRed"])
def test_equals_single_envs_on_the_real_games(make, session, backend, title):
    session(title)
    env_id = f"Pokemon{title}-v0"
    ours = make(8, env_id, backend=backend, max_steps=60)
    play_both(ours, singles(8, env_id, max_steps=60), 150)
    assert all(state.to_dict()["map_name"] for state in ours.call("game_state"))


def test_a_users_terms_parts_and_wrappers_run_in_the_workers(make):
    keywords = {"rewards": [Pace], "observations": [Where()], "max_steps": 5, "obs_type": "ram"}
    wrappers = [partial(FrameStackObservation, stack_size=2), FlattenObservation]
    ours = make(2, env_wrappers=wrappers, workers=1, **keywords)
    assert not ours.share_cores
    play_both(ours, singles(2, wrappers=wrappers, **keywords), 14)
    with pytest.raises(StateError, match="FrameStackObservation changes the observation"):
        ours.restore(ours.snapshot())


def test_restore_goes_through_observation_wrappers(make):
    ours = make(1, env_wrappers=[RecordEpisodeStatistics, FlattenObservation], view="options")
    first, _ = ours.reset(seed=0)
    snapshots = ours.snapshot()
    assert not np.array_equal(ours.step([0])[0], first)
    assert_same(ours.restore(snapshots)[0], first)


def test_skills_may_be_mappings(make):
    ours, single = make(1, view="skills"), gym.make(ID, view="skills")
    ours.reset(seed=0)
    single.reset(seed=0)
    action = {"skill": "goto", "x": 3, "y": 3}
    observations, *_, infos = ours.step_each([action])
    observation, *_, info = single.step(action)
    assert_same((row(observations, 0), infos[0]), (observation, info))


@pytest.mark.slow
def test_gymnasiums_async_mode_still_works(wrapped):
    theirs = gym.make_vec(ID, 2, "async", {"context": "spawn"})
    expected, _ = theirs.reset(seed=3)
    theirs.close()
    assert_same(row(wrapped.reset(seed=3)[0], slice(2)), dict(expected))


def test_results_are_the_callers_to_keep(envs):
    first, _ = envs.reset(seed=0)
    kept = {key: value.copy() for key, value in first.items()}
    envs.step([1, 2, 3, 3])
    assert_same(first, kept)


def test_send_and_recv_give_what_step_does(envs):
    envs.reset(seed=0)
    actions = np.random.default_rng(0).integers(4, size=(16, 4))  # past two ends
    expected = [envs.step(each) for each in actions]
    envs.reset(seed=0)
    taken = np.zeros(4, int)
    envs.send(actions[0])
    with pytest.raises(UsageError, match="have a step under way"):
        envs.step([0] * 4)
    while taken.min() < len(actions):
        observations, *flags, info = envs.recv(1)
        (index,) = info["env_index"]
        then, *then_flags, then_info = expected[taken[index]]
        assert_same(row(observations, 0), row(then, index))
        assert [each[0] for each in flags] == [each[index] for each in then_flags]
        assert info["frames"][0] == then_info["frames"][index]
        taken[index] += 1
        if taken[index] < len(actions):
            envs.send([actions[taken[index], index]], [index])
    with pytest.raises(UsageError, match="Call send"):
        envs.recv()


def test_a_reset_after_ctrl_c_gives_the_same_steps(envs):
    envs.reset(seed=0)
    expected = envs.step([1] * 4)
    for delay in 0.01, 0.03, 0.05:
        timer = threading.Timer(delay, os.kill, (os.getpid(), signal.SIGINT))
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            while True:
                envs.step([1, 2, 3, 3])
        envs.reset(seed=0)
        assert_same(envs.step([1] * 4), expected)


def test_closing_ends_all_that_it_started_even_in_mid_step(make, backend):
    def running():
        return psutil.Process().num_threads(), set(psutil.Process().children())

    threads, children = running()
    ours = make(4, backend=backend)
    ours.reset(seed=0)
    ours.send([1] * 4)
    ours.close()
    ours.close()
    assert running()[1] <= children
    assert backend == "processes" or running()[0] <= threads
    with pytest.raises(UsageError, match="closed"):
        ours.reset()


def test_recv_returns_the_envs_that_are_ready_first(wrapped):
    envs = wrapped
    envs.reset(seed=0)
    expected = envs.step([0, 1, 2, 3])[0]
    envs.reset(seed=0)
    envs.send([0, DAWDLE, 3, 2], [0, 1, 3, 2])
    observations, *_, info = envs.recv(3)
    assert info["env_index"].tolist() == [0, 2, 3]
    assert_same(observations, row(expected, [0, 2, 3]))
    with pytest.raises(UsageError, match=r"Envs \[1\] have a step under way"):
        envs.step([0] * 4)
    assert envs.get_attr("env_index") == (0, 1, 2, 3)  # and the step's result is kept
    assert envs.recv()[-1]["env_index"].tolist() == [1]
    with pytest.raises(UsageError, match="Call send"):
        envs.recv()


def test_an_idle_core_helps_the_worker_with_a_queue(wrapped):
    envs = wrapped
    envs.reset(seed=0)
    envs.set_attr("delay", 0.2, 2)
    envs.step([DAWDLE, 0, DAWDLE, 0])
    assert len(set(envs.get_attr("thread", [0, 1]))) == 2


def test_a_snapshot_of_one_env_restores_in_others(envs, tmp_path):
    envs.reset(seed=0)
    before = envs.step([1, 2, 3, 3])[0]
    (snapshot,) = envs.snapshot(1)
    snapshot.save(tmp_path / "one.snapshot")
    observations, info = envs.restore([snapshot, tmp_path / "one.snapshot"], [3, 0])
    assert_same(observations, row(before, [1, 1]))
    assert info["frames"].min() > 0
    for _ in range(8):  # past the end, and through the reset that the snapshot's generator seeds
        after = envs.step([2] * 4)[0]
        assert_same(row(after, [0, 3]), row(after, [1, 1]))


def test_call_and_attributes(envs):
    envs.reset(seed=0)
    envs.set_attr("label", ["a", "b", "c", "d"])
    envs.set_attr("label", "z", indices=2)
    assert envs.get_attr("label") == ("a", "b", "z", "d")
    assert [len(data) for data in envs.call("read_memory", 0xC000, length=3, indices=[1])] == [3]
    (state,) = envs.call("game_state", indices=0)
    assert (state.to_dict(),) == envs.apply(lambda env: env.unwrapped.game_state().to_dict(), 0)
    outermost = "Saboteur" if envs.backend == "processes" else "PokemonEnv"
    assert envs.apply(lambda env: type(env).__name__, 0) == (outermost,)
    with pytest.raises(AttributeError, match="no_such_thing"):
        envs.call("no_such_thing")


def test_each_env_has_its_own_next_start(envs):
    def maps():
        return [state.map_id for state in envs.call("game_state")]

    envs.reset(seed=0, options=[None, {"start": "exit-house"}, None, None])
    bedroom, town, *rest = maps()
    assert town != bedroom and rest == [bedroom] * 2
    envs.set_reset_options({"start": "exit-house"}, [2])
    for _ in range(7):
        envs.step([0] * 4)
    assert maps() == [bedroom, bedroom, town, bedroom]
    envs.set_reset_options(None)
    envs.reset()
    assert maps() == [bedroom] * 4


def test_without_autoreset_a_mask_picks_the_envs_to_reset(make, backend):
    ours = make(2, workers=1, backend=backend, autoreset_mode=AutoresetMode.DISABLED, max_steps=1)
    theirs = singles(2, mode=AutoresetMode.DISABLED, max_steps=1)
    with pytest.raises(gym.error.ResetNeeded):
        ours.step([1, 2])
    results = [
        (
            each.reset(seed=0),
            each.step(np.array([1, 2])),
            each.reset(options={"reset_mask": np.array([False, True])}),
        )
        for each in (ours, theirs)
    ]
    assert_same(*results)
    with pytest.raises(gym.error.ResetNeeded, match="Env 0 has ended"):
        ours.step([1, 2])


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda envs: envs.step([0, 0]), "shape"),
        (lambda envs: envs.step([1, 1, 1, 9]), "The action 9"),
        (lambda envs: envs.step([0.5] * 4), "float64"),
        (lambda envs: envs.send([0, 0], [1, 1]), "twice"),
        (lambda envs: envs.snapshot(4), "from 0 to 3"),
        (lambda envs: envs.reset(seed=[1, 2]), "each of 4 envs"),
        (lambda envs: envs.reset(seed=-1), "from 0 up"),
        (lambda envs: envs.reset(options="route-1"), "dict"),
        (lambda envs: envs.reset(options={"start": "nowhere"}), "Unknown start"),
        (lambda envs: envs.apply(lambda env: (step for step in ())), "cannot be sent"),
        (lambda envs: envs.set_attr("steps", (step for step in ())), "cannot be sent"),
    ],
)
def test_misuse_is_refused_and_moves_no_env(envs, misuse, message):
    envs.reset(seed=0)
    expected = envs.step([2] * 4)
    envs.reset(seed=0)
    with pytest.raises(UsageError, match=message):
        misuse(envs)
    assert_same(envs.step([2] * 4), expected)


@pytest.mark.parametrize(
    "keywords",
    [
        {"num_envs": 0},
        {"num_envs": 10**9},
        {"workers": 1.5},
        {"timeout": 0},
        {"restarts": -1},
        {"backend": "fibers"},
        {"autoreset_mode": "sometimes"},
        {"env_wrappers": ["flatten"]},
        {"share_cores": "yes"},
        {"veiw": "options"},
    ],
    ids=str,
)
def test_a_bad_keyword_is_named(keywords):
    with pytest.raises(UsageError, match=next(iter(keywords))):
        gym.make_vec(ID, **keywords)


@pytest.mark.parametrize("count", [1, 3])
def test_recv_needs_no_second_worker(backend, count):
    envs = gym.make_vec("PokegymPractice-v0", count, workers=1, backend=backend, max_steps=20)
    envs.reset(seed=0)
    envs.send([0] * count)
    ended = 0
    for _ in range(100):
        *_, truncated, info = envs.recv(1)
        envs.send([1], info["env_index"])
        ended += truncated.sum()
    envs.close()
    assert ended >= 2
