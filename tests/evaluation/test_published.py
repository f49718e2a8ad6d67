"""A published row is played again from its saved files alone, to the same episodes."""

import json
from pathlib import Path

import pytest

from pokegym import IDS
from pokegym.evaluation.report import REPORT, Report

RESULTS = Path(__file__).parents[2] / "results"


def rerun(cli, config, folder, *flags):
    status, _, errors = cli(
        "eval", config, "--workers", 1, "--no-tensorboard", "--out", folder, *flags
    )
    assert status == 0, errors
    return Report.read(folder / REPORT)


def outcome(report):
    keys = "seed", "trajectory", "milestones", "score", "steps", "frames", "end_reason", "turns"
    episodes = [[getattr(episode, key) for key in keys] for episode in report.episodes]
    return report.track, report.policy.name, report.aids, report.caps, episodes


@pytest.mark.games
@pytest.mark.parametrize(
    "env_id", ["PokemonRed-LeaveHouse-v0", "PokemonFireRed-LeaveHouse-v0", "PokemonRed-Misty-v0"]
)
def test_a_row_of_the_guide_on_a_real_game(cli, rom, tmp_path, env_id):
    published = Report.read(RESULTS / "baselines" / env_id / "guide")
    rom(IDS[env_id][0], published.machine.revision)
    arguments = [f"--policy-arg={key}={value}" for key, value in published.policy.settings.items()]
    flags = "--policy", "guide", *arguments, "--episodes", len(published.episodes)
    assert outcome(rerun(cli, env_id, tmp_path, *flags)) == outcome(published)


def test_a_row_on_the_practice_game_from_the_settings_in_its_report(cli, tmp_path):
    published = Report.read(RESULTS / "llm/small-models/5-turns/PokegymPractice-v0-uniform")
    policy_args = {key: value for key, value in published.policy.settings.items() if key != "model"}
    config = {
        "env": published.track.env,
        "env_args": published.track.settings,
        "policies": [{"policy": published.policy.name, "policy_args": policy_args}],
        "episodes": len(published.episodes),
        **published.caps,
    }
    (tmp_path / "row.json").write_text(json.dumps(config))
    assert outcome(rerun(cli, tmp_path / "row.json", tmp_path / "out")) == outcome(published)
