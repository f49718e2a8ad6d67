"""The skills that walk to a place or a person."""

from difflib import get_close_matches
from functools import partial

from pokegym.games.game import Look
from pokegym.games.parts import MenuKind, Mode, Pokemon, Question, Role, Status
from pokegym.games.state import GameState
from pokegym.games.world import Job, Map, Person, Place, Tile, World
from pokegym.skills.menus.navigation import asks, find, pick, plain, quoted, read_on, situation
from pokegym.skills.outcome import Skill, done, impossible, interrupted
from pokegym.skills.routes import planner, targets
from pokegym.skills.routes.map_graph import WALKABLE
from pokegym.skills.routes.planner import Route
from pokegym.skills.routes.walking import approach, arrival, free_state, position, talk, walk


def goto(world: World, look: Look, x: int, y: int, map_id: int) -> Skill:
    """Walks to a tile, and through it if it is a door."""
    state = free_state(world, look)
    area = world.map_with(map_id, state.world_flags)
    require_inside(area, x, y)
    doors = (*area.warps, *world.map(map_id).warps)
    if door := next((w for w in doors if (w.x, w.y) == (x, y)), None):
        target, end = targets.through(area.id, (x, y)), Place(door.to_map, door.to_x, door.to_y)
    else:
        target, end = targets.to_tiles(area.id, [(x, y)]), Place(area.id, x, y)
    why = ""
    if area.id == state.map_id:
        if person := next((p for p in state.people if (p.x, p.y) == (x, y)), None):
            why = f": {person.name} {person.id} stands there"
            if not person.wanders:
                raise impossible(f"From {position(state)} there is no way to ({x}, {y}){why}.")
        elif (x, y) in area.slides:
            why = ": it carries the player on"
        elif (tile := Tile(area.tiles[y, x])) not in WALKABLE and not door:
            why = f": it is {tile.name.lower().replace('_', ' ')}"
    left_by_door = False

    def arrived(now: GameState) -> bool:
        if door and door.to_map != area.id:  # some doors lead back to wherever one came from
            return left_by_door and now.map_id != area.id
        return (now.map_id, now.x, now.y) == end

    def steer(now: GameState) -> Route | None:
        nonlocal left_by_door
        route = planner.plan(world, now, target)
        left_by_door = route is not None and not route.exits
        return route

    yield from walk(world, look, steer, arrived, f"({x}, {y}){why}", None if why else target)
    return arrival(look())


def require_inside(area: Map, x: int, y: int) -> None:
    """Raises `Stop` if a tile is not on a map."""
    if not (0 <= x < area.width and 0 <= y < area.height):
        size = f"x is 0 to {area.width - 1} and y is 0 to {area.height - 1}"
        raise impossible(f"({quoted(x)}, {quoted(y)}) is outside {area.name}, where {size}.")


def goto_map(world: World, look: Look, name: int | str) -> Skill:
    """Walks to a map."""
    map_id = _map_id(world, name)
    free_state(world, look)
    target, where = targets.to_map(map_id), world.map_names[map_id]
    steer = partial(planner.plan, world, target=target)
    yield from walk(world, look, steer, lambda state: state.map_id == map_id, where, target)
    return arrival(look())


def talk_to(world: World, look: Look, person: int | str, map_id: int) -> Skill:
    """Walks up to somebody, talks, and reads on to the first choice."""
    state = free_state(world, look)
    # A way to somebody may lead through other maps, and be resumed there.
    people = (
        state.people if state.map_id == map_id else world.map_with(map_id, state.world_flags).people
    )
    found = _person(state, people, person)
    yield from approach(world, look, found, map_id)
    yield from read_on(look)
    return done(f"Talked to {found.name} {found.id}; {situation(look())}.")


def take_starter(world: World, look: Look, starter: int | str) -> Skill:
    """Takes one of the first Pokémon, and stops at the next choice."""
    state = free_state(world, look)
    offered = sorted((p for p in state.people if p.job is Job.STARTER), key=lambda p: p.name)
    if state.party or not offered:
        raise impossible("No first Pokémon is on offer here.")
    ball = offered[find("starter", starter, (person.name for person in offered))]
    yield from approach(world, look, ball)
    yield from read_on(look)
    if asks(look(), Question.STARTER):
        yield from pick(look, MenuKind.YES_NO, Role.YES)
    elif not look().party:
        raise impossible(f"{ball.name} is not on offer yet.")
    return done(f"Took {ball.name}; {situation(look())}.")


def find_battle(world: World, look: Look) -> Skill:
    """Walks to and fro in this map's grass, or on its water, until a battle begins."""
    state = free_state(world, look)
    if not state.party:
        raise impossible("There is no Pokémon to battle with.")
    tile = planner.wild_tile(world, state)
    yield from walk(
        world,
        look,
        lambda now: planner.plan_battle(world, now, state.map_id, tile),
        lambda now: now.mode is Mode.BATTLE,
        f"any {tile.name.lower()} in {state.map_name}",
        targets.to_wild(state.map_id, tile),
    )
    yield from read_on(look)
    return done("A battle began.")


def is_fit(member: Pokemon) -> bool:
    """Returns whether healing would change nothing."""
    rested = all(move.pp == move.max_pp for move in member.moves)
    return rested and member.hp == member.max_hp and member.status is Status.OK


def heal(world: World, look: Look) -> Skill:
    """Walks to the nearest healer and has the party healed."""
    if not asks(look(), Question.HEAL):
        if not free_state(world, look).party:
            raise impossible("There is no Pokémon to heal.")
        target = targets.to_spots(None, partial(targets.by_worker, job=Job.HEALER))
        steer = partial(planner.plan_job, world, job=Job.HEALER)
        yield from talk(world, look, steer, "a healer", target)
        yield from read_on(look)
    if asks(look(), Question.HEAL):
        yield from pick(look, MenuKind.YES_NO, Role.YES)
    if not all(map(is_fit, look().party)):
        raise interrupted(f"The party was not healed; {situation(look())}.")
    return done("The party is healed.")


def _map_id(world: World, name: int | str) -> int:
    for map_id, known in world.map_names.items():
        if name in (map_id, str(map_id)) or (isinstance(name, str) and plain(name) == plain(known)):
            return map_id
    close = get_close_matches(str(name).title(), world.map_names.values())
    hint = f" Did you mean: {', '.join(close)}?" if close else ""
    raise impossible(f"There is no map {quoted(name)}.{hint}")


def _person(state: GameState, people: tuple[Person, ...], wanted: int | str) -> Person:
    nearest_first = sorted(people, key=lambda p: abs(p.x - state.x) + abs(p.y - state.y))
    for person in nearest_first:
        if plain(str(wanted)) in (plain(person.name), plain(f"{person.name}{person.id}")):
            return person
        if str(wanted) == str(person.id):
            return person
    present = ", ".join(f"{person.id} {person.name}" for person in people) or "nobody"
    raise impossible(f"There is no person {quoted(wanted)} here. There are: {present}.")
