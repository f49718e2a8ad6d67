"""The patches of Red and Blue for `fidelity="fast"`."""

from pokegym.games.fast_path import FastPath
from pokegym.games.game import Release


def fast_path(release: Release) -> FastPath:
    """Returns a release's patches."""
    return FastPath()
