"""The kinds of subgoal in a walkthrough. Each chooses its action from the state alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from pokegym.emulators import Button
from pokegym.games.fixtures import Fixture, FixtureKind, Requirement, never
from pokegym.games.state import GameState
from pokegym.games.world import Job, Position, Tile
from pokegym.skills.routes import planner, targets
from pokegym.skills.routes.targets import Target
from pokegym.tasks.guide import movesets, shopping
from pokegym.tasks.guide.actions import Action, UseItem
from pokegym.tasks.guide.context import GuideContext, named
from pokegym.tasks.guide.walks import Choose, WithdrawItem, walk


class Subgoal(Protocol):
    """One step of a chapter."""

    def action(self, context: GuideContext, state: GameState) -> Action | None:
        """Returns what to do for it; `None` if it is done, or if there is no way to do it."""


def search_grass(
    context: GuideContext, state: GameState, key: object, target: Target
) -> Action | None:
    """Returns the walk to some grass, and then to and fro in it."""
    route = context.router.to(state, key, target)
    if route is None or route.cost:
        return walk(route)
    return walk(planner.pace(context.world, state, Tile.GRASS))


@dataclass(frozen=True, slots=True)
class GetStarter:
    """Takes a starter in `lab`. If `professor` is absent, it first walks to `trigger_map`."""

    lab: str
    professor: int
    trigger_map: str

    def action(self, context: GuideContext, state: GameState) -> Action | None:
        if state.map_name != self.lab or all(p.id != self.professor for p in state.people):
            return walk(context.to_map(state, self.trigger_map))
        people = context.world.map(state.map_id).people
        wanted = next(p for p in people if p.job is Job.STARTER and p.name == context.starter)
        return walk(context.to_person(state, self.lab, wanted.id))


@dataclass(frozen=True, slots=True, kw_only=True)
class _Step:
    """A subgoal that is done once `until` holds, or else with its chapter. It may cost a `fee`."""

    until: Requirement = never
    fee: int = 0

    def action(self, context: GuideContext, state: GameState) -> Action | None:
        if self.until(state):
            return None
        if state.money < self.fee and not state.safari and self._is_there(context, state):
            return shopping.get_money(context, state)
        return self._action(context, state)

    def _is_there(self, context: GuideContext, state: GameState) -> bool:
        return True

    def _action(self, context: GuideContext, state: GameState) -> Action | None:
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class Visit(_Step):
    """Walks to a map."""

    map_name: str

    def _action(self, context: GuideContext, state: GameState) -> Action | None:
        return walk(context.to_map(state, self.map_name))


@dataclass(frozen=True, slots=True)
class Cross(_Step):
    """Walks to the last of some maps, if the player is on one of them, and stays on them.

    Among boulders, that saves searching the whole country after each push.
    """

    map_names: tuple[str, ...]

    def _action(self, context: GuideContext, state: GameState) -> Action | None:
        if state.map_name not in self.map_names:
            return None
        ids = [context.map_ids[name] for name in self.map_names]
        return walk(context.router.to(state, self.map_names, targets.to_map(ids[-1]), ids))


@dataclass(frozen=True, slots=True)
class Talk(_Step):
    """Talks to a person, or picks a thing up, for as long as they are there.

    Attributes:
        item: An item to use in front of them instead.
        teaches: The move of the TM that this gets. It is left if the strongest gains nothing by it.
    """

    map_name: str
    person_id: int
    item: str = ""
    teaches: int = 0

    def _is_there(self, context: GuideContext, state: GameState) -> bool:
        return any(each.id == self.person_id for each in context.map(state, self.map_name).people)

    def _action(self, context: GuideContext, state: GameState) -> Action | None:
        if self.teaches and not movesets.gains_by(
            context.world, context.strongest(state), self.teaches
        ):
            return None
        route = context.to_person(state, self.map_name, self.person_id)
        if route and route.button is Button.A and (item := named(state.bag, self.item)):
            return UseItem(item)
        return walk(route)


@dataclass(frozen=True, slots=True)
class Operate(_Step):
    """Presses A on a fixture, and chooses the entry `label` if it shows a menu.

    Without a `position`, it is the trash can that hides the next switch.
    """

    map_name: str
    position: Position | None = None
    label: str = ""

    def _action(self, context: GuideContext, state: GameState) -> Action | None:
        if (position := self.position or state.hidden_switch) is None:
            return walk(context.to_map(state, self.map_name))
        if self.position is None and context.can_search:
            position = context.can_search.next_can(context.world, state)
        map_id = context.map_ids[self.map_name]
        listed = (
            each for each in context.world.map(map_id).fixtures if (each.x, each.y) == position
        )
        thing = next(listed, Fixture(FixtureKind.OTHER, "", *position))
        spots = partial(targets.beside, thing=thing)
        route = context.router.facing(state, (map_id, position), map_id, spots)
        return Choose(route, self.label) if route else None


@dataclass(frozen=True, slots=True)
class Carry(_Step):
    """Takes an item out of the PC, if that is where it is."""

    name: str

    def _action(self, context: GuideContext, state: GameState) -> Action | None:
        if named(state.bag, self.name) or not (item := named(state.stored_items, self.name)):
            return None
        return WithdrawItem(route, item) if (route := context.to_pc(state)) else None


@dataclass(frozen=True, slots=True)
class Shop(_Step):
    """Buys up to `count` of an item, if less than half of that is left and there is money."""

    map_name: str
    name: str
    count: int

    def _action(self, context: GuideContext, state: GameState) -> Action | None:
        shop = context.world.map(context.map_ids[self.map_name])
        wares = (each for stock in shop.shops.values() for each in stock)
        item_id = next(each for each in wares if context.world.item(each).name == self.name)
        return shopping.top_up(context, state, shop, item_id, self.count)


@dataclass(frozen=True, slots=True)
class Train:
    """Fights up to a level, which may depend on the strongest member's type.

    `where` is a map with wild Pokémon, or several whose trainers it challenges while any are left.
    """

    where: str | tuple[str, ...]
    level: int
    level_by_type: Mapping[str, int] = field(default_factory=dict, hash=False)
    until: Requirement = never

    def is_done(self, context: GuideContext, state: GameState) -> bool:
        """Returns whether the strongest member is strong enough."""
        member = context.strongest(state)
        level = self.level_by_type.get(member.types[0] if member.types else "", self.level)
        return member.level >= level or self.until(state)

    def action(self, context: GuideContext, state: GameState) -> Action | None:
        if self.is_done(context, state):
            return None
        if not isinstance(self.where, str):
            return walk(context.to_trainer(state, self.where))
        return search_grass(context, state, self, targets.to_wild(context.map_ids[self.where]))
