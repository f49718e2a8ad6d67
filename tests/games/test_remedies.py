"""Each remedy that a message of the games and envs names, followed to its end."""

import gzip
import io
import zipfile

import gymnasium as gym
import pytest

import pokegym
from pokegym import RewardTerm, RomError, SetupError, Snapshot, StateError, UsageError, find_rom
from pokegym.emulators.mgba import find as cores
from pokegym.games import session
from pokegym.games.roms import find
from tests.games.test_external_saves import PRACTICE, bare_state, place, written


def zipped(data, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        archive.writestr("inner", data)
    return file.getvalue()


def test_unzip_the_state_and_give_it_as_start(make, tmp_path):
    env = make()
    state = bare_state(env)
    with pytest.raises(StateError, match="Unzip the state"):
        make(start=written(tmp_path, zipped(state)))
    with pytest.raises(StateError, match="start=PATH"):
        env.restore(written(tmp_path, state))
    other = make(start=written(tmp_path, state))
    other.reset()
    assert place(other) == place(env)


def test_give_another_roms_snapshot_to_a_new_env(make):
    source = make(PRACTICE[1])
    source.reset(seed=0)
    with pytest.raises(StateError, match="start= to a new env of PracticeGBA"):
        make().restore(source.snapshot())
    env = make(PRACTICE[1], start=source.snapshot())
    env.reset()
    assert place(env) == place(source)


class Counter(RewardTerm):
    name = "count"

    def __call__(self, state, progress):
        return 0


class Pair(Counter):
    def get_state(self):
        return [0, 0]

    def set_state(self, state):
        _, _ = state


def test_give_a_snapshot_whose_memory_does_not_fit_as_start(make):
    source, env = make(rewards=[Counter]), make(rewards=[Pair])
    source.reset(seed=1), env.reset(seed=2)
    with pytest.raises(StateError, match="as start="):
        env.restore(source.snapshot())
    env.reset(options={"start": source.snapshot()})
    assert place(env) == place(source)


class Needy(Counter):
    def __init__(self, size):
        self.size = size


def test_give_its_arguments_or_another_name(make):
    with pytest.raises(UsageError, match="Its args: size"):
        make(rewards=[Needy])
    make(rewards=[{"class": Needy, "args": {"size": 1}}])
    with pytest.raises(UsageError, match="another `name`"):
        make(rewards=[Needy(1), Counter])
    renamed = type("Renamed", (Counter,), {"name": "other"})
    assert {"reward_count", "reward_other"} <= make(rewards=[Needy(1), renamed]).reset()[1].keys()


def test_a_task_of_your_own_is_given_as_keywords(make):
    task = pokegym.Task("Out", "bedroom", "exit-house", 9, 9)
    with pytest.raises(UsageError, match=r"env_args\(\)"):
        gym.make(PRACTICE[0], task=task)
    assert make(**task.env_args()).episode.goal.name == "exit-house"


@pytest.mark.parametrize(
    "pack",
    [gzip.compress, lambda data: zipped(zipped(data)), lambda d: zipped(d, zipfile.ZIP_BZIP2)],
)
def test_unpack_the_rom(rom, tmp_path, pack):
    data = rom("Practice").data
    with pytest.raises(RomError, match=r"(?i)unpack"):
        find_rom("Practice", written(tmp_path, pack(data)))
    assert find_rom("Practice", written(tmp_path, data)).data == data


def test_name_a_smaller_folder(rom, tmp_path, monkeypatch):
    monkeypatch.setattr(find, "MAX_FOLDER_FILES", 1)
    (tmp_path / "few").mkdir()
    written(tmp_path, b"x"), written(tmp_path / "few", rom("Practice").data)
    with pytest.raises(RomError, match="smaller folder"):
        find_rom("Practice", tmp_path)
    assert find_rom("Practice", tmp_path / "few").release.title == "Practice"


def test_import_a_missing_rom(rom, cli, request):
    path = rom("Red").path
    request.getfixturevalue("empty_home")
    with pytest.raises(RomError, match="pokegym roms import PATH"):
        find_rom("Red")
    assert cli("roms", "import", path)[0] == 0
    assert find_rom("Red").release.title == "Red"


def test_set_the_cores_variable(make, rom, monkeypatch):
    make(PRACTICE[1], core="mgba")
    path = next(iter(cores.libretro_cores().values()))
    monkeypatch.setattr(cores, "libretro_cores", dict)
    monkeypatch.delenv(cores.CORE_VARIABLE, raising=False)
    with pytest.raises(SetupError, match=f"set {cores.CORE_VARIABLE}"):
        session.Session(rom("PracticeGBA"), core="mgba")
    monkeypatch.setenv(cores.CORE_VARIABLE, str(path))
    with session.Session(rom("PracticeGBA"), core="mgba") as running:
        assert running.emulator.core.startswith("mgba ")


def test_move_the_data_folder(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("POKEGYM_HOME", str(written(tmp_path, b"") / "home"))
    assert "Set POKEGYM_HOME" in cli("doctor")[1]
    monkeypatch.setenv("POKEGYM_HOME", str(tmp_path / "home"))
    assert "Set POKEGYM_HOME" not in cli("doctor")[1]


def test_start_the_practice_game_from_a_snapshot(make, tmp_path):
    env = make()
    with pytest.raises(StateError, match="Start from a snapshot"):
        env.reset(options={"start": written(tmp_path, bytes(0x8000))})
    env.reset(seed=0)
    env.snapshot().save(path := tmp_path / "here.snapshot")
    env.reset(options={"start": path})
    assert Snapshot.load(path).release == env.session.rom.release


def test_add_a_screenshot_to_the_grid(cli, tmp_path):
    assert "Add --screenshot" in cli("probe", PRACTICE[0], "--grid")[2]
    assert cli("probe", PRACTICE[0], "--grid", "--screenshot", tmp_path / "a.png")[0] == 0
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
