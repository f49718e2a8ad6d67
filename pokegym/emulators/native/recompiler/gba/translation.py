"""Functions as C, in the terms of `engine/gba/compiled.h`.

Each guest function is a C function that returns the guest address at which to go on. Registers
are locals. Those that have changed are saved before a call or a return, and flags are computed
only where a later instruction reads them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from pokegym.emulators.gba import EXTERNAL_RAM, INTERNAL_RAM, REGION_SIZES
from pokegym.emulators.native.recompiler.gba import dataflow
from pokegym.emulators.native.recompiler.gba.discovery import Function, find_functions
from pokegym.emulators.native.recompiler.gba.graph import SEEN, Code, Node
from pokegym.emulators.native.recompiler.gba.thumb import LR, Access, Flow

_LIBRARY_SIZE = 16_000  # instructions, which take a few seconds to compile
_WORK_RAM = {EXTERNAL_RAM: "EWRAM", INTERNAL_RAM: "IWRAM"}
_ACCESSORS = {1: "*", 2: "U16_AT", 4: "U32_AT"}
# A condition as a comparison of CMP's operands, which needs no flags.
_COMPARISONS = {
    0: "{} == {}",
    1: "{} != {}",
    2: "{} >= {}",
    3: "{} < {}",
    8: "{} > {}",
    9: "{} <= {}",
    10: "(s32){} >= (s32){}",
    11: "(s32){} < (s32){}",
    12: "(s32){} > (s32){}",
    13: "(s32){} <= (s32){}",
}


def libraries(seen: bytes, unseen: bytes) -> list[Callable[[], str]]:
    """Returns what makes the source of each library of a ROM, the most useful first."""
    code = Code(seen, unseen)
    functions, starts, size = find_functions(code), [0], 0
    for index, function in enumerate(functions):
        if size >= _LIBRARY_SIZE:
            starts, size = [*starts, index], 0
        size += function.size
    parts = [range(*ends) for ends in pairwise([*starts, len(functions)])]
    # The code that runs most lies at a ROM's start, apart from the C library at its end.
    order = dict.fromkeys([parts[0], parts[-1], *parts])
    return [partial(translate, code, functions, part) for part in order]


def translate(code: Code, functions: Sequence[Function], part: range) -> str:
    """Returns the source of a library that exports some of a ROM's functions.

    Args:
        code: The ROM.
        functions: All of its functions. Their numbers count from 1.
        part: The indices of those to translate.
    """
    index = {function.address: i for i, function in enumerate(functions)}

    def callee(caller: int, address: int) -> str:
        if (i := index.get(address)) is None or functions[i].cycle == functions[caller].cycle:
            return "gba->program->call"  # which bounds the depth of recursion
        return f"f{address:x}" if i in part else f"NUMBERED({i + 1})"

    lines = ['#include "gba/compiled.h"']
    lines += (f"FUNCTION(f{functions[i].address:x});" for i in part)
    for i in part:
        translator = _Translator(code, functions[i].address)
        names = {node.target: callee(i, node.target) for node in translator.calls}
        lines += translator.lines(names)
    lines.append("EXPORT const CompiledFunction functions[] = {")
    lines += (f"{{{i + 1}, {functions[i].address}, f{functions[i].address:x}}}," for i in part)
    return "\n".join([*lines, "{0}};", ""])


def _each(macro: str, registers: int) -> str:
    return "".join(f"{macro}({n})" for n in range(registers.bit_length()) if registers >> n & 1)


class _Translator:
    """The analyses of one function, and its C."""

    def __init__(self, code: Code, entry: int) -> None:
        self._code, self._entry = code, entry
        self._graph = graph = code.graph(entry)
        self.calls = [node for node in graph.values() if node.is_call]
        self._before = dataflow.predecessors(graph)
        self._before[entry].append(0)
        self._conditions = {
            key: self._condition(key)
            for key, node in graph.items()
            if node.instruction.flow is Flow.BRANCH_IF
        }
        self._flags = dataflow.live_flags(graph)
        writes = {
            key: node.instruction.writes | (node.instruction.flow is Flow.CALL) << LR
            for key, node in graph.items()
        }
        self._dirty = dataflow.dirty_registers(graph, entry, writes)

        def live_registers(key: int, later: int) -> int:
            node = graph[key]
            needed = 0 if dataflow.leaves_locals(node) else later
            if self._may_exit(node):
                needed |= self._dirty[key]
            if node.is_call and (register := code.veneer_register(node.target)) is not None:
                needed |= 1 << register
            return needed & ~writes[key] | node.instruction.reads

        self._registers = dataflow.solve_backwards(graph, live_registers)

    def _condition(self, key: int) -> str:
        """Returns a branch's condition. After a CMP alone, the branch stops reading the flags."""
        node, (first, *others) = self._graph[key], self._before[key]
        condition = node.instruction.condition
        if first and not others and condition in _COMPARISONS:
            previous = self._graph[first].instruction
            if previous.compares and "PC" not in previous.compares:
                node.instruction = node.instruction._replace(reads_flags=0, reads=previous.reads)
                return _COMPARISONS[condition].format(*previous.compares)
        return f"holds(&flags, {condition})"

    @staticmethod
    def _may_exit(node: Node) -> bool:
        if node.instruction.flow in (Flow.BRANCH, Flow.BRANCH_IF):
            return node.target <= node.address
        return node.instruction.flow is not Flow.NEXT

    def lines(self, callees: dict[int, str]) -> Iterator[str]:
        """Yields the function's C, given the C name of each function that it calls."""
        entry, keys = self._entry, sorted(self._graph, key=lambda key: (key % SEEN, key))
        yield f"FUNCTION(f{entry:x}) {{ LOCALS; {_each('LOAD', self._registers[entry])}"
        yield f"goto L{entry:x};"
        constants: dict[int, int] = {}  # the registers that hold a literal
        for previous, key, following in zip([0, *keys], keys, [*keys[1:], 0], strict=False):
            node, label = self._graph[key], f"L{key:x}: "
            if key == entry or self._before[key] != [previous]:
                constants = {}
            elif self._graph[previous].instruction.flow is Flow.NEXT and key < SEEN:
                label = ""
            text = self._effect(node, constants) + self._flow(key, callees)
            goes_on = node.instruction.flow in (Flow.NEXT, Flow.BRANCH_IF, Flow.BIOS)
            if (goes_on or node.is_call) and node.successors[-1] != following:
                text += f"goto L{node.successors[-1]:x};"
            yield f"{label}{text};"
            kept = 0 if dataflow.leaves_locals(node) else ~node.instruction.writes
            constants = {number: value for number, value in constants.items() if kept >> number & 1}
            if node.instruction.literal is not None:
                constants[node.instruction.literal] = self._code.literal(node)
        yield "}"

    def _effect(self, node: Node, constants: dict[int, int]) -> str:
        instruction = node.instruction
        if instruction.access and (direct := _access_work_ram(instruction.access, constants)):
            return direct
        if instruction.literal is not None:
            return instruction.code.replace("LITERAL", f"{self._code.literal(node):#x}u")
        needs_flags = instruction.changes_flags & dataflow.after(self._flags, node)
        text = instruction.code_with_flags if needs_flags else instruction.code
        return text.replace("PC", f"{node.address + 4}u")

    def _flow(self, key: int, callees: dict[int, str]) -> str:
        node, save = self._graph[key], _each("SAVE", self._dirty[key])
        target, next_address = node.target | 1, node.address + 4 | 1
        if node.chooses:
            return f"if (gba->machine.unseen) goto L{node.successors[0]:x};"
        if node.instruction.flow is Flow.NEXT:
            return ""
        if dataflow.after(self._flags, node):
            save += "SAVE_FLAGS"
        go, link = f"goto L{node.target:x};", f"r{LR} = {next_address};"
        match node.instruction.flow:
            case Flow.BRANCH | Flow.BRANCH_IF:
                if node.target <= node.address:
                    stop = f"{save} return gba_stop(gba, {target});"
                    go = f"{{ if (OUT_OF_BRANCHES) {{ {stop} }} {go} }}"
                return f"if ({self._conditions[key]}) {go}" if key in self._conditions else go
            case Flow.CALL if node.is_far_jump:
                return f"{link} if (OUT_OF_WORK) {{ {save} return {target}; }} {go}"
            case Flow.CALL:
                register = self._code.veneer_register(node.target)
                callee = f"{callees[node.target]}, {target}"
                callee = callee if register is None else f"gba->program->call, r{register}"
                return f"{link} {save} CALL({callee}, {next_address}) {self._load(node)}"
            case Flow.BIOS:
                number = node.instruction.operand
                return f"{save} CALL_BIOS({number}, {node.address + 3}) {self._load(node)}"
            case Flow.JUMP_TABLE if node.successors:
                cases = "".join(f"case {each | 1}: goto L{each:x};" for each in node.successors)
                return f"if (!OUT_OF_WORK) switch (address) {{ {cases} }} {save} return address"
            case Flow.UNDEFINED:
                return f"{save} return {node.address | 1}"
        return f"{save} return address"

    def _load(self, node: Node) -> str:
        return _each("LOAD", self._registers[node.successors[0]])


def _access_work_ram(access: Access, constants: dict[int, int]) -> str | None:
    """Returns the C of an access whose address is known, if that lies in work RAM."""
    address = constants.get(access.base, 0) + access.offset
    start = address & 0xFF000000
    if start not in _WORK_RAM or address % access.size:
        return None
    place = f"{_ACCESSORS[access.size]}({_WORK_RAM[start]}({address % REGION_SIZES[start]:#x}))"
    return f"r{access.data} = {place};" if access.loads else f"{place} = r{access.data};"
