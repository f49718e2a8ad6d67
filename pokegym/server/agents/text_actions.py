"""Actions as text, such as `walk_up` or `hold_a_30`. A list is checked whole before any press."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pokegym.emulators import Button
from pokegym.envs.env import ACTIONS, PokemonEnv
from pokegym.errors import UsageError
from pokegym.games.session import STEP_FRAMES, Press
from pokegym.server.errors import OffTrackError
from pokegym.server.limits import MAX_LIST_FRAMES, MAX_WAIT

MAX_DIALOG_PRESSES = 100

_RELEASE_FRAMES = 4  # after a hold, so that the game notices the next press of that button
_BUTTON = "|".join(str(button.name).lower() for button in ACTIONS[1:])
_ACTION = re.compile(
    rf"press_(?P<press>{_BUTTON})|walk_(?P<walk>up|down|left|right)|a_until_dialog_end"
    rf"|(?:hold_(?P<hold>{_BUTTON})|wait)_(?P<frames>[0-9]+)"
)
_FORMS = (
    "Use press_BUTTON, walk_DIRECTION, hold_BUTTON_FRAMES, wait_FRAMES or a_until_dialog_end. "
    f"Buttons: {_BUTTON.replace('|', ', ')}."
)


@dataclass(frozen=True)
class TextAction:
    """A step with a button, a timed press, or A for as long as there is text."""

    button: Button
    frames: int | None = None
    reads_on: bool = False

    def presses(self, env: PokemonEnv, scored: bool) -> Iterator[Button | Press]:
        """Yields its presses. A scored episode has only the steps of its track."""
        if self.reads_on:
            for _ in range(MAX_DIALOG_PRESSES):
                state = env.game_state()
                if state.takes_input and (state.menu or state.dialog is None):
                    return
                yield Button.A if state.takes_input else Button.NONE
        elif self.frames is None:
            masked = self.button in (Button.START, Button.SELECT) and not env.start_menu
            yield Button.NONE if masked else self.button
        elif scored:
            yield from [Button.NONE] * -(-self.frames // STEP_FRAMES)
        elif self.frames and self.button:
            yield Press(self.button, self.frames, self.frames + _RELEASE_FRAMES)
        elif self.frames:
            yield Press(Button.NONE, 0, self.frames)


def parse(texts: Sequence[str]) -> list[TextAction]:
    """Returns a list's actions, or raises `UsageError` for the first that is bad."""
    actions = [_action(text, number) for number, text in enumerate(texts, 1)]
    costs = (a.frames or STEP_FRAMES * (MAX_DIALOG_PRESSES if a.reads_on else 1) for a in actions)
    if (frames := sum(costs)) > MAX_LIST_FRAMES:
        raise UsageError(f"The list asks for {frames:,} frames; the limit is {MAX_LIST_FRAMES:,}.")
    return actions


def check_scored(actions: Sequence[TextAction]) -> None:
    """Rejects what no step of a track can do."""
    if any(action.button and action.frames is not None for action in actions):
        raise OffTrackError("A scored episode has no timed holds. Use press_ and walk_.")


def _action(text: str, number: int) -> TextAction:
    if not (match := _ACTION.fullmatch(text.strip().lower())):
        raise UsageError(f"Action {number}, {text!r:.60}, is unknown, so none was taken. {_FORMS}")
    button = Button[(match["press"] or match["walk"] or match["hold"] or "none").upper()]
    if match["frames"] is None:
        return TextAction(button, reads_on=not button)
    if len(match["frames"]) > len(str(MAX_LIST_FRAMES)) or int(match["frames"]) > MAX_WAIT:
        raise UsageError(f"Action {number}, {text!r:.60}, is over {MAX_WAIT:,} frames, the limit.")
    return TextAction(button, int(match["frames"]))
