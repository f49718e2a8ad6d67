"""The results page says what the published files do."""

import re
import runpy
from pathlib import Path

import pytest

from pokegym.config.yaml_files import read_yaml
from pokegym.train import sweep
from pokegym.train.storage.folder import on_saved_core, saved_config

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/results.md").read_text()


def test_the_tables_are_those_that_the_files_give():
    assert runpy.run_path(ROOT / "benchmarks/results.py")["page"]() == PAGE


def test_every_published_report_is_on_the_page():
    linked = {ROOT / link for link in re.findall(r"\]\(\.\./(results/[^)]+)\)", PAGE)}
    assert all(path.exists() for path in linked)
    reports = ROOT.glob("results/**/report.json")
    assert [path for path in reports if not linked & {path, *path.parents[:4]}] == []


@pytest.mark.parametrize("folder", sorted(ROOT.glob("results/train/*")), ids=lambda path: path.name)
def test_each_published_training_ran_the_config_of_its_name(folder):
    values = read_yaml(ROOT / f"configs/train/{folder.name}.yaml")
    runs = sweep.expand({"grid": {"seed": [0, 1, 2]}} | values) | sweep.expand(values)
    published = [path.parent for path in folder.rglob("history.json")]
    assert published
    for run in published:
        assert saved_config(run) == on_saved_core(runs["" if run == folder else run.name], run)


@pytest.mark.parametrize("name", ["leave-house", "route-1", "badge", "badge-exploration"])
def test_a_headline_covers_every_training_of_its_recipe(name):
    trainings = runpy.run_path(ROOT / "benchmarks/results.py")["trainings"]
    cells = []
    for game in "firered", "red":
        reports = trainings(f"{game}-{name}")
        wins = [episode.success for report in reports for episode in report.episodes]
        cells.append(f"{sum(wins)} of {len(wins)} ({len(reports)})")
    assert f"| {' | '.join(cells)} |" in (ROOT / "README.md").read_text()
