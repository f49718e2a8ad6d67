"""The observation: named parts, each a flat Box between 0 and 1, and a small grey screen."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from pokegym.games.parts import (
    Battle,
    Item,
    ItemKind,
    MenuKind,
    Mode,
    Move,
    Pokemon,
    Question,
    Role,
    Status,
)
from pokegym.games.session import Session
from pokegym.games.state import VIEW_RADIUS_X, VIEW_RADIUS_Y, GameState
from pokegym.games.world import Direction, Tile, World
from pokegym.plugins import Stateful
from pokegym.skills.battle.damage import SAME_TYPE_BONUS, usable
from pokegym.tasks.progress import MAX_VISITS, Progress

Array = NDArray[Any]

ROWS, COLUMNS = 2 * VIEW_RADIUS_Y + 1, 2 * VIEW_RADIUS_X + 1
MILESTONE_SLOTS = 48
CURSOR_SLOTS = 8  # the last stands for every later entry too
PARTY_SLOTS, MOVE_SLOTS = 6, 4
SCREEN_STRIDE = 2  # pixels

_MAX_LEVEL = 100
_LEVEL_GAP = 10  # levels ahead or behind at which the comparison saturates
_STRONG_MOVE = 200  # power, with every factor, that reads as 1
_MANY_ITEMS, _MUCH_MONEY = 10, 10_000  # amounts that read as 1


class ObservationPart(Stateful):
    """One key of the observation. Subclass it, and keep what it remembers in plain attributes.

    Attributes:
        name: Its key. By default the class's name.
        space: The Box that its values lie in.
    """

    name: str = ""
    space: Box
    _SETTINGS = ("name", "space")

    def reset(self, state: GameState) -> None:
        """Begins an episode."""

    def __call__(self, state: GameState, progress: Progress) -> Any:
        """Returns the part's value: a new array, or numbers from which to make one."""
        raise NotImplementedError


class _Memoryless(ObservationPart):
    """A part whose attributes are only caches, which snapshots leave out."""

    def get_state(self) -> Any:
        return {}

    def set_state(self, state: Any) -> None:
        pass


def _bits(size: int) -> Box:
    return Box(0, 1, (size,), np.uint8)


def _fractions(size: int) -> Box:
    return Box(0, 1, (size,), np.float32)


def _one_hot(choices: Sequence[Any]) -> dict[Any, bytes]:
    """Returns each choice's bytes, and zeros for `None`."""
    return {choice: bytes(choice == other for other in choices) for choice in (*choices, None)}


def _array(data: bytes) -> Array:
    return np.frombuffer(bytearray(data), np.uint8)


class TilesPart(_Memoryless):
    """The 9 x 11 tiles around the player, row by row, each one-hot over the 11 `Tile` values."""

    name = "tiles"
    space = _bits(ROWS * COLUMNS * len(Tile))
    _ONE_HOT = np.eye(len(Tile), dtype=np.uint8)

    def __call__(self, state: GameState, progress: Progress) -> Array:
        return self._ONE_HOT.take(state.surroundings.ravel(), axis=0).ravel()


class VisitedPart(_Memoryless):
    """For the same tiles, the steps that ended there in this episode, in eighths."""

    name = "visited"
    space = _fractions(ROWS * COLUMNS)
    _SHARES = np.arange(MAX_VISITS + 1, dtype=np.float32) / MAX_VISITS

    def __call__(self, state: GameState, progress: Progress) -> Array:
        visits, x, y = progress.visits.get(state.map_id), state.x, state.y
        if visits is not None and x >= 0 and y >= 0:
            window = visits[y : y + ROWS, x : x + COLUMNS]
            if window.size == ROWS * COLUMNS:
                return self._SHARES.take(window).ravel()
        return np.zeros(ROWS * COLUMNS, np.float32)


class PlacePart(_Memoryless):
    """The map id in 16 bits, x and y in 8 each, low bit first; then the facing, one-hot."""

    name = "place"
    space = _bits(32 + len(Direction))
    _BITS = tuple(bytes(byte >> bit & 1 for bit in range(8)) for byte in range(256))
    _FACING = _one_hot(list(Direction))

    def __call__(self, state: GameState, progress: Progress) -> Array:
        bits, map_id = self._BITS, state.map_id
        place = bits[map_id & 255] + bits[map_id >> 8 & 255]
        return _array(
            place + bits[state.x & 255] + bits[state.y & 255] + self._FACING[state.facing]
        )


class ModePart(_Memoryless):
    """One-hot: the mode, the menu's kind, its question, its cursor, and the role under that."""

    name = "mode"
    _MODES, _KINDS = _one_hot(list(Mode)), _one_hot(list(MenuKind))
    _QUESTIONS, _ROLES = _one_hot(list(Question)), _one_hot(list(Role))
    _CURSORS = _one_hot(range(CURSOR_SLOTS))
    _NO_MENU = _KINDS[None] + _QUESTIONS[None] + _CURSORS[None] + _ROLES[None]
    space = _bits(len(Mode) + len(_NO_MENU))

    def __call__(self, state: GameState, progress: Progress) -> Array:
        mode, menu = self._MODES[state.mode], state.menu
        if menu is None:
            return _array(mode + self._NO_MENU)
        role = menu.entries[menu.cursor].role if 0 <= menu.cursor < len(menu.entries) else None
        cursor = self._CURSORS[min(max(menu.cursor, 0), CURSOR_SLOTS - 1)]
        menu_bits = self._KINDS[menu.kind] + self._QUESTIONS[menu.question] + cursor
        return _array(mode + menu_bits + self._ROLES[role])


def _pokemon(pokemon: Pokemon | None) -> list[float]:
    """Returns: present, level, HP, whether it has a status, and each move's PP."""
    if pokemon is None:
        return [0] * _POKEMON_SIZE
    pp = [move.pp / max(move.max_pp, 1) for move in pokemon.moves[:MOVE_SLOTS]]
    hp = pokemon.hp / max(pokemon.max_hp, 1)
    ailing = pokemon.status not in (Status.OK, Status.FAINTED)
    return [1, pokemon.level / _MAX_LEVEL, hp, ailing, *pp, *[0] * (MOVE_SLOTS - len(pp))]


_POKEMON_SIZE = 4 + MOVE_SLOTS


class _Summary(_Memoryless):
    """Fractions that describe a value, worked out only when that value changes."""

    _last: tuple[Any, Array] | None = None

    def _summarise(self, value: Any, world: World) -> list[float]:
        raise NotImplementedError

    def _cached(self, value: Any, progress: Progress) -> Array:
        if self._last is None or (self._last[0] is not value and self._last[0] != value):
            numbers = self._summarise(value, progress.game.world)
            array = np.zeros(self.space.shape, np.float32)
            array[: len(numbers)] = numbers
            self._last = value, array.clip(0, 1)
        return self._last[1].copy()


class PartyPart(_Summary):
    """For six slots: present, level, HP, whether it has a status, and each move's PP."""

    name = "party"
    space = _fractions(PARTY_SLOTS * _POKEMON_SIZE)

    def __call__(self, state: GameState, progress: Progress) -> Array:
        return self._cached(state.party, progress)

    def _summarise(self, value: tuple[Pokemon, ...], world: World) -> list[float]:
        return [number for member in value[:PARTY_SLOTS] for number in _pokemon(member)]


class BagPart(_Summary):
    """The number of items of each `ItemKind`, in tenths, and the money, in ten thousands."""

    name = "bag"
    space = _fractions(len(ItemKind) + 1)

    def __call__(self, state: GameState, progress: Progress) -> Array:
        return self._cached((state.bag, state.money), progress)

    def _summarise(self, value: tuple[tuple[Item, ...], int], world: World) -> list[float]:
        bag, money = value
        counts = (sum(item.quantity for item in bag if item.kind is kind) for kind in ItemKind)
        return [*(count / _MANY_ITEMS for count in counts), money / _MUCH_MONEY]


class BattlePart(_Summary):
    """In battle, trainer, foes left; each side as in `party`; our lead in levels; our moves' force.

    A move's force is its power times accuracy, type effect and same-type bonus, over 200.
    """

    name = "battle"
    space = _fractions(3 + 2 * _POKEMON_SIZE + 1 + MOVE_SLOTS)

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
            numbers += (_force(move, ours, theirs, world) for move in ours.moves[:MOVE_SLOTS])
        return numbers


def _force(move: Move, user: Pokemon, target: Pokemon, world: World) -> float:
    try:
        data = world.move(move.id)
    except KeyError:
        return 0
    if not usable(move):
        return 0
    bonus = SAME_TYPE_BONUS if data.type in user.types else 1
    effect = world.effectiveness(data.type, target.types)
    return data.power * data.accuracy * effect * bonus / _STRONG_MOVE


class MilestonesPart(_Memoryless):
    """A bit for each of the game's milestones, set for those of the start too; then zeros."""

    name = "milestones"
    space = _bits(MILESTONE_SLOTS)
    _last: tuple[Any, Array] | None = None

    def __call__(self, state: GameState, progress: Progress) -> Array:
        reached = progress.start_milestones, tuple(progress.milestones)
        if self._last is None or self._last[0] != reached:
            bits = bytes(progress.has(milestone.name) for milestone in progress.game.milestones)
            self._last = reached, _array(bits.ljust(MILESTONE_SLOTS, b"\0"))
        return self._last[1].copy()


class ScreenPart(_Memoryless):
    """The picture at half size, in grey: height x width x 1."""

    name = "screen"

    def __init__(self, session: Session) -> None:
        console = session.emulator.console
        shape = console.height // SCREEN_STRIDE, console.width // SCREEN_STRIDE, 1
        self.space = Box(0, 255, shape, np.uint8)
        self._session = session

    def __call__(self, state: GameState, progress: Progress) -> Array:
        return self._session.grey(SCREEN_STRIDE)[:, :, None]


RAM_PARTS = (
    TilesPart,
    VisitedPart,
    PlacePart,
    ModePart,
    PartyPart,
    BagPart,
    BattlePart,
    MilestonesPart,
)
