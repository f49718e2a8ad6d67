"""What the route planner expects of one press, to hold against what a game does."""

from pokegym.skills.routes.map_graph import Place
from pokegym.skills.routes.planner import crowded_graph


def predict_step(world, state, direction):
    """Returns where one press of a direction takes the player, if nobody else moves."""
    graph = crowded_graph(world, state)
    if graph is None:
        return Place(state.map_id, state.x, state.y)
    return graph.step((state.x, state.y), direction)
