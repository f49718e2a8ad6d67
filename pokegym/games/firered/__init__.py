"""FireRed and LeafGreen, in both revisions."""

from pokegym.emulators import Console
from pokegym.games.game import Game, Release


def _open(release: Release, rom: bytes) -> Game:
    from pokegym.games.firered.game import FireRedGame  # only when somebody plays it

    return FireRedGame(release, rom)


# The order is that of the columns in `symbols.ROM` and `fast_path.ROUTINES`.
_ROMS = (  # title, revision, SHA-1, CRC-32
    ("FireRed", 0, "41cb23d8dccc8ebd7c649cd8fbb58eeace6e2fdc", 0xDD88761C),
    ("FireRed", 1, "dd5945db9b930750cb39d00c84da8571feebf417", 0x84EE4776),
    ("LeafGreen", 0, "574fa542ffebb14be69902d1d36f1ec0a4afd71e", 0xD69C96CC),
    ("LeafGreen", 1, "7862c67bdecbe21d1d69ce082ce34327e1c6ed5e", 0xDAFFECEC),
)
RELEASES = tuple(
    Release(title, revision, Console.GBA, sha1, _open, crc32=crc32)
    for title, revision, sha1, crc32 in _ROMS
)
