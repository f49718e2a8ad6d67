"""Finding a ROM's functions from its bytes alone.

A wrong guess costs only time. Code that is not found is interpreted, and data that is taken for
code is never run.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from pokegym.emulators.gba import ROM
from pokegym.emulators.native.recompiler.gba.dataflow import live_flags
from pokegym.emulators.native.recompiler.gba.graph import Code, Graph
from pokegym.emulators.native.recompiler.gba.thumb import LR, Flow

_MOST_FUNCTIONS = 0xFFFF  # as in engine/gba/gba.h
_HALTING_CALLS = (0x02, 0x04, 0x05)  # of the BIOS
_PUSH_WITH_LR = 0xB5  # the top byte
_LONGEST_LEAF = 100  # instructions, for a function that only a pointer leads to


@dataclass(frozen=True)
class Function:
    """A place where compiled code can be entered.

    Attributes:
        address: Its first instruction.
        size: Its instructions.
        cycle: A number that it shares with the functions that it both calls and is called by.
    """

    address: int
    size: int
    cycle: int


def find_functions(code: Code) -> list[Function]:
    """Returns the functions that can be compiled, by address."""
    sizes: dict[int, int] = {}
    calls: list[tuple[int, int, int]] = []  # the caller, the callee and the return address
    halts: dict[int, set[int]] = {}
    passes_flags: set[int] = set()

    def explore(entry: int, graph: Graph) -> Iterator[int]:
        sizes[entry], flags = len(graph), live_flags(graph)
        if flags[entry] or graph[entry].instruction.flow is Flow.UNDEFINED:
            passes_flags.add(entry)
        for node in graph.values():
            if node.is_call and ROM <= node.target < code.end:
                calls.append((entry, node.target, node.address + 4))
                yield node.target
            if node.is_call and flags[node.address + 4]:
                passes_flags.update((entry, node.target))
            if node.instruction.flow is Flow.BIOS and node.instruction.operand in _HALTING_CALLS:
                halts.setdefault(entry, set()).add(node.address + 2)

    def search(pending: list[int]) -> None:
        for entry in pending:
            if entry not in sizes and (graph := code.graph(entry)):
                pending += explore(entry, graph)

    search([address for address in _pointers(code) if _is_plausible(code, address)])
    # A frame ends within the main loop. So the next one enters it in the middle, at these places.
    resumptions = [address for addresses in halts.values() for address in addresses]
    search(resumptions + [after for _, callee, after in calls if callee in halts])

    # Compiled code hands no flags to a callee or back, so the few that need them are interpreted.
    addresses = sorted(sizes.keys() - passes_flags)[:_MOST_FUNCTIONS]
    cycles = _cycles(addresses, calls)
    return [Function(each, sizes[each], cycles[i]) for i, each in enumerate(addresses)]


def _pointers(code: Code) -> list[int]:
    """Returns every address that a word of the ROM could be a Thumb function's pointer to."""
    # Scripts hold their pointers unaligned.
    words: NDArray[np.uint32] = np.ndarray(len(code.data) - 3, "<u4", code.data, strides=1)
    pointers = words[words - ROM < code.end - ROM]
    return list(map(int, np.unique(pointers[pointers % 4 == 1]) - 1))


def _is_plausible(code: Code, entry: int) -> bool:
    """Returns whether code saves its return address, or is short and returns."""
    if any(code.halfword(entry + i) >> 8 == _PUSH_WITH_LR for i in (0, 2)):
        return True
    leaf = [
        node.instruction
        for node in code.graph(entry, far_jumps=False, limit=_LONGEST_LEAF).values()
    ]
    returns = any(each.flow is Flow.JUMP and each.operand == LR for each in leaf)
    return returns and all(each.flow is not Flow.UNDEFINED for each in leaf)


def _cycles(addresses: list[int], calls: list[tuple[int, int, int]]) -> list[int]:
    index = {address: i for i, address in enumerate(addresses)}
    edges = [(index[a], index[b]) for a, b, _ in calls if a in index and b in index]
    callers, callees = np.array(edges, int).reshape(-1, 2).T
    matrix = coo_array((np.ones(len(edges)), (callers, callees)), (len(addresses),) * 2)
    labels: list[int] = connected_components(matrix, connection="strong")[1].tolist()
    return labels
