"""Follows routes, and does what lies on the way."""

from collections.abc import Callable
from functools import partial

from pokegym.emulators import Button
from pokegym.games.fixtures import Fixture, FixtureKind
from pokegym.games.game import Look, Script
from pokegym.games.parts import MenuKind, Mode, Role
from pokegym.games.state import GameState
from pokegym.games.world import Direction, Person, World
from pokegym.skills.menus.navigation import is_open, pick, pick_label, read_on, situation
from pokegym.skills.menus.party import choose_field_move
from pokegym.skills.outcome import Outcome, done, impossible, interrupted
from pokegym.skills.routes import planner, targets
from pokegym.skills.routes.map_graph import MapGraph
from pokegym.skills.routes.obstacles import apart
from pokegym.skills.routes.planner import Route
from pokegym.skills.routes.targets import Spots, Target

PATIENCE = 40  # steps without moving, after which the way counts as blocked

Steer = Callable[[GameState], Route | None]

_CLOSE = 8  # tiles from a wanderer
_CHASE, _AMBUSH = 20, 20  # steps that close: following, then waiting where they last were
_DIRECTIONS = frozenset(direction.button for direction in Direction)


def walk(
    world: World,
    look: Look,
    steer: Steer,
    arrived: Callable[[GameState], bool],
    where: str,
    target: Target | None = None,
) -> Script:
    """Follows a route until the player has arrived, or raises `Stop`.

    Args:
        world: The maps.
        look: Returns the state.
        steer: Returns the route from a state.
        arrived: Returns whether the walk is over.
        where: Words for its end.
        target: That end, for following a wanderer and for saying what is in the way.
    """
    still, last, moved, closes_in = 0, None, False, False
    while not arrived(state := look()):
        if state.mode is not Mode.OVERWORLD:
            raise interrupted(f"Stopped in {position(state)}: {situation(state)}.")
        if (route := steer(state)) is None:
            cause = target and planner.in_the_way(world, state, target)
            why = f": {cause} is in the way" if cause else ""
            stop = interrupted if moved else impossible
            raise stop(f"From {position(state)} there is no way to {where}{why}.")
        place = state.map_id, state.x, state.y
        still, last, moved = still + 1 if place == last else 0, place, True
        button = route.button
        if target and route.legs and button is Button.NONE and not route.action:
            # In a passage, a wanderer who is followed cannot turn back.
            if still >= PATIENCE and not closes_in:
                still, closes_in = 0, True
            if closes_in:
                button = planner.toward_wanderer(route, target)
        if still >= PATIENCE:
            raise interrupted(f"Stopped in {position(state)}: the way stays blocked.")
        if isinstance(route.action, str):
            yield from choose_field_move(look, route.action)
        elif route.action:
            yield from operate(look, route.action)
        else:
            yield button
            while button in _DIRECTIONS and _reads_sign(world, look()):
                yield Button.A


def _reads_sign(world: World, state: GameState) -> bool:
    """In FireRed, walking up to a sign reads it."""
    if state.mode is not Mode.DIALOG or state.map_id not in world.map_names:
        return False
    return (state.x + state.facing.dx, state.y + state.facing.dy) in world.map(state.map_id).signs


def operate(look: Look, fixture: Fixture) -> Script:
    """Opens the lock, presses the switch or chooses the floor that the player faces."""
    yield Button.A
    yield from read_on(look)
    if fixture.kind is FixtureKind.SWITCH and is_open(look(), MenuKind.YES_NO):
        yield from pick(look, MenuKind.YES_NO, Role.YES)
    elif fixture.kind is FixtureKind.LIFT:
        yield from pick_label(look, fixture.floor)


def face(
    world: World, look: Look, map_id: int | None, spots: Callable[[MapGraph], Spots], what: str
) -> Script:
    """Walks to the nearest of some spots, on a map or on any, and faces the way that it says."""
    routes: dict[GameState, Route | None] = {}

    def steer(state: GameState) -> Route | None:
        return routes.pop(state)

    def arrived(state: GameState) -> bool:
        is_free = state.mode is Mode.OVERWORLD
        route = routes[state] = (
            planner.plan_facing(world, state, map_id, spots) if is_free else None
        )
        return route is not None and route.button is Button.A

    yield from walk(world, look, steer, arrived, what, targets.to_spots(map_id, spots))


def talk(world: World, look: Look, steer: Steer, whom: str, target: Target) -> Script:
    """Walks until a press of A gets an answer; a wanderer may step away from the first."""
    asked: GameState | None = None

    def remember(state: GameState) -> Route | None:
        nonlocal asked
        route = steer(state)
        asked = state if route and route.button is Button.A else None
        return route

    def answered(state: GameState) -> bool:
        if asked is None:
            return False
        # Some answers close by themselves within the step, and only a wanderer may give none.
        ahead = asked.x + asked.facing.dx, asked.y + asked.facing.dy
        wanders = any(each.wanders and (each.x, each.y) == ahead for each in asked.people)
        return state.mode is not Mode.OVERWORLD or not wanders

    yield from walk(world, look, remember, answered, whom, target)


def approach(world: World, look: Look, person: Person, map_id: int | None = None) -> Script:
    """Walks up to somebody on a map, which is this one by default, and talks."""
    map_id = look().map_id if map_id is None else map_id
    target = targets.to_spots(map_id, partial(targets.beside, thing=person))

    chased, seen = 0, person

    def steer(state: GameState) -> Route | None:
        nonlocal chased, seen
        if state.map_id != map_id:
            return planner.plan(world, state, target)
        now = next((other for other in state.people if other.id == person.id), None)
        if now is None or (route := planner.plan_talk(world, state, now)) is None:
            return None
        chased += now.wanders and apart(state, now) <= _CLOSE
        if not route.cost or chased % (_CHASE + _AMBUSH) < _CHASE:
            seen = now
            return route
        # Somebody who never stands still is not caught by following, but comes by again.
        ambush = planner.plan_talk(world, state, seen) or route
        return Route() if ambush.button is Button.A else ambush

    yield from talk(world, look, steer, f"{person.name} {person.id}", target)


def free_state(world: World, look: Look) -> GameState:
    """Returns the state, or raises `Stop` if the player cannot walk."""
    state = look()
    if state.mode is not Mode.OVERWORLD:
        raise impossible(f"The player cannot walk now: {situation(state)}.")
    if state.map_id not in world.map_names:
        raise impossible(f"Map {state.map_id} is unknown.")
    return state


def position(state: GameState) -> str:
    """Returns words for where the player is."""
    return f"{state.map_name} at ({state.x}, {state.y})"


def arrival(state: GameState) -> Outcome:
    """Returns the outcome of a walk that has ended here."""
    also = "" if state.mode is Mode.OVERWORLD else f"; {situation(state)}"
    return done(f"Arrived in {position(state)}{also}.")
