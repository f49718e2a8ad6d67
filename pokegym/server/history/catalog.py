"""The runs that can be looked at: those of the playthroughs, and those below one folder."""

import itertools
import os
import threading
from contextlib import suppress
from pathlib import Path

from pokegym.errors import PokegymError
from pokegym.recording.format.run import LOG, MANIFEST, Run
from pokegym.server import schemas
from pokegym.server.errors import MissingError
from pokegym.server.history.open_run import Location, OpenRun, run_id
from pokegym.server.limits import MAX_PAGE
from pokegym.server.playthroughs.manager import Playthroughs
from pokegym.server.playthroughs.store import Playthrough

_OPEN_RUNS = 4  # each holds its log, and perhaps a game
_MAX_FOLDERS = 50_000  # that are searched for runs


class RunCatalog:
    """Finds the runs of the playthroughs and those below `folder`, and keeps the last few open."""

    def __init__(self, playthroughs: Playthroughs, folder: Path) -> None:
        self._playthroughs, self._folder = playthroughs, folder.absolute()
        self._store, self._roms = playthroughs.store, playthroughs.roms
        self._others: dict[str, Location] = {}
        self._open: dict[str, OpenRun] = {}  # the least recently used first
        self._rows: dict[str, tuple[tuple[int, int], schemas.ListedRun, str]] = {}
        self._lock = threading.Lock()

    def of(self, record: Playthrough) -> OpenRun:
        """Returns a playthrough's run, up to date."""
        return self._opened(self._locate(record))

    def find(self, id: str) -> OpenRun:
        """Returns a run, up to date."""
        location = opened.location if (opened := self._open.get(id)) else self._others.get(id)
        if location and location.record:  # which may have a new name
            location = self._locate(self._store.find(location.record.id))
        if location is None:
            own = map(self._locate, self._store.all())
            location = next((each for each in own if run_id(each.folder) == id), None)
            location = location or self._search().get(id)
        if location is None or not (location.folder / MANIFEST).is_file():
            raise MissingError(f"There is no run {id!r:.70}.")
        return self._opened(location)

    def rows(self) -> list[schemas.ListedRun]:
        """Returns the runs that were written last, newest first. Damaged ones are left out."""
        stamped, rows = [], []
        for location in (*map(self._locate, self._store.all()), *self._search().values()):
            with suppress(OSError):
                status = (location.folder / LOG).stat()
                stamped.append(((status.st_mtime_ns, status.st_size), location))
        for stamp, location in sorted(stamped, key=lambda pair: pair[0], reverse=True)[:MAX_PAGE]:
            with suppress(PokegymError):
                rows.append(self._kept_row(location, stamp))
        return sorted(rows, key=lambda row: row["created"], reverse=True)

    def row(self, location: Location, run: Run) -> schemas.ListedRun:
        """Returns a run in brief."""
        manifest, result, record = run.manifest, run.result, location.record
        return {
            "id": run_id(location.folder),
            "name": location.name,
            "playthrough": record.id if record else None,
            "folder": str(location.folder),
            "env": manifest.track.env,
            "game": manifest.machine.game,
            "policy": manifest.policy.name,
            "created": record.created if record else manifest.created,
            "steps": run.steps,
            "turns": run.log.count("turn"),
            "result": result.model_dump(mode="json") if result else None,
            "has_frames": run.has_frames,
            "has_rom": self._roms.has(manifest.machine.rom_sha1, record),
        }

    def close(self) -> None:
        """Frees the games of the open runs."""
        with self._lock:
            while self._open:
                self._open.popitem()[1].close()

    def _kept_row(self, location: Location, stamp: tuple[int, int]) -> schemas.ListedRun:
        """Reads a run only if its log has changed. Its ROM may have come or gone all the same."""
        id = run_id(location.folder)
        if id not in self._rows or self._rows[id][0] != stamp:
            run = self._opened(location).index.run if id in self._open else Run(location.folder)
            self._rows[id] = stamp, self.row(location, run), run.manifest.machine.rom_sha1
        _, row, sha1 = self._rows[id]
        return {**row, "name": location.name, "has_rom": self._roms.has(sha1, location.record)}

    def _locate(self, record: Playthrough) -> Location:
        return Location(self._store.path(record), record.name, record)

    def _opened(self, location: Location) -> OpenRun:
        id, dropped = run_id(location.folder), None
        opened = self._open.get(id)
        cuts = self._store.cuts[location.record.id] if location.record else 0
        is_stale = opened and (
            opened.cuts != cuts if location.record else opened.index.is_replaced()
        )
        if opened is None or is_stale:
            opened = OpenRun(location, self._roms, cuts)  # slow for a long run, so not locked
        with self._lock:
            if (dropped := self._open.pop(id, None)) is opened:
                dropped = None
            self._open[id] = opened
            if len(self._open) > _OPEN_RUNS:
                live = run_id(self._store.path(self._playthroughs.record))
                dropped = self._open.pop(next(key for key in self._open if key != live))
        if dropped:
            dropped.close()
        opened.location = location
        opened.index.catch_up()
        return opened

    def _search(self) -> dict[str, Location]:
        found = {}
        for path, folders, files in itertools.islice(os.walk(self._folder), _MAX_FOLDERS):
            folder = Path(path)
            if folder == self._store.folder:
                folders.clear()
            elif MANIFEST in files and LOG in files:
                folders.clear()
                inner = folder.relative_to(self._folder).as_posix()
                found[run_id(folder)] = Location(folder, folder.name if inner == "." else inner)
        self._others = found
        return found
