import re
from pathlib import Path

import pytest

from pokegym.games.catalog import RELEASES
from pokegym.games.parts import (
    BattleKind,
    Condition,
    ItemKind,
    MenuKind,
    Question,
    Role,
    Status,
    Travel,
)
from pokegym.games.tables import ItemEffect
from pokegym.games.world import Direction, Job, Tile

DOCS = Path(__file__).parents[2] / "docs"


ENUMS = Tile, Direction, Travel, Status, Condition, BattleKind, ItemKind, ItemEffect, Job


@pytest.mark.parametrize("kind", [*ENUMS, MenuKind, Question, Role])
def test_the_manual_lists_every_named_value(kind):
    values = (f"{each.value} `{each.name}`" if kind is Tile else f"`{each}`" for each in kind)
    assert f"| {', '.join(values)} |" in (DOCS / "reference/game-state.md").read_text(
        encoding="utf-8"
    )


def test_the_manual_lists_every_rom():
    listed = re.findall(
        r"\| (.+) \| `(\w{40})` \|", (DOCS / "setup.md").read_text(encoding="utf-8")
    )
    assert dict(listed) == {str(r): r.sha1 for r in RELEASES if not r.bundled}
