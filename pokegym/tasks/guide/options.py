"""The guide in the options view."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pokegym.emulators import Button
from pokegym.games.parts import Menu, MenuKind, Role
from pokegym.games.session import Session
from pokegym.games.state import GameState
from pokegym.skills.battle.turns import TURN_MENUS
from pokegym.skills.menus.navigation import index_of
from pokegym.skills.options import Option
from pokegym.skills.options.option import BACK, option_id
from pokegym.tasks.guide.actions import Action
from pokegym.tasks.guide.guide import Guide
from pokegym.tasks.guide.option_ids import ids_for
from pokegym.tasks.guide.trash_cans import CanSearch
from pokegym.tasks.guide.walks import Sell


class OptionGuide(Guide):
    """The guide as an expert over options. Its choice depends only on the state.

    ```python
    env = gym.make("PokemonRed-Champion-v1", view="options")
    guide, find = OptionGuide(env.unwrapped.session), env.get_wrapper_attr
    env.reset(seed=0)
    option = guide.next_option(find("all_options")())
    env.step(find("action_for")(option))
    ```

    Args:
        session: The game, which it only reads.
        starter: The first Pokémon to take, by species or by index from 0.
    """

    def __init__(self, session: Session, *, starter: str | int | None = None) -> None:
        super().__init__(session, starter=starter)
        self._context.buys_singly = True
        self._context.can_search = CanSearch(looks_on_arrival=True)

    def next_option(self, options: Sequence[Option]) -> Option:
        """Returns the expert's choice among the legal options of the current state, of all pages.

        If none does what it wants, it leaves the open menu, or else takes the first.
        """
        return self.wanted_option(options) or (BACK if BACK in options else options[0])

    def wanted_option(self, options: Sequence[Option]) -> Option | None:
        """Returns what `next_option` does, but `None` if no option does what the guide wants."""
        if len(options) == 1:
            return options[0]
        by_id = {option.id: option for option in options}
        return next((by_id[id_] for id_ in self._ids(self._session.state()) if id_ in by_id), None)

    def _ids(self, state: GameState) -> Iterator[str]:
        """Yields the ids of the options that would do, the best first."""
        if not state.in_demo:
            self._has_won = self._session.game.milestones[-1].reached(state)
        menu, action = state.menu, self._action(state)
        if menu is None or (state.battle and menu.kind in TURN_MENUS):
            yield from ids_for(self._world, state, action)
            if menu and menu.kind in (MenuKind.PARTY, MenuKind.ACTIONS):
                yield BACK.id
            return
        entry = self._entry(state, menu, action)
        if menu.kind is MenuKind.FORGET:
            yield option_id("learn_move", entry)
        elif entry is not None:
            if isinstance(action, Sell) and menu.entries[entry].role is Role.SELL:
                yield option_id("sell", action.item.name, 1)
            yield option_id("buy", menu.entries[entry].label)
            yield option_id("choose", entry)
        yield BACK.id
        yield option_id("choose", index_of(menu, Role.NO))
        yield option_id("choose", index_of(menu, Role.CANCEL))

    def _entry(self, state: GameState, menu: Menu, action: Action | None) -> int | None:
        """Returns the entry to which the guide's buttons lead; `None` if they leave the menu."""
        columns = menu.columns
        moves = {Button.UP: -columns, Button.DOWN: columns, Button.LEFT: -1, Button.RIGHT: 1}
        for _ in menu.entries:
            if not 0 <= menu.cursor < len(menu.entries):
                break
            button = self._answer_prompt(state, menu) or self._press_for(action, state)
            if button not in moves:
                return menu.cursor if button is Button.A else None
            menu = replace(menu, cursor=menu.cursor + moves[button])
            state = type(state)(**vars(state) | {"menu": menu})
        return None
