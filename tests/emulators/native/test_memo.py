"""The cache of queries gives what their functions give."""

import random
import struct

import numpy as np
import pytest

from pokegym.emulators import Console
from pokegym.emulators.memory import find_last_word
from pokegym.emulators.native.memo import Memo, Reader, ReaderStruct
from tests.emulators.native.cartridges import game_boy_rom

RAM, HIGH_RAM = 0xC000, 0xFF80
PADDED = struct.Struct("<B2xHx3s")

FUNCTIONS = {
    "a byte": lambda memory: memory.u8(RAM + 1),
    "high RAM": lambda memory: memory.u16(HIGH_RAM),
    "a pointer": lambda memory: memory.u8(RAM + 8 + memory.u8(RAM)),
    "a branch": lambda memory: memory.u32(RAM + 4) if memory.u8(RAM) else memory.u8(HIGH_RAM + 1),
    "a padded struct": lambda memory: memory.unpack(PADDED, RAM + 2),
    "a long read": lambda memory: memory.read(RAM + 1, 21),
    "a read over the end": lambda memory: memory.read(RAM + 0x1FFE, 4),
    "the last byte": lambda memory: memory.blocks[RAM][-1],
    "a short stride": lambda memory: bytes(memory.blocks[RAM][1:12:3]),
    "a long stride": lambda memory: bytes(memory.blocks[RAM][:40:2]),
    "a stride over all RAM": lambda memory: bytes(memory.blocks[RAM][1::2]),
    "an array": lambda memory: np.frombuffer(memory.read(RAM, 6), np.uint8).reshape(2, 3),
    "a search": lambda memory: find_last_word(memory.blocks[RAM], 2, 8, frozenset((1, 0x200))),
    "nothing": lambda memory: memory.u8(0),
}


@pytest.fixture
def emulator(power_on):
    return power_on(Console.GAME_BOY, game_boy_rom(b""))


@pytest.fixture
def reader(emulator):
    return Reader(Memo(), emulator, ReaderStruct())


def change(emulator, reader, address, value):
    emulator.write(address, bytes([value]))
    reader.renew()


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_query_gives_its_functions_result_on_any_ram(emulator, reader, name):
    rng, function = random.Random(0), FUNCTIONS[name]
    query = reader.memo.query(name, lambda memory, _: function(memory))
    places = [*range(RAM, RAM + 24), RAM + 0x1FFE, RAM + 0x1FFF, HIGH_RAM, HIGH_RAM + 1]
    for _ in range(400):
        changed = rng.sample(places, 2)
        for values in (rng.choices(range(3), k=2), (0, 0)):
            for address, value in zip(changed, values, strict=True):
                change(emulator, reader, address, value)
                np.testing.assert_equal(reader.get(query), function(emulator.memory))
    assert reader.memo.misses < 400


def test_a_function_runs_only_for_new_values_of_what_it_reads(emulator, reader):
    memo = reader.memo
    is_odd = memo.query("odd", lambda memory, _: memory.unpack(PADDED, RAM)[0] % 2)
    word = memo.query("word", lambda _, use: ("even", "odd")[use(is_odd)])
    # The padding, a new byte of equal parity, one of the other, and the first again.
    steps = (RAM, 0, "even", 2), (RAM + 1, 9, "even", 2), (RAM, 2, "even", 3), (RAM, 1, "odd", 5)
    for address, value, result, misses in (*steps, (RAM, 0, "even", 5)):
        change(emulator, reader, address, value)
        assert (reader.get(word), memo.misses) == (result, misses)


def test_a_full_cache_gives_way_to_a_new_one(emulator, reader):
    memo, first = reader.memo, reader.cache
    query = memo.query("big", lambda memory, _: memory.u8(RAM), lambda _: bytes(1 << 20))
    for value in (*range(40), *range(3)):
        change(emulator, reader, RAM, value)
        assert reader.get(query) == value
    assert reader.cache is memo.cache is not first


def test_a_function_of_more_than_ram_is_refused(emulator, reader):
    addresses = iter([RAM, RAM + 1])
    query = reader.memo.query("impure", lambda memory, _: memory.u8(next(addresses)))
    reader.get(query)
    change(emulator, reader, RAM, 1)
    with pytest.raises(RuntimeError, match="RAM alone"):
        reader.get(query)


@pytest.mark.parametrize("read", [bytes, list, memoryview, lambda it: PADDED.unpack_from(it)])
def test_a_read_that_would_go_unnoted_is_refused(reader, read):
    query = reader.memo.query("all", lambda memory, _: read(memory.blocks[RAM]))
    with pytest.raises(TypeError):
        reader.get(query)
