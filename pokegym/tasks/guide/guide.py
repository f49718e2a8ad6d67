"""A scripted player whose every press is read off the state."""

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
from pokegym.tasks.guide.subgoals import Subgoal, Train, Traveller, ace
from pokegym.tasks.guide.walkthroughs import ITINERARIES

_AGREES_TO = (Question.HEAL, Question.LEARN_MOVE, Question.STOP_LEARNING, Question.NEXT_POKEMON)


def starters(game: Game, title: str) -> tuple[str, ...]:
    """Returns the species of the first Pokémon on offer; an index counts them by name."""
    if title not in ITINERARIES:
        raise UsageError(f"The guide does not know {title!r}. It plays: {', '.join(ITINERARIES)}.")
    lab = next(n for n, name in game.world.map_names.items() if name == ITINERARIES[title].lab)
    return tuple(sorted(p.name for p in game.world.map(lab).people if p.job is Job.STARTER))


def starter_index(game: Game, title: str, starter: str | int | None) -> int:
    """Returns the index of a first Pokémon that is given by its species or its index.

    Raises:
        UsageError: The game offers no such Pokémon.
    """
    offered, wanted = starters(game, title), str(0 if starter is None else starter)
    for index, species in enumerate(offered):
        if wanted == str(index) or plain(wanted) == plain(species):
            return index
    known = ", ".join(f"{species} ({index})" for index, species in enumerate(offered))
    raise UsageError(f"Unknown starter {starter!r}. Choose from: {known}.")


class Guide:
    """Plays from power-on, or from wherever it finds the game, to the first badge.

    Past the intro its press is a function of the state, so it can label the states of another
    player without being told what that player pressed. The one exception is the naming keyboard,
    where it alternates START and A. With the badge won it presses nothing on foot.

    Args:
        session: The game. The guide only looks at it; the caller presses.
        starter: The first Pokémon to take: its species, or its index from 0.

    Raises:
        UsageError: The guide does not know the game, or the game has no such starter.
    """

    def __init__(self, session: Session, *, starter: str | int | None = None) -> None:
        game, title = session.game, session.rom.release.title
        species = starters(game, title)[starter_index(game, title, starter)]
        self._me = Traveller(game, species)
        self._itinerary = ITINERARIES[title]
        self._world = game.world
        self._look = session.state
        self._intro: Script | None = None
        self._last = Button.NONE

    def next_button(self) -> Button:
        """Returns the button to press now."""
        self._last = self._decide(self._look())
        return self._last

    def get_state(self) -> dict[str, Any]:
        """Returns what the guide remembers, as JSON values."""
        return {"last": int(self._last)}

    def set_state(self, state: Mapping[str, Any]) -> None:
        """Takes back what `get_state` gave; an empty mapping forgets everything."""
        self._last, self._intro = Button(state.get("last", 0)), None

    def _decide(self, state: GameState) -> Button:
        if state.mode is Mode.INTRO and self._intro is None:
            self._intro = self._me.game.new_game(self._look)
        if self._intro is not None:
            if (button := next(self._intro, None)) is not None:
                return button
            self._intro = None
        if not state.takes_input:
            return Button.NONE
        if state.menu is not None:
            return self._in_menu(state, state.menu)
        return self._on_foot(state) if state.mode is Mode.OVERWORLD else Button.A

    def _errand(self, state: GameState) -> Subgoal | None:
        errands = self._itinerary.errands
        if errands[-1].is_done(self._me, state):
            return None
        return next(errand for errand in errands if not errand.is_done(self._me, state))

    def _on_foot(self, state: GameState) -> Button:
        if (errand := self._errand(state)) is None:
            return Button.NONE
        training_here = isinstance(errand, Train) and errand.map_name == state.map_name
        close_by = state.map_name in self._itinerary.havens and not training_here
        if state.party and tactics.needs_healing(self._world, ace(state), close_by=close_by):
            button = planner.toward_job(self._world, state, Job.HEALER)
            if button is not None:
                return button
        return errand.press(self._me, state) or Button.NONE

    def _in_menu(self, state: GameState, menu: Menu) -> Button:
        if menu.kind is MenuKind.KEYBOARD:
            return Button.A if self._last is Button.START else Button.START
        if menu.kind is MenuKind.YES_NO:
            # Failing a way out among the entries, B declines.
            return toward_role(
                menu, Role.YES if self._agrees(state, menu.question) else Role.CANCEL
            )
        if menu.kind is MenuKind.FORGET and state.party:
            return toward_entry(menu, tactics.weakest_move(self._world, ace(state)))
        if state.battle is not None and state.party and menu.kind in TURN_MENUS:
            young = ace(state).level < self._itinerary.fights_below
            trains = young or isinstance(self._errand(state), Train)
            return tactics.battle_press(self._world, state, state.battle, menu, trains=trains)
        return Button.B

    def _agrees(self, state: GameState, question: Question) -> bool:
        if question is Question.STARTER:
            ahead = state.x + state.facing.dx, state.y + state.facing.dy
            return any((p.x, p.y) == ahead and p.name == self._me.starter for p in state.people)
        return question in _AGREES_TO
