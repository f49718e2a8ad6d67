"""Every address in the source, against the symbol that its comment names."""

import re
from pathlib import Path

import pytest

from pokegym.games.gen1.red import addresses, routines
from pokegym.games.gen1.tables import in_rom

SOURCES = [Path(addresses.__file__), Path(routines.__file__)]
CLAIM = re.compile(r"(?:0x(\w\w), )?0x([0-9A-F]{4})\b.*  # ([\w.]+)(?:\+(\d+))?( in \w+)?$")
CONSOLE_FACTS = ("WORK_RAM =", "HIGH_RAM =", "BANK_SIZE =")
CALL = 0xCD


def lines(path):
    return [
        line
        for line in path.read_text().splitlines()
        if re.search(r"0x\w{4}\b", line) and not line.startswith(CONSOLE_FACTS)
    ]


def claims(path, title):
    """Yields each line that holds for a title, with its bank, address, symbol and offset."""
    for line in lines(path):
        *claim, only = CLAIM.search(line).groups()
        if only is None or only.lower() == f" in {title.lower()}":
            yield line, *claim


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
    for line, bank, address, name, offset in claims(path, title):
        assert int(address, 16) == table[name][1] + int(offset or 0), line
        assert bank is None or int(bank, 16) == table[name][0], line


@pytest.mark.parametrize("title", ["Red", "Blue"])
def test_each_menus_caller_follows_a_call(symbols, rom, title):
    table, data = read_symbols(symbols(f"poke{title.lower()}.sym")), rom(title).data
    callers = [claim for claim in claims(SOURCES[-1], title) if "CodeSpan" not in claim[0]]
    assert len(callers) > 25
    for line, _, address, name, _ in callers:
        assert data[in_rom(table[name][0], int(address, 16)) - 3] == CALL, line
