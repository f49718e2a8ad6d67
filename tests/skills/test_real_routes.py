"""The planner against the real games, on every map up to Pewter City."""

import numpy as np
import pytest

from pokegym.games.parts import MenuKind
from pokegym.games.world import Direction
from pokegym.skills import Result
from pokegym.skills.routes.obstacles import Graphs
from tests.skills.predict import predict_step

pytestmark = pytest.mark.games

TARGETS = 10  # on each map
STEPS = 100  # from each target
PREFIXES = ("Pallet", "Viridian", "Pewter", "Oak's", "Red's", "Blue's", "Player's", "Rival's")
ROUTES = ("Route 1", "Route 2", "Route 22")
LOCKED = ("Viridian Gym",)


def early_maps(me):
    return [
        map_id
        for map_id, name in me.world.map_names.items()
        if (name.startswith(PREFIXES) or name in ROUTES) and name not in LOCKED
    ]


def reach(me, name, /, **arguments):
    """Returns whether a walk ends at its goal, saying yes to the museum's clerk on the way."""
    outcome = me.run(me.skills.call(name, **arguments))
    for _ in range(30):
        if outcome.result is not Result.INTERRUPTED:
            break
        me.guide_until(lambda: me.is_free or ("Museum" in me.state.map_name and me.state.menu))
        if me.state.menu and me.state.menu.kind is MenuKind.YES_NO:
            me.do("choose", entry="yes")
        me.settle()
        outcome = me.run(me.skills.resume())
    return outcome.result is Result.DONE


def random_targets(me, rng):
    graph = Graphs(me.world, me.state).here()
    costs = graph.costs_from(me.place[1:])[: graph.tiles.size].reshape(graph.tiles.shape)
    doors = {(warp.x, warp.y) for warp in graph.map.warps}
    spots = [(int(x), int(y)) for y, x in np.argwhere(costs < np.inf) if (x, y) not in doors]
    return [spots[index] for index in rng.integers(len(spots), size=TARGETS)]


def wander(me, rng, tally):
    """Takes random steps, and goes back to where it began whenever one leaves the map."""
    home, machine = me.state.map_id, me.session.emulator.save_state()
    way = Direction.UP
    for _ in range(STEPS):
        if rng.random() < 0.5:
            way = list(Direction)[rng.integers(4)]
        before, predicted = me.state, predict_step(me.world, me.state, way)
        after = me.press(way.button)
        ahead = before.x + way.dx, before.y + way.dy
        if me.place == predicted:
            tally["agreed"] += 1
        elif any(
            person.wanders and abs(person.x - ahead[0]) + abs(person.y - ahead[1]) <= 1
            for person in before.people
        ):
            tally["met a wanderer"] += 1
        elif after.battle and before.facing is not way and me.place[1:] == (before.x, before.y):
            tally["met a battle in turning"] += 1
        else:
            tally["wrong"].append((before, way, predicted, after))
        if after.map_id != home or not me.is_free:
            me.session.load(machine)
            me.session.seed(rng)


@pytest.mark.parametrize("title", ["Red", "FireRed"])
def test_steps_are_predicted_and_targets_reached(player, title):
    me, rng = player("boulder-badge", title, starter="Squirtle"), np.random.default_rng(0)
    tally = dict.fromkeys(("agreed", "met a wanderer", "met a battle in turning"), 0)
    tally |= {"wrong": []}
    reached, missed, maps = 0, [], early_maps(me)
    for map_id in maps:
        me.travel("heal")
        assert reach(me, "goto_map", name=map_id), me.world.map_names[map_id]
        me.settle()
        entrance = me.session.emulator.save_state()
        for x, y in random_targets(me, rng):
            if reach(me, "goto", x=x, y=y) and me.place == (map_id, x, y):
                reached += 1
            else:
                missed.append((me.world.map_names[map_id], x, y, me.state))
            me.settle()
            wander(me, rng, tally)
            me.session.load(entrance)
    print(f"{title}: {len(maps)} maps, {reached} targets reached, missed {missed}, steps {tally}")
    assert not tally["wrong"]
    assert tally["agreed"] >= 20_000
    assert not missed
    assert reached >= 200
