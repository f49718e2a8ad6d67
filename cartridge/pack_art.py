"""Turns the text pictures in art/ into patterns: `python3 pack_art.py OUT` writes OUT/art.{h,c}.

In a sheet, a line `= A B C` names the pictures drawn side by side under it, and a line that starts
with `;` is a comment. Patterns are 8 by 8 pixels in the Game Boy's format of two bit planes.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

Picture = list[str]

ART = Path(__file__).parent / "art"
SHADES = ".-+#"
BANK = 256  # patterns


def sheet(name: str) -> Iterator[tuple[str, Picture]]:
    """Yields the named pictures of one file."""
    for block in (ART / f"{name}.txt").read_text().split("\n= ")[1:]:
        names, *rows = (line.split() for line in block.splitlines() if line and line[0] != ";")
        for label, *picture in zip(names, *rows, strict=True):
            if len({len(row) for row in picture}) != 1:
                sys.exit(f"art/{name}.txt: the rows of {label} differ in length")
            yield label, picture


def pixel(picture: Picture, x: int, y: int) -> str:
    """Returns one pixel; outside the picture it is clear."""
    return picture[y][x] if 0 <= y < len(picture) and 0 <= x < len(picture[0]) else "."


def letter(glyph: Picture) -> Picture:
    """Puts a glyph on paper, with a shadow to its right."""

    def shade(x: int, y: int) -> str:
        return "#" if pixel(glyph, x, y) == "#" else "+" if pixel(glyph, x - 1, y) == "#" else "-"

    return ["".join(shade(x - 1, y) for x in range(8)) for y in range(8)]


def enlarge(picture: Picture) -> Picture:
    """Triples a picture, rounding off each corner whose two neighbours agree."""

    def shade(x: int, y: int, dx: int, dy: int) -> str:
        beside, above = pixel(picture, x + dx, y), pixel(picture, x, y + dy)
        opposite = pixel(picture, x - dx, y), pixel(picture, x, y - dy)
        if dx and dy and beside == above and beside not in opposite:
            return beside
        return picture[y][x]

    size = range(len(picture) * 3)
    return ["".join(shade(x // 3, y // 3, x % 3 - 1, y % 3 - 1) for x in size) for y in size]


def repeat(picture: Picture) -> Picture:
    """Fills 16 by 16 pixels with a picture."""
    return [(row * 2)[:16] for row in (picture * 2)[:16]]


def cut(picture: Picture) -> Iterator[bytes]:
    """Yields a picture's patterns column by column, which is the order that tall sprites need."""
    for left in range(0, len(picture[0]), 8):
        for top in range(0, len(picture), 8):
            yield bytes(
                sum((SHADES.index(row[left + x]) >> plane & 1) << (7 - x) for x in range(8))
                for row in picture[top : top + 8]
                for plane in (0, 1)
            )


def main(out: Path) -> None:
    """Lays the sheets out in two banks; a letter's pattern is its ASCII code."""
    patterns = [next(cut(letter(["."])))] * (2 * BANK)
    defines = []
    for name, glyph in sheet("font"):
        patterns[ord(name)] = next(cut(letter(glyph)))
    for source, prefix, prepare, at, end in (
        ("panel", "PATTERN", list, 0, 32),
        ("tiles", "TILE", repeat, 128, BANK),
        ("people", "SPRITE", list, BANK, BANK + 40),
        ("creatures", "PORTRAIT", enlarge, BANK + 40, 2 * BANK),
    ):
        for name, picture in sheet(source):
            new = list(cut(prepare(picture)))
            if at + len(new) > end:
                sys.exit(f"art/{source}.txt: no room for {name}")
            defines.append(f"#define {prefix}_{name} {at % BANK}\n")
            patterns[at : at + len(new)] = new
            at += len(new)
    rows = "".join(",".join(map(str, pattern)) + ",\n" for pattern in patterns)
    (out / "art.h").write_text("".join(defines))
    (out / "art.c").write_text(f"const unsigned char art_patterns[] = {{\n{rows}}};\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
