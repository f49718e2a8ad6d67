"""The patches of Red and Blue for `fidelity="fast"`. Both have this code at the same offsets.

A frame can end at any instruction, the interrupt's included. So a patch swaps one instruction for
another, or says why its middle is safe, and a state carries on with the patch or without. Waits
stay in their loops, since `waits` knows them by their addresses on the stack.
"""

from pokegym.games.fast_path import FastPath, Patch, machine_code
from pokegym.games.game import Release


def _patch(name: str, offset: int, replaces: int, listing: str) -> Patch:
    return Patch(name, offset, replaces, machine_code(listing))


# These loops spin on the pad, which is read once a frame. Two give up a part that only the link
# cable needs.
_SLEEP = (
    _patch(
        "sleep while text waits", 0x03888, 0x7704D440, "cc 20af | call z, DelayFrame ; no press"
    ),
    _patch("sleep while a menu waits", 0x03AF9, 0x6EEA5278, "cd 20af | call DelayFrame"),
    _patch(
        "sleep between letters",
        0x038FB,
        0x0EB49EEC,
        """
        e6 03   | and A | B
        20 06   | jr nz, hurry
        00      | nop
        cd 20af | call DelayFrame ; entered at its address, it is xor a and a jump not taken
        """,
    ),
)

# The arrow under a text counts turns of those loops, which are frames now.
_BLINK = (
    _patch("time the arrow in frames, shown", 0x03C10, 0x49662D3D, "00 | nop ; no inner count"),
    _patch("time the arrow in frames, hidden", 0x03C2A, 0x49662D3D, "00 | nop ; no inner count"),
    _patch("show a text's arrow", 0x0386E, 0xE97FACB7, "3e 20 | ld a, 32 ; frames"),
    _patch("show a menu's arrow", 0x03ACB, 0xE97FACB7, "3e 20 | ld a, 32"),
    _patch("hide the arrow", 0x03C1E, 0xE97FACB7, "3e 20 | ld a, 32"),
    _patch("show the arrow again", 0x03C34, 0xE97FACB7, "3e 20 | ld a, 32"),
)

# No sound starts, so a wait for one ends at once. Each of the three copies of the engine only
# stops what a loaded state was playing.
_STOP_CHANNEL = """
    70 | ld [hl], b ; zero: the channel has no sound
    af | xor a      ; so it is passed over
"""
_SILENCE = (
    _patch("start no sound", 0x023E7, 0x90DFC8FC, "18 3c | jr done"),
    _patch("stop the field's sounds", 0x0910B, 0xB8D770CC, _STOP_CHANNEL),
    _patch("stop the battle's sounds", 0x21881, 0xB8D770CC, _STOP_CHANNEL),
    _patch("stop the other sounds", 0x7D17F, 0xB8D770CC, _STOP_CHANNEL),
    _patch("await no chime in the Safari Zone", 0x1E9C7, 0x103C7CE5, "20 00 | jr nz, next"),
)

_UNSEEN = (
    _patch("list no sprites", 0x04B1F, 0x72080DF5, "c9 | ret"),
    _patch("upload no sprite list", 0x02051, 0x37D75180, "01 | ld bc, ... ; in place of the call"),
    _patch("run no sound engine", 0x02074, 0x05900287, "c3 2094 | jp afterMusic"),
)


def fast_path(release: Release) -> FastPath:
    """Returns a release's patches."""
    # One frame lists the sprites, the next uploads them, and the third shows them.
    return FastPath(1, (*_SLEEP, *_BLINK, *_SILENCE), _UNSEEN, seen_frames=3)
