"""The planner against the real games, on every map of the main story."""

from collections import Counter

import numpy as np
import pytest

from pokegym.emulators import Button
from pokegym.games.gen1.collision import GYM, footing
from pokegym.games.parts import Mode, Travel
from pokegym.games.world import Direction, Job, Tile
from pokegym.skills import Result
from pokegym.skills.routes.obstacles import Graphs, apart
from tests.skills.predict import predict_step

pytestmark = pytest.mark.games

TARGETS = 6  # on each map; twice that where some are on water or by bicycle
STEPS = 50  # from each target
PARTS = 4
STATUE = 0x32  # its base, which has the number of a shore
NOT_IN_THE_STORY = (
    *("Colosseum", "Trade Center", "Record Corner", "Union Room", "Unused", "Outskirts"),
    *("Center 2F", "Champion's Room", "Hall of Fame"),  # the link rooms' hall; one long scene
)
LAST_KANTO_MAP = {1: 95, 3: 44}  # in FireRed's groups of dungeons and of routes
ISLAND_TOWNS, FIRST_ISLAND_GROUP = range(0x030C, 0x0313), 31


def story_maps(me):
    def is_in_kanto(map_id):
        group, number = divmod(map_id, 256)
        on_mainland = number <= LAST_KANTO_MAP.get(group, 255) and map_id not in ISLAND_TOWNS
        return me.is_red or (on_mainland and group != 2 and group < FIRST_ISLAND_GROUP)

    names = me.world.map_names.items()
    return [
        n for n, name in names if is_in_kanto(n) and not any(w in name for w in NOT_IN_THE_STORY)
    ]


def random_targets(me, rng):
    """Returns tiles that the planner says it can reach on this map, on land and on water."""
    graph = Graphs(me.world, me.state).here()
    costs = graph.costs_from(me.place[1:])[: graph.tiles.size].reshape(graph.tiles.shape)
    taken = {(each.x, each.y) for each in (*graph.map.warps, *me.state.people)}
    taken |= {at for block in graph.map.roadblocks for at in block.tiles} | set(graph.obstacles)
    if graph.map.id == me.map_id("Safari Zone Gate"):  # whoever passes the desk is walked on
        taken |= {(x, y) for x in range(graph.map.width) for y in range(3)}
    targets = []
    for part in graph.tiles != Tile.WATER, graph.tiles == Tile.WATER:
        spots = [(x, y) for y, x in np.argwhere(part & (costs < np.inf)).tolist()]
        if spots := [spot for spot in spots if spot not in taken]:
            targets += [spots[index] for index in rng.integers(len(spots), size=TARGETS)]
    return targets


def reach(me, x, y):
    map_id, outcome = me.state.map_id, me.run(me.skills.goto(x, y))
    for _ in range(40):
        if outcome.result is not Result.INTERRUPTED:
            break
        me.settle()
        outcome = me.run(me.skills.resume())
    if outcome.result is Result.DONE and me.place == (map_id, x, y):
        return None
    # A trainer who has walked up may stand on the tile.
    return None if "stands there" in outcome.reason else outcome.reason


def is_statue(me, map_id, x, y):
    layout = me.world.layout(map_id)
    feet = footing(layout, layout.blocks)[y : y + 1, x : x + 1]
    return layout.tileset.number == GYM and STATUE in feet


def wander(me, rng, tally, wrong):
    """Takes random steps, and goes back to where it began whenever one leaves the map."""
    home, machine, way = me.state.map_id, me.session.emulator.save_state(), Direction.UP
    for _ in range(STEPS):
        if rng.random() < 0.5:
            way = list(Direction)[rng.integers(4)]
        before, predicted = me.state, predict_step(me.world, me.state, way)
        after, (x, y) = me.press(way.button), (before.x + way.dx, before.y + way.dy)
        while after.mode is Mode.BUSY and after.map_id != home:  # a long ride on a current
            after = me.press(Button.NONE)
        area = me.world.map_with(home, before.world_flags)
        if me.place == predicted:
            tally[before.travel] += 1
        elif any(p.wanders and abs(p.x - x) + abs(p.y - y) <= 1 for p in before.people):
            tally["met a wanderer"] += 1
        elif after.map_id != home and any((p.x, p.y) == predicted[1:] for p in after.people):
            tally["came out behind a guard"] += 1
        elif after.battle and before.facing is not way and me.place[1:] == (before.x, before.y):
            tally["met a battle in turning"] += 1
        elif after.dialog and any(
            p.job is Job.TRAINER and apart(after, p) == 1 for p in after.people
        ):
            tally["met a trainer"] += 1
        elif me.is_red and before.travel is Travel.WATER and is_statue(me, home, x, y):
            tally["surfed onto a statue"] += 1  # a glitch, of which the planner makes no use
        elif any((x, y) in block.tiles for block in area.roadblocks):
            tally["met a roadblock"] += 1
        else:
            wrong.append((before, before.travel.value, way.value, tuple(predicted), after))
        if after.map_id != home or not me.is_free:
            me.session.load(machine)


@pytest.mark.parametrize("part", range(PARTS))
def test_steps_are_predicted_and_targets_reached(late, part):
    me, rng = late(), np.random.default_rng(part)
    me.set_boulders()
    start, tally, wrong, missed = me.session.emulator.save_state(), Counter(), [], []
    for map_id in story_maps(me)[part::PARTS]:
        me.session.load(start)
        me.keep_wild_ones_away()
        me.teleport(map_id)
        assert me.state.map_id == map_id
        entrance, rides = me.session.emulator.save_state(), me.world.map(map_id).allows_bicycle
        targets = random_targets(me, rng)
        for by_bicycle, (x, y) in [(False, at) for at in targets] + [
            (True, at) for at in targets[: TARGETS * rides]
        ]:
            me.session.load(entrance)
            if by_bicycle and me.state.travel is Travel.FOOT:
                me.do("use_item", name="bicycle")
            if reason := reach(me, x, y):
                missed.append((me.world.map_names[map_id], x, y, reason))
                continue
            tally["targets"] += 1
            me.settle()
            me.keep_wild_ones_away() if me.is_red else None  # its Repel is short
            if me.state.map_id == map_id:
                wander(me, rng, tally, wrong)
        tally["maps"] += 1
    print(dict(tally), *missed, *wrong, sep="\n")
    assert (len(missed), len(wrong)) == (0, 0)
    assert all(tally[travel] >= 400 for travel in Travel)
