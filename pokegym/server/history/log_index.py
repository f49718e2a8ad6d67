"""A run that is open for reading while it may still grow. None of this needs the ROM."""

import threading
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import itemgetter
from pathlib import Path

from pokegym.recording.format.entries import Entry
from pokegym.recording.format.manifest import Manifest
from pokegym.recording.format.run import MANIFEST, Run
from pokegym.server import schemas
from pokegym.server.errors import MissingError

_TOTALS = ("cost_usd", "unconfirmed_usd", "input_tokens", "output_tokens")

_SHORT = 300  # characters of a text in a page of turns
_IN_BRIEF = ("number", "from_step", "step", "usage", "probabilities", "invalid", "model")
_STEP = itemgetter("step")


class LogIndex:
    """An index of a run's log. It parses a turn or an event only when that is asked for."""

    def __init__(self, folder: Path) -> None:
        self.run = Run(folder)
        self.lock = threading.RLock()  # held while the log is read or grows
        self._indexed: dict[str, int] = defaultdict(int)  # entries, by type
        self._narration: list[int] = []  # the lines that the narration tells
        self._events: dict[str, list[int]] = defaultdict(list)  # lines, by kind
        self._entries: dict[str, list[Entry]] = defaultdict(list)
        self._totals = [dict.fromkeys(_TOTALS, 0.0)]  # before the first usage entry, and after each
        self._index()

    def catch_up(self) -> None:
        """Reads what has been written since."""
        with self.lock:
            if self.run.catch_up():
                self._index()

    def is_replaced(self) -> bool:
        """Returns whether its folder holds another run now."""
        return Manifest.read(self.run.folder / MANIFEST).id != self.run.manifest.id

    def check_step(self, step: int) -> int:
        """Returns a step if the run has it."""
        if not 0 <= step <= self.run.steps:
            raise MissingError(f"The run has steps 0 to {self.run.steps:,}, not {step:,}.")
        return step

    def count(self, kind: str, step: int) -> int:
        """Returns the entries of a type up to a step."""
        return self._until(self.run.log.lines(kind), step)

    def count_events(self, kind: str | None = None, step: int | None = None) -> int:
        """Returns the events of a kind up to a step; by default, all that `events` lists."""
        return self._until(self._narration if kind is None else self._events.get(kind, ()), step)

    def totals(self, step: int) -> dict[str, float]:
        """Returns the dollars and tokens that were spent up to a step."""
        return self._totals[self.count("usage", step)]

    def milestones(self, step: int) -> dict[str, Entry]:
        """Returns the milestones that lie on the way to a step."""
        found = self._not_undone("milestone", step, through_outside=False)
        return {entry["name"]: entry for entry in found}

    def objectives(self, step: int) -> list[schemas.Json]:
        """Returns the objectives that held at a step."""
        last = next(self._not_undone("objectives", step, through_outside=True), {})
        objectives = last.get("objectives")
        return [o for o in objectives if isinstance(o, dict)] if type(objectives) is list else []

    def marks(self) -> list[schemas.TimelineMark]:
        """Returns the milestones and restores, in order."""
        entries = sorted(self._entries["milestone"] + self._entries["restore"], key=_STEP)
        return [
            {"type": e["type"], "step": e["step"], "name": str(e.get("name", e.get("reason")))}
            for e in entries
        ]

    def turns(self, start: int, limit: int, until: int | None) -> schemas.TurnPage:
        """Returns a page of turns in brief. A negative `start` counts from the end."""
        with self.lock:
            total, start, entries = self._page(self.run.log.lines("turn"), start, limit, until)
        brief = [
            {key: turn[key] for key in _IN_BRIEF if key in turn}
            | {key: str(turn.get(key) or "")[:_SHORT] for key in ("summary", "reasoning", "result")}
            for turn in entries
        ]
        return {"total": total, "start": start, "turns": brief}

    def turn(self, number: int) -> Entry:
        """Returns a whole turn, counted from 1, with its events."""
        with self.lock:
            log = self.run.log
            turns, events = log.lines("turn"), log.lines("event")
            if not 1 <= number <= len(turns):
                raise MissingError(f"The run has {len(turns):,} turns, and no turn {number:,}.")
            first = bisect_left(events, turns[number - 2]) if number > 1 else 0
            lines = events[first : bisect_left(events, turns[number - 1])]
            return log.entry(turns[number - 1]) | {"events": [log.entry(n) for n in lines]}

    def events(self, start: int, limit: int, until: int | None) -> schemas.EventPage:
        """Returns a page of the narration: all events but calls of a model, and the marks."""
        with self.lock:
            total, start, entries = self._page(self._narration, start, limit, until)
        events = [{"index": n} | _narration_item(entry) for n, entry in enumerate(entries, start)]
        return {"total": total, "start": start, "events": events}

    def _until(self, lines: Sequence[int], step: int | None) -> int:
        return len(lines) if step is None else bisect_left(lines, self.run.log.line_after(step))

    def _page(
        self, lines: Sequence[int], start: int, limit: int, until: int | None
    ) -> tuple[int, int, list[Entry]]:
        total = self._until(lines, until)
        start = max(total + start, 0) if start < 0 else min(start, total)
        return total, start, [*map(self.run.log.entry, lines[start : min(start + limit, total)])]

    def _not_undone(self, kind: str, step: int, *, through_outside: bool) -> Iterator[Entry]:
        """Yields entries from a step backwards, without those that a restore has undone."""
        entries, restores = self._entries[kind], self._entries["restore"]
        while True:
            count = bisect_right(restores, step, key=_STEP)
            since, to = itemgetter("step", "to")(restores[count - 1]) if count else (0, None)
            first = bisect_left(entries, since, key=_STEP)
            yield from reversed(entries[first : bisect_right(entries, step, key=_STEP)])
            if to is not None and to < since:
                step = to
            elif count and through_outside:
                step = since - 1
            else:
                return

    def _new(self, kind: str) -> Sequence[int]:
        lines = self.run.log.lines(kind)[self._indexed[kind] :]
        self._indexed[kind] += len(lines)
        return lines

    def _index(self) -> None:
        log, narration = self.run.log, []
        for line in self._new("event"):
            self._events[kind := log.event_kind(line)].append(line)
            if kind != "call":
                narration.append(line)
            if kind == "objectives":
                self._entries[kind].append(log.entry(line))
        for kind in ("milestone", "restore"):
            for line in self._new(kind):
                narration.append(line)
                self._entries[kind].append(log.entry(line))
        self._narration += sorted(narration)
        for line in self._new("usage"):
            amounts, before = log.entry(line)["amounts"], self._totals[-1]
            self._totals.append({key: before[key] + amounts.get(key, 0) for key in _TOTALS})


def _narration_item(entry: Entry) -> schemas.Json:
    told = {"step": entry["step"], "kind": entry["type"]}
    if entry["type"] == "milestone":
        return told | {"text": entry["name"]}
    if entry["type"] == "restore":
        to, note = entry["to"], entry["note"]
        text = "Loaded a state from outside" if to is None else f"Went back to step {to}"
        return told | {"text": f"{text}: {note}" if note else f"{text}."}
    told |= {"kind": entry["kind"], "text": entry["text"]}
    return told | ({"category": str(entry["category"])} if "category" in entry else {})
