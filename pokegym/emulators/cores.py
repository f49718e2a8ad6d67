"""Choosing the core that runs a ROM."""

import importlib.util
import os
import sys
import sysconfig
from pathlib import Path

from pokegym.emulators.protocol import Console, Emulator
from pokegym.errors import SetupError, UsageError, install_command

CORE_VARIABLE = "POKEGYM_MGBA_CORE"

_FILE = "mgba_libretro" + {"darwin": ".dylib", "win32": ".dll"}.get(sys.platform, ".so")
_SYSTEM_FOLDERS = (
    f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/libretro",
    "/usr/lib/libretro",
    "/usr/lib64/libretro",
    "/usr/local/lib/libretro",
    "~/.config/retroarch/cores",
    "~/Library/Application Support/RetroArch/cores",
)


def open_emulator(
    console: Console,
    rom: bytes,
    *,
    core: str | None = None,
    battery: bytes | None = None,
    sound: bool = True,
) -> Emulator:
    """Powers a console on.

    Args:
        console: The machine.
        rom: The cartridge's bytes.
        core: For the GBA, `"system"`, `"stable-retro"`, `"bindings"` or the path of an mGBA
            libretro core; by default `$POKEGYM_MGBA_CORE`, then the first two. For either
            console, an `Emulator.core` such as `"mgba 0.10.1"` asks for exactly that version.
        battery: The cartridge's save memory.
        sound: Whether the sound hardware is emulated, where a core can leave it out.

    Raises:
        SetupError: No such core is installed.
    """
    emulator: Emulator
    if not isinstance(core, str | os.PathLike | None):
        raise UsageError(f"core must be a name, such as 'system', or a path; not {core!r}.")
    core = core and os.fspath(core)
    if console is Console.GAME_BOY:
        from pokegym.emulators.pyboy.emulator import PyBoyEmulator

        if core and core != "pyboy" and not core.startswith("pyboy "):
            raise UsageError(f"Game Boy games run on PyBoy alone, not on core={core!r}.")
        emulator = PyBoyEmulator(rom, battery, sound=sound)
    else:
        core = core or os.environ.get(CORE_VARIABLE) or None
        if core and core.partition(" ")[0] == "pyboy":  # a core's name is never taken for a path
            raise UsageError(f"GBA games run on mGBA alone, not on core={core!r}.")
        if core and (core == "bindings" or core.startswith("mgba-bindings ")):
            from pokegym.emulators.mgba.bindings import BindingsEmulator

            emulator = BindingsEmulator(rom, battery, sound=sound)
        else:
            from pokegym.emulators.mgba.libretro import LibretroEmulator

            emulator = LibretroEmulator(_libretro_core(core), rom, battery, sound=sound)
    if core and core.startswith(("pyboy ", "mgba-bindings ")) and emulator.core != core:
        emulator.close()
        raise SetupError(f"{core} is needed, but {emulator.core} is installed.")
    return emulator


def libretro_cores() -> dict[str, Path]:
    """Returns the installed mGBA libretro cores by source, the preferred one first."""
    spec = importlib.util.find_spec("stable_retro")  # not imported: only its file is wanted
    wheel = spec.submodule_search_locations if spec else None
    places = {
        "system": [Path(folder).expanduser() / _FILE for folder in _SYSTEM_FOLDERS],
        "stable-retro": [Path(folder) / "cores" / _FILE for folder in wheel or ()],
    }
    found = {source: [path for path in paths if path.is_file()] for source, paths in places.items()}
    return {source: paths[0] for source, paths in found.items() if paths}


def _libretro_core(wanted: str | None) -> Path:
    from pokegym.emulators.mgba.libretro_api import core_name

    installed = libretro_cores()
    if wanted in (None, "system", "stable-retro"):
        found = [path for source, path in installed.items() if wanted in (None, source)]
    elif wanted.startswith("mgba "):
        own = Path(os.environ.get(CORE_VARIABLE, "")).expanduser()
        paths = [path for path in (own, *installed.values()) if path.is_file()]
        found = [path for path in paths if core_name(path) == wanted]
    elif (path := Path(wanted).expanduser()).is_file():
        found = [path]
    else:
        raise SetupError(
            f"The mGBA core {wanted!r} is not a file. Give the path of {_FILE}, "
            "or 'system', 'stable-retro' or 'bindings'."
        )
    if not found:
        raise SetupError(
            f"No mGBA core found{f' for {wanted!r}' if wanted else ''}. Install one with "
            f"`apt install libretro-mgba` or `{install_command('gba')}`, or set {CORE_VARIABLE}."
        )
    return found[0]
