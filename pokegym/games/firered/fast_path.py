"""The patches for `fidelity="fast"`."""

from pokegym.games.fast_path import FastPath
from pokegym.games.game import Release


def fast_path(release: Release) -> FastPath:
    """Returns the patches of a release."""
    return FastPath()
