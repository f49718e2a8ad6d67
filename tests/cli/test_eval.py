"""`eval`, with its report, its config files and TensorBoard."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import yaml

from pokegym import __version__
from pokegym.evaluation.config import Evaluation

ENV = "PokegymPracticeGBA-v0"
PLAYERS = "tests.recording.players"


@pytest.fixture
def evaluate(cli, tmp_path):
    def run(*arguments, out="out", fails=False):
        common = "--workers", 1, "--no-tensorboard", "--json", "--out", tmp_path / out
        status, output, errors = cli("eval", *common, *arguments)
        assert status == fails, errors
        return errors if fails else json.loads(output)

    return run


def outcomes(report):
    return [(e["seed"], e["trajectory"], e["milestones"], e["frames"]) for e in report["episodes"]]


def test_the_report(evaluate):
    report = evaluate(ENV, "--policy", "guide", "--episodes", 3, "--seed", 7, "--max-steps", 110)
    episodes = report["episodes"]
    assert [(e["seed"], e["steps"], e["end_reason"]) for e in episodes] == [
        (seed, 110, "max_steps") for seed in (7, 8, 9)
    ]
    assert report["mean_milestones"] == sum(len(e["milestones"]) for e in episodes) / 3 == 5
    assert report["success_interval"] == pytest.approx([0, 0.5615], abs=1e-4)
    steps = sorted(e["milestones"]["route-1"] for e in episodes)
    assert report["by_milestone"]["route-1"]["median_steps"] == steps[1]
    early = sum(step <= 100 for e in episodes for step in e["milestones"].values())
    assert report["milestones_at_presses"] == {"100": early / 3, "300": 5}
    assert report["distinct_trajectories"] == 3
    assert report["track"] == {"env": ENV, "view": "buttons", "settings": {"max_steps": 110}}


def test_a_saved_config_gives_the_same_result_in_workers(evaluate, tmp_path):
    explorer = "--policy", "pokegym.policies.template:Explorer", "--policy-arg", "curiosity=0.2"
    limits = "--episodes", 3, "--max-steps", 90, "--env-arg", "stall_steps=20", "--rollbacks", 1
    first = evaluate(ENV, *explorer, *limits)
    again = evaluate(tmp_path / "out" / "config.yaml", "--workers", 2, out="again")
    assert outcomes(again) == outcomes(first)


def test_the_same_folder_resumes_and_extends_but_takes_nothing_else(evaluate):
    arguments = ENV, "--policy", "random", "--max-steps", 20
    first = evaluate(*arguments, "--episodes", 1)
    assert evaluate(*arguments, "--episodes", 2)["episodes"][0] == first["episodes"][0]
    assert "with seed 0, not 4" in evaluate(*arguments, "--episodes", 2, "--seed", 4, fails=True)


def test_caps_are_counted_with_bounds_and_the_budget_is_split(evaluate):
    report = evaluate(ENV, "--policy", f"{PLAYERS}:Talker", "--episodes", 2, "--budget", 0.011)
    assert [(e["end_reason"], e["turns"], e["input_tokens"]) for e in report["episodes"]] == [
        ("budget", 5, 500)
    ] * 2
    assert (report["capped"], report["success_bounds"]) == (2, [0, 1])
    assert report["milestones_bounds"] == [report["mean_milestones"], 8]
    assert report["policy_report"] == {"longest": 5}
    report = evaluate(
        ENV, "--policy", f"{PLAYERS}:Talker", "--episodes", 1, "--max-turns", 2, out="b"
    )
    assert report["end_reasons"] == {"max_turns": 1}


def test_failed_episodes_leave_no_score_anywhere_and_resume(cli, evaluate, tmp_path, monkeypatch):
    accumulator = pytest.importorskip("tensorboard.backend.event_processing.event_accumulator")
    arguments = ENV, "--policy", f"{PLAYERS}:Faulty", "--episodes", 2, "--env-arg", "goal=route-1"
    status, output, errors = cli("eval", *arguments, "--workers", 1, "--out", tmp_path / "out")
    assert (status, "no score" in output, "100%" in output.split("Cut short")[0]) == (
        1,
        True,
        False,
    )
    assert "1 of 2 episodes" in errors and "KeyError: 'oops'" in errors
    report = json.loads((tmp_path / "out/report.json").read_text())
    assert (report["success_rate"], report["mean_milestones"]) == (None, None)
    assert (report["errors"], report["success_bounds"]) == (1, [0.5, 1])
    board = accumulator.EventAccumulator(str(tmp_path / "out/tensorboard")).Reload()
    assert board.Tags()["scalars"] == ["eval_details/errors"]
    (row,) = json.loads(cli("compare", tmp_path, "--json")[1])["tracks"][0]["rows"]
    assert (row["rank"], row["success_rate"], row["mean_milestones"]) == (None, None, None)

    monkeypatch.setenv("MENDED", "1")
    assert errors.endswith(f"resume with: pokegym eval {tmp_path / 'out'}\n")
    assert evaluate(tmp_path / "out")["end_reasons"] == {"goal": 2}


def test_a_paid_policy_has_a_default_budget_that_is_shown_first(cli, evaluate, tmp_path):
    arguments = ENV, "--policy", f"{PLAYERS}:Spender", "--episodes", 2, "--max-turns", 4
    _, output, errors = cli("eval", *arguments, "--workers", 1, "--json", "--out", tmp_path / "a")
    assert "may spend $0.005" in errors
    assert [(e["end_reason"], e["turns"]) for e in json.loads(output)["episodes"]] == [
        ("budget", 2)
    ] * 2
    for budget in "unlimited", 1:
        report = evaluate(*arguments, "--budget", budget, out=str(budget))
        assert report["end_reasons"] == {"max_turns": 2}


def test_a_policys_warning_is_in_the_report_and_on_the_terminal(cli, tmp_path):
    arguments = "--policy", f"{PLAYERS}:Spender", "--episodes", 1, "--max-turns", 2, "--json"
    _, output, errors = cli("eval", ENV, *arguments, "--out", tmp_path)
    assert json.loads(output)["warnings"] == ["It costs money."]
    assert errors.count("warning: It costs money.") == 1
    assert "It costs money." in cli("compare", tmp_path)[1]


@pytest.mark.slow
def test_with_no_temporary_folder_there_is_no_traceback(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    arguments = "--policy", "random", "--episodes", 2, "--max-steps", 2, "--workers", 2
    status, _, errors = cli("eval", "PokegymPractice-v0", *arguments, "--out", tmp_path / "out")
    assert (status, errors.count("\n")) in [(0, 0), (1, 1)]


@pytest.mark.parametrize("name", ["api_key", "client.apiKey", "headers.Authorization", "hf_token"])
def test_a_key_among_the_arguments_is_never_saved(evaluate, tmp_path, name):
    arguments = ENV, "--policy", f"{PLAYERS}:Client", "--episodes", 1, "--max-steps", 1
    assert evaluate(*arguments, "--policy-arg", "stop_token=end", out="harmless")["episodes"]
    errors = evaluate(*arguments, "--policy-arg", f"{name}=sk-mine", fails=True)
    assert "from the environment" in errors and "sk-mine" not in errors
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("workers", [1, 2])
def test_a_fatal_error_fails_the_evaluation(evaluate, tmp_path, workers):
    faulty = "--policy", f"{PLAYERS}:Faulty", "--policy-arg", "fault=key", "--seed", 1
    assert (
        evaluate(ENV, *faulty, "--workers", workers, fails=True) == "error: The key is refused.\n"
    )
    assert not (tmp_path / "out" / "report.json").exists()


def test_head_to_head(evaluate, tmp_path):
    config = tmp_path / "both.yaml"
    text = f"env: {ENV}\r\nepisodes:\xa02\r\nmax_steps: 5e1\r\n"
    text += "policies: [random, {policy: guide, name: É}]"
    config.write_text(text, "utf-16")
    (track,) = evaluate(config)["tracks"]
    assert [(row["name"], row["mean_steps"]) for row in track["rows"]] == [
        ("É", 50),
        ("random", 50),
    ]


def test_two_heads_of_one_model_in_one_command(evaluate, tmp_path):
    policies = "--policy", "custom:tests.recording.players:Presser", "--policy", "random"
    limits = "--episodes", 1, "--max-steps", 2
    skills, _ = evaluate(ENV, *policies, "--head", "tools", "--head", "json", *limits)["tracks"]
    assert sorted(row["settings"]["head"] for row in skills["rows"]) == ["json", "tools"]
    assert sorted(path.parent.name for path in tmp_path.glob("out/*/report.json")) == [
        "1-custom-tests-recording-players-presser-head-tools",
        "2-custom-tests-recording-players-presser-head-json",
        "3-random",
    ]


def test_a_config_saved_by_a_newer_version(evaluate, tmp_path):
    first = evaluate(ENV, "--policy", "random", "--episodes", 1, "--max-steps", 3)
    saved = yaml.safe_load((path := tmp_path / "out" / "config.yaml").read_text())
    assert (saved["format"], saved["pokegym"]) == (1, __version__)
    saved["policies"][0]["new"] = saved["storage"]["new"] = saved["new"] = 1
    path.write_text(yaml.safe_dump(saved))
    assert "Unknown key" in evaluate(path, out="again", fails=True)
    path.write_text(yaml.safe_dump(saved | {"pokegym": "99.0.0"}))
    assert outcomes(evaluate(path, out="again")) == outcomes(first)
    path.write_text(yaml.safe_dump(saved | {"pokegym": "99.0.0", "format": 2}))
    assert "format 2, from a newer pokegym (99.0.0)" in evaluate(path, out="again", fails=True)


@pytest.mark.parametrize("path", sorted(Path(__file__).parents[2].glob("configs/eval/*.yaml")))
def test_the_example_configs_are_valid(path):
    assert len(Evaluation.read(path).policies) > 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "holds no settings"),
        ("episode: 3\npolicies: [random]", "Did you mean 'episodes'"),
        ("episodes: 0\npolicies: [random]", "episodes: Input should be greater"),
        ("episodes: yes\npolicies: [random]", "should be a number"),
        ("budget: .nan\npolicies: [random]", "budget: Input should be a finite"),
        ("seed: 1\nseed: 2", "line 2: the key 'seed' is given twice"),
        ("policies:\n\t- random", "not tabs"),
        ("policies: &a [*a]", "nested more than"),
        ("env: !!python/name:os.getcwd", "line 1"),
        ("policies: [random]", "Name an env"),
        (f"env: {ENV}\npolicies: [random, gide]", "Did you mean 'guide'"),
        (f"env: {ENV}\npolicies: [random]\nenv_args: {{veiw: options}}", "Did you mean 'view'"),
    ],
)
def test_a_bad_config_is_one_line_and_nothing_is_played(evaluate, tmp_path, text, words):
    (tmp_path / "bad.yaml").write_text(text)
    errors = evaluate(tmp_path / "bad.yaml", fails=True)
    assert (words in errors, errors.count("\n")) == (True, 1), errors
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "command",
    ["eval", "compare", "replay", "export", "play", f"eval {ENV} --policy", "replay --verify"],
)
def test_an_empty_folder_gets_a_message(cli, tmp_path, command):
    status, _, errors = cli(*command.split(), tmp_path)
    assert (status, errors.count("\n")) == (1, 1)
    assert "holds no" in errors


@pytest.mark.slow
def test_tensorboard_gets_the_shared_tags_without_torch(tmp_path):
    accumulator = pytest.importorskip("tensorboard.backend.event_processing.event_accumulator")
    program = "import sys; from pokegym.cli import app; app(standalone_mode=False); "
    program += "print('torch' in sys.modules)"
    arguments = f"eval {ENV} --policy guide --episodes 1 --max-steps 60 --out".split()
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments, tmp_path], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr, done.stdout.split()[-1]) == (0, "", "False")
    board = accumulator.EventAccumulator(str(tmp_path / "tensorboard")).Reload()
    score = json.loads((tmp_path / "report.json").read_text())["mean_milestones"]
    curve = board.Scalars("progress/milestones_by_presses")
    assert [(point.step, point.value) for point in (curve[0], curve[-1])] == [(0, 0), (60, score)]
    assert board.Scalars("eval/mean_milestones")[0].value == score
    assert board.Images("eval/video")[0].encoded_image_string.startswith(b"GIF")
    assert board.Images("eval/visited_tiles")
    assert board.PluginTagToContent("hparams")
    opening_columns = sorted(board.Tags()["scalars"])[:5]  # of the hyperparameter table
    assert {"eval/mean_milestones", "eval/success_rate"} < set(opening_columns)


@pytest.mark.parametrize("pair", ["game=PracticeGBA", "task=LeaveHouse", "max_episode_steps=3"])
def test_no_keyword_puts_another_problem_under_an_id(cli, tmp_path, pair):
    arguments = "--policy", "random", "--env-arg", pair, "--out", tmp_path / "out"
    status, _, errors = cli("eval", "PokegymPractice-v0", *arguments)
    assert (status, "Unknown keyword" in errors) == (1, True)
    assert not (tmp_path / "out").exists()


def test_a_folder_of_the_users_is_left_as_it_was(cli, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    status, _, errors = cli("eval", "PokegymPractice-v0", "--policy", "random", "--out", tmp_path)
    assert (status, "holds other files" in errors) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
