"""The skills that are used in the overworld."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial

from pokegym.emulators import Button
from pokegym.games.game import Look, Script
from pokegym.games.parts import MenuKind, Mode, Pokemon, Question, Role, Status
from pokegym.games.state import GameState
from pokegym.games.world import Job, Person, Tile, World
from pokegym.skills.menus.navigation import (
    asks,
    back_out,
    find,
    is_open,
    pick,
    plain,
    quoted,
    read_on,
    situation,
)
from pokegym.skills.outcome import Outcome, Skill, done, impossible, interrupted
from pokegym.skills.routes import planner
from pokegym.skills.routes.map_graph import WALKABLE, Place

PATIENCE = 40  # steps without moving, after which the way counts as blocked
MAX_QUANTITY = 99  # of one item in one purchase


def goto(world: World, look: Look, x: int, y: int, map_id: int) -> Skill:
    """Walks to a tile, and through it if it is a door."""
    state = _on_foot(world, look)
    area = world.map(map_id)
    if not (0 <= x < area.width and 0 <= y < area.height):
        size = f"x is 0 to {area.width - 1} and y is 0 to {area.height - 1}"
        raise impossible(f"({quoted(x)}, {quoted(y)}) is outside {area.name}, where {size}.")
    if door := next((w for w in area.warps if (w.x, w.y) == (x, y)), None):
        target, end = planner.through(area.id, (x, y)), Place(door.to_map, door.to_x, door.to_y)
    else:
        target, end = planner.to_tiles(area.id, [(x, y)]), Place(area.id, x, y)
    why = ""
    if area.id == state.map_id:
        if person := next((p for p in state.people if (p.x, p.y) == (x, y)), None):
            why = f": {person.name} {person.id} stands there"
        elif (tile := Tile(area.tiles[y, x])) not in WALKABLE:
            why = f": it is {tile.name.lower().replace('_', ' ')}"
    left_by_door = False

    def arrived(now: GameState) -> bool:
        if door and door.to_map != area.id:  # some doors lead back to wherever one came from
            return left_by_door and now.map_id != area.id
        return (now.map_id, now.x, now.y) == end

    def steer(now: GameState) -> Button | None:
        nonlocal left_by_door
        route = planner.plan(world, now, target)
        left_by_door = route is not None and not route.exits
        return route.button if route else None

    yield from _walk(look, steer, arrived, f"({x}, {y}){why}")
    return _arrival(look())


def goto_map(world: World, look: Look, name: int | str) -> Skill:
    """Walks to a map."""
    map_id = _map_id(world, name)
    _on_foot(world, look)
    steer = partial(planner.toward, world, target=planner.to_map(map_id))
    yield from _walk(look, steer, lambda state: state.map_id == map_id, world.map_names[map_id])
    return _arrival(look())


def talk_to(world: World, look: Look, person: int | str, map_id: int) -> Skill:
    """Walks up to somebody, talks, and reads on to the first choice."""
    if _on_foot(world, look).map_id != map_id:
        raise impossible(f"The player has left the map of person {quoted(person)}.")
    found = _person(look(), person)
    yield from _approach(world, look, found)
    yield from read_on(look)
    return done(f"Talked to {found.name} {found.id}; {situation(look())}.")


def take_starter(world: World, look: Look, starter: int | str) -> Skill:
    """Takes one of the first Pokémon, and stops at the next choice."""
    state = _on_foot(world, look)
    offered = sorted((p for p in state.people if p.job is Job.STARTER), key=lambda p: p.name)
    if state.party or not offered:
        raise impossible("No first Pokémon is on offer here.")
    ball = offered[find("starter", starter, (person.name for person in offered))]
    yield from _approach(world, look, ball)
    yield from read_on(look)
    if asks(look(), Question.STARTER):
        yield from pick(look, MenuKind.YES_NO, Role.YES)
    elif not look().party:
        raise impossible(f"{ball.name} is not on offer yet.")
    return done(f"Took {ball.name}; {situation(look())}.")


def find_battle(world: World, look: Look) -> Skill:
    """Walks to and fro in this map's grass until a battle begins."""
    state = _on_foot(world, look)
    if not state.party:
        raise impossible("There is no Pokémon to battle with.")
    yield from _walk(
        look,
        lambda now: planner.toward_battle(world, now, state.map_id),
        lambda now: now.mode is Mode.BATTLE,
        f"any grass in {state.map_name}",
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
        if not _on_foot(world, look).party:
            raise impossible("There is no Pokémon to heal.")
        yield from _talk(look, lambda now: planner.toward_job(world, now, Job.HEALER), "a healer")
        yield from read_on(look)
    if asks(look(), Question.HEAL):
        yield from pick(look, MenuKind.YES_NO, Role.YES)
    if not all(map(is_fit, look().party)):
        raise interrupted(f"The party was not healed; {situation(look())}.")
    return done("The party is healed.")


def buy(world: World, look: Look, name: str, quantity: int) -> Skill:
    """Buys from the clerk of this shop, and leaves the counter."""
    if not 1 <= quantity <= MAX_QUANTITY:
        raise impossible(f"The quantity must be 1 to {MAX_QUANTITY}, not {quoted(quantity)}.")
    at_counter = is_open(look(), MenuKind.SHOP, MenuKind.WARES)
    if not at_counter:
        clerks = [person for person in _on_foot(world, look).people if person.job is Job.CLERK]
        if not clerks:
            raise impossible("Nobody sells anything here.")
        yield from _approach(world, look, clerks[0])
        yield from read_on(look)
        if not is_open(look(), MenuKind.SHOP, MenuKind.WARES):
            raise impossible("The clerk sells nothing now.")
    if is_open(look(), MenuKind.SHOP):
        yield from pick(look, MenuKind.SHOP, Role.BUY)
    menu, money = look().menu, look().money
    stock = [entry for entry in (menu.entries if menu else ()) if entry.price is not None]
    index = find("ware", name, (entry.label for entry in stock))
    label, cost = stock[index].label, (stock[index].price or 0) * quantity
    if cost > money:
        raise impossible(f"{quantity} {label} cost {cost}, and there is only {money}.")
    yield from pick(look, MenuKind.WARES, index)
    if is_open(look(), MenuKind.QUANTITY):
        for _ in range(quantity - 1):
            yield Button.UP
        yield Button.A
        yield from read_on(look)
    if is_open(look(), MenuKind.YES_NO):
        yield from pick(look, MenuKind.YES_NO, Role.YES)
    yield from back_out(look)
    if look().money != money - cost:
        raise interrupted(f"Paid {money - look().money} where {quantity} {label} cost {cost}.")
    return done(f"Bought {quantity} {label} for {cost}.")


def _walk(
    look: Look,
    steer: Callable[[GameState], Button | None],
    arrived: Callable[[GameState], bool],
    where: str,
) -> Script:
    still, last, moved = 0, None, False
    while not arrived(state := look()):
        if state.mode is not Mode.OVERWORLD:
            raise interrupted(f"Stopped in {_position(state)}: {situation(state)}.")
        if (button := steer(state)) is None:
            stop = interrupted if moved else impossible
            raise stop(f"From {_position(state)} there is no way to {where}.")
        place = state.map_id, state.x, state.y
        still, last, moved = still + 1 if place == last else 0, place, True
        if still >= PATIENCE:
            raise interrupted(f"Stopped in {_position(state)}: the way stays blocked.")
        yield button


def _talk(look: Look, steer: Callable[[GameState], Button | None], whom: str) -> Script:
    """Walks until a press of A gets an answer; a wanderer may step away from the first."""
    asked: GameState | None = None

    def remember(state: GameState) -> Button | None:
        nonlocal asked
        button = steer(state)
        asked = state if button is Button.A else None
        return button

    def answered(state: GameState) -> bool:
        # The text of an item that is picked up may close by itself.
        return asked is not None and (state.mode is not Mode.OVERWORLD or state.bag != asked.bag)

    yield from _walk(look, remember, answered, whom)


def _approach(world: World, look: Look, person: Person) -> Script:
    map_id = look().map_id

    def steer(state: GameState) -> Button | None:
        if state.map_id != map_id:
            return planner.toward(world, state, planner.to_person(map_id, person))
        now = next((other for other in state.people if other.id == person.id), None)
        return planner.toward_talk(world, state, now) if now else None

    yield from _talk(look, steer, f"{person.name} {person.id}")


def _on_foot(world: World, look: Look) -> GameState:
    state = look()
    if state.mode is not Mode.OVERWORLD:
        raise impossible(f"The player cannot walk now: {situation(state)}.")
    if state.map_id not in world.map_names:
        raise impossible(f"Map {state.map_id} is unknown.")
    return state


def _map_id(world: World, name: int | str) -> int:
    for map_id, known in world.map_names.items():
        if name in (map_id, str(map_id)) or (isinstance(name, str) and plain(name) == plain(known)):
            return map_id
    close = get_close_matches(str(name).title(), world.map_names.values())
    hint = f" Did you mean: {', '.join(close)}?" if close else ""
    raise impossible(f"There is no map {quoted(name)}.{hint}")


def _person(state: GameState, wanted: int | str) -> Person:
    nearest_first = sorted(state.people, key=lambda p: abs(p.x - state.x) + abs(p.y - state.y))
    for person in nearest_first:
        if plain(str(wanted)) in (plain(person.name), plain(f"{person.name}{person.id}")):
            return person
        if str(wanted) == str(person.id):
            return person
    present = ", ".join(f"{person.id} {person.name}" for person in state.people) or "nobody"
    raise impossible(f"There is no person {quoted(wanted)} here. There are: {present}.")


def _position(state: GameState) -> str:
    return f"{state.map_name} at ({state.x}, {state.y})"


def _arrival(state: GameState) -> Outcome:
    also = "" if state.mode is Mode.OVERWORLD else f"; {situation(state)}"
    return done(f"Arrived in {_position(state)}{also}.")
