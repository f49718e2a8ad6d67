"""The subgoal of having a party member that knows an HM's move."""

from dataclasses import dataclass

from pokegym.games.parts import Item
from pokegym.games.state import GameState
from pokegym.games.world import Map, Tile, World
from pokegym.skills.items.pc import PARTY_SIZE, deposit_refusal
from pokegym.skills.menus.party import move_user
from pokegym.skills.routes import targets
from pokegym.skills.routes.map_graph import MapGraph, cached
from pokegym.tasks.guide import medicine, movesets, shopping
from pokegym.tasks.guide.actions import Action, UseItem
from pokegym.tasks.guide.context import GuideContext
from pokegym.tasks.guide.subgoals import Carry, Subgoal, search_grass
from pokegym.tasks.guide.walks import Deposit, Withdraw

_BALLS = 8  # bought at a time
_EASY_CATCH = 190  # the least catch rate
_COMMON = 0.15  # the least share of a map's encounters


@dataclass(frozen=True, slots=True)
class Learn:
    """Has a member learn an HM's move, once the HM is won.

    It goes to the first that there is of: a member other than the strongest, a Pokémon in the PC,
    the `gift`, a wild Pokémon, and the strongest member.
    """

    move: str
    gift: Subgoal | None = None

    def action(self, context: GuideContext, state: GameState) -> Action | None:
        if move_user(state, self.move) is not None:
            return None
        world, best = context.world, context.strongest_slot(state)
        if (machine := self._machine(world, state.bag)) is None:
            stored = self._machine(world, state.stored_items)
            return Carry(stored.name).action(context, state) if stored else None
        move_id = world.item(machine.id).move
        slots = [
            slot
            for slot, member in enumerate(state.party)
            if movesets.can_learn(world, member.dex_number, move_id)
            and movesets.forced_slot_for(world, member, move_id) is not None
        ]
        if others := [slot for slot in slots if slot != best]:
            return UseItem(machine, others[0])
        return (
            self._from_pc(context, state, move_id)
            or (self.gift and self.gift.action(context, state))
            or self._from_the_wild(context, state, move_id)
            or (UseItem(machine, best) if slots else None)
        )

    def catches(self, world: World, state: GameState, dex_number: int) -> bool:
        """Returns whether a wild Pokémon of a species is wanted for the move."""
        machine = self._machine(world, state.bag)
        if machine is None or move_user(state, self.move) is not None:
            return False
        return _is_worth_a_ball(world, dex_number, world.item(machine.id).move)

    def _machine(self, world: World, items: tuple[Item, ...]) -> Item | None:
        moves = ((item, world.item(item.id).move) for item in items)
        return next((item for item, n in moves if n and world.move(n).name == self.move), None)

    def _from_pc(self, context: GuideContext, state: GameState, move_id: int) -> Action | None:
        world = context.world
        able = (each for each in state.boxes if movesets.can_learn(world, each.dex_number, move_id))
        stored = max(able, key=lambda each: self.move in each.moves, default=None)
        if stored is None or (route := context.to_pc(state)) is None:
            return None
        if len(state.party) < PARTY_SIZE:
            return Withdraw(route, stored)

        def need(slot: int) -> tuple[bool, int]:
            member = state.party[slot]
            return any(world.field_moves.get(move.name) for move in member.moves), member.level

        spare = (slot for slot in range(PARTY_SIZE) if not deposit_refusal(state, slot))
        slot = min({*spare} - {context.strongest_slot(state)}, key=need, default=None)
        return None if slot is None else Deposit(route, slot)

    def _from_the_wild(
        self, context: GuideContext, state: GameState, move_id: int
    ) -> Action | None:
        def target(graph: MapGraph) -> tuple[int, ...]:
            is_home = _is_common_on(context.world, graph.map, move_id)
            return targets.wild_nodes(graph, Tile.GRASS) if is_home else ()

        search = search_grass(context, state, self.move, target)
        if search and not medicine.ball(context, state):
            return shopping.buy_balls(context, state, _BALLS)
        return search and (shopping.more_balls(context, state, _BALLS) or search)


def _is_worth_a_ball(world: World, dex_number: int, move_id: int) -> bool:
    can_learn = movesets.can_learn(world, dex_number, move_id)
    return can_learn and world.species(dex_number).catch_rate >= _EASY_CATCH


@cached(1024)
def _is_common_on(world: World, area: Map, move_id: int) -> bool:
    wild = (each for each in area.encounters if each.method == "grass")
    chance = sum(each.chance for each in wild if _is_worth_a_ball(world, each.dex_number, move_id))
    return chance >= _COMMON and not area.name.startswith("Safari")
