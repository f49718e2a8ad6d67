"""From the published trainings to a paper's figures and tables."""

import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest
from matplotlib import rcParams
from scipy.stats import trim_mean

from pokegym.evaluation import tables
from pokegym.evaluation.figures.learning_curves import band
from pokegym.evaluation.history import Point
from pokegym.evaluation.statistics import stratified_iqm

TRAIN = Path(__file__).parents[2] / "results/train"
TASKS = [TRAIN / name for name in ("red-starter", "red-route-1", "firered-starter")]


def test_a_band_is_the_mean_and_range_of_seeds_and_one_that_stopped_keeps_its_value():
    def points(*pairs):
        return [Point(steps, steps * 36, "ppo", value, 0, 0) for steps, value in pairs]

    seeds = points((10, 0), (20, 1)), points((0, 0), (40, 0.8))
    found = band(seeds, "success", "steps")
    assert (found.x.tolist(), found.all_until) == ([10, 20, 40], 20)
    assert np.allclose(
        [found.low, found.mean, found.high], [[0, 0.4, 0.8], [0.1, 0.7, 0.9], [0.2, 1, 1]]
    )
    assert band(seeds, "success", "hours").x.tolist() == [0.1, 0.2, 0.4]
    assert band(seeds, "return", "steps") is None


def test_the_curves_name_the_rows_and_what_they_are_of(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(rcParams, "svg.fonttype", "none")
    flags = "--curves", tmp_path / "c.svg", "--metric", "success", "--rename", "ppo=_Ours $1$"
    assert cli("compare", TASKS[0], *flags)[0] == 0
    drawn = (tmp_path / "c.svg").read_text()
    for text in ("_Ours $1$", "Training episodes: mean and range of 3 seeds", "Hours of training"):
        assert text in drawn
    assert "Milestones" not in drawn and "random" not in drawn
    assert cli("compare", TRAIN / "red-badge/seed=0", "--curves", tmp_path / "c.svg")[0] == 0
    assert "Validation episodes, one seed; * with aids" in (tmp_path / "c.svg").read_text()


def test_a_dropped_row_is_in_no_rank_or_difference(cli):
    flags = "--drop", "blind replay", "--rename", "ppo=a=b", "--json"
    (track,) = json.loads(cli("compare", TASKS[0], *flags)[1])["tracks"]
    assert [(row["rank"], row["name"]) for row in track["rows"]] == [(1, "a=b"), (2, "random")]
    assert [(each["of"], each["over"]) for each in track["differences"]] == [("a=b", "random")]


def test_a_name_stays_text_in_latex(cli):
    output = cli("compare", TASKS[0], "--format", "latex", "--rename", r"ppo=[x] \input{a_b}&%^")[1]
    assert r"    {}[x] \textbackslash{}input\{a\_b\}\&\%\textasciicircum{} & 3.00" in output
    assert r"\begin{tabular}{lrrrrl}" in output and "Cost" not in output and r"100\% [" in output
    assert tables.latex({"a\nb": (["#", "Policy"], [["1", "-x"]])}).count("a b.") == 1


def test_the_interquartile_mean_and_its_stratified_interval():
    rng = np.random.default_rng(1)
    means = rng.uniform([[0.1], [0.4], [0.6]], [[0.4], [0.7], [0.9]], (3, 6))
    estimate, interval = stratified_iqm([[[mean] * 5_000 for mean in runs] for runs in means])
    resampled = [
        trim_mean([rng.choice(runs, 6) for runs in means], 0.25, axis=None) for _ in range(1_000)
    ]
    assert estimate == pytest.approx(trim_mean(means, 0.25, axis=None))
    assert interval == pytest.approx(np.quantile(resampled, [0.025, 0.975]), abs=0.01)


@pytest.mark.parametrize("episodes", [[1] * 10, [0] * 10, [0, 1] * 5, [0.5] * 10])
def test_seeds_with_equal_means_give_an_interval_with_a_width(episodes):
    estimate, (low, high) = stratified_iqm([[episodes] * 2] * 2)
    assert low <= estimate == np.mean(episodes) <= high
    more = stratified_iqm([[episodes * 20] * 2] * 2)[1]
    assert high - low > max(0.04, more[1] - more[0])


def test_an_aggregate_has_the_policies_that_played_every_track(cli, tmp_path):
    folders = *TASKS, TRAIN / "red-leave-house/seed=0/random"
    status, output, errors = cli(
        "compare", *TASKS, "--aggregate", "--json", "--plot", tmp_path / "a.pdf"
    )
    found = json.loads(output)
    (ppo,) = (row for row in found["rows"] if row["name"] == "ppo")
    rates = [
        json.loads(p.read_text())["success_rate"]
        for f in TASKS
        for p in f.glob("*/test/report.json")
    ]
    assert (status, errors, ppo["runs"]) == (0, "", [3, 3, 3])
    assert ppo["success"] == pytest.approx(trim_mean(rates, 0.25))
    assert b"Type3" not in (tmp_path / "a.pdf").read_bytes()
    _, output, errors = cli("compare", *folders, "--aggregate", "--format", "csv")
    assert [row["policy"] for row in csv.DictReader(io.StringIO(output))] == ["random"]
    assert "lacks a score on some track: ppo" in errors


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--drop", "pppo"], "Did you mean 'ppo'"),
        (["--rename", "ppo"], "takes OLD=NEW"),
        (["--rename", "ppo=random"], "the same name"),
        (["--drop", "ppo", "--curves", "c.pdf"], "needs the folder of a training"),
        (["--curves", "c.pdf", "--metric", "reward"], "Unknown metric 'reward'"),
        (["--curves", "c.jpg"], "Unknown plot format"),
        (["--by", "hours"], "are for --curves"),
        (["--aggregate"], "needs several tracks"),
    ],
)
def test_a_bad_flag_is_one_line(cli, tmp_path, monkeypatch, flags, message):
    monkeypatch.chdir(tmp_path)
    status, output, errors = cli("compare", TASKS[0], *flags)
    assert (status, output, errors.count("\n"), list(tmp_path.iterdir())) == (1, "", 1, [])
    assert message in errors


def test_a_variant_has_one_name_on_two_tracks_of_an_id(cli, tmp_path):
    for goal in ("level-6", "level-7"):
        report = json.loads((TASKS[0] / "seed=0/test/report.json").read_text())
        report["track"]["settings"]["goal"] = report["policy"]["settings"]["recipe"] = goal
        (tmp_path / f"{goal}.json").write_text(json.dumps(report))
    (row,) = json.loads(cli("compare", *tmp_path.iterdir(), "--aggregate", "--json")[1])["rows"]
    assert (row["name"], row["runs"]) == ("ppo", [1, 1])
