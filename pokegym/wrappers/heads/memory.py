"""What a head remembers. Snapshots include it, so it rewinds and resumes with the game."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Self

from pokegym.wrappers.heads.history import TurnHistory
from pokegym.wrappers.text_lines import clip

MAX_NOTES, MAX_NOTE, MAX_NAME = 100, 500, 30  # kept; characters of one, and of its name
MAX_OBJECTIVES, MAX_OBJECTIVE = 3, 100
MAX_MARKERS, MAX_LABEL = 200, 60

_LEAST_SHOWN = 5  # notes, which are cut short if they must be

Marker = tuple[int, int, int, str]  # the map, x, y and a label


@dataclass
class HeadMemory:
    """A head's state, as JSON values.

    Attributes:
        seed: For its random choices.
        last: The last turn's action and result.
        heard: What the game said during it.
        read: What its tools read from memory.
        invalid_in_a_row: Invalid replies since the last valid one.
        notes: By name, from the oldest. One that was given no name has a number.
        objectives: The model's own.
        markers: Labels that the model has put on tiles.
        history: The past turns.
    """

    seed: int = 0
    last: str = ""
    heard: str = ""
    read: list[str] = field(default_factory=list)
    invalid_in_a_row: int = 0
    notes: dict[str, str] = field(default_factory=dict)
    objectives: list[str] = field(default_factory=list)
    markers: list[Marker] = field(default_factory=list)
    history: TurnHistory = field(default_factory=TurnHistory)

    @classmethod
    def of(cls, state: dict[str, Any]) -> Self:
        """Returns a stored memory. Release 1.0 stored the notes as a list."""
        values = copy.deepcopy(state)
        memory = cls(history=TurnHistory(**values.pop("history", {})), **values)
        memory.markers = [(map_id, x, y, label) for map_id, x, y, label in memory.markers]
        if isinstance(memory.notes, list):
            memory.notes = {str(number): text for number, text in enumerate(memory.notes, 1)}
        return memory

    def find_note(self, name: str) -> str | None:
        """Returns a note's name as it was written, whatever the case."""
        return next((each for each in self.notes if each.casefold() == name.casefold()), None)

    def write_note(self, text: str, name: str = "") -> str | None:
        """Writes a note and returns its name, or `None` if all the room is taken by named ones."""
        numbered = [each for each in self.notes if each.isascii() and each.isdecimal()]
        same = (each for each in numbered if self.notes[each] == text)
        name = self.find_note(name) or name or next(same, "")
        name = name or str(max(map(int, numbered), default=0) + 1)
        if name not in self.notes and len(self.notes) >= MAX_NOTES:
            if not numbered:
                return None
            del self.notes[numbered[0]]
        self.notes.pop(name, None)
        self.notes[name] = text
        return name

    def note_lines(self, room: int, *, with_older: bool) -> Iterator[str]:
        """Yields the newest notes that fit in so many characters, and then the others' names."""
        names, left, shown = list(self.notes), room, list[str]()
        while names:
            note = clip(self.labelled(names[-1]), room // _LEAST_SHOWN)
            if (left := left - len(note)) < 0:
                break
            shown.insert(0, note)
            names.pop()
        if shown:
            yield f"Notes: {' | '.join(shown)}"
        if names and with_older:
            yield clip(f"Older notes: {', '.join(reversed(names))}", room // 2)

    def labelled(self, name: str) -> str:
        """Returns a note with its name."""
        return f"[{name}] {self.notes[name]}"
