"""Replacing a folder of results only by a finished one."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pokegym.files import move_into_place, refuse_links


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Yields a path for the new content, which takes the folder's place if the block succeeds.

    After an error the unfinished content stays beside the folder, until the next try.
    """
    new, old = folder.with_name(f"{folder.name}.new"), folder.with_name(f".{folder.name}.old")
    refuse_links(folder.parent, folder.name, new.name, old.name)
    if old.exists() and not folder.exists():  # killed between the two renames below
        old.rename(folder)
    for leftover in (new, old):
        shutil.rmtree(leftover, ignore_errors=True)
    yield new
    if folder.exists():
        folder.rename(old)
    move_into_place(new, folder)
    shutil.rmtree(old, ignore_errors=True)
