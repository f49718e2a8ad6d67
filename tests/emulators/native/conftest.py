import pytest

from pokegym.emulators import Console, open_emulator
from pokegym.emulators.mgba.find import libretro_cores
from pokegym.emulators.native.recompiler.cache import CompiledCode


@pytest.fixture
def power_on(monkeypatch):
    """Returns `power_on(console, rom, core)`. The native core compiles none of these ROMs."""
    monkeypatch.setattr(CompiledCode, "build", lambda *_: None)
    opened = []

    def open_one(console, rom, core="native", **options):
        opened.append(open_emulator(console, rom, core=core, sound=False, **options))
        return opened[-1]

    yield open_one
    for emulator in opened:
        emulator.close()


@pytest.fixture
def pair(power_on):
    """Returns `pair(console, rom)`: the native core and its oracle, at power-on."""

    def open_both(console, rom):
        oracle = "pyboy" if console is Console.GAME_BOY else "system"
        if oracle == "system" and oracle not in libretro_cores():
            pytest.skip("needs mGBA 0.10: apt install libretro-mgba")
        return power_on(console, rom), power_on(console, rom, oracle)

    return open_both
