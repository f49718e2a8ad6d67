"""`play` and `replay`, on SDL's dummy screen and sound device."""

import json
import shlex

import numpy as np
import pytest

from pokegym.cli.viewer import Speaker
from pokegym.emulators import Button
from pokegym.envs.window import Window
from pokegym.recording.format.run import Run
from pokegym.recording.replay.verify import verify_run

FAST = "--pace", 1000


@pytest.fixture
def keyboard(monkeypatch):
    """Returns a function that takes the keys held at each frame, after which the window closes."""

    def script(frames):
        show, upcoming = Window.show, iter(frames)

        def show_and_type(window, picture):
            show(window, picture)
            window.keys = next(upcoming, None)
            window.dismissed = window.keys is None

        monkeypatch.setattr(Window, "show", show_and_type)
        monkeypatch.setattr(Window, "held", lambda window: window.keys or Button.NONE)

    return script


def buttons(run):
    return [run.log.move(step)["buttons"] for step in range(1, run.steps + 1)]


def test_the_keyboard_plays_in_real_time_and_misses_no_tap(cli, keyboard, tmp_path):
    keyboard([Button.NONE, Button.A, *[Button.NONE] * 4, *[Button.LEFT | Button.B] * 20])
    assert cli("play", "--out", tmp_path, *FAST)[0] == 0
    run = Run(tmp_path)
    assert buttons(run)[:4] == ["NONE", "A", "NONE", "B+LEFT"]
    assert (run.result.end_reason, run.manifest.aids, verify_run(run).ok) == (
        "stopped",
        ("real time",),
        True,
    )


def test_stepwise_play_waits_for_keys(cli, keyboard, tmp_path):
    keyboard([*[Button.NONE] * 9, Button.DOWN, *[Button.NONE] * 90, Button.A])
    assert cli("play", "--stepwise", "--out", tmp_path, *FAST)[0] == 0
    assert buttons(Run(tmp_path)) == ["DOWN", "A"]


def test_a_run_is_watched_branched_and_taken_over(cli, tmp_path):
    short = "--env-arg", "goal=exit-house", "--env-arg", "fidelity=fast"
    assert (
        cli(
            "play", "--policy", "random", "--max-steps", 60, *short, "--out", tmp_path / "a", *FAST
        )[0]
        == 0
    )
    assert cli("replay", tmp_path / "a", "--branch", tmp_path / "b", "--at", 10)[0] == 0
    status, output, _ = cli(
        "play", tmp_path / "b", "--policy", "guide", "--out", tmp_path / "c", *FAST
    )
    assert (status, "Ended by goal" in output) == (0, True)
    assert "exit-house" in cli("replay", tmp_path / "c", "--at", 5, *FAST)[1]
    assert cli("replay", tmp_path, "--verify")[1].count("verified") == 3
    assert "no sound" in cli("replay", tmp_path / "c", "--sound")[2]


@pytest.mark.parametrize("title", ["Red", pytest.param("FireRed", marks=pytest.mark.games)])
def test_sound_is_heard_and_changes_nothing(cli, rom, monkeypatch, tmp_path, title):
    rom(title)
    heard, play = [], Speaker.play
    monkeypatch.setattr(
        Speaker, "play", lambda self, sound: play(self, sound) or heard.append(sound)
    )
    arguments = "--policy", "guide", "--max-steps", 4, "--sound", "--out", tmp_path
    assert cli("play", f"Pokemon{title}-v0", *arguments, *FAST)[0] == 0
    assert len(heard) == Run(tmp_path).result.frames
    assert np.frombuffer(b"".join(heard), np.int16).std() > 100
    assert verify_run(Run(tmp_path)).ok


@pytest.mark.parametrize("flags", ["--policy-arg masks=true", "--policy random --stepwise"])
def test_play_ignores_no_flag(cli, flags):
    status, _, errors = cli("play", *flags.split())
    assert (status, "--policy" in errors) == (1, True)


def test_verify_holds_a_report_to_its_runs(cli, tmp_path):
    arguments = "--policy", "random", "--episodes", 2, "--max-steps", 9, "--no-tensorboard"
    cli("eval", "PokegymPracticeGBA-v0", *arguments, "--workers", 1, "--out", tmp_path)
    assert cli("replay", tmp_path, "--verify")[0] == 0
    report = json.loads((tmp_path / "report.json").read_text())
    report["episodes"][1]["score"] = 8
    (tmp_path / "report.json").write_text(json.dumps(report))
    status, _, errors = cli("replay", tmp_path, "--verify")
    assert (status, "run of seed 1" in errors) == (1, True)


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda report: report["episodes"].pop(), "leaves out the run"),
        (lambda report: report["start_milestones"].append("route-1"), "counts other milestones"),
        (lambda report: report.update(mean_game_milestones=8), "does not follow"),
        (lambda report: report["aids"].clear(), "does not agree"),
        (lambda report: report["policy"].update(name="my model"), "does not agree"),
    ],
)
def test_verify_notices_what_a_report_leaves_unsaid(cli, tmp_path, edit, words):
    arguments = "--policy", "guide", "--episodes", 2, "--max-steps", 1, "--no-tensorboard"
    cli("eval", "PokegymPracticeGBA-v0", *arguments, "--workers", 1, "--out", tmp_path)
    report = json.loads((tmp_path / "report.json").read_text())
    edit(report)
    (tmp_path / "report.json").write_text(json.dumps(report))
    status, _, errors = cli("replay", tmp_path, "--verify")
    assert (status, words in errors) == (1, True)


@pytest.mark.parametrize(("budget", "turns"), [(None, 5), ("0.0075", 7), ("unlimited", None)])
def test_a_paid_policy_has_a_cap_that_is_shown_first(cli, tmp_path, budget, turns):
    spender = "--policy", "tests.recording.players:Spender", "--policy-arg", "price=0.00095"
    flags = ("--budget", budget) if budget else ()
    env = "PokegymPracticeGBA-v0", "--max-steps", 300, "--env-arg", "fidelity=fast"
    status, _, errors = cli("play", *env, *spender, *flags, "--out", tmp_path, *FAST)
    result = Run(tmp_path).result
    assert (status, "may spend $0.00" in errors) == (0, bool(turns))
    assert (result.turns, result.end_reason) == (turns, "budget") if turns else result.turns > 7


def test_the_command_to_go_on_goes_on_with_the_same_policy(cli, keyboard, tmp_path):
    keyboard([Button.NONE] * 60)
    policy = "--policy", "tests.recording.players:Spender", "--policy-arg", "price=0.00001"
    output = cli("play", *policy, "--out", folder := tmp_path / "my run", *FAST)[1]
    steps, command = Run(folder).steps, output.partition("Go on with: pokegym ")[2]
    keyboard([Button.NONE] * 60)
    assert cli(*shlex.split(command), *FAST)[0] == 0
    assert Run(folder).steps > steps
