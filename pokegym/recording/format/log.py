"""A run's log: JSON lines that are only ever appended.

A move is a `reset`, a `press` or a `restore`. Step n is the step after move n; the reset is 0.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import xxhash

from pokegym.emulators import Button, Memory
from pokegym.errors import StateError
from pokegym.files import read_file
from pokegym.games.session import Press
from pokegym.recording.format.entries import Entry, fault

MAX_LOG_BYTES = 4 << 30
MAX_PRESS_FRAMES = 216_000  # an hour of the game

_HELD_SHIFT = 56  # bits
_MOVES = ("reset", "press", "restore")
_LEAST_LINE_BYTES, _SPARE_LINES = 8, 100  # no entry is so short, and few lines are blank
_PRESS_HEAD = np.frombuffer(b'{"type":"press",', np.uint8)
_BUTTONS = re.compile(rb'\n\{"type":"press","buttons":("[^"]+)')
_KIND = re.compile(rb'"kind":"(\w+)","text":"')  # the recorder writes these two keys last
_TYPE = re.compile(rb'\{"type": ?"(\w+)"')


def check_of(memory: Memory, press: Press | None = None) -> str:
    """Returns the short hash that a move carries: of the RAM after it, and of the press itself."""
    value = 0 if press is None else press.frames << 32 | press.hold << 8 | int(press.buttons)
    if press and press.held:
        value ^= int(press.held) << _HELD_SHIFT
    for block in memory.blocks.values():
        value = xxhash.xxh3_64_intdigest(block, value)
    return f"{value >> 32:08x}"


@cache
def button_names(buttons: Button) -> str:
    """Returns buttons as the log spells them: `"UP"`, `"A+B"` or `"NONE"`."""
    return str(Button(buttons).name).replace("|", "+")


@cache
def named_buttons(names: str) -> Button:
    """Reverses `button_names`."""
    return Button(sum({Button[name] for name in names.split("+")}))


def press_line(press: Press, check: str) -> bytes:
    """Returns a press's line, several times faster than `entry_line` would."""
    held = f'"held":"{button_names(press.held)}",' if press.held else ""
    return (
        f'{{"type":"press","buttons":"{button_names(press.buttons)}","hold":{press.hold},'
        f'"frames":{press.frames},{held}"check":"{check}"}}\n'
    ).encode()


def entry_line(entry: Entry) -> bytes:
    """Returns an entry's line."""
    return json.dumps(entry, separators=(",", ":"), default=_plain).encode() + b"\n"


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"A run records JSON values, and a {type(value).__name__} is none")


class Log:
    """A log as it was when opened. Lines are parsed on demand, and a cut last line is ignored.

    `steps` is the last step, or -1 before the reset. `size` is the bytes of its whole lines.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        data = read_file(path, MAX_LOG_BYTES, StateError)
        self._data: bytes | bytearray = data
        self._bounds = np.zeros(1, np.intp)
        self._moves = np.zeros(0, np.intp)
        self._lines: dict[str, list[int]] = defaultdict(list)
        self.size = 0
        self._index(data)

    def catch_up(self) -> bool:
        """Reads the lines that were added since, and returns whether there were any."""
        try:
            with self.path.open("rb") as file:
                file.seek(self.size)
                added = file.read(MAX_LOG_BYTES - self.size)
        except OSError as cause:
            raise StateError(f"Cannot read {self.path}: {cause.strerror}.") from cause
        if b"\n" not in added:
            return False
        if not isinstance(self._data, bytearray):
            self._data = bytearray(self._data)
        self._data[self.size :] = added
        self._index(added)
        return True

    def _index(self, added: bytes) -> None:
        """Finds the lines of the bytes that follow `size`. Damage leaves the log as it was."""
        if added.count(b"\n") > len(added) // _LEAST_LINE_BYTES + _SPARE_LINES:
            raise StateError(f"{self.path} is damaged: its lines are too short to be entries.")
        data, first = np.frombuffer(added, np.uint8), len(self._bounds) - 1
        bounds = np.concatenate([[0], np.flatnonzero(data == ord("\n")) + 1])
        is_move = np.ones(len(bounds) - 1, np.bool_)
        for offset, byte in enumerate(_PRESS_HEAD):
            is_move &= data.take(bounds[:-1] + offset, mode="clip") == byte
        lines: dict[str, list[int]] = defaultdict(list)
        for line in np.flatnonzero(~is_move).tolist():
            if match := _TYPE.match(added, bounds.item(line)):
                kind = match[1].decode()
            elif (text := added[bounds.item(line) : bounds.item(line + 1)]).isspace():
                continue
            else:
                kind = self._decode(text, first + line)["type"]
            lines[kind].append(first + line)
            is_move[line] = kind in _MOVES
        self._bounds = np.concatenate([self._bounds, bounds[1:] + self.size])
        self._moves = np.concatenate([self._moves, np.flatnonzero(is_move) + first])
        for kind, found in lines.items():
            self._lines[kind] += found
        self.size, self.steps = int(self._bounds[-1]), len(self._moves) - 1

    def move(self, step: int) -> Entry:
        """Returns the entry that led to a step."""
        return self._parse(self._moves.item(step))

    def press(self, entry: Entry) -> Press:
        """Returns the press in an entry of that type."""
        try:
            buttons, held = map(named_buttons, (entry["buttons"], entry.get("held", "NONE")))
            press = Press(buttons, entry["hold"], entry["frames"], held)
            whole = type(press.hold) is type(press.frames) is int
            if whole and 0 <= press.hold <= press.frames <= MAX_PRESS_FRAMES:
                return press
        except (KeyError, TypeError, AttributeError):
            pass
        raise StateError(f"{self.path} is damaged: {json.dumps(entry)[:100]} is no press.")

    def count(self, kind: str) -> int:
        """Returns the number of entries of a type other than `press`."""
        return len(self._lines.get(kind, ()))

    def entries(self, *kinds: str) -> Iterator[Entry]:
        """Yields the entries of these types, in order, each with its `step`."""
        lines = sorted(line for kind in kinds for line in self._lines.get(kind, ()))
        return map(self.entry, lines)

    def last(self, kind: str, until: int | None = None) -> Entry | None:
        """Returns the last entry of a type, or the last that is not after the step `until`."""
        lines = self._lines.get(kind, [])
        index = len(lines) if until is None else np.searchsorted(lines, self.line_after(until))
        return self.entry(lines[index - 1]) if index else None

    def through(self, step: int) -> bytes:
        """Returns the lines up to a step and those that remark on it, but for any `end`."""
        last = self.line_after(step)
        ends = [line for line in self._lines.get("end", ()) if line < last]
        spans = zip([0, *(line + 1 for line in ends)], [*ends, last], strict=True)
        return b"".join(self._data[self._bounds[a] : self._bounds[b]] for a, b in spans)

    def trajectory(self) -> str:
        """Returns a hash of the presses alone: equal for two runs that pressed the same."""
        return xxhash.xxh3_64_hexdigest(b"".join(_BUTTONS.findall(self._data, 0, self.size)))

    def lines(self, kind: str) -> Sequence[int]:
        """Returns the line, from 0, of each entry of a type other than `press`."""
        return self._lines.get(kind, ())

    def event_kind(self, line: int) -> str:
        """Returns an event's kind, without parsing a prompt that it may hold."""
        start, end = self._bounds.item(line), self._bounds.item(line + 1)
        match = _KIND.match(self._data, max(self._data.rfind(b'"kind":', start, end), start), end)
        return match[1].decode() if match else str(self._parse(line).get("kind"))

    def line_after(self, step: int) -> int:
        """Returns the first line that is of a later step."""
        return self._moves.item(step + 1) if step < self.steps else len(self._bounds) - 1

    def entry(self, line: int) -> Entry:
        """Returns a line's entry, with its `step`."""
        return self._parse(line) | {"step": int(self._moves.searchsorted(line, "right")) - 1}

    def _parse(self, line: int) -> Entry:
        text = self._data[self._bounds.item(line) : self._bounds.item(line + 1)]
        entry = self._decode(text, line)
        head = _TYPE.match(text)  # by which the line was indexed
        cause = "it has two types" if head and head[1].decode() != entry["type"] else fault(entry)
        if cause:
            raise StateError(f"Line {line + 1:,} of {self.path} is damaged: {cause}.")
        return entry

    def _decode(self, text: bytes | bytearray, line: int) -> Entry:
        try:
            entry = json.loads(text)
        except (ValueError, RecursionError):
            entry = None
        if not isinstance(entry, dict) or not isinstance(entry.get("type"), str):
            raise StateError(f"Line {line + 1:,} of {self.path} is damaged.")
        return entry
