"""The planner, the masks and the options among trees, water, gates, lifts and boulders."""

from dataclasses import replace

import pytest

from pokegym.emulators import Button
from pokegym.games.fixtures import Fixture, FixtureKind, FlagChange, Roadblock, has_badge, has_item
from pokegym.games.parts import Entry, Item, Menu, MenuKind, Travel
from pokegym.games.tables import Encounter
from pokegym.games.world import Direction, Job, Person, Place, Tile, Warp
from pokegym.skills import legal_options, useful_buttons
from pokegym.skills.routes import boulders, planner, targets
from pokegym.skills.routes.obstacles import Graphs
from pokegym.skills.routes.search import Operation
from tests.skills.sketches import Sketch, drawn, knowing

EAST = {"facing": Direction.RIGHT}
SURFER = {"party": knowing("SURF"), "badges": ("Wave",)}
KEY = {"bag": (Item(1, "KEY", 1),)}
TREE = Fixture(FixtureKind.TREE, "a small tree", 1, 0)
LOCK = Fixture(FixtureKind.LOCK, "a locked door", 1, 0, needs=has_item("KEY"))
GUARD = Roadblock("a guard", ((1, 0),), has_badge("Wave"))


def to(x, y, map_id=0):
    return targets.to_tiles(map_id, [(x, y)])


def boulder(x, y, number=1):
    return Person(number, x, y, Direction.DOWN, Job.OBSTACLE, "boulder")


def ids(world, state):
    return [option.id for option in legal_options(world, state)]


@pytest.mark.parametrize(
    ("area", "words", "remedy", "action"),
    [
        (drawn(".#.", fixtures=(TREE,)), "a small tree", {"party": knowing("CUT")}, "CUT"),
        (drawn(".~."), "water", SURFER, "SURF"),
        (drawn(".#.", fixtures=(LOCK,), gates=frozenset([(1, 0)])), "a locked door", KEY, LOCK),
        (drawn("...", roadblocks=(GUARD,)), "a guard", {"badges": ("Wave",)}, None),
    ],
)
def test_an_obstacle_is_named_or_passed(area, words, remedy, action):
    world = Sketch(area)
    assert planner.plan(world, world.at(0, 0), to(2, 0)) is None
    assert planner.in_the_way(world, world.at(0, 0), to(2, 0)) == f"{words} at (1, 0)"
    assert planner.plan(world, world.at(0, 0, **remedy), to(2, 0)).button is Button.RIGHT
    assert planner.plan(world, world.at(0, 0, **remedy, **EAST), to(2, 0)).action == action


def test_a_field_move_takes_its_badge():
    world = Sketch(drawn(".~."))
    assert planner.plan(world, world.at(0, 0, party=knowing("SURF")), to(2, 0)) is None


def test_a_short_way_round_beats_a_field_move():
    world = Sketch(drawn(".~. ..."))
    assert planner.plan(world, world.at(0, 0, **SURFER, **EAST), to(2, 0)).button is Button.DOWN


def test_a_refusal_names_the_map_of_an_obstacle_elsewhere():
    world = Sketch(drawn(".D", warps=(Warp(1, 0, 1, 0, 0),)), drawn(".#.", 1, fixtures=(TREE,)))
    words = planner.in_the_way(world, world.at(0, 0), to(2, 0, 1))
    assert words == "a small tree at (1, 0) in Map 1"


def test_a_spinner_carries_the_player_until_something_stops_it():
    world = Sketch(drawn("..... .###. .....", slides={(1, 0): ((2, 0), (3, 0), (4, 0))}))
    assert world.walk((0, 0), to(3, 0)) == [(0, 4, 0), (0, 3, 0)]
    assert len(world.walk((2, 0), to(0, 0))) == 9  # against it, and round
    person = Person(1, 4, 0, Direction.DOWN)
    assert world.walk((0, 0), to(3, 0), (person,)) == [(0, 3, 0)]


def test_a_hole_leads_on_to_where_the_current_ends():
    below = drawn("~#.", 1, arrivals={(0, 0): Place(1, 2, 0)})
    world = Sketch(drawn(".D", warps=(Warp(1, 0, 1, 0, 0),)), below)
    assert world.walk((0, 0), to(2, 0, 1)) == [(1, 2, 0)]


def test_a_switch_is_pressed_only_if_the_way_needs_it():
    statue = Fixture(FixtureKind.SWITCH, "a statue", 0, 0, change=FlagChange(flips=1))
    shut = drawn("#.#.", fixtures=(statue,), gates=frozenset([(2, 0)]))
    world = Sketch(shut, variants=[(1, replace(shut, tiles=drawn("#...").tiles))])
    route = planner.plan(world, world.at(1, 0, facing=Direction.LEFT), to(3, 0))
    assert route.action is statue
    assert planner.plan(world, world.at(1, 0, world_flags=1), to(3, 0)).button is Button.RIGHT
    assert "interact:0:0" in ids(world, world.at(1, 0))


def test_a_lift_is_ridden_with_its_key():
    panel = Fixture(
        FixtureKind.LIFT, "a panel", 0, 0, None, has_item("KEY"), FlagChange(0, 1), "2F"
    )
    lift = drawn("#.D", fixtures=(panel,), warps=(Warp(2, 0, 1, 0, 0),))
    upstairs = replace(lift, warps=(Warp(2, 0, 2, 0, 0),))
    world = Sketch(lift, drawn(".", 1), drawn(".", 2), variants=[(1, upstairs)])
    words = planner.in_the_way(world, world.at(1, 0), targets.to_map(2))
    assert words == "a panel that needs a key at (0, 0)"
    route = planner.plan(world, world.at(1, 0, **KEY), targets.to_map(2))
    assert route.legs[0].then == Operation((1, 0), Direction.LEFT, panel)
    assert ids(world, world.at(1, 0)) == ["goto:2:0"]
    assert ids(world, world.at(1, 0, **KEY)) == ["goto:2:0", "ride_lift:2F"]


def test_a_boulder_is_pushed_round_a_corner_onto_the_switch_of_a_gate():
    plate = Fixture(FixtureKind.PLATE, "a floor switch", 2, 2, change=FlagChange(sets=1))
    shut = drawn("...#. ...## ...##", fixtures=(plate,), gates=frozenset([(3, 0)]))
    world = Sketch(shut, variants=[(1, replace(shut, tiles=drawn("..... ...## ...##").tiles))])
    state = world.at(0, 1, people=(boulder(1, 1),), party=knowing("STRENGTH"), **EAST)
    route = planner.plan(world, state, to(4, 0))
    assert route.legs[0].then.facing in (Direction.RIGHT, Direction.DOWN)
    assert "push_boulder:2:2:1" in ids(world, state)
    graph = Graphs(world, state).here()
    assert boulders.push_to(graph, (0, 1), (2, 2), [1]).length == 2
    assert planner.plan(world, world.at(0, 1, people=state.people), to(4, 0)) is None


def test_a_boulder_does_not_leave_a_wall_or_climb_stairs():
    for area, start in (drawn("... ... ..."), (1, 0)), (drawn(".... ...."), (1, 1)):
        world = Sketch(replace(area, stairs=frozenset([(2, 1)])))
        graph = Graphs(world, world.at(0, 0, people=(boulder(*start),))).here()
        assert boulders.push_to(graph, (0, 0), (area.width - 1, 1), [1]) is None


def test_another_boulder_is_moved_aside_first():
    world = Sketch(drawn("###.# ..... #...."))
    people = boulder(1, 1), boulder(3, 1, 2)
    graph = Graphs(world, world.at(0, 1, people=people)).here()
    pushes = boulders.push_to(graph, (0, 1), (3, 1), [1])
    assert (pushes.length, pushes.boulders) == (3, ((1, (3, 1)), (2, (3, 0))))


def test_a_boulder_in_a_passage_is_cleared():
    world = Sketch(drawn(".... ##.#"))
    state = world.at(0, 0, people=(boulder(1, 0),), party=knowing("STRENGTH"), **EAST)
    assert planner.plan(world, state, to(2, 1)).action == "STRENGTH"
    state = world.at(0, 0, people=state.people, strength=True, **EAST)
    assert planner.plan(world, state, to(2, 1)).button is Button.RIGHT


def test_the_masks_allow_surfing_and_pushing():
    world = Sketch(drawn("~~.."))
    assert Button.RIGHT in useful_buttons(world.at(0, 0, travel=Travel.WATER, **EAST))
    assert Button.LEFT not in useful_buttons(world.at(2, 0, facing=Direction.LEFT))
    for strength in False, True:
        state = world.at(2, 0, people=(boulder(3, 0),), strength=strength, **EAST)
        assert (Button.RIGHT in useful_buttons(state)) == strength


@pytest.mark.parametrize("kind", [MenuKind.FLY, MenuKind.TARGET])
def test_the_masks_allow_choosing_a_town_or_a_target(kind):
    state = Sketch(drawn(".")).at(0, 0, menu=Menu(kind, (Entry("A"), Entry("B"))))
    assert useful_buttons(state) == Button.A | Button.B | Button.UP | Button.DOWN


def test_on_water_there_are_ways_on_and_battles_off_the_shore():
    sea = drawn("~~~D ~~~# ~~~#", warps=(Warp(3, 0, 1, 0, 0),))
    world = Sketch(replace(sea, encounters=(Encounter("water", 1, 5, 5, 1),)), drawn(".", 1))
    state = world.at(2, 1, travel=Travel.WATER, **SURFER)
    assert ids(world, state) == ["goto:3:0", "find_battle"]
    assert planner.plan_battle(world, state, 0, Tile.WATER).button is Button.LEFT


def test_a_lone_tile_of_water_is_left_for_the_sea():
    world = Sketch(replace(drawn("~.~~"), encounters=(Encounter("water", 1, 5, 5, 1),)))
    state = world.at(0, 0, travel=Travel.WATER, **SURFER)
    assert planner.plan_battle(world, state, 0, Tile.WATER).cost > 2
