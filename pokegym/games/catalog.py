"""The supported ROMs, collected from the game folders."""

import importlib
import pkgutil
from functools import cache
from pathlib import Path

from pokegym.games.game import Release


@cache
def releases() -> tuple[Release, ...]:
    """Returns the `RELEASES` of every folder beside this file."""
    folders = [m.name for m in pkgutil.iter_modules([str(Path(__file__).parent)]) if m.ispkg]
    return tuple(
        release
        for folder in folders
        for release in getattr(importlib.import_module(f"{__package__}.{folder}"), "RELEASES", ())
    )
