"""The scripts that set a map up, on a few invented bytes."""

from struct import pack

import pytest

from pokegym.emulators import Memory
from pokegym.games.gen3.scripts import MapSetup, variable, variable_bits

ROM, ON_LOAD, ON_TRANSITION = 0x08000000, 1, 3
FIRST, SECOND, THIRD = ROM + 0x20, ROM + 0x60, ROM + 0xA0
END, RETURN, SCENE, OPENED = b"\2", b"\3", 0x4050, 0x123
EQUAL, NOT_EQUAL = 1, 5


def run(first, second=END, third=END, flags=0):
    table = pack("<BIBIx", ON_LOAD, SECOND, ON_TRANSITION, FIRST)
    data = table.ljust(0x20) + first.ljust(0x40) + second.ljust(0x40) + third
    return MapSetup(Memory({ROM: data}), ROM, flags)


@pytest.mark.parametrize(("flags", "codes"), [(0, {(3, 4): 0xC55}), (1 << OPENED, {})])
def test_a_gate_is_shut_unless_its_flag_is_set(flags, codes):
    check = pack("<BHBBI", 0x2B, OPENED, 0x07, NOT_EQUAL, THIRD) + END
    assert run(END, check, pack("<B4H", 0xA2, 3, 4, 0x55, 1) + RETURN, flags).codes == codes


@pytest.mark.parametrize(("scene", "places"), [(2, {7: (1, 2)}), (3, {})])
def test_a_variable_moves_a_person(scene, places):
    check = pack("<BHHBBI", 0x21, SCENE, 2, 0x06, EQUAL, THIRD) + END
    move = pack("<B3H", 0x63, 7, 1, 2) + END
    assert run(check, END, move, variable_bits(SCENE, scene)).places == places


def test_the_transition_runs_before_the_load():
    setup = run(pack("<BHH", 0x16, SCENE, 5) + END, pack("<BHH", 0x17, SCENE, 1) + END)
    assert variable(setup.flags, SCENE) == 6


def test_an_endless_script_is_cut_short():
    assert run(pack("<BHBI", 0x29, OPENED, 0x05, FIRST)).flags == 1 << OPENED
