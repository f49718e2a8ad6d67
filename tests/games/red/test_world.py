"""The world that is read from the ROMs."""

import pytest

from pokegym.games.gen1.map_names import MAP_IDS, MAP_NAMES
from pokegym.games.world import Connection, Direction, Job, MoveData, Tile, Warp
from tests.games.red import staging
from tests.games.red.staging import is_free, teleport, write

OPPOSITE = {d: next(o for o in Direction if (o.dx, o.dy) == (-d.dx, -d.dy)) for d in Direction}
# Scripts choose where lifts go, carry the player off in currents, and lock the league's rooms.
SCRIPTED = ("Elevator", "Seafoam Islands B2F", "Seafoam Islands B3F", "'s Room", "Hall of Fame")


@pytest.fixture(params=["Red", "Blue"])
def world(request, rom):
    return rom(request.param).game.world


def test_map_names_are_unique():
    assert len(MAP_IDS) == len(MAP_NAMES)


def test_every_map_parses_and_fits_its_neighbours(world):
    for here in map(world.map, world.map_names):
        assert here.tiles.shape == here.blocked_steps.shape
        assert (here.tiles != Tile.WALL).any(), here.name
        for warp in here.warps:
            assert here.tiles[warp.y, warp.x] == Tile.DOOR
            there = world.map(warp.to_map)
            assert 0 <= warp.to_x < there.width and 0 <= warp.to_y < there.height
        assert (here.tiles == Tile.DOOR).sum() == len({(w.x, w.y) for w in here.warps})
        for edge in here.connections:
            back = Connection(OPPOSITE[edge.direction], here.id, -edge.offset)
            assert back in world.map(edge.to_map).connections


def test_every_map_but_the_link_rooms_is_linked_to_the_bedroom(world):
    found, frontier = set(), [MAP_IDS["Red's House 2F"]]
    while frontier:
        here = world.map(frontier.pop())
        found.add(here.id)
        frontier += {way.to_map for way in (*here.warps, *here.connections)} - found
    assert {MAP_NAMES[i] for i in MAP_NAMES.keys() - found} == {"Trade Center", "Colosseum"}


def test_a_way_outdoors_ends_beside_a_way_back_in(world):
    for here in map(world.map, world.map_names):
        for warp in here.warps:
            if warp.to_map < MAP_IDS["Red's House 1F"]:
                back = [w for w in world.map(warp.to_map).warps if w.to_map == here.id]
                assert any(abs(w.x - warp.to_x) + abs(w.y - warp.to_y) <= 2 for w in back), (
                    here.name
                )


def test_the_houses_warps(world):
    assert world.map(MAP_IDS["Red's House 1F"]).warps == (
        Warp(2, 7, MAP_IDS["Pallet Town"], 5, 6, Direction.DOWN),
        Warp(3, 7, MAP_IDS["Pallet Town"], 5, 6, Direction.DOWN),
        Warp(7, 1, MAP_IDS["Red's House 2F"], 7, 1),
    )


def test_a_gate_leads_out_on_either_side(world):
    exits = {warp.y: MAP_NAMES[warp.to_map] for warp in world.map(MAP_IDS["Route 22 Gate"]).warps}
    assert exits == {0: "Route 23", 7: "Route 22"}


def test_jobs(world):
    def names(name, job):
        return [person.name for person in world.map(MAP_IDS[name]).people if person.job is job]

    assert names("Oak's Lab", Job.STARTER) == ["CHARMANDER", "SQUIRTLE", "BULBASAUR"]
    assert names("Viridian Mart", Job.CLERK) == names("Pewter Mart", Job.CLERK) == ["clerk"]
    assert (
        len(names("Viridian Forest", Job.TRAINER)) == len(names("Viridian Forest", Job.ITEM)) == 3
    )
    assert names("Victory Road 1F", Job.OBSTACLE) == ["boulder"] * 3
    assert all(names(name, Job.HEALER) == ["nurse"] for name in MAP_IDS if "Pokémon Center" in name)


def test_tiles_and_blocked_steps(world):
    def tiles(name):
        return set(world.map(MAP_IDS[name]).tiles.flat)

    assert tiles("Route 1") == {Tile.WALL, Tile.FLOOR, Tile.GRASS, Tile.LEDGE_DOWN}
    assert tiles("Pallet Town") == {Tile.WALL, Tile.FLOOR, Tile.WATER, Tile.DOOR}
    assert {Tile.LEDGE_LEFT, Tile.LEDGE_RIGHT} <= tiles("Route 4")
    assert Tile.FLOOR not in tiles("Mt. Moon B2F")
    assert world.map(MAP_IDS["Pewter Pokémon Center"]).tiles[2, 3] == Tile.COUNTER
    assert world.map(MAP_IDS["Mt. Moon B2F"]).blocked_steps.any()


def test_moves_and_types(world):
    assert world.move(33) == MoveData(33, "TACKLE", "normal", 35, 0.95, 35)
    assert world.effectiveness("water", ("rock", "ground")) == 4
    assert world.effectiveness("fire", ("water",)) == 0.5
    assert world.effectiveness("normal", ("grass",)) == 1
    assert world.effectiveness("ghost", ("psychic",)) == 0  # as in the game, unlike its manual


def test_unknown_numbers(world):
    with pytest.raises(KeyError):
        world.map(11)
    with pytest.raises(KeyError):
        world.move(166)


@pytest.mark.games
def test_every_warp_ends_where_the_world_says(red, saved_states):
    game = red("bedroom")
    world, taken = game.game.world, 0
    for here in map(world.map, world.map_names):
        for warp in () if any(word in here.name for word in SCRIPTED) else here.warps:
            there = world.map(warp.to_map)
            way_in = next(ways_in(here, warp), None)
            guarded = any((p.x, p.y) == (warp.to_x, warp.to_y) for p in there.people)
            if not way_in or guarded or any(word in there.name for word in SCRIPTED[-2:]):
                continue
            game.load(saved_states["bedroom"])
            write(game, staging.STATUS_4, staging.NO_BATTLES)
            teleport(game, here.name, warp.x - way_in.dx, warp.y - way_in.dy)
            # The game itself would have noted the map outside on the way in.
            write(game, staging.LAST_OUTDOOR_MAP, warp.to_map)
            state = game.state()
            if not is_free(state) or state.surroundings[4 + way_in.dy, 5 + way_in.dx] != Tile.DOOR:
                continue  # a trainer has seen the player, or a script has shut the door
            game.step(way_in.button)
            if warp.press:
                assert game.state().map_id == here.id
                if not is_free(game.state()):
                    continue
                game.step(warp.press.button)
            state = game.state()
            assert (state.map_id, state.x, state.y) == (there.id, warp.to_x, warp.to_y), here.name
            taken += 1
    print(f"{taken} warps taken")
    assert taken > 650


def ways_in(here, warp):
    standing = {(person.x, person.y) for person in here.people}
    for direction in Direction:
        x, y = warp.x - direction.dx, warp.y - direction.dy
        if (
            0 <= x < here.width
            and 0 <= y < here.height
            and here.tiles[y, x] in (Tile.FLOOR, Tile.GRASS)
            and not here.blocked_steps[y, x] & direction.button
            and (x, y) not in standing
        ):
            yield direction


def test_species_are_named_by_dex_number(world):
    assert sorted(world.species_names) == list(range(1, 152))
    assert world.species_names[151] == "MEW"
