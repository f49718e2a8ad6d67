import hashlib
import json
import shutil
import subprocess
import sys

import pytest

from pokegym import SetupError
from pokegym.emulators import Console
from pokegym.games.catalog import RELEASES
from pokegym.games.parts import Mode
from pokegym.tasks import frozen_starts, named_starts, starts
from pokegym.tasks.frozen_starts import FrozenStart, find_frozen, presses_file, spell
from pokegym.tasks.named_starts import start_names

WORKER = """
import gymnasium as gym, pokegym
from pokegym.tasks import starts

make = starts._make
starts._make = lambda *arguments: print("made") or make(*arguments)
print(gym.make("PokegymPractice-v0").start.ram_hash)
"""
GBA_CORES = ["mgba 0.10.1", "mgba 0.7.0 ec7a6271", "mgba-bindings 0.10.2"]
REAL = [pytest.param(title, marks=pytest.mark.games) for title in ("Red", "FireRed")]
TITLES = ["Practice", "PracticeGBA", *REAL]


@pytest.mark.slow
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
        names = start_names(game.game)
        milestones = [each.name for each in game.game.milestones]
        assert {*start.milestones} == {*names[: names.index(name) + 1]} & {*milestones}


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
    shutil.rmtree(empty_home)
    empty_home.write_text("a file where the folder should be")
    with pytest.warns(UserWarning, match="Cannot write"):
        assert make().reset(seed=0)[1]["frames"] == 0


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_the_frozen_lists_are_whole_and_cover_every_core(release):
    table = json.loads(presses_file(release).read_bytes())
    cores = GBA_CORES if release.console is Console.GBA else ["pyboy 2.7.0"]
    assert {f"{core}, fast" for core in cores} <= table["starts"].keys()
    used = {entry["presses"] for each in table["starts"].values() for entry in each.values()}
    assert used == table["presses"].keys()
    for digest, words in table["presses"].items():
        assert hashlib.sha256(words.encode()).hexdigest().startswith(digest)


@pytest.mark.parametrize("title", TITLES)
def test_the_frozen_starts_need_neither_guide_nor_intro(session, title, empty_home, monkeypatch):
    game = session(title)
    if find_frozen(game, "bedroom") is None:
        pytest.skip(f"this ROM has no lists for {game.emulator.core}")
    monkeypatch.delattr(named_starts, "play_to")
    monkeypatch.setattr(type(game.game), "new_game", None)
    last = start_names(game.game)[-1]
    assert starts.StartFinder(game).find(last).ram_hash == find_frozen(game, f"{last}-0").ram_hash


def test_a_core_with_no_list_is_played_by_the_guide(make, empty_home, monkeypatch):
    monkeypatch.setattr(frozen_starts, "machine_name", lambda session: "another core, fast")
    env = make(start="get-starter")
    env.reset(seed=0)
    assert len(env.game_state().party) == 1


def test_a_start_that_misses_its_hash_is_refused_even_from_the_cache(
    session, empty_home, monkeypatch
):
    game = session("Practice")
    presses = starts.StartFinder(game).find("bedroom").presses
    frozen = FrozenStart(spell(presses, game.game.hold_frames), "other", ())
    monkeypatch.setattr(starts, "find_frozen", lambda *_: frozen)
    with pytest.raises(SetupError, match="does not reproduce the start 'bedroom'"):
        starts.StartFinder(game).find("bedroom")
