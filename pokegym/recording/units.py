"""Counts and costs as text."""


def amount(value: float | None, places: int = 0) -> str:
    """Returns a count with its thousands apart."""
    return "-" if value is None else f"{value:,.{places}f}"


def dollars(value: float | None) -> str:
    """Returns a cost, with the digits that a small one needs."""
    return "-" if value is None else f"${value:,.{4 if 0 < value < 1 else 2}f}"
