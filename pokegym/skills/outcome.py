"""The result of a skill, and the loop that runs one."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import count

from pokegym.emulators import Button
from pokegym.games.game import Look

MAX_WAIT_STEPS = 300  # steps in a row that a skill waits for a busy game


class Result(StrEnum):
    """How a skill ended."""

    DONE = "done"
    INTERRUPTED = "interrupted"
    IMPOSSIBLE = "impossible"


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a skill returns.

    Attributes:
        result: Whether it was done, interrupted or impossible.
        reason: What it did, what interrupted it, or why it is impossible.
        text: The game's dialog while it ran.
    """

    result: Result
    reason: str = ""
    text: str = ""


Skill = Generator[Button, None, Outcome]


class Stop(Exception):  # noqa: N818
    """Ends a skill early, from any depth."""

    def __init__(self, result: Result, reason: str) -> None:
        super().__init__(reason)
        self.outcome = Outcome(result, reason)


def done(reason: str) -> Outcome:
    """Returns the outcome of a skill that did what it was asked."""
    return Outcome(Result.DONE, reason)


def impossible(reason: str) -> Stop:
    """Returns the `Stop` of a skill that cannot be done."""
    return Stop(Result.IMPOSSIBLE, reason)


def interrupted(reason: str) -> Stop:
    """Returns the `Stop` of a skill that the game cut short."""
    return Stop(Result.INTERRUPTED, reason)


def refusal(reason: str) -> Skill:
    """Returns a skill that presses nothing and says why."""
    yield from ()
    return Outcome(Result.IMPOSSIBLE, reason)


def run_body(look: Look, body: Skill, limit: int) -> Skill:
    """Runs a skill's body for at most `limit` presses, and keeps the text that goes by.

    The body resumes only when the game takes input, so it never sees a state in mid-step.
    """
    words: list[str] = []
    known = look().dialog if look().menu else None  # the caller has seen what a menu asks
    try:
        for presses in count():
            yield from _wait(look)
            if (shown := look().dialog) != known:
                _append(words, known := shown)
            button = next(body)
            if presses == limit:
                raise interrupted(f"Stopped at the limit of {limit} steps.")
            yield button
    except StopIteration as end:
        outcome: Outcome = end.value
    except Stop as stop:
        outcome = stop.outcome
    return replace(outcome, text=" ".join(words))


def _wait(look: Look) -> Generator[Button, None, None]:
    for _ in range(MAX_WAIT_STEPS):
        if look().takes_input:
            return
        yield Button.NONE
    raise interrupted(f"The game took no input for {MAX_WAIT_STEPS} steps.")


def _append(words: list[str], shown: str | None) -> None:
    """Adds the new part of a text box, which may still show lines that have scrolled up."""
    new = (shown or "").split()
    overlap = next(n for n in range(len(new), -1, -1) if n == 0 or words[-n:] == new[:n])
    words += new[overlap:]
