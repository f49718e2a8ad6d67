"""The names of the starts, and how the guide plays to one that has no frozen press list."""

from collections.abc import Iterable
from typing import NamedTuple

from pokegym.emulators import Button
from pokegym.errors import PokegymError, UsageError
from pokegym.games.game import Game
from pokegym.games.parts import Mode
from pokegym.games.session import Press, Session
from pokegym.games.state import GameState
from pokegym.tasks.progress import Progress
from pokegym.tasks.table import BEDROOM

MAX_GUIDE_STEPS = 40_000
_ATTEMPTS = 20  # at a milestone that can be missed
_CEREMONY = "Champion's Room", "Hall of Fame"


class _Entrance(NamedTuple):
    """Where the guide, on its way to a milestone, first stands on a map at `row` or above."""

    before: str
    map_name: str
    row: int = 255


_ENTRANCES = {
    "cerulean-rival": _Entrance("cascade-badge", "Cerulean City", row=12),
    "cerulean-gym": _Entrance("cascade-badge", "Cerulean Gym"),
    "vermilion-gym": _Entrance("thunder-badge", "Vermilion Gym"),
    "rock-tunnel-entrance": _Entrance("rock-tunnel", "Rock Tunnel 1F"),
    "celadon-gym": _Entrance("rainbow-badge", "Celadon Gym"),
    "rocket-hideout-entrance": _Entrance("rocket-hideout", "Rocket Hideout B1F"),
    "fuchsia-gym": _Entrance("soul-badge", "Fuchsia Gym"),
    "silph-co-entrance": _Entrance("silph-co", "Silph Co. 1F"),
    "saffron-gym": _Entrance("marsh-badge", "Saffron Gym"),
    "cinnabar-gym": _Entrance("volcano-badge", "Cinnabar Gym"),
    "viridian-gym": _Entrance("earth-badge", "Viridian Gym"),
    "victory-road-entrance": _Entrance("victory-road", "Victory Road 1F"),
    "elite-four": _Entrance("beat-lorelei", "Lorelei's Room"),
}


def start_names(game: Game) -> list[str]:
    """Returns the starts in story order: the bedroom, each milestone, and the entrances between."""
    names = [BEDROOM]
    for milestone in game.milestones:
        names += (name for name, each in _ENTRANCES.items() if each.before == milestone.name)
        names.append(milestone.name)
    return names


def start_key(game: Game, name: str, starter: int) -> str:
    """Returns a start's name, followed by the starter's index if the start depends on it."""
    names = start_names(game)
    return f"{name}-{starter}" if "get-starter" in names[: names.index(name) + 1] else name


def check_starter(game: Game, starter: object, *starts: str) -> None:
    """Rejects a starter if all episodes begin at these starts, and it changes none of them."""
    named = set(start_names(game)).intersection(starts)
    if starter is not None and all(start_key(game, name, 0) == name for name in named):
        raise UsageError(
            f"starter={starter!r} does not change the start {starts[0]!r}. Remove it, or give a "
            "named start from 'get-starter' on. The guide takes --policy-arg starter=N."
        )


def play_to(
    session: Session, emulator_state: bytes, behind: Iterable[str], goal: str, starter: int
) -> tuple[list[Press], tuple[str, ...]]:
    """Plays the guide from a state until the start `goal` is reached and the player can move.

    Returns:
        The presses, and all milestones reached by then.
    """
    from pokegym.tasks.guide import Guide

    game = session.game
    names = start_names(game)
    later = {m.name for m in game.milestones if m.in_order} & {*names[names.index(goal) + 1 :]}
    can_be_missed = any(m.optional for m in game.milestones if m.name == goal)
    for attempt in range(_ATTEMPTS if can_be_missed else 1):
        session.load(emulator_state)
        # Waiting advances the game's random number generators, so each attempt differs.
        presses = [session.step(Button.NONE) for _ in range(attempt)]
        progress = Progress(game, session.state(), known=behind)
        guide = Guide(session, starter=starter)
        while len(presses) < MAX_GUIDE_STEPS:
            state = session.peek()
            if state.mode is Mode.OVERWORLD and state.takes_input and _is_at(goal, state, progress):
                return presses, (*progress.start_milestones, *progress.milestones)
            if can_be_missed and not progress.has(goal) and later & progress.milestones.keys():
                break
            presses.append(session.step(guide.next_button()))
            progress.update(session.state(), presses[-1].frames)
    raise PokegymError(
        f"The guide did not reach {goal} in {session.rom.release}; please report it."
    )


def _is_at(start: str, state: GameState, progress: Progress) -> bool:
    if entrance := _ENTRANCES.get(start):
        return state.map_name == entrance.map_name and state.y <= entrance.row
    # The Champion has a free moment between two scenes, in which the story is not over.
    return progress.has(start) and state.map_name not in _CEREMONY


def starter_index(session: Session, starter: str | int | None) -> int:
    """Returns a starter's index, given that or its species."""
    if starter is None:
        return 0
    from pokegym.tasks import guide

    return guide.starter_index(session.game, session.rom.release.title, starter)
