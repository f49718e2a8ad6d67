"""The scripted expert policy."""

from collections.abc import Mapping
from typing import Any

from pokegym.emulators import Button
from pokegym.errors import UsageError
from pokegym.games.game import Game, Script
from pokegym.games.parts import Battle, Menu, MenuKind, Mode, Question, Role
from pokegym.games.session import Session
from pokegym.games.state import GameState
from pokegym.games.world import Job
from pokegym.skills.battle.turns import TURN_MENUS
from pokegym.skills.menus.navigation import offers, plain, toward_entry, toward_role
from pokegym.tasks.guide import battles, errands, movesets, shopping
from pokegym.tasks.guide.actions import Action
from pokegym.tasks.guide.chapters import Chapter
from pokegym.tasks.guide.context import GuideContext
from pokegym.tasks.guide.field_moves import Learn
from pokegym.tasks.guide.presses import leave
from pokegym.tasks.guide.subgoals import Train
from pokegym.tasks.guide.trash_cans import CanSearch
from pokegym.tasks.guide.walks import Walk, walk
from pokegym.tasks.guide.walkthroughs import WALKTHROUGHS

_AGREES_TO = (Question.HEAL, Question.LEARN_MOVE, Question.STOP_LEARNING, Question.NEXT_POKEMON)
_PP_TO_SPARE = 0.6  # share of its PP down to which the strongest picks fights on the way


def starters(game: Game, title: str) -> tuple[str, ...]:
    """Returns the species of the starters, in alphabetical order, which is their index order."""
    if title not in WALKTHROUGHS:
        raise UsageError(f"The guide does not know {title!r}. It plays: {', '.join(WALKTHROUGHS)}.")
    wanted = WALKTHROUGHS[title].first_pokemon.lab
    lab = next(number for number, name in game.world.map_names.items() if name == wanted)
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
    """A scripted expert that plays from any state to the Hall of Fame.

    ```python
    guide = Guide(env.unwrapped.session)
    observation, reward, terminated, truncated, info = env.unwrapped.press(guide.next_button())
    ```

    After the intro its action depends only on the state, so it can label another policy's states,
    as DAgger needs. The exception is the naming keyboard, where it alternates START and A. It
    opens the bag and the start menu only after the first badge. After the credits it continues
    the saved game, and stands still.

    Args:
        session: The game. The guide only reads it; the caller presses the buttons.
        starter: The first Pokémon to take, by species or by index from 0.
        start_menu: If false, it does without the start menu as long as it can, which is until Cut.
        searches: If true, it looks into one trash can after another for Lt. Surge's switches, and
            remembers the last. Otherwise it reads where they are, which a learner cannot.

    Raises:
        UsageError: The guide does not know the game, or the game has no such starter.
    """

    def __init__(
        self,
        session: Session,
        *,
        starter: str | int | None = None,
        start_menu: bool = True,
        searches: bool = False,
    ) -> None:
        self._has_start_menu = start_menu
        game, title = session.game, session.rom.release.title
        species = starters(game, title)[starter_index(game, title, starter)]
        self._session, self._world, self._walkthrough = session, game.world, WALKTHROUGHS[title]
        self._context = GuideContext(game, species, self._walkthrough.reserved)
        self._context.can_search = CanSearch(looks_on_arrival=False) if searches else None
        reached = {milestone.name: milestone.reached for milestone in game.milestones}
        self._chapters = [(each, reached[each.milestone]) for each in self._walkthrough.chapters]
        self._intro: Script | None = None
        self._last, self._has_won = Button.NONE, False

    def next_button(self) -> Button:
        """Returns the expert's action in the current state."""
        self._last = self._decide(self._session.peek())
        return self._last

    def get_state(self) -> dict[str, Any]:
        """Returns the guide's state as JSON values."""
        search = self._context.can_search
        cans = {"can": search.last} if search else {}
        return {"last": int(self._last), "won": self._has_won, **cans}

    def set_state(self, state: Mapping[str, Any]) -> None:
        """Restores what `get_state` returned. An empty mapping resets the guide."""
        self._last, self._intro = Button(state.get("last", 0)), None
        self._has_won = bool(state.get("won"))
        if search := self._context.can_search:
            search.last = state.get("can")

    def _decide(self, state: GameState) -> Button:
        game = self._session.game
        if not state.in_demo:
            self._has_won = game.milestones[-1].reached(state)
        elif state.mode is Mode.INTRO and self._intro is None:  # also after the credits
            script = game.continue_game if self._has_won else game.new_game
            self._intro = script(self._session.state)
        if self._intro is not None:
            if (button := next(self._intro, None)) is not None:
                return button
            self._intro = None
        if not state.takes_input:
            return Button.NONE
        menu = state.menu
        if menu is None and state.mode is not Mode.OVERWORLD:
            return Button.A
        if menu and (button := self._answer_prompt(state, menu)):
            return button
        return self._press_for(self._action(state), state)

    def _press_for(self, action: Action | None, state: GameState) -> Button:
        menu = state.menu
        if action is None:
            return leave(menu) if menu else Button.NONE
        at_gate = state.map_name == self._walkthrough.safari_gate
        if menu and at_gate and menu.kind is MenuKind.YES_NO and not menu.item:
            return self._at_safari_gate(state, menu, action)
        return action.press(self._world, state)

    def _answer_prompt(self, state: GameState, menu: Menu) -> Button | None:
        """Returns the press in a menu whose answer does not depend on the subgoal."""
        if menu.kind is MenuKind.KEYBOARD:
            return Button.A if self._last is Button.START else Button.START
        if menu.kind is MenuKind.FORGET:
            return self._forget(state, menu)
        is_stopped = state.map_name == self._walkthrough.detour.agrees_on and offers(
            state, Role.YES
        )
        if menu.question in _AGREES_TO or (is_stopped and not state.battle):
            return toward_role(menu, Role.YES)
        is_turn = menu.kind in (*TURN_MENUS, MenuKind.OTHER)
        if menu.kind is MenuKind.PAGE or menu.question is Question.NICKNAME:
            return leave(menu)
        return leave(menu) if state.battle and not is_turn else None

    def _forget(self, state: GameState, menu: Menu) -> Button:
        world, labels = self._world, [entry.label for entry in menu.entries]
        learners = (m for m in state.party if [move.name for move in m.moves] == labels[:4])
        if (member := next(learners, None)) is None:
            return Button.B
        is_needed = not menu.move or world.field_moves.get(
            movesets.move_data(world, menu.move).name
        )
        slot = (movesets.forced_slot_for if is_needed else movesets.slot_for)(
            world, member, menu.move
        )
        return Button.B if slot is None else toward_entry(menu, slot)

    def _at_safari_gate(self, state: GameState, menu: Menu, action: Action) -> Button:
        """Pays to go in, or leaves early, if that is where the route leads."""
        exits = action.route.exits if isinstance(action, Walk) else ()
        goes_in = any("Safari" in self._world.map_names[way.to.map_id] for way in exits[:1])
        return toward_role(menu, Role.YES if goes_in == (state.safari is None) else Role.NO)

    def _chapter(self, state: GameState) -> Chapter | None:
        ahead = (chapter for chapter, is_done in self._chapters if not is_done(state))
        return None if self._has_won else next(ahead, None)

    def _action(self, state: GameState) -> Action | None:
        context, chapter = self._context, self._chapter(state)
        if state.battle and state.party:
            return self._turn(state, state.battle, chapter)
        if chapter is None or state.map_id not in self._world.map_names:
            return None
        if not state.party:
            return self._walkthrough.first_pokemon.action(context, state)
        if errand := self._errand(state, chapter):
            return errand
        detour = self._walkthrough.detour
        subgoals = detour.subgoals if detour.applies(state) else chapter.subgoals
        actions = (
            each.action(context, state) for each in (*subgoals, *self._walkthrough.fallbacks)
        )
        return next(filter(None, actions), None)

    def _errand(self, state: GameState, chapter: Chapter) -> Action | None:
        context, trains = self._context, self._trains_here(state, chapter)
        uses_menu = self._has_start_menu and bool(state.badges)
        action = (
            (errands.tidy(context, state) if uses_menu else None)
            or errands.heal(context, state, trains=trains, uses_items=uses_menu)
            or shopping.restock(context, state, chapter.supplies)
        )
        if action or not state.badges or not self._fights_on_the_way(state, chapter):
            return action
        return walk(context.to_trainer_here(state))

    def _fights_on_the_way(self, state: GameState, chapter: Chapter) -> bool:
        member = self._context.strongest(state)
        if member.level >= chapter.level:
            return False
        return not state.badges or errands.pp_share(self._world, member) > _PP_TO_SPARE

    def _trains_here(self, state: GameState, chapter: Chapter) -> bool:
        trainings = (each for each in chapter.subgoals if isinstance(each, Train))
        return any(
            each.where == state.map_name and not each.is_done(self._context, state)
            for each in trainings
        )

    def _turn(self, state: GameState, battle: Battle, chapter: Chapter | None) -> Action:
        world, subgoals = self._world, chapter.subgoals if chapter else ()

        def catches(dex_number: int) -> bool:
            lessons = (each for each in subgoals if isinstance(each, Learn))
            return any(each.catches(world, state, dex_number) for each in lessons)

        trains = chapter is not None and (
            self._trains_here(state, chapter) or self._fights_on_the_way(state, chapter)
        )
        stalls = chapter is not None and chapter.stalls(state)
        aims = battles.Aims(trains, catches, uses_items=bool(state.badges), stalls=stalls)
        return battles.choose_turn(self._context, state, battle, aims)
