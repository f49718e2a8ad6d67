import io
import json
import zipfile

import numpy as np
import pytest

from pokegym import Snapshot, StateError, UsageError
from tests.games.bombs import ZIP_BOMBS, allocates_under


@pytest.fixture
def env(make):
    env = make()
    env.reset(seed=0)
    return env


def rewritten(data, **changes):
    """Returns a snapshot's zip with parts replaced, or with keys of its header changed."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            part = changes.get(name.replace(".", "_"), old.read(name))
            if name == "snapshot.json":
                part = json.dumps(json.loads(part) | changes.get("header", {}))
            new.writestr(name, part)
    return file.getvalue()


def test_the_file_names_its_format_rom_and_emulator(env):
    with zipfile.ZipFile(io.BytesIO(env.snapshot().to_bytes())) as archive:
        header = json.loads(archive.read("snapshot.json"))
    assert header["format"] == 1
    assert header["rom_sha1"] == env.session.rom.release.sha1
    assert header["core"] == env.session.emulator.core


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "not a snapshot"),
        (lambda data: data[: len(data) // 2], "damaged or cut short"),
        (lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:], "damaged"),
        (lambda data: rewritten(data, emulator_bin=b"other"), "emulator.bin fails its checksum"),
        (lambda data: rewritten(data, header={"format": 2}), "newer pokegym"),
        (lambda data: rewritten(data, header={"rom_sha1": "0"}), "not supported"),
        (lambda data: rewritten(data, header={"sha256": 1}), "damaged"),
    ],
)
def test_a_bad_file_is_refused_before_the_emulator_sees_it(env, tmp_path, spoil, message):
    (tmp_path / "bad").write_bytes(spoil(env.snapshot().to_bytes()))
    env.step(1)
    before = env.session.emulator.memory.digest()
    with pytest.raises(StateError, match=message):
        env.restore(tmp_path / "bad")
    assert env.session.emulator.memory.digest() == before


def test_a_snapshot_of_another_rom_is_refused(env, make):
    with pytest.raises(StateError, match="is of Practice, but this is PracticeGBA"):
        make("PokegymPracticeGBA-v0").restore(env.snapshot())


@pytest.mark.parametrize(
    ("env_id", "core"),
    [
        ("PokegymPractice-v0", "native"),
        ("PokegymPractice-v0", "pyboy"),
        ("PokegymPracticeGBA-v0", "mgba"),  # the native GBA always has a picture
    ],
)
def test_a_snapshot_without_a_picture_gets_one(make, env_id, core):
    blind, seeing = make(env_id, obs_type="ram", core=core), make(env_id, core=core)
    blind.reset(seed=0)
    expected, _ = seeing.reset(seed=0)
    assert blind.snapshot().picture is None
    assert np.array_equal(seeing.restore(blind.snapshot())[0]["screen"], expected["screen"])


def test_as_a_start_a_snapshot_begins_a_new_episode(make, tmp_path):
    source = make(start="exit-house")
    source.reset(seed=0)
    source.step(0)
    source.snapshot().save(tmp_path / "town.snapshot")
    env = make(start=str(tmp_path / "town.snapshot"))
    observation, info = env.reset(seed=5)
    assert (info["frames"], info["milestones_reached"]) == (0, 0)
    assert observation["milestones"].sum() == 2
    assert (env.game_state().x, env.game_state().y) == (
        source.game_state().x,
        source.game_state().y,
    )


@pytest.mark.parametrize(
    ("typed", "written"), [("~/a.snapshot", "home/a.snapshot"), ("~old.snapshot", "~old.snapshot")]
)
def test_a_tilde_means_the_same_to_save_and_restore(env, tmp_path, monkeypatch, typed, written):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    env.snapshot().save(typed)
    assert (tmp_path / written).is_file()
    env.step(0)
    assert env.restore(typed)[1]["frames"] == 0


def test_what_is_no_files_path_is_named(env, make):
    with pytest.raises(UsageError, match="is a folder"):
        env.snapshot().save(".")
    with pytest.raises(UsageError, match=r"A path is needed, not b'PK.{1,40}$"):
        env.restore(env.snapshot().to_bytes())
    with pytest.raises(UsageError, match="A path is needed, not 1"):
        make(rom=1)
    with pytest.raises(UsageError, match="A path is needed, not ''"):
        make(rom="")
    with pytest.raises(UsageError, match="core must be a name"):
        make(core=0.1)


def test_a_zipped_save_is_not_called_damaged(env, tmp_path):
    with zipfile.ZipFile(tmp_path / "save.zip", "w") as archive:
        archive.writestr("game.sav", bytes(100))
    with pytest.raises(StateError, match="Unzip the state"):
        env.reset(options={"start": tmp_path / "save.zip"})


@pytest.mark.parametrize("kind", ZIP_BOMBS)
def test_a_zip_bomb_is_refused_before_it_is_unpacked(tmp_path, kind):
    build, message = ZIP_BOMBS[kind]
    (tmp_path / "bomb").write_bytes(build())
    with allocates_under(8 << 20), pytest.raises(StateError, match=message):
        Snapshot.load(tmp_path / "bomb")


def test_an_oversized_file_is_refused_before_it_is_read(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(1 << 33)
    with allocates_under(1 << 20), pytest.raises(StateError, match="too large"):
        Snapshot.load(tmp_path / "huge")


def test_a_snapshot_too_large_to_load_is_never_written(env, tmp_path, monkeypatch):
    monkeypatch.setattr("pokegym.games.snapshot.MAX_SNAPSHOT_BYTES", 1000)
    with pytest.raises(UsageError, match="holds over 1,000 bytes"):
        env.snapshot().save(tmp_path / "large.snapshot")
    assert not any(tmp_path.iterdir())
