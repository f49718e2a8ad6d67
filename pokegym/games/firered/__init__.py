"""FireRed and LeafGreen, in both revisions."""

from pokegym.emulators import Console
from pokegym.games.game import Game, Release


def _open(release: Release, rom: bytes) -> Game:
    from pokegym.games.firered.game import FireRedGame  # only when somebody plays it

    return FireRedGame(release, rom)


# The order is that of the columns in `symbols.ROM` and `fast_path.ROUTINES`.
RELEASES = (
    Release("FireRed", 0, Console.GBA, "41cb23d8dccc8ebd7c649cd8fbb58eeace6e2fdc", _open),
    Release("FireRed", 1, Console.GBA, "dd5945db9b930750cb39d00c84da8571feebf417", _open),
    Release("LeafGreen", 0, Console.GBA, "574fa542ffebb14be69902d1d36f1ec0a4afd71e", _open),
    Release("LeafGreen", 1, Console.GBA, "7862c67bdecbe21d1d69ce082ce34327e1c6ed5e", _open),
)
