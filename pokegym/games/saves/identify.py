"""Identifies, by its content, a file given as an emulator state or a battery save."""

import re

from pokegym.emulators import Console
from pokegym.emulators.mgba import state_format
from pokegym.emulators.native.state import is_native
from pokegym.games.roms.identify import archive_kind, describe_rom

SECTOR_SIZE = 0x1000  # bytes of a GBA's flash memory
SECTOR_SIGNATURE = b"\x25\x20\x01\x08"  # in each sector that a Pokémon game has written

_SIGNATURE_OFFSET = 0xFF8
# VBA Next and Beetle GBA write the last: flash memory, then room for an EEPROM.
_BATTERY_SIZES = (0x2000, 0x8000, 0x10000, 0x20000, 0x22000)  # bytes
_CLOCK_BYTES = 48  # the most that tools append to a battery save
_LEAST_PYBOY_STATE = 0x4000  # bytes of work and video RAM
_USE_SAVE = "Save in the game there, and give that battery save (.sav or .srm) instead"

_OTHER_EMULATORS = {
    "Gambatte": rb"\x00\x01.*wram\x00",
    "VBA-M or VBA Next": rb"[\x01-\x20]\x00\x00\x00[A-Z][ -~]{3}",  # a version, the ROM's title
    "Mednafen (Beetle)": rb"MDFNSVST",
    "gpSP": rb".{0,64}\xde\xc0\xba\x06",
    "SameBoy": rb"EMAS|SAME",
}
_BESS_SIGNATURE = b"BESS"  # ends the states of several Game Boy emulators
_OTHER_FILES = {
    "a PNG picture with no state in it": re.escape(state_format.PNG_SIGNATURE),
    "a picture": rb"\xff\xd8\xff|GIF8[79]a|BM.{4}\x00{4}|RIFF.{4}WEBP",
    "a GameShark save. Import it in an emulator, and give its battery save": rb".{4}SharkPortSave",
}


def is_battery(data: bytes) -> bool:
    """Returns whether a file is a cartridge's save memory, or a part of one."""
    has_size = any(0 <= len(data) - size <= _CLOCK_BYTES for size in _BATTERY_SIZES)
    return is_gba_save(data) or (has_size and not _plain_file(data))


def is_gba_save(data: bytes) -> bool:
    """Returns whether a file has sectors that a Pokémon game for the GBA wrote."""
    if len(data) > _BATTERY_SIZES[-1] + _CLOCK_BYTES:
        return False
    offsets = range(_SIGNATURE_OFFSET, len(data), SECTOR_SIZE)
    return any(data.startswith(SECTOR_SIGNATURE, offset) for offset in offsets)


def other_kind(data: bytes, console: Console) -> str | None:
    """Returns what a file is, unless it looks like a state of this console's cores."""
    if is_native(data):
        return None
    if header := state_format.header(data):
        if header.console is Console.GAME_BOY:
            return f"a Game Boy state of mGBA, and only PyBoy's load here. {_USE_SAVE}"
        return None if console is Console.GBA else "an mGBA state of a GBA game"
    if what := _plain_file(data):
        return what
    for emulator, pattern in _OTHER_EMULATORS.items():
        if re.match(pattern, data, re.DOTALL):
            return f"a state of {emulator}, which only that emulator loads. {_USE_SAVE}"
    if data.endswith(_BESS_SIGNATURE):
        return f"a state of SameBoy, BGB or another emulator that writes BESS. {_USE_SAVE}"
    if kind := archive_kind(data):
        return f"a {kind} archive, which must be unpacked first"
    if len(data).bit_count() == 1 and (what := describe_rom(data)):  # no state has such a size
        return f"no state or save, but {what.partition(':')[0]}"
    # PyBoy has no signature: a version, then whether the boot ROM runs.
    if len(data) > _LEAST_PYBOY_STATE and data[0] and data[1] <= 1:
        return None if console is Console.GAME_BOY else "not an mGBA state; it may be PyBoy's"
    return (
        "no state of PyBoy or mGBA, and no battery save. If another emulator wrote it, save in "
        "the game there and give that battery save (.sav or .srm)"
    )


def _plain_file(data: bytes) -> str | None:
    for what, pattern in _OTHER_FILES.items():
        if re.match(pattern, data, re.DOTALL):
            return what
    is_text = "\ufffd" not in data.decode(errors="replace")
    return "a text file" if is_text and not re.search(rb"[\x00-\x08]", data) else None
