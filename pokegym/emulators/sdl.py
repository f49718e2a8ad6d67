"""Importing what loads SDL: PyBoy, and the window."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from pokegym.errors import SetupError


@contextmanager
def loading_sdl() -> Iterator[None]:
    """Keeps PySDL2 quiet, and explains the temporary file that its search for SDL needs."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Using SDL2 binaries")
        try:
            yield
        except OSError as error:
            if "temporary directory" not in str(error):
                raise
            raise SetupError(
                "PyBoy and the window need a writable temporary folder, and there is none. "
                "Set TMPDIR to one."
            ) from None
