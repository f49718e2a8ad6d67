"""The table of emulator cores. A new core adds one row here, and its adapter in a folder."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from pokegym.emulators.mgba.find import CORE_VARIABLE, find_libretro_core
from pokegym.emulators.patching import PatchedInPlace
from pokegym.emulators.protocol import Console, Emulator, RomPatches
from pokegym.errors import SetupError, UsageError

NATIVE = "native"

Patched = TypeVar("Patched", bound=PatchedInPlace)


@dataclass(frozen=True)
class PowerOn:
    """The arguments of `open_emulator`, with `core` as the name that selected the row."""

    console: Console
    rom: bytes
    core: str
    battery: bytes | None
    sound: bool
    patches: RomPatches

    def patch(self, emulator: Patched) -> Patched:
        """Applies the patches to an emulator that has its own copy of the ROM."""
        emulator.apply_patches(self.rom, self.patches)
        return emulator


@dataclass(frozen=True)
class Core:
    """A row of the table.

    Attributes:
        names: What `core=` can be. The first, followed by a version, is also its `Emulator.core`.
        consoles: The consoles that it emulates.
        open: Makes an emulator. It imports the adapter, so that an unused core is never loaded.
    """

    names: tuple[str, ...]
    consoles: tuple[Console, ...]
    open: Callable[[PowerOn], Emulator]


def _native(request: PowerOn) -> Emulator:
    from pokegym.emulators.native.emulator import NativeEmulator

    return NativeEmulator(request.console, request.rom, request.battery, request.patches)


def _pyboy(request: PowerOn) -> Emulator:
    from pokegym.emulators.pyboy.emulator import PyBoyEmulator

    return request.patch(PyBoyEmulator(request.rom, request.battery, sound=request.sound))


def _libretro(request: PowerOn) -> Emulator:
    from pokegym.emulators.mgba.libretro import LibretroEmulator

    path = find_libretro_core(None if request.core == "mgba" else request.core)
    return request.patch(LibretroEmulator(path, request.rom, request.battery, sound=request.sound))


def _bindings(request: PowerOn) -> Emulator:
    from pokegym.emulators.mgba.bindings import BindingsEmulator

    return request.patch(BindingsEmulator(request.rom, request.battery, sound=request.sound))


_LIBRETRO = Core(("mgba", "system", "stable-retro"), (Console.GBA,), _libretro)
CORES = (
    Core((NATIVE,), (Console.GAME_BOY, Console.GBA), _native),
    Core(("pyboy",), (Console.GAME_BOY,), _pyboy),
    _LIBRETRO,
    Core(("mgba-bindings", "bindings"), (Console.GBA,), _bindings),
)
# A regular expression for any `Emulator.core`. What matches it is never taken as a path.
VERSIONED_NAME = rf"({'|'.join(row.names[0] for row in CORES)}) [\w.+ -]+"


def is_built_in(core: str) -> bool:
    """Returns whether a value of `core=` is a name in the table, and so loads no file it names."""
    return any(core in row.names for row in CORES) or bool(re.fullmatch(VERSIONED_NAME, core))


def full_core(console: Console) -> str:
    """Returns the default among the cores that run any ROM unmodified, with sound."""
    return "pyboy" if console is Console.GAME_BOY else "mgba"


def open_emulator(
    console: Console,
    rom: bytes,
    *,
    core: str | None = None,
    battery: bytes | None = None,
    sound: bool = True,
    patches: RomPatches = RomPatches(),  # noqa: B008  # it is frozen
) -> Emulator:
    """Powers a console on.

    Args:
        console: The machine.
        rom: The cartridge's bytes.
        core: `"pyboy"` or `"mgba"`, which are the defaults, or `"native"`. `"system"`,
            `"stable-retro"`, `"bindings"` or the path of a libretro core picks one mGBA;
            `"mgba"` takes `$POKEGYM_MGBA_CORE`, or else the first two in turn. An
            `Emulator.core` such as `"mgba 0.10.1"` asks for exactly that version.
        battery: The cartridge's save memory.
        sound: Whether the sound hardware is emulated, where a core can leave it out.
        patches: Changes to the ROM in memory.

    Raises:
        SetupError: No such core is installed.
    """
    if not isinstance(core, str | os.PathLike | None):
        raise UsageError(f"core must be a name, such as 'native', or a path; not {core!r}.")
    name = os.fspath(core or full_core(console))
    if name == "mgba":
        name = os.environ.get(CORE_VARIABLE) or name
    word, _, version = name.partition(" ")
    row = next((row for row in CORES if word in row.names), None)  # a name is never a path
    if console not in (row or _LIBRETRO).consoles:
        fitting = " or ".join(repr(row.names[0]) for row in CORES if console in row.consoles)
        raise UsageError(f"{console.label} games run on {fitting}, not on core={name!r}.")
    emulator = (row or _LIBRETRO).open(PowerOn(console, rom, name, battery, sound, patches))
    if row and version and emulator.core != name:
        emulator.close()
        raise SetupError(f"{name} is needed, but {emulator.core} is installed.")
    return emulator
