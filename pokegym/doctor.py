"""Checking the installation: data folder, ROMs, emulator cores and extras."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from typing import Literal

from pokegym.emulators import Console
from pokegym.emulators.cores import full_core
from pokegym.emulators.mgba.find import CORE_VARIABLE
from pokegym.emulators.native.emulator import NAME
from pokegym.emulators.native.library import engine, library_path
from pokegym.emulators.native.program import Program
from pokegym.emulators.native.recompiler.cache import CompiledCode
from pokegym.errors import PokegymError, RomError, install_command
from pokegym.files import HOME_VARIABLE, home
from pokegym.games.catalog import RELEASES
from pokegym.games.roms.find import Rom, available_roms, find_rom
from pokegym.games.session import Session, checked_patches

_DISTRIBUTION = "pokegym-suite"
_COMPILER = "ziglang"
_COMPILE = "The first use compiles it, or run: pokegym compile"


@dataclass(frozen=True)
class Finding:
    """One check. What is `"missing"` is optional; what is `"broken"` stops pokegym from working."""

    subject: str
    status: Literal["ok", "missing", "broken"]
    detail: str


def check_installation() -> list[Finding]:
    """Returns the result of every check."""
    return [*_name_clash(), _data_folder(), *_roms(), *_native(), *_cores(), *_extras()]


def _name_clash() -> Iterator[Finding]:
    if other := _version("pokegym"):
        yield Finding(
            "name clash",
            "broken",
            f"The unrelated package pokegym {other} uses the same import name. "
            f"Run `pip uninstall pokegym`, then reinstall {_DISTRIBUTION}.",
        )


def _data_folder() -> Finding:
    folder = home()
    nearest = next(
        path for path in (folder, *folder.absolute().parents) if os.access(path, os.F_OK)
    )
    if nearest.is_dir() and os.access(nearest, os.W_OK):
        return Finding("data folder", "ok", str(folder))
    fix = f"Nothing can be imported to {folder} or cached there. Set {HOME_VARIABLE} to move it."
    return Finding("data folder", "missing", fix)


def _roms() -> Iterator[Finding]:
    try:
        found = available_roms()
    except PokegymError as error:
        yield Finding("ROMs", "broken", str(error))
        return
    for title in dict.fromkeys(release.title for release in RELEASES if not release.bundled):
        if paths := [str(rom.path) for rom in found if rom.release.title == title]:
            yield Finding(title, "ok", ", ".join(paths))
        else:
            yield Finding(title, "missing", "Add your own with: pokegym roms import PATH")


def _native() -> Iterator[Finding]:
    """Tells what is compiled, and compiles nothing."""
    if (version := _version(_COMPILER)) is None:
        yield Finding("compiler", "broken", f"The native core needs: pip install {_COMPILER}")
        return
    yield Finding("compiler", "ok", f"{_COMPILER} {version}")
    if not library_path().exists():
        yield Finding("native core", "missing", f"The engine is not compiled. {_COMPILE}")
        return
    try:
        engine()
        yield Finding("native core", "ok", f"{NAME}, {library_path()}")
        yield from map(_compiled_code, available_roms())
    except RomError:  # `_roms` reports it
        pass
    except PokegymError as error:
        yield Finding("native core", "broken", str(error))


def _compiled_code(rom: Rom) -> Finding:
    patches = checked_patches(rom, rom.game.fast_path)
    share = CompiledCode(Program(rom.release.console, rom.data, patches)).share
    subject, detail = f"{rom.release} code", f"{share:.0%} compiled"
    if share == 1:
        return Finding(subject, "ok", detail)
    return Finding(subject, "missing", f"{detail}. {_COMPILE}")


def _cores() -> Iterator[Finding]:
    """Tries the full cores."""
    for release in RELEASES:
        if release.bundled:
            subject = f"{release.console.label} core"
            try:
                with Session(find_rom(release.title), core=full_core(release.console)) as session:
                    session.play(session.game.new_game(session.state))
                    yield Finding(subject, "ok", session.emulator.core)
            except PokegymError as error:
                # Only mGBA is optional, and no longer once the user has named a core.
                optional = release.console is Console.GBA and not os.environ.get(CORE_VARIABLE)
                yield Finding(subject, "missing" if optional else "broken", str(error))


def _extras() -> Iterator[Finding]:
    extras: dict[str, list[str]] = {}
    for requirement in (_version(_DISTRIBUTION) and metadata.requires(_DISTRIBUTION)) or ():
        if match := re.match(r"([\w.-]+).*extra == .([\w-]+)", requirement):
            extras.setdefault(match[2], []).append(match[1])
    extras.pop("dev", None)
    for extra, names in extras.items():
        if absent := [name for name in names if not _version(name)]:
            fix = f"Lacks {', '.join(absent)}. Run: {install_command(extra)}"
            yield Finding(f"extra {extra}", "missing", fix)
        else:
            yield Finding(f"extra {extra}", "ok", ", ".join(f"{n} {_version(n)}" for n in names))


def _version(distribution: str) -> str | None:
    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return None
