"""One run whose steps can be looked at."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import xxhash
from PIL import Image

from pokegym.emulators import Pixels
from pokegym.envs.env import PokemonEnv
from pokegym.envs.visits import visited_tiles
from pokegym.errors import PokegymError, RomError, SetupError, StateError
from pokegym.games.snapshot import Snapshot
from pokegym.games.world import Place
from pokegym.recording.export.frames import after_checkpoints, captioned_frames, every_nth
from pokegym.recording.export.page import page
from pokegym.recording.export.visit_map import draw_visits
from pokegym.recording.format.run import Run
from pokegym.recording.replay.player import Replay
from pokegym.server import schemas
from pokegym.server.history.log_index import LogIndex
from pokegym.server.history.step_details import step_details
from pokegym.server.playthroughs.frozen_state import FrozenState
from pokegym.server.playthroughs.roms import Roms
from pokegym.server.playthroughs.store import Playthrough

_MAP_WIDTH = 1_400  # pixels
_EXPORTED_FRAMES = 1_000


def run_id(folder: Path) -> str:
    """Returns the id by which requests know a run. It is only ever looked up."""
    return xxhash.xxh3_64_hexdigest(os.fsencode(folder.absolute()))


@dataclass(frozen=True)
class Location:
    """Where a run is, and whose it is."""

    folder: Path
    name: str
    record: Playthrough | None = None


class OpenRun:
    """A run with a game of its own, which is made when a step is first asked for."""

    def __init__(self, location: Location, roms: Roms, cuts: int = 0) -> None:
        self.location, self.id, self.cuts = location, run_id(location.folder), cuts
        self.index = LogIndex(location.folder)
        self._rom = roms.path(self.index.run.manifest.machine.game, location.record)
        self._replay: Replay | None = None
        self._replay_error: PokegymError | None = None  # why there can be no replay
        self._known = 0  # bytes of the log that the replay has taken note of
        self._seeking = threading.Lock()

    @property
    def scored(self) -> bool:
        """Whether it was held to its track."""
        return self.location.record is None or self.location.record.scored

    def scene(self, step: int) -> schemas.StepDetails:
        """Returns a step, with as much as shows without the ROM if that is missing."""
        self.index.check_step(step)
        try:
            return step_details(self.index, step, self._frozen_at(step), self.scored)
        except (RomError, SetupError):
            caption = None
            if self.index.run.has_frames:
                with suppress(StateError):
                    frame = next(captioned_frames(self.index.run, [step]))
                    caption = {"place": frame.place, "mode": frame.mode, "text": frame.text}
            return step_details(self.index, step, None, self.scored, caption)

    def checkpoints(self) -> list[schemas.CheckpointInfo]:
        """Returns the saves, and one other checkpoint for each step that has no save."""
        with self.index.lock:
            found, saves = self.index.run.checkpoints, [*self.index.run.saves.values()]
        others = {each.step: each for each in reversed(found) if each.reason != "request"}
        saved = {each.step for each in saves}
        kept = [*saves, *(each for step, each in others.items() if step not in saved)]
        kept.sort(key=lambda each: each.step)
        return [{"step": each.step, "reason": each.reason, "name": each.name} for each in kept]

    def snapshot(self, step: int) -> Snapshot:
        """Returns the game at a step."""
        with self._at(step) as env:
            return env.snapshot()

    def visit_map(self, step: int) -> Image.Image:
        """Returns the region, with the tiles visited by a step and a ring around the player."""
        with self._at(step) as env:
            state, world = env.game_state(), env.session.game.world
            visits = visited_tiles(env.episode.progress.visits)
            player = Place(state.map_id, state.x, state.y)
            return draw_visits(world, visits, whole=True, width=_MAP_WIDTH, player=player)

    def page(self, step: int) -> bytes:
        """Returns the HTML export of the steps up to one."""
        run = Run(self.location.folder)
        steps = every_nth(run, 0, self.index.check_step(step), None, _EXPORTED_FRAMES)
        return page(run, after_checkpoints(run, steps), self._rom, self.location.name)

    def picture(self, step: int, grid: bool = False) -> Pixels:
        """Returns a step's picture: the stored one, or else one rebuilt from the buttons."""
        run = self.index.run
        self.index.check_step(step)
        if grid:
            return self._frozen_at(step).grid_picture()
        if run.has_frames and run.frame(step):
            return np.asarray(next(captioned_frames(run, [step])).image)
        return self._frozen_at(step).picture

    def close(self) -> None:
        """Frees its game."""
        with self._seeking:
            if self._replay:
                self._replay.env.close()
            self._replay = None

    def _frozen_at(self, step: int) -> FrozenState:
        with self._at(step) as env:
            return FrozenState.of(env)

    @contextmanager
    def _at(self, step: int) -> Iterator[PokemonEnv]:
        run = self.index.run
        with self._seeking:
            if self._replay_error:
                raise self._replay_error.with_traceback(None)
            size = run.log.size
            if self._replay is None:
                try:
                    self._replay = Replay(run, self._rom, cached=True)
                except (RomError, SetupError) as error:
                    self._replay_error = error
                    raise
            elif size != self._known:
                with self.index.lock:
                    self._replay.catch_up()
            self._known = size
            try:
                self._replay.seek(step)
                yield self._replay.env
            except BaseException:
                self._replay.step = None  # wherever it is now, the next seek must not trust it
                raise
