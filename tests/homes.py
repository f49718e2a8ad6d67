"""Data folders for tests."""

from pokegym.emulators.native.library import engine, native_folder

_COMPILED = native_folder()


def new_home(folder):
    """Makes a data folder that has only the usual one's compiled code, and returns its path."""
    engine()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _COMPILED.name).symlink_to(_COMPILED)
    return str(folder)
