"""The names of the starts, and how the guide plays to one that has no frozen press list."""

from collections.abc import Iterable

from pokegym.emulators import Button
from pokegym.errors import PokegymError, UsageError
from pokegym.games.game import Game
from pokegym.games.parts import Mode
from pokegym.games.session import Press, Session
from pokegym.tasks.progress import Progress
from pokegym.tasks.table import BEDROOM

MAX_GUIDE_STEPS = 20_000
_ATTEMPTS = 20  # at a milestone that can be missed


def start_names(game: Game) -> list[str]:
    """Returns the starts that can be made: the bedroom, and each milestone of the standard run."""
    last = max(index for index, milestone in enumerate(game.milestones) if milestone.scored)
    return [BEDROOM, *(milestone.name for milestone in game.milestones[: last + 1])]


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
    """Plays the guide from a state until `goal` is reached and the player can move.

    Returns:
        The presses, and all milestones reached by then.
    """
    from pokegym.tasks.guide import Guide

    game = session.game
    names = start_names(game)
    later = {m.name for m in game.milestones[names.index(goal) :] if m.in_order}
    can_be_missed = any(m.optional for m in game.milestones if m.name == goal)
    for attempt in range(_ATTEMPTS if can_be_missed else 1):
        session.load(emulator_state)
        # Waiting advances the game's random number generators, so each attempt differs.
        presses = [session.step(Button.NONE) for _ in range(attempt)]
        progress = Progress(game, session.state(), known=behind)
        guide = Guide(session, starter=starter)
        while len(presses) < MAX_GUIDE_STEPS:
            state = session.state()
            if progress.has(goal) and state.mode is Mode.OVERWORLD and state.takes_input:
                return presses, (*progress.start_milestones, *progress.milestones)
            if can_be_missed and not progress.has(goal) and later & progress.milestones.keys():
                break
            presses.append(session.step(guide.next_button()))
            progress.update(session.state(), presses[-1].frames)
    raise PokegymError(
        f"The guide did not reach {goal} in {session.rom.release}; please report it."
    )


def starter_index(session: Session, starter: str | int | None) -> int:
    """Returns a starter's index, given that or its species."""
    if starter is None:
        return 0
    from pokegym.tasks import guide

    return guide.starter_index(session.game, session.rom.release.title, starter)
