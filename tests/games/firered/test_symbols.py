import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest

from pokegym.games.gen3 import firered
from pokegym.games.gen3.firered.symbols import RELEASES, ROM, Ram


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_every_address_is_that_of_its_symbol(symbols, release):
    listed = defaultdict(set)
    name = f"poke{release.title.lower()}{'_rev1' * release.revision}.sym"
    for address, *_, symbol in map(str.split, symbols(name).splitlines()):
        listed[symbol].add(int(address, 16))

    ours = {name: row[RELEASES.index(release)] for name, row in ROM.items()}
    ours |= {name: address for name, address in vars(Ram).items() if not name.startswith("_")}
    assert [name for name, address in ours.items() if address not in listed[name.split()[0]]] == []


def test_every_routine_named_in_the_code_has_an_address():
    named = {
        node.value
        for path in Path(firered.__file__).parent.rglob("*.py")
        if path.name not in ("fast_path.py", "patches.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }
    routines = {name for name in named if re.match(r"\w*(Task_|CB2|CB_|Handle)\w+", name)}
    assert len(routines) > 100
    assert routines - set(ROM) == set()
