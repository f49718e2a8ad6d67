"""The skills of one player."""

from collections.abc import Mapping
from typing import Any

from pokegym.games.session import Session
from pokegym.skills.battle import turns
from pokegym.skills.items import pc, shops, using
from pokegym.skills.menus import party, prompts
from pokegym.skills.menus.navigation import quoted
from pokegym.skills.outcome import Result, Skill, refusal, run_body
from pokegym.skills.routes import field_moves, operating, overworld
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
        page: The page of options that a view shows. Any skill resets it to 0.
    """

    def __init__(self, session: Session) -> None:
        self._world = session.game.world
        self._look = session.state
        self._walk: dict[str, Any] | None = None
        self.page = 0

    def call(self, name: object, /, **arguments: object) -> Skill:
        """Returns a skill by name. An unknown name or a bad argument makes it impossible."""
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
        """Continues the last interrupted walk to a tile, map, person, healer, thing or boulder."""
        if self._walk is None:
            return refusal("No walk was interrupted.")
        return self._resumable(self._walk["skill"], **self._walk["arguments"])

    def find_battle(self) -> Skill:
        """Walks back and forth in this map's grass, or on its water, until a battle begins."""
        return self._run("find_battle", overworld.find_battle(self._world, self._look))

    def buy(self, name: str, quantity: int = 1) -> Skill:
        """Buys from this shop. If the item is not sold or too costly, the list stays open."""
        return self._run("buy", shops.buy(self._world, self._look, name, quantity))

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
        return self._run("use_item", using.use_item(self._world, self._look, name, target))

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

    def use_move(self, name: str) -> Skill:
        """Uses a field move, at the nearest tree, shore or boulder if it needs one."""
        return self._run("use_move", field_moves.use_move(self._world, self._look, name))

    def fly(self, town: int | str) -> Skill:
        """Flies to one of `GameState.towns`, given its name or index."""
        return self._run("fly", field_moves.fly(self._world, self._look, town))

    def interact(self, x: int, y: int) -> Skill:
        """Walks up to a thing on this map, such as a switch or a sign, and presses A."""
        return self._resumable("interact", x=x, y=y, map_id=self._look().map_id)

    def push_boulder(self, x: int, y: int, boulder: int | None = None) -> Skill:
        """Pushes a boulder onto a tile or into a hole. It moves others aside if it must."""
        return self._resumable(
            "push_boulder", x=x, y=y, boulder=boulder, map_id=self._look().map_id
        )

    def ride_lift(self, floor: int | str) -> Skill:
        """Takes the lift that the player is in to a floor, such as `"B2F"`, and steps out."""
        return self._run("ride_lift", operating.ride_lift(self._world, self._look, floor))

    def teach(self, name: str, target: int | str, forget: int | str | None = None) -> Skill:
        """Teaches a TM or an HM. Without `forget`, it stops if the game asks for a move to go."""
        return self._run("teach", using.teach(self._world, self._look, name, target, forget))

    def give_item(self, name: str, target: int | str) -> Skill:
        """Has a party member hold an item."""
        return self._run("give_item", using.give_item(self._world, self._look, name, target))

    def swap(self, slot: int | str, other: int | str) -> Skill:
        """Swaps two party members. The one in slot 0 fights first."""
        return self._run("swap", party.swap(self._world, self._look, slot, other))

    def sell(self, name: str, quantity: int | None = None) -> Skill:
        """Sells to this shop; by default, the whole stack."""
        return self._run("sell", shops.sell(self._world, self._look, name, quantity))

    def toss(self, name: str, quantity: int | None = None) -> Skill:
        """Throws items away; by default, the whole stack."""
        return self._run("toss", using.toss(self._world, self._look, name, quantity))

    def deposit(self, slot: int | str) -> Skill:
        """Walks to the nearest PC, on any map, and leaves a party member there."""
        return self._run("deposit", pc.deposit(self._world, self._look, slot))

    def withdraw(self, name: int | str) -> Skill:
        """Walks to the nearest PC, and takes one of `GameState.boxes` out."""
        return self._run("withdraw", pc.withdraw(self._world, self._look, name))

    def deposit_item(self, name: str, quantity: int | None = None) -> Skill:
        """Walks to the nearest PC, and leaves items there; by default, the whole stack."""
        return self._run("deposit_item", pc.deposit_item(self._world, self._look, name, quantity))

    def withdraw_item(self, name: str, quantity: int | None = None) -> Skill:
        """Walks to the nearest PC, and takes items out; by default, the whole stack."""
        return self._run("withdraw_item", pc.withdraw_item(self._world, self._look, name, quantity))

    def catch(self, ball: str | None = None) -> Skill:
        """Throws balls until the battle ends or they run out; by default, the cheapest."""
        return self._run("catch", using.catch(self._world, self._look, ball))

    def safari_turn(self, action: str) -> Skill:
        """Throws a `"ball"`, `"bait"` or a `"rock"` in a Safari battle."""
        return self._run("safari_turn", turns.safari_turn(self._look, action))

    def aim_move(self, slot: int | str, target: int | str) -> Skill:
        """Uses a move on one foe of a double battle: 0 is `enemy`, and 1 is `second_enemy`."""
        return self._run("aim_move", turns.battle_move(self._look, slot, target))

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
    "interact": operating.interact,
    "push_boulder": operating.push_boulder,
}
