"""Replaying a run in an env of its own."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from pokegym.emulators import Pixels
from pokegym.envs.env import PokemonEnv
from pokegym.envs.visits import Visits, visited_tiles
from pokegym.errors import UsageError
from pokegym.files import StrPath
from pokegym.games.state import GameState
from pokegym.recording.format.run import Run
from pokegym.recording.replay.origin import pinned_env_args, track_env_args
from pokegym.recording.replay.seeker import Seeker
from pokegym.tasks.table import find_id
from pokegym.wrappers.make import KEYWORDS


@dataclass(frozen=True)
class Frame:
    """One step of a run. The picture and the state are of the same step."""

    step: int
    picture: Pixels
    state: GameState


class Replay(Seeker, AbstractContextManager["Replay"]):
    """Replays a run in an env built from its manifest. It imports no code that the run names.

    With `cached`, the start comes from the cache if the same presses made it. Unless `env_args`
    say otherwise, the env draws the screen and makes no other observation.
    """

    def __init__(
        self,
        run: Run,
        rom: StrPath | None = None,
        *,
        checkpoints: bool = True,
        cached: bool = False,
        **env_args: Any,
    ) -> None:
        run.check_step(0)
        title, task = find_id(run.manifest.track.env)
        env_args = {"obs_type": "ram", "render_mode": "rgb_array"} | track_env_args(run) | env_args
        if unknown := env_args.keys() - (set(KEYWORDS) - {"view"}):
            raise UsageError.unknown("keyword", unknown.pop(), set(KEYWORDS) - {"view"})
        env = PokemonEnv(title, task.key, **env_args | pinned_env_args(run, rom, cached=cached))
        try:
            super().__init__(run, env, checkpoints=checkpoints)
        except BaseException:
            env.close()
            raise

    def frames(self, first: int = 0, last: int | None = None, every: int = 1) -> Iterator[Frame]:
        """Yields every nth step from `first`, and `last` itself."""
        last = self.run.check_step(self.run.steps if last is None else last)
        for step in [*range(self.run.check_step(first), last, every), last]:
            yield self.frame(step)

    def visits(self, step: int | None = None) -> Visits:
        """Returns the tiles visited by a step, by default the last, but for undone steps."""
        self.seek(self.run.steps if step is None else step)
        return visited_tiles(self.env.episode.progress.visits)

    def frame(self, step: int) -> Frame:
        """Returns one step."""
        self.seek(step)
        return Frame(step, self.env.session.screen(), self.env.game_state())

    def __exit__(self, *_: object) -> None:
        self.env.close()
