"""How much a head's prompt holds."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any, Literal

from pokegym.errors import UsageError

ContextName = Literal["small", "large"]

# Roughly the pieces of a small vocabulary: capitals and digits are dear.
_TOKEN = re.compile(r" ?[A-Z]?[a-z]{1,7}| ?[A-Z]{1,2}|\d| ?[!-/:-@\[-`{-~]{1,3}|\s+|.")


@dataclass(frozen=True)
class Context:
    """The sizes of a prompt's parts.

    Attributes:
        prompt_tokens: The limit on the estimated tokens of instructions, tools and text.
        history: Past turns that are kept, one line each. Older ones are summarised.
        summary: Characters of that summary.
        notes: Characters of the newest notes that are shown. Of the others, only names are.
        listed: Entries in each list from memory, such as the exits not yet taken. With 0 there
            are no such lists, and no tools that read the memory.
    """

    prompt_tokens: int
    history: int
    summary: int
    notes: int
    listed: int


_SMALL = Context(prompt_tokens=2_000, history=10, summary=400, notes=505, listed=0)
_SMALL_LATE = replace(_SMALL, prompt_tokens=4_000, listed=4)  # with more tools and more state
_LARGE = Context(prompt_tokens=12_000, history=80, summary=2_000, notes=4_000, listed=20)


def find_context(name: ContextName, *, late: bool, **changes: int | None) -> Context:
    """Returns a context's sizes, with those of `changes` that are not `None`."""
    if name not in ("small", "large"):
        raise UsageError.unknown("context", name, ("small", "large"))
    given = {key: value for key, value in changes.items() if value is not None}
    for key, value in given.items():
        if type(value) is not int or value < 0:
            raise UsageError(f"{key} must be a whole number from 0 up, not {value!r}.")
    return replace(_LARGE if name == "large" else _SMALL_LATE if late else _SMALL, **given)


def estimate_tokens(*parts: Any) -> int:
    """Returns about the tokens of texts and JSON values, erring on the high side."""
    texts = (p if isinstance(p, str) else json.dumps(p, separators=(",", ":")) for p in parts)
    return sum(len(_TOKEN.findall(text)) for text in texts)
