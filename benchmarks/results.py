"""Publishing results: copies runs' small files into results/, and writes docs/results.md from them.

    python benchmarks/results.py [runs/red-starter ...]

A folder holds trainings, fine-tunings or evaluations. A published training with the same recipe and
seed moves to results/replicates, and stays in its row. The page keeps its prose; the tables between
its markers, and the curves, are made anew.
"""

import argparse
import math
import re
import shutil
from collections.abc import Callable, Iterator
from itertools import count, zip_longest
from pathlib import Path
from statistics import fmean, median

from matplotlib.figure import Figure

from pokegym.config.yaml_files import read_yaml
from pokegym.evaluation import tables
from pokegym.evaluation.compare import Row, rank
from pokegym.evaluation.history import HISTORY, History
from pokegym.evaluation.report import REPORT, Report
from pokegym.recording import units
from pokegym.tasks.table import GAMES, IDS, find_id

ROOT = Path(__file__).parents[1]
RESULTS, PAGE = ROOT / "results", ROOT / "docs" / "results.md"
REPLICATES, MODELS, TEST_REPORT = RESULTS / "replicates", RESULTS / "llm", Path("test", REPORT)
BASELINES, BASELINE_POLICIES = RESULTS / "baselines", ("guide", "random", "blind")
SMALL_FILES = ("grid.yaml", "config.yaml", HISTORY, REPORT)
TABLE = re.compile(r"(?<=<!-- table: )([\w -]+?) -->\n.*?(?=<!-- end -->)", re.DOTALL)
HEADER = "Id", "View", "Policy", "Success", "Milestones", "Steps", "Episodes", "Trained", "Aids"
MODEL_HEADER = (
    "Id",
    "View",
    "Policy",
    "Success",
    "Milestones",
    "Turns",
    "Invalid replies",
    "Episodes",
    "Aids",
)
BASELINE_HEADER = "Id", "Guide", "Its median steps", "Random", "Blind replay"
GUIDE_HEADER = "Id", "ROM revision", "Core", "Seeds", "Champion", "Median steps", "Most steps"
TASKS = "leave-house", "starter", "rival-battle", "route-1"
HARDER_TASKS = "route-1-v1", "forest", "brock", "rival-battle-v1"
FAMILIES = "red", "firered"
LATE_IDS = read_yaml(ROOT / "configs/train/tasks-late.yaml")["grid"]["env"]
# Each picture's columns, what it shows, and its panels: a config's folder, or one id within that.
PICTURES = {
    "tasks.png": (4, "success_rate", [f"{g}-{task}" for g in FAMILIES for task in TASKS]),
    "harder.png": (4, "success_rate", [f"{g}-{task}" for g in FAMILIES for task in HARDER_TASKS]),
    "late-tasks.png": (5, "success_rate", [f"tasks-late/env={id},*" for id in LATE_IDS]),
    "badge.png": (
        3,
        "milestones",
        ["red-badge-exploration", "firered-badge-exploration", "red-badge-scratch"],
    ),
    "imitation.png": (3, "milestones", ["red-badge", "firered-badge", "both-badge"]),
    "champion.png": (
        3,
        "milestones",
        ["red-champion-options", "red-champion-buttons", "red-champion-exploration"],
    ),
}

Cells = Callable[[Row, list[Path]], list[str]]  # makes a row's cells, given its report files


def collect(folder: Path) -> None:
    """Copies a folder's small files. What results/ has of other seeds or ids in it stays."""
    if any(folder.rglob(HISTORY)):
        kind = "train"
    elif report := next(folder.rglob(REPORT), None):
        kind = "llm" if "head" in Report.read(report).policy.settings else "eval"
    else:
        raise SystemExit(f"{folder} holds no {REPORT}.")
    target = BASELINES if folder.name == BASELINES.name else RESULTS / kind / folder.name
    for history in folder.rglob(HISTORY):
        _keep_replicate(target / history.parent.relative_to(folder), history.parent)
    names = [REPORT] if target == BASELINES else SMALL_FILES  # their script is their config
    for path in (path for name in names for path in folder.rglob(name)):
        copy = target / path.relative_to(folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)


def _keep_replicate(published: Path, new: Path) -> None:
    """Saves a published training's score before another training of its recipe replaces it."""
    if not all((each / TEST_REPORT).is_file() for each in (published, new)):
        return
    before, now = (Report.read(each / TEST_REPORT) for each in (published, new))
    if _recipe(before) == _recipe(now) and _trajectories(before) != _trajectories(now):
        name = published.relative_to(RESULTS / "train")
        kept = next(path for n in count(1) if not (path := REPLICATES / f"{name}-{n}").exists())
        (kept / TEST_REPORT).parent.mkdir(parents=True)
        for file in (HISTORY, TEST_REPORT):
            shutil.copyfile(published / file, kept / file)


def _recipe(report: Report) -> tuple[object, ...]:
    return report.track, report.policy.settings.get("recipe"), report.machine


def _trajectories(report: Report) -> list[str]:
    return [episode.trajectory for episode in report.episodes]


def trainings(name: str) -> list[Report]:
    """Returns the test of every training with the recipe of a config, replicates included."""
    first = Report.read(min((RESULTS / "train" / name).rglob(str(TEST_REPORT))))
    reports = map(Report.read, sorted(RESULTS.rglob(str(TEST_REPORT))))
    return [report for report in reports if _recipe(report) == _recipe(first)]


def page() -> str:
    """Returns the page, with the tables that the files give."""
    paths = sorted(path for path in RESULTS.rglob(REPORT) if MODELS not in path.parents)
    # A training has its own runs of the other two baselines.
    paths = [path for path in paths if BASELINES not in path.parents or path.parent.name == "guide"]
    reports = [(path, Report.read(path)) for path in paths]

    def table(match: re.Match[str]) -> str:
        if match[1] in GAMES:
            header, rows = BASELINE_HEADER, list(_baseline_rows(match[1]))
        elif match[1] == "guide":
            header, rows = GUIDE_HEADER, list(_guide_rows(reports))
        elif all(map(Path.is_dir, folders := [RESULTS / "train" / n for n in match[1].split()])):
            folders += [RESULTS / "eval" / "pretrained" / each.name for each in folders]
            header, rows = HEADER, _folder_rows(folders, _cells)
        elif all(map(Path.is_dir, folders := [MODELS / name for name in match[1].split()])):
            header, rows = MODEL_HEADER, _folder_rows(folders, _model_cells)
        else:
            header, rows = (
                HEADER,
                [row for env in match[1].split() for row in _rows(env, reports, _cells)],
            )
        lines = (f"| {' | '.join(line)} |\n" for line in (header, ["---"] * len(header), *rows))
        return f"{match[1]} -->\n{''.join(lines)}"

    return TABLE.sub(table, PAGE.read_text())


def _baseline_rows(game: str) -> Iterator[list[str]]:
    for env in (env for env, (title, _) in IDS.items() if title == game):
        paths = [BASELINES / env / policy / REPORT for policy in BASELINE_POLICIES]
        cells = [_wins(path) if path.is_file() else "" for path in paths]
        steps = [each.steps for each in Report.read(paths[0]).episodes if each.success]
        yield [f"`{env}`", cells[0], f"{median(steps):,.0f}" if steps else "", *cells[1:]]


def _guide_rows(reports: list[tuple[Path, Report]]) -> Iterator[list[str]]:
    whole = [
        (list(IDS).index(report.track.env), report.machine.revision, path, report)
        for path, report in reports
        if report.policy.name == "guide" and "Champion" in report.track.env
    ]
    for _, revision, path, report in sorted(whole, key=lambda each: each[:3]):
        steps, seeds = (
            [getattr(each, key) for each in report.episodes] for key in ("steps", "seed")
        )
        core = report.machine.core + ", `exact`" * (report.machine.fidelity == "exact")
        span = " to ".join(map(str, dict.fromkeys((min(seeds), max(seeds)))))
        counts = f"{median(steps):,.0f}", f"{max(steps):,}"
        yield [f"`{report.track.env}`", str(revision), core, span, _wins(path), *counts]


def _wins(path: Path) -> str:
    episodes = Report.read(path).episodes
    wins = sum(episode.success for episode in episodes)
    return f"[{wins} of {len(episodes)}](../{path.relative_to(ROOT)})"


def _folder_rows(folders: list[Path], cells: Cells) -> list[list[str]]:
    paths = sorted(path for folder in folders for path in folder.rglob(REPORT))
    reports = [(path, Report.read(path)) for path in paths]
    return [row for env in IDS for row in _rows(env, reports, cells)]


def _rows(env: str, reports: list[tuple[Path, Report]], cells: Cells) -> Iterator[list[str]]:
    own = [(path, report) for path, report in reports if report.track.env == env]
    name = f"`{env}`"
    replicates = [report for path, report in own if path.is_relative_to(REPLICATES)]
    rankings = rank(report for path, report in own if not path.is_relative_to(REPLICATES))
    for ranking in sorted(rankings, key=lambda each: str(each.track)):
        view = str(ranking.track).removeprefix(f"{env}, ")
        rows = [
            Row([*row.reports, *(r for r in replicates if _recipe(r) == _recipe(row.reports[0]))])
            for row in ranking.rows
        ]
        for row in sorted(rows, key=lambda row: -round(row.mean("milestones"), 9)):
            paths = [next(path for path, each in own if each == report) for report in row.reports]
            yield [name, view, *cells(row, paths)]
            name = ""


def _cells(row: Row, paths: list[Path]) -> list[str]:
    histories = [path.parents[1] / HISTORY for path in paths if _is_trained(path)]
    ends = [History.read(path).validations[-1] for path in histories]
    steps = ", ".join(f"{end.steps / 1000:,.0f}k" for end in ends)
    minutes = ", ".join(f"{max(end.seconds / 60, 1):.0f}" for end in ends)
    name = row.reports[0].policy.name
    if _is_trained(paths[0]) and any(paths[0].parents[1].glob("test-*")):
        name += ", one network for both games"
    if made_for := row.reports[0].policy.settings.get("made_for"):
        name += f", trained on {' and '.join(find_id(each)[0] for each in made_for.split(', '))}"
    return [
        *_score_cells(row, name, paths[0]),
        units.amount(fmean(episode.steps for episode in row.episodes)),
        str(len(row.episodes)),
        f"{steps} steps; {minutes} min" if ends else "",
        _aids(row),
    ]


def _model_cells(row: Row, paths: list[Path]) -> list[str]:
    policy, episodes = row.reports[0].policy, row.episodes
    name = re.sub(r"[^:]*/", "", policy.name)  # without a model's owner
    if (head := policy.settings["head"]) != "choice":
        name += f", {head} head"
    turns = sum(episode.turns for episode in episodes)
    return [
        *_score_cells(row, name, paths[0]),
        units.amount(turns / len(episodes)),
        tables.rate(sum(episode.invalid_replies for episode in episodes) / turns),
        str(len(episodes)),
        _aids(row),
    ]


def _score_cells(row: Row, name: str, report: Path) -> list[str]:
    metrics, link = row.to_json(), report.relative_to(ROOT)
    success = tables.rate(metrics["success_rate"], metrics["success_interval"])
    if row.over_seeds:
        success += f": {', '.join(tables.rate(each.success_rate) for each in row.reports)}"
    score = tables.mean(metrics["mean_milestones"], metrics["milestones_interval"])
    return [
        f"[{name}](../{Path(*link.parts[:3]) if _is_trained(report) else link})",
        success,
        f"{score} of {metrics['max_milestones']}",
    ]


def _aids(row: Row) -> str:
    report = row.reports[0]
    caps = [f"{cap:,g} turns" for key, cap in report.caps.items() if key == "max_turns"]
    return ", ".join([*sorted(report.aids), *caps])


def _is_trained(report: Path) -> bool:
    return report.parent.name.partition("-")[0] == "test"  # or test-ID


def draw(columns: int, key: str, names: list[str], path: Path) -> None:
    """Draws each config's training episodes as lines, and its validations as dots."""
    rows = math.ceil(len(names) / columns)
    figure = Figure(figsize=(12, min(2.7 * rows, 10) + 0.3), layout="constrained")
    panels = figure.subplots(rows, columns, squeeze=False, sharey=True)
    for name, axes in zip_longest(names, panels.flat, fillvalue=""):
        files = sorted((RESULTS / "train").glob(f"{name}/**/{HISTORY}")) if name else []
        axes.set_visible(bool(files))
        for seed, file in enumerate(files):
            history = History.read(file)
            for points, style in ((history.rollouts, "-"), (history.validations, "o")):
                steps = [point.steps / 1000 for point in points]
                axes.plot(steps, [getattr(point, key) for point in points], f"C{seed}{style}")
            for last, then in zip(history.validations, history.validations[1:], strict=False):
                if last.stage != then.stage:
                    axes.axvline(last.steps / 1000, color="grey", linestyle=":")
        axes.set(title=name.rpartition("=Pokemon")[2].removesuffix(",*"), xlim=(0, None))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.3)
    figure.supxlabel("Thousands of training steps", size="medium")
    figure.supylabel(key.replace("_", " ").capitalize(), size="medium")
    figure.savefig(path, dpi=80)


def main() -> None:
    """Collects the folders, and writes the page and its pictures."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="*", type=Path)
    for folder in parser.parse_args().folders:
        collect(folder.resolve())
    PAGE.write_text(page())
    for name, picture in PICTURES.items():
        draw(*picture, RESULTS / name)


if __name__ == "__main__":
    main()
