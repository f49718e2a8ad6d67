"""The skills of one player."""

from collections.abc import Mapping
from typing import Any

from pokegym.games.session import Session
from pokegym.skills.battle import turns
from pokegym.skills.menus import prompts
from pokegym.skills.menus.navigation import quoted
from pokegym.skills.outcome import Result, Skill, refusal, run_body
from pokegym.skills.routes import overworld
from pokegym.skills.table import SKILLS


class Skills:
    """Creates skills: generators that yield one button per step and return an `Outcome`.

    ```python
    skills = Skills(session)
    for button in skills.goto_map("Route 1"):
        session.step(button)
    ```

    A skill advances through dialog and ends when the player has a choice again. An impossible
    skill presses nothing, and its outcome gives the reason. Slots count from 0.

    Args:
        session: The game. A skill only reads it; the caller presses the buttons.

    Attributes:
        names: The skills that `call` accepts. A view limits them to those of its id's version.
        page: The page of options that a view shows. Any skill resets it to 0.
    """

    def __init__(self, session: Session) -> None:
        self.names = tuple(SKILLS)
        self._world = session.game.world
        self._look = session.state
        self._walk: dict[str, Any] | None = None
        self.page = 0

    def call(self, name: object, /, **arguments: object) -> Skill:
        """Returns a skill by name. An unknown name or a bad argument makes it impossible."""
        if not isinstance(name, str) or name not in self.names:
            return refusal(f"There is no skill {quoted(name)}. There are: {', '.join(self.names)}.")
        if fault := SKILLS[name].fault(arguments):
            return refusal(fault)
        skill: Skill = getattr(self, name)(**arguments)
        return skill

    def goto(self, x: int, y: int) -> Skill:
        """Walks to a tile of this map, and through it if it is a door."""
        return self._resumable("goto", x=x, y=y, map_id=self._look().map_id)

    def goto_map(self, name: int | str) -> Skill:
        """Walks to a map, given its name or id."""
        return self._resumable("goto_map", name=name)

    def talk_to(self, person: int | str) -> Skill:
        """Walks up to a person or an object, given an id or a name, and talks."""
        return self._resumable("talk_to", person=person, map_id=self._look().map_id)

    def heal(self) -> Skill:
        """Walks to the nearest healer, on any map, and has the party healed."""
        return self._resumable("heal")

    def resume(self) -> Skill:
        """Continues the last interrupted `goto`, `goto_map`, `talk_to` or `heal`."""
        if self._walk is None:
            return refusal("No walk was interrupted.")
        return self._resumable(self._walk["skill"], **self._walk["arguments"])

    def find_battle(self) -> Skill:
        """Walks back and forth in this map's grass until a battle begins."""
        return self._run("find_battle", overworld.find_battle(self._world, self._look))

    def buy(self, name: str, quantity: int = 1) -> Skill:
        """Buys from this shop. If the item is not sold or too costly, the list stays open."""
        return self._run("buy", overworld.buy(self._world, self._look, name, quantity))

    def take_starter(self, starter: int | str) -> Skill:
        """Takes a first Pokémon, given its species or index."""
        return self._run("take_starter", overworld.take_starter(self._world, self._look, starter))

    def advance_dialog(self) -> Skill:
        """Advances the dialog until there is a choice."""
        return self._run("advance_dialog", prompts.advance_dialog(self._look))

    def choose(self, entry: int | str) -> Skill:
        """Chooses an entry of the open menu, given its label or index."""
        return self._run("choose", prompts.choose(self._look, entry))

    def go_back(self) -> Skill:
        """Leaves the open menu."""
        return self._run("go_back", prompts.go_back(self._look))

    def battle_move(self, slot: int | str) -> Skill:
        """Uses a move, given its slot or name."""
        return self._run("battle_move", turns.battle_move(self._look, slot))

    def switch(self, slot: int | str) -> Skill:
        """Sends out another party member, given its slot or nickname."""
        return self._run("switch", turns.switch(self._look, slot))

    def use_item(self, name: str, target: int | str | None = None) -> Skill:
        """Uses an item or throws a ball. The default target is the active or first Pokémon."""
        return self._run("use_item", turns.use_item(self._look, name, target))

    def run_away(self) -> Skill:
        """Tries to flee from a wild Pokémon; a failed try is an interruption."""
        return self._run("run_away", turns.run_away(self._look))

    def nickname(self, name: str | None = None) -> Skill:
        """Types a nickname in capitals, or declines with `None`."""
        return self._run("nickname", prompts.nickname(self._look, name))

    def learn_move(self, forget: int | str | None = None) -> Skill:
        """Replaces the move `forget` with the new one, or keeps the old moves with `None`."""
        return self._run("learn_move", prompts.learn_move(self._look, forget))

    def wait(self) -> Skill:
        """Lets one step pass."""
        return self._run("wait", prompts.wait())

    def get_state(self) -> dict[str, Any]:
        """Returns the state kept between skills, as JSON values."""
        return {"walk": self._walk} | ({"page": self.page} if self.page else {})

    def set_state(self, state: Mapping[str, Any]) -> None:
        """Restores what `get_state` returned. An empty mapping clears the state."""
        self._walk, self.page = state.get("walk"), int(state.get("page", 0))

    def _run(self, name: str, body: Skill) -> Skill:
        self.page = 0
        return run_body(self._look, body, SKILLS[name].limit)

    def _resumable(self, skill: str, /, **arguments: object) -> Skill:
        body = _WALKS[skill](self._world, self._look, **arguments)
        outcome = yield from self._run(skill, body)
        if outcome.result is Result.INTERRUPTED:
            self._walk = {"skill": skill, "arguments": arguments}
        elif outcome.result is Result.DONE:
            self._walk = None
        return outcome


_WALKS: dict[str, Any] = {
    "goto": overworld.goto,
    "goto_map": overworld.goto_map,
    "talk_to": overworld.talk_to,
    "heal": overworld.heal,
}
