"""Describes a state in text. The text gives no hint about the route to the goal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict

from pokegym.envs.episode import Episode
from pokegym.games.fixtures import FixtureKind
from pokegym.games.parts import Battle, Item, Menu, Move, Pokemon, Status, Travel
from pokegym.games.state import VIEW_RADIUS_X, VIEW_RADIUS_Y, GameState
from pokegym.games.world import Connection, Job, Map, Person, Tile, Warp, World
from pokegym.wrappers.pictures import ScreenGrid

MAX_PEOPLE = 10  # listed; the nearest
MAX_DOORS = 10  # likewise
MAX_THINGS = 6  # likewise
MAX_ITEMS = 40  # listed
MAX_STORED = 10  # Pokémon listed; the first in the PC
MAX_PLACES = 10  # listed; the last to be found


def goal_line(episode: Episode, *, hints: bool = True) -> str:
    """Returns the episode's goal, and with `hints` the next milestone before it."""
    last, progress = episode.goal, episode.progress
    if last is None:
        return "Goal: none is set. Play on as you like."
    due = (m for m in episode.course if m is last or (hints and not m.optional))
    first = next(m for m in due if m is last or not progress.has(m.name))
    return f"Goal: {first.goal}" + ("" if first is last else f" In the end: {last.goal}")


def places_line(episode: Episode) -> str:
    """Returns the maps that this episode has been on."""
    names = [episode.game.world.map_names[map_id] for map_id in episode.progress.visits]
    more = f"{len(names) - MAX_PLACES} earlier ones, " if len(names) > MAX_PLACES else ""
    return f"Places seen: {more}{', '.join(names[-MAX_PLACES:]) or 'none'}"


def state_lines(world: World, state: GameState, grid: ScreenGrid | None) -> Iterator[str]:
    """Yields the place or the battle, what the player has, and what the screen says."""
    place = f"Place: {state.map_name}, at ({state.x}, {state.y}), facing {state.facing}"
    yield ", ".join((place, *_circumstances(state)))
    if state.battle:
        yield from _battle(world, state.battle)
    elif state.map_id in world.map_names:
        yield from _surroundings(world, state, grid)
    if state.party:
        yield "Party:"
    for slot, member in enumerate(state.party):
        is_out = state.battle and state.battle.player and state.battle.slot == slot
        moves = ", ".join(map(_move, member.moves))
        yield f"{slot} {member.nickname} is out" if is_out else f"{slot} {_who(member)}; {moves}"
    yield f"Bag: {_bag(world, state.bag) or 'empty'}. Money: {state.money}"
    if state.boxes and not state.battle:
        stored = [f"{each.nickname} L{each.level}" for each in state.boxes]
        yield f"In the PC: {listed(stored, MAX_STORED, ', ')}"
    if state.badges:
        yield f"Badges: {', '.join(state.badges)}"
    if state.dialog:
        yield f"Text on screen: {state.dialog}"
    if state.menu:
        yield _menu(state.menu)
    if not state.takes_input:
        yield "The game takes no input at the moment."


def clip(text: str, limit: int, *, keep_end: bool = False) -> str:
    """Returns text as one line of valid Unicode, cut to at most `limit` characters."""
    text = " ".join(text.encode(errors="replace").decode().split())
    if len(text) <= limit:
        return text
    return f"...{text[3 - limit :]}" if keep_end else f"{text[: limit - 3]}..."


def _bag(world: World, bag: Sequence[Item]) -> str:
    """Returns the items. If they are too many, those that no shop sells come first."""
    if len(bag) > MAX_ITEMS:
        bag = sorted(bag, key=lambda item: world.item(item.id).price > 0)
    return listed([f"{item.name} x{item.quantity}" for item in bag], MAX_ITEMS, ", ")


def _circumstances(state: GameState) -> Iterator[str]:
    if state.travel is not Travel.FOOT:
        yield "surfing" if state.travel is Travel.WATER else "on the bicycle"
    if state.dark:
        yield "in the dark"
    if state.strength:
        yield "STRENGTH in use"
    if state.repel_steps:
        yield f"Repel for {state.repel_steps} steps"
    if state.safari:
        yield f"{state.safari.steps} Safari steps and {state.safari.balls} balls left"


def _surroundings(world: World, state: GameState, grid: ScreenGrid | None) -> Iterator[str]:
    area = world.map_with(state.map_id, state.world_flags)
    if exits := _exits(world, area, state):
        yield f"Exits: {exits}"
    if things := _things(area, state):
        yield f"Things: {things}"
    people = sorted(state.people, key=lambda p: abs(p.x - state.x) + abs(p.y - state.y))
    if people:
        yield f"People: {listed(list(map(_person, people)), MAX_PEOPLE)}"
    if grid:
        yield f"Map (A1 is {grid.corner}, you are on {grid.label(*grid.player)}):"
        yield grid.ascii()


def _exits(world: World, area: Map, state: GameState) -> str:
    edges = [edge_name(world, link) for link in area.connections if link.to_map in world.map_names]
    nearest = sorted(area.warps, key=lambda warp: abs(warp.x - state.x) + abs(warp.y - state.y))
    texts = [
        door_name(world, warp) + (f" (press {warp.press} on it)" if warp.press else "")
        for warp, *_ in doors(world, nearest)
    ]
    return listed(edges + texts, len(edges) + MAX_DOORS)


def doors(world: World, warps: Iterable[Warp]) -> list[list[Warp]]:
    """Returns warps to known maps, in their order, with those of one wide door together."""
    found: list[list[Warp]] = []
    for warp in (each for each in warps if each.to_map in world.map_names):
        beside = (
            door
            for door in found
            for other in door
            if other.to_map == warp.to_map and abs(other.x - warp.x) + abs(other.y - warp.y) == 1
        )
        if door := next(beside, None):
            door.append(warp)
        else:
            found.append([warp])
    return found


def door_name(world: World, warp: Warp) -> str:
    """Returns where a warp is, and where it leads."""
    return f"({warp.x}, {warp.y}) to {world.map_names[warp.to_map]}"


def edge_name(world: World, link: Connection) -> str:
    """Returns which edge of a map it is, and where it leads."""
    return f"{link.direction} edge to {world.map_names[link.to_map]}"


def _things(area: Map, state: GameState) -> str:
    """Returns the nearest fixtures, without the trees that are cut and the doors that are open."""
    tiles = state.terrain[VIEW_RADIUS_Y:, VIEW_RADIUS_X:]
    things = (
        f"{each.name} ({each.x}, {each.y})"
        for each in sorted(area.fixtures, key=lambda f: abs(f.x - state.x) + abs(f.y - state.y))
        if each.kind not in (FixtureKind.TREE, FixtureKind.LOCK)
        or Tile.WALL in tiles[each.y : each.y + 1, each.x : each.x + 1]
    )
    return listed(list(dict.fromkeys(things)), MAX_THINGS)


def _person(person: Person) -> str:
    job = "" if person.job is Job.TALK or person.job == person.name else f" [{person.job}]"
    return f"{person.id} {person.name}{job} ({person.x}, {person.y})"


def _battle(world: World, battle: Battle) -> Iterator[str]:
    yield f"Battle: {battle.kind}" + f", {battle.enemies_left} left" * battle.trainer
    if battle.enemy:
        yield f"Foe: {_who(battle.enemy)}"
    if battle.second_enemy:
        yield f"Second foe: {_who(battle.second_enemy)}"
    if battle.partner:
        yield f"Partner: {_who(battle.partner)}"
    if battle.player:
        yield f"Ours: {_who(battle.player)}"
        yield f"Moves: {'; '.join(_attack(world, move) for move in battle.player.moves)}"


def _attack(world: World, move: Move) -> str:
    try:
        data = world.move(move.id)
    except KeyError:  # while a side is being written
        return _move(move)
    return f"{_move(move)} ({data.type}, power {data.power})"


def _who(pokemon: Pokemon) -> str:
    name = pokemon.species
    if pokemon.nickname not in (name, ""):
        name = f"{pokemon.nickname} the {name}"
    status = "" if pokemon.status is Status.OK else f" {pokemon.status}"
    health = f"HP {pokemon.hp}/{pokemon.max_hp}{status}"
    stages = (f"{stat.replace('_', ' ')} {n:+}" for stat, n in asdict(pokemon.stages).items() if n)
    held = pokemon.item and f"holds {pokemon.item}"
    notes = ", ".join(filter(None, (pokemon.ability, held, *pokemon.conditions, *stages)))
    parts = name, f"L{pokemon.level}", "/".join(pokemon.types), health, notes and f"({notes})"
    return " ".join(filter(None, parts))


def _move(move: Move) -> str:
    return f"{move.name} PP {move.pp}/{move.max_pp}{' disabled' * move.disabled}"


def _menu(menu: Menu) -> str:
    entries = [
        f"{'>' * (index == menu.cursor)}{index} {entry.label}"
        + ("" if entry.price is None else f" ${entry.price}")
        for index, entry in enumerate(menu.entries)
        if entry.label or index == menu.cursor  # a map or a box has many empty cells
    ]
    columns = f", {menu.columns} columns" if menu.columns > 1 else ""
    return f"Menu ({menu.kind}{columns}): {', '.join(entries) or 'B leaves it'}"


def listed(items: Sequence[str], limit: int, separator: str = "; ") -> str:
    """Returns the first of some items, and how many more there are."""
    more = [f"and {len(items) - limit} more"] if len(items) > limit else []
    return separator.join([*items[:limit], *more])
