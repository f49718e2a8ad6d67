"""The patches of FireRed and LeafGreen for `fidelity="fast"`, in Thumb code.

A frame ends as the vertical blank begins. The main loop can be at any instruction then, so a patch
to it leaves every address meaning what it meant, and a state carries on with the patch or without.
The interrupt's work is long done by then, so its routines can be replaced whole.
"""

from typing import NamedTuple


class Edit(NamedTuple):
    """A `Patch`, placed by its routine and so the same in every release."""

    name: str
    routine: str
    position: int  # bytes into the routine
    replaces: int  # CRC-32
    listing: str


_IDLING_AND_SOUND = (
    Edit(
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
    # A battle leaves the interrupt of every line on, with nothing to do. The one at line 150 only
    # serves the sound. This takes the place of two copies that the game makes for debugging.
    Edit(
        "take no idle interrupts",
        "VBlankIntr",
        0x46,
        0x81968398,
        """
        4c14 | ldr  r4, [pc, #80]
        3c02 | subs r4, #2         ; DISPSTAT
        6928 | ldr  r0, [r5, #16]  ; the routine to run at each line
        2108 | movs r1, #0x08      ; the vertical blank's interrupt alone
        2800 | cmp  r0, #0
        d000 | beq  set
        2118 | movs r1, #0x18      ; and that of the lines
        7021 | set: strb r1, [r4]
        """,
    ),
    # The game waits for effects to end, and an evolution for one to start, so their scores are
    # still followed. Music is followed only while it fades out, which is also waited for.
    Edit(
        "mix no sound",
        "SoundMain",
        0x00,
        0x8079E7D7,
        """
        b510      | push {r4, lr}
        480f      | ldr  r0, timer
        8841      | ldrh r1, [r0, #2]
        2900      | cmp  r1, #0
        d003      | beq  quiet
        2100      | movs r1, #0
        8041      | strh r1, [r0, #2]   ; stop the timer that feeds the speaker
        3880      | subs r0, #0x80
        8081      | strh r1, [r0, #4]   ; and switch the sound hardware off
        4c0c      | quiet: ldr r4, players
        8ca0      | ldrh r0, [r4, #36]  ; the speed of the music's fade
        2800      | cmp  r0, #0
        d002      | beq  first
        0020      | movs r0, r4
        f000 fcf0 | bl   MPlayMain
        6c60      | first: ldr r0, [r4, #68] ; negative while the first player of effects is idle
        3440      | adds r4, #64
        2800      | cmp  r0, #0
        d402      | bmi  second
        0020      | movs r0, r4
        f000 fce9 | bl   MPlayMain
        6c60      | second: ldr r0, [r4, #68]
        2800      | cmp  r0, #0
        d403      | bmi  done
        2040      | movs r0, #64
        1900      | adds r0, r4
        f000 fce2 | bl   MPlayMain
        bd10      | done: pop {r4, pc}
        46c0      | nop
        04000100  | timer: .word 0x04000100
        03007300  | players: .word 0x03007300 ; of music, then two of effects, 64 bytes each
        """,
    ),
    Edit(
        "run one sound player at a time",
        "MPlayMain",
        0x14,
        0xF53CA2A9,
        "e002 | b .+8 ; past the next one",
    ),
    Edit("give a note no voice", "ply_note", 0x46, 0x7AB73237, "e0d0 | b .+0x1A4 ; to the return"),
    Edit(
        "end a cry at once",
        "IsPokemonCryPlaying",
        0x02,
        0x246710B1,
        "2000 | movs r0, #0 ; no voice",
    ),
    # Opening it makes mGBA take a private copy of the ROM, of 32 MB.
    Edit("open no debugging port", "AGBPrintInit", 0x00, 0x8B93DFE6, "4770 | bx lr"),
)

# New routines replace ones that the game never calls. Only unseen frames enter this one, and it
# returns at once, so no saved state is inside it.
_NEW = (
    # Two invisible sprites stretch without end, for the ripple of reflections.
    Edit(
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
)

# mGBA makes an event of each halfword that DMA moves. The BIOS's CpuFastSet moves sixteen at once.
_COPIES = (
    Edit(
        "copy r2 bytes from r0 to r1 (new)",
        "SpriteTileAllocBitmapOp",
        0x00,
        0xA6CA964B,
        """
        0003 | movs r3, r0
        430b | orrs r3, r1
        079b | lsls r3, r3, #30    ; both aligned to words?
        d104 | bne  slowly
        06d3 | lsls r3, r2, #27    ; a multiple of 32 bytes?
        d102 | bne  slowly
        0892 | lsrs r2, r2, #2
        df0c | swi  12             ; CpuFastSet
        4770 | bx   lr
        0852 | slowly: lsrs r2, r2, #1
        df0b | swi  11             ; CpuSet
        4770 | bx   lr
        """,
    ),
    Edit(
        "copy sprites' tiles in blocks",
        "ProcessSpriteCopyRequests",
        0x1A,
        0xB9D21881,
        """
        220c      | movs r2, #12
        4362      | muls r2, r4
        1992      | adds r2, r6         ; request r4
        6810      | ldr  r0, [r2]
        6851      | ldr  r1, [r2, #4]
        8912      | ldrh r2, [r2, #8]
        f7ff ff8b | bl   SpriteTileAllocBitmapOp
        e001      | b    .+6            ; past the slow copy
        """,
    ),
    Edit(
        "copy backgrounds in blocks",
        "ProcessDma3Requests",
        0x14C,
        0xCFCA5A33,
        """
        890a      | ldrh r2, [r1, #8]
        6808      | ldr  r0, [r1]
        6849      | ldr  r1, [r1, #4]
        f006 fbe3 | bl   SpriteTileAllocBitmapOp
        e053      | b    ProcessDma3Requests+0x200
        """,
    ),
    Edit(
        "copy moving scenery in blocks",
        "TransferTilesetAnimsBuffer",
        0x16,
        0x99BBA0E0,
        """
        b40a      | push {r1, r3}
        890a      | ldrh r2, [r1, #8]
        6808      | ldr  r0, [r1]
        6849      | ldr  r1, [r1, #4]
        f797 faed | bl   SpriteTileAllocBitmapOp
        bc0a      | pop  {r1, r3}
        e000      | b    .+4
        """,
    ),
    Edit(
        "test for a fade, which unseen frames act on",
        "TransferPlttBuffer",
        0x08,
        0x93778862,
        """
        4229 | tst  r1, r5         ; are uploads switched off?
        d11a | bne  TransferPlttBuffer+0x42
        79e1 | ldrb r1, [r4, #7]
        4229 | tst  r1, r5
        """,
    ),
    Edit(
        "copy colours in blocks",
        "TransferPlttBuffer",
        0x12,
        0xBF8E94E0,
        """
        46c0 | nop
        480d | ldr  r0, [pc, #52]  ; the game's buffer
        2105 | movs r1, #5
        0609 | lsls r1, r1, #24
        006a | lsls r2, r5, #1     ; 256 words
        df0c | swi  12
        46c0 | nop
        46c0 | nop
        46c0 | nop
        2300 | movs r3, #0         ; no upload is pending
        """,
    ),
)

ALWAYS = (*_IDLING_AND_SOUND, *_NEW, *_COPIES)

UNSEEN = (
    Edit(
        "place and sort no sprites",
        "BuildOamBuffer",
        0x02,
        0xFC64E0E3,
        "e004 | b .+12 ; past three calls",
    ),
    Edit("list no sprites", "BuildOamBuffer", 0x20, 0xFC64E0E3, "e002 | b .+8 ; past two calls"),
    Edit("upload no sprite list", "LoadOam", 0x10, 0xE657573B, "e006 | b .+16 ; to the return"),
    Edit("compute fewer matrices", "AffineAnimDelay", 0x22, 0xC05C6A12, "e49f | b CopyFromSprites"),
    # A fade often ends a screen, whose last colours must then stay up.
    Edit(
        "upload colours only in a fade", "TransferPlttBuffer", 0x10, 0xED65EBBF, "d008 | beq .+20"
    ),
    Edit(
        "draw no effects line by line",
        "VBlankIntr",
        0x5C,
        0xF68CC12E,
        """
        2008 | movs r0, #0x08      ; the vertical blank's interrupt alone
        7020 | strb r0, [r4]
        """,
    ),
    Edit("scroll no field", "FieldUpdateBgTilemapScroll", 0x00, 0x2594630F, "4770 | bx lr"),
    Edit(
        "scroll no battle",
        "VBlankCB_Battle",
        0x06,
        0x8777AC3C,
        "e03a | b .+0x78 ; past twelve registers",
    ),
)
