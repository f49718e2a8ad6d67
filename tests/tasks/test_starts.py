import subprocess
import sys

import pytest

from pokegym.games.parts import Mode
from pokegym.tasks import starts
from pokegym.tasks.journey import start_names

WORKER = """
import gymnasium as gym, pokegym
from pokegym.tasks import starts

make = starts._make
starts._make = lambda *arguments: print("made") or make(*arguments)
print(gym.make("PokegymPractice-v0").start.ram_hash)
"""
TITLES = ["Practice", "PracticeGBA", "Red", pytest.param("FireRed", marks=pytest.mark.games)]


def test_of_16_workers_one_makes_the_start(empty_home):
    command = [sys.executable, "-c", WORKER]
    workers = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(16)]
    words = [word for worker in workers for word in worker.communicate()[0].split()]
    assert words.count("made") == 1
    assert (len(words), len(set(words))) == (17, 2)


@pytest.mark.parametrize("title", TITLES)
def test_each_start_has_its_milestone_and_is_its_presses_from_power_on(session, title):
    game, replay = session(title), session(title)
    replay.draws, finder, done = False, starts.StartFinder(game), 0
    for name in start_names(game.game):
        start = finder.find(name)
        for press in start.presses[done:]:
            replay.press(press)
        done = len(start.presses)
        assert replay.emulator.memory.digest() == start.ram_hash
        assert replay.state().mode is Mode.OVERWORLD
        assert name in start.milestones or (name, start.milestones) == ("bedroom", ())


def test_the_starter_can_be_chosen(make):
    species = []
    for starter in (0, 2):
        env = make(start="get-starter", starter=starter)
        env.reset(seed=0)
        species.append(env.game_state().party[0].species)
    assert species[0] != species[1]
    assert make(start="get-starter", starter=species[1].lower()).start == env.start


def test_a_reset_can_pick_its_own_start(make):
    env = make()
    assert env.reset(seed=0, options={"start": "exit-house"})[0]["milestones"].sum() == 2
    assert env.milestones == {}
    assert env.reset(seed=0)[0]["milestones"].sum() == 0


def test_a_damaged_cache_is_made_again(make, empty_home):
    expected = make().start.ram_hash
    (path,) = empty_home.rglob("*.snapshot")
    path.write_bytes(path.read_bytes()[:500])
    assert make().start.ram_hash == expected
    assert path.stat().st_size > 500


def test_without_a_writable_cache_the_start_is_made_in_memory(make, empty_home):
    empty_home.write_text("a file where the folder should be")
    with pytest.warns(UserWarning, match="Cannot write"):
        assert make().reset(seed=0)[1]["frames"] == 0
