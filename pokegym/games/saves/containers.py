"""What other tools wrap around a state or a battery save: gzip, and RetroArch's two formats."""

import zlib
from contextlib import suppress
from struct import Struct
from struct import error as StructError  # noqa: N812

from pokegym.errors import StateError

MAX_STATE_BYTES = 4 << 20  # several times the largest state of either console

_GZIP_SIGNATURE = b"\x1f\x8b\x08"
_GZIP_FORMAT = zlib.MAX_WBITS | 16
_RZIP_SIGNATURE, _RZIP_VERSION = b"#RZIPv", b"\x01#"
_RZIP_HEADER = Struct("<12xQ")  # the size of all the content
_CHUNK_SIZE = Struct("<I")  # before each zlib stream
_RASTATE_SIGNATURE, _RASTATE_VERSION = b"RASTATE", b"\x01"
_BLOCK = Struct("<4sI")  # kind and size; the content is padded to a multiple of this header


def unpack(data: bytes, name: str) -> bytes:
    """Returns the core's own state, or the save memory, in a file's bytes.

    Raises:
        StateError: It is damaged, empty or too large.
    """
    if data.startswith(_GZIP_SIGNATURE):
        data = _gunzip(data, name)
    if data.startswith(_RZIP_SIGNATURE):
        _check_version(data, _RZIP_SIGNATURE + _RZIP_VERSION, name)
        data = _unrzip(data, name)
    if data.startswith(_RASTATE_SIGNATURE) and len(data) <= MAX_STATE_BYTES:
        _check_version(data, _RASTATE_SIGNATURE + _RASTATE_VERSION, name)
        data = _core_block(data, name)
    if not 0 < len(data) <= MAX_STATE_BYTES:
        cause = f"over {MAX_STATE_BYTES:,} bytes, too large for a state" if data else "empty"
        raise StateError(f"{name} is {cause}.")
    return data


def _check_version(data: bytes, known: bytes, name: str) -> None:
    if not known.startswith(data[: len(known)]):
        raise StateError(
            f"{name} is in a newer format of RetroArch. Use the in-game save, written with "
            "SaveRAM compression off."
        )


def _gunzip(data: bytes, name: str) -> bytes:
    """Returns the content of a gzip file, or enough of it to be too large."""
    unpacker = zlib.decompressobj(_GZIP_FORMAT)
    with suppress(zlib.error):
        content = unpacker.decompress(data, MAX_STATE_BYTES + 1)
        if unpacker.eof or len(content) > MAX_STATE_BYTES:
            return content
    raise StateError(f"{name} is a gzip file that is damaged or cut short.")


def _unrzip(data: bytes, name: str) -> bytes:
    """Returns the content of an RZIP file, or enough of it to be too large."""
    with suppress(zlib.error, StructError):
        wanted = min(_RZIP_HEADER.unpack_from(data)[0], MAX_STATE_BYTES + 1)
        content, position = bytearray(), _RZIP_HEADER.size
        while len(content) < wanted:
            start = position + _CHUNK_SIZE.size
            position = start + _CHUNK_SIZE.unpack_from(data, position)[0]
            unpacker = zlib.decompressobj()
            chunk = unpacker.decompress(data[start:position], MAX_STATE_BYTES + 1 - len(content))
            content += chunk
            if len(content) <= MAX_STATE_BYTES and not (chunk and unpacker.eof):
                break
        else:
            return bytes(content)
    raise StateError(f"{name} is a compressed file of RetroArch that is damaged or cut short.")


def _core_block(data: bytes, name: str) -> bytes:
    position = len(_RASTATE_SIGNATURE + _RASTATE_VERSION)
    while position + _BLOCK.size <= len(data):
        kind, size = _BLOCK.unpack_from(data, position)
        position += _BLOCK.size
        if kind == b"MEM " and position + size <= len(data):
            return data[position : position + size]
        position += size + -size % _BLOCK.size
    raise StateError(f"{name} is a state of RetroArch that is damaged or cut short.")
