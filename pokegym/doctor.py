"""Checking the installation: data folder, ROMs, emulator cores and extras."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from typing import Literal

from pokegym.emulators import Console
from pokegym.emulators.mgba.find import CORE_VARIABLE
from pokegym.errors import PokegymError, install_command
from pokegym.files import HOME_VARIABLE, home
from pokegym.games.catalog import RELEASES
from pokegym.games.roms.find import available_roms, find_rom
from pokegym.games.session import Session

_DISTRIBUTION = "pokegym-suite"


@dataclass(frozen=True)
class Finding:
    """One check. What is `"missing"` is optional; what is `"broken"` stops pokegym from working."""

    subject: str
    status: Literal["ok", "missing", "broken"]
    detail: str


def check_installation() -> list[Finding]:
    """Returns the result of every check."""
    return [*_name_clash(), _data_folder(), *_roms(), *_cores(), *_extras()]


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


def _cores() -> Iterator[Finding]:
    for release in RELEASES:
        if release.bundled:
            subject = f"{release.console.label} core"
            try:
                with Session(find_rom(release.title)) as session:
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
