"""The decoder without a ROM: captured variables, and just the names that they need."""

import json
from pathlib import Path

import numpy as np

from pokegym.games.parts import ItemKind
from pokegym.games.red import addresses as at
from pokegym.games.red.layouts import Layout
from pokegym.games.red.scenery import Scenery
from pokegym.games.red.state import RedState
from pokegym.games.red.tables import ItemData, Species, Tables
from pokegym.games.world import Map, MoveData, Tile

# For each moment of a real game, the bytes of its state variables by address.
CAPTURES = json.loads(Path(__file__).with_name("captures.json").read_text())

TABLES = Tables(
    species={
        28: Species("BLASTOISE", 9),
        84: Species("PIKACHU", 25),
        107: Species("ZUBAT", 41),
        108: Species("EKANS", 23),
        153: Species("BULBASAUR", 1),
        165: Species("RATTATA", 19),
        177: Species("SQUIRTLE", 7),
    },
    moves={
        number: MoveData(number, name, "normal", 0, 1.0, pp)
        for number, name, pp in [
            (33, "TACKLE", 35),
            (34, "BODY SLAM", 15),
            (39, "TAIL WHIP", 30),
            (57, "SURF", 15),
            (58, "ICE BEAM", 10),
            (61, "BUBBLEBEAM", 20),
            (91, "DIG", 10),
        ]
    },
    items={
        4: ItemData("POKé BALL", ItemKind.BALL, 200),
        6: ItemData("BICYCLE", ItemKind.KEY),
        11: ItemData("ANTIDOTE", ItemKind.CURE, 100),
    },
    types={0: "normal", 2: "flying", 3: "poison", 21: "water", 22: "grass"},
)


class EmptyRooms:
    """An atlas in which every map is four tiles of floor."""

    def map(self, map_id):
        return Map(
            map_id, "room", np.full((2, 2), Tile.FLOOR, np.uint8), np.zeros((2, 2), np.uint8)
        )

    def layout(self, map_id):
        return Layout(map_id, b"", None, np.zeros((1, 1), np.uint8), 0, b"", (), (), (), ())


def blocks(name=None):
    """Returns work RAM and high RAM with a capture in them, and zeros elsewhere."""
    memory = bytearray(0x10000)
    for address, data in (CAPTURES[name] if name else {}).items():
        start = int(address, 16)
        memory[start : start + len(data) // 2] = bytes.fromhex(data)
    return memory[at.WORK_RAM : at.WORK_RAM + 0x2000], memory[at.HIGH_RAM : 0xFFFF]


def decode(ram, high):
    return RedState(ram=bytes(ram), high=bytes(high), tables=TABLES, scenery=Scenery(EmptyRooms()))


def captured(name, **variables):
    """Returns a captured state, with the given variables of `addresses` overwritten."""
    ram, high = blocks(name)
    for variable, data in variables.items():
        start = getattr(at, variable)
        ram[start : start + len(data)] = data
    return decode(ram, high)


def scrambled(seed, count):
    """Yields memories of pure noise, and captures with noise in them, which get further."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        yield rng.bytes(0x2000), rng.bytes(127)
        ram, _ = blocks(rng.choice(list(CAPTURES)))
        noisy = np.frombuffer(ram, np.uint8)
        hit = rng.random(noisy.size) < rng.choice([0.05, 0.5, 1])
        hit[at.STACK_TOP - 64 :] = False
        noisy[hit] = rng.integers(0, 256, hit.sum())
        yield bytes(ram), rng.bytes(127)


def assert_valid(state):
    json.dumps(state.to_dict())
    assert state.surroundings.shape == (9, 11)
    assert state.terrain.max() < Tile.PERSON
    assert len(state.party) <= 6
    assert len(state.bag) <= 20
    assert 0 <= state.money <= 999_999
    assert all(0 <= member.hp <= member.max_hp for member in state.party)
    assert all(move.pp <= move.max_pp for member in state.party for move in member.moves)
    if state.menu:
        assert 0 <= state.menu.cursor < max(len(state.menu.entries), 1)
    if state.battle:
        assert 0 <= state.battle.enemies_left <= 6
        assert 0 <= state.battle.slot < max(len(state.party), 1)
