import pytest

from pokegym.games.gen3.firered.map_names import MAP_NAMES
from pokegym.games.gen3.firered.symbols import RELEASES
from pokegym.games.world import Connection, Direction, Job, MoveData, Tile, Warp
from tests.games.firered.staging import MAP_IDS


@pytest.fixture(params=RELEASES, ids=str)
def world(request, rom):
    return rom(request.param.title, request.param.revision).game.world


def test_map_names_are_unique():
    assert len(set(MAP_NAMES.values())) == len(MAP_NAMES) == 425


def test_every_map_parses(world):
    for map_id in world.map_names:
        place = world.map(map_id)
        assert place.tiles.size and place.blocked_steps.shape == place.tiles.shape
        assert all(link.to_map in MAP_NAMES for link in place.connections)
        for warp in place.warps:
            arrival = world.map(warp.to_map)
            assert place.tiles[warp.y, warp.x] == Tile.DOOR
            assert 0 <= warp.to_x < arrival.width and 0 <= warp.to_y < arrival.height


def test_the_way_out_of_pallet_town(world):
    house, town, route = map(MAP_IDS.get, ("Player's House 1F", "Pallet Town", "Route 1"))
    assert Warp(4, 8, town, 6, 8, Direction.DOWN) in world.map(house).warps
    assert len(world.map(house).warps) == 2  # the sides of the mat lead nowhere
    assert Warp(6, 7, house, 4, 8) in world.map(town).warps
    assert Connection(Direction.UP, route, 0) in world.map(town).connections
    assert {Tile.GRASS, Tile.LEDGE_DOWN} <= set(world.map(route).tiles.flat)
    assert Tile.WATER in world.map(town).tiles


def test_doors_that_scripts_open_are_warps(world):
    (warp,) = world.map(MAP_IDS["Lorelei's Room"]).warps
    assert MAP_NAMES[warp.to_map] == "Bruno's Room"


def test_people_have_jobs(world):
    def names(place, job):
        return [person.name for person in world.map(MAP_IDS[place]).people if person.job is job]

    assert names("Oak's Lab", Job.STARTER) == ["BULBASAUR", "SQUIRTLE", "CHARMANDER"]
    assert names("Viridian Pokémon Center", Job.HEALER) == ["nurse"]
    assert names("Viridian Mart", Job.CLERK) == ["clerk"]
    assert names("Route 1", Job.CLERK) == []  # he wears the uniform, and sells nothing
    assert names("Pewter Gym", Job.TRAINER) == ["Brock", "boy"]


def test_moves_and_types(world):
    assert world.move(52) == MoveData(52, "EMBER", "fire", 40, 1.0, 25, aimed=True)
    assert world.move(129).accuracy == 1  # Swift cannot miss
    assert world.effectiveness("water", ("rock", "ground")) == 4
    assert world.effectiveness("normal", ("ghost",)) == 0
    assert world.effectiveness("fire", ("normal",)) == 1
    for lookup, unknown in ((world.move, 0), (world.move, 355), (world.map, 0x6363)):
        with pytest.raises(KeyError):
            lookup(unknown)


def test_species_are_named_by_dex_number(world):
    assert sorted(world.species_names) == list(range(1, 387))
    assert world.species_names[386] == "DEOXYS"
