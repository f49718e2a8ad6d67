"""Every address in the source, against the symbol that its comment names."""

import re
from pathlib import Path

import pytest

from pokegym.games.gen1.red import addresses

SOURCES = [
    Path(addresses.__file__).with_name(f"{name}.py") for name in ("addresses", "waiting", "menus")
]
CLAIM = re.compile(r"(?:0x(\w\w), )?0x([0-9A-F]{4})\b.*  # ([\w.]+)(?:\+(\d+))?$")
CONSOLE_FACTS = ("WORK_RAM =", "HIGH_RAM =", "BANK_SIZE =")
CALL = 0xCD


def lines(path):
    return [
        line
        for line in path.read_text().splitlines()
        if re.search(r"0x\w{4}\b", line) and not line.startswith(CONSOLE_FACTS)
    ]


def read_symbols(text):
    found = re.findall(r"^(\w\w):(\w{4}) (\S+)", text, re.MULTILINE)
    return {name: (int(bank, 16), int(address, 16)) for bank, address, name in found}


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.stem)
def test_every_address_names_its_symbol(path):
    assert lines(path)
    assert [line for line in lines(path) if not CLAIM.search(line)] == []


@pytest.mark.parametrize("title", ["red", "blue"])
@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.stem)
def test_addresses(symbols, title, path):
    table = read_symbols(symbols(f"poke{title}.sym"))
    for line in lines(path):
        bank, address, name, offset = CLAIM.search(line).groups()
        assert int(address, 16) == table[name][1] + int(offset or 0), line
        assert bank is None or int(bank, 16) == table[name][0], line


@pytest.mark.parametrize("title", ["Red", "Blue"])
def test_each_menus_caller_follows_a_call(symbols, rom, title):
    table, data = read_symbols(symbols(f"poke{title.lower()}.sym")), rom(title).data
    for line in lines(SOURCES[-1]):
        _, address, name, _ = CLAIM.search(line).groups()
        assert data[addresses.in_rom(table[name][0], int(address, 16)) - 3] == CALL, line
