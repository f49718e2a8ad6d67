"""The standard parts: flat Boxes in [0, 1] read from RAM, and a greyscale screen."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box

from pokegym.envs.observations.base import (
    MOVE_SLOTS,
    PARTY_SLOTS,
    Array,
    CachedPart,
    ObservationPart,
    StatelessPart,
    fractions,
)
from pokegym.games.parts import Battle, Item, Menu, MenuKind, Move, Pokemon, Status
from pokegym.games.session import Session
from pokegym.games.state import VIEW_RADIUS_X, VIEW_RADIUS_Y, GameState
from pokegym.games.world import World
from pokegym.skills.battle.damage import SAME_TYPE_BONUS, usable
from pokegym.tasks.progress import MAX_VISITS, Progress
from pokegym.tasks.versions import Categories, SpaceTables

ROWS, COLUMNS = 2 * VIEW_RADIUS_Y + 1, 2 * VIEW_RADIUS_X + 1
MILESTONE_SLOTS = 48
CURSOR_SLOTS = 8  # the last stands for every later entry too
SCREEN_STRIDE = 2  # pixels

_MAX_LEVEL = 100
_LEVEL_GAP = 10  # levels ahead or behind at which the comparison saturates
_STRONG_MOVE = 200  # power, with every factor, that reads as 1
_MANY_ITEMS, _MUCH_MONEY = 10, 10_000  # amounts that read as 1


def _bits(size: int) -> Box:
    return Box(0, 1, (size,), np.uint8)


def _one_hot(choices: Sequence[Any]) -> dict[Any, bytes]:
    return {choice: bytes(choice == other for other in choices) for choice in choices}


def _array(data: bytes) -> Array:
    return np.frombuffer(bytearray(data), np.uint8)


class TilesPart(StatelessPart):
    """The 9 x 11 tiles around the player, row by row, each one-hot over the 11 `Tile` values."""

    name = "tiles"

    def __init__(self, tiles: Categories) -> None:
        self.space, self.kinds = _bits(ROWS * COLUMNS * tiles.size), tiles
        self._one_hot = np.stack([_array(tiles.one_hot(value)) for value in range(256)])

    def __call__(self, state: GameState, progress: Progress) -> Array:
        return self._one_hot.take(state.surroundings.ravel(), axis=0).ravel()


class VisitedPart(StatelessPart):
    """The visit count of each of the same tiles in this episode, divided by 8 and capped at 1."""

    name = "visited"
    space = fractions(ROWS * COLUMNS)
    _SHARES = np.arange(MAX_VISITS + 1, dtype=np.float32) / MAX_VISITS

    def __call__(self, state: GameState, progress: Progress) -> Array:
        visits, x, y = progress.visits.get(state.map_id), state.x, state.y
        if visits is not None and x >= 0 and y >= 0:
            window = visits[y : y + ROWS, x : x + COLUMNS]
            if window.size == ROWS * COLUMNS:
                return self._SHARES.take(window).ravel()
        return np.zeros(ROWS * COLUMNS, np.float32)


class PlacePart(StatelessPart):
    """The map id in 16 bits, x and y in 8 each, low bit first; then the facing, one-hot."""

    name = "place"
    space = _bits(32 + 4)
    _BITS = tuple(bytes(byte >> bit & 1 for bit in range(8)) for byte in range(256))
    _FACING = _one_hot(("up", "down", "left", "right"))

    def __call__(self, state: GameState, progress: Progress) -> Array:
        bits, map_id = self._BITS, state.map_id
        place = bits[map_id & 255] + bits[map_id >> 8 & 255]
        return _array(
            place + bits[state.x & 255] + bits[state.y & 255] + self._FACING[state.facing]
        )


class ModePart(StatelessPart):
    """One-hot encodings of the mode, menu kind, question, cursor and selected entry's role."""

    name = "mode"
    _CURSORS = _one_hot(range(CURSOR_SLOTS))

    def __init__(self, tables: SpaceTables) -> None:
        size = tables.menu_kinds.size + tables.questions.size + CURSOR_SLOTS + tables.roles.size
        self.space = _bits(tables.modes.size + size)
        self._tables, self._no_menu = tables, bytes(size)

    def __call__(self, state: GameState, progress: Progress) -> Array:
        tables, menu = self._tables, state.menu
        mode = tables.modes.one_hot(state.mode)
        if menu is None:
            return _array(mode + self._no_menu)
        if tables.menu_kinds.slot(menu.kind) == tables.menu_kinds.slot(MenuKind.PAGE):
            menu = Menu(MenuKind.PAGE)  # a version that takes a menu for a page shows no cursor
        role = menu.entries[menu.cursor].role if 0 <= menu.cursor < len(menu.entries) else None
        cursor = self._CURSORS[min(max(menu.cursor, 0), CURSOR_SLOTS - 1)]
        kind = tables.menu_kinds.one_hot(menu.kind) + tables.questions.one_hot(menu.question)
        return _array(mode + kind + cursor + tables.roles.one_hot(role))


def _pokemon(pokemon: Pokemon | None) -> list[float]:
    """Returns: present, level, HP, whether it has a status, and each move's PP."""
    if pokemon is None:
        return [0] * _POKEMON_SIZE
    pp = [move.pp / max(move.max_pp, 1) for move in pokemon.moves[:MOVE_SLOTS]]
    hp = pokemon.hp / max(pokemon.max_hp, 1)
    ailing = pokemon.status not in (Status.OK, Status.FAINTED)
    return [1, pokemon.level / _MAX_LEVEL, hp, ailing, *pp, *[0] * (MOVE_SLOTS - len(pp))]


_POKEMON_SIZE = 4 + MOVE_SLOTS


class PartyPart(CachedPart):
    """For six slots: present, level, HP, whether it has a status, and each move's PP."""

    name = "party"
    space = fractions(PARTY_SLOTS * _POKEMON_SIZE)

    def __call__(self, state: GameState, progress: Progress) -> Array:
        return self._cached(state.party, progress)

    def _summarise(self, value: tuple[Pokemon, ...], world: World) -> list[float]:
        return [number for member in value[:PARTY_SLOTS] for number in _pokemon(member)]


class BagPart(CachedPart):
    """The number of items of each `ItemKind` divided by 10, then the money divided by 10,000."""

    name = "bag"

    def __init__(self, kinds: Categories) -> None:
        self.space, self._kinds = fractions(kinds.size + 1), kinds

    def __call__(self, state: GameState, progress: Progress) -> Array:
        return self._cached((state.bag, state.money), progress)

    def _summarise(self, value: tuple[tuple[Item, ...], int], world: World) -> list[float]:
        bag, money = value
        counts = [0] * self._kinds.size
        for item in bag:
            counts[self._kinds.slot(item.kind)] += item.quantity
        return [*(count / _MANY_ITEMS for count in counts), money / _MUCH_MONEY]


class BattlePart(CachedPart):
    """The battle, or zeros outside one.

    In order: in battle, against a trainer, opponents left, both Pokémon as in `party`, the level
    difference, and the strength of each of the player's moves. Strength is power times accuracy,
    type effectiveness and same-type bonus, divided by 200.
    """

    name = "battle"
    space = fractions(3 + 2 * _POKEMON_SIZE + 1 + MOVE_SLOTS)

    def __call__(self, state: GameState, progress: Progress) -> Array:
        return self._cached(state.battle, progress)

    def _summarise(self, value: Battle | None, world: World) -> list[float]:
        if value is None:
            return []
        ours, theirs = value.player, value.enemy
        numbers = [1, value.trainer, value.enemies_left / PARTY_SLOTS]
        numbers += _pokemon(ours) + _pokemon(theirs)
        if ours and theirs:
            numbers.append((1 + (ours.level - theirs.level) / _LEVEL_GAP) / 2)
            numbers += (
                _move_strength(move, ours, theirs, world) for move in ours.moves[:MOVE_SLOTS]
            )
        return numbers


def _move_strength(move: Move, user: Pokemon, target: Pokemon, world: World) -> float:
    try:
        data = world.move(move.id)
    except KeyError:
        return 0
    if not usable(move):
        return 0
    bonus = SAME_TYPE_BONUS if data.type in user.types else 1
    effect = world.effectiveness(data.type, target.types)
    return data.power * data.accuracy * effect * bonus / _STRONG_MOVE


class MilestonesPart(StatelessPart):
    """One bit per milestone reached, including those of the start, padded with zeros."""

    name = "milestones"
    space = _bits(MILESTONE_SLOTS)
    _last: tuple[Any, Array] | None = None

    def __call__(self, state: GameState, progress: Progress) -> Array:
        reached = progress.start_milestones, tuple(progress.milestones)
        if self._last is None or self._last[0] != reached:
            bits = bytes(progress.has(milestone.name) for milestone in progress.game.milestones)
            self._last = reached, _array(bits.ljust(MILESTONE_SLOTS, b"\0"))
        return self._last[1].copy()


class ScreenPart(StatelessPart):
    """The screen in greyscale at half size, with shape (height, width, 1)."""

    name = "screen"

    def __init__(self, session: Session) -> None:
        console = session.emulator.console
        shape = console.height // SCREEN_STRIDE, console.width // SCREEN_STRIDE, 1
        self.space = Box(0, 255, shape, np.uint8)
        self._session = session

    def __call__(self, state: GameState, progress: Progress) -> Array:
        return self._session.grey()[:, :, None]


def ram_parts(tables: SpaceTables) -> list[ObservationPart]:
    """Returns the parts of `obs_type="ram"` for a version."""
    return [
        TilesPart(tables.tiles),
        VisitedPart(),
        PlacePart(),
        ModePart(tables),
        PartyPart(),
        BagPart(tables.item_kinds),
        BattlePart(),
        MilestonesPart(),
    ]
