"""The ROMs that a server can play: those imported, its own, and those of its playthroughs."""

import time
from functools import lru_cache
from pathlib import Path

from pokegym import trust
from pokegym.errors import PokegymError, RomError
from pokegym.games.roms.find import Rom, available_roms, find_rom, scan
from pokegym.server.playthroughs.store import Playthrough
from pokegym.tasks.table import GAMES

_LIST_SECONDS = 30  # for which the list of ROMs is kept


class Roms:
    """Finds ROMs for any thread. `own` is the one at `path`, which must be of `game`."""

    def __init__(self, path: Path | None, game: str | None) -> None:
        self.own = None if path is None else _rom_in(path, game)
        if self.own:
            trust.remember({"rom": str(self.own.path.absolute())})
        self._listed_at, self._listed = -float("inf"), list[Rom]()

    def games(self) -> list[str]:
        """Returns the titles that have a ROM, with the practice games last."""
        bundled = {rom.release.title: bool(rom.release.bundled) for rom in self._all()}
        return sorted((game for game in GAMES if game in bundled), key=bundled.__getitem__)

    def has(self, sha1: str, record: Playthrough | None) -> bool:
        """Returns whether the ROM of a run is there."""
        return any(rom.release.sha1 == sha1 for rom in self._all()) or bool(_kept(record))

    def path(self, game: str, record: Playthrough | None = None) -> str | None:
        """Returns where a game's ROM is, if it is not to be looked for among those imported."""
        if self.own and self.own.release.title == game:
            return str(self.own.path.absolute())
        return _kept(record)

    def _all(self) -> list[Rom]:
        if time.monotonic() - self._listed_at > _LIST_SECONDS:
            self._listed = [*filter(None, (self.own, *available_roms()))]
            self._listed_at = time.monotonic()
        return self._listed


def _kept(record: Playthrough | None) -> str | None:
    """Returns the path in a record if the user has given it, and the ROM is still there."""
    if record is None or record.rom is None or trust.untrusted({"rom": record.rom}):
        return None
    try:
        status = Path(record.rom).stat()
    except (OSError, ValueError):
        return None
    return record.rom if _holds(record.rom, status.st_mtime_ns, record.game) else None


@lru_cache
def _holds(path: str, _modified: int, game: str) -> bool:
    try:
        return Path(path).is_file() and bool(find_rom(game, path))
    except PokegymError:
        return False


def _rom_in(path: Path, game: str | None) -> Rom:
    if game:
        return find_rom(game, path)
    error = RomError(f"No supported ROM is in {path}.")
    for found in scan(path):
        if isinstance(found, Rom):
            return found
        error = error if path.is_dir() else found
    raise error
