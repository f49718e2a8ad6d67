"""No setting is ignored, and another person's file sets none."""

import dataclasses
import os
import shutil
import subprocess
import sys

import pytest

from pokegym import Snapshot, StateError, Task, UsageError
from pokegym.emulators.mgba.find import libretro_cores
from pokegym.evaluation.config import Evaluation
from pokegym.evaluation.evaluate import evaluate
from pokegym.tasks import Guide
from pokegym.wrappers import TextObservation


@pytest.mark.parametrize(
    ("env_id", "start", "goal"),
    [
        ("PokegymPractice-v0", "hilltop-gym", "cairn-badge"),
        ("PokemonRed-LeaveHouse-v0", "leave-bedroom", "exit-house"),
    ],
)
def test_with_no_goal_an_episode_goes_past_the_ids_own(make, env_id, start, goal):
    env = make(env_id, **Task("Roam", start, None, None, None).env_args())
    env.reset(seed=0)
    guide = Guide(env.session)
    while goal not in env.milestones:
        *_, terminated, truncated, info = env.press(guide.next_button())
        assert (terminated, truncated, info["is_success"]) == (False, False, False)


def test_a_run_with_no_goal_is_recorded_verified_and_put_in_words(make, cli, tmp_path):
    arguments = "--env-arg", "goal=None", "--env-arg", "max_steps=5", "--out", tmp_path / "run"
    assert (
        cli("eval", "PokegymPractice-v0", "--policy", "random", "--episodes", 1, *arguments)[0] == 0
    )
    assert cli("replay", tmp_path / "run", "--verify")[0] == 0
    assert "Badge" not in TextObservation(make(goal=None)).reset(seed=0)[0]["text"]


def test_a_start_past_the_goal_names_remedies_that_work(make):
    with pytest.raises(UsageError, match="Give a later goal, or goal=None"):
        make(start="route-1", goal="exit-house")
    for goal in "hilltop-gym", None:
        make(start="route-1", goal=goal).reset()


@pytest.mark.filterwarnings("error:starter=")
def test_a_starter_applies_to_the_start_of_a_reset(make):
    env = make(starter="Dribbit")
    env.reset(options={"start": "get-starter"})
    assert env.game_state().party[0].species.lower() == "dribbit"
    env.reset()
    with pytest.warns(UserWarning, match="does not change the start 'bedroom'"):
        make(starter="Dribbit").reset()


@pytest.mark.parametrize("command", ["eval", "play", "probe"])
def test_a_command_refuses_a_starter_that_its_start_lacks(cli, tmp_path, command):
    arguments = [command, "PokegymPractice-v0", "--env-arg", "starter=1"]
    if command != "probe":
        arguments += "--policy", "random", "--max-steps", 1, "--out", tmp_path / "out"
    if command == "eval":
        arguments += "--episodes", 1, "--no-tensorboard"
    status, _, errors = cli(*arguments)
    assert (status, "does not change the start 'bedroom'" in errors) == (1, True)
    assert not (tmp_path / "out").exists()
    assert cli(*arguments, "--env-arg", "start=get-starter")[0] == 0


@pytest.mark.filterwarnings("ignore:starter=")
def test_an_evaluation_that_began_with_such_a_starter_resumes(cli, tmp_path):
    values = {"env": "PokegymPractice-v0", "policies": ["random"], "episodes": 1, "max_steps": 1}
    evaluate(Evaluation.checked(values | {"env_args": {"starter": 1}}), tmp_path / "out")
    assert cli("eval", tmp_path / "out", "--episodes", 2, "--no-tensorboard")[0] == 0


def test_a_cores_name_is_never_ignored_or_taken_for_a_file(make, tmp_path, monkeypatch):
    with pytest.raises(UsageError, match="run on 'native' or 'pyboy'"):
        make(core="pyboy_libretro.so")
    make("PokegymPracticeGBA-v0")
    monkeypatch.chdir(tmp_path)
    shutil.copy(next(iter(libretro_cores().values())), "pyboy 2.7.0")
    with pytest.raises(UsageError, match="run on 'native' or 'mgba'"):
        make("PokegymPracticeGBA-v0", core="pyboy 2.7.0")


def test_a_snapshot_loads_nothing_that_it_names(make, tmp_path, monkeypatch):
    env = make("PokegymPracticeGBA-v0")
    env.reset(seed=0)
    snapshot = env.snapshot()
    monkeypatch.chdir(tmp_path)
    for name in "theirs", "pokegym", "numpy":
        (tmp_path / f"{name}.py").write_text("open('ran', 'w')")
    os.mkfifo("core.so")  # opening it would never return
    snapshot.episode["rewards"]["theirs:Term"] = {}
    snapshot.episode["observations"]["screen"] = {"_session": "core.so"}
    dataclasses.replace(snapshot, core="./core.so").save("theirs.snapshot")
    env.restore("theirs.snapshot")
    env.step(0)
    env.reset(options={"start": "theirs.snapshot"})
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "changes", [{"core": "\x1b[2J"}, {"episode": {"behind": 1}}, {"episode": {"generator": "x"}}]
)
def test_a_snapshot_with_junk_in_it_is_refused_and_the_episode_goes_on(make, changes):
    env = make()
    env.reset(seed=0)
    data = dataclasses.replace(env.snapshot(), **changes).to_bytes()
    with pytest.raises(StateError, match="damaged"):
        env.restore(Snapshot.from_bytes(data))
    assert env.step(0)[4]["frames"] == 24


NO_TEMPORARY_FOLDER = """
import os, tempfile
tempfile._candidate_tempdir_list = lambda: list(filter(None, [os.environ.get("TMPDIR")]))
"""


@pytest.mark.slow
@pytest.mark.parametrize("env_id", ["PokegymPractice-v0", "PokegymPracticeGBA-v0"])
def test_with_no_temporary_folder_eval_works_or_names_a_remedy_that_does(make, tmp_path, env_id):
    make(env_id)
    (tmp_path / "sitecustomize.py").write_text(NO_TEMPORARY_FOLDER)

    def run(folder):
        command = [sys.executable, "-m", "pokegym", "eval", env_id, "--policy", "random"]
        command += ["--episodes", "2", "--workers", "2", "--env-arg", "max_steps=3"]
        command += ["--out", tmp_path / f"run-{bool(folder)}"]
        variables = os.environ | {"PYTHONPATH": str(tmp_path), "TMPDIR": folder}
        return subprocess.run(command, env=variables, capture_output=True, text=True)

    child = run("")
    assert "Traceback" not in child.stderr
    if child.returncode:
        assert "Set TMPDIR" in child.stderr
        assert run(str(tmp_path)).returncode == 0
