"""What the route planner expects of one press, to hold against what a game does."""

from pokegym.games.world import Place
from pokegym.skills.routes.obstacles import Graphs


def predict_step(world, state, direction):
    """Returns where one press of a direction takes the player, if nobody else moves."""
    graph = Graphs(world, state).here(wanderers=True, clearing=False)
    if graph is None:
        return Place(state.map_id, state.x, state.y)
    place, flags = graph.step((state.x, state.y), direction), state.world_flags
    if place.map_id == state.map_id:
        return place
    area = world.map_with(place.map_id, world.enter(place.map_id, flags))
    return area.arrivals.get(place[1:], place)
