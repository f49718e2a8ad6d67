"""A custom reward term, observation part and task, for custom_components.yaml."""

import numpy as np
from gymnasium.spaces import Box

from pokegym import ObservationPart, RewardTerm, Task


class NewMaps(RewardTerm):
    """Pays once for each map entered."""

    def reset(self, state):
        self.seen = {state.map_id}

    def __call__(self, state, progress):
        is_new = state.map_id not in self.seen
        self.seen.add(state.map_id)
        return float(is_new)


class Boredom(ObservationPart):
    """How long it has been since anything new happened."""

    space = Box(0, 1, (1,), np.float32)

    def __call__(self, state, progress):
        return min(progress.stalled_for / 100, 1)


FirstWin = Task("FirstWin", start="route-1", goal="win-battle", max_steps=400, stall_steps=200)
