"""An immutable view of one step, which any thread may read."""

from dataclasses import dataclass
from typing import Self

from pokegym.emulators import Console, Pixels
from pokegym.envs.env import PokemonEnv
from pokegym.games.game import Game
from pokegym.games.state import GameState
from pokegym.wrappers.pictures import ScreenGrid


@dataclass(frozen=True, eq=False)
class FrozenState:
    """One step of a run: its picture, its state, and what the episode has counted."""

    step: int
    game: Game
    console: Console
    state: GameState
    picture: Pixels
    frames: int
    stalled_for: int
    blackouts: int
    milestones: tuple[str, ...]

    @classmethod
    def of(cls, env: PokemonEnv) -> Self:
        """Returns the present of an env."""
        session, progress = env.session, env.episode.progress
        return cls(
            progress.steps,
            session.game,
            session.emulator.console,
            session.state(),
            session.screen(),
            progress.frames,
            progress.stalled_for,
            progress.blackouts,
            (*progress.start_milestones, *progress.milestones),
        )

    def grid(self) -> ScreenGrid:
        """Returns the cells on screen."""
        return ScreenGrid.of(self.state, self.console)

    def grid_picture(self, scale: int = 4) -> Pixels:
        """Returns the enlarged picture, with labelled cells outside battles and menus."""
        if not (self.state.battle or self.state.menu):
            return self.grid().overlay(self.picture, scale=scale)
        return self.picture.repeat(scale, 0).repeat(scale, 1)
