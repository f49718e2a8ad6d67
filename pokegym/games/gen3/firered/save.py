"""The two save blocks, which move and get a new key at each battle and map load."""

from struct import Struct
from typing import NamedTuple

from pokegym.games.decoding import memoized, set_bits
from pokegym.games.gen3 import pokemon
from pokegym.games.gen3.bus import Bus
from pokegym.games.gen3.cartridge import DEX_SIZE, Cartridge
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.parts import Item, Pokedex, StoredPokemon

# Offsets in the first block
LIFT_EXIT = 0x14
FLASH_LEVEL = 0x30
TEMPLATES = 0x8E0
FLAGS = 0xEE0
VARIABLES = 0x1000
RIVAL_NAME = 0x3A4C
_MONEY = 0x290
_STORED_ITEMS, _STORAGE_SIZE = 0x298, 30
_TOWER_RECORDS = 0x3D3C
_BAG, _BAG_BYTES = 0x310, 0x2E8
POCKETS = (  # offset, slots
    (0x310, 42),  # items
    (0x3B8, 30),  # key items
    (0x430, 13),  # balls
    (0x464, 58),  # the TM case
    (0x54C, 43),  # the berry pouch
)
# Offsets in the second block
PLAYER_NAME = 0
OPTIONS = 0x14
_PLAY_TIME = 0xE
_OWNED = 0x28
_SEEN = 0x5C
_KEY = 0xF20
_SECOND_SIZE = 0xF24

_FIRST_BOX = 4  # offset in the storage
FLAG_BYTES = 0x120
NAME_BYTES = 8
_DEX_BYTES = 52
_MOVE_RANGE = 128  # bytes by which a block can lie past its symbol
_MAX_MONEY = 999_999
_MAX_QUANTITY = 999
_MAX_TOWER_TIME = 215_999  # frames; also the record of someone who has never climbed it

_POINTERS = Struct("<II")
_FIRST_AND_LAST_RECORD = Struct("<I32xI")
_SLOT = Struct("<HH")
_CLOCK = Struct("<HBB")


class Save(NamedTuple):
    """Where the blocks are now, and the key of their numbers. All is zero before they exist."""

    first: int = 0
    second: int = 0
    key: int = 0

    def money(self, bus: Bus) -> int:
        """Returns the money in hand."""
        return min(bus.u32(self.first + _MONEY) ^ self.key, _MAX_MONEY)

    def play_time(self, bus: Bus) -> int:
        """Returns the seconds on the clock."""
        hours, minutes, seconds = bus.unpack(_CLOCK, self.second + _PLAY_TIME)
        return int((hours * 60 + minutes) * 60 + seconds)

    def bag(self, bus: Bus) -> tuple[Item, ...]:
        """Returns the items of all pockets."""
        return _items(bus.cartridge, bus.read(self.first + _BAG, _BAG_BYTES), self.key & 0xFFFF)


@memoized
def _items(cartridge: Cartridge, bag: bytes, mask: int) -> tuple[Item, ...]:
    items = cartridge.items
    return tuple(
        Item(n, items[n].name, min(count ^ mask, _MAX_QUANTITY), items[n].kind, pocket)
        for pocket, (offset, slots) in enumerate(POCKETS)
        for n, count in _SLOT.iter_unpack(bag[offset - _BAG :][: slots * _SLOT.size])
        if n in items and count != mask
    )


def stored_items(bus: Bus, first_block: int) -> tuple[Item, ...]:
    """Returns the items in the PC."""
    items = bus.cartridge.items
    raw = bus.read(first_block + _STORED_ITEMS, _STORAGE_SIZE * _SLOT.size)
    return tuple(
        Item(n, items[n].name, min(count, _MAX_QUANTITY), items[n].kind)
        for n, count in _SLOT.iter_unpack(raw)
        if n in items and count
    )


def box(bus: Bus, number: int) -> tuple[StoredPokemon, ...]:
    """Returns the Pokémon in one of the PC's boxes."""
    start = bus.u32(Ram.gPokemonStoragePtr) + _FIRST_BOX + number * pokemon.BOX_BYTES
    return pokemon.box(bus.cartridge, bus.read(start, pokemon.BOX_BYTES), number)


def pokedex(bus: Bus, second_block: int) -> Pokedex:
    """Returns the species seen and owned."""
    return Pokedex(_numbers(bus, second_block + _SEEN), _numbers(bus, second_block + _OWNED))


def locate(bus: Bus) -> Save:
    """Finds the blocks.

    A move takes some frames. The game copies the blocks to its heap, changes the pointers, copies
    the blocks back and then changes their key. Meanwhile the copy on the heap is the whole one.
    """
    first, second = bus.unpack(_POINTERS, Ram.gSaveBlock1Ptr)
    if not 0 <= first - Ram.gSaveBlock1 < _MOVE_RANGE:
        return Save()
    live = Save(first, second, bus.u32(second + _KEY))
    if _is_whole(bus, live):
        return live
    copy = Save(Ram.gHeap + _SECOND_SIZE, Ram.gHeap, bus.u32(Ram.gHeap + _KEY))
    return copy if _is_whole(bus, copy) else live


def _is_whole(bus: Bus, save: Save) -> bool:
    # The Trainer Tower's records are the last to be copied and the first to get the new key.
    first, last = bus.unpack(_FIRST_AND_LAST_RECORD, save.first + _TOWER_RECORDS)
    return bool(0 < first ^ save.key <= _MAX_TOWER_TIME and 0 < last ^ save.key <= _MAX_TOWER_TIME)


def _numbers(bus: Bus, address: int) -> tuple[int, ...]:
    bits = int.from_bytes(bus.read(address, _DEX_BYTES), "little")
    return set_bits(bits % (1 << DEX_SIZE) << 1)
