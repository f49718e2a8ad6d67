"""Which flags and registers matter at each instruction. A set of either is a number's bits."""

from collections import defaultdict
from collections.abc import Callable

from pokegym.emulators.native.recompiler.gba.graph import Graph, Node
from pokegym.emulators.native.recompiler.gba.thumb import Flow

Sets = dict[int, int]  # by node


def predecessors(graph: Graph) -> dict[int, list[int]]:
    """Returns the nodes that each can follow."""
    before = defaultdict(list)
    for key, node in graph.items():
        for successor in node.successors:
            before[successor].append(key)
    return before


def after(sets: Sets, node: Node) -> int:
    """Returns the union of the sets at a node's successors."""
    union = 0
    for successor in node.successors:
        union |= sets[successor]
    return union


def live_flags(graph: Graph) -> Sets:
    """Returns the flags that may be read, from each node on, before they are set."""

    def transfer(key: int, later: int) -> int:
        instruction = graph[key].instruction
        kept = 0 if graph[key].is_call else later & ~instruction.sets_flags
        return kept | instruction.reads_flags

    return solve_backwards(graph, transfer)


def leaves_locals(node: Node) -> bool:
    """Returns whether other code runs, which finds the registers in the machine's state."""
    return node.is_call or node.instruction.flow is Flow.BIOS


def dirty_registers(graph: Graph, entry: int, writes: Sets) -> Sets:
    """Returns the registers whose locals may be newer than the state, once each node has run."""
    dirty, pending = {entry: writes[entry]}, [entry]
    while pending:
        node = graph[key := pending.pop()]
        carried = 0 if leaves_locals(node) else dirty[key]
        for successor in node.successors:
            if successor not in dirty or carried & ~dirty[successor]:
                dirty[successor] = dirty.get(successor, writes[successor]) | carried
                pending.append(successor)
    return dirty


def solve_backwards(graph: Graph, transfer: Callable[[int, int], int]) -> Sets:
    """Returns the least sets for which each node's is `transfer(key, those of its successors)`."""
    sets, before, pending = dict.fromkeys(graph, 0), predecessors(graph), sorted(graph)
    while pending:
        key = pending.pop()
        if (new := transfer(key, after(sets, graph[key]))) != sets[key]:
            sets[key] = new
            pending += before[key]
    return sets
