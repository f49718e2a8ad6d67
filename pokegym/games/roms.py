"""Finding and importing the user's ROMs. Their own files are only ever read."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from weakref import WeakValueDictionary

from pokegym.emulators import Console
from pokegym.errors import RomError, UsageError
from pokegym.files import StrPath, home, user_path, write_file
from pokegym.games.catalog import releases
from pokegym.games.game import Game, Release
from pokegym.games.rom_files import contents, recognise

ROM_DIR_VARIABLE = "POKEGYM_ROM_DIR"
MAX_FOLDER_FILES = 20_000  # a folder with more is refused rather than searched

_SUFFIXES = {Console.GAME_BOY: "gb", Console.GBA: "gba"}


@dataclass(frozen=True, eq=False)
class Rom:
    """A supported ROM, and where it was found."""

    release: Release
    path: Path
    data: bytes = field(repr=False)

    @cached_property
    def game(self) -> Game:
        """What pokegym knows of it."""
        return self.release.open(self.release, self.data)


# The envs of a process share a ROM's bytes and its parsed maps.
_in_use: WeakValueDictionary[tuple[Path, int, int, str], Rom] = WeakValueDictionary()


def find_rom(title: str, path: StrPath | None = None) -> Rom:
    """Returns the ROM of a game, such as `"FireRed"`.

    Args:
        title: The game.
        path: A file, zip or folder that holds it. By default `$POKEGYM_ROM_DIR` is searched, then
            the imported ROMs.

    Raises:
        RomError: It is not there. The message says what is.
    """
    wanted = [release for release in releases() if release.title == title]
    if not wanted:
        raise UsageError.unknown("game", title, dict.fromkeys(r.title for r in releases()))
    if path is not None:
        places = [user_path(path)]
    elif wanted[0].bundled:
        places = [wanted[0].bundled]
    else:
        places = [*_rom_dir(), *(p for release in wanted if (p := _stored(release)).exists())]
    others: list[Rom | RomError] = []
    for place in places:
        for found in scan(place, title):
            if isinstance(found, Rom) and found.release.title == title:
                return found
            if not place.is_dir():
                others.append(found)
    for other in others:
        if isinstance(other, Rom):
            raise RomError(f"{other.path} is {other.release}, but this needs {title}.")
    if others:
        raise next(other for other in others if isinstance(other, RomError))
    where = f" in {places[0]}" if places else ""
    raise RomError(f"No {title} ROM found{where}. Add your own with: pokegym roms import PATH")


def find_release(release: Release) -> Rom:
    """Returns the ROM of one exact release, from where `find_rom` looks by default."""
    rom = find_rom(release.title)
    for each in [rom] if rom.release == release else available_roms():
        if each.release == release:
            return each
    raise RomError(f"No {release} ROM found. Add your own with: pokegym roms import PATH")


def available_roms() -> list[Rom]:
    """Returns one ROM of each release that `find_rom` can reach without a path."""
    places = [*_rom_dir(), *(p for r in releases() if (p := r.bundled or _stored(r)).exists())]
    found: dict[Release, Rom] = {}
    for place in places:
        for rom in scan(place):
            if isinstance(rom, Rom):
                found.setdefault(rom.release, rom)
    return [found[release] for release in releases() if release in found]


def import_roms(paths: Iterable[StrPath]) -> Iterator[Rom | RomError]:
    """Copies the ROMs in files, zips and folders to the data folder.

    Yields:
        Each ROM as it was found, and an error for each other file.
    """
    for path in paths:
        for found in scan(user_path(path)):
            if isinstance(found, Rom) and not found.release.bundled:
                write_file(_stored(found.release), found.data)
            yield found


def scan(place: Path, title: str = "") -> Iterator[Rom | RomError]:
    """Yields what each file is, in a file, a zip or a folder with its subfolders.

    A ROM of `title` that this process has in use is not read again.
    """
    for path in _files(place):
        try:
            if (rom := _in_use.get(_identity(path, title))) is not None:
                yield rom
                continue
            for name, data in contents(path):
                try:
                    rom = Rom(recognise(name, data), path, data)
                except RomError as error:
                    yield error
                else:
                    if rom.release.title == title:
                        _in_use[_identity(path, title)] = rom
                    yield rom
        except RomError as error:
            yield error


def _identity(path: Path, title: str) -> tuple[Path, int, int, str]:
    try:
        status = path.stat()
    except OSError as error:
        raise RomError(f"Cannot read {path}: {error.strerror}.") from error
    return path.absolute(), status.st_mtime_ns, status.st_size, title


def _files(place: Path) -> list[Path]:
    if not place.is_dir():
        return [place]
    files: list[Path] = []
    for folder, _, names in os.walk(place):
        files += (Path(folder, name) for name in names)
        if len(files) > MAX_FOLDER_FILES:
            raise RomError(f"{place} holds over {MAX_FOLDER_FILES:,} files; name a smaller folder.")
    return sorted(files)


def _rom_dir() -> list[Path]:
    if not (name := os.environ.get(ROM_DIR_VARIABLE)):
        return []
    if not (folder := user_path(name)).exists():
        raise RomError(f"{ROM_DIR_VARIABLE} names {folder}, which does not exist.")
    return [folder]


def _stored(release: Release) -> Path:
    name = str(release).lower().replace(" ", "-")
    return home() / "roms" / f"{name}.{_SUFFIXES[release.console]}"
