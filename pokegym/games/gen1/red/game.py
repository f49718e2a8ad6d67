"""The `Game` of Red and Blue."""

from pokegym.games.game import Release
from pokegym.games.gen1.game import Gen1Game
from pokegym.games.gen1.red import addresses, routines
from pokegym.games.gen1.red.fast_path import fast_path
from pokegym.games.gen1.red.milestones import MILESTONES, STORY_FLAGS


class RedGame(Gen1Game):
    """The `Game` of one Red or Blue ROM."""

    milestones = MILESTONES
    story_flags = STORY_FLAGS

    def __init__(self, release: Release, rom: bytes) -> None:
        super().__init__(release, rom, addresses, routines)
        self.fast_path = fast_path(release)
