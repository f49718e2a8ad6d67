"""Identifies a ROM by its content, and explains why any other file is not supported."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from pokegym.errors import RomError
from pokegym.files import read_file
from pokegym.games.catalog import RELEASES
from pokegym.games.game import Release
from pokegym.games.zips import ZipError, is_zip, unzip

MAX_ROM_BYTES = 32 << 20  # the most that a GBA can address
MAX_ZIP_BYTES = 256 << 20  # of a zip, and of all that is unpacked from it

_OTHER_ARCHIVES = {  # where the signature lies, and what it is
    "7z": (0, b"7z\xbc\xaf"),
    "RAR": (0, b"Rar!"),
    "gzip": (0, b"\x1f\x8b\x08"),
    "tar": (257, b"ustar"),
}
_GB_TITLE, _GB_SIZE_CODE, _GB_CHECKED = slice(0x134, 0x143), 0x148, slice(0x134, 0x14E)
_GB_SIZES = {code: 0x8000 << code for code in range(9)}  # bytes
_GBA_TITLE, _GBA_LANGUAGE, _GBA_CHECKED = slice(0xA0, 0xAC), 0xAF, slice(0xA0, 0xBE)
_GBA_LANGUAGES = {"J": "Japanese", "D": "German", "F": "French", "I": "Italian", "S": "Spanish"}


class UnrelatedFileError(RomError):
    """A file is nothing like a ROM: a note, a picture, a battery save."""


def contents(path: Path) -> Iterator[tuple[str, bytes]]:
    """Yields a file's name and bytes or, for a zip, those of each file in it.

    Raises:
        RomError: The file is unreadable or too large, or a zip that is refused.
    """
    data = read_file(path, MAX_ZIP_BYTES if is_zip(_first_bytes(path)) else MAX_ROM_BYTES, RomError)
    if not is_zip(data):
        yield str(path), data
        return
    try:
        for name, member in unzip(data, MAX_ZIP_BYTES):
            yield f"{name} in {path}", member
    except ZipError as error:
        raise RomError(f"{path} is a zip that {error}. Unpack the ROM yourself.") from error


def recognise(name: str, data: bytes) -> Release:
    """Returns the release that `data` is.

    Raises:
        RomError: It is none. The message says what it is instead.
    """
    sha1 = hashlib.sha1(data, usedforsecurity=False).hexdigest()
    for release in RELEASES:
        if release.sha1 == sha1:
            return release
    titles = ", ".join(dict.fromkeys(r.title for r in RELEASES if r.bundled is None))
    supported = f"Supported: unmodified English {titles}."
    if what := describe_rom(data):
        raise RomError(f"{name} is {what}. {supported}")
    raise UnrelatedFileError(f"{name} is not a Game Boy or GBA ROM. {supported}")


def _first_bytes(path: Path) -> bytes:
    try:
        if path.is_file():  # opening a pipe would wait for ever
            with path.open("rb") as file:
                return file.read(4)
    except OSError:  # `read_file` names the cause
        pass
    return b""


def archive_kind(data: bytes) -> str | None:
    """Returns the kind of an archive that is no zip."""
    kinds = _OTHER_ARCHIVES.items()
    return next((kind for kind, (at, signature) in kinds if data.startswith(signature, at)), None)


def describe_rom(data: bytes) -> str | None:
    """Returns what a file is, if it may have been meant for a ROM."""
    if not data:
        return "empty"
    if is_zip(data):
        return "a zip within a zip, which must be unpacked first"
    if kind := archive_kind(data):
        return f"a {kind} archive, which must be unpacked first"
    if _has_header(data, _GBA_CHECKED):
        what = f"the GBA ROM {_title(data[_GBA_TITLE])!r}"
        if language := _GBA_LANGUAGES.get(chr(data[_GBA_LANGUAGE])):
            return f"{what} in {language}"
    elif _has_header(data, _GB_CHECKED):
        what = f"the Game Boy ROM {_title(data[_GB_TITLE])!r}"
        if len(data) < (full := _GB_SIZES.get(data[_GB_SIZE_CODE], 0)):
            return f"{what}, cut short at {len(data):,} of {full:,} bytes"
    else:
        return None
    if len(data).bit_count() != 1:
        return f"{what}, cut short or padded to {len(data):,} bytes"
    return f"{what}: another game, another language, or an altered or cut copy"


def _has_header(data: bytes, checked: slice) -> bool:
    """Both consoles end their header with a byte that makes its sum come out at -0x19."""
    return len(data) >= checked.stop and (sum(data[checked]) + 0x19) % 0x100 == 0


def _title(field: bytes) -> str:
    return field.partition(b"\0")[0].decode("ascii", "replace")
