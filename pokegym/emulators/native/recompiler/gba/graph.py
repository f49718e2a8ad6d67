"""A function's control-flow graph: the instructions that its entry reaches without a call."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from pokegym.emulators.gba import ROM
from pokegym.emulators.native.recompiler.gba.thumb import LR, Flow, Instruction, bits, decode

CODE_SIZE = 0x400000  # bytes of a ROM that are searched for code, as in engine/gba/gba.h

_MOST_NODES = 20_000  # in a function; more is data
_TABLE_REACH = 12  # bytes before a jump, within which its table's address is loaded
_BL_SECOND_HALF = 0x1F
_PUSH, _POP = 0x5A, 0x5E  # the top seven bits

# A node's key is its address. Where a patch makes two instructions of one address, the node there
# chooses between the two at these offsets from it, which no address has.
SEEN, UNSEEN = 1 << 32, 2 << 32


@dataclass(slots=True)
class Node:
    """An instruction in its place.

    Attributes:
        successors: The keys of the nodes that can follow. A branch's target is first.
        target: Where a branch, a call or a far jump goes.
        is_far_jump: Whether a BL stays within the function, as a branch of longer reach.
        chooses: Whether it only chooses between the seen and the unseen instruction.
    """

    address: int
    instruction: Instruction
    successors: list[int] = field(default_factory=list)
    target: int = 0
    is_far_jump: bool = False
    chooses: bool = False

    @property
    def is_call(self) -> bool:
        """Whether another function runs, after which this one goes on."""
        return self.instruction.flow is Flow.CALL and not self.is_far_jump


Graph = dict[int, Node]


class Code:
    """A ROM, with and without its patches for unseen frames."""

    def __init__(self, seen: bytes, unseen: bytes) -> None:
        self.data, self.end = seen, ROM + min(len(seen), CODE_SIZE) - 4
        self._seen = memoryview(seen).cast("H")
        self._unseen = memoryview(unseen + seen[len(unseen) : CODE_SIZE]).cast("H")
        self._is_fragment = cache(self._is_fragment)  # type: ignore[method-assign]

    def halfword(self, address: int) -> int:
        """Returns the halfword at an address."""
        return self._seen[(address - ROM) // 2 % len(self._seen)]

    def word(self, address: int) -> int:
        """Returns the word at an address, which is rounded down."""
        return self.halfword(address & ~3) | self.halfword(address & ~3 | 2) << 16

    def literal(self, node: Node) -> int:
        """Returns the constant that an instruction loads."""
        return self.word(node.address + 4 + node.instruction.operand)

    def veneer_register(self, address: int) -> int | None:
        """Returns the register of a function that is only `bx rN`, which serves indirect calls."""
        instruction = decode(self.halfword(address))
        is_veneer = instruction.flow is Flow.JUMP and instruction.operand < LR
        return instruction.operand if is_veneer else None

    def graph(self, entry: int, *, far_jumps: bool = True, limit: int = _MOST_NODES) -> Graph:
        """Returns the nodes that an entry reaches, or none if there are more than `limit`."""
        graph: Graph = {}
        pending = [entry]
        while pending and len(graph) < limit:
            if (key := pending.pop()) not in graph:
                graph[key] = node = self._node(key, far_jumps)
                pending += node.successors
        return {} if pending else graph

    def _node(self, key: int, far_jumps: bool) -> Node:
        address = key % SEEN
        if not ROM <= address < self.end:
            return Node(address, Instruction(flow=Flow.UNDEFINED))
        index, image = (address - ROM) // 2, self._unseen if key >= UNSEEN else self._seen
        instruction = decode(image[index])
        both = slice(index, index + (2 if instruction.flow is Flow.CALL else 1))
        if key < SEEN and self._seen[both] != self._unseen[both]:
            return Node(address, Instruction(), [key + UNSEEN, key + SEEN], chooses=True)
        node = Node(address, instruction, target=address + 4 + instruction.operand)
        match instruction.flow:
            case Flow.NEXT | Flow.BIOS:
                node.successors = [address + 2]
            case Flow.BRANCH:
                node.successors = [node.target]
            case Flow.BRANCH_IF:
                node.successors = [node.target, address + 2]
            case Flow.JUMP_TABLE:
                node.successors = sorted(set(self._table(address)))
            case Flow.CALL if image[index + 1] >> 11 == _BL_SECOND_HALF:
                node.target += 2 * bits(image[index + 1], 0, 11)
                node.is_far_jump = far_jumps and self._is_fragment(node.target)
                node.successors = [node.target if node.is_far_jump else address + 4]
            case Flow.CALL:
                node.instruction = Instruction(flow=Flow.UNDEFINED)
        return node

    def _table(self, jump: int) -> Iterator[int]:
        """Yields the targets of a switch, whose table lies between the jump and the first case."""
        for address in range(jump - 2, jump - _TABLE_REACH, -2):
            load = Node(address, decode(self.halfword(address)))
            if load.instruction.literal is not None:
                entry, end = self.literal(load), self.end
                while jump < entry < end and ROM <= (target := self.word(entry)) < self.end:
                    if target % 2:
                        return
                    yield target
                    entry, end = entry + 4, min(end, target) if target > entry else end
                return

    def _is_fragment(self, address: int) -> bool:
        """Returns whether code pops what it has not pushed, so that it cannot be a function."""
        if self.halfword(address) >> 9 == _PUSH:
            return False
        graph = self.graph(address, far_jumps=False)
        kinds = {self.halfword(node.address) >> 9 for node in graph.values()}
        return _PUSH not in kinds and (_POP in kinds or any(n.is_call for n in graph.values()))
