import os
import socket
import zipfile
from contextlib import suppress

import gymnasium as gym
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokegym.errors import RomError, UsageError
from pokegym.games.catalog import RELEASES
from pokegym.games.roms import find
from pokegym.games.roms.find import Rom, available_roms, find_release, find_rom, import_roms
from pokegym.games.zips import ZipError, unzip
from tests.games.bombs import ZIP_BOMBS, allocates_under, relisted, zipped

AWKWARD_NAME = "my games/Pokémon - Red (USA, Europe).GB"
SMALL_ZIP = zipped({"a": b"hello" * 9})


def place(folder, name, data):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("readme.txt", "hello")
            archive.writestr("__MACOSX/._game.gb", b"\0\5\x16\7")
            archive.writestr("inner/game.bin", data)
    else:
        path.write_bytes(data)
    return path


def with_header(size, start, end, fields):
    """Returns zeros with a cartridge header whose checksum, the byte before `end`, is right."""
    data = bytearray(size)
    for offset, value in fields.items():
        data[offset : offset + len(value)] = value
    data[end - 1] = -(sum(data[start:end]) + 0x19) % 256
    return bytes(data)


def game_boy(title, size=1 << 20):
    return with_header(size, 0x134, 0x14E, {0x134: title, 0x148: b"\5"})


def gba(title_and_code, size=1 << 20):
    return with_header(size, 0xA0, 0xBE, {0xA0: title_and_code})


@pytest.mark.parametrize("title", ["Practice", "Red", "FireRed"])
@pytest.mark.parametrize("name", [AWKWARD_NAME, "game.ZIP", "game.txt", "game"])
def test_a_rom_is_recognised_by_content(rom, tmp_path, title, name):
    path = place(tmp_path, name, rom(title).data)
    assert find_rom(title, path).data == rom(title).data
    assert find_rom(title, str(tmp_path)).path == path


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"<html>Not found</html>", "not a Game Boy or GBA ROM"),
        (b"7z\xbc\xaf\x27\x1c", "7z archive"),
        (bytes(257) + b"ustar", "tar archive"),
        (game_boy(b"POKEMON YELLOW"), "'POKEMON YELLOW': another game"),
        (game_boy(b"POKEMON RED"), "'POKEMON RED'.*altered"),
        (game_boy(b"POKEMON RED", 1 << 19), "cut short at 524,288 of 1,048,576"),
        (gba(b"POKEMON EMERBPEE"), "'POKEMON EMER'"),
        (gba(b"POKEMON FIREBPRD"), "'POKEMON FIRE' in German"),
        (gba(b"POKEMON FIREBPRE", 100_000), "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("name", ["bad.gb", "bad.zip"])
def test_a_wrong_file_is_described(tmp_path, data, message, name):
    with pytest.raises(RomError, match=f"{message}.*Supported: unmodified English .*Red"):
        gym.make("PokemonRed-v0", rom=place(tmp_path, name, data))


@pytest.mark.parametrize(("given", "env_id"), [("Practice", "Red"), ("FireRed", "Red")])
def test_another_supported_game_never_stands_in(rom, given, env_id):
    with pytest.raises(RomError, match=f"is {given}, but this needs {env_id}"):
        gym.make(f"Pokemon{env_id}-v0", rom=rom(given).path)


def test_no_rom_names_the_command(empty_home):
    with pytest.raises(RomError, match=r"No FireRed ROM found.*pokegym roms import"):
        gym.make("PokemonFireRed-v0")


def test_missing_places_and_unknown_games_are_named(empty_home, tmp_path, monkeypatch):
    with pytest.raises(RomError, match="No such file"):
        find_rom("Red", tmp_path / "red.gb")
    with pytest.raises(UsageError, match="Did you mean 'FireRed'"):
        find_rom("Firered")
    with pytest.raises(UsageError, match="Did you mean 'Red'"):
        find_rom("red")
    monkeypatch.setenv("POKEGYM_ROM_DIR", str(tmp_path / "gone"))
    with pytest.raises(RomError, match="POKEGYM_ROM_DIR names"):
        find_rom("Red")


def test_an_oversized_file_or_folder_is_refused_before_it_is_read(tmp_path, monkeypatch):
    for name, start in {"huge.gba": b"", "huge.zip": zipped({"a": b""}), "more": b""}.items():
        with (tmp_path / name).open("wb") as file:
            file.write(start)
            file.truncate(1 << 33)
        with allocates_under(1 << 20), pytest.raises(RomError, match="too large"):
            find_rom("Red", tmp_path / name)
    monkeypatch.setattr(find, "MAX_FOLDER_FILES", 2)
    with pytest.raises(RomError, match="name a smaller folder"):
        find_rom("Red", tmp_path)


@pytest.mark.parametrize("kind", ZIP_BOMBS)
def test_a_zip_bomb_is_refused_before_it_is_unpacked(tmp_path, kind):
    build, message = ZIP_BOMBS[kind]
    path = place(tmp_path, "bomb", build())
    with allocates_under(8 << 20), pytest.raises(RomError, match=message):
        find_rom("Red", path)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped({"red.gb": b"red"})[:-30], "damaged or cut short"),
        (zipped({"é.gb": b""}).replace("é".encode(), b"\xff\xfe"), "damaged or cut short"),
        (relisted(zipped({"red.gb": b"red"}), locked=True), "needs a password"),
        (zipped({"red.zip": zipped({"red.gb": b"red"})}), "red.zip in .* is a zip within a zip"),
        (zipped({}), "No Red ROM found in"),
    ],
    ids=["cut", "bad name", "locked", "nested", "empty"],
)
def test_a_zip_that_cannot_be_used_says_why(tmp_path, data, message):
    with pytest.raises(RomError, match=message):
        find_rom("Red", place(tmp_path, "download", data))


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.dictionaries(st.integers(0, len(SMALL_ZIP) - 1), st.integers(0, 255), max_size=4))
def test_a_zip_with_bytes_changed_is_read_or_refused(changes):
    data = bytes(changes.get(index, byte) for index, byte in enumerate(SMALL_ZIP))
    with suppress(ZipError):
        assert all(content in (b"hello" * 9, b"") for _, content in unzip(data, 1000))


def test_a_folder_says_why_its_rom_is_refused(tmp_path):
    place(tmp_path, "notes.txt", b"hello")
    place(tmp_path, "red.gb", game_boy(b"POKEMON RED", 1 << 19))
    with pytest.raises(RomError, match=r"No Red ROM found in .*red.gb is .* cut short"):
        find_rom("Red", tmp_path)
    place(tmp_path, "yellow.gb", game_boy(b"POKEMON YELLOW"))
    with pytest.raises(RomError, match="`pokegym roms import` says why 2 files"):
        find_rom("Red", tmp_path)


def test_a_search_follows_links_and_passes_over_circles_and_pipes(rom, tmp_path):
    place(tmp_path, "drive/games/a.zip", rom("Practice").data)
    (folder := tmp_path / "roms").mkdir()
    os.mkfifo(folder / "a pipe")
    (folder / "circle").symlink_to(folder)
    (folder / "drive").symlink_to(tmp_path / "drive")
    assert find_rom("Practice", folder).path == folder / "drive/games/a.zip"


def test_a_rom_is_still_found_after_a_change_of_folder(rom, tmp_path, monkeypatch):
    path = place(tmp_path, "game.gb", rom("Practice").data)
    monkeypatch.chdir(tmp_path)
    assert find_rom("Practice", "game.gb").path == path


def test_a_wrong_rom_is_refused_before_any_model_is_called(cli, tmp_path):
    path = place(tmp_path, "yellow.gb", game_boy(b"POKEMON YELLOW"))
    with socket.create_server(("127.0.0.1", 0)) as provider:
        provider.setblocking(False)
        url = f"http://127.0.0.1:{provider.getsockname()[1]}/v1"
        model = "--policy", "compatible:any", "--base-url", url, "--out", tmp_path / "out"
        status, _, errors = cli("eval", "PokemonRed-v0", "--env-arg", f"rom={path}", *model)
        assert (status, errors.count("\n")) == (1, 1)
        assert "'POKEMON YELLOW'" in errors and "Supported:" in errors
        with pytest.raises(BlockingIOError):
            provider.accept()


@pytest.mark.parametrize("release", [r for r in RELEASES if not r.bundled], ids=str)
def test_import_copies_and_leaves_the_users_file_alone(rom, empty_home, tmp_path, release):
    data = rom(release.title, release.revision).data
    source = place(tmp_path, AWKWARD_NAME, data)
    (imported,) = import_roms(source.parent)
    assert isinstance(imported, Rom)
    assert list(source.parent.iterdir()) == [source]
    assert source.read_bytes() == data
    source.unlink()
    assert find_release(release).data == data
    assert [r.release for r in available_roms() if not r.release.bundled] == [release]


def test_the_rom_folder_is_searched_first(rom, tmp_path, monkeypatch):
    path = place(tmp_path, AWKWARD_NAME, rom("Red").data)
    monkeypatch.setenv("POKEGYM_ROM_DIR", str(tmp_path))
    assert find_rom("Red").path == path
