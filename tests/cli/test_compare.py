"""`compare`, on reports whose scores are set by hand."""

import csv
import io
import json

import pytest
from markdown_it import MarkdownIt
from PIL import Image
from scipy import stats

from pokegym.runs.report import Report
from tests.runs.players import HOSTILE

NAMES = "abcd"
MACHINE = {"game": "Red", "revision": 0, "rom_sha1": "", "core": "pyboy 2.7.0", "fidelity": "fast"}


@pytest.fixture
def report(tmp_path, empty_home):
    """Returns a function that writes a report into `tmp_path`."""

    def write(name, scores, *, view="buttons", aids=(), cost=0, end="max_steps", **policy):
        episodes = [
            {
                "seed": seed,
                "score": score,
                "success": score == 4,
                "cost_usd": cost,
                "steps": 100,
                "frames": 2400,
                "seconds": 1,
                "end_reason": end,
                "milestones": {m: 10 * i for i, m in enumerate(NAMES[:score], 1)},
            }
            for seed, score in enumerate(scores)
        ]
        path = tmp_path / str(len(list(tmp_path.iterdir()))) / "report.json"
        Report(
            pokegym="0.1.0",
            track={"env": "PokemonRed-v0", "view": view},
            policy={"name": name, **policy},
            aids=aids,
            machine=MACHINE | {"fast_path": 1},
            counted=dict.fromkeys(NAMES, True),
            episodes=episodes,
        ).write(path)
        return path

    return write


@pytest.fixture
def tracks(cli, tmp_path):
    return lambda *more: json.loads(cli("compare", tmp_path, *more, "--json")[1])["tracks"]


def test_ranks_by_milestones_then_cost_within_a_track(report, tracks):
    twice = report("random", [0, 1])
    report("dear", [3, 4], cost=2)
    report("cheap", [4, 3], cost=1, aids=["rollback"])
    report("broken", [4, 4], end="error")
    report("skilled", [4, 4], view="skills")
    buttons, skills = tracks(twice)
    assert [row["name"] for row in buttons["rows"]] == ["cheap", "dear", "random", "broken"]
    assert [row["name"] for row in skills["rows"]] == ["skilled"]
    assert buttons["rows"][0]["aids"] == ["rollback"]
    assert buttons["rows"][-1]["mean_milestones"] is None
    lead = next(d for d in buttons["differences"] if (d["of"], d["over"]) == ("dear", "random"))
    assert (lead["milestones"], lead["milestones_interval"]) == (3, [2, 4])


def test_training_seeds_share_a_row_and_give_its_interval(report, tracks):
    for seed, scores in enumerate([[2, 2, 2, 2], [2, 2, 2, 3], [2, 2, 3, 3]]):
        report("ppo", scores, training_seed=seed, settings={"steps": 10})
    report("ppo", [1, 1], training_seed=3, settings={"steps": 5})
    merged, other = tracks()[0]["rows"]
    assert (merged["name"], merged["training_seeds"]) == ("ppo (steps=10)", [0, 1, 2])
    over_seeds = stats.ttest_1samp([2, 2.25, 2.5], 0).confidence_interval()
    assert merged["milestones_interval"] == pytest.approx(list(over_seeds))
    assert merged["success_interval"][1] > 0.2  # twelve failures prove little, in any three seeds
    assert other["interval_over"] == "episodes"


def test_a_name_stays_text(report, cli, tmp_path):
    path = report(f"{HOSTILE}\n\x1b[2J $\\x$", [1, 2], aids=["@aid"])
    html = (
        MarkdownIt("commonmark")
        .enable("table")
        .render(cli("compare", path, "--format", "markdown")[1])
    )
    assert html.count("<td>") == 9
    assert not any(tag in html for tag in ("<script", "<img", "<a ", "<strong"))
    (row,) = csv.DictReader(io.StringIO(cli("compare", path, "--format", "csv")[1]))
    assert row["policy"].startswith(f"'{HOSTILE}")
    assert (row["aids"], row["milestones"]) == ("'@aid", "1.5")
    assert "\x1b" not in cli("compare", path)[1]
    pytest.importorskip("matplotlib")
    assert cli("compare", path, "--plot", tmp_path / "plot.png")[0] == 0
    assert Image.open(tmp_path / "plot.png").width > 1000


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"format": 2}'])
def test_a_file_that_is_no_report(cli, tmp_path, text):
    (tmp_path / "report.json").write_text(text)
    status, _, errors = cli("compare", tmp_path)
    assert (status, errors.count("\n")) == (1, 1)
