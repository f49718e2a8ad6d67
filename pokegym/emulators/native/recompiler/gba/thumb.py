"""One Thumb instruction as C, with what it reads, writes and does to the flow of control.

The C uses the functions of `engine/gba/alu.h` and `bus.h`, as the interpreter does.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

SP, LR, PC = 13, 14, 15
N, Z, C, V = 8, 4, 2, 1  # flags, as bits of a set
NZ, NZC, NZCV = N | Z, N | Z | C, N | Z | C | V
# The flags that each pair of conditions reads: EQ and NE, CS and CC, and so on.
CONDITION_FLAGS = (Z, C, N, V, C | Z, N | V, N | Z | V)


class Flow(Enum):
    """Where control goes after an instruction."""

    NEXT = auto()
    BRANCH = auto()  # by `operand` bytes
    BRANCH_IF = auto()  # likewise, if `condition` holds
    CALL = auto()  # the first half of BL, with the high bits of its offset
    JUMP = auto()  # to the address in `address`
    JUMP_TABLE = auto()  # likewise, by a move to the program counter
    BIOS = auto()  # call number `operand`
    UNDEFINED = auto()  # or left to the interpreter


class Access(NamedTuple):
    """A load or store of one register at a fixed offset from another."""

    loads: bool
    size: int
    data: int
    base: int
    offset: int


class Instruction(NamedTuple):
    """An instruction, wherever it lies. In its C, `PC` stands for its address plus 4.

    Attributes:
        code: Its C, for when no later instruction reads the flags that it sets.
        code_with_flags: Its C for when one does.
        reads: The registers that it reads, a bit for each.
        writes: Those that it writes.
        sets_flags: The flags that it always sets.
        changes_flags: Those that it may set.
        reads_flags: Those that it reads.
        compares: The two operands, if it is CMP.
        literal: The register that it loads from `operand` bytes after the program counter.
    """

    code: str = ""
    code_with_flags: str = ""
    reads: int = 0
    writes: int = 0
    sets_flags: int = 0
    changes_flags: int = 0
    reads_flags: int = 0
    flow: Flow = Flow.NEXT
    operand: int = 0
    condition: int = 0
    compares: tuple[str, str] | None = None
    access: Access | None = None
    literal: int | None = None


_UNDEFINED = Instruction(flow=Flow.UNDEFINED)
_SHIFTS = ("LSL", "LSR", "ASR", "ROR")
_TRANSFERS = (
    *("store32", "store16", "store8", "load8_signed"),
    *("load32", "load16", "load8", "load16_signed"),
)


def bits(value: int, first: int, count: int) -> int:
    """Returns `count` bits of a value, from bit `first` up."""
    return value >> first & (1 << count) - 1


def signed(value: int, count: int) -> int:
    """Returns the low `count` bits of a value as a signed number."""
    return bits(value, 0, count) - (bits(value, count - 1, 1) << count)


@cache
def decode(halfword: int) -> Instruction:
    """Returns the instruction that a halfword encodes."""
    decoder = next(decoder for last, decoder in _FORMATS if halfword <= last)
    instruction = decoder(halfword)
    # Registers appear in the C by name, and one is written where its name is followed by `=`.
    reads = writes = 0
    for number, assigns in re.findall(r"\br(\d+)\b( = )?", instruction.code_with_flags):
        if assigns:
            writes |= 1 << int(number)
        else:
            reads |= 1 << int(number)
    return instruction._replace(reads=reads, writes=writes)


def _plain(code: str) -> Instruction:
    return Instruction(code, code)


def _calculation(target: str | None, plain: str, with_flags: str, flags: int) -> Instruction:
    assign = f"{target} = " if target else ""
    code = f"{assign}{plain};" if target else ""
    return Instruction(code, f"{assign}{with_flags};", sets_flags=flags, changes_flags=flags)


def _logical(target: str | None, value: str) -> Instruction:
    return _calculation(target, value, f"logical(&flags, {value})", NZ)


def _add(target: str | None, x: str, y: str, carry: str = "0") -> Instruction:
    return _calculation(target, f"{x} + {y} + {carry}", f"add(&flags, {x}, {y}, {carry})", NZCV)


def _subtract(target: str | None, x: str, y: str) -> Instruction:
    instruction = _calculation(target, f"{x} - {y}", f"subtract(&flags, {x}, {y})", NZCV)
    return instruction if target else instruction._replace(compares=(x, y))


def _shift_by_register(target: str, kind: str, amount: str) -> Instruction:
    arguments = f"{kind}, {target}, (u8){amount}"
    instruction = _calculation(target, f"shifted({arguments})", f"shift(&flags, {arguments})", NZ)
    return instruction._replace(changes_flags=NZC)


def _shift_by_constant(halfword: int) -> Instruction:
    target, source, kind = f"r{bits(halfword, 0, 3)}", f"r{bits(halfword, 3, 3)}", halfword >> 11
    if not (amount := bits(halfword, 6, 5)) and _SHIFTS[kind] == "LSL":
        return _logical(target, source)
    arguments = f"{_SHIFTS[kind]}, {source}, {amount or 32}"
    plain = (f"{source} << {amount}", f"{source} >> {amount}", f"(s32){source} >> {amount}")[kind]
    plain = plain if amount else f"shifted({arguments})"
    return _calculation(target, plain, f"shift(&flags, {arguments})", NZC)


def _add_or_subtract(halfword: int) -> Instruction:
    third = f"{'' if bits(halfword, 10, 1) else 'r'}{bits(halfword, 6, 3)}"
    operation = _subtract if bits(halfword, 9, 1) else _add
    return operation(f"r{bits(halfword, 0, 3)}", f"r{bits(halfword, 3, 3)}", third)


def _with_byte(halfword: int) -> Instruction:
    register, byte = f"r{bits(halfword, 8, 3)}", f"{bits(halfword, 0, 8)}u"
    return (
        _logical(register, byte),
        _subtract(None, register, byte),
        _add(register, register, byte),
        _subtract(register, register, byte),
    )[bits(halfword, 11, 2)]


def _alu(halfword: int) -> Instruction:
    x, y = f"r{bits(halfword, 0, 3)}", f"r{bits(halfword, 3, 3)}"
    return (
        _logical(x, f"{x} & {y}"),
        _logical(x, f"{x} ^ {y}"),
        _shift_by_register(x, "LSL", y),
        _shift_by_register(x, "LSR", y),
        _shift_by_register(x, "ASR", y),
        _add(x, x, y, "flags.c")._replace(reads_flags=C),
        _add(x, x, f"~{y}", "flags.c")._replace(reads_flags=C),
        _shift_by_register(x, "ROR", y),
        _logical(None, f"{x} & {y}"),
        _subtract(x, "0", y),
        _subtract(None, x, y),
        _add(None, x, y),
        _logical(x, f"{x} | {y}"),
        _logical(x, f"{x} * {y}"),
        _logical(x, f"{x} & ~{y}"),
        _logical(x, f"~{y}"),
    )[bits(halfword, 6, 4)]


def _high_registers(halfword: int) -> Instruction:
    first, second = bits(halfword, 0, 3) | bits(halfword, 7, 1) << 3, bits(halfword, 3, 4)
    x, y = ("PC" if number == PC else f"r{number}" for number in (first, second))
    operation = ("add", "cmp", "mov", "bx")[bits(halfword, 8, 2)]
    if operation == "cmp":
        return _subtract(None, x, y)
    if operation == "bx":
        return _plain(f"address = {y};")._replace(flow=Flow.JUMP, operand=second)
    value = y if operation == "mov" else f"{x} + {y}"
    if first == PC:
        return _plain(f"address = ({value}) | THUMB;")._replace(flow=Flow.JUMP_TABLE)
    return _plain(f"{x} = {value};")


def _load_literal(halfword: int) -> Instruction:
    register, offset = bits(halfword, 8, 3), 4 * bits(halfword, 0, 8)
    return _plain(f"r{register} = LITERAL;")._replace(literal=register, operand=offset)


def _transfer(function: str, data: int, address: str) -> Instruction:
    if function.startswith("store"):
        return _plain(f"{function}(gba, {address}, r{data});")
    return _plain(f"r{data} = {function}(gba, {address});")


def _transfer_indexed(halfword: int) -> Instruction:
    address = f"r{bits(halfword, 3, 3)} + r{bits(halfword, 6, 3)}"
    return _transfer(_TRANSFERS[bits(halfword, 9, 3)], bits(halfword, 0, 3), address)


def _transfer_at_offset(halfword: int) -> Instruction:
    loads, size = bool(bits(halfword, 11, 1)), {6: 4, 7: 1, 8: 2}[halfword >> 12]
    data, base, offset = bits(halfword, 0, 3), bits(halfword, 3, 3), bits(halfword, 6, 5) * size
    function = f"{'load' if loads else 'store'}{8 * size}"
    instruction = _transfer(function, data, f"r{base} + {offset}")
    return instruction._replace(access=Access(loads, size, data, base, offset))


def _transfer_on_stack(halfword: int) -> Instruction:
    register, word = f"r{bits(halfword, 8, 3)}", f"stack(gba, r{SP})[{bits(halfword, 0, 8)}]"
    return _plain(f"{register} = {word};" if bits(halfword, 11, 1) else f"{word} = {register};")


def _load_address(halfword: int) -> Instruction:
    base = f"r{SP}" if bits(halfword, 11, 1) else "(PC & ~3)"
    return _plain(f"r{bits(halfword, 8, 3)} = {base} + {4 * bits(halfword, 0, 8)};")


def _listed(halfword: int) -> list[str]:
    return [f"r{number}" for number in range(8) if bits(halfword, number, 1)]


def _use_stack(halfword: int) -> Instruction:
    names, words = _listed(halfword), f"stack(gba, r{SP})"
    match bits(halfword, 8, 4):
        case 0x0:
            sign = "-" if bits(halfword, 7, 1) else "+"
            return _plain(f"r{SP} = r{SP} {sign} {4 * bits(halfword, 0, 7)};")
        case 0x4 | 0x5 as kind:  # push
            names += [f"r{LR}"] * (kind & 1)
            stores = "".join(f"{words}[{i}] = {name};" for i, name in enumerate(names))
            return _plain(f"r{SP} = r{SP} - {4 * len(names)};{stores}")
        case 0xC | 0xD as kind:  # pop
            code = "".join(f"{name} = {words}[{i}];" for i, name in enumerate(names))
            if kind & 1:
                code += f"address = {words}[{len(names)}] | THUMB;"
            code += f"r{SP} = r{SP} + {4 * (len(names) + (kind & 1))};"
            return _plain(code)._replace(flow=Flow.JUMP if kind & 1 else Flow.NEXT, operand=PC)
    return _UNDEFINED


def _transfer_several(halfword: int) -> Instruction:
    names, base = _listed(halfword), f"r{bits(halfword, 8, 3)}"
    advance = f"{base} = {base} + {4 * len(names)};"
    if not bits(halfword, 11, 1):
        stores = (f"store32(gba, {base} + {4 * i}, {name});" for i, name in enumerate(names))
        return _plain("".join(stores) + advance)
    loads = (f"{name} = load32_aligned(gba, address + {4 * i});" for i, name in enumerate(names))
    return _plain(f"address = {base};{advance}{''.join(loads)}")


def _branch_if(halfword: int) -> Instruction:
    match condition := bits(halfword, 8, 4):
        case 14:
            return _UNDEFINED
        case 15:
            return Instruction(flow=Flow.BIOS, operand=bits(halfword, 0, 8))
    return Instruction(
        flow=Flow.BRANCH_IF,
        operand=2 * signed(halfword, 8),
        condition=condition,
        reads_flags=CONDITION_FLAGS[condition // 2],
    )


# Each format's decoder, after the last halfword that it takes.
_FORMATS: tuple[tuple[int, Callable[[int], Instruction]], ...] = (
    (0x17FF, _shift_by_constant),
    (0x1FFF, _add_or_subtract),
    (0x3FFF, _with_byte),
    (0x43FF, _alu),
    (0x47FF, _high_registers),
    (0x4FFF, _load_literal),
    (0x5FFF, _transfer_indexed),
    (0x8FFF, _transfer_at_offset),
    (0x9FFF, _transfer_on_stack),
    (0xAFFF, _load_address),
    (0xBFFF, _use_stack),
    (0xCFFF, _transfer_several),
    (0xDFFF, _branch_if),
    (0xE7FF, lambda halfword: Instruction(flow=Flow.BRANCH, operand=2 * signed(halfword, 11))),
    (0xEFFF, lambda _: _UNDEFINED),
    (0xF7FF, lambda halfword: Instruction(flow=Flow.CALL, operand=signed(halfword, 11) << 12)),
    (0xFFFF, lambda _: _UNDEFINED),
)
