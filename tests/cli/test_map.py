"""The picture of where episodes walked."""

import numpy as np
import pytest
from PIL import Image
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from pokegym.envs.visits import add_visits
from pokegym.games.regions import regions
from pokegym.recording.export.visit_map import draw_visits
from pokegym.train import train
from pokegym.train.find_visits import find_visits
from tests.train.tiny import TINY


def test_each_episode_counts_once_on_each_tile_whenever_it_is_asked_for(make):
    env, total, expected = make(obs_type="ram"), {}, np.zeros((5, 6), int)
    assert env.take_visits() == {}
    for seed in range(3):
        env.reset(seed=seed)
        tiles = {((state := env.game_state()).y, state.x)}
        for step, action in enumerate((2, 3, 2, 3, 4, 4, 3)):
            env.step(action)
            tiles.add(((state := env.game_state()).y, state.x))
            if step == seed:
                add_visits(total, env.take_visits())
        expected[tuple(zip(*tiles, strict=True))] += 1
    add_visits(total, env.take_visits())
    assert total.keys() == {state.map_id} and total[state.map_id].tolist() == expected.tolist()


def test_the_command_and_the_page_draw_the_runs(cli, tmp_path):
    flags = "--policy", "guide", "--episodes", 2, "--workers", 1, "--no-tensorboard"
    cli("eval", "PokegymPractice-v0", "--env-arg", "goal=route-1", *flags, "--out", tmp_path / "e")
    world, visits = find_visits([tmp_path / "e", tmp_path / "e/episodes/seed-0"])
    assert max(counts.max() for counts in visits.values()) == 2
    assert {world.map_names[key] for key in visits} >= {"Bedroom", "Fernwick", "Lab", "Route 1"}
    for name in ("part.png", "part.pdf"):
        assert cli("map", tmp_path / "e", "-o", tmp_path / name)[0] == 0
    cli("map", tmp_path / "e", "-o", tmp_path / "whole.png", "--whole")
    part, whole = (Image.open(tmp_path / name) for name in ("part.png", "whole.png"))
    assert part.height < whole.height and part.tobytes() == draw_visits(world, visits).tobytes()
    assert "Unknown picture format" in cli("map", tmp_path / "e", "-o", tmp_path / "a.gif")[2]
    cli("export", tmp_path / "e", "-o", tmp_path / "a.html")
    assert "Where it walked" in (tmp_path / "a.html").read_text()


def test_a_training_keeps_its_visits_through_a_resume_and_shows_them(cli, tmp_path):
    train(TINY | {"test_episodes": 0}, tmp_path)
    before = sum(counts.sum() for counts in find_visits([tmp_path])[1].values())
    train({"steps": 96}, tmp_path, resume=True)
    assert 6 <= before < sum(counts.sum() for counts in find_visits([tmp_path])[1].values()) <= 104
    events = EventAccumulator(str(tmp_path / "tensorboard")).Reload()
    assert [image.step for image in events.Images("rollout/visited_tiles")] == [32, 64, 96]
    (tmp_path / "visits.npz").write_bytes(b"PK")
    assert "visits.npz is damaged" in cli("map", tmp_path, "-o", tmp_path / "a.png")[2]


@pytest.mark.parametrize("title", ["Red", "FireRed"])
def test_a_maps_picture_is_what_the_screen_shows(make, title):
    env = make(f"Pokemon{title}-v0", start="exit-house", render_mode="rgb_array")
    env.reset(seed=0)
    state, screen, world = env.game_state(), env.render().mean(2), env.session.game.world
    picture = np.pad(world.picture(state.map_id).mean(2), 160)
    top, left = (
        160 + 16 * at - pixel
        for at, pixel in zip((state.y, state.x), state.player_pixel[::-1], strict=True)
    )
    drawn = picture[top : top + screen.shape[0], left : left + screen.shape[1]]
    assert (abs(drawn - screen) < 24)[drawn > 0].mean() > 0.85  # people and flowers aside
    names = {world.map_names[place.map_id] for place in regions(world, [state.map_id])[0]}
    assert {"Pallet Town", "Saffron City", "Indigo Plateau", "Route 25"} <= names
