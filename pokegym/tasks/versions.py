"""The tables that define each version's observation and action spaces.

They are written out, and not computed from the enums, because the enums grow. Never add, remove or
move a slot of a released version. Add a version, and task rows that name it.

A version treats a member that it does not know as follows:

| Member | Result |
|---|---|
| `Tile` | Encoded as `WALL` |
| `Mode` | Encoded as `busy` |
| `MenuKind`, `Question`, `Role`, `ItemKind` | Encoded as `other` |
| `OptionKind` | Encoded as `continue` |
| Skill | Has no number in the skills view, and is called by its name |

When a new member takes over some cases of another member than that, list it under `aliases` in the
older versions, so that those cases keep their slot.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass


class Categories:
    """The slots of one categorical feature.

    Args:
        values: The enum values that have a slot, in slot order.
        unknown: The value whose slot any other value takes.
        aliases: Newer values that take another slot than `unknown`, each with its older value.
    """

    def __init__(
        self,
        values: Iterable[object],
        unknown: object,
        aliases: Mapping[object, object] | None = None,
    ) -> None:
        slots = {value: slot for slot, value in enumerate(values)}
        self.size, self._unknown = len(slots), slots[unknown]
        self._slots = slots | {new: slots[old] for new, old in (aliases or {}).items()}
        self._rows = [bytes(n == slot for n in slots.values()) for slot in slots.values()]

    def slot(self, value: object) -> int:
        """Returns the slot of a value."""
        return self._slots.get(value, self._unknown)

    def one_hot(self, value: object) -> bytes:
        """Returns a byte for each slot. `None` gives all zeros."""
        return bytes(self.size) if value is None else self._rows[self.slot(value)]


@dataclass(frozen=True, eq=False)
class SpaceTables:
    """The tables of one version.

    `skills` is in slot order. `withheld` has the kinds of option that are offered only once the
    player has a badge, so that the tasks which end there keep their lists.
    """

    tiles: Categories
    modes: Categories
    menu_kinds: Categories
    questions: Categories
    roles: Categories
    item_kinds: Categories
    option_kinds: Categories
    skills: tuple[str, ...]
    withheld: tuple[str, ...] = ()


# fmt: off
_V0 = SpaceTables(
    tiles=Categories(range(11), unknown=0),
    modes=Categories(("intro", "overworld", "dialog", "menu", "battle", "busy"), unknown="busy"),
    menu_kinds=Categories(
        ("start", "yes-no", "battle", "moves", "forget", "party", "bag", "actions", "shop", "wares",
         "quantity", "keyboard", "page", "other"),
        unknown="other",
        aliases={"fly": "page", "box": "page"},
    ),
    questions=Categories(
        ("other", "starter", "nickname", "heal", "purchase", "learn-move", "stop-learning",
         "switch", "next-pokemon"),
        unknown="other",
    ),
    roles=Categories(
        ("other", "yes", "no", "fight", "bag", "party", "run", "use", "switch", "buy", "cancel",
         "harmful"),
        unknown="other",
    ),
    item_kinds=Categories(("ball", "potion", "cure", "key", "other"), unknown="other"),
    option_kinds=Categories(
        ("continue", "answer", "back", "move", "switch", "item", "run", "exit", "talk", "starter",
         "heal", "buy", "grass"),
        unknown="continue",
        aliases={"field-move": "exit", "operate": "talk", "tool": "item", "manage": "switch"},
    ),
    withheld=("tool", "manage"),
    skills=(
        "goto", "goto_map", "resume", "talk_to", "find_battle", "heal", "buy", "take_starter",
        "advance_dialog", "choose", "go_back", "battle_move", "switch", "use_item", "run_away",
        "nickname", "learn_move", "wait",
    ),
)
# fmt: on

VERSIONS = {0: _V0}  # by `Task.version`
