"""States and saves from other tools, given as `start=`."""

import gzip
import os
import struct
import zlib
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

from pokegym.emulators import Button
from pokegym.emulators.mgba import state_format
from pokegym.emulators.native import state as native
from pokegym.errors import StateError
from pokegym.games.parts import Mode
from pokegym.games.saves import child, external
from pokegym.skills import Skills
from tests.games.bombs import allocates_under

PRACTICE = ["PokegymPractice-v0", "PokegymPracticeGBA-v0"]
FULL = dict.fromkeys((PRACTICE[0], "PokemonRed-v0"), "pyboy") | dict.fromkeys(
    (PRACTICE[1], "PokemonFireRed-v0", "PokemonLeafGreen-v0"), "mgba"
)

# The practice game after a step to the right in the bedroom, as those versions of PyBoy saved it.
PYBOY_STATES = Path(__file__).with_name("pyboy_states")


def core_of(kind, env_id):
    return FULL[env_id] if kind == "full" else kind


def place(env):
    state = env.game_state()
    return state.map_id, state.x, state.y, state.facing


def written(tmp_path, data):
    (tmp_path / "my state").write_bytes(data)
    return tmp_path / "my state"


def bare_state(env, seed=3):
    env.reset(seed=seed)
    return env.session.emulator.save_state()


def as_png(state, padding=0, copies=1):
    def chunk(kind, body):
        return struct.pack(">I4s", len(body), kind) + body + zlib.crc32(kind + body).to_bytes(4)

    machine = zlib.compress(state[: state_format.MACHINE_SIZE] + bytes(padding), 1)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"gbAs", machine) * copies + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    ("env_id", "pack"), [(PRACTICE[0], bytes), (PRACTICE[1], gzip.compress), (PRACTICE[1], as_png)]
)
@pytest.mark.parametrize("kind", ["native", "full"])
def test_a_bare_state_loads_and_is_never_moved(make, tmp_path, env_id, pack, kind):
    source = make(env_id, core=FULL[env_id])
    data = pack(bare_state(source))
    env = make(env_id, core=core_of(kind, env_id), start=written(tmp_path, data))
    for seed in range(3):
        env.reset(seed=seed)
        assert place(env) == place(source)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [data]


BAD_STATES = {
    "empty": (lambda state: b"", "empty"),
    "cut": (lambda state: state[:100_000], "cut short"),
    "zeros": (lambda state: bytes(len(state)), "Cannot load|damaged"),
    "noise": (lambda state: np.random.default_rng(0).bytes(len(state)), "Cannot load|damaged"),
    "newer": (lambda state: b"\x63" + state[1:], "newer"),
    "cut gzip": (lambda state: gzip.compress(state, 1)[:-20], "gzip file that is damaged or cut"),
    "huge": (lambda state: bytes(5 << 20), "too large"),
}


@pytest.mark.parametrize("env_id", PRACTICE)
@pytest.mark.parametrize("kind", BAD_STATES)
@pytest.mark.parametrize("core", ["native", pytest.param("full", marks=pytest.mark.slow)])
def test_a_bad_state_is_refused_and_the_game_is_unharmed(make, tmp_path, env_id, kind, core):
    spoil, message = BAD_STATES[kind]
    env = make(env_id, core=core_of(core, env_id))
    env.reset(seed=3)
    path = written(tmp_path, spoil(bare_state(make(env_id, core=FULL[env_id]))))
    before = env.session.emulator.memory.digest()
    with pytest.raises(StateError, match=message):
        env.reset(options={"start": path})
    assert env.session.emulator.memory.digest() == before
    assert env.step(0)[4]["frames"] == 24


@pytest.mark.parametrize(
    ("saved", "loading"),
    [
        PRACTICE,
        PRACTICE[::-1],
        ("PokegymPractice-v0", "PokemonRed-v0"),
        ("PokemonFireRed-v0", "PokemonRed-v0"),
        ("PokemonFireRed-v0", "PokemonLeafGreen-v0"),
    ],
)
@pytest.mark.parametrize("kind", ["native", "full"])
def test_a_state_of_another_game_is_refused(make, tmp_path, saved, loading, kind):
    path = written(tmp_path, bare_state(make(saved, core=core_of(kind, saved))))
    with pytest.raises(StateError, match="Cannot load"):
        make(loading, start=path)


def test_an_oversized_state_is_refused_without_a_trial(make, tmp_path, monkeypatch):
    env = make()
    monkeypatch.delattr(child, "subprocess")
    monkeypatch.delattr(external, "opened")
    with written(tmp_path, b"").open("wb") as file:
        file.truncate(1 << 33)
    with pytest.raises(StateError, match="too large"):
        env.reset(options={"start": tmp_path / "my state"})
    bomb = written(tmp_path, gzip.compress(bytes(64 << 20), 1))
    with allocates_under(16 << 20), pytest.raises(StateError, match="too large"):
        external.read_any(env.session, bomb)


def test_a_png_is_unpacked_no_further_than_a_state_reaches(make, monkeypatch):
    state = bare_state(make(PRACTICE[1], core="mgba"))
    bomb = as_png(state, padding=64 << 20)
    with allocates_under(4 << 20), pytest.raises(StateError, match="not an mGBA state"):
        state_format.split(bomb, state)
    with pytest.raises(StateError, match="cut short"):
        state_format.split(as_png(state)[:-40], state)
    unpacker = Mock(wraps=zlib.decompressobj)
    monkeypatch.setattr(zlib, "decompressobj", unpacker)
    state_format.split(as_png(state, copies=100), state)
    assert unpacker.call_count == 2  # the machine and the save memory


@pytest.mark.parametrize("core", ["native", "mgba"])
def test_a_state_of_a_dead_game_is_refused(make, tmp_path, core):
    env = make(PRACTICE[1], core=core)
    state = bytearray(bare_state(make(PRACTICE[1], core="mgba")))
    state[0x19000 : state_format.MACHINE_SIZE] = bytes(
        state_format.MACHINE_SIZE - 0x19000
    )  # its RAM
    with pytest.raises(StateError, match="not a state of PracticeGBA"):
        env.reset(options={"start": written(tmp_path, state)})


def test_a_trial_that_hangs_is_ended(make, tmp_path, monkeypatch):
    env = make(core="pyboy")
    monkeypatch.setattr(child, "TRIAL_SECONDS", 0.01)
    with pytest.raises(StateError, match="hangs pyboy"):
        env.reset(options={"start": written(tmp_path, bare_state(env))})


@pytest.mark.games
def test_the_newer_mgba_takes_the_olders_snapshots_but_not_the_reverse(make):
    old, new = (make("PokemonFireRed-v0", core=core) for core in ("stable-retro", "system"))
    old.reset(seed=3)
    new.restore(old.snapshot())
    for action in 3, 1, 4:
        old.step(action), new.step(action)
        assert place(new) == place(old)
    with pytest.raises(StateError, match=r"newer mGBA.*apt install libretro-mgba"):
        old.restore(new.snapshot())


def test_a_game_that_sleeps_in_another_cores_bios_is_refused_and_not_frozen(make):
    old, new = (make(PRACTICE[1], core=core) for core in ("stable-retro", "system"))
    old.reset(seed=1), new.reset(seed=1)
    for source, env in (old, new), (new, old):
        with pytest.raises(StateError, match="Give the core that made it"):
            env.restore(source.snapshot())


@pytest.mark.parametrize(("version", "fidelity"), [("1.6.14", "fast"), ("2.4.0", "exact")])
def test_an_older_pyboys_state_loads(make, version, fidelity):
    env = make(start=PYBOY_STATES / f"practice-{version}.gz", fidelity=fidelity)
    env.reset(seed=0)
    assert place(env) == (1, 3, 3, "right")
    env.step(env.get_action_meanings().index("LEFT"))
    assert place(env) == (1, 2, 3, "left")


def test_a_newer_pyboys_state_is_refused(make):
    with pytest.raises(StateError, match="newer version of PyBoy"):
        make(start=PYBOY_STATES / "practice-2.8.1.gz")


@pytest.mark.parametrize("fidelity", ["fast", "exact"])
def test_an_older_pyboys_state_of_red_loads(make, fidelity):
    path = Path(os.environ.get("POKEGYM_RED_STATES", ""), "has_pokedex_nballs.state")
    if not path.exists():
        pytest.skip("needs the Red ROM's published states in POKEGYM_RED_STATES")
    env = make("PokemonRed-v0", start=path, fidelity=fidelity)
    observation, _ = env.reset(seed=0)
    assert "deliver-parcel" in env.episode.progress.start_milestones
    assert observation["milestones"][:3].all()
    assert env.step(0)[1] == 0


def battery_after_saving(env):
    """Saves in the game, and returns the cartridge's save memory."""
    session = env.session
    session.step(Button.START)
    for button in Skills(session).choose("SAVE"):
        session.step(button)
    for _ in range(30):
        session.step(Button.A if session.state().mode is not Mode.OVERWORLD else Button.NONE)
    state, is_gba = session.emulator.save_state(), session.rom.release.title == "FireRed"
    if native.is_native(state):
        return bytes(native.unpack(state, native.GbaState if is_gba else native.GbState).save)
    if is_gba:
        return state_format.split(state, state)[1]
    memory = session.emulator._pyboy.memory
    return bytes(memory[bank, at] for bank in range(4) for at in range(0xA000, 0xC000))


@pytest.mark.parametrize("title", ["Red", "FireRed"])
@pytest.mark.parametrize("kind", ["native", pytest.param("full", marks=pytest.mark.games)])
def test_a_battery_save_loads_and_does_not_leak_into_the_next_episode(
    make, tmp_path, monkeypatch, title, kind
):
    if kind == "native":  # it needs no other core
        monkeypatch.setattr("pokegym.emulators.mgba.find.libretro_cores", dict)
        monkeypatch.delattr(child, "subprocess")
    core = core_of(kind, f"Pokemon{title}-v0")
    source = make(f"Pokemon{title}-v0", core=core)
    first = bare_state(source)
    battery = battery_after_saving(source)
    env = make(f"Pokemon{title}-v0", core=core, start=written(tmp_path, battery))
    env.reset(seed=0)
    assert place(env)[:3] == place(source)[:3]
    assert env.game_state().mode is Mode.OVERWORLD
    longest = max(battery.replace(b"\xff", b"\0").split(b"\0"), key=len)
    assert longest in source.session.emulator.save_state()[-0x28000:]
    assert (longest in bare_state(source)[-0x20000:]) == (longest in first[-0x20000:])
    with pytest.raises(StateError, match="save"):
        env.reset(options={"start": written(tmp_path, bytes(len(battery)))})
