"""Compiling on first use, in processes with a data folder of their own."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import psutil
import pytest
from filelock import FileLock
from hatchling.builders.wheel import WheelBuilder

from pokegym.emulators.native import library
from pokegym.emulators.native.recompiler import build

# Prints what this process compiles, and at last its RAM's digest and the share that is compiled.
PLAY = """
import pokegym
from pokegym.emulators.native import compiler
from pokegym.emulators.native.recompiler.cache import CompiledCode

def announced(name, function):
    return lambda *arguments: print(name, flush=True) or function(*arguments)

compiler.compile_library = announced("engine", {compile_engine})
CompiledCode._run_builder = announced("ROM", CompiledCode._run_builder)
game = pokegym.Session(pokegym.find_rom("PracticeGBA"))
game.emulator.shared.code.build(600)
game.play(game.game.new_game(game.state))
print(pokegym.__file__, game.emulator.memory.digest(), game.emulator.shared.code.share)
"""


def start(home, *, compile_engine="compiler.compile_library", cwd=None, **variables):
    return subprocess.Popen(
        [sys.executable, "-c", PLAY.format(compile_engine=compile_engine)],
        env=os.environ | {"POKEGYM_HOME": str(home), **variables},
        cwd=cwd,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def finish(process):
    """Returns what it compiled, the package's path, the digest, the share and the warnings."""
    output, errors = process.communicate(timeout=600)
    assert process.returncode == 0, errors
    *compiled, last = output.splitlines()
    package, digest, share = last.rsplit(maxsplit=2)
    return compiled, Path(package), digest, float(share), errors


def copy_engine():
    """Returns the source of a function that stands in for compiling the engine."""
    return f"lambda _, path: __import__('shutil').copy({str(library.library_path())!r}, path)"


def wait_until(condition):
    for _ in range(30_000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


@pytest.fixture
def digest(session):
    game = session("PracticeGBA")
    game.play(game.game.new_game(game.state))
    return game.emulator.memory.digest()


@pytest.fixture
def home(tmp_path):
    """A data folder that has the engine, and no compiled ROM."""
    library.engine()
    (folder := tmp_path / "home" / "native").mkdir(parents=True)
    shutil.copy(library.library_path(), folder)
    return folder.parent


@pytest.mark.slow
def test_two_processes_of_a_wheel_compile_once_with_no_compiler_and_only_in_the_data_folder(
    tmp_path, pytestconfig, digest
):
    (wheel,) = WheelBuilder(str(pytestconfig.rootpath)).build(
        directory=str(tmp_path), versions=["standard"]
    )
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "site")
    installed = sorted(site.rglob("*"))
    (elsewhere := tmp_path / "elsewhere").mkdir()
    variables = dict.fromkeys(("PATH", "HOME", "TMPDIR", "XDG_CACHE_HOME"), str(elsewhere))
    variables |= {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}
    processes = [start(tmp_path / "a home", cwd=elsewhere, **variables) for _ in range(2)]
    first, second = map(finish, processes)
    assert sorted(first[0] + second[0]) == ["ROM", "engine"]
    assert first[1:] == second[1:] == (site / "pokegym" / "__init__.py", digest, 1, "")
    assert not [*elsewhere.iterdir()] and sorted(site.rglob("*")) == installed


def test_a_killed_build_leaves_no_process_and_goes_on_later(home, digest):
    process = start(home)
    wait_until(lambda: any(home.glob("native/*/.build-*")))
    children = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    process.communicate()

    def is_alive(child):
        try:
            return child.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    assert children
    wait_until(lambda: not any(map(is_alive, children)))
    compiled, _, *result = finish(start(home))
    assert (compiled, result) == (["ROM"], [digest, 1, ""])
    assert not any(home.glob("native/*/.build-*"))


@pytest.mark.slow
def test_what_a_killed_build_of_the_engine_leaves_is_removed_and_a_live_one_is_not(home, digest):
    (engine := home / "native" / library.library_path().name).unlink()
    process = start(home)
    wait_until(lambda: any(home.glob("native/.build-*")))
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    (left,) = home.glob("native/.build-*")

    with FileLock(engine.with_name("engine.lock")):  # as another version does while it builds
        process = start(home, compile_engine=copy_engine())
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(2)
        assert left.is_dir()
    assert finish(process)[2] == digest
    assert not left.exists()


def test_a_build_compiles_only_the_missing_libraries(tmp_path, monkeypatch):
    code, compiled = [lambda: ""] * 3, []
    monkeypatch.setattr(
        build, "compile_library", lambda _, path, *__: compiled.append(path) or path.touch()
    )
    build.build(code, tmp_path, jobs=1)
    assert len(compiled) > 2 and sorted(compiled) == sorted(tmp_path.iterdir())
    (missing := compiled[1]).unlink()
    compiled.clear()
    build.build(code, tmp_path, jobs=1)
    assert compiled == [missing]


def test_a_data_folder_that_cannot_be_written_to_still_plays(tmp_path, digest):
    (tmp_path / "native").touch()  # permissions would not stop root
    compiled, _, played, share, warning = finish(start(tmp_path, compile_engine=copy_engine()))
    assert (compiled, played, share) == (["engine"], digest, 0)
    assert "slower" in warning and "POKEGYM_HOME" in warning


def test_the_error_for_a_damaged_library_names_what_to_delete(home, session, digest):
    engine = home / "native" / library.library_path().name
    (folder := engine.with_name(session("PracticeGBA").emulator.shared.code.folder.name)).mkdir()
    for damaged in (engine, folder / "1-of-1.so"):
        damaged.write_bytes(library.library_path().read_bytes()[:30_000])
    for _ in range(2):
        errors = start(home, compile_engine=copy_engine()).communicate()[1]
        Path(re.search(r"SetupError: .* Delete (.*), or set", errors)[1]).unlink()
    assert finish(start(home))[2:] == (digest, 1, "")
