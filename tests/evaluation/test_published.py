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
    "row",
    [
        "guide/PokemonRed-LeaveHouse-v0",
        pytest.param("guide/PokemonFireRed-LeaveHouse-v0", marks=pytest.mark.games),
    ],
)
def test_a_row_on_a_real_game_from_its_config(cli, rom, tmp_path, row):
    published = Report.read(RESULTS / "eval" / row / REPORT)
    rom(IDS[published.track.env][0], published.machine.revision)
    flags = ("--env-arg", "core=mgba") if "FireRed" in row else ()
    again = rerun(cli, RESULTS / "eval" / row / "config.yaml", tmp_path, *flags)
    assert outcome(again) == outcome(published)


def test_a_row_on_the_practice_game_from_the_settings_in_its_report(cli, tmp_path):
    published = Report.read(RESULTS / "llm/PokegymPractice-v0-uniform-5-turns.json")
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
