"""The task table, and the docs' tables that show it."""

from pathlib import Path

from pokegym import IDS
from pokegym.tasks.rewards import STANDARD_TERMS
from pokegym.tasks.table import GAMES, KANTO_TASKS

DOCS = Path(__file__).parents[2] / "docs"


def table(page, first_heading):
    """Returns the rows of a page's table, each a list of its texts without their backticks."""
    text = (DOCS / page).read_text(encoding="utf-8").replace("`", "")
    lines = text[text.index(f"| {first_heading} |") :].partition("\n\n")[0].splitlines()
    return [[entry.strip() for entry in line.strip("|").split("|")] for line in lines[2:]]


def test_the_docs_list_each_id_as_it_is():
    rows = {}
    for env_id, (title, task) in IDS.items():
        name = env_id.replace(title, "<Game>") if GAMES[title][1] is KANTO_TASKS else env_id
        limits = (f"{limit:,}" for limit in (task.max_steps, task.stall_steps))
        switches = ("yes" if on else "no" for on in (task.start_menu, task.ends_on_blackout))
        rows[name] = [name, task.start, task.goal, *limits, *switches]
    assert table("reference/envs.md", "Id") == list(rows.values())


def test_the_docs_give_each_weight_as_it_is():
    page = "reference/observations-and-rewards.md"
    standard = [[term.name, f"{term.weight:g}"] for term in STANDARD_TERMS]
    assert [row[:2] for row in table(page, "Term")] == standard
    assert table(page, "Task") == [
        [
            task.key,
            ", ".join(f"{name} {weight:g}" for name, weight in task.rewards.items()) or "Standard",
            ", ".join(task.tile_maps),
        ]
        for task in KANTO_TASKS
        if task.rewards or task.tile_maps
    ]
