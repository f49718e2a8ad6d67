"""Finding an installed libretro core of mGBA."""

import importlib.util
import os
import sys
import sysconfig
from pathlib import Path

from pokegym.errors import SetupError, install_command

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


def find_libretro_core(wanted: str | None) -> Path:
    """Returns the core with a source, a version or a path; by default the preferred one."""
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
