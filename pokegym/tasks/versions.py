"""The tables that define each version of the observation and action spaces.

They are written out, and not computed from the enums, because the enums grow. Never add, remove or
move a slot of a released version. Add a version, and task rows whose `spaces` names it.

A version treats a member that it does not know as follows:

| Member | Result |
|---|---|
| `Tile` | Encoded as `WALL` |
| `Mode` | Encoded as `busy` |
| `MenuKind`, `Question`, `Role`, `ItemKind` | Encoded as `other` |
| `OptionKind` | Encoded as `continue` |
| Skill | Has no number in the skills view, and is called by its name |
| An item, a move, a town or another name | Has no slot |

When a new member takes over some cases of another member than that, list it under `aliases` in the
older versions, so that those cases keep their slot.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace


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
class LateTables:
    """The slots of the late-game observation parts, in order.

    Ids differ between generations, so things are listed by name. Case, accents and punctuation do
    not count, and `aliases` has the listed name for each other spelling.
    """

    field_moves: tuple[str, ...]
    badges: tuple[str, ...]
    tools: tuple[str, ...]  # the HMs, and the key items that are chosen in the bag
    passes: tuple[str, ...]  # the key items that only need to be carried
    supplies: tuple[str, ...]
    towns: tuple[str, ...]
    floors: tuple[str, ...]
    travel: tuple[str, ...]
    types: tuple[str, ...]
    special_types: tuple[str, ...]  # those whose moves use the special stats
    statuses: tuple[str, ...]
    conditions: tuple[str, ...]
    battle_kinds: tuple[str, ...]
    roles: tuple[str, ...]
    aliases: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class SpaceTables:
    """The tables of one version.

    `skills` is in slot order, and each of a skill's two arguments has `argument_values` values.
    `withheld` has the kinds of option that are offered only once the player has a badge, so that
    the tasks which end there keep their lists.
    """

    tiles: Categories
    modes: Categories
    menu_kinds: Categories
    questions: Categories
    roles: Categories
    item_kinds: Categories
    option_kinds: Categories
    skills: tuple[str, ...]
    argument_values: int
    late: LateTables
    withheld: tuple[str, ...] = ()
    has_option_details: bool = False  # whether the options view adds that part


# fmt: off
_LATE = LateTables(
    field_moves=(
        "Cut", "Fly", "Surf", "Strength", "Flash", "Dig", "Teleport", "Rock Smash", "Waterfall",
    ),
    badges=("Boulder", "Cascade", "Thunder", "Rainbow", "Soul", "Marsh", "Volcano", "Earth"),
    tools=(
        "HM01", "HM02", "HM03", "HM04", "HM05", "Bicycle", "Poké Flute", "Old Rod", "Good Rod",
        "Super Rod",
    ),
    passes=(
        "Oak's Parcel", "S.S. Ticket", "Bike Voucher", "Tea", "Lift Key", "Silph Scope", "Card Key",
        "Gold Teeth", "Secret Key", "Dome Fossil", "Helix Fossil", "Old Amber", "Coin Case",
    ),
    supplies=(
        "Poké Ball", "Great Ball", "Ultra Ball", "Master Ball", "Potion", "Super Potion",
        "Hyper Potion", "Max Potion", "Full Restore", "Fresh Water", "Soda Pop", "Lemonade",
        "Antidote", "Parlyz Heal", "Awakening", "Burn Heal", "Ice Heal", "Full Heal", "Revive",
        "Max Revive", "Ether", "Max Ether", "Elixir", "Max Elixir", "Repel", "Super Repel",
        "Max Repel", "Escape Rope", "X Attack", "X Defend", "X Speed", "X Special", "X Accuracy",
        "Rare Candy", "Nugget", "Poké Doll",
    ),
    towns=(
        "Pallet Town", "Viridian City", "Pewter City", "Cerulean City", "Lavender Town",
        "Vermilion City", "Celadon City", "Fuchsia City", "Cinnabar Island", "Indigo Plateau",
        "Saffron City",
    ),
    floors=(
        "B4F", "B2F", "B1F", "1F", "2F", "3F", "4F", "5F", "6F", "7F", "8F", "9F", "10F", "11F",
    ),
    travel=("foot", "bicycle", "water"),
    types=(
        "normal", "fighting", "flying", "poison", "ground", "rock", "bug", "ghost", "steel", "fire",
        "water", "grass", "electric", "psychic", "ice", "dragon", "dark",
    ),
    special_types=("fire", "water", "grass", "electric", "psychic", "ice", "dragon", "dark"),
    statuses=("asleep", "poisoned", "burned", "frozen", "paralyzed"),
    conditions=(
        "badly-poisoned", "confused", "light-screen", "recharging", "reflect", "seeded",
        "substitute", "trapped",
    ),
    battle_kinds=("wild", "trainer", "double", "safari", "ghost"),
    roles=(
        "yes", "no", "fight", "bag", "party", "run", "use", "switch", "buy", "sell", "give", "ball",
        "bait", "rock", "boxes", "stored-items", "deposit", "withdraw", "cancel", "harmful",
    ),
    aliases={
        "Elixer": "Elixir", "Max Elixer": "Max Elixir",
        # The practice game's names
        "Net": "Poké Ball", "Cairn": "Boulder",
        "plain": "normal", "flame": "fire", "aqua": "water", "leaf": "grass", "stone": "rock",
    },
)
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
    argument_values=16,
    late=_LATE,
)
_V1 = replace(
    _V0,
    menu_kinds=Categories(
        ("start", "yes-no", "battle", "moves", "forget", "party", "bag", "actions", "shop", "wares",
         "quantity", "keyboard", "target", "fly", "box", "page", "other"),
        unknown="other",
    ),
    roles=Categories(("other", *_LATE.roles), unknown="other"),
    option_kinds=Categories(
        ("continue", "answer", "back", "move", "switch", "item", "run", "exit", "talk", "starter",
         "heal", "buy", "grass", "field-move", "operate", "tool", "manage"),
        unknown="continue",
    ),
    withheld=(),
    has_option_details=True,
    skills=(
        *_V0.skills, "use_move", "fly", "interact", "push_boulder", "ride_lift", "teach",
        "give_item", "swap", "sell", "toss", "deposit", "withdraw", "deposit_item", "withdraw_item",
        "catch", "safari_turn", "aim_move",
    ),
    argument_values=32,
)
# fmt: on

VERSIONS = {0: _V0, 1: _V1}  # by `Task.spaces`
