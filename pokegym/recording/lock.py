"""Claiming a folder for one writer."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from pokegym.errors import UsageError
from pokegym.files import make_folder, refuse_links, writing
from pokegym.recording.format.run import LOG, MEMORY

LOCK = ".lock"


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """Creates a folder and locks it, until the block or the process ends."""
    lock = FileLock(folder / LOCK, timeout=0, thread_local=False)
    with writing(folder):
        make_folder(folder)
        refuse_links(folder, LOCK, LOG, MEMORY, "checkpoints", "states", "frames", "pictures")
        try:
            held = lock.acquire()
        except Timeout:
            raise UsageError(f"{folder} is being written already. Use another folder.") from None
    with held:
        yield


def own_folder(folder: Path, marker: str) -> AbstractContextManager[None]:
    """Locks a folder that is empty or has the file `marker`. Any other is left untouched."""
    if folder.is_dir() and not (folder / marker).is_file():
        check_empty(folder)
    refuse_links(folder, *(path.name for path in folder.glob("*")))
    return sole_writer(folder)


def check_empty(folder: Path, *but: str) -> None:
    """Rejects a folder that holds anything besides hidden files and these names."""
    if any(path.name not in but and not path.name.startswith(".") for path in folder.iterdir()):
        raise UsageError(f"{folder} holds other files. Use a new or empty folder.")
