"""The decoded state of a game, with the same attributes for every game."""

from collections.abc import Callable
from dataclasses import asdict, is_dataclass
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import numpy as np

from pokegym.games.decoding import set_bits
from pokegym.games.parts import (
    Battle,
    Item,
    Menu,
    Mode,
    Pokedex,
    Pokemon,
    Safari,
    StoredPokemon,
    Travel,
)
from pokegym.games.world import Direction, Grid, Person, Position, Tile

VIEW_RADIUS_X = 5  # tiles that `surroundings` reaches to each side
VIEW_RADIUS_Y = 4  # tiles that it reaches up and down
MOST_PEOPLE = 64  # slots on one map
_PERSON = Tile.PERSON.value  # NumPy is slow to take an enum

if TYPE_CHECKING:
    _Value = TypeVar("_Value")

    def lazy(decode: Callable[[Any], _Value]) -> _Value:
        """To a type checker, a lazy attribute is a plain one."""
else:

    class lazy:  # noqa: N801
        """`functools.cached_property` without the lock that doubles its cost on Python 3.11."""

        def __init__(self, decode):
            self.decode = decode
            self.__doc__ = decode.__doc__

        def __set_name__(self, owner, name):
            self._name = name

        def __get__(self, state, owner=None):
            if state is None:
                return self
            value = state.__dict__[self._name] = self.decode(state)
            return value


class GameState:
    """An immutable view of the game's RAM at one step. It stays valid after later steps.

    ```python
    state = env.unwrapped.game_state()
    print(state.map_name, state.x, state.y, [member.level for member in state.party])
    ```

    Each attribute is decoded when it is first read.
    Decoding never fails. Values that the game has not initialised read as empty or zero.

    Attributes:
        mode: What the game is doing.
        map_id: The game's number for the map; in FireRed, `group << 8 | number`.
        map_name: The map's name, or `"Unknown"`.
        x: The player's column.
        y: The player's row.
        facing: The way the player looks.
        travel: Whether the player is on foot, on the bicycle or on water.
        on_cycling_road: Whether the player is where one cannot get off the bicycle.
        dark: Whether this is a dark cave that Flash has not lit.
        strength: Whether Strength is in use, so that walking into a boulder pushes it.
        repel_steps: The steps for which a Repel still works.
        safari: The steps and balls left, in the Safari Zone.
        towns: The names of the visited places that Fly reaches from this region.
        player_name: The player's name.
        rival_name: The rival's name.
        money: The money in hand.
        badges: The names of the badges won, such as `"Boulder"`, in the game's order.
        party: The Pokémon carried. One that the game has not finished writing is left out.
        bag: The items carried.
        boxes: The Pokémon in the PC. Red and Blue show only the current box.
        stored_items: The items in the PC.
        pokedex: The species seen and owned.
        play_time: Seconds on the game's clock.
        event_flags: The game's event flags as one number: flag n is bit n.
        world_flags: The same with all else that shapes the maps, for `World.map_with`.
        battle: Both sides, during a battle.
        dialog: The text in the text box, if one is shown; lines are joined by a space.
        menu: The open menu, in or out of battle.
        people: The people and objects on this map, at their current tiles.
        terrain: A `Tile` for each tile of this map as it is now. It is padded with tiles of the
            connected maps: `VIEW_RADIUS_X` columns on each side, and `VIEW_RADIUS_Y` rows above
            and below. It is read-only and shared between states.
        player_pixel: The x and y on screen of the top left corner of the player's tile, at rest.
        takes_input: Whether the game is waiting for the player, as `Game.takes_input` says.
        blacking_out: Whether the whole party has fainted and the player is being sent home.
        in_demo: Whether the game is playing itself: the intro, a recap, a tutorial or the credits.
            The place, flags, party, bag and battle may then be temporary, so no progress counts.
    """

    mode: Mode
    map_id: int
    map_name: str
    x: int
    y: int
    facing: Direction
    travel: Travel = Travel.FOOT
    on_cycling_road: bool = False
    dark: bool = False
    strength: bool = False
    repel_steps: int = 0
    safari: Safari | None = None
    towns: tuple[str, ...] = ()
    player_name: str
    rival_name: str
    money: int
    badges: tuple[str, ...]
    party: tuple[Pokemon, ...]
    bag: tuple[Item, ...]
    boxes: tuple[StoredPokemon, ...] = ()
    stored_items: tuple[Item, ...] = ()
    pokedex: Pokedex
    play_time: int
    event_flags: int
    world_flags: int = 0
    battle: Battle | None
    dialog: str | None
    menu: Menu | None
    people: tuple[Person, ...]
    terrain: Grid
    player_pixel: tuple[int, int]
    takes_input: bool
    blacking_out: bool

    def __init__(self, **sources: object) -> None:
        """Keeps what a subclass decodes from, such as its memory, as attributes."""
        self.__dict__.update(sources)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a GameState is frozen; {name} cannot be set")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a GameState is frozen; {name} cannot be deleted")

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles and copies the decoded values, without the ROM that they are decoded with."""
        names = *_PLAIN_ATTRIBUTES, *_NOT_PLAIN
        return partial(GameState, **{name: getattr(self, name) for name in names}), ()

    def __repr__(self) -> str:
        return f"<GameState {self.mode} in {self.map_name} at ({self.x}, {self.y})>"

    @property
    def _party_fainted(self) -> bool:
        for member in self.party:  # every step asks, and this is faster than `any`
            if member.hp:
                return False
        return bool(self.party)

    def flag(self, number: int) -> bool:
        """Returns whether an event flag is set."""
        return bool(self.event_flags >> number & 1)

    @lazy
    def _people_slots(self) -> int:
        """How many people can appear on this map. A game decodes each with `_person`."""
        raise NotImplementedError

    def _person(self, slot: int) -> Person | None:
        """Returns one of them, if present. Reading each alone lets the engine cache each alone."""
        raise NotImplementedError

    def _present_people(self) -> tuple[Person, ...]:
        return tuple(filter(None, map(self._person, range(self._people_slots))))

    @lazy
    def in_demo(self) -> bool:
        """Whether the game is playing itself. By default, only the intro counts."""
        return self.mode is Mode.INTRO

    @lazy
    def in_storage(self) -> bool:
        """Whether a screen is open on which party members can be swapped with stored ones."""
        return False

    @lazy
    def mat_works(self) -> bool:
        """False on a mat where a script has put the player, and that they must first step off."""
        return True

    @lazy
    def hidden_switch(self) -> Position | None:
        """The trash can with the next switch, in the gym that has them. A player cannot see it."""
        return None

    @lazy
    def story(self) -> object:
        """A value that is cheap to compare, and changes when flags, party or milestones may.

        The env skips its milestone checks while it stays equal. By default it is never equal.
        """
        return object()

    @lazy
    def surroundings(self) -> Grid:
        """The 9 x 11 grid of `Tile` values centred on the player, including people."""
        x, y = self.x, self.y
        shape = rows, columns = 2 * VIEW_RADIUS_Y + 1, 2 * VIEW_RADIUS_X + 1
        grid = self.terrain[y : y + rows, x : x + columns].copy()
        if grid.shape != shape or x < 0 or y < 0:  # between two maps, the place is in neither
            grid = np.zeros(shape, np.uint8)
        for person in self.people:
            row, column = person.y - y + VIEW_RADIUS_Y, person.x - x + VIEW_RADIUS_X
            if 0 <= row < rows and 0 <= column < columns:
                grid[row, column] = _PERSON
        grid.setflags(write=False)
        return grid

    def to_dict(self) -> dict[str, Any]:
        """Returns everything but `terrain`, `player_pixel` and `world_flags` as JSON values.

        `event_flags` is the list of the flags that are set.
        """
        plain = {name: _plain(getattr(self, name)) for name in _PLAIN_ATTRIBUTES}
        plain["event_flags"] = list(set_bits(self.event_flags))
        plain["surroundings"] = self.surroundings.tolist()
        return plain


_NOT_PLAIN = "event_flags", "world_flags", "terrain", "player_pixel"
_PLAIN_ATTRIBUTES = (*(n for n in GameState.__annotations__ if n not in _NOT_PLAIN), "in_demo")


def _plain(value: object) -> object:
    if is_dataclass(value) and not isinstance(value, type):
        return _plain(asdict(value))
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.value if isinstance(value, Enum) else value
