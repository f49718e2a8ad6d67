"""The late-game parts for what the player has and how the player moves, and their base class."""

from collections.abc import Iterable
from typing import Any

from pokegym.envs.observations.base import Array, CachedPart, fractions
from pokegym.games.state import GameState
from pokegym.games.world import World
from pokegym.skills.menus.navigation import plain
from pokegym.tasks.progress import Progress
from pokegym.tasks.versions import LateTables

# The amounts that read as 1.
_MANY_ITEMS, _MANY_MACHINES, _MUCH_MONEY = 20, 20, 100_000
_REPEL_STEPS, _SAFARI_STEPS, _SAFARI_BALLS = 250, 600, 30
_FREE_SLOTS = 10


class Slots:
    """The slots of a list of names. A name that is not listed has none."""

    def __init__(self, names: Iterable[str], tables: LateTables) -> None:
        slots = {plain(name): slot for slot, name in enumerate(names)}
        self.size = len(slots)
        aliases = ((plain(other), plain(name)) for other, name in tables.aliases.items())
        self._slots = slots | {other: slots[name] for other, name in aliases if name in slots}

    def slot(self, name: str) -> int | None:
        """Returns a name's slot."""
        return self._slots.get(plain(name))

    def bits(self, names: Iterable[str]) -> list[float]:
        """Returns 1 in the slot of each name, and 0 in the others."""
        bits = [0.0] * self.size
        for name in names:
            if (slot := self._slots.get(plain(name))) is not None:
                bits[slot] = 1
        return bits


class LatePart(CachedPart):
    """A part that depends on the state alone, and has the same slots in every game."""

    def __init__(self, tables: LateTables) -> None:
        self.space = fractions(self._make_slots(tables))

    def __call__(self, state: GameState, progress: Progress) -> Array:
        return self._cached(self._read(state), progress)

    def _make_slots(self, tables: LateTables) -> int:
        """Returns the part's size."""
        raise NotImplementedError

    def _read(self, state: GameState) -> Any:
        """Returns all of a state that the part encodes."""
        raise NotImplementedError


class KeyItemsPart(LatePart):
    """The field moves that the party knows, and may use; the HMs and key items; the badges."""

    name = "key_items"

    def _make_slots(self, tables: LateTables) -> int:
        self._moves, self._badges = Slots(tables.field_moves, tables), Slots(tables.badges, tables)
        self._items = Slots((*tables.tools, *tables.passes), tables)
        return 2 * self._moves.size + self._items.size + self._badges.size

    def _read(self, state: GameState) -> Any:
        return state.party, state.bag, state.badges

    def _summarise(self, value: Any, world: World) -> list[float]:
        (party, bag, badges), needs = value, world.field_moves
        known = [move.name for member in party for move in member.moves if move.name in needs]
        return [
            *self._moves.bits(known),
            *self._moves.bits(name for name in known if needs[name] in (None, *badges)),
            *self._items.bits(item.name for item in bag),
            *self._badges.bits(badges),
        ]


class SuppliesPart(LatePart):
    """The quantity of each common item; then the TMs, the bag's free slots and the money.

    Each is the square root of its share of a large amount, so that one is clearly more than none.
    """

    name = "supplies"

    def _make_slots(self, tables: LateTables) -> int:
        self._items = Slots(tables.supplies, tables)
        return self._items.size + 3

    def _read(self, state: GameState) -> Any:
        return state.bag, state.money

    def _summarise(self, value: Any, world: World) -> list[float]:
        bag, money = value
        shares = [0.0] * self._items.size
        for item in bag:
            if (slot := self._items.slot(item.name)) is not None:
                shares[slot] += item.quantity / _MANY_ITEMS
        machines = sum(
            item.name.startswith("TM") and bool(world.item(item.id).move) for item in bag
        )
        free = max(world.pocket_sizes[0] - sum(item.pocket == 0 for item in bag), 0)
        shares += machines / _MANY_MACHINES, free / _FREE_SLOTS, money / _MUCH_MONEY
        return [share**0.5 for share in shares]


class TravelPart(LatePart):
    """How the player moves, what affects that, and the towns that Fly reaches."""

    name = "travel"

    def _make_slots(self, tables: LateTables) -> int:
        self._ways, self._towns = Slots(tables.travel, tables), Slots(tables.towns, tables)
        return self._ways.size + 8 + self._towns.size

    def _read(self, state: GameState) -> Any:
        switches = state.on_cycling_road, state.strength, state.dark
        return state.travel, switches, state.repel_steps, state.safari, state.towns

    def _summarise(self, value: Any, world: World) -> list[float]:
        travel, switches, repel, safari, towns = value
        steps, balls = (safari.steps, safari.balls) if safari else (0, 0)
        return [
            *self._ways.bits([travel]),
            *switches,
            *(repel > 0, repel / _REPEL_STEPS),
            *(safari is not None, steps / _SAFARI_STEPS, balls / _SAFARI_BALLS),
            *self._towns.bits(towns),
        ]
