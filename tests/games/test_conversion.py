"""Snapshots, states and saves that move between the native core and the full cores."""

from dataclasses import replace

import pytest

from pokegym import Button, Mode, Press, StateError
from pokegym.emulators.mgba import find
from pokegym.emulators.mgba.conversion import BusyError
from pokegym.emulators.native import state as native
from pokegym.games.saves import child
from pokegym.tasks import Guide
from tests.games.test_external_saves import PRACTICE, bare_state, place, written

MGBA_CORES = "system", "stable-retro", "bindings"
FULL_CORES = [
    (PRACTICE[0], "pyboy"),
    *((PRACTICE[1], core) for core in MGBA_CORES),
    pytest.param("PokemonRed-v0", "pyboy", marks=pytest.mark.games),
    *(pytest.param("PokemonFireRed-v0", core, marks=pytest.mark.games) for core in MGBA_CORES),
]


@pytest.fixture
def no_child(monkeypatch):
    monkeypatch.delattr(child, "subprocess")


def walk_out(env):
    """Lets the guide leave the house, and returns the places on its way."""
    guide, places = Guide(env.session), [place(env)]
    while "exit-house" not in env.milestones:
        env.unwrapped.press(guide.next_button())
        places.append(place(env))
        assert len(places) < 200
    return list(dict.fromkeys(places))


@pytest.mark.parametrize("fidelity", ["fast", "exact"])
@pytest.mark.parametrize(("env_id", "core"), FULL_CORES)
def test_a_full_cores_snapshot_restores_in_this_process(make, no_child, env_id, core, fidelity):
    source, env = make(env_id, core=core, fidelity=fidelity), make(env_id)
    source.reset(seed=3)
    env.restore(source.snapshot())
    assert env.session.emulator.core == "native 1"
    assert env.session.emulator.memory.digest() == source.session.emulator.memory.digest()
    assert walk_out(env) == walk_out(source)


@pytest.mark.parametrize("fidelity", ["fast", "exact"])
@pytest.mark.parametrize(("env_id", "core"), FULL_CORES)
def test_a_native_snapshot_restores_on_a_full_core(make, env_id, core, fidelity):
    source, env = make(env_id), make(env_id, core=core, fidelity=fidelity)
    source.reset(seed=3)
    env.restore(source.snapshot())
    assert env.session.emulator.memory.digest() == source.session.emulator.memory.digest()
    assert walk_out(env) == walk_out(source)
    for each in env, source:
        each.step(0)
    # Cores widen five bits of a colour in their own ways, and flowers sway out of step.
    assert (env.session.screen() >> 3 == source.session.screen() >> 3).mean() > 0.95


@pytest.mark.slow
@pytest.mark.parametrize(("env_id", "core"), FULL_CORES)
def test_a_game_can_change_cores_in_the_middle_of_any_step(make, env_id, core):
    first = make(env_id)
    first.reset(seed=0)
    game, other, maps = first.session, make(env_id, core=core).session, set()
    for turn in range(80):
        game.press(Press(Guide(game).next_button(), game.game.hold_frames, 13 + turn % 29))
        while True:
            try:
                other.load(game.emulator.save_state())
                break
            except BusyError:
                game.press(Press(Button.NONE, 0, 1))
        game, other = other, game
        game.step(Button.NONE)
        maps.add(game.state().map_id)
    assert len(maps) >= 3


def test_an_mgba_state_loads_with_no_mgba(make, tmp_path, monkeypatch, no_child):
    source = make(PRACTICE[1], core="mgba")
    path = written(tmp_path, bare_state(source))
    monkeypatch.setattr(find, "libretro_cores", dict)
    env = make(PRACTICE[1], start=path)
    env.reset(seed=0)
    assert place(env) == place(source)


def in_the_bios(game, twin):
    """Lets the guide play until a frame ends while the BIOS works, and returns that state."""
    for _ in range(40):
        button = Guide(game).next_button()
        for frame in range(30):
            game.press(Press(button, int(frame < game.game.hold_frames), 1))
            try:
                twin.load(state := game.emulator.save_state())
            except BusyError:
                return state
    raise AssertionError("every frame converts")


@pytest.mark.games
def test_a_state_from_within_the_bios_goes_on_in_mgba_first(make, session, tmp_path):
    source = make("PokemonFireRed-v0", core="mgba", fidelity="exact")
    source.reset(seed=0)
    state = in_the_bios(source.session, session("FireRed"))
    env = make("PokemonFireRed-v0", start=written(tmp_path, state))
    env.reset(seed=0)
    for each in env, source:
        each.step(0)
    assert place(env) == place(source)
    assert env.game_state().mode is Mode.OVERWORLD


@pytest.mark.parametrize("source_core", ["native", "mgba"])
def test_a_state_that_crashes_is_refused(make, tmp_path, source_core):
    env, source = make(PRACTICE[1]), make(PRACTICE[1], core=source_core)
    gba = native.unpack(bare_state(env), native.GbaState)
    native.view(gba.iwram)[0x7FFC:0x8000] = b"\xff" * 4  # the interrupt's handler
    source.session.load(native.pack(gba))
    state, before = source.session.emulator.save_state(), env.session.emulator.memory.digest()
    with pytest.raises(StateError, match=r"Cannot load.*crashed"):
        env.reset(options={"start": written(tmp_path, state)})
    with pytest.raises(StateError, match=r"Cannot load.*crashed"):
        env.restore(replace(env.snapshot(), core="mgba 0.10.1", emulator_state=state))
    assert env.session.emulator.memory.digest() == before
