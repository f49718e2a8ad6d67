from dataclasses import replace

import numpy as np
import pytest

from pokegym.emulators import Button
from pokegym.games.world import Connection, Direction, Job, Person, Warp
from pokegym.skills.routes import planner, targets
from tests.skills.predict import predict_step
from tests.skills.sketches import Sketch, drawn


def test_a_ledge_is_jumped_one_way():
    world = Sketch(drawn("... vv. ..."))
    assert world.walk((0, 0), targets.to_tiles(0, [(0, 2)])) == [(0, 0, 2)]
    assert len(world.walk((0, 2), targets.to_tiles(0, [(0, 0)]))) == 6


def test_there_is_no_way_up_a_ledge():
    assert Sketch(drawn(". v .")).walk((0, 2), targets.to_tiles(0, [(0, 0)])) is None


def test_a_blocked_step_is_walked_around():
    area = drawn(".. ..")
    area.blocked_steps[0, 0] = Button.RIGHT
    assert len(Sketch(area).walk((0, 0), targets.to_tiles(0, [(1, 0)]))) == 3
    assert len(Sketch(area).walk((1, 0), targets.to_tiles(0, [(0, 0)]))) == 1


def test_a_door_is_not_crossed_by_accident_but_a_mat_may_be():
    door = Warp(1, 0, 1, 0, 0)
    for warp, steps in ((door, 4), (replace(door, press=Direction.UP), 2)):
        world = Sketch(drawn(".D. ...", warps=(warp,)), drawn(".", 1))
        assert len(world.walk((0, 0), targets.to_tiles(0, [(2, 0)]))) == steps
        assert world.walk((0, 0), targets.to_map(1))[-1] == (1, 0, 0)


def test_a_route_may_leave_its_map_and_come_back():
    below = drawn(".#.", connections=(Connection(Direction.UP, 1, -1),))
    above = drawn("#...", 1, connections=(Connection(Direction.DOWN, 0, 1),))
    places = Sketch(below, above).walk((0, 0), targets.to_tiles(0, [(2, 0)]))
    assert places == [(1, 1, 0), (1, 2, 0), (1, 3, 0), (0, 2, 0)]


def test_grass_and_a_trainers_sight_are_avoided():
    assert (0, 2, 0) not in Sketch(drawn(".www. .....")).walk((0, 0), targets.to_tiles(0, [(4, 0)]))
    trainer = Person(1, 1, 0, Direction.DOWN, Job.TRAINER)
    world = Sketch(drawn("... ... .#. ...", people=(trainer,)))
    assert (0, 1, 3) in world.walk((0, 1), targets.to_tiles(0, [(2, 1)]), (trainer,))


def test_a_wanderer_is_waited_for_and_one_who_stands_is_a_wall():
    world, goal = Sketch(drawn("...")), targets.to_tiles(0, [(2, 0)])
    person = Person(1, 1, 0, Direction.DOWN)
    assert planner.plan(world, world.at(0, 0, people=(person,)), goal) is None
    route = planner.plan(world, world.at(0, 0, people=(replace(person, wanders=True),)), goal)
    assert route.button == Button.NONE and route.cost > 0


def test_a_wanderer_is_walked_around():
    person = Person(1, 1, 0, Direction.DOWN, wanders=True)
    assert len(Sketch(drawn("... ...")).walk((0, 0), targets.to_tiles(0, [(2, 0)]), (person,))) == 4


def test_an_aisle_with_a_wanderer_in_it_is_left_alone():
    person = Person(1, 4, 0, Direction.DOWN, wanders=True)
    world = Sketch(drawn("...... .####. ......", people=(person,)))
    assert len(world.walk((0, 0), targets.to_tiles(0, [(5, 0)]), (person,))) == 9


def test_a_player_off_the_map_has_no_route():
    world = Sketch(drawn(".."))
    assert planner.plan(world, world.at(8, 139), targets.to_tiles(0, [(0, 0)])) is None


@pytest.mark.parametrize("start", ["exit-house", "route-1"])
def test_steps_are_predicted_in_the_game(player, start):
    me, rng, agreed = player(start), np.random.default_rng(0), 0
    for _ in range(1000):
        way, before = list(Direction)[rng.integers(4)], me.state
        predicted = predict_step(me.world, before, way)
        if me.press(way.button).people == before.people or me.place == predicted:
            assert me.place == predicted, (before, way)
            agreed += 1
        me.settle()
    assert agreed > 950
