"""mGBA's state files: the machine's bytes, followed by tagged extras such as the save memory."""

import struct
import zlib
from collections.abc import Iterator

from pokegym.errors import StateError

MACHINE_SIZE = 0x61000  # bytes, in every version of mGBA
OAM_OFFSET = 0xC00  # within the machine
SAVE_SIZE = 0x20000  # bytes of the largest save chip

_HEADER = struct.Struct("<I4xI4x12s4s")  # magic and version, ROM's CRC-32, title, game code
HEADER_SIZE = _HEADER.size
_MAGIC, _VERSION_MASK = 0x01000000, 0xFF
_EXTRA = struct.Struct("<Iiq")  # tag, size, offset; a tag of 0 ends the list
_SAVE_TAG = 2
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PNG_CHUNK = struct.Struct(">I4s")


def join(machine: bytes, save: bytes) -> bytes:
    """Returns a state that holds both, which mGBA itself can load."""
    extra = _EXTRA.pack(_SAVE_TAG, len(save), MACHINE_SIZE + 2 * _EXTRA.size)
    return b"".join((machine, extra, bytes(_EXTRA.size), save))


def split(state: bytes, own: bytes) -> tuple[bytes, bytes]:
    """Returns the machine and the save memory in a state, raw or saved as a PNG by the mGBA app.

    Args:
        state: The file's bytes.
        own: The start of a state of the core and game that are to load it.

    Raises:
        StateError: It is no state, or one of another game or a newer core.
    """
    machine, save = _split_png(state) if state.startswith(_PNG_SIGNATURE) else _split_raw(state)
    if len(machine) != MACHINE_SIZE:
        raise StateError("The file is not an mGBA state, or it is cut short.")
    version, checksum, title, code = _HEADER.unpack_from(machine)
    own_version, own_checksum, own_title, own_code = _HEADER.unpack_from(own)
    if version & ~_VERSION_MASK != _MAGIC:
        raise StateError("The file is not an mGBA state.")
    if (title, code) != (own_title, own_code):
        name = title.rstrip(b"\0").decode("ascii", "replace")
        raise StateError(f"The state is of another game, {name!r}.")
    if checksum != own_checksum:
        raise StateError("The state is of another revision of this game, or of an altered ROM.")
    if version > own_version:
        raise StateError("The state is from a newer mGBA than this core; install a newer core.")
    return machine, pad_save(save)


def pad_save(save: bytes) -> bytes:
    """Returns save memory at its full size, without the clock data that some tools append."""
    return save[:SAVE_SIZE].ljust(SAVE_SIZE, b"\xff")


def _split_raw(state: bytes) -> tuple[bytes, bytes]:
    for position in range(MACHINE_SIZE, len(state) - _EXTRA.size + 1, _EXTRA.size):
        tag, size, offset = _EXTRA.unpack_from(state, position)
        if tag == _SAVE_TAG:
            if not 0 <= offset <= offset + size <= len(state):
                raise StateError("The state is cut short.")
            return state[:MACHINE_SIZE], state[offset : offset + size]
        if tag == 0:
            break
    return state[:MACHINE_SIZE], b""


def _split_png(state: bytes) -> tuple[bytes, bytes]:
    machine = save = b""
    for kind, body in _png_chunks(state):
        if kind == b"gbAs":
            machine = body
        elif kind == b"gbAx" and int.from_bytes(body[:4], "little") == _SAVE_TAG:
            save = body[8:]
    try:
        # One byte more than a machine has is enough to tell that it is none.
        return _inflate(machine, MACHINE_SIZE + 1), _inflate(save, SAVE_SIZE)
    except zlib.error as error:
        raise StateError("The state is damaged: its data does not decompress.") from error


def _inflate(data: bytes, limit: int) -> bytes:
    return zlib.decompressobj().decompress(data, limit)


def _png_chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    position = len(_PNG_SIGNATURE)
    while position + _PNG_CHUNK.size <= len(png):
        size, kind = _PNG_CHUNK.unpack_from(png, position)
        position += _PNG_CHUNK.size
        if position + size > len(png):
            raise StateError("The state is cut short.")
        yield kind, png[position : position + size]
        position += size + 4  # the chunk's checksum
