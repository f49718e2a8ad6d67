"""Fernwick, the practice game: a small original cartridge for each console, built in cartridge/."""

import hashlib
from pathlib import Path

from pokegym.emulators import Console
from pokegym.games.game import Game, Release


def _open(release: Release, rom: bytes) -> Game:
    from pokegym.games.practice.game import PracticeGame  # only when somebody plays it

    return PracticeGame(release.console, rom)


def _release(title: str, console: Console, file: str) -> Release:
    path = Path(__file__).with_name(file)
    sha1 = hashlib.sha1(path.read_bytes()).hexdigest()
    return Release(title, revision=0, console=console, sha1=sha1, open=_open, bundled=path)


RELEASES = (
    _release("Practice", Console.GAME_BOY, "practice.gb"),
    _release("PracticeGBA", Console.GBA, "practice.gba"),
)
