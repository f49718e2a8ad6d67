import subprocess
import sys

import pytest

from pokegym.emulators import Console, open_emulator
from pokegym.emulators.mgba import find as cores
from pokegym.emulators.mgba import state_format
from pokegym.errors import SetupError, UsageError


def test_importing_pokegym_loads_no_emulator_and_no_torch():
    heavy = "{'pyboy', 'mgba', 'stable_retro', 'sdl2', 'torch', 'ray', 'scipy'}"
    code = f"import sys, pokegym.cli; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_without_mgba_the_message_gives_the_fix_and_game_boy_still_works(rom, monkeypatch):
    monkeypatch.setattr(cores, "libretro_cores", dict)
    with pytest.raises(SetupError, match=r"apt install libretro-mgba.*\[gba\]"):
        open_emulator(Console.GBA, rom("PracticeGBA").data)
    assert open_emulator(Console.GAME_BOY, rom("Practice").data).core.startswith("pyboy 2.7")


@pytest.mark.parametrize("env_id", ["PokegymPractice-v0", "PokemonRed-v0"])
def test_game_boy_envs_need_neither_mgba_nor_a_display(make, monkeypatch, env_id):
    monkeypatch.setattr(cores, "libretro_cores", dict)
    for name in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "POKEGYM_MGBA_CORE"):
        monkeypatch.delenv(name, raising=False)
    env = make(env_id, render_mode="rgb_array")
    env.reset(seed=0)
    env.step(0)
    assert env.render().shape == (144, 160, 3)
    assert env.render().std() > 0


def test_a_core_is_found_by_path_by_variable_and_by_version(rom, session, monkeypatch):
    data = rom("PracticeGBA").data
    for source, path in cores.libretro_cores().items():
        name = session("PracticeGBA", core=source).emulator.core
        assert open_emulator(Console.GBA, data, core=name).core == name
        monkeypatch.setenv("POKEGYM_MGBA_CORE", str(path))
        assert open_emulator(Console.GBA, data).core == name


@pytest.mark.parametrize(
    ("core", "message"),
    [("nowhere.so", "is not a file"), (__file__, "does not load"), ("mgba 0.1", "'mgba 0.1'")],
)
def test_a_wrong_core_is_named(rom, core, message):
    with pytest.raises(SetupError, match=message):
        open_emulator(Console.GBA, rom("PracticeGBA").data, core=core)


def test_game_boy_games_refuse_another_core(rom):
    with pytest.raises(UsageError, match="run on 'native' or 'pyboy'"):
        open_emulator(Console.GAME_BOY, rom("Practice").data, core="system")
    with pytest.raises(SetupError, match=r"pyboy 1\.0 is needed"):
        open_emulator(Console.GAME_BOY, rom("Practice").data, core="pyboy 1.0")


@pytest.mark.parametrize("core", ["system", "stable-retro", "bindings"])
def test_save_memory_goes_back_with_the_state(session, core):
    blank = session("PracticeGBA", core=core).emulator.save_state()
    emulator = session("PracticeGBA", core=core, battery=b"saved").emulator
    assert state_format.split(emulator.save_state(), blank)[1].startswith(b"saved")
    emulator.load_state(blank)
    assert set(state_format.split(emulator.save_state(), blank)[1]) == {0xFF}


USES_A_CAPSULE = """
import datetime, pokegym

datetime.datetime_CAPI.__doc__
with pokegym.Session(pokegym.find_rom("PracticeGBA"), core="bindings") as session:
    session.load(session.emulator.save_state())  # mGBA logs a complaint about the idle DMAs
"""


def test_the_bindings_neither_hang_nor_print_when_the_core_logs(session):
    session("PracticeGBA", core="bindings")
    done = subprocess.run([sys.executable, "-c", USES_A_CAPSULE], capture_output=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
