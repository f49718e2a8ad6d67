"""A policy to copy. Save it as `my_policy.py`, and in that folder run:

pokegym eval PokegymPractice-v0 --policy my_policy:Explorer
"""  # noqa: D415

from collections import Counter
from typing import Any

import numpy as np

from pokegym.policies import Note, Policy, Profile

MOVES = {1: (0, -1), 2: (0, 1), 3: (-1, 0), 4: (1, 0)}  # by action: UP, DOWN, LEFT, RIGHT
A, B = 5, 6


class Explorer(Policy):
    """Walks toward the tile that it has tried least, and talks to whatever it bumps into."""

    profile = Profile("explorer", view="buttons")

    def __init__(self, curiosity: float = 0.1) -> None:
        """Takes its arguments from `--policy-arg curiosity=0.2`."""
        self._curiosity = curiosity  # with `_`, so checkpoints leave it out

    def reset(self, seed: int) -> None:
        """Sets up its memory. Public attributes are saved, and rewind with the game."""
        self.rng = np.random.default_rng(seed)
        self.tried: Counter[tuple[int, int, int]] = Counter()
        self.map_name = ""

    def act(self, observation: Any, info: dict[str, Any]) -> int:
        """Returns a button, having looked at the decoded state."""
        state = self.env.get_wrapper_attr("game_state")()
        if state.map_name != self.map_name:
            self.map_name = state.map_name
            self.journal.emit("decision", f"Exploring {state.map_name}.")
        if state.menu or state.dialog or state.battle:
            return B if self.rng.random() < self._curiosity else A
        if self.rng.random() < self._curiosity:
            return A
        tiles = {a: (state.map_id, state.x + dx, state.y + dy) for a, (dx, dy) in MOVES.items()}
        action = min(tiles, key=lambda a: self.tried[tiles[a]] + self.rng.random())
        self.tried[tiles[action]] += 1
        return action

    def tell(self, note: Note) -> None:
        """Forgets where it has been when the supervisor says that it is stuck."""
        if note.kind == "stall":
            self.tried.clear()
