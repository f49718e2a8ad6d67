import zipfile

import gymnasium as gym
import pytest

from pokegym.errors import RomError, UsageError
from pokegym.games import roms
from pokegym.games.catalog import releases
from pokegym.games.roms import Rom, available_roms, find_release, find_rom, import_roms

AWKWARD_NAME = "my games/Pokémon - Red (USA, Europe).GB"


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
    if name == "bad.zip" and len(data) < 100:
        message = "not a Game Boy or GBA ROM|7z archive"
    with pytest.raises(RomError, match=f"({message}).*Supported: unmodified English .*Red"):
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
    monkeypatch.setenv("POKEGYM_ROM_DIR", str(tmp_path / "gone"))
    with pytest.raises(RomError, match="POKEGYM_ROM_DIR names"):
        find_rom("Red")


def test_oversized_and_broken_input_is_refused(tmp_path, monkeypatch):
    with (tmp_path / "huge.gba").open("wb") as file:
        file.truncate(1 << 33)
    with pytest.raises(RomError, match="too large"):
        find_rom("Red", tmp_path / "huge.gba")
    whole = place(tmp_path, "whole.zip", bytes(1 << 20))
    (tmp_path / "cut.zip").write_bytes(whole.read_bytes()[:-40])
    with pytest.raises(RomError, match="zip that cannot be read"):
        find_rom("Red", tmp_path / "cut.zip")
    monkeypatch.setattr("pokegym.games.rom_files.MAX_ZIP_BYTES", 1 << 19)
    with pytest.raises(RomError, match="unpacks to more than"):
        find_rom("Red", whole)
    monkeypatch.setattr(roms, "MAX_FOLDER_FILES", 2)
    with pytest.raises(RomError, match="name a smaller folder"):
        find_rom("Red", tmp_path)


@pytest.mark.parametrize("release", [r for r in releases() if not r.bundled], ids=str)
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
