"""What exploration reads from a game's state. It knows no story, and no map."""

from pokegym.games.parts import ItemKind, Mode
from pokegym.games.state import GameState
from pokegym.tasks.progress import Progress

Place = tuple[int, int, int]  # the map, x and y
Fact = str | int  # a milestone's or a key item's name, or a story flag's number


def free_place(state: GameState) -> Place | None:
    """Returns the player's tile, if the player is free to walk."""
    is_free = state.mode is Mode.OVERWORLD and not (state.blacking_out or state.in_demo)
    return (state.map_id, state.x, state.y) if is_free else None


def named_facts(state: GameState, progress: Progress) -> set[Fact]:
    """Returns the key items, and the milestones that every way to the goal passes."""
    story = progress.game.milestones
    passed = {m.name for m in story if m.in_order and not m.optional and progress.has(m.name)}
    return {*passed, *(item.name for item in state.bag if item.kind is ItemKind.KEY)}


def facts(state: GameState, progress: Progress) -> set[Fact]:
    """Returns those, and the story flags that are set."""
    flags, found = state.event_flags & progress.game.story_flags, named_facts(state, progress)
    while flags:
        found.add(number := flags.bit_length() - 1)
        flags ^= 1 << number
    return found
