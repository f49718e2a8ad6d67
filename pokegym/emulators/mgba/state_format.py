"""mGBA's state files: the machine's bytes, followed by tagged extras such as the save memory."""

import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from pokegym.emulators.protocol import Console
from pokegym.errors import StateError

MACHINE_SIZE = 0x61000  # bytes, in every version of mGBA
OAM_OFFSET = 0xC00  # within the machine
SAVE_SIZE = 0x20000  # bytes of the largest save chip

_HEADER = struct.Struct("<I4xI4x12s4s")  # magic and version, ROM's CRC-32, title, game code
HEADER_SIZE = _HEADER.size
_MAGIC, _VERSION_MASK = 0x01000000, 0xFF
_CONSOLES = {_MAGIC: Console.GBA, 0x00400000: Console.GAME_BOY}
# Up to this version the CPU and the memories keep their places, and what was added is the timing of
# sound, DMA and cartridge clocks. So an older core takes such a state if it bears its own number.
_LAST_KNOWN_VERSION = 11
_MAKER, _BIOS = slice(0, 8), slice(4, 8)  # the version and the BIOS's checksum; the latter alone
_RETURN_ADDRESS, _PROGRAM_COUNTER = slice(0x58, 0x5C), slice(0x5C, 0x60)
_FETCHED = slice(0x2F8, 0x300)  # the next two instructions
_TITLE, _CODE = slice(0xA0, 0xAC), slice(0xAC, 0xB0)  # in a ROM
_VECTORS_END, _BIOS_END = 0x20, 0x4000  # addresses
_EXTRA = struct.Struct("<Iiq")  # tag, size, offset; a tag of 0 ends the list
_SAVE_TAG = 2
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PNG_CHUNK = struct.Struct(">I4s")


class Header(NamedTuple):
    """The machine that a state is of and, for a GBA, the CRC-32 of its ROM."""

    console: Console
    crc32: int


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
        StateError: It is no state, or one of another game or of an unknown version.
    """
    machine, save = _split(state)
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
    if version > max(own_version, _MAGIC + _LAST_KNOWN_VERSION):
        raise StateError(
            "The state is from a newer mGBA than this core. Use the in-game save, or give that "
            "mGBA's libretro core as core=PATH."
        )
    if machine[_MAKER] != own[_MAKER]:
        machine = _adapted(machine, min(version, own_version))
    return machine, pad_save(save)


def header_for(rom: bytes) -> bytes:
    """Returns the start of a state of a ROM, in the newest version that is known."""
    return _HEADER.pack(_MAGIC + _LAST_KNOWN_VERSION, zlib.crc32(rom), rom[_TITLE], rom[_CODE])


def header(state: bytes) -> Header | None:
    """Returns what a file says of itself, if it begins as a state of mGBA does."""
    machine = _split_png(state)[0] if state.startswith(PNG_SIGNATURE) else state
    if len(machine) < _HEADER.size:
        return None
    version, checksum, *_ = _HEADER.unpack_from(machine)
    console = _CONSOLES.get(version & ~_VERSION_MASK)
    return console and Header(console, checksum)


def is_in_other_bios(machine: bytes, own: bytes) -> bool:
    """Returns whether a machine was running the code of a BIOS that this core does not have."""
    address = int.from_bytes(machine[_PROGRAM_COUNTER], "little")
    if address < _VECTORS_END:  # an interrupt begins, and will return to what it interrupted
        address = int.from_bytes(machine[_RETURN_ADDRESS], "little")
    return address < _BIOS_END and machine[_BIOS] != own[_BIOS]


def pad_save(save: bytes) -> bytes:
    """Returns save memory at its full size, without the clock data that some tools append."""
    return save[:SAVE_SIZE].ljust(SAVE_SIZE, b"\xff")


def _adapted(machine: bytes, version: int) -> bytes:
    """Returns the machine of another mGBA or BIOS in a form that this core takes."""
    adapted = bytearray(machine)
    adapted[:4] = version.to_bytes(4, "little")
    # A frame can end as an interrupt begins, with the other BIOS's jump to its handler fetched.
    if int.from_bytes(machine[_PROGRAM_COUNTER], "little") < _VECTORS_END:
        adapted[_FETCHED] = bytes(8)  # the core then fetches its own
    return bytes(adapted)


def _split(state: bytes) -> tuple[bytes, bytes]:
    return _split_png(state) if state.startswith(PNG_SIGNATURE) else _split_raw(state)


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
    position = len(PNG_SIGNATURE)
    while position + _PNG_CHUNK.size <= len(png):
        size, kind = _PNG_CHUNK.unpack_from(png, position)
        position += _PNG_CHUNK.size
        if position + size > len(png):
            raise StateError("The state is cut short.")
        yield kind, png[position : position + size]
        position += size + 4  # the chunk's checksum
