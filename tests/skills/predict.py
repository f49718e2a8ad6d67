"""What the route planner expects of one press, to hold against what a game does."""

from pokegym.skills.routes.map_graph import Place
from pokegym.skills.routes.planner import crowded_layout


def predict_step(world, state, direction):
    """Returns where one press of a direction takes the player, if nobody else moves."""
    layout = crowded_layout(world, state)
    if layout is None:
        return Place(state.map_id, state.x, state.y)
    return layout.step((state.x, state.y), direction)
