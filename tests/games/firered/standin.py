"""A blank ROM with a few rows in its tables, and sparse captures of the real game's variables."""

import json
from functools import cache
from pathlib import Path
from string import ascii_uppercase
from struct import Struct

from pokegym.emulators import Memory
from pokegym.games.gen3 import cartridge
from pokegym.games.gen3.firered import symbols
from pokegym.games.gen3.firered.symbols import RELEASES

EWRAM, IWRAM = 0x02000000, 0x03000000
CAPTURES = json.loads(Path(__file__).with_name("captures.json").read_text(encoding="utf-8"))

SPECIES = {
    4: ("CHARMANDER", "fire", "fire"),
    7: ("SQUIRTLE", "water", "water"),
    16: ("PIDGEY", "normal", "flying"),
}
MOVES = {
    10: ("SCRATCH", 35),
    33: ("TACKLE", 35),
    39: ("TAIL WHIP", 30),
    45: ("GROWL", 40),
    52: ("EMBER", 25),
}
ITEMS = {4: ("BALL", 200), 13: ("POTION", 300), 14: ("ANTIDOTE", 100), 18: ("HEAL", 200)}


def encode(name):
    return bytes(0 if c == " " else 0xBB + ascii_uppercase.index(c) for c in name) + b"\xff"


@cache
def game():
    rom = bytearray(0x400000)

    def put(table, row, index, *fields):
        row.pack_into(rom, symbols.ROM[table][0] - cartridge.ROM_START + index * row.size, *fields)

    for number, (name, *types) in SPECIES.items():
        put("gSpeciesNames", cartridge.SPECIES_NAME, number, encode(name))
        put("gSpeciesInfo", cartridge.SPECIES_TYPES, number, *map(cartridge.TYPES.index, types))
        put("sSpeciesToNationalPokedexNum", Struct("<H"), number - 1, number)
    for number, (name, pp) in MOVES.items():
        put("gMoveNames", cartridge.MOVE_NAME, number, encode(name))
        put("gBattleMoves", cartridge.MOVE, number, 0, 0, 0, 0, pp, 0, 0)
    for number, (name, price) in ITEMS.items():
        put("gItems", cartridge.ITEM, number, encode(name), price, 0, 3 if name == "BALL" else 1)
    return RELEASES[0].open(bytes(rom))


class Ram(Memory):
    """Writable memory, blank or holding a capture."""

    def __init__(self, capture=None):
        super().__init__({EWRAM: bytearray(0x40000), IWRAM: bytearray(0x8000)})
        for address, data in CAPTURES[capture]["ram"].items() if capture else ():
            self.write(int(address, 16), bytes.fromhex(data))

    def write(self, address, data):
        start = address & 0xFF000000
        self.blocks[start][address - start : address - start + len(data)] = data

    def state(self):
        return game().decode(self.frozen())
