"""The base classes of the observation's parts."""

from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from pokegym.games.state import GameState
from pokegym.games.world import World
from pokegym.plugins import Stateful
from pokegym.tasks.progress import Progress

Array = NDArray[Any]

PARTY_SLOTS, MOVE_SLOTS = 6, 4


class ObservationPart(Stateful):
    """The base class for one key of the observation dict.

    ```python
    class Money(pokegym.ObservationPart):
        space = gym.spaces.Box(0, 1, (1,), np.float32)

        def __call__(self, state, progress):
            return [min(state.money / 10_000, 1)]


    env = gym.make("PokemonRed-v0", observations=[Money])
    ```

    Keep any state in plain attributes. Snapshots save and restore them.

    Attributes:
        name: The key in the observation. The default is the class name in snake case.
        space: The space of its values: a `Box`, `Discrete`, `MultiDiscrete` or `MultiBinary`, or
            a `Dict` or `Tuple` of those.
    """

    name: str = ""
    space: Space[Any]
    _SETTINGS = ("name", "space")

    def reset(self, state: GameState) -> None:
        """Called with the first state of each episode."""

    def __call__(self, state: GameState, progress: Progress) -> Any:
        """Returns the value for a state, as an array or anything that converts to one."""
        raise NotImplementedError


class StatelessPart(ObservationPart):
    """A part whose attributes are only caches, which snapshots leave out."""

    space: Box

    def get_state(self) -> Any:
        return {}

    def set_state(self, state: Any) -> None:
        pass


class CachedPart(StatelessPart):
    """A part that is recomputed only when the value that it encodes changes."""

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


def fractions(size: int) -> Box:
    """Returns the space of so many values from 0 to 1."""
    return Box(0, 1, (size,), np.float32)
