"""Finds and imports the user's ROMs. The user's files are never modified."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from operator import attrgetter
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from pokegym.emulators import Console
from pokegym.errors import RomError, UsageError
from pokegym.files import StrPath, home, user_path, write_file
from pokegym.games.catalog import RELEASES
from pokegym.games.game import Game, Release
from pokegym.games.roms.identify import UnrelatedFileError, contents, recognise

ROM_DIR_VARIABLE = "POKEGYM_ROM_DIR"
MAX_FOLDER_FILES = 20_000  # a folder with more is refused rather than searched

_HOW_TO_ADD = "Add your own with: pokegym roms import PATH"
_SUFFIXES = {Console.GAME_BOY: "gb", Console.GBA: "gba"}


@dataclass(frozen=True, eq=False)
class Rom:
    """A supported ROM, as `find_rom` returns it.

    Attributes:
        release: Which one it is.
        path: The file or zip in which it was found.
        data: Its bytes.
    """

    release: Release
    path: Path
    data: bytes = field(repr=False)

    @cached_property
    def game(self) -> Game:
        """The decoder and static data for this ROM."""
        game = self.release.open(self.data)
        # Wrappers and skills hold these two. Copies of them share the ROM, and pickles name it.
        for name, part in ("game", game), ("game.world", game.world):
            vars(part)["__reduce_ex__"] = partial(_by_name, self.release, self.path, name)
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        """Names the ROM, so that a pickle holds none of it."""
        return _reopen, (self.release, self.path)


# The envs of a process share a ROM's bytes and its parsed maps.
_in_use: WeakValueDictionary[tuple[Path, int, int, str], Rom] = WeakValueDictionary()


def _by_name(release: Release, path: Path, name: str, _protocol: int) -> tuple[Any, ...]:
    return _reopen, (release, path, name)


def _reopen(release: Release, path: Path, attribute: str = "") -> Any:
    """Returns a ROM that is in use, or where it was, or else where ROMs are searched."""
    rom = next((rom for rom in _in_use.values() if rom.release == release), None)
    if rom is None:
        try:
            rom = find_release(release, path)
        except RomError:
            rom = find_release(release)
    return attrgetter(attribute)(rom) if attribute else rom


def find_rom(game: str, path: StrPath | None = None) -> Rom:
    """Returns the ROM of a game, such as `find_rom("FireRed")`.

    Args:
        game: The game's title.
        path: A file, zip or folder that holds the ROM. The default is `$POKEGYM_ROM_DIR`, then the
            imported ROMs.

    Raises:
        RomError: The ROM was not found. The message says what was found instead.
    """
    wanted = [release for release in RELEASES if release.title == game]
    if not wanted:
        raise UsageError.unknown("game", game, dict.fromkeys(r.title for r in RELEASES))
    if path is not None:
        places = [user_path(path)]
    elif wanted[0].bundled:
        places = [wanted[0].bundled]
    else:
        places = [*_rom_dir(), *(p for release in wanted if (p := _stored(release)).exists())]
    reasons: list[str] = []
    for place in places:
        refused: list[RomError] = []
        for found in scan(place, game):
            if isinstance(found, RomError):
                refused.append(found)
            elif found.release.title == game:
                return found
            elif not _is_folder(place):
                refused.insert(0, RomError(f"{place} is {found.release}, but this needs {game}."))
        reasons.append(_why_not(game, place, refused))
    raise RomError(reasons[0] if reasons else f"No {game} ROM found. {_HOW_TO_ADD}")


def _why_not(game: str, place: Path, refused: list[RomError]) -> str:
    suspects = [error for error in refused if not isinstance(error, UnrelatedFileError)]
    if refused and not _is_folder(place):
        return str((suspects or refused)[0])
    missing = f"No {game} ROM found in {place}."
    if len(suspects) > 1:
        return f"{missing} `pokegym roms import` says why {len(suspects)} files there are refused."
    return f"{missing} {suspects[0] if suspects else _HOW_TO_ADD}"


def find_release(release: Release, path: StrPath | None = None) -> Rom:
    """Returns the ROM of one exact release, from where `find_rom` looks."""
    places = [user_path(path)] if path else [release.bundled or _stored(release)]
    for place in places if path or release.bundled else [*_rom_dir(), *places]:
        for found in scan(place, release.title):
            if isinstance(found, Rom) and found.release == release:
                return found
    missing = f"No {release.exact_name} ROM (SHA-1 {release.sha1}) found"
    if path:
        raise RomError(f"{missing} in {path}. Give that ROM, or none to search the imported ones.")
    raise RomError(f"{missing}. {_HOW_TO_ADD}")


def available_roms() -> list[Rom]:
    """Returns one ROM of each release that `find_rom` can reach without a path."""
    places = [*_rom_dir(), *(p for r in RELEASES if (p := r.bundled or _stored(r)).exists())]
    found: dict[Release, Rom] = {}
    for place in places:
        for rom in scan(place):
            if isinstance(rom, Rom):
                found.setdefault(rom.release, rom)
    return [found[release] for release in RELEASES if release in found]


def import_roms(place: StrPath) -> Iterator[Rom | RomError]:
    """Copies the ROMs in a file, a zip or a folder to the data folder.

    Yields:
        Each ROM as it was found, and an error for each other file.
    """
    for found in scan(user_path(place)):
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
                    rom = Rom(recognise(name, data), path.absolute(), data)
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


def _is_folder(place: Path) -> bool:
    return os.path.isdir(place)  # noqa: PTH112  # pathlib's raises for a place out of reach


def _files(place: Path) -> list[Path]:
    if not _is_folder(place):
        return [place]
    files: list[Path] = []
    walked: set[str] = set()  # links can lead in a circle
    for folder, subfolders, names in os.walk(place, followlinks=True):
        if (real := os.path.realpath(folder)) in walked:
            subfolders.clear()
            continue
        walked.add(real)
        files += (Path(folder, name) for name in names)
        if max(len(files), len(walked)) > MAX_FOLDER_FILES:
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
