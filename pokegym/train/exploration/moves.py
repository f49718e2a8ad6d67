"""The graph of the moves between tiles that exploration has made."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from pokegym.train.exploration.readings import Place

Move = tuple[Place, Place, int]  # from, to, and the action


class Moves:
    """Shortest ways over known moves."""

    def __init__(self, moves: Iterable[Move] = ()) -> None:
        self._into: defaultdict[Place, dict[Place, int]] = defaultdict(dict)
        for move in moves:
            self.add(*move)

    def __iter__(self) -> Iterator[Move]:
        for to, sources in self._into.items():
            yield from ((source, to, action) for source, action in sources.items())

    def add(self, source: Place, to: Place, action: int) -> None:
        """Notes a move."""
        self._into[to][source] = action

    def has(self, source: Place, to: Place) -> bool:
        """Returns whether a move is known."""
        return source in self._into.get(to, ())

    def ways_to(self, target: Place) -> dict[Place, tuple[int, int]]:
        """Returns the fewest moves to a tile, and the first action, from each that has a way."""
        ways, queue = {target: (0, 0)}, deque([target])
        while queue:
            place = queue.popleft()
            for source, action in self._into.get(place, {}).items():
                if source not in ways:
                    ways[source] = ways[place][0] + 1, action
                    queue.append(source)
        return ways
