"""Telling what a file is by its content, and saying why it is not a supported ROM."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from pokegym.errors import RomError
from pokegym.files import read_file
from pokegym.games.catalog import releases
from pokegym.games.game import Release

MAX_ROM_BYTES = 32 << 20  # the most that a GBA can address
MAX_ZIP_BYTES = 256 << 20  # of a zip, and of all that is unpacked from it

_ZIP_SIGNATURE = b"PK\x03\x04"
_OTHER_ARCHIVES = {b"7z\xbc\xaf": "7z", b"Rar!": "RAR", b"\x1f\x8b\x08": "gzip"}
_GB_TITLE, _GB_SIZE_CODE, _GB_CHECKED = slice(0x134, 0x143), 0x148, slice(0x134, 0x14E)
_GBA_TITLE, _GBA_LANGUAGE, _GBA_CHECKED = slice(0xA0, 0xAC), 0xAF, slice(0xA0, 0xBE)
_GBA_LANGUAGES = {"J": "Japanese", "D": "German", "F": "French", "I": "Italian", "S": "Spanish"}


def contents(path: Path) -> Iterator[tuple[str, bytes]]:
    """Yields a file's name and bytes or, for a zip, those of each file in it.

    Raises:
        RomError: The file is unreadable or too large, or a damaged zip.
    """
    data = read_file(path, MAX_ZIP_BYTES if zipfile.is_zipfile(path) else MAX_ROM_BYTES, RomError)
    if not data.startswith(_ZIP_SIGNATURE):
        yield str(path), data
        return
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if sum(member.file_size for member in members) > MAX_ZIP_BYTES:
                raise RomError(f"{path} unpacks to more than {MAX_ZIP_BYTES:,} bytes; unzip it.")
            for member in sorted(members, key=lambda member: -member.file_size):
                with archive.open(member) as file:
                    yield f"{member.filename} in {path}", file.read(MAX_ROM_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError) as error:
        raise RomError(f"{path} is a zip that cannot be read ({error}).") from error


def recognise(name: str, data: bytes) -> Release:
    """Returns the release that `data` is.

    Raises:
        RomError: It is none. The message says what it is instead.
    """
    sha1 = hashlib.sha1(data, usedforsecurity=False).hexdigest()
    for release in releases():
        if release.sha1 == sha1:
            return release
    titles = ", ".join(dict.fromkeys(r.title for r in releases() if r.bundled is None))
    raise RomError(f"{name} is {_describe(data)}. Supported: unmodified English {titles}.")


def _describe(data: bytes) -> str:
    if not data:
        return "empty"
    for signature, kind in _OTHER_ARCHIVES.items():
        if data.startswith(signature):
            return f"a {kind} archive, which must be unpacked first"
    if _has_header(data, _GBA_CHECKED):
        what = f"the GBA ROM {_title(data[_GBA_TITLE])!r}"
        if language := _GBA_LANGUAGES.get(chr(data[_GBA_LANGUAGE])):
            return f"{what} in {language}"
    elif _has_header(data, _GB_CHECKED):
        what = f"the Game Boy ROM {_title(data[_GB_TITLE])!r}"
        if len(data) < (full := 0x8000 << data[_GB_SIZE_CODE]):
            return f"{what}, cut short at {len(data):,} of {full:,} bytes"
    else:
        return "not a Game Boy or GBA ROM"
    if len(data).bit_count() != 1:
        return f"{what}, cut short or padded to {len(data):,} bytes"
    return f"{what}: another game, another language, or an altered or cut copy"


def _has_header(data: bytes, checked: slice) -> bool:
    """Both consoles end their header with a byte that makes its sum come out at -0x19."""
    return len(data) >= checked.stop and (sum(data[checked]) + 0x19) % 0x100 == 0


def _title(field: bytes) -> str:
    return field.partition(b"\0")[0].decode("ascii", "replace")
