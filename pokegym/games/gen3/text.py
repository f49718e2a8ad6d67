"""The game's character set."""

import re
from functools import lru_cache
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

END = b"\xff"
NEW_PAGE = b"\xfb"

_RUNS = {  # the code of the first character -> characters with consecutive codes
    0x00: " ",
    0x1B: "é",
    0x2D: "&+",
    0x34: ("Lv", "=", ";"),
    0x53: ("PK", "MN"),
    0x5B: "%()",
    0x79: "↑↓←→",
    0x85: "<>",
    0xA1: digits + "!?.-·…“”'" + "'♂♀¥,*/" + ascii_uppercase + ascii_lowercase + "▶:",
    0xFA: "  ",  # scroll, new page
    0xFE: " ",  # new line
}
_CHARACTERS = dict.fromkeys(range(256), "") | {
    first + index: character for first, run in _RUNS.items() for index, character in enumerate(run)
}
_BUTTONS = ("A", "B", "L", "R", "START", "SELECT")

# A control code is 0xFC, a command and its arguments. Those that move the pen stand for a space.
_PEN_MOVE = re.compile(rb"\xfc[\x0d\x11-\x13].", re.DOTALL)
_CONTROL = re.compile(
    rb"\xfc(?:\x04...|[\x0b\x10]..|[\x01-\x03\x05\x06\x08\x0c-\x0e\x11-\x14].|.)|[\xf7\xf9\xfd].",
    re.DOTALL,
)
_BUTTON_ICON = re.compile(rb"\xf8(.)", re.DOTALL)
_LINE_BREAK = re.compile(rb"[\xfa\xfe]")
_LETTER_CODES = {letter: code for code, letter in _CHARACTERS.items() if letter in ascii_letters}


@lru_cache(maxsize=2048)
def decode(raw: bytes) -> str:
    """Returns the text up to its end mark, on one line and without control codes."""
    plain = _plain(raw).partition(END)[0]
    return " ".join(plain.decode("latin-1").translate(_CHARACTERS).split())


@lru_cache(maxsize=256)
def last_page(printed: bytes, lines: int) -> str:
    """Returns what is left in a box of so many lines after some text has gone through it."""
    page = _plain(printed).rpartition(NEW_PAGE)[2]
    return decode(b"\0".join(_LINE_BREAK.split(page)[-lines:]))


def _plain(raw: bytes) -> bytes:
    plain = _CONTROL.sub(lambda code: b"\0" if _PEN_MOVE.match(code[0]) else b"", raw)
    return _BUTTON_ICON.sub(_spell_button, plain)


def _spell_button(icon: re.Match[bytes]) -> bytes:
    number = icon[1][0]
    name = _BUTTONS[number] if number < len(_BUTTONS) else "PAD"
    return bytes(_LETTER_CODES[letter] for letter in name)
