import numpy as np
import pytest

from pokegym import UsageError
from pokegym.games.world import Direction
from pokegym.skills.routes.map_graph import WALKABLE
from pokegym.wrappers.pictures import ScreenGrid, map_picture


def grid_of(env):
    return ScreenGrid.of(env.game_state(), env.session.emulator.console)


@pytest.mark.parametrize(
    "title", ["PokegymPractice", "PokegymPracticeGBA", "PokemonRed", "PokemonFireRed"]
)
def test_the_grid_tells_which_steps_are_free(make, title):
    env = make(f"{title}-v0")
    for seed, direction in enumerate([*Direction] * 2):
        env.reset(seed=seed)
        grid, state = grid_of(env), env.game_state()
        column, row = grid.player
        assert grid.position(grid.label(column, row).lower()) == (state.x, state.y)
        assert grid.ascii().splitlines()[row + 1][3 + 2 * column] == "@"
        env.press(direction.button)
        after = env.game_state()
        moved = (after.map_id, after.x, after.y) != (state.map_id, state.x, state.y)
        assert moved == (grid.tiles[row + direction.dy, column + direction.dx] in WALKABLE)


def test_red_has_the_player_at_e5_of_a1_to_j9(make):
    env = make("PokemonRed-v0")
    env.reset(seed=0)
    assert (grid_of(env).tiles.shape, ScreenGrid.label(*grid_of(env).player)) == ((9, 10), "E5")


def test_the_overlay_tints_walls_red_and_floor_green(make):
    env = make()
    env.reset(seed=0)
    grid = grid_of(env)
    picture = grid.overlay(np.full((144, 160, 3), 128, np.uint8), scale=4)
    assert picture.shape == (576, 640, 3)
    for (row, column), tile in np.ndenumerate(grid.tiles):
        y, x = 4 * grid.pixel[1] + 64 * row + 48, 4 * grid.pixel[0] + 64 * column + 48
        if (column, row) != grid.player and tile < 2:
            assert (picture[y, x, 1] > picture[y, x, 0]) == (tile in WALKABLE)
    with pytest.raises(UsageError, match="from A1 to"):
        grid.position("Z99")
    with pytest.raises(UsageError, match="scale"):
        grid.overlay(picture, scale=1000)


def test_the_map_picture_marks_exactly_the_visited_tiles(make):
    env = make()
    env.reset(seed=0)
    state = env.game_state()
    place = env.session.game.world.map(state.map_id)
    marked = map_picture(place, env.episode.progress.visits[state.map_id], scale=1)
    changed = np.argwhere((marked != map_picture(place, scale=1)).any(axis=2))
    assert changed.tolist() == [[state.y, state.x]]
