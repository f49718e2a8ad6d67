"""The scripted expert policy."""

from collections.abc import Mapping
from typing import Any

from pokegym.emulators import Button
from pokegym.errors import UsageError
from pokegym.games.game import Game, Script
from pokegym.games.parts import Menu, MenuKind, Mode, Question, Role
from pokegym.games.session import Session
from pokegym.games.state import GameState
from pokegym.games.world import Job
from pokegym.skills.battle.turns import TURN_MENUS
from pokegym.skills.menus.navigation import plain, toward_entry, toward_role
from pokegym.skills.routes import planner
from pokegym.tasks.guide import tactics
from pokegym.tasks.guide.subgoals import GuideContext, Subgoal, Train, strongest
from pokegym.tasks.guide.walkthroughs import WALKTHROUGHS

_AGREES_TO = (Question.HEAL, Question.LEARN_MOVE, Question.STOP_LEARNING, Question.NEXT_POKEMON)


def starters(game: Game, title: str) -> tuple[str, ...]:
    """Returns the species of the starters, in alphabetical order, which is their index order."""
    if title not in WALKTHROUGHS:
        raise UsageError(f"The guide does not know {title!r}. It plays: {', '.join(WALKTHROUGHS)}.")
    lab = next(n for n, name in game.world.map_names.items() if name == WALKTHROUGHS[title].lab)
    return tuple(sorted(p.name for p in game.world.map(lab).people if p.job is Job.STARTER))


def starter_index(game: Game, title: str, starter: str | int | None) -> int:
    """Returns a starter's index, given that or its species, or raises `UsageError`."""
    offered, wanted = starters(game, title), str(0 if starter is None else starter)
    for index, species in enumerate(offered):
        if wanted == str(index) or plain(wanted) == plain(species):
            return index
    known = ", ".join(f"{species} ({index})" for index, species in enumerate(offered))
    raise UsageError(f"Unknown starter {starter!r}. Choose from: {known}.")


class Guide:
    """A scripted expert that plays from any state to the first badge.

    ```python
    guide = Guide(env.unwrapped.session)
    observation, reward, terminated, truncated, info = env.unwrapped.press(guide.next_button())
    ```

    After the intro its action depends only on the state, so it can label another policy's states,
    as DAgger needs. The exception is the naming keyboard, where it alternates START and A. Once it
    has the badge, it stands still in the overworld.

    Args:
        session: The game. The guide only reads it; the caller presses the buttons.
        starter: The first Pokémon to take, by species or by index from 0.

    Raises:
        UsageError: The guide does not know the game, or the game has no such starter.
    """

    def __init__(self, session: Session, *, starter: str | int | None = None) -> None:
        game, title = session.game, session.rom.release.title
        species = starters(game, title)[starter_index(game, title, starter)]
        self._context = GuideContext(game, species)
        self._walkthrough = WALKTHROUGHS[title]
        self._world = game.world
        self._look = session.state
        self._intro: Script | None = None
        self._last = Button.NONE

    def next_button(self) -> Button:
        """Returns the expert's action in the current state."""
        self._last = self._decide(self._look())
        return self._last

    def get_state(self) -> dict[str, Any]:
        """Returns the guide's state as JSON values."""
        return {"last": int(self._last)}

    def set_state(self, state: Mapping[str, Any]) -> None:
        """Restores what `get_state` returned. An empty mapping resets the guide."""
        self._last, self._intro = Button(state.get("last", 0)), None

    def _decide(self, state: GameState) -> Button:
        if state.mode is Mode.INTRO and self._intro is None:
            self._intro = self._context.game.new_game(self._look)
        if self._intro is not None:
            if (button := next(self._intro, None)) is not None:
                return button
            self._intro = None
        if not state.takes_input:
            return Button.NONE
        if state.menu is not None:
            return self._in_menu(state, state.menu)
        return self._on_foot(state) if state.mode is Mode.OVERWORLD else Button.A

    def _subgoal(self, state: GameState) -> Subgoal | None:
        subgoals = self._walkthrough.subgoals
        if subgoals[-1].is_done(self._context, state):
            return None
        return next(subgoal for subgoal in subgoals if not subgoal.is_done(self._context, state))

    def _on_foot(self, state: GameState) -> Button:
        if (subgoal := self._subgoal(state)) is None:
            return Button.NONE
        training_here = isinstance(subgoal, Train) and subgoal.map_name == state.map_name
        close_by = state.map_name in self._walkthrough.near_healer and not training_here
        if state.party and tactics.needs_healing(self._world, strongest(state), close_by=close_by):
            route = planner.plan_job(self._world, state, Job.HEALER)
            if route is not None:
                return route.button
        return subgoal.press(self._context, state) or Button.NONE

    def _in_menu(self, state: GameState, menu: Menu) -> Button:
        if menu.kind is MenuKind.KEYBOARD:
            return Button.A if self._last is Button.START else Button.START
        if menu.kind is MenuKind.YES_NO:
            # If no entry cancels, this presses B, which declines.
            role = Role.YES if self._agrees(state, menu.question) else Role.CANCEL
            return toward_role(menu, role)
        if menu.kind is MenuKind.FORGET and state.party:
            return toward_entry(menu, tactics.weakest_move(self._world, strongest(state)))
        if state.battle is not None and state.party and menu.kind in TURN_MENUS:
            young = strongest(state).level < self._walkthrough.fights_below
            trains = young or isinstance(self._subgoal(state), Train)
            return tactics.battle_press(self._world, state, state.battle, menu, trains=trains)
        return Button.B

    def _agrees(self, state: GameState, question: Question) -> bool:
        if question is Question.STARTER:
            ahead = state.x + state.facing.dx, state.y + state.facing.dy
            starter = self._context.starter
            return any((p.x, p.y) == ahead and p.name == starter for p in state.people)
        return question in _AGREES_TO
