"""Maps, and the interface to all that a ROM says of its game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from pokegym.emulators import Button, Pixels
from pokegym.games.damage import Damage
from pokegym.games.fixtures import Fixture, Roadblock
from pokegym.games.parts import Pokemon
from pokegym.games.tables import Encounter, ItemData, MoveData, SpeciesData

Position = tuple[int, int]  # x and y of a tile; (0, 0) is a map's top left corner
Grid = NDArray[np.uint8]  # indexed [y, x]


class Place(NamedTuple):
    """A tile of a map."""

    map_id: int
    x: int
    y: int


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
    OBSTACLE = "obstacle"  # named "boulder", "tree", "rock" or "sleeping Pokémon"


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
            it. These are cliffs, height differences, steep shores, one-sided walls and the sides of
            doors.
        warps: Its doors, stairs and mats.
        connections: Its neighbours.
        signs: Tiles that can be read with A.
        people: Everyone who can appear here, at their starting tiles.
        fixtures: Its switches, locks, trees, PCs and the like.
        roadblocks: Where scripts may turn the player back.
        slides: For each spinner or current, the tiles along which it carries the player.
        arrivals: Where a script takes a player who arrives on a tile by a warp.
        gates: Tiles that scripts open and shut.
        stairs: Tiles that the player can walk on and a boulder cannot enter.
        forced_facing: The way that the player looks after every step, on a slope.
        allows_bicycle: Whether the bicycle can be ridden here.
        allows_fly: Whether Fly and Teleport work here.
        allows_dig: Whether Dig and an Escape Rope work here.
        encounters: Its wild Pokémon.
        shops: The ids of the items that each clerk sells, by the clerk's id.
        trainers: The event flag that is set once a trainer is beaten, by the trainer's id. It
            leaves out those with a scene of their own, pairs, and wild Pokémon.
    """

    id: int
    name: str
    tiles: Grid
    blocked_steps: Grid
    warps: tuple[Warp, ...] = ()
    connections: tuple[Connection, ...] = ()
    signs: tuple[Position, ...] = ()
    people: tuple[Person, ...] = ()
    fixtures: tuple[Fixture, ...] = ()
    roadblocks: tuple[Roadblock, ...] = ()
    slides: Mapping[Position, tuple[Position, ...]] = field(default_factory=dict)
    arrivals: Mapping[Position, Place] = field(default_factory=dict)
    gates: frozenset[Position] = frozenset()
    stairs: frozenset[Position] = frozenset()
    forced_facing: Direction | None = None
    allows_bicycle: bool = False
    allows_fly: bool = False
    allows_dig: bool = False
    encounters: tuple[Encounter, ...] = ()
    shops: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    trainers: Mapping[int, int] = field(default_factory=dict)

    @property
    def width(self) -> int:
        """The number of columns."""
        return int(self.tiles.shape[1])

    @property
    def height(self) -> int:
        """The number of rows."""
        return int(self.tiles.shape[0])


class World(Protocol):
    """The static data of one ROM: `session.game.world`. Tables are parsed on first use."""

    @property
    def map_names(self) -> Mapping[int, str]:
        """The name of every map, by id."""

    @property
    def species_names(self) -> Mapping[int, str]:
        """The name of every species, by its `dex_number`."""

    @property
    def field_moves(self) -> Mapping[str, str | None]:
        """The moves that work outside battles, each with the badge that it takes, if any."""

    @property
    def pocket_sizes(self) -> tuple[int, ...]:
        """How many stacks fit in each pocket of the bag."""

    @property
    def reorders_party(self) -> bool:
        """Whether the party's menu can swap two members."""

    @property
    def mock_ups(self) -> Mapping[int, Place]:
        """For a map that only shows another from outside, that one and its corner within it."""

    def map(self, map_id: int) -> Map:
        """Returns a map with everyone who can appear, and with most locked doors open.

        Raises:
            KeyError: The game has no such map.
        """

    def map_with(self, map_id: int, flags: int) -> Map:
        """Returns a map with the doors, currents and people that `GameState.world_flags` give."""

    def picture(self, map_id: int) -> Pixels | None:
        """Returns a map in the game's own graphics, at 16 pixels a tile; `None` if it cannot."""

    def enter(self, map_id: int, flags: int) -> int:
        """Returns `GameState.world_flags` after entering a map, which may reset a puzzle."""

    def species(self, dex_number: int) -> SpeciesData:
        """Returns a species' data.

        Raises:
            KeyError: The game has no such species.
        """

    def item(self, item_id: int) -> ItemData:
        """Returns an item's data. A number that names no item gives one without an effect."""

    def move(self, move_id: int) -> MoveData:
        """Returns a move's data.

        Raises:
            KeyError: The game has no such move.
        """

    def effectiveness(self, attack: str, defense: tuple[str, ...]) -> float:
        """Returns the damage factor of one type against a Pokémon's types."""

    def damage(
        self,
        attacker: Pokemon,
        defender: Pokemon,
        move_id: int,
        *,
        attacker_badges: tuple[str, ...] = (),
        defender_badges: tuple[str, ...] = (),
    ) -> Damage:
        """Returns what one use of a move would do, by the game's own formula.

        Weather, held items and a double battle's weaker spread moves are left out. A foe's ability
        is hidden, so it is taken to be whichever of its species' is worst for the player.

        Args:
            attacker: A side of `GameState.battle`, or a member of the party.
            defender: Likewise.
            move_id: Any move. An unknown one, one that does no damage and one that meets an
                immunity give zeros.
            attacker_badges: `GameState.badges` if the attacker is the player's.
            defender_badges: `GameState.badges` if the defender is the player's.
        """

    def speed(self, pokemon: Pokemon, badges: tuple[str, ...] = ()) -> int:
        """Returns the speed that orders a turn. `badges` are the player's, for its own Pokémon."""
