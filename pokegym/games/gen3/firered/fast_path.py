"""The fast path of FireRed and LeafGreen: where the patches lie in each release."""

from pokegym.games.fast_path import FastPath, Patch, machine_code
from pokegym.games.game import Release
from pokegym.games.gen3.firered.patches import ALWAYS, UNSEEN, Edit
from pokegym.games.gen3.firered.symbols import RELEASES

ROUTINES = {  # offsets in the ROM file, in the order of `RELEASES`
    "VBlankIntr": (0x000724, 0x000738, 0x000724, 0x000738),
    "WaitForVBlank": (0x000890, 0x0008A4, 0x000890, 0x0008A4),
    "ProcessDma3Requests": (0x000C34, 0x000C48, 0x000C34, 0x000C48),
    "BuildOamBuffer": (0x006BA8, 0x006BBC, 0x006BA8, 0x006BBC),
    "LoadOam": (0x007320, 0x007334, 0x007320, 0x007334),
    "SpriteTileAllocBitmapOp": (0x007550, 0x007564, 0x007550, 0x007564),
    "ProcessSpriteCopyRequests": (0x007610, 0x007624, 0x007610, 0x007624),
    "CopyFromSprites": (0x007720, 0x007734, 0x007720, 0x007734),
    "AffineAnimDelay": (0x007DBC, 0x007DD0, 0x007DBC, 0x007DD0),
    "VBlankCB_Battle": (0x0116F4, 0x011708, 0x0116F4, 0x011708),
    "FieldUpdateBgTilemapScroll": (0x05A5F4, 0x05A608, 0x05A5F4, 0x05A608),
    "TransferTilesetAnimsBuffer": (0x06FF54, 0x06FF68, 0x06FF54, 0x06FF68),
    "TransferPlttBuffer": (0x070474, 0x070488, 0x070474, 0x070488),
    "SoundMain": (0x1DC020, 0x1DC090, 0x1DBFFC, 0x1DC06C),
    "MPlayMain": (0x1DCA20, 0x1DCA90, 0x1DC9FC, 0x1DCA6C),
    "ply_note": (0x1DCCFC, 0x1DCD6C, 0x1DCCD8, 0x1DCD48),
    "IsPokemonCryPlaying": (0x1DE790, 0x1DE800, 0x1DE76C, 0x1DE7DC),
    "AGBPrintInit": (0x1E37A8, 0x1E3818, 0x1E3784, 0x1E37F4),
}


def fast_path(release: Release) -> FastPath:
    """Returns a release's patches."""
    column = RELEASES.index(release)

    def placed(edit: Edit) -> Patch:
        offset = ROUTINES[edit.routine][column] + edit.position
        return Patch(edit.name, offset, edit.replaces, machine_code(edit.listing))

    # One frame lists the sprites, and the next uploads and shows them.
    return FastPath(3, tuple(map(placed, ALWAYS)), tuple(map(placed, UNSEEN)), seen_frames=2)
