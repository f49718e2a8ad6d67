"""The game's character set, and the text that stands on its screen."""

from string import ascii_lowercase, ascii_uppercase, digits

NAME_SIZE = 11  # bytes, with the terminator
END = b"\x50"
SCREEN = 0x3A0  # the offset of wTileMap in work RAM
COLUMNS = 20  # characters

_RUNS = {
    0x54: ["POKé"],
    0x6D: ":",
    0x70: "''\"\"·…",
    0x80: ascii_uppercase + "():;[]",
    0xA0: [*ascii_lowercase, "é", "'d", "'l", "'s", "'t", "'v"],
    0xE0: ["'", "PK", "MN", "-", "'r", "'m", "?", "!", "."],
    0xEF: "♂¥\N{MULTIPLICATION SIGN}./,♀" + digits,
}
_CHARACTERS = dict.fromkeys(range(256), " ") | {
    first + i: character for first, run in _RUNS.items() for i, character in enumerate(run)
}
_TOP_LEFT_CORNER, _BOTTOM_RIGHT_CORNER = 0x79, 0x7E
_BORDER_AS_END = bytes.maketrans(bytes(range(_TOP_LEFT_CORNER, _BOTTOM_RIGHT_CORNER + 1)), END * 6)
_TEXT_BOX = SCREEN + 12 * COLUMNS
_TEXT_BOX_END = SCREEN + 18 * COLUMNS - 1
_TEXT_ROWS = range(13, 17)


def decode(data: bytes) -> str:
    """Returns the text up to the first terminator."""
    return data.partition(END)[0].decode("latin-1").translate(_CHARACTERS).strip()


def name_at(ram: bytes, address: int) -> str:
    """Returns the name of a person or a Pokémon."""
    return decode(ram[address : address + NAME_SIZE])


def on_screen(ram: bytes, row: int, left: int, right: int = COLUMNS) -> str:
    """Returns what a row of the screen says from a column on, up to the next box's border."""
    start = SCREEN + row * COLUMNS
    return " ".join(decode(ram[start + left : start + right].translate(_BORDER_AS_END)).split())


def has_text_box(ram: bytes) -> bool:
    """Returns whether the box at the foot of the screen is drawn."""
    return ram[_TEXT_BOX] == _TOP_LEFT_CORNER and ram[_TEXT_BOX_END] == _BOTTOM_RIGHT_CORNER


def in_text_box(ram: bytes) -> str:
    """Returns the lines of that box, joined by a space."""
    return " ".join(filter(None, (on_screen(ram, row, 1) for row in _TEXT_ROWS)))
