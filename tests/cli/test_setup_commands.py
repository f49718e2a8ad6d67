"""`roms`, `doctor` and `probe`."""

import io
import json
import re
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from pokegym import doctor
from pokegym.config.flags import parse_pairs
from pokegym.emulators.native.library import library_path
from pokegym.errors import UsageError


def test_import_reports_each_file(cli, rom, empty_home, tmp_path):
    folder = tmp_path / "[b]my games"
    folder.mkdir()
    (folder / "red.bin").write_bytes(rom("Red").data)
    (folder / "notes.txt").write_text("hello")
    (folder / "cut.gb").write_bytes(rom("Red").data[:5000])
    status, output, _ = cli("roms", "import", folder)
    assert status == 0
    assert f"Imported Red from {folder}" in output
    assert f"Skipped: {folder}/cut.gb is the Game Boy ROM" in output
    assert "Skipped 1 other file in" in output and "notes.txt" not in output
    listed = {row["game"]: row["path"] for row in json.loads(cli("roms", "list", "--json")[1])}
    assert listed["Red"].startswith(str(empty_home))
    assert listed["Blue"] is None


def test_import_of_no_rom_fails_in_one_line(cli, empty_home, tmp_path):
    (tmp_path / "a\x1b[2Jb.gb").write_bytes(b"")
    status, _, errors = cli("roms", "import", tmp_path)
    assert (status, errors.count("\n")) == (1, 1)
    assert r"a\x1b[2Jb.gb is empty" in errors
    assert [path.name for path in empty_home.iterdir()] == ["native"]
    assert "not imported" in cli("roms", "list")[1]


def test_doctor_gives_a_fix_for_what_is_missing(cli, empty_home, monkeypatch):
    installed = doctor._version
    monkeypatch.setattr(doctor, "_version", lambda name: name != "torch" and installed(name))
    status, output, _ = cli("doctor", "--json")
    findings = {finding["subject"]: finding for finding in json.loads(output)}
    assert status == 0
    assert findings["Game Boy core"]["status"] == "ok"
    assert "pokegym roms import" in findings["FireRed"]["detail"]
    assert "Lacks torch. Run: pip install" in findings["extra train"]["detail"]


def test_doctor_tells_a_missing_core_from_a_misnamed_one(cli, empty_home, monkeypatch):
    monkeypatch.setattr("pokegym.emulators.mgba.find.libretro_cores", dict)
    monkeypatch.delenv("POKEGYM_MGBA_CORE", raising=False)
    status, output, _ = cli("doctor")
    assert status == 0
    assert re.search(r"missing +GBA core .*apt install libretro-mgba", output)
    monkeypatch.setenv("POKEGYM_MGBA_CORE", "sytsem")
    status, output, _ = cli("doctor")
    assert status == 1
    assert re.search(r"broken +GBA core .*'sytsem'", output)


def test_doctor_sees_the_other_pokegym_package(cli, empty_home, tmp_path, monkeypatch):
    (tmp_path / "pokegym-0.2.0.dist-info").mkdir()
    (tmp_path / "pokegym-0.2.0.dist-info/METADATA").write_text("Name: pokegym\nVersion: 0.2.0\n")
    monkeypatch.syspath_prepend(tmp_path)
    status, output, _ = cli("doctor")
    assert status == 1
    assert "pip uninstall pokegym" in output


def test_probe_reads_a_snapshot(cli, make, tmp_path):
    env = make(start="get-starter")
    env.reset(seed=0)
    env.snapshot().save(tmp_path / "lab.snapshot")
    output = cli("probe", tmp_path / "lab.snapshot", "--json")[1]
    assert json.loads(output) == env.game_state().to_dict()
    output = cli("probe", tmp_path / "lab.snapshot", "--screenshot", tmp_path / "a.png", "--grid")[
        1
    ]
    assert env.game_state().party[0].species in output
    assert Image.open(tmp_path / "a.png").size == (640, 576)


def test_probe_plays_live(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("jump\nSTART\n"))
    status, output, errors = cli("probe", "PokegymPractice-v0", "--press", "up, left", "--live")
    modes = [line.split()[1] for line in output.splitlines() if line.startswith("mode")]
    assert (status, modes) == (0, ["overworld", "menu"])
    assert "Unknown button 'jump'" in errors


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("PokemonFirered-v0", "Did you mean 'PokemonFireRed-v0'"),
        ("PokemonRed-v0", "pokegym roms import"),
        ("gone.snapshot", "No such file"),
    ],
)
def test_probe_errors_are_one_line(cli, empty_home, target, message):
    status, output, errors = cli("probe", target)
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert message in errors


def test_env_args_are_read_as_people_type_them():
    pairs = [
        "max-steps=1e3",
        "stall_steps = None",
        "start_menu=True",
        "rewards.tiles=.5",
        "goal=a=b",
    ]
    assert parse_pairs(pairs) == {
        "max_steps": 1000,
        "stall_steps": None,
        "start_menu": True,
        "rewards": {"tiles": 0.5},
        "goal": "a=b",
    }
    assert parse_pairs(["rewards={tiles: 1}"]) == {"rewards": {"tiles": 1}}
    for bad in ("goal", "rewards={tiles: 1"):
        with pytest.raises(UsageError):
            parse_pairs([bad])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("evl", "No such command"),
        ("probe", "See: pokegym probe --help"),
        ("probe PokegymPractice-v0 --seed -1", "--seed"),
        ("probe PokegymPractice-v0 --grid", "--screenshot"),
        ("roms list --jsn", "--jsn"),
    ],
)
def test_a_slip_on_the_command_line_is_two_lines_at_most(cli, line, message):
    status, output, errors = cli(*line.split())
    assert (bool(status), output) == (True, "")
    assert errors.startswith("error: ") and errors.count("\n") <= 2
    assert message in errors


@pytest.mark.parametrize("line", ["", "--help", "roms"])
def test_help_is_no_error_message(cli, line):
    assert "".join(cli(*line.split())[1:]).startswith("Usage: pokegym")


def test_a_screenshot_never_replaces_another_kind_of_file(cli, tmp_path):
    (kept := tmp_path / "here.snapshot").write_bytes(b"hours of play")
    status, _, errors = cli("probe", "PokegymPractice-v0", "--screenshot", kept)
    assert (status, "NAME.png" in errors, kept.read_bytes()) == (1, True, b"hours of play")


@pytest.fixture
def only_the_engine(empty_home):
    """A data folder in which no ROM is compiled."""
    library = library_path().resolve()
    (empty_home / "native").unlink()
    (empty_home / "native").mkdir()
    shutil.copy(library, empty_home / "native")
    return empty_home / "native"


def findings(cli):
    return {each.pop("subject"): each for each in json.loads(cli("doctor", "--json")[1])}


@pytest.mark.slow
def test_doctor_compiles_nothing_and_compile_does(cli, only_the_engine):
    before = findings(cli)
    assert before["compiler"]["detail"].startswith("ziglang 0.")
    assert before["native core"]["status"] == "ok"
    assert re.fullmatch(r"0% compiled.*pokegym compile", before["PracticeGBA code"]["detail"])
    assert len(list(only_the_engine.iterdir())) == 1
    command = [sys.executable, "-m", "pokegym", "compile"]  # this process may hold the code
    assert "PracticeGBA is compiled" in subprocess.check_output(command, text=True)
    assert findings(cli)["PracticeGBA code"] == {"status": "ok", "detail": "100% compiled"}


def test_doctor_tells_of_an_engine_that_is_not_compiled(cli, only_the_engine):
    library_path().unlink()
    found = findings(cli)["native core"]
    assert (found["status"], "pokegym compile" in found["detail"]) == ("missing", True)
    assert not any(only_the_engine.iterdir())


@pytest.mark.parametrize(("game", "message"), [("Rde", "Unknown game"), ("Red", "roms import")])
def test_compile_names_a_game_that_it_lacks(cli, empty_home, game, message):
    status, output, errors = cli("compile", game)
    assert (status, output, message in errors) == (1, "", True)


def test_compile_takes_only_the_games_that_are_named(cli):
    status, output, _ = cli("compile", "Practice")
    (line,) = output.splitlines()[1:]
    assert status == 0 and line.startswith("Practice is compiled")
