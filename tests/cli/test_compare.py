"""`compare`, on reports whose scores are set by hand."""

import csv
import io
import json
import re

import pytest
from markdown_it import MarkdownIt
from PIL import Image
from scipy import stats

import pokegym.evaluation.compare as compare
from pokegym.cli.scores import show_report
from pokegym.evaluation.report import Report
from pokegym.evaluation.tensorboard import write_board
from pokegym.games.kanto import GOALS
from pokegym.runs import Runner, find_policy, seat
from tests.recording.players import HOSTILE

NAMES = "leave-bedroom", "exit-house", "get-starter", "route-1"
STORY = list(GOALS)
TWELVE = [name for name in STORY[:13] if name != "beat-rival"]
TO_CERULEAN = [*TWELVE, "mt-moon", "cerulean-city"]
MACHINE = {"game": "Red", "revision": 0, "rom_sha1": "", "core": "pyboy 2.7.0", "fidelity": "fast"}


@pytest.fixture
def report(tmp_path, empty_home):
    """Returns a function that writes a report into `tmp_path`."""

    def write(name, scores, *, view="buttons", aids=(), cost=0, end="max_steps", on=(), **policy):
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
            machine=MACHINE | {"fast_path": 1} | dict(on),
            counted=dict.fromkeys(NAMES, True),
            episodes=episodes,
        ).write(path)
        return path

    return write


@pytest.fixture
def late(tmp_path, empty_home):
    """Returns a function that writes a report, given the milestones of each episode."""

    def write(name, *gains, goal="champion", behind=(), steps=100, is_recorded=True):
        course = STORY[: STORY.index(goal) + 1] if goal in STORY else [goal] if goal else STORY
        counted = {m: m != "beat-rival" for m in course if m not in behind}
        spent = {"frames": 1, "seconds": 1, "cost_usd": 0}
        episodes = [
            {
                "seed": seed,
                "score": sum(counted.get(m, False) for m in gained),
                "success": goal in gained,
                "end_reason": "goal" if goal in gained else "max_steps",
                "milestones": {m: step for step, m in enumerate(gained, 1)},
                "reached": {m: spent | {"steps": step} for step, m in enumerate(gained, 1)},
                "steps": steps,
                **spent,
            }
            for seed, gained in enumerate(gains)
        ]
        settings = {"goal": goal} | ({"start": "a-place"} if behind else {})
        report = Report(
            pokegym="1.0.0",
            track={"env": "PokemonRed-Champion-v0", "view": "buttons", "settings": settings},
            policy={"name": name},
            aids=(),
            machine=MACHINE | {"fast_path": 1},
            counted=counted,
            start_milestones=behind if is_recorded else None,
            episodes=episodes,
        )
        report.write(tmp_path / str(len(list(tmp_path.iterdir()))) / "report.json")
        return report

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


def test_equal_scores_are_not_shown_as_certain(report, tracks):
    few = report("few", [3, 3, 3])
    report("many", [2] * 50)
    for seed in range(2):
        report("seeds", [1, 1], training_seed=seed)
    (track,) = tracks()
    for row, score, count in zip(track["rows"], (3, 2, 1), (3, 50, 4), strict=True):
        other = stats.binomtest(0, count).proportion_ci(method="wilson").high
        expected = [(1 - other) * score, (1 - other) * score + other * 4]
        assert row["milestones_interval"] == pytest.approx(expected)
    written = json.loads(few.read_text())["milestones_interval"]
    assert written == track["rows"][0]["milestones_interval"]
    low, high = track["differences"][0]["milestones_interval"]
    assert low < 0 and high > 1  # three episodes do not show a lead of one milestone


def test_twins_are_told_apart_across_tracks(report, tracks):
    report("model", [1], view="skills", settings={"head": "tools", "show": "text"})
    report("model", [1], view="options", settings={"head": "choice", "show": "text"})
    names = [track["rows"][0]["name"] for track in tracks()]
    assert names == ["model (head=tools)", "model (head=choice)"]


def test_loose_runs_share_a_row_and_unfinished_ones_are_named(cli, tmp_path):
    def record(folder, name, seed, *, ends=True, max_steps=6):
        policy = seat(find_policy(name), "PokegymPracticeGBA-v0", max_steps=max_steps)
        with policy.env, Runner(tmp_path / folder / "run", policy, seed=seed) as runner:
            runner.play() if ends else runner.step()
        return runner.folder

    playing = record("playing", "random", 2, ends=False)
    assert "has not ended" in cli("compare", tmp_path)[2]
    runs = [record(f"random-{n}", "random", seed) for n, seed in enumerate([0, 1, 1])]
    runs += [record("guide", "guide", 0), playing]
    record("free", "random", 0, ends=False, max_steps=None)
    for paths in [tmp_path], runs, [tmp_path, *runs]:
        status, output, errors = cli("compare", *paths, "--json")
        ((track,), unfinished) = json.loads(output).values()
        assert {row["name"]: row["episodes"] for row in track["rows"]} == {"random": 3, "guide": 1}
        assert (status, unfinished, str(playing) in errors) == (0, [str(playing)], True)


def test_an_unfinished_evaluation_does_not_hold_up_the_others(report, cli, tmp_path):
    (tmp_path / "begun" / "episodes").mkdir(parents=True)
    (tmp_path / "begun" / "config.yaml").touch()
    assert f"Resume it with: pokegym eval {tmp_path / 'begun'}" in cli("compare", tmp_path)[2]
    report("done", [1])
    status, output, errors = cli("compare", tmp_path)
    assert (status, "done" in output, "begun" in errors) == (0, True, True)


def test_a_plot_keeps_the_ends_of_long_names(report, cli, tmp_path):
    pytest.importorskip("matplotlib")
    for end in "first", "second":
        report(f"{'a model with a long name, ' * 3}{end}", [1, 2])
    assert cli("compare", tmp_path, "--plot", tmp_path / "plot.svg")[0] == 0
    drawn = (tmp_path / "plot.svg").read_text()
    assert ("name, first" in drawn, "name, second" in drawn) == (True, True)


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


def test_a_budget_is_shown_in_dollars(cli, report):
    path = report("capped", [1, 2])
    Report.read(path).model_copy(update={"caps": {"max_turns": 40, "budget": 1 / 3}}).write(path)
    assert "budget=$0.3333" in cli("compare", path)[1]


@pytest.mark.parametrize("form", ["table", "markdown", "csv", "json"])
def test_cores_and_revisions_are_shown_where_they_differ(cli, report, tracks, tmp_path, form):
    report("ppo", [1, 2], training_seed=0)
    report("ppo", [1, 3], training_seed=1, on={"core": "pyboy 2.8.1"})
    report("ppo", [1, 4], training_seed=2, on={"revision": 7})
    assert len(tracks()[0]["rows"]) == 3
    shown = " ".join(cli("compare", tmp_path, "--format", form)[1].split())
    assert all(each in shown for each in ("2.7.0", "2.8.1", "revision 7"))


def test_the_same_episodes_in_two_folders_are_one_row(report, tracks):
    report("random", [0, 1])
    again = report("random", [0, 1])
    again.write_text(again.read_text().replace('"seconds": 1.0', '"seconds": 2.0'))  # as in a grid
    assert Report.read(again).episodes[0].seconds == 2
    assert [(row["name"], row["episodes"]) for row in tracks()[0]["rows"]] == [("random", 2)]


def test_a_table_works_out_only_the_leads_that_it_shows(cli, report, tmp_path, monkeypatch):
    for number in range(12):
        report(f"policy {number}", [1, number % 4])
    pairs, lead = [], compare._difference
    monkeypatch.setattr(compare, "_difference", lambda *pair: pairs.append(pair) or lead(*pair))
    assert (cli("compare", tmp_path)[0], len(pairs)) == (0, 11)


@pytest.mark.parametrize("is_recorded", [True, False])
def test_the_whole_game_stands_beside_the_standard_twelve(late, tracks, cli, tmp_path, is_recorded):
    late("near", [*TWELVE, "beat-rival"], TWELVE, is_recorded=is_recorded)
    late("far", TO_CERULEAN, [*TO_CERULEAN, "help-bill"], steps=900, is_recorded=is_recorded)
    (track,) = tracks()
    keys = "name", "mean_game_milestones", "max_game_milestones", "mean_standard_milestones"
    assert [[row[key] for key in keys] for row in track["rows"]] == [
        ["far", 14.5, 33, 12],
        ["near", 12, 33, 12],
    ]
    assert track["rows"][0]["game_milestones_interval"] == [14, 15]
    assert [track["differences"][0][f"{k}_milestones"] for k in ("game", "standard")] == [2.5, 0]
    table = cli("compare", tmp_path)[1]
    assert "Whole game of 33" in table and "1: standard of 12: 12.00 [" in table
    assert "| Standard of 12 |" in cli("compare", tmp_path, "--format", "markdown")[1]
    far, _ = csv.DictReader(io.StringIO(cli("compare", tmp_path, "--format", "csv")[1]))
    assert (far["game_milestones_low"], far["standard_milestones"]) == ("14.0", "12.0")


def test_the_whole_game_breaks_ties_but_a_detour_is_no_win(late, tracks):
    task = {"goal": "cascade-badge", "behind": TO_CERULEAN}
    late("idle", [], steps=10, **task)
    late("wanders", ["help-bill", "ss-anne"], **task)
    late("detours", ["help-bill", "cascade-badge"], steps=50, **task)
    late("direct", ["cascade-badge"], steps=20, **task)
    late("sometimes", ["cascade-badge"], [], **task)
    names = [row["name"] for row in tracks()[0]["rows"]]
    assert names == ["direct", "detours", "sometimes", "wanders", "idle"]


def test_skipping_a_gym_on_the_way_to_the_goal_is_no_loss(late, tracks):
    task = {"goal": "soul-badge", "behind": STORY[: STORY.index("thunder-badge")]}
    way = ["rock-tunnel", "rocket-hideout", "poke-flute"]
    lost, won = [*way, "thunder-badge", "rainbow-badge"], [*way, "soul-badge"]
    late("thorough", lost, **task)
    late("direct", won, **task)
    assert [row["name"] for row in tracks()[0]["rows"]] == ["direct", "thorough"]
    assert late("both", lost, won, **task).best.success


@pytest.mark.parametrize(
    ("goal", "behind", "gained", "lines"),
    [
        (
            "cascade-badge",
            TO_CERULEAN,
            ["help-bill"],
            {"Milestones": (0, 1), "Whole game": (1, 19)},
        ),
        (
            "reach-route-24",
            TO_CERULEAN,
            ["reach-route-24"],
            {"Milestones": (1, 1), "Whole game": (0, 19)},
        ),
        (
            "champion",
            [m for m in STORY[:-5] if m != "beat-rival"],
            ["beat-lorelei"],
            {"Milestones": (1, 5)},
        ),
        (
            "reach-route-24",
            (),
            TWELVE[:3],
            {"Milestones": (0, 1), "Whole game": (3, 33), "Standard": (3, 12)},
        ),
        ("boulder-badge", (), TWELVE, {"Milestones": (12, 12)}),
        (None, STORY, [], {}),
    ],
)
def test_a_report_prints_only_the_scores_that_its_start_leaves(
    late, cli, tmp_path, capsys, goal, behind, gained, lines
):
    show_report(late("one", gained, goal=goal, behind=behind), tmp_path)
    printed = capsys.readouterr().out
    found = re.findall(r"^(\w[\w ]*?) +(\d+)\.00 of (\d+)$", printed, re.M)
    assert {title: (int(score), int(most)) for title, score, most in found} == lines
    assert all(name in printed for name in gained)
    assert ("beat-rival" in printed) == (not behind and goal in STORY)
    assert "of 0" not in printed + cli("compare", tmp_path)[1]


def test_an_old_report_gets_no_maximum_that_it_cannot_know(late, tracks):
    task = {"goal": "cascade-badge", "behind": [*TO_CERULEAN, "help-bill"]}
    metrics = late("old", ["ss-anne"], is_recorded=False, **task).metrics()
    keys = "mean_game_milestones", "max_game_milestones", "mean_standard_milestones"
    assert [metrics[key] for key in keys] == [1, None, None]
    late("old", ["ss-anne"], **task)
    (track,) = tracks()
    assert (len(track["rows"]), track["scores"][1]["max"]) == (1, 18)


def test_the_plot_and_tensorboard_have_each_score(late, cli, tmp_path):
    pytest.importorskip("matplotlib")
    accumulator = pytest.importorskip("tensorboard.backend.event_processing.event_accumulator")
    report = late("one", [*TO_CERULEAN, "help-bill"], goal="cascade-badge")
    assert cli("compare", tmp_path, "--plot", tmp_path / "plot.svg")[0] == 0
    drawn = (tmp_path / "plot.svg").read_text()
    assert "Whole game: mean" in drawn and "Standard: mean" in drawn
    write_board(tmp_path / "board", report)
    board = accumulator.EventAccumulator(str(tmp_path / "board")).Reload()
    expected = {
        "eval/mean_milestones": 14,
        "eval/mean_game_milestones": 15,
        "eval_details/mean_standard_milestones": 12,
        "eval_reached/help-bill": 1,
        "progress/game_milestones_by_presses": 15,
        "progress/standard_milestones_by_frames": 12,
    }
    assert {tag: board.Scalars(tag)[-1].value for tag in expected} == expected
