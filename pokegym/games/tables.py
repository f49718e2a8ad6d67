"""The entries of a ROM's tables: moves, species, items and wild Pokémon."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from pokegym.games.parts import ItemKind, Stats, Status

ALL = 999  # as an item's amount: all HP or PP


class MoveEffect(StrEnum):
    """How an attack differs from a single ordinary hit."""

    PLAIN = "plain"  # also a move that does no damage, and a side effect that does not change it
    HIGH_CRITICAL = "high-critical"
    NEVER_MISSES = "never-misses"
    TWO_HITS = "two-hits"
    MANY_HITS = "many-hits"  # two to five
    FIXED_DAMAGE = "fixed-damage"
    LEVEL_DAMAGE = "level-damage"  # as many HP as its user's level
    HALVES_HP = "halves-hp"
    ONE_HIT_KO = "one-hit-ko"
    CHARGES = "charges"  # strikes in the second turn, and its user is exposed in the first
    HIDES = "hides"  # strikes in the second turn, and its user is out of reach until then
    RECHARGES = "recharges"  # its user loses the next turn
    RECOIL = "recoil"
    DRAINS = "drains"
    EXPLODES = "explodes"  # its user faints
    RAMPAGES = "rampages"  # its user must go on using it
    TRAPS = "traps"
    NEEDS_SLEEP = "needs-sleep"  # fails unless the target is asleep
    VARIABLE = "variable"  # its power depends on HP, a status or chance
    CONDITIONAL = "conditional"  # often fails, or `World.damage` has only an estimate or 0 for it


@dataclass(frozen=True, slots=True)
class MoveData:
    """A move's entry in the game's table.

    `accuracy` is a fraction, and `power` is 0 for no damage, unless `effect` sets the damage.
    `aimed` is whether its user chooses a target in a double battle. A move with a higher `priority`
    goes first, whatever the speeds.
    """

    id: int
    name: str
    type: str
    power: int
    accuracy: float
    pp: int
    aimed: bool = False
    effect: MoveEffect = MoveEffect.PLAIN
    priority: int = 0


class Species(NamedTuple):
    """What decoding needs of a species. `types` is empty where each Pokémon stores its own."""

    name: str
    dex_number: int
    types: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    growth: int = 0  # the number of its experience curve


class Evolution(NamedTuple):
    """A way to evolve.

    Attributes:
        into: The new species' `dex_number`.
        method: `"level"`, `"item"`, `"trade"`, `"friendship"` or `"other"`.
        level: The level that it takes, or 0.
        item: The id of the item that it takes, or 0.
    """

    into: int
    method: str
    level: int = 0
    item: int = 0


@dataclass(frozen=True, slots=True)
class SpeciesData:
    """A species' entry in the game's tables.

    Attributes:
        name: Its name.
        dex_number: Its national number.
        types: Its types.
        base_hp: Its base HP.
        base_stats: Its other base stats.
        catch_rate: From 3 for the hardest to 255 for the easiest.
        learnset: Each level and move id, in the order of learning.
        machine_moves: The ids of the moves that a TM or HM can teach it.
        evolutions: Its ways to evolve.
        abilities: The abilities of which each individual has one.
    """

    name: str
    dex_number: int
    types: tuple[str, ...]
    base_hp: int
    base_stats: Stats
    catch_rate: int = 0
    learnset: tuple[tuple[int, int], ...] = ()
    machine_moves: frozenset[int] = frozenset()
    evolutions: tuple[Evolution, ...] = ()
    abilities: tuple[str, ...] = ()


class ItemEffect(StrEnum):
    """What using an item does."""

    NONE = "none"
    CATCH = "catch"
    HEAL = "heal"  # restores `amount` HP, ends the statuses in `cures`, or both
    RESTORE_MOVE = "restore-move"  # restores `amount` PP of one move
    RESTORE_MOVES = "restore-moves"  # likewise of all moves
    RAISE_PP = "raise-pp"
    RAISE_STAT = "raise-stat"
    RAISE_LEVEL = "raise-level"
    EVOLVE = "evolve"
    TEACH = "teach"  # teaches `move`
    BOOST = "boost"  # helps the Pokémon on the field until it leaves
    FLEE = "flee"
    REPEL = "repel"  # for `amount` steps
    ESCAPE = "escape"  # leaves a cave
    BICYCLE = "bicycle"
    FISH = "fish"
    WAKE = "wake"
    OPEN = "open"  # opens the pocket numbered `amount`
    SHOW = "show"  # shows a page or a message


class ItemData(NamedTuple):
    """An item's entry in the game's tables.

    Attributes:
        name: Its name.
        kind: Its category.
        price: What shops ask. They pay half, and do not buy an item that costs 0.
        effect: What using it does.
        amount: A number whose meaning `ItemEffect` gives. `ALL` is all HP or PP.
        cures: The statuses that it ends.
        move: The id of the move that it teaches, or 0.
        holdable: Whether it has an effect while a Pokémon holds it.
    """

    name: str
    kind: ItemKind = ItemKind.OTHER
    price: int = 0
    effect: ItemEffect = ItemEffect.NONE
    amount: int = 0
    cures: frozenset[Status] = frozenset()
    move: int = 0
    holdable: bool = False


class Encounter(NamedTuple):
    """One slot of a map's table of wild Pokémon.

    Attributes:
        method: `"grass"`, `"water"`, `"rock"`, `"old-rod"`, `"good-rod"` or `"super-rod"`.
        dex_number: The species.
        min_level: Its lowest level.
        max_level: Its highest level.
        chance: Its share of that method's encounters.
    """

    method: str
    dex_number: int
    min_level: int
    max_level: int
    chance: float
