"""The kinds of subgoal in a walkthrough. Each chooses its button from the state alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from pokegym.emulators import Button
from pokegym.games.game import Game
from pokegym.games.parts import ItemKind, Pokemon
from pokegym.games.state import GameState
from pokegym.games.world import Job
from pokegym.skills.routes import planner, targets


def first_press(route: planner.Route | None) -> Button | None:
    """Returns a route's first press, or `None` if there is no route."""
    return route.button if route else None


@dataclass(frozen=True)
class GuideContext:
    """The game, and the starter that the guide is to take."""

    game: Game
    starter: str

    @cached_property
    def map_ids(self) -> dict[str, int]:
        """The id of every map, by name."""
        return {name: map_id for map_id, name in self.game.world.map_names.items()}

    def toward_map(self, state: GameState, name: str) -> Button | None:
        """Returns the next press of the walk to a map."""
        return first_press(planner.plan(self.game.world, state, targets.to_map(self.map_ids[name])))

    def toward_person(self, state: GameState, map_name: str, person_id: int) -> Button | None:
        """Returns the next press that leads to talking with somebody."""
        if state.map_name != map_name:
            return self.toward_map(state, map_name)
        person = next((person for person in state.people if person.id == person_id), None)
        return first_press(planner.plan_talk(self.game.world, state, person)) if person else None


class Subgoal(Protocol):
    """One step of a walkthrough."""

    def is_done(self, context: GuideContext, state: GameState) -> bool:
        """Returns whether the subgoal is complete."""

    def press(self, context: GuideContext, state: GameState) -> Button | None:
        """Returns the next button in the overworld, or `None` if there is no route."""


def strongest(state: GameState) -> Pokemon:
    """Returns the party member that does the fighting: the first of the highest level."""
    return max(state.party, key=lambda member: member.level)


@dataclass(frozen=True, slots=True)
class GetStarter:
    """Takes a starter in `lab`. If `professor` is absent, it first walks to `trigger_map`."""

    lab: str
    professor: int
    trigger_map: str

    def is_done(self, context: GuideContext, state: GameState) -> bool:
        return bool(state.party)

    def press(self, context: GuideContext, state: GameState) -> Button | None:
        if state.map_name != self.lab or all(p.id != self.professor for p in state.people):
            return context.toward_map(state, self.trigger_map)
        people = context.game.world.map(state.map_id).people
        wanted = next(p for p in people if p.job is Job.STARTER and p.name == context.starter)
        return context.toward_person(state, self.lab, wanted.id)


@dataclass(frozen=True, slots=True, kw_only=True)
class _Until:
    """A subgoal that is done at a milestone, given by name, or at an event flag."""

    until: str | int

    def is_done(self, context: GuideContext, state: GameState) -> bool:
        if isinstance(self.until, int):
            return state.flag(self.until)
        return next(m for m in context.game.milestones if m.name == self.until).reached(state)


@dataclass(frozen=True, slots=True)
class Deliver(_Until):
    """Fetches a key item by entering `shop`, and brings it to a person."""

    shop: str
    map_name: str
    person_id: int

    def press(self, context: GuideContext, state: GameState) -> Button | None:
        if any(item.kind is ItemKind.KEY and "PARCEL" in item.name for item in state.bag):
            return context.toward_person(state, self.map_name, self.person_id)
        return context.toward_map(state, self.shop)


@dataclass(frozen=True, slots=True)
class Visit(_Until):
    """Walks to a map."""

    map_name: str

    def press(self, context: GuideContext, state: GameState) -> Button | None:
        return context.toward_map(state, self.map_name)


@dataclass(frozen=True, slots=True)
class Train:
    """Fights wild Pokémon up to a level, which may depend on the strongest member's type."""

    map_name: str
    level: int
    level_by_type: Mapping[str, int]

    def is_done(self, context: GuideContext, state: GameState) -> bool:
        member = strongest(state)
        return member.level >= self.level_by_type.get(member.types[0], self.level)

    def press(self, context: GuideContext, state: GameState) -> Button | None:
        return first_press(
            planner.plan_battle(context.game.world, state, context.map_ids[self.map_name])
        )


@dataclass(frozen=True, slots=True)
class BeatTrainer(_Until):
    """Challenges a trainer."""

    map_name: str
    person_id: int

    def press(self, context: GuideContext, state: GameState) -> Button | None:
        return context.toward_person(state, self.map_name, self.person_id)
