"""What the benchmarks share: taking turns, medians with their spread, and Markdown tables."""

import statistics
import time
from collections.abc import Callable, Iterable, Mapping, Sequence

from pokegym.evaluation.history import hardware as hardware

Clock = Callable[[], float]


def interleave(
    contestants: Mapping[str, Callable[[], int]],
    rounds: int,
    clock: Clock = time.perf_counter,
) -> dict[str, list[float]]:
    """Lets contestants take turns, so that a change in the machine's speed hits them all.

    Args:
        contestants: Functions that do one round's work and return the steps that they took.
        rounds: The rounds that count. One more goes before them, to warm up.
        clock: The clock to go by, in seconds.

    Returns:
        Each contestant's steps a second, round by round.
    """
    rates: dict[str, list[float]] = {name: [] for name in contestants}
    for _ in range(rounds + 1):
        for name, work in contestants.items():
            began = clock()
            steps = work()
            rates[name].append(steps / (clock() - began))
    return {name: values[1:] for name, values in rates.items()}


def ratios(ours: Sequence[float], theirs: Sequence[float]) -> list[float]:
    """Returns the ratio within each round."""
    return [a / b for a, b in zip(ours, theirs, strict=True)]


def spread(values: Sequence[float], digits: int = 0) -> str:
    """Returns the median and, in brackets, the first and third quartiles."""
    low, median, high = statistics.quantiles(values, n=4, method="inclusive")
    return f"{median:,.{digits}f} ({low:,.{digits}f} to {high:,.{digits}f})"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a Markdown table, each row as soon as it is measured."""
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
