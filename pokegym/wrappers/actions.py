"""A subset of the buttons."""

from collections.abc import Sequence
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from pokegym.errors import UsageError
from pokegym.wrappers.stack import action_masks


class ActionSubset(gym.ActionWrapper[Any, Any, Any], gym.utils.RecordConstructorArgs):
    """Keeps some of the buttons, in the order given. The action masks follow.

    ```python
    env = ActionSubset(gym.make("PokemonRed-v0"), ["up", "down", "left", "right", "a", "b"])
    ```

    Args:
        env: An env whose actions are buttons.
        actions: Their names, in any case, as `get_action_meanings()` lists them.
    """

    def __init__(self, env: gym.Env[Any, Any], actions: Sequence[str]) -> None:
        gym.utils.RecordConstructorArgs.__init__(self, actions=actions)
        super().__init__(env)
        names = [name.lower() for name in env.get_wrapper_attr("get_action_meanings")()]
        if env.action_space != gym.spaces.Discrete(len(names)):
            raise UsageError("actions picks among buttons, so it needs view=buttons.")
        if isinstance(actions, str) or not actions:
            raise UsageError(f"actions is a list of buttons, such as [up, a]; not {actions!r}.")
        self._kept: list[int] = []
        for name in (str(each).lower() for each in actions):
            if name not in names:
                raise UsageError.unknown("action", name, names)
            if names.index(name) in self._kept:
                raise UsageError(f"actions lists {name!r} twice.")
            self._kept.append(names.index(name))
        self.action_space = gym.spaces.Discrete(len(self._kept))

    def action(self, action: Any) -> int:
        if not self.action_space.contains(action):
            last = len(self._kept) - 1
            raise UsageError(f"An action is an integer from 0 to {last}, not {action!r}.")
        return self._kept[int(action)]

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns which actions are useful and harmless now, or all if none is."""
        masks = action_masks(self.env)[self._kept]
        return masks if masks.any() else ~masks

    def get_action_meanings(self) -> list[str]:
        """Returns the actions' names."""
        names = self.env.get_wrapper_attr("get_action_meanings")()
        return [names[action] for action in self._kept]
