"""The saves and states that players have: each loads, or the message says what it is."""

import gzip
import io
import pickle
import struct
import zlib

import pytest
from PIL import Image

from pokegym import Button, Mode, Press, RomError, StateError, UsageError
from pokegym.emulators.mgba import state_format
from pokegym.emulators.mgba.find import libretro_cores
from pokegym.games.catalog import RELEASES
from pokegym.games.gen1.red import addresses as at
from pokegym.games.roms.find import import_roms
from pokegym.games.saves import external
from tests.games.bombs import allocates_under
from tests.games.red.staging import write
from tests.games.test_external_saves import (
    PRACTICE,
    as_png,
    bare_state,
    battery_after_saving,
    place,
    written,
)

SECTOR, SLOT = 0x1000, 14 * 0x1000


def rastate(state, version=1):
    def block(kind, body):
        return kind + struct.pack("<I", len(body)) + body + bytes(-len(body) % 8)

    blocks = (
        block(b"RPLY", b"odd"),
        block(b"MEM ", state),
        block(b"ACHV", b"x"),
        block(b"END ", b""),
    )
    return b"RASTATE" + bytes([version]) + b"".join(blocks)


def rzip(data, size=0x20000):
    chunks = [zlib.compress(data[at : at + size], 1) for at in range(0, len(data), size)]
    header = b"#RZIPv\x01#" + struct.pack("<IQ", size, len(data))
    return header + b"".join(struct.pack("<I", len(chunk)) + chunk for chunk in chunks)


def picture(kind):
    Image.new("RGB", (160, 144)).save(file := io.BytesIO(), kind)
    return file.getvalue()


@pytest.mark.parametrize("pack", [rastate, rzip, lambda state: rzip(rastate(state))])
def test_retroarchs_state_of_mgba_loads(make, tmp_path, pack):
    source = make(PRACTICE[1], core="mgba")
    env = make(PRACTICE[1], start=written(tmp_path, pack(bare_state(source))))
    env.reset(seed=0)
    assert place(env) == place(source)


GAMBATTE = b"\0\1\0\0\0a\0\0\0\1\x11" + b"wram\0\0\x20\0" + bytes(59_000)
OTHER_FILES = {
    "gambatte": (GAMBATTE, "state of Gambatte.*battery save"),
    "retroarch's gambatte": (rzip(rastate(GAMBATTE)), "state of Gambatte.*battery save"),
    "mgba's game boy": (rastate(b"\3\0\x40\0" + bytes(71_676)), "Game Boy state of mGBA.*save"),
    "vba": (gzip.compress(b"\n\0\0\0POKEMON FIREBPRE" + bytes(700_000)), "state of VBA.*save"),
    "beetle": (rastate(b"MDFNSVST" + bytes(500_000)), "state of Mednafen.*save"),
    "gpsp": (b"\0\x80\6\0\3info\0" + bytes(11) + b"\xde\xc0\xba\6" + bytes(400_000), "gpSP"),
    "sameboy": (b"EMAS" + bytes(50_000) + b"BESS", "state of SameBoy.*save"),
    "bess": (b"\x10\x77" + bytes(50_000) + b"BESS", "writes BESS.*save"),
    "text": ("Pokémon notes\n".encode() * 3000, "a text file"),
    "text of a save's size": (b"x" * 0x8000, "a text file"),
    "png": (picture("PNG"), "PNG picture"),
    "jpeg": (picture("JPEG"), "a picture"),
    "bmp": (picture("BMP"), "a picture"),
    "7z": (b"7z\xbc\xaf\x27\x1c" + bytes(99), "7z archive"),
    "unknown": (b"\xf0\xf1\xf2" * 999, "no state of PyBoy or mGBA"),
    "cut rzip": (rzip(GAMBATTE)[:-5], "RetroArch that is damaged or cut"),
    "rzip's header alone": (rzip(GAMBATTE)[:11], "RetroArch that is damaged or cut"),
    "cut rastate": (rastate(GAMBATTE)[:999], "RetroArch that is damaged or cut"),
    "newer rastate": (rastate(GAMBATTE, 2), "newer format of RetroArch"),
}


@pytest.mark.parametrize("env_id", PRACTICE)
def test_any_other_file_is_called_what_it_is(make, tmp_path, env_id):
    env = make(env_id)
    for data, message in OTHER_FILES.values():
        with pytest.raises(StateError, match=message):
            external.read_any(env.session, written(tmp_path, data))


def test_a_rom_is_called_a_rom(make, rom):
    with pytest.raises(StateError, match="but the Game Boy ROM 'POKEMON RED'"):
        make("PokemonRed-v0", start=rom("Red").path)


@pytest.mark.parametrize("size", [0x20000, 64 << 20])
def test_rzip_is_unpacked_no_further_than_a_state_reaches(make, tmp_path, size):
    env, bomb = make(), written(tmp_path, rzip(bytes(64 << 20), size))
    with allocates_under(24 << 20), pytest.raises(StateError, match="too large"):
        external.read_any(env.session, bomb)


def numbered(state, version):
    return bytes([version]) + state[1:]


@pytest.mark.games
@pytest.mark.parametrize("core", ["native", "stable-retro", "system"])
def test_every_core_loads_the_states_of_todays_mgba(make, tmp_path, core):
    env_id = "PokemonFireRed-v0"
    source = make(env_id, core="system", fidelity="exact")  # as a player has the game
    state = bare_state(source)
    for data in as_png(state), numbered(state, 11):
        env = make(env_id, core=core, start=written(tmp_path, data))
        env.reset(seed=0)
        assert place(env) == place(source)
        assert env.step(1)[4]["frames"] < 100


def test_a_state_that_the_old_core_refuses_is_never_taken_for_loaded(make, tmp_path):
    source = make(PRACTICE[1], core="system")
    start = written(tmp_path, numbered(bare_state(source), 2))
    with pytest.raises(StateError, match="apt install libretro-mgba"):
        make(PRACTICE[1], core="stable-retro", start=start)
    env = make(PRACTICE[1], core="system", start=start)
    env.reset(seed=0)
    assert place(env) == place(source)


def test_a_state_of_an_unknown_mgba_names_its_remedy(make, tmp_path):
    core = libretro_cores().get("system") or "system"
    state = bare_state(make(PRACTICE[1], core=core))
    with pytest.raises(StateError, match=r"newer mGBA.*core=PATH"):
        make(PRACTICE[1], start=written(tmp_path, numbered(state, 12)))
    make(PRACTICE[1], start=written(tmp_path, state), core=core).reset()


def test_a_state_made_as_an_interrupt_begins_loads_on_another_bios(make):
    state = bytearray(numbered(bare_state(make(PRACTICE[1], core="mgba")), 1))
    state[0x5C:0x60], state[0x2F8:0x300] = struct.pack("<I", 0x1C), b"\xea" * 8
    machine, _ = state_format.split(bytes(state), numbered(bytes(state), 2))
    assert machine[0x2F8:0x300] == bytes(8)
    assert state_format.split(bytes(state), bytes(state))[0][0x2F8:0x300] == b"\xea" * 8


def test_mgbas_checksums_are_those_of_the_roms(rom):
    for release in RELEASES:
        if release.crc32:
            assert zlib.crc32(rom(release.title, release.revision).data) == release.crc32


def test_a_state_takes_the_revision_that_it_names(make, rom, tmp_path, cli, request):
    first, second = rom("FireRed", 0), rom("FireRed", 1)
    source = make("PokemonFireRed-v0", rom=second.path, core="mgba")
    state = written(tmp_path, as_png(bare_state(source)))
    source.snapshot().save(snapshot := tmp_path / "here.snapshot")
    for start in state, snapshot:
        assert make("PokemonFireRed-v0", start=start).session.rom.release == second.release
    with pytest.raises(StateError, match=r"of FireRed rev 1, but this is FireRed rev 0.*start="):
        make("PokemonFireRed-v0").reset(options={"start": state})
    with pytest.raises(RomError, match=r"of FireRed rev 1.*Give that ROM"):
        make("PokemonFireRed-v0", start=state, rom=first.path)

    request.getfixturevalue("empty_home")
    list(import_roms(first.path))
    with pytest.raises(RomError, match=f"FireRed rev 1.*{second.release.sha1}.*roms import"):
        make("PokemonFireRed-v0", start=state)
    assert cli("roms", "import", second.path)[0] == 0
    make("PokemonFireRed-v0", start=state).reset()


def edited(save, part, offset, data):
    """Changes one part of a FireRed save, and mends its checksum."""
    save = bytearray(save)
    for start in range(0, 2 * SLOT, SECTOR):
        if save[start + 0xFF4 : start + 0xFF6] == bytes([part, 0]):
            save[start + offset : start + offset + len(data)] = data
            total = sum(struct.unpack_from("<992I", save, start)) & 0xFFFFFFFF
            struct.pack_into("<H", save, start + 0xFF6, (total >> 16) + total & 0xFFFF)
    return bytes(save)


def test_firereds_battery_saves(make, tmp_path):
    source = make("PokemonFireRed-v0")
    source.reset(seed=0)
    save = battery_after_saving(source)
    for data in save + b"\xff" * 0x2000, rzip(save):
        env = make("PokemonFireRed-v0", start=written(tmp_path, data))
        env.reset(seed=0)
        assert (place(env)[:3], env.game_state().mode) == (place(source)[:3], Mode.OVERWORLD)
    for data, message in (
        (save[SLOT : 2 * SLOT], "one slot of a FireRed.*whole save"),
        (save[SLOT : 2 * SLOT].ljust(0x20000, b"\xff"), "one slot of a FireRed"),
        (save[: SLOT + 5 * SECTOR], "damaged or cut short"),
        (edited(save, 0, 0xAC, bytes(4)), "Ruby or Sapphire, not supported"),
        (edited(save, 0, 0xAC, b"\x12\x34\x56\x78"), "Emerald, not supported"),
        (edited(save, 0, 6, bytes(2)), "Japanese.*not supported"),
        (edited(save, 1, 4, b"\x60\x01"), "altered.*not supported"),
    ):
        with pytest.raises(StateError, match=message):
            external.read_any(source.session, written(tmp_path, data))
    with pytest.raises(StateError, match="battery save of a GBA game"):
        make("PokemonRed-v0", start=written(tmp_path, save))


def test_reds_battery_saves(make, tmp_path):
    source = make("PokemonRed-v0")
    source.reset(seed=0)
    save = battery_after_saving(source)
    make("PokemonBlue-v0", start=written(tmp_path, rzip(save))).reset()
    other = bytearray(save)  # Yellow keeps its collisions in another bank
    address = 0x25A3 + 0xD531 - 0xD2F7
    other[address] += 0x33
    other[0x3523] = other[0x3523] - 0x33 & 0xFF
    with pytest.raises(StateError, match=r"Yellow.*not supported"):
        external.read_any(source.session, written(tmp_path, other))
    with pytest.raises(StateError, match="not supported, such as Gold"):
        external.read_any(source.session, written(tmp_path, save[::-1] + bytes(48)))


def test_a_finished_games_save_plays_with_no_goal(make, tmp_path, cli):
    source = make("PokemonRed-v0")
    source.reset(seed=0)
    write(source.session, at.HALL_OF_FAME_TEAMS, 1)
    source.session.press(Press(Button.NONE, 0, 1))
    save = written(tmp_path, battery_after_saving(source))
    env = make("PokemonRed-Champion-v0", start=save)
    assert env.episode.goal is None
    env.reset(seed=0)
    assert env.step(1)[2:4] == (False, False)
    with pickle.loads(pickle.dumps(env)) as twin:
        assert twin.episode.goal is None
    env.reset(options={"start": "bedroom"})
    assert env.episode.goal.name == "champion"

    for env_id, keywords in ("PokemonRed-v0", {}), ("PokemonRed-Champion-v0", {"goal": "champion"}):
        with pytest.raises(UsageError, match="Give another goal, or goal=None"):
            make(env_id, start=save, **keywords)
        for goal in None, "level-50":
            make(env_id, start=save, goal=goal).reset()
        assert cli("probe", env_id, "--env-arg", f"start={save}")[0] == 0
    arguments = "--env-arg", f"start={save}", "--env-arg", "max_steps=3", "--episodes", 1
    out = tmp_path / "evaluation"
    assert (
        cli("eval", "PokemonRed-Champion-v0", "--policy", "random", *arguments, "--out", out)[0]
        == 0
    )
    assert cli("replay", out)[0] == 0
