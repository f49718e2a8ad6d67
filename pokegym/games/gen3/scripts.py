"""Runs the scripts that set a map up as it loads, to learn which doors and people it will have.

`GameState.world_flags` holds the game's flags, then its variables, then where a lift leads.
"""

from struct import Struct, calcsize

from pokegym.emulators import Memory
from pokegym.games.world import Position

FLAG_COUNT, VARIABLE_COUNT, FIRST_VARIABLE = 0x900, 0x100, 0x4000
LIFT_EXIT = FLAG_COUNT + 16 * VARIABLE_COUNT  # the bit at which a `WarpData` of the game begins
LIFT_BITS = (1 << 64) - 1 << LIFT_EXIT

_ON_TRANSITION, _ON_LOAD = 3, 1  # kinds of map script, in the order in which they run
FIRST_TRAINER_FLAG = 0x500
_MOST_COMMANDS = 2000
_IMPASSABLE = 0xC00  # bits of a tile's code
_HOLDS_FOR = ((0,), (1,), (2,), (0, 1), (1, 2), (0, 2))  # the results that meet each condition
_RETURN, _CALL, _GOTO, _GOTO_IF, _CALL_IF = range(3, 8)
# The commands that such scripts use, with their arguments. Any other ends the script.
_COMMANDS = {
    opcode: (name, Struct(f"<{arguments}"))
    for opcode, name, arguments in (
        *((_RETURN, "", ""), (_CALL, "", "I"), (_GOTO, "", "I")),
        *((_GOTO_IF, "", "BI"), (_CALL_IF, "", "BI")),
        *((0x16, "set_variable", "HH"), (0x17, "add", "HH"), (0x19, "copy", "HH")),
        *((0x21, "compare", "HH"), (0x60, "check_trainer", "H")),
        *((0x29, "set_flag", "H"), (0x2A, "clear_flag", "H"), (0x2B, "check_flag", "H")),
        *((0x63, "move", "HHH"), (0x65, "set_habit", "HB")),
        *((0xA2, "set_tile", "HHHH"), (0xA7, "set_layout", "H")),
        # Music, weather, the place to return to, and routines in machine code
        *((opcode, "", "2x") for opcode in (0x25, 0x34, 0x9F, 0xA4, 0xD0)),
        *((0x26, "", "4x"), (0x33, "", "3x"), (0x42, "", "4x"), (0xA5, "", ""), (0xC4, "", "7x")),
    )
}


def variable_bits(number: int, value: int = 0xFFFF) -> int:
    """Returns a variable's value, at its place among the flags."""
    return value << FLAG_COUNT + 16 * (number - FIRST_VARIABLE)


def variable(flags: int, number: int) -> int:
    """Returns a variable's value."""
    return flags >> FLAG_COUNT + 16 * (number - FIRST_VARIABLE) & 0xFFFF


class MapSetup:
    """What a map's scripts do, given the address of their table and the flags.

    Attributes:
        flags: The flags afterwards.
        layout: The number of the layout that replaces the map's own, or 0.
        codes: The metatile and collision bits that they put on tiles.
        places: Where they put people, by id.
        habits: The habits of movement that they give to people, by id.
    """

    def __init__(self, rom: Memory, table: int, flags: int) -> None:
        self.flags, self.layout = flags, 0
        self.codes: dict[Position, int] = {}
        self.places: dict[int, Position] = {}
        self.habits: dict[int, int] = {}
        self._result, self._registers = 0, dict[int, int]()
        scripts = {}
        while kind := rom.u8(table):
            scripts[kind], table = rom.u32(table + 1), table + calcsize("<BI")
        for kind in _ON_TRANSITION, _ON_LOAD:
            self._run(rom, scripts.get(kind, 0))

    def _run(self, rom: Memory, address: int) -> None:
        returns: list[int] = []
        for _ in range(_MOST_COMMANDS):
            if (opcode := rom.u8(address)) not in _COMMANDS:
                return
            name, layout = _COMMANDS[opcode]
            arguments, address = rom.unpack(layout, address + 1), address + 1 + layout.size
            if name:
                getattr(self, f"_{name}")(*arguments)
            elif opcode == _RETURN:
                address = returns.pop() if returns else 0
            elif opcode in (_CALL, _GOTO) or (
                opcode in (_CALL_IF, _GOTO_IF) and self._result in _HOLDS_FOR[arguments[0]]
            ):
                returns += [address] * (opcode in (_CALL, _CALL_IF))
                address = arguments[-1]

    def _get(self, number: int) -> int:
        if 0 <= number - FIRST_VARIABLE < VARIABLE_COUNT:
            return variable(self.flags, number)
        return self._registers.get(number, 0)

    def _set_variable(self, number: int, value: int) -> None:
        if 0 <= number - FIRST_VARIABLE < VARIABLE_COUNT:
            self.flags = self.flags & ~variable_bits(number) | variable_bits(number, value & 0xFFFF)
        else:
            self._registers[number] = value

    def _add(self, number: int, value: int) -> None:
        self._set_variable(number, self._get(number) + value)

    def _copy(self, number: int, source: int) -> None:
        self._set_variable(number, self._get(source))

    def _compare(self, number: int, value: int) -> None:
        self._result = (self._get(number) >= value) + (self._get(number) > value)

    def _check_flag(self, flag: int) -> None:
        self._result = flag < FLAG_COUNT and self.flags >> flag & 1

    def _check_trainer(self, trainer: int) -> None:
        self._check_flag(FIRST_TRAINER_FLAG + trainer)

    def _set_flag(self, flag: int) -> None:
        self.flags |= (flag < FLAG_COUNT) << flag

    def _clear_flag(self, flag: int) -> None:
        self.flags &= ~((flag < FLAG_COUNT) << flag)

    def _move(self, person: int, x: int, y: int) -> None:
        self.places[person] = x, y

    def _set_habit(self, person: int, habit: int) -> None:
        self.habits[person] = habit

    def _set_tile(self, x: int, y: int, metatile: int, impassable: int) -> None:
        self.codes[x, y] = metatile | _IMPASSABLE * bool(impassable)

    def _set_layout(self, number: int) -> None:
        self.layout = number
