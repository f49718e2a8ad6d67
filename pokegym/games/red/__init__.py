"""Pokémon Red and Blue."""

from pokegym.emulators import Console
from pokegym.games.game import Game, Release


def _open(release: Release, rom: bytes) -> Game:
    from pokegym.games.red.game import RedGame

    return RedGame(release, rom)


RELEASES = (
    Release("Red", 0, Console.GAME_BOY, "ea9bcae617fdf159b045185467ae58b2e4a48b9a", _open),
    Release("Blue", 0, Console.GAME_BOY, "d7037c83e1ae5b39bde3c30787637ba1d4c48ce2", _open),
)
