"""A run in a game of its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from pokegym.emulators import Pixels
from pokegym.envs.env import PokemonEnv
from pokegym.errors import UsageError
from pokegym.files import StrPath, refuse_links, write_file
from pokegym.games.state import GameState
from pokegym.recording.checkpoints import thumbnail
from pokegym.recording.format.entries import Entry
from pokegym.recording.format.run import Checkpoint, Run
from pokegym.recording.replay.origin import ending_env_args, pinned_env_args
from pokegym.recording.replay.seeker import Seeker
from pokegym.tasks.table import find_id
from pokegym.wrappers.make import KEYWORDS


@dataclass(frozen=True)
class Frame:
    """One step of a run. The picture and the state are of the same moment."""

    step: int
    move: Entry
    picture: Pixels
    state: GameState


class Replay(Seeker):
    """A run in a game of its own, made from the manifest alone. It runs none of the run's code.

    Args:
        run: The run.
        rom: Its ROM, if that is not among those imported.
        checkpoints: Whether it may use the run's checkpoints.
        cached: Whether it may take the start from the cache, if the same presses made that.
        **env_args: For the env; by default it draws the screen and makes no other observation.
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
        env_args = {"obs_type": "ram", "render_mode": "rgb_array"} | ending_env_args(run) | env_args
        if unknown := env_args.keys() - (set(KEYWORDS) - {"view"}):
            raise UsageError.unknown("keyword", unknown.pop(), set(KEYWORDS) - {"view"})
        env = PokemonEnv(title, task.name, **env_args | pinned_env_args(run, rom, cached=cached))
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

    def frame(self, step: int) -> Frame:
        """Returns one step."""
        self.seek(step)
        return Frame(
            step, self.run.log.move(step), self.env.session.screen(), self.env.game_state()
        )

    def thumbnail(self, checkpoint: Checkpoint) -> Path:
        """Returns a checkpoint's thumbnail, drawing it if the run did not."""
        if not self.run.own_file(checkpoint.thumbnail):
            refuse_links(self.run.folder, "checkpoints")
            write_file(checkpoint.thumbnail, thumbnail(self.frame(checkpoint.step).picture))
        return checkpoint.thumbnail

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.env.close()
