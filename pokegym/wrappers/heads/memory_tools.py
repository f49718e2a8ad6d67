"""The tools with which a model writes and reads its memory. None of them presses a button."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from pokegym.skills import Outcome, Result
from pokegym.skills.menus.navigation import plain, quoted
from pokegym.skills.outcome import Skill, done
from pokegym.skills.table import define
from pokegym.wrappers.heads import explored
from pokegym.wrappers.heads import memory as limits
from pokegym.wrappers.heads.head import Head
from pokegym.wrappers.heads.replies import InvalidReplyError
from pokegym.wrappers.heads.tool import PreparedCall, Text, Texts, Tool
from pokegym.wrappers.text_lines import clip, listed

_MAX_READ = 2_000  # characters that one call gives
_ROOM_FOR_COUNT = 20  # of those, for "and 12 more"

_Coordinate = Annotated[int, Field(ge=0, le=255)]


def _later(act: Callable[..., Outcome], head: Head, **arguments: Any) -> PreparedCall:
    """A call takes effect in its turn, and only if every call of the reply is valid."""

    def run() -> Skill:
        yield from ()
        return act(head, **arguments)

    return run


def _impossible(reason: str) -> Outcome:
    return Outcome(Result.IMPOSSIBLE, reason)


def _words(texts: Iterable[str], limit: int) -> str:
    return clip(" ".join(texts), limit)


def _show(head: Head, title: str, entries: Iterable[str]) -> Outcome:
    """Puts as many whole entries as fit into the next observation."""
    found, count, left = list(entries), 0, _MAX_READ - len(title) - _ROOM_FOR_COUNT
    while count < len(found) and (left := left - len(found[count]) - len(" | ")) >= 0:
        count += 1
    text = listed(found, max(count, 1), " | ") or "none"
    head.memory.read.append(clip(f"{title}: {text}", _MAX_READ))
    return done("Read.")


def _write_note(head: Head, text: list[str], name: list[str]) -> Outcome:
    if head.memory.write_note(_words(text, limits.MAX_NOTE), _words(name, limits.MAX_NAME)):
        return done("Noted.")
    return _impossible(f"There are {limits.MAX_NOTES} notes. Delete one first.")


def _read_note(head: Head, name: list[str]) -> Outcome:
    if found := head.memory.find_note(wanted := _words(name, limits.MAX_NAME)):
        return _show(head, "Note", [head.memory.labelled(found)])
    return _impossible(f"There is no note {quoted(wanted)}.")


def _search_notes(head: Head, query: list[str]) -> Outcome:
    memory, words = head.memory, set(_words(query, limits.MAX_NOTE).casefold().split())
    notes = [memory.labelled(name) for name in reversed(memory.notes)]
    hits = {note: sum(word in note.casefold() for word in words) for note in notes}
    found = sorted((note for note in notes if hits[note] or not words), key=lambda n: -hits[n])
    return _show(head, "Notes found", found)


def _delete_note(head: Head, name: list[str]) -> Outcome:
    if found := head.memory.find_note(wanted := _words(name, limits.MAX_NAME)):
        del head.memory.notes[found]
        return done("Deleted.")
    return _impossible(f"There is no note {quoted(wanted)}.")


def _prepare_objectives(head: Head, objectives: list[str]) -> PreparedCall:
    if len(objectives) > limits.MAX_OBJECTIVES:
        raise InvalidReplyError(f"Give {limits.MAX_OBJECTIVES} objectives at most.")
    return _later(_set_objectives, head, objectives=objectives)


def _set_objectives(head: Head, objectives: list[str]) -> Outcome:
    head.memory.objectives = [clip(text, limits.MAX_OBJECTIVE) for text in objectives]
    return done("Objectives set.")


def _set_marker(head: Head, x: int, y: int, label: list[str]) -> Outcome:
    memory, map_id = head.memory, head.base.game_state().map_id
    area = head.world.map(map_id) if map_id in head.world.map_names else None
    if area is None or x >= area.width or y >= area.height:
        return _impossible(f"This map has no tile ({x}, {y}).")
    memory.markers = [each for each in memory.markers if each[:3] != (map_id, x, y)]
    if not (text := _words(label, limits.MAX_LABEL)):
        return done("The tile has no marker now.")
    if len(memory.markers) >= limits.MAX_MARKERS:
        return _impossible(f"There are {limits.MAX_MARKERS} markers. Remove one first.")
    memory.markers.append((map_id, x, y, text))
    return done("Marked.")


def _read_map(head: Head, name: list[str]) -> Outcome:
    progress, names = head.base.episode.progress, head.world.map_names
    if not (wanted := _words(name, limits.MAX_LABEL)):
        here = head.base.game_state().map_id
        return _show(head, "Exits not yet taken", explored.untaken_exits(progress, here))
    for map_id in progress.visits:
        if plain(names[map_id]) == plain(wanted):
            exits = explored.exits(progress, map_id).items()
            entries = [text + " (not yet taken)" * (not taken) for text, taken in exits]
            markers = (
                f"marker {each}" for each in explored.markers_on(head.memory.markers, map_id)
            )
            return _show(head, names[map_id], [*markers, *entries])
    return _impossible(f"You have not been to a place called {quoted(wanted)}.")


def _read_journal(head: Head) -> Outcome:
    return _show(head, "Journal", explored.journal(head.base.episode))


def _tool(act: Callable[..., Outcome], description: str, /, **fields: Any) -> Tool:
    return Tool(define(act.__name__.lstrip("_"), description, **fields), partial(_later, act))


_OBJECTIVES = f"Replace your objectives, {limits.MAX_OBJECTIVES} at most."
_NEEDED, _OPTIONAL = (Text, ...), (Text, ())

WRITING = (
    _tool(_write_note, "Keep a note, or replace a named one.", text=_NEEDED, name=_OPTIONAL),
    Tool(define("set_objectives", _OBJECTIVES, objectives=(Texts, ...)), _prepare_objectives),
)
READING = (
    _tool(_read_note, "Read a note.", name=_NEEDED),
    _tool(_search_notes, "Find notes by words.", query=_NEEDED),
    _tool(_delete_note, "Delete a note.", name=_NEEDED),
)
OF_THE_GAME = (
    _tool(
        _set_marker,
        "Label a tile of this map. No label removes its marker.",
        x=(_Coordinate, ...),
        y=(_Coordinate, ...),
        label=_OPTIONAL,
    ),
    _tool(
        _read_map,
        "Recall a visited place's exits and markers, or with no name all exits not yet taken.",
        name=_OPTIONAL,
    ),
    _tool(_read_journal, "Recall the milestones reached."),
)
