"""One moment of a game, in the same terms for every game."""

from dataclasses import asdict, is_dataclass
from enum import Enum
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from pokegym.games.parts import Battle, Item, Menu, Mode, Pokedex, Pokemon
from pokegym.games.world import Direction, Grid, Person, Tile

VIEW_RADIUS_X = 5  # tiles that `surroundings` reaches to each side
VIEW_RADIUS_Y = 4  # tiles that it reaches up and down
_PERSON = Tile.PERSON.value  # NumPy is slow to take an enum

if TYPE_CHECKING:
    lazy = cached_property
else:

    class lazy:  # noqa: N801
        """`functools.cached_property` without the lock that doubles its cost on Python 3.11."""

        def __init__(self, decode):
            self._decode = decode
            self.__doc__ = decode.__doc__

        def __set_name__(self, owner, name):
            self._name = name

        def __get__(self, state, owner=None):
            if state is None:
                return self
            value = state.__dict__[self._name] = self._decode(state)
            return value


class GameState:
    """What the game's memory says at one moment. It is frozen, and outlives that moment.

    Each game has a subclass that decodes an attribute, with `@lazy`, when it is first read.
    Any memory at all decodes without an error: what is not set up yet reads as empty or zero.

    Attributes:
        mode: What the game is doing.
        map_id: The game's number for the map; in FireRed, `group << 8 | number`.
        map_name: The map's name, or `"Unknown"`.
        x: The player's column.
        y: The player's row.
        facing: The way the player looks.
        player_name: The player's name.
        rival_name: The rival's name.
        money: The money in hand.
        badges: The names of the badges won, such as `"Boulder"`, in the game's order.
        party: The Pokémon carried. One that the game has not finished writing is left out.
        bag: The items carried.
        pokedex: The species seen and owned.
        play_time: Seconds on the game's clock.
        event_flags: The game's event flags as one number: flag n is bit n.
        battle: Both sides, during a battle.
        dialog: The text in the text box, if one is shown; lines are joined by a space.
        menu: The open menu, in or out of battle.
        people: Those present on this map, at their current tiles.
        terrain: A `Tile` for each tile of this map as it is now. It is padded with tiles of the
            connected maps: `VIEW_RADIUS_X` columns on each side, and `VIEW_RADIUS_Y` rows above
            and below. It is read-only and shared between states.
        player_pixel: The x and y on screen of the top left corner of the player's tile, at rest.
        takes_input: Whether the game is waiting for the player, as `Game.takes_input` says.
        blacking_out: Whether the whole party has fainted where that sends the player home.
        in_demo: Whether the game only shows something: the intro, a recap, a lesson, the credits.
            The place, flags, party, bag and battle may then be lent, so nothing counts.
    """

    if TYPE_CHECKING:
        # fmt: off
        @lazy
        def mode(self) -> Mode: ...
        @lazy
        def map_id(self) -> int: ...
        @lazy
        def map_name(self) -> str: ...
        @lazy
        def x(self) -> int: ...
        @lazy
        def y(self) -> int: ...
        @lazy
        def facing(self) -> Direction: ...
        @lazy
        def player_name(self) -> str: ...
        @lazy
        def rival_name(self) -> str: ...
        @lazy
        def money(self) -> int: ...
        @lazy
        def badges(self) -> tuple[str, ...]: ...
        @lazy
        def party(self) -> tuple[Pokemon, ...]: ...
        @lazy
        def bag(self) -> tuple[Item, ...]: ...
        @lazy
        def pokedex(self) -> Pokedex: ...
        @lazy
        def play_time(self) -> int: ...
        @lazy
        def event_flags(self) -> int: ...
        @lazy
        def battle(self) -> Battle | None: ...
        @lazy
        def dialog(self) -> str | None: ...
        @lazy
        def menu(self) -> Menu | None: ...
        @lazy
        def people(self) -> tuple[Person, ...]: ...
        @lazy
        def terrain(self) -> Grid: ...
        @lazy
        def player_pixel(self) -> tuple[int, int]: ...
        @lazy
        def takes_input(self) -> bool: ...
        @lazy
        def blacking_out(self) -> bool: ...
        # fmt: on

    def __init__(self, **sources: object) -> None:
        """Keeps what a subclass decodes from, such as its memory, as attributes."""
        self.__dict__.update(sources)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a GameState is frozen; {name} cannot be set")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a GameState is frozen; {name} cannot be deleted")

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles and copies the decoded values, without the ROM that they are decoded with."""
        names = *_PLAIN_ATTRIBUTES, "event_flags", "terrain", "player_pixel"
        return partial(GameState, **{name: getattr(self, name) for name in names}), ()

    def __repr__(self) -> str:
        return f"<GameState {self.mode} in {self.map_name} at ({self.x}, {self.y})>"

    def flag(self, number: int) -> bool:
        """Returns whether an event flag is set."""
        return bool(self.event_flags >> number & 1)

    @lazy
    def in_demo(self) -> bool:
        """By default, only the intro is."""
        return self.mode is Mode.INTRO

    @lazy
    def story(self) -> object:
        """All that the flags, the party and the milestones depend on, in a form quick to compare.

        While it stays equal, an env need not ask the milestones again. By default it never does.
        """
        return object()

    @lazy
    def surroundings(self) -> Grid:
        """A `Tile` for each tile in sight, with the people; the player is at the centre."""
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
        """Returns everything but `terrain` and `player_pixel` as JSON values.

        `event_flags` is the list of the flags that are set.
        """
        plain = {name: _plain(getattr(self, name)) for name in _PLAIN_ATTRIBUTES}
        plain["event_flags"] = [n for n in range(self.event_flags.bit_length()) if self.flag(n)]
        plain["surroundings"] = self.surroundings.tolist()
        return plain


_PLAIN_ATTRIBUTES = (
    *("mode", "map_id", "map_name", "x", "y", "facing", "player_name", "rival_name", "money"),
    *("badges", "party", "bag", "pokedex", "play_time", "battle", "dialog", "menu", "people"),
    *("takes_input", "blacking_out", "in_demo"),
)


def _plain(value: object) -> object:
    if is_dataclass(value) and not isinstance(value, type):
        return _plain(asdict(value))
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.value if isinstance(value, Enum) else value
