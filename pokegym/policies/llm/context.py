"""The history in a model's prompt. It is bounded, so that tokens per turn stay flat."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from pokegym.wrappers.text_lines import clip

MAX_LINE = 130  # characters of a past turn
MAX_SUMMARY = 400  # characters
MAX_MESSAGE = 600  # characters of a supervisor's note
MAX_NOTES = 5  # of the supervisor's that wait for the next turn; the newest
SUPERVISOR = "From the supervisor"  # begins each of those
_WIDTHS = (10_000, 300, 200, 140, 100, 70)  # characters that a line of the present may keep

SUMMARISE = (
    "You keep the log of a player of a Pokémon game. In at most 50 words, say what was achieved, "
    "what failed and what is worth remembering. Reply with the summary alone."
)

# Roughly the pieces of a small vocabulary: capitals and digits are dear.
_TOKEN = re.compile(r" ?[A-Z]?[a-z]{1,7}| ?[A-Z]{1,2}|\d| ?[!-/:-@\[-`{-~]{1,3}|\s+|.")


def estimate_tokens(*parts: Any) -> int:
    """Returns about the tokens of texts and JSON values, erring on the high side."""
    texts = (p if isinstance(p, str) else json.dumps(p, separators=(",", ":")) for p in parts)
    return sum(len(_TOKEN.findall(text)) for text in texts)


@dataclass
class Context:
    """A policy's memory, as JSON values."""

    turn: int = 0
    summary: str = ""  # of the turns before `lines`
    lines: list[str] = field(default_factory=list)  # one for each recent turn
    places: list[str] = field(default_factory=list)  # the map of each line
    messages: list[str] = field(default_factory=list)  # instructions and notes for the next turn
    pictures: list[str] = field(default_factory=list)  # recent screens, in Base64
    escalated: int = 0  # turns left to the stronger model

    def tell(self, message: str) -> None:
        """Keeps a message for the next turn. A person's is never cut or dropped."""
        message = message.encode(errors="replace").decode()
        if message.startswith(SUPERVISOR):
            notes = [each for each in self.messages if each.startswith(SUPERVISOR)]
            for old in notes[: 1 - MAX_NOTES]:
                self.messages.remove(old)
            message = clip(message, MAX_MESSAGE)
        elif message in self.messages:  # the server repeats it when the model is launched again
            return
        self.messages.append(message)

    def add(self, place: str, line: str) -> None:
        """Adds a line to the past."""
        self.lines.append(clip(line, MAX_LINE))
        self.places.append(place)

    def oldest(self, count: int) -> str:
        """Returns the summary and the oldest lines, to be summarised."""
        return "\n".join(filter(None, [self.summary, *self.lines[:count]]))

    def fold(self, count: int, summary: str = "") -> None:
        """Replaces the oldest lines with a summary; by default, with where they were played."""
        stays = Counter(filter(None, self.places[:count]))
        plain = f"{self.summary} " + " ".join(f"{n} in {place}." for place, n in stays.items())
        self.summary = clip(summary, MAX_SUMMARY) or clip(plain, MAX_SUMMARY // 2, keep_end=True)
        del self.lines[:count], self.places[:count]

    def prompt(self, present: str, room: int, question: str = "") -> str:
        """Returns the present after as much of the past as fits into `room` tokens with it.

        A present that does not fit by itself loses the ends of its longest lines, which list the
        nearest things first. Messages, the menu and the `question` at its end stay whole.
        """
        state = present.removesuffix(question).splitlines()
        for width in _WIDTHS:
            short = (
                s if len(s) <= width or s.startswith("Menu") else clip(s, width) for s in state
            )
            now = "\n".join(filter(None, [*self.messages, *short, question]))
            if (left := room - estimate_tokens(now, "Before:\n\n\n")) >= 0:
                break
        summary = [f"Earlier turns: {self.summary}"] if self.summary else []
        # The present tells of the last turn. The summary is the last thing to give way.
        kept = []
        for line in [*summary, *reversed(self.lines[:-1])]:
            left -= estimate_tokens(line) + 1
            if left < 0:
                break
            kept.append(line)
        past = [*kept[: len(summary)], *reversed(kept[len(summary) :])]
        return "\n".join(["Before:", *past, "", now]) if past else now
