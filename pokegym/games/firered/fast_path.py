"""The patches of FireRed and LeafGreen for `fidelity="fast"`, in Thumb code.

A frame ends as the vertical blank begins. The main loop can be at any instruction then, so a patch
to it leaves every address meaning what it meant, and a state carries on with the patch or without.
The interrupt's work is long done by then, so its routines can be replaced whole.
"""

from typing import NamedTuple

from pokegym.games.fast_path import FastPath, Patch, machine_code
from pokegym.games.game import Release

_RELEASES = (("FireRed", 0), ("FireRed", 1), ("LeafGreen", 0), ("LeafGreen", 1))
ROUTINES = {  # offsets in the ROM file, in that order of releases
    "WaitForVBlank": (0x000890, 0x0008A4, 0x000890, 0x0008A4),
    "BuildOamBuffer": (0x006BA8, 0x006BBC, 0x006BA8, 0x006BBC),
    "LoadOam": (0x007320, 0x007334, 0x007320, 0x007334),
    "CopyFromSprites": (0x007720, 0x007734, 0x007720, 0x007734),
    "AffineAnimDelay": (0x007DBC, 0x007DD0, 0x007DBC, 0x007DD0),
    "VBlankCB_Battle": (0x0116F4, 0x011708, 0x0116F4, 0x011708),
    "FieldUpdateBgTilemapScroll": (0x05A5F4, 0x05A608, 0x05A5F4, 0x05A608),
    "TransferPlttBuffer": (0x070474, 0x070488, 0x070474, 0x070488),
    "ReadPlttIntoBuffers": (0x070548, 0x07055C, 0x070548, 0x07055C),
    "SoundMain": (0x1DC020, 0x1DC090, 0x1DBFFC, 0x1DC06C),
    "MPlayMain": (0x1DCA20, 0x1DCA90, 0x1DC9FC, 0x1DCA6C),
    "ply_note": (0x1DCCFC, 0x1DCD6C, 0x1DCCD8, 0x1DCD48),
    "IsPokemonCryPlaying": (0x1DE790, 0x1DE800, 0x1DE76C, 0x1DE7DC),
    "AGBPrintInit": (0x1E37A8, 0x1E3818, 0x1E3784, 0x1E37F4),
}


class _Edit(NamedTuple):
    name: str
    routine: str
    position: int  # bytes into the routine
    replaces: int  # CRC-32
    listing: str


_ALWAYS = (
    _Edit(
        "sleep until the vertical blank",
        "WaitForVBlank",
        0x1A,
        0x9F5A0B3A,
        """
        df02 | swi  2              ; halt until an interrupt, in place of spinning
        8b91 | ldrh r1, [r2, #28]  ; the interrupts that have been served
        07c8 | lsls r0, r1, #31    ; the vertical blank's bit, which the loop goes on to test
        """,
    ),
    # The game waits for effects to end, and an evolution for one to start, so their scores are
    # still followed. Music is followed only while it fades out, which is also waited for.
    _Edit(
        "mix no sound",
        "SoundMain",
        0x00,
        0xEC07E52D,
        """
        b510      | push {r4, lr}
        2004      | movs r0, #4
        0600      | lsls r0, r0, #24    ; the hardware's registers
        8881      | ldrh r1, [r0, #4]
        068a      | lsls r2, r1, #26    ; is the interrupt at line 150 on? It only serves the sound
        d506      | bpl  quiet
        3920      | subs r1, #0x20
        8081      | strh r1, [r0, #4]   ; switch it off,
        2100      | movs r1, #0
        3080      | adds r0, #0x80
        8081      | strh r1, [r0, #4]   ; and the sound hardware,
        3080      | adds r0, #0x80
        8041      | strh r1, [r0, #2]   ; and the timer that feeds it
        4c0b      | quiet: ldr r4, players
        8ca0      | ldrh r0, [r4, #36]  ; the speed of the music's fade
        2800      | cmp  r0, #0
        d002      | beq  first
        0020      | movs r0, r4
        f000 fcec | bl   MPlayMain
        6c60      | first: ldr r0, [r4, #68] ; negative while the first player of effects is idle
        3440      | adds r4, #64
        2800      | cmp  r0, #0
        d402      | bmi  second
        0020      | movs r0, r4
        f000 fce5 | bl   MPlayMain
        6c60      | second: ldr r0, [r4, #68]
        2800      | cmp  r0, #0
        d403      | bmi  done
        2040      | movs r0, #64
        1900      | adds r0, r4
        f000 fcde | bl   MPlayMain
        bd10      | done: pop {r4, pc}
        46c0      | nop
        03007300  | players: .word 0x03007300 ; of music, then two of effects, 64 bytes each
        """,
    ),
    _Edit(
        "run one sound player at a time",
        "MPlayMain",
        0x14,
        0xF53CA2A9,
        "e002 | b .+8 ; past the next one",
    ),
    _Edit("give a note no voice", "ply_note", 0x46, 0x7AB73237, "e0d0 | b .+0x1A4 ; to the return"),
    _Edit(
        "end a cry at once",
        "IsPokemonCryPlaying",
        0x02,
        0x246710B1,
        "2000 | movs r0, #0 ; no voice",
    ),
    # Opening it makes mGBA take a private copy of the ROM, of 32 MB.
    _Edit("open no debugging port", "AGBPrintInit", 0x00, 0x8B93DFE6, "4770 | bx lr"),
)

# New routines, over two that the game never calls. Only unseen frames enter them, and they return
# at once, so no saved state is inside them.
_NEW = (
    # Two invisible sprites stretch without end, for the ripple of reflections.
    _Edit(
        "put off a sprite's matrix",
        "CopyFromSprites",
        0x00,
        0x1B65DAF7,
        """
        200c     | movs r0, #12
        4360     | muls r0, r4
        4909     | ldr  r1, states
        1843     | adds r3, r0, r1     ; the animation of matrix r4
        7898     | ldrb r0, [r3, #2]
        2800     | cmp  r0, #0         ; will the next frame replace this matrix?
        d101     | bne  advance
        0020     | movs r0, r4
        e356     | b    AffineAnimDelay+0x24
        bc03     | advance: pop {r0, r1} ; the step: width and height, then angle
        889a     | ldrh r2, [r3, #4]
        1812     | adds r2, r0
        809a     | strh r2, [r3, #4]   ; width
        0c00     | lsrs r0, r0, #16
        88da     | ldrh r2, [r3, #6]
        1812     | adds r2, r0
        80da     | strh r2, [r3, #6]   ; height
        7a5a     | ldrb r2, [r3, #9]
        1852     | adds r2, r1
        725a     | strb r2, [r3, #9]   ; angle
        e34e     | b    AffineAnimDelay+0x2C
        46c0     | nop
        03000c68 | states: .word 0x03000C68
        """,
    ),
    # A fade often ends a screen, whose last colours must then stay up.
    _Edit(
        "upload colours during a fade",
        "ReadPlttIntoBuffers",
        0x00,
        0x5A823396,
        """
        79e2 | ldrb r2, [r4, #7]
        422a | tst  r2, r5         ; is one running?
        d000 | beq  back
        6081 | str  r1, [r0, #8]   ; start the copy
        e7a2 | back: b TransferPlttBuffer+0x24
        """,
    ),
)

_UNSEEN = (
    _Edit(
        "place and sort no sprites",
        "BuildOamBuffer",
        0x02,
        0xFC64E0E3,
        "e004 | b .+12 ; past three calls",
    ),
    _Edit("list no sprites", "BuildOamBuffer", 0x20, 0xFC64E0E3, "e002 | b .+8 ; past two calls"),
    _Edit("upload no sprite list", "LoadOam", 0x10, 0xE657573B, "e006 | b .+16 ; to the return"),
    _Edit(
        "compute fewer matrices", "AffineAnimDelay", 0x22, 0xC05C6A12, "e49f | b CopyFromSprites"
    ),
    _Edit(
        "upload no colours", "TransferPlttBuffer", 0x22, 0x2EF3DAAD, "e057 | b ReadPlttIntoBuffers"
    ),
    _Edit("scroll no field", "FieldUpdateBgTilemapScroll", 0x00, 0x2594630F, "4770 | bx lr"),
    _Edit(
        "scroll no battle",
        "VBlankCB_Battle",
        0x06,
        0x8777AC3C,
        "e03a | b .+0x78 ; past twelve registers",
    ),
)


def fast_path(release: Release) -> FastPath:
    """Returns a release's patches."""
    column = _RELEASES.index((release.title, release.revision))

    def placed(edit: _Edit) -> Patch:
        offset = ROUTINES[edit.routine][column] + edit.position
        return Patch(edit.name, offset, edit.replaces, machine_code(edit.listing))

    # One frame lists the sprites, and the next uploads and shows them.
    always = tuple(map(placed, (*_ALWAYS, *_NEW)))
    return FastPath(2, always, tuple(map(placed, _UNSEEN)), seen_frames=2)
