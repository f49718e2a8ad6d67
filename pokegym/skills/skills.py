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
    """Makes skills: generators that yield a button for each step, and return an `Outcome`.

    A skill reads on through text, and ends where the player has a choice again. One that cannot
    be done presses nothing and says why. Slots count from 0.

    Args:
        session: The game. A skill only looks at it; the caller presses what it yields.

    Attributes:
        page: The page of a long list of options that a view shows. Any skill sets it back to 0.
    """

    def __init__(self, session: Session) -> None:
        self._world = session.game.world
        self._look = session.state
        self._walk: dict[str, Any] | None = None
        self.page = 0

    def call(self, name: object, /, **arguments: object) -> Skill:
        """Returns a skill by its name in `SKILLS`. Bad names and arguments make it impossible."""
        if not isinstance(name, str) or name not in SKILLS:
            return refusal(f"There is no skill {quoted(name)}. There are: {', '.join(SKILLS)}.")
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
        """Goes on with the last `goto`, `goto_map`, `talk_to` or `heal` that was interrupted."""
        if self._walk is None:
            return refusal("No walk was interrupted.")
        return self._resumable(self._walk["skill"], **self._walk["arguments"])

    def find_battle(self) -> Skill:
        """Walks to and fro in this map's grass until a battle begins."""
        return self._run("find_battle", overworld.find_battle(self._world, self._look))

    def buy(self, name: str, quantity: int = 1) -> Skill:
        """Buys from the clerk of this shop. If the wares rule it out, their menu stays open."""
        return self._run("buy", overworld.buy(self._world, self._look, name, quantity))

    def take_starter(self, starter: int | str) -> Skill:
        """Takes a first Pokémon, given its species or index."""
        return self._run("take_starter", overworld.take_starter(self._world, self._look, starter))

    def advance_dialog(self) -> Skill:
        """Reads on until there is a choice."""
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
        """Uses an item or throws a ball; by default the target is the Pokémon in front."""
        return self._run("use_item", turns.use_item(self._look, name, target))

    def run_away(self) -> Skill:
        """Tries to flee from a wild Pokémon; a failed try is an interruption."""
        return self._run("run_away", turns.run_away(self._look))

    def nickname(self, name: str | None = None) -> Skill:
        """Types a nickname in capitals, or declines to."""
        return self._run("nickname", prompts.nickname(self._look, name))

    def learn_move(self, forget: int | str | None = None) -> Skill:
        """Gives up a move for the new one, or with `None` keeps the old ones."""
        return self._run("learn_move", prompts.learn_move(self._look, forget))

    def wait(self) -> Skill:
        """Lets one step pass."""
        return self._run("wait", prompts.wait())

    def get_state(self) -> dict[str, Any]:
        """Returns what is remembered between skills, as JSON values."""
        return {"walk": self._walk} | ({"page": self.page} if self.page else {})

    def set_state(self, state: Mapping[str, Any]) -> None:
        """Takes back what `get_state` gave; an empty mapping forgets everything."""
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
