import random

import pytest

from pokegym.emulators import Button
from pokegym.games.practice.layout import MapId
from pokegym.games.state import VIEW_RADIUS_X, VIEW_RADIUS_Y
from pokegym.games.world import Direction, MoveData, Tile


@pytest.fixture
def world(rom):
    return rom("Practice").game.world


def test_both_cartridges_hold_the_same_tables(rom, world):
    assert bytes(world.tables) == bytes(rom("PracticeGBA").game.world.tables)


def test_moves_and_types(world):
    assert world.move(7) == MoveData(7, "BRAMBLE", "leaf", 60, 0.95, 10)
    assert world.effectiveness("leaf", ("aqua",)) == 2
    assert world.effectiveness("plain", ("stone",)) == 0.5
    assert world.effectiveness("leaf", ("aqua", "stone")) == 4


@pytest.mark.parametrize("number", [0, 99, -1])
def test_unknown_maps_and_moves(world, number):
    for look_up in (world.map, world.move):
        with pytest.raises(KeyError):
            look_up(number)


def test_the_terrain_shows_the_connected_map(world):
    beyond_town = world.terrains[MapId.TOWN][:VIEW_RADIUS_Y, VIEW_RADIUS_X:-VIEW_RADIUS_X]
    assert (beyond_town == world.map(MapId.ROUTE).tiles[-VIEW_RADIUS_Y:]).all()
    assert Tile.GRASS in beyond_town


def test_every_sign_can_be_read(player):
    player.take_starter()
    signs = [(number, x, y) for number in MapId for x, y in player.world.map(number).signs]
    texts = {player.talk(n, x + 1, y, towards=Button.LEFT)[0] for n, x, y in signs}
    assert len(texts) == len(signs) == 4


def test_walkers_walk_and_keep_near_their_place(player):
    player.go(MapId.TOWN, 3, 5)
    (home,) = (person for person in player.world.map(MapId.TOWN).people if person.wanders)
    tiles = {
        (p.x, p.y) for _ in range(60) for p in player.press(Button.NONE).people if p.id == home.id
    }
    assert len(tiles) > 2
    assert all(abs(x - home.x) <= 1 and abs(y - home.y) <= 1 for x, y in tiles)


def test_every_step_goes_where_the_world_says(player):
    """Takes random steps from every warp and ledge, on every map."""
    rng = random.Random(0)
    player.take_starter()
    with player.editing() as ram:
        ram.party[0].attack = ram.party[0].defense = 99
    starts = [(w.to_map, w.to_x, w.to_y) for n in MapId for w in player.world.map(n).warps]
    maps = set()
    for start in [*starts, (MapId.TOWN, 7, 0), (MapId.ROUTE, 5, 5), (MapId.ROUTE, 8, 10)]:
        player.go(*start)
        for way in rng.choices(list(Direction), k=50):
            place, people = player.place, player.people()
            player.press(way.button)
            # A walker may set off in the very frame of the press.
            outcomes = {player.predict(place, way, each) for each in (people, player.people())}
            assert player.place in outcomes, (place, way)
            maps.add(place[0])
            player.fight()
    assert maps == set(MapId)


def test_species_are_named_by_dex_number(world):
    assert sorted(world.species_names) == list(range(1, 7))
    assert world.species_names[6] == "COBBLOD"
