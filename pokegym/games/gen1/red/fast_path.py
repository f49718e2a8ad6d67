"""The patches of Red and Blue for `fidelity="fast"`. Both have this code at the same offsets.

A frame can end at any instruction, the interrupt's included. So a patch swaps one instruction for
another, or says why its middle is safe, and a state carries on with the patch or without. Waits
stay in their loops, since `waits` knows them by their addresses on the stack.
"""

from pokegym.games.fast_path import FastPath, Patch, machine_code
from pokegym.games.game import Release


def _patch(name: str, offset: int, replaces: int, listing: str) -> Patch:
    return Patch(name, offset, replaces, machine_code(listing))


# These loops spin on the joypad, which is read once a frame. Two give up a part that only the link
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

# The joypad's lines are read over and over, to let them settle. Emulated ones need no time.
_PAD = (
    _patch("read the directions once", 0x00165, 0x5565F342, "18 08 | jr to the last read"),
    _patch("read the buttons once", 0x0017B, 0x5565F342, "18 10 | jr to the last read"),
)

# New routines, in the padding at the end of bank 1. Only unseen frames enter them, and they return
# at once, so no saved state is inside them.
_ROUTINES = (
    # Scenes such as a trainer's "!" load their tiles and then freeze the list of sprites.
    _patch(
        "list sprites after a load of tiles",
        0x07F00,
        0x0FD59B8D,
        """
        fa cfcb | ld a, [wUpdateSpritesEnabled]
        3d      | dec a
        c2 4b15 | jp nz, PrepareOAMData + 6 ; hiding them is never put off
        f8 0c   | ld hl, sp + 12 ; where the interrupted DelayFrame returns to
        2a      | ld a, [hl+]
        ee 6e   | xor low(the end of CopyVideoData)
        c0      | ret nz ; with the carry clear, as ever, for the random generator
        7e      | ld a, [hl]
        ee 18   | xor high(the same)
        c0      | ret nz
        c3 4b1e | jp updateEnabled
        """,
    ),
    _patch(
        "look up a hidden person without a far call",
        0x07F20,
        0xE9EC3DB1,
        """
        f0 da    | ldh a, [hCurrentSpriteOffset]
        cb 37    | swap a
        47       | ld b, a ; the person's number
        21 d5ce  | ld hl, wToggleableObjectList ; pairs of a person and a flag
        2a       | search: ld a, [hl+]
        3c       | inc a
        28 19    | jr z, answer ; the list has ended: not hidden
        3d       | dec a
        b8       | cp b
        2a       | ld a, [hl+]
        20 f7    | jr nz, search
        4f       | ld c, a
        0f 0f 0f | rrca, three times
        e6 1f    | and 31 ; the flag's byte
        c6 a6    | add low(wToggleableObjectFlags) ; all in this one's page
        6f       | ld l, a
        79       | ld a, c
        e6 07    | and 7 ; the flag's bit
        4f       | ld c, a
        0c       | inc c
        7e       | ld a, [hl]
        0f       | shift: rrca
        0d       | dec c
        20 fc    | jr nz, shift
        9f       | sbc a ; not zero if the bit was set
        e0 e5    | answer: ldh [hIsToggleableObjectOff], a
        c9       | ret
        """,
    ),
)

_UNSEEN = (
    _patch("list no sprites", 0x04B0F, 0x64C7FEB0, "c3 7f00 | jp to the first new routine"),
    _patch(
        "look up hidden people quickly",
        0x050DE,
        0x7704D440,
        "cd 7f20 | call the second new routine",
    ),
    # As a battle opens, the game watches the screen's line so as to slide its halves apart.
    _patch("sleep through a frame of the slide", 0x3C0BE, 0x2D2FBF56, "cd 20af | call DelayFrame"),
    _patch("await no second line", 0x3C0C7, 0x37D75180, "21 | ld hl, ... ; in place of the call"),
    _patch("upload no sprite list", 0x02051, 0x37D75180, "01 | ld bc, ... ; in place of the call"),
    _patch("run no sound engine", 0x02074, 0x05900287, "c3 2094 | jp afterMusic"),
)


def fast_path(release: Release) -> FastPath:
    """Returns a release's patches."""
    # One frame lists the sprites, the next uploads them, and the third shows them.
    return FastPath(3, (*_SLEEP, *_BLINK, *_SILENCE, *_PAD, *_ROUTINES), _UNSEEN, seen_frames=3)
