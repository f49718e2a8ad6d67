"""Printing. Text from users, models and games is never read as markup or terminal codes."""

import json
import re
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table

INTERRUPTED = 130  # the exit status after Ctrl-C
_PIPED_WIDTH = 200  # characters, so that a row in a file or a pipe stays on one line
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def console(*, stderr: bool = False) -> Console:
    """Returns a console that prints text as it is."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def printable(text: object) -> str:
    """Returns text with its control characters spelt out."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], str(text))


def say(text: str = "") -> None:
    """Prints a line."""
    console().print(printable(text), soft_wrap=True)


def fail(text: str) -> None:
    """Prints an error."""
    console(stderr=True).print(f"error: {printable(text)}", soft_wrap=True)


def note(text: str) -> None:
    """Prints a remark that is no part of the output."""
    console(stderr=True).print(printable(text), soft_wrap=True)


def show_json(value: object) -> None:
    """Prints one JSON value."""
    print(json.dumps(value, indent=2))


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a table, folding long cells rather than cutting them."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for title in header:
        table.add_column(printable(title), overflow="fold")
    for row in rows:
        table.add_row(*map(printable, row))
    if not (out := console()).is_terminal:
        out.width = _PIPED_WIDTH
    out.print(table)
