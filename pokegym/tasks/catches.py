"""Detecting that the player has caught a Pokémon."""

from pokegym.games.state import GameState
from pokegym.plugins import Stateful


class CatchDetector(Stateful):
    """Tells a catch, which is one more Pokémon after a wild battle, from a gift or a trade.

    Attributes:
        species: The foe of the latest wild battle.
    """

    def __init__(self) -> None:
        self.species = ""
        self._owned: int | None = None  # as the wild battle began; `None` outside one

    def update(self, state: GameState) -> bool:
        """Takes the next state, and returns whether a battle has just ended in a catch."""
        battle = None if state.in_demo else state.battle
        is_wild = battle is not None and not battle.trainer
        if battle and battle.enemy:
            self.species = battle.enemy.species
        if is_wild == (self._owned is not None):
            return False
        owned = len(state.party) + len(state.boxes)
        before, self._owned = self._owned, owned if is_wild else None
        return before is not None and owned > before
