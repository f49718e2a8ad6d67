"""Where pokegym keeps its files, and how it reads and writes them safely."""

import errno
import os
import re
import reprlib
import secrets
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from pokegym.errors import PokegymError, SetupError, StateError, UsageError

HOME_VARIABLE = "POKEGYM_HOME"

StrPath = str | os.PathLike[str]


def user_path(path: StrPath) -> Path:
    """Returns a path as the user typed it, with `~` expanded where that names a home folder."""
    if not isinstance(path, str | os.PathLike) or path == "" or "\0" in str(path):
        raise UsageError(f"A path is needed, not {reprlib.repr(path)}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111  # pathlib's raises for "~notes.txt"


def home() -> Path:
    """Returns the user's data folder, which holds the imported ROMs and the start states."""
    moved = os.environ.get(HOME_VARIABLE)
    return user_path(moved) if moved else platformdirs.user_data_path("pokegym", False)


def read_file(path: Path, limit: int, error: type[PokegymError]) -> bytes:
    """Returns a file's bytes; a missing one, or one of more than `limit`, raises `error`."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise error(f"{path} is not a file.")
        if status.st_size > limit:
            raise error(f"{path} is too large: {status.st_size:,} bytes, the limit is {limit:,}.")
        return path.read_bytes()
    except OSError as cause:
        raise error(f"Cannot read {path}: {cause.strerror}.") from cause


def refuse_links(folder: Path, *names: str) -> None:
    """Raises `StateError` at a symbolic link among a folder's entries, which may lead anywhere."""
    for name in names:
        if os.path.islink(folder / name):  # noqa: PTH114  # pathlib's raises if it may not look
            raise StateError(
                f"{folder / name} is a link, which pokegym does not follow. Replace it with a copy."
            )


def write_file(path: Path, data: bytes, *, synced: bool = True) -> None:
    """Writes a whole file or leaves the old one, through a kill, a full disk or a power cut.

    Args:
        path: The file. Its folder is made if need be.
        data: Its content.
        synced: Whether it is on the disk at the return. If not, the caller calls `sync` later.
    """
    partial = path.parent / f".{path.name}.{secrets.token_hex(4)}.partial"
    with writing(path):
        if path.is_dir():
            raise UsageError(f"{path} is a folder; name a file.")
        make_folder(path.parent)
        try:
            partial.write_bytes(data)
            if synced:
                move_into_place(partial, path)
            else:
                partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def make_folder(folder: Path) -> None:
    """Makes a folder and those above it, so that a power cut leaves them. Raises `OSError`."""
    if not folder.is_dir():
        missing = [each for each in (folder, *folder.parents) if not each.exists()]
        folder.mkdir(parents=True, exist_ok=True)
        sync(*(each.parent for each in missing))


def move_into_place(source: Path, target: Path) -> None:
    """Renames a file or a folder once all of it is on the disk. Raises `OSError`."""
    sync(*(source.rglob("*") if source.is_dir() else ()), source)
    source.replace(target)
    sync(target.parent)


def sync(*paths: Path) -> None:
    """Returns when files, or the names in folders, are on the disk. Raises `OSError`."""
    for path in paths:
        try:
            descriptor = os.open(path, os.O_RDONLY if os.name == "posix" else os.O_RDWR)
        except PermissionError:
            if path.is_dir():  # Windows opens no folder, and a folder may be for writing only
                continue
            raise
        try:
            os.fsync(descriptor)
        except OSError as cause:
            if cause.errno not in (errno.EINVAL, errno.ENOTSUP):  # a file system with no sync
                raise
        finally:
            os.close(descriptor)


@contextmanager
def writing(path: object, hint: str = "") -> Iterator[None]:
    """Turns an `OSError` in the block into a `SetupError` that names the path."""
    try:
        yield
    except OSError as cause:
        raise SetupError(f"Cannot write {path}: {cause.strerror or cause}.{hint}") from cause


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


def slug(name: str) -> str:
    """Returns a name as a part of a folder's."""
    return re.sub(r"[^a-z0-9]+", "-", name.lower())[-60:].strip("-")


def new_folder(*names: str) -> Path:
    """Returns a folder under `runs` that does not exist, named after these and the time."""
    stem = "-".join([*filter(None, map(slug, names)), time.strftime("%Y%m%d-%H%M%S")])
    folders = (Path("runs", f"{stem}-{n}" if n > 1 else stem) for n in range(1, 1000))
    return next(folder for folder in folders if not folder.exists())
