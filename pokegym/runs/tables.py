"""Figures as text, the same in every table."""

from collections.abc import Sequence


def rate(value: float | None, interval: Sequence[float] | None = None) -> str:
    """Returns a share, such as `80% [49, 94]`."""
    bounds = f" [{interval[0] * 100:.0f}, {interval[1] * 100:.0f}]" if interval else ""
    return "-" if value is None else f"{value:.0%}{bounds}"


def mean(value: float | None, interval: Sequence[float] | None = None, sign: str = "") -> str:
    """Returns a mean, such as `7.20 [6.10, 8.00]`; `sign="+"` signs every number."""
    bounds = f" [{interval[0]:{sign}.2f}, {interval[1]:{sign}.2f}]" if interval else ""
    return "-" if value is None else f"{value:{sign}.2f}{bounds}"


def amount(value: float | None, places: int = 0) -> str:
    """Returns a count with its thousands apart."""
    return "-" if value is None else f"{value:,.{places}f}"


def dollars(value: float | None) -> str:
    """Returns a cost, with the digits that a small one needs."""
    return "-" if value is None else f"${value:,.{4 if 0 < value < 1 else 2}f}"
