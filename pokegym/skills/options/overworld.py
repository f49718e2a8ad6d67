"""The options of a player who is free to move."""

import math
from collections.abc import Callable, Iterator

from pokegym.games.fixtures import FixtureKind
from pokegym.games.state import GameState
from pokegym.games.tables import ItemEffect
from pokegym.games.world import Job, Position, Tile, World
from pokegym.skills.items import bag, pc
from pokegym.skills.items.using import SLEEPER
from pokegym.skills.options import items
from pokegym.skills.options.option import Option, OptionKind, describe, hp_share, offer
from pokegym.skills.routes import boulders, planner, targets
from pokegym.skills.routes.field_moves import FACES, field_move_refusal
from pokegym.skills.routes.map_graph import Costs, MapGraph
from pokegym.skills.routes.obstacles import Graphs
from pokegym.skills.routes.overworld import is_fit
from pokegym.skills.routes.targets import Spots

Reaches = Callable[[Spots], bool]

_FAR = 200  # the cost of a walk
_VERBS = {Job.ITEM: "Pick up", Job.TRAINER: "Talk to the trainer", Job.CLERK: "Shop with"}
_FIELD_MOVES = {
    "CUT": "Cut down the nearest small tree.",
    "ROCK SMASH": "Smash the nearest cracked rock.",
    "SURF": "Surf from the nearest shore.",
    "FLASH": "Light up the cave with Flash.",
    "DIG": "Leave this place with Dig.",
    "TELEPORT": "Teleport to the last Pokémon Center.",
}


def in_overworld(world: World, state: GameState) -> Iterator[Option]:
    """Yields what can be reached on this map, and then what can be done anywhere."""
    graphs = Graphs(world, state)
    if (graph := graphs.here()) is None:
        return
    costs = graph.costs_from((state.x, state.y))

    def reaches(spots: Spots) -> bool:
        return any(graph.holds(at) and costs[graph.node(at)] < math.inf for at in spots)

    yield from _exits(world, graph, costs)
    if state.badges:  # the tasks that end at the first badge keep their lists
        yield from _other_openings(world, graph, costs)
    tile = planner.wild_tile(world, state)
    if state.party and (costs[list(targets.wild_nodes(graph, tile))] < math.inf).any():
        text = "Surf about" if tile is Tile.WATER else "Walk in the grass"
        yield offer(OptionKind.GRASS, f"{text} until a battle begins.", "find_battle")
    yield from _people(state, graph, reaches)
    yield from items.medicines_and_balls(world, state)
    yield from _fixtures(state, graph, reaches)
    if state.strength or "STRENGTH" in graphs.moves:
        yield from _pushes(state, graph)
    yield from _field_moves(graphs, graph, reaches)
    sleepers = targets.beside_any(graph, (each for each in state.people if each.name == SLEEPER))
    is_near = {ItemEffect.FISH: reaches(targets.shore(graph)), ItemEffect.WAKE: reaches(sleepers)}
    yield from items.tools(world, state, [effect for effect, near in is_near.items() if near])
    yield from items.housekeeping(world, state)
    if reaches(targets.by_fixture(graph, FixtureKind.PC)):
        yield from _at_pc(world, state)
    yield from items.machines(world, state)


def _exits(world: World, graph: MapGraph, costs: Costs) -> Iterator[Option]:
    """Yields one option for each neighbour and each door, however many tiles wide it is."""
    edges: set[int] = set()
    doors: set[tuple[int, int, int]] = set()
    for way in graph.exits:
        (x, y), to = way.position, way.to.map_id
        if costs[graph.exit_node(way)] == math.inf or to not in world.map_names:
            continue
        if way.warp:
            if not doors & {(x - 1, y, to), (x + 1, y, to), (x, y - 1, to), (x, y + 1, to)}:
                text = f"Go through ({x}, {y}) to {world.map_names[to]}."
                yield offer(OptionKind.EXIT, text, "goto", x=x, y=y)
            doors.add((x, y, to))
        elif to not in edges:
            edges.add(to)
            text = f"Walk {way.direction} to {world.map_names[to]}."
            yield offer(OptionKind.EXIT, text, "goto_map", name=world.map_names[to])


def _other_openings(world: World, graph: MapGraph, costs: Costs) -> Iterator[Option]:
    """Yields the openings in an edge that `goto_map` may not take.

    It takes the nearest, which may be a dead end; or if that is far, a way round by other maps.
    """
    by_map: dict[int, list[tuple[float, Position]]] = {}
    for ways in graph.openings:
        cost = min(float(costs[graph.exit_node(way)]) for way in ways)
        if cost < math.inf:
            by_map.setdefault(ways[0].to.map_id, []).append((cost, ways[0].position))
    for to, found in by_map.items():
        for _, (x, y) in (each for each in found if each != min(found) or each[0] > _FAR):
            text = f"Walk to ({x}, {y}), where one can cross to {world.map_names[to]}."
            yield offer(OptionKind.EXIT, text, "goto", x=x, y=y)


def _people(state: GameState, graph: MapGraph, reaches: Reaches) -> Iterator[Option]:
    for person in sorted(state.people, key=lambda person: person.id):
        if person.job is Job.OBSTACLE or not reaches(targets.beside(graph, person)):
            continue
        if person.job is Job.STARTER and not state.party:
            text = f"Ask for {person.name} as the first Pokémon."
            yield offer(OptionKind.STARTER, text, "take_starter", starter=person.name)
        elif person.job is Job.HEALER and not all(map(is_fit, state.party)):
            hp, most = sum(m.hp for m in state.party), sum(m.max_hp for m in state.party)
            yield offer(OptionKind.HEAL, f"Have the party healed ({hp_share(hp, most)}).", "heal")
        else:
            text = f"{_VERBS.get(person.job, 'Talk to')} {person.name} at ({person.x}, {person.y})."
            yield offer(OptionKind.TALK, text, "talk_to", person=person.id)


def _fixtures(state: GameState, graph: MapGraph, reaches: Reaches) -> Iterator[Option]:
    for each in graph.map.fixtures:
        is_offered = each.kind in (FixtureKind.SWITCH, FixtureKind.LIFT, FixtureKind.OTHER)
        if not (is_offered and each.needs(state) and reaches(targets.beside(graph, each))):
            continue
        if each.kind is FixtureKind.LIFT:
            yield offer(OptionKind.OPERATE, f"Ride to {each.floor}.", "ride_lift", floor=each.floor)
        else:
            text = f"Look at {each.name} at ({each.x}, {each.y})."
            yield offer(OptionKind.OPERATE, text, "interact", x=each.x, y=each.y)


def _pushes(state: GameState, graph: MapGraph) -> Iterator[Option]:
    here = state.x, state.y
    found = {}
    for pushes, each in boulders.to_fixtures(graph, here, state.world_flags):
        preposition = "into" if each.kind is FixtureKind.HOLE else "onto"
        found[pushes.moved, pushes.goal] = f"{preposition} {each.name} at"
    for pushes in boulders.clearings(graph, here):
        found.setdefault((pushes.moved, pushes.goal), "out of the way, to")
    for (number, (x, y)), where in found.items():
        text = f"Push boulder {number} {where} ({x}, {y})."
        yield offer(OptionKind.OPERATE, text, "push_boulder", x=x, y=y, boulder=number)


def _field_moves(graphs: Graphs, graph: MapGraph, reaches: Reaches) -> Iterator[Option]:
    world, state = graphs.world, graphs.state
    usable = [move for move in sorted(graphs.moves) if not field_move_refusal(world, state, move)]
    for move in usable:
        if move in _FIELD_MOVES and (move not in FACES or reaches(FACES[move][1](graph))):
            yield offer(OptionKind.FIELD_MOVE, _FIELD_MOVES[move], "use_move", name=move)
    for town in state.towns if "FLY" in usable else ():
        yield offer(OptionKind.FIELD_MOVE, f"Fly to {town}.", "fly", town=town)


def _at_pc(world: World, state: GameState) -> Iterator[Option]:
    manage = OptionKind.MANAGE
    for slot, member in enumerate(state.party):
        if not pc.deposit_refusal(state, slot):
            yield offer(manage, f"Leave {describe(member)} in the PC.", "deposit", slot=slot)
    for index, each in enumerate(state.boxes if len(state.party) < pc.PARTY_SIZE else ()):
        text = f"Take {each.nickname} (level {each.level}) out of the PC."
        yield offer(manage, text, "withdraw", name=index)
    if bag.is_full(world, state):
        for item in items.stacks(state.bag):
            if item.pocket == 0:
                yield offer(manage, f"Leave {item.name} in the PC.", "deposit_item", name=item.name)
    else:
        for item in items.stacks(state.stored_items):
            yield offer(manage, f"Take {item.name} out of the PC.", "withdraw_item", name=item.name)
