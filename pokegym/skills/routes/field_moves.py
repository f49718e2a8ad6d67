"""The skills that use a move outside a battle."""

from collections.abc import Callable
from functools import partial

from pokegym.games.game import Look
from pokegym.games.parts import MenuKind, Travel
from pokegym.games.state import GameState
from pokegym.games.world import World
from pokegym.skills.menus.navigation import find, is_open, pick_label, situation
from pokegym.skills.menus.party import choose_field_move, move_refusal
from pokegym.skills.outcome import Skill, done, impossible
from pokegym.skills.routes import targets
from pokegym.skills.routes.map_graph import MapGraph
from pokegym.skills.routes.obstacles import Graphs
from pokegym.skills.routes.targets import Spots
from pokegym.skills.routes.walking import arrival, face, free_state, position

# What a move must face: words for it, and the spots from which one does.
FACES: dict[str, tuple[str, Callable[[MapGraph], Spots]]] = {
    "CUT": ("a small tree", partial(targets.by_obstacle, move="CUT")),
    "ROCK SMASH": ("a cracked rock", partial(targets.by_obstacle, move="ROCK SMASH")),
    "STRENGTH": ("a boulder", partial(targets.by_obstacle, move="STRENGTH")),
    "SURF": ("a shore", targets.shore),
}


def field_move_refusal(world: World, state: GameState, move: str) -> str | None:
    """Returns why a field move does not work here and now, or `None` if it may."""
    area, afloat = world.map(state.map_id), state.travel is Travel.WATER
    fails = {
        "SURF": "is already in use" if afloat else state.on_cycling_road and "does not work here",
        "STRENGTH": state.strength and "is already in use",
        "FLASH": not state.dark and "works only in the dark",
        "DIG": not area.allows_dig and "works only in caves and the like",
        "FLY": not area.allows_fly and "works only outdoors",
        "TELEPORT": not area.allows_fly and "works only outdoors",
        "WATERFALL": not afloat and "works only on water",
    }.get(move)
    return move_refusal(world, state, move) or (f"{move} {fails}." if fails else None)


def use_move(world: World, look: Look, name: str) -> Skill:
    """Uses a field move, after walking to the nearest thing on this map that it acts on."""
    state, moves = free_state(world, look), list(world.field_moves)
    move = moves[find("field move", name, moves)]
    if reason := field_move_refusal(world, state, move):
        raise impossible(reason)
    if move in FACES:
        what, spots = FACES[move]
        graph = Graphs(world, state).here()
        known = spots(graph) if graph else {}
        yield from face(world, look, state.map_id, lambda _: known, f"{what} in {state.map_name}")
    yield from choose_field_move(look, move)
    return done(f"Used {move}, and is in {position(look())}; {situation(look())}.")


def fly(world: World, look: Look, town: int | str) -> Skill:
    """Flies to a place that the player has visited."""
    state = look()
    if not is_open(state, MenuKind.FLY) and (
        reason := field_move_refusal(world, free_state(world, look), "FLY")
    ):
        raise impossible(reason)
    name = state.towns[find("visited town", town, state.towns)]
    if not is_open(state, MenuKind.FLY):
        yield from choose_field_move(look, "FLY")
    yield from pick_label(look, name)
    return arrival(look())
