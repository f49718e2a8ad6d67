"""Patches that skip emulated work which no observer sees. They exist in memory only."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Patch:
    """A few replaced bytes of a ROM.

    Attributes:
        name: What it skips.
        offset: Where it lies in the ROM file.
        replaces: CRC-32 of the bytes that it replaces, checked before it is applied.
        code: The new bytes.
    """

    name: str
    offset: int
    replaces: int
    code: bytes


@dataclass(frozen=True, slots=True)
class FastPath:
    """A game's patches for `fidelity="fast"`.

    Attributes:
        version: Raised whenever a change to the patches changes RAM or timing.
        always: Patches that hold from power-on.
        unseen: Patches that are lifted for the last `seen_frames` frames of each press, whether or
            not anyone looks at them. They go in and out between frames, at any instruction.
        seen_frames: Frames of full work that it takes for a picture to come out right.
    """

    version: int = 0
    always: tuple[Patch, ...] = ()
    unseen: tuple[Patch, ...] = ()
    seen_frames: int = 1


def machine_code(listing: str) -> bytes:
    """Returns the bytes of a listing whose lines read `CODE | INSTRUCTION ; COMMENT`.

    The code is a row of little-endian hexadecimal numbers, each as wide as it is written.
    """
    numbers = (number for line in listing.splitlines() for number in line.split("|")[0].split())
    return b"".join(bytes.fromhex(number)[::-1] for number in numbers)
