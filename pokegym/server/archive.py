"""The runs that can be looked at: those of the playthroughs, and those below one folder."""

import os
import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import xxhash

from pokegym.emulators import Pixels
from pokegym.errors import PokegymError, RomError, SetupError, StateError
from pokegym.runs.export.shots import shots
from pokegym.runs.replay import Replay
from pokegym.runs.run import LOG, MANIFEST, Checkpoint, Run
from pokegym.server import shapes
from pokegym.server.moments import Moment
from pokegym.server.reader import Reader
from pokegym.server.refusals import MAX_PAGE, MissingError
from pokegym.server.shelf import Shelf
from pokegym.server.store import Playthrough
from pokegym.server.views import view_of

_OPEN_RUNS = 4  # each holds its log, and perhaps a game
_MAX_FOLDERS = 50_000  # that are searched for runs


def run_id(folder: Path) -> str:
    """Returns the id by which requests know a run. It is only ever looked up."""
    return xxhash.xxh3_64_hexdigest(os.fsencode(folder.absolute()))


def checkpoint_shape(id: str, checkpoint: Checkpoint) -> shapes.Checkpoint:
    """Returns a checkpoint of a run as a reply has it."""
    step, url = checkpoint.step, f"/api/runs/{id}/checkpoints/{checkpoint.step}/thumbnail"
    return {"step": step, "reason": checkpoint.reason, "name": checkpoint.name, "thumbnail": url}


@dataclass(frozen=True)
class Place:
    """Where a run is, and whose it is."""

    folder: Path
    name: str
    record: Playthrough | None = None


class OpenRun:
    """A run with a game of its own, which is made when a step is first asked for."""

    def __init__(self, place: Place, shelf: Shelf) -> None:
        self.place, self.id, self.reader = place, run_id(place.folder), Reader(place.folder)
        self._rom = shelf.rom_path(self.reader.run.manifest.machine.game, place.record)
        self._replay: Replay | None = None
        self._lacks: PokegymError | None = None  # why there can be no replay
        self._known = 0  # bytes of the log that the replay has taken note of
        self._seeking = threading.Lock()

    @property
    def scored(self) -> bool:
        """Whether it was held to its track."""
        return self.place.record is None or self.place.record.scored

    def view(self, step: int) -> shapes.View:
        """Returns a step, with as much as shows without the ROM if that is missing."""
        self.reader.check_step(step)
        try:
            return view_of(self.reader, step, self._moment(step), self.scored)
        except (RomError, SetupError):
            caption = None
            if self.reader.run.has_frames:
                with suppress(StateError):
                    shot = next(shots(self.reader.run, [step]))
                    caption = {"place": shot.place, "mode": shot.mode, "text": shot.text}
            return view_of(self.reader, step, None, self.scored, caption)

    def picture(self, step: int, grid: bool = False) -> Pixels:
        """Returns a step's picture: the stored one, or else one rebuilt from the buttons."""
        run = self.reader.run
        self.reader.check_step(step)
        if grid:
            return self._moment(step).grid_picture()
        if run.has_frames and run.frame(step):
            return np.asarray(next(shots(run, [step])).image)
        return self._moment(step).picture

    def close(self) -> None:
        """Frees its game."""
        with self._seeking:
            if self._replay:
                self._replay.env.close()
            self._replay = None

    def _moment(self, step: int) -> Moment:
        with self._replaying() as replay:
            replay.seek(step)
            return Moment.of(replay.env)

    @contextmanager
    def _replaying(self) -> Iterator[Replay]:
        run = self.reader.run
        with self._seeking:
            if self._lacks:
                raise self._lacks.with_traceback(None)
            size = run.log.size
            if self._replay is None:
                try:
                    self._replay = Replay(run, self._rom, cached=True)
                except (RomError, SetupError) as error:
                    self._lacks = error
                    raise
            elif size != self._known:
                with self.reader.lock:
                    self._replay.catch_up()
            self._known = size
            try:
                yield self._replay
            except BaseException:
                self._replay.step = None  # wherever it is now, the next seek must not trust it
                raise


class Archive:
    """Finds runs by their ids, and keeps the last few open.

    Args:
        shelf: The playthroughs.
        folder: Holds other runs, at any depth.
    """

    def __init__(self, shelf: Shelf, folder: Path) -> None:
        self._shelf, self._folder = shelf, folder.absolute()
        self._others: dict[str, Place] = {}
        self._open: OrderedDict[str, OpenRun] = OrderedDict()
        self._rows: dict[str, tuple[tuple[int, int], shapes.RunRow, str]] = {}
        self._lock = threading.Lock()

    def of(self, record: Playthrough) -> OpenRun:
        """Returns a playthrough's run, up to date."""
        return self._opened(self._place(record))

    def find(self, id: str) -> OpenRun:
        """Returns a run, up to date."""
        place = opened.place if (opened := self._open.get(id)) else self._others.get(id)
        if place is None:
            own = map(self._place, self._shelf.store.all())
            place = next((p for p in own if run_id(p.folder) == id), None) or self._search().get(id)
        if place is None or not (place.folder / MANIFEST).is_file():
            raise MissingError(f"There is no run {id!r:.70}.")
        return self._opened(place)

    def rows(self) -> list[shapes.RunRow]:
        """Returns the runs that were written last, newest first. Damaged ones are left out."""
        stamped, rows = [], []
        for place in (*map(self._place, self._shelf.store.all()), *self._search().values()):
            with suppress(OSError):
                status = (place.folder / LOG).stat()
                stamped.append(((status.st_mtime_ns, status.st_size), place))
        for stamp, place in sorted(stamped, key=lambda pair: pair[0], reverse=True)[:MAX_PAGE]:
            with suppress(PokegymError):
                id = run_id(place.folder)
                if id not in self._rows or self._rows[id][0] != stamp:
                    run = self._opened(place).reader.run if id in self._open else Run(place.folder)
                    self._rows[id] = stamp, self.row(place, run), run.manifest.machine.rom_sha1
                _, row, sha1 = self._rows[id]
                rows.append(self._present(row, place, sha1))
        return sorted(rows, key=lambda row: row["created"], reverse=True)

    def row(self, place: Place, run: Run) -> shapes.RunRow:
        """Returns a run in brief."""
        manifest, result = run.manifest, run.result
        row: shapes.RunRow = {
            "id": run_id(place.folder),
            "name": place.name,
            "playthrough": place.record.id if place.record else None,
            "live": False,
            "env": manifest.track.env,
            "game": manifest.machine.game,
            "policy": manifest.policy.name,
            "created": place.record.created if place.record else manifest.created,
            "steps": run.steps,
            "turns": run.log.count("turn"),
            "result": result.model_dump(mode="json") if result else None,
            "has_frames": run.has_frames,
            "has_rom": False,
            "playable": False,
        }
        return self._present(row, place, manifest.machine.rom_sha1)

    def close(self) -> None:
        """Frees the games of the open runs."""
        with self._lock:
            while self._open:
                self._open.popitem()[1].close()

    def _present(self, row: shapes.RunRow, place: Place, sha1: str) -> shapes.RunRow:
        """Adds what may change while the run does not."""
        shelf, row = self._shelf, row.copy()
        own = place.record and place.record.rom and shelf.rom_path(row["game"], place.record)
        row["has_rom"] = bool(own) or sha1 in shelf.roms()[1]
        row["playable"] = row["has_rom"] or row["has_frames"]
        row["live"] = row["playthrough"] == shelf.record.id
        return row

    def _place(self, record: Playthrough) -> Place:
        return Place(self._shelf.store.path(record), record.name, record)

    def _opened(self, place: Place) -> OpenRun:
        id, dropped = run_id(place.folder), None
        opened = self._open.get(id)
        if opened is None or (place.record is None and opened.reader.is_replaced()):
            opened = OpenRun(place, self._shelf)  # slow for a long run, so not under the lock
        with self._lock:
            if (dropped := self._open.pop(id, None)) is opened:
                dropped = None
            self._open[id] = opened
            if len(self._open) > _OPEN_RUNS:
                live = run_id(self._shelf.store.path(self._shelf.record))
                dropped = self._open.pop(next(key for key in self._open if key != live))
        if dropped:
            dropped.close()
        opened.reader.catch_up()
        return opened

    def _search(self) -> dict[str, Place]:
        found = {}
        for _, (path, folders, files) in zip(
            range(_MAX_FOLDERS), os.walk(self._folder), strict=False
        ):
            folder = Path(path)
            if folder == self._shelf.store.folder:
                folders.clear()
            elif MANIFEST in files and LOG in files:
                folders.clear()
                inner = folder.relative_to(self._folder).as_posix()
                found[run_id(folder)] = Place(folder, folder.name if inner == "." else inner)
        self._others = found
        return found
