"""The decoder without a ROM: captured variables, and just the names that they need."""

import json
from pathlib import Path

import numpy as np

from pokegym.emulators import Memory
from pokegym.games.gen1.live_map import LiveMap
from pokegym.games.gen1.map_headers import MapHeader
from pokegym.games.gen1.map_names import MAP_NAMES
from pokegym.games.gen1.red import addresses as at
from pokegym.games.gen1.red import routines
from pokegym.games.gen1.red.game import RedGame
from pokegym.games.gen1.tables import Tables
from pokegym.games.gen1.waiting import CallStack
from pokegym.games.kanto import FIELD_MOVES
from pokegym.games.parts import ItemKind
from pokegym.games.tables import ItemData, MoveData, Species
from pokegym.games.world import Direction, Map, Person, Tile

# For each capture from a real game, the bytes of its state variables by address.
CAPTURES = json.loads(Path(__file__).with_name("captures.json").read_text())

TABLES = Tables(
    at,
    routines,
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


class SmallRooms:
    """A world in which every map is four tiles of floor, with one person."""

    map_names, field_moves, pocket_sizes = MAP_NAMES, FIELD_MOVES, (20,)

    def map(self, map_id):
        floor, person = np.full((2, 2), Tile.FLOOR, np.uint8), Person(1, 0, 0, Direction.DOWN)
        return Map(map_id, MAP_NAMES[map_id], floor, np.zeros_like(floor), people=(person,))

    def layout(self, map_id):
        header, blocks = b"\0\1\1\0\0", np.zeros((1, 1), np.uint8)
        return MapHeader(map_id, header, None, blocks, 0, b"", (), (), (), ())

    def tiles(self, map_id, blocks):
        return np.full((2, 2), Tile.WALL, np.uint8)

    def item(self, item_id):
        return TABLES.item(item_id)

    def move(self, move_id):
        return TABLES.moves[move_id]

    def effectiveness(self, attack, defense):
        return 1.0


class StandIn(RedGame):
    def __init__(self):
        self.world = self._world = SmallRooms()
        self._title, self._at, self._stack = "Red", at, CallStack(at, routines)
        live_map = LiveMap(self.world, at)
        self._sources = {"at": at, "stack": self._stack, "tables": TABLES, "live_map": live_map}


GAME = StandIn()


def memory(name=None):
    """Returns work RAM and high RAM with a capture in them, and zeros elsewhere."""
    ram = bytearray(0x10000)
    for address, data in (CAPTURES[name] if name else {}).items():
        start = int(address, 16)
        ram[start : start + len(data) // 2] = bytes.fromhex(data)
    return Memory({at.WORK_RAM: ram[at.WORK_RAM : 0xE000], at.HIGH_RAM: ram[at.HIGH_RAM : 0xFFFF]})


def captured(name, **variables):
    """Returns a captured state, with the given variables of `addresses` overwritten."""
    ram = memory(name)
    for variable, data in variables.items():
        start = getattr(at, variable)
        ram.blocks[at.WORK_RAM][start : start + len(data)] = data
    return GAME.decode(ram)
