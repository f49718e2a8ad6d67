"""Compiling C to a shared library with the Zig toolchain, which pip installs."""

import hashlib
import importlib.util
import os
import platform
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from pokegym.errors import SetupError
from pokegym.files import move_into_place

# A wheel has the engine's source in this package; a checkout has it at its top.
_PLACES = Path(__file__).parent / "engine", Path(__file__).parents[3] / "engine"
ENGINE = next(place for place in _PLACES if place.is_dir())

# The result runs on every CPU of this kind, so that a cluster can share one data folder.
_TARGET = f"{platform.machine()}-linux-gnu" if platform.libc_ver()[0] == "glibc" else "native"
FLAGS = ("-O2", "-shared", "-fPIC", "-fvisibility=hidden", "-ffp-contract=off")
_ZIG_FLAGS = ("-target", _TARGET, "-mcpu=baseline", "-g0")
_SCRATCH = ".build-"


def sources(*patterns: str) -> list[Path]:
    """Returns the engine's files that match any of some patterns."""
    return sorted(path for pattern in patterns for path in ENGINE.glob(pattern))


def digest(inputs: Iterable[bytes]) -> str:
    """Returns a name for what this compiler makes of some inputs."""
    hasher = hashlib.sha256(repr((FLAGS, _ZIG_FLAGS, platform.machine(), _version())).encode())
    for each in inputs:
        hasher.update(hashlib.sha256(each).digest())
    return hasher.hexdigest()[:16]


def compile_library(files: Iterable[Path], library: Path, *flags: str) -> None:
    """Compiles files that include the engine's headers. The library appears whole or not at all.

    Raises:
        OSError: The library's folder cannot be written to.
        SetupError: The compiler failed.
    """
    with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=library.parent) as scratch:
        output = Path(scratch, library.name)
        caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR", "TMPDIR"), scratch)
        command = [_zig(), "cc", *FLAGS, *_ZIG_FLAGS, *flags, f"-I{ENGINE}", *files, "-o", output]
        result = subprocess.run(
            list(map(str, command)),
            env=os.environ | caches,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        if result.returncode:
            cause = result.stderr.decode(errors="replace")[-2000:]
            raise SetupError(f"The native core does not compile in {library.parent}: {cause}")
        move_into_place(output, library)


def remove_unfinished(folder: Path) -> None:
    """Deletes what killed builds left in a folder. The caller holds the lock on building there."""
    for scratch in folder.glob(f"{_SCRATCH}*"):
        shutil.rmtree(scratch, ignore_errors=True)


@cache
def _version() -> str:
    return version("ziglang")


def _zig() -> Path:
    spec = importlib.util.find_spec("ziglang")
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).with_name("zig")
