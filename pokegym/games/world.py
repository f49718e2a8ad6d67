"""Static data read from the ROM: maps, moves and types."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from pokegym.emulators import Button
from pokegym.games.parts import ItemKind

Position = tuple[int, int]  # x and y of a tile; (0, 0) is a map's top left corner
Grid = NDArray[np.uint8]  # indexed [y, x]


class Direction(StrEnum):
    """A way to face or walk.

    Attributes:
        dx: The change of x in one step.
        dy: The change of y in one step.
        button: The button that walks this way.
    """

    dx: int
    dy: int
    button: Button

    def __new__(cls, name: str, dx: int = 0, dy: int = 0) -> "Direction":
        """Attaches the step and the button to a member."""
        member = str.__new__(cls, name)
        member._value_ = name
        member.dx, member.dy, member.button = dx, dy, Button[name.upper()]
        return member

    UP = "up", 0, -1
    DOWN = "down", 0, 1
    LEFT = "left", -1, 0
    RIGHT = "right", 1, 0


class Tile(IntEnum):
    """The kind of a tile, for a player on foot."""

    WALL = 0
    FLOOR = 1
    GRASS = 2  # wild Pokémon appear here; cave floors too
    WATER = 3
    DOOR = 4  # a working warp: door, stairs, mat, ladder
    LEDGE_UP = 5  # a ledge is jumped in its direction, landing behind it, and is a wall otherwise
    LEDGE_DOWN = 6
    LEDGE_LEFT = 7
    LEDGE_RIGHT = 8
    COUNTER = 9  # a wall that one can talk across
    PERSON = 10  # only in `GameState.surroundings`


@dataclass(frozen=True, slots=True)
class Warp:
    """A working way to another place. A map's unusable warp entries are left out.

    Attributes:
        x: Column of its tile.
        y: Row of its tile.
        to_map: The map that it leads to.
        to_x: Column where the player stands once the game takes input again, which is past the
            door where the game steps out of one by itself.
        to_y: Row of that tile.
        press: For a mat or stairs that one first stands on, the direction to press there. `None`
            if stepping onto the tile is enough.
    """

    x: int
    y: int
    to_map: int
    to_x: int
    to_y: int
    press: Direction | None = None


@dataclass(frozen=True, slots=True)
class Connection:
    """A map that continues this one past an edge.

    Attributes:
        direction: The edge.
        to_map: The neighbour.
        offset: Where the neighbour begins along that edge, in this map's tiles. Walking up from
            column x arrives in its column x - offset.
    """

    direction: Direction
    to_map: int
    offset: int


class Job(StrEnum):
    """What talking to a person or an object does."""

    TALK = "talk"
    TRAINER = "trainer"
    HEALER = "healer"
    CLERK = "clerk"
    ITEM = "item"
    STARTER = "starter"
    OBSTACLE = "obstacle"  # a boulder, a tree to cut


@dataclass(frozen=True, slots=True)
class Person:
    """Someone, or something, that stands on a tile and blocks it.

    Attributes:
        id: Its number on its map, the same in `Map.people` and `GameState.people`.
        x: Column; in mid-step, that of the tile being entered.
        y: Row.
        facing: The way it looks.
        job: What talking to it does.
        name: A word for it, such as "nurse"; for a starter, its species.
        wanders: Whether it walks about by itself.
    """

    id: int
    x: int
    y: int
    facing: Direction
    job: Job = Job.TALK
    name: str = "person"
    wanders: bool = False


@dataclass(frozen=True, eq=False)
class Map:
    """One map.

    Attributes:
        id: The game's number for it.
        name: A name that is unique in its game.
        tiles: A `Tile` for each tile.
        blocked_steps: For each tile, the `Direction.button` bits in which the player cannot leave
            it. These are cave cliffs, height differences, one-sided walls and the sides of doors.
        warps: Its doors, stairs and mats.
        connections: Its neighbours.
        signs: Tiles that can be read with A.
        people: Everyone who can appear here, at their starting tiles.
    """

    id: int
    name: str
    tiles: Grid
    blocked_steps: Grid
    warps: tuple[Warp, ...] = ()
    connections: tuple[Connection, ...] = ()
    signs: tuple[Position, ...] = ()
    people: tuple[Person, ...] = ()

    @property
    def width(self) -> int:
        """The number of columns."""
        return int(self.tiles.shape[1])

    @property
    def height(self) -> int:
        """The number of rows."""
        return int(self.tiles.shape[0])


@dataclass(frozen=True, slots=True)
class MoveData:
    """A move's entry in the game's table; `accuracy` is a fraction, `power` 0 for no damage."""

    id: int
    name: str
    type: str
    power: int
    accuracy: float
    pp: int


class Species(NamedTuple):
    """A species in the ROM's tables. `types` is empty where each Pokémon stores its own."""

    name: str
    dex_number: int
    types: tuple[str, ...] = ()


class ItemData(NamedTuple):
    """An item in the ROM's tables."""

    name: str
    kind: ItemKind = ItemKind.OTHER
    price: int = 0


class World(Protocol):
    """The static data of one ROM: `session.game.world`. Tables are parsed on first use."""

    @property
    def map_names(self) -> Mapping[int, str]:
        """The name of every map, by id."""

    @property
    def species_names(self) -> Mapping[int, str]:
        """The name of every species, by its `dex_number`."""

    def map(self, map_id: int) -> Map:
        """Returns a map.

        Raises:
            KeyError: The game has no such map.
        """

    def move(self, move_id: int) -> MoveData:
        """Returns a move's data.

        Raises:
            KeyError: The game has no such move.
        """

    def effectiveness(self, attack: str, defense: tuple[str, ...]) -> float:
        """Returns the damage factor of one type against a Pokémon's types."""
