"""A head's past turns, and how they share a prompt with the present."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from pokegym.wrappers.heads.context import Context, estimate_tokens
from pokegym.wrappers.text_lines import clip

MAX_LINE = 130  # characters of a past turn

_BEFORE = "Before:"
_WIDTHS = (10_000, 300, 200, 140, 100, 70)  # characters that a line of the present may keep
_STABLE_LINES = 10  # the cacheable beginning of a prompt grows by so many at a time


@dataclass
class TurnHistory:
    """The past turns, as JSON values."""

    turn: int = 0
    summary: str = ""  # of the turns before `lines`
    lines: list[str] = field(default_factory=list)  # one for each recent turn
    places: list[str] = field(default_factory=list)  # the map of each line
    folded: str = ""  # what the last turn replaced with a plain summary

    def add_turn(self, place: str, line: str, context: Context) -> None:
        """Adds a turn. Once there are too many, most give way to a count of where they were."""
        self.turn, self.folded = self.turn + 1, ""
        self.lines.append(clip(f"{self.turn}. {line}", MAX_LINE))
        self.places.append(place)
        if len(self.lines) > context.history:
            count = len(self.lines) - max(context.history // 4, 1)
            self.folded = "\n".join(filter(None, [self.summary, *self.lines[:count]]))
            stays = Counter(filter(None, self.places[:count]))
            plain = " ".join([self.summary, *(f"{n} in {place}." for place, n in stays.items())])
            self.summary = clip(plain, context.summary // 2, keep_end=True)
            del self.lines[:count], self.places[:count]

    def add_message(self, text: str) -> None:
        """Adds a message that the last turn has answered."""
        self.lines.insert(-1, clip(text, MAX_LINE))
        self.places.insert(-1, "")

    def prompt(self, present: str, room: int, messages: Sequence[str] = ()) -> str:
        """Returns the present after as much of the past as fits into `room` tokens with it.

        A present that does not fit by itself loses the ends of its longest lines, which list the
        nearest things first. Messages and the menu stay whole.
        """
        for width in _WIDTHS:
            short = (
                line if len(line) <= width or line.startswith("Menu") else clip(line, width)
                for line in present.splitlines()
            )
            now = "\n".join(filter(None, [*messages, *short]))
            if (left := room - estimate_tokens(now, f"{_BEFORE}\n\n\n")) >= 0:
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
        return "\n".join([_BEFORE, *past, "", now]) if past else now


def stable_length(prompt: str) -> int:
    """Returns how many of a prompt's first characters are likely to begin the next one too."""
    past = prompt.partition("\n\n")[0].splitlines(keepends=True) * prompt.startswith(_BEFORE)
    return sum(map(len, past[: (len(past) - 1) // _STABLE_LINES * _STABLE_LINES]))
