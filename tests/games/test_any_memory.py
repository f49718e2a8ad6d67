"""Every decoder on memory that no game would write: noise, and real captures with bytes changed.

Red and FireRed are tried on a stand-in for the ROM, and on the ROM itself where it is imported.
"""

from collections.abc import Callable
from ctypes import sizeof
from struct import pack
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pokegym.emulators import Memory
from pokegym.games.game import Game
from pokegym.games.gen1.red import addresses as at
from pokegym.games.gen3.bus import GameTask
from pokegym.games.gen3.firered import menus, symbols
from pokegym.games.gen3.firered.map_names import MAP_NAMES
from pokegym.games.practice.layout import STATE_ADDRESS, State
from pokegym.games.session import Session
from pokegym.tasks.guide import Guide
from tests.games.firered import standin as firered
from tests.games.red import standin as red
from tests.games.validity import assert_valid

seeded = settings(
    max_examples=100,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
GENERATORS = st.integers(0, 2**32).map(np.random.default_rng)
BYTES = st.sampled_from([0, 1, 0x7F, 0x80, 0xFF]) | st.integers(0, 0xFF)


class Decoder(NamedTuple):
    """A game, with what the tests need to reach deep into its decoder.

    Attributes:
        captures: Memory captured in play.
        steer: Draws a few true values into memory, which noise would never hit upon.
    """

    game: Game
    captures: list[Memory]
    steer: Callable = lambda draw, game, memory: None


def write(memory, address, data):
    start = max(start for start in memory.blocks if start <= address)
    memory.blocks[start][address - start : address - start + len(data)] = data


def practice_captures(found):
    """Returns the first capture of each map, mode and menu on the guide's way to the badge."""
    address, captures = STATE_ADDRESS[found.release.console], {}
    with Session(found) as session:
        session.draws = False
        session.play(session.game.new_game(session.state))
        session.seed(np.random.default_rng(0))
        guide = Guide(session)
        while not (state := session.state()).badges:
            ram = Memory({address: session.emulator.read(address, sizeof(State))})
            captures.setdefault((state.map_id, state.mode, state.menu and state.menu.kind), ram)
            session.step(guide.next_button())
    return list(captures.values())


def steer_red(draw, game, memory):
    """Loads a map, so that its blocks and people are read from the memory."""
    map_id = draw(st.sampled_from(sorted(game.world.map_names)))
    write(memory, at.WORK_RAM + at.MAP, bytes([map_id]))
    write(memory, at.WORK_RAM + at.MAP_HEADER, game.world.layout(map_id).header)


def steer_firered(draw, game, memory):
    """Loads a map, and names the routines that run."""
    ram, routines = symbols.Ram, st.sampled_from(list(symbols.ROM))
    screens = st.sampled_from([name for name in symbols.ROM if "CB2" in name])
    screen = draw(st.sampled_from(["CB2_Overworld", "BattleMainCB2"]) | screens)
    write(memory, ram.gMain + 4, pack("<I", symbols.ROM[screen][0] | 1))
    for pointer in (ram.gTasks, ram.gTasks + 40, ram.gBattlerControllerFuncs):
        write(memory, pointer, pack("<IB", symbols.ROM[draw(routines)][0] | 1, 1))
    place = game.world.map(draw(st.sampled_from(list(MAP_NAMES))))
    write(memory, ram.gSaveBlock1Ptr, pack("<I", ram.gSaveBlock1))
    write(memory, ram.gSaveBlock1 + 4, place.id.to_bytes(2, "big"))
    write(memory, ram.VMap, pack("<II", place.width + 15, place.height + 14))  # with its margins


@pytest.fixture(
    scope="module", params=["Practice", "Red stand-in", "Red", "FireRed stand-in", "FireRed"]
)
def decoder(request, rom):
    title, _, stands_in = request.param.partition(" ")
    if title == "Practice":
        return Decoder(rom(title).game, practice_captures(rom(title)))
    if title == "Red":
        game = red.GAME if stands_in else rom(title).game
        return Decoder(game, [red.memory(name) for name in red.CAPTURES], steer_red)
    game = firered.game() if stands_in else rom(title, 0).game
    return Decoder(game, [firered.Ram(name) for name in firered.CAPTURES], steer_firered)


def noise(rng, like, values):
    """Returns blocks like those of a memory, filled with the lowest so many byte values."""
    return Memory(
        {
            start: bytearray(rng.integers(0, values, len(block), np.uint8))
            for start, block in like.blocks.items()
        }
    )


def check(decoder, draw, memory):
    if draw(st.booleans()):
        decoder.steer(draw, decoder.game, memory)
    state = decoder.game.decode(memory.frozen())
    assert_valid(decoder.game, state)
    assert decoder.game.takes_input(memory) is state.takes_input
    assert isinstance(decoder.game.mismatch(memory), str | None)


@seeded
@given(rng=GENERATORS, values=st.sampled_from([2, 4, 8, 16, 256]), data=st.data())
def test_noise_decodes_to_a_valid_state(decoder, rng, values, data):
    check(decoder, data.draw, noise(rng, decoder.captures[0], values))


@pytest.mark.parametrize("byte", [0, 1, 0x80, 0xFF])
def test_one_byte_throughout_decodes_to_a_valid_state(decoder, byte):
    blocks = {start: bytes([byte]) * len(b) for start, b in decoder.captures[0].blocks.items()}
    assert_valid(decoder.game, decoder.game.decode(Memory(blocks)))


@seeded
@given(rng=GENERATORS, share=st.sampled_from([0, 0.01, 0.1, 0.5]), data=st.data())
def test_a_capture_with_bytes_changed_decodes_to_a_valid_state(decoder, rng, share, data):
    capture = decoder.captures[data.draw(st.integers(0, len(decoder.captures) - 1), "capture")]
    memory = Memory({start: bytearray(block) for start, block in capture.blocks.items()})
    in_use = []
    for start, block in memory.blocks.items():
        values = np.frombuffer(block, np.uint8)
        in_use += (start + np.flatnonzero(values)).tolist()
        hit = rng.integers(0, len(block), int(share * len(block)))
        values[hit] = rng.integers(0, 256, len(hit))
    for address, byte in data.draw(st.lists(st.tuples(st.sampled_from(in_use), BYTES))):
        write(memory, address, bytes([byte]))
    check(decoder, data.draw, memory)


@settings(seeded, max_examples=30)
@given(rng=GENERATORS, values=st.sampled_from([2, 8, 256]), battler=st.integers(0, 3))
def test_every_menu_of_firered_is_built_from_noise(rng, values, battler):
    state = firered.game().decode(noise(rng, firered.Ram(), values))
    for routine in menus._BUILDERS:
        menu = menus.menu(state, GameTask(routine, battler))
        assert 0 <= menu.cursor < max(len(menu.entries), 1), routine
        assert menu.columns >= 1, routine
