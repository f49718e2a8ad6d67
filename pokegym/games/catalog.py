"""The table of supported ROMs. A new release is one more row."""

import hashlib
from pathlib import Path

from pokegym.emulators import Console
from pokegym.games.game import Release

_GB, _GBA = Console.GAME_BOY, Console.GBA
_RED = "pokegym.games.gen1.red.game:RedGame"
_FIRERED = "pokegym.games.gen3.firered.game:FireRedGame"
_PRACTICE = "pokegym.games.practice.game:PracticeGame"


def _practice(title: str, console: Console, file: str) -> Release:
    path = Path(__file__).with_name("practice") / file
    sha1 = hashlib.sha1(path.read_bytes()).hexdigest()
    return Release(title, 0, console, sha1, _PRACTICE, bundled=path)


RELEASES = (
    Release("FireRed", 0, _GBA, "41cb23d8dccc8ebd7c649cd8fbb58eeace6e2fdc", _FIRERED, 0xDD88761C),
    Release("FireRed", 1, _GBA, "dd5945db9b930750cb39d00c84da8571feebf417", _FIRERED, 0x84EE4776),
    Release("LeafGreen", 0, _GBA, "574fa542ffebb14be69902d1d36f1ec0a4afd71e", _FIRERED, 0xD69C96CC),
    Release("LeafGreen", 1, _GBA, "7862c67bdecbe21d1d69ce082ce34327e1c6ed5e", _FIRERED, 0xDAFFECEC),
    _practice("Practice", _GB, "practice.gb"),
    _practice("PracticeGBA", _GBA, "practice.gba"),
    Release("Red", 0, _GB, "ea9bcae617fdf159b045185467ae58b2e4a48b9a", _RED),
    Release("Blue", 0, _GB, "d7037c83e1ae5b39bde3c30787637ba1d4c48ce2", _RED),
)
