import json

from pokegym.recording.format.run import Run

TASK = ["PokegymPractice-v0", "--env-arg", "goal=exit-house", "--max-steps", 60]
QUIET = ["--workers", 1, "--no-tensorboard", "--json"]


def buttons(folder, seed):
    run = Run(folder / f"episodes/seed-{seed}")
    return [run.log.move(step)["buttons"] for step in range(1, run.steps + 1)]


def test_a_blind_replay_presses_the_same_buttons_from_every_start(cli, tmp_path):
    guide, blind = tmp_path / "guide", tmp_path / "blind"
    won = json.loads(cli("eval", *TASK, "--policy", "guide", "--out", guide, *QUIET)[1])
    report = json.loads(cli("eval", "--policy", f"blind:{guide}", "--out", blind, *QUIET)[1])
    source = report["policy"]["settings"]["seed"]
    path = buttons(guide, source)
    assert len(path) == min(episode["steps"] for episode in won["episodes"])
    assert report["track"] == won["track"]
    assert report["episodes"][source]["success"]
    assert report["success_rate"] < won["success_rate"]
    for seed in range(10):
        pressed = buttons(blind, seed)
        assert pressed == (path + ["NONE"] * 60)[: len(pressed)]


def test_it_needs_a_win(cli, tmp_path):
    lost = ["--policy", "random", "--max-steps", 1, "--episodes", 1, "--out", tmp_path / "lost"]
    cli("eval", "PokegymPractice-v0", *lost, *QUIET)
    status, _, errors = cli("eval", "--policy", f"blind:{tmp_path}", "--out", tmp_path / "blind")
    assert (status, "holds no episode that wins" in errors) == (1, True)
