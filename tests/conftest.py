"""Fixtures for every test.

A test on a real game calls `rom("Red")`, and skips where that ROM is not imported.
"""

import os
import signal
from pathlib import Path

import gymnasium as gym
import pytest

from pokegym import IDS
from pokegym.cli import main
from pokegym.errors import SetupError
from pokegym.games.roms.find import available_roms
from pokegym.games.saves.external import read_any
from pokegym.games.session import Session
from tests.homes import new_home

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
# A shell's background job ignores Ctrl-C, as would every process that the tests start to try it on.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def rom():
    """Returns `rom(title, revision=None)`, which finds a ROM or skips the test."""
    roms = available_roms()

    def find(title, revision=None):
        for found in roms:
            if found.release.title == title and revision in (None, found.release.revision):
                return found
        return pytest.skip(f"needs the {title} ROM: pokegym roms import PATH")

    return find


@pytest.fixture
def session(rom):
    """Returns `session(title, revision=None, **options)`, a game at power-on, closed afterwards."""
    opened = []

    def power_on(title, revision=None, **options):
        try:
            opened.append(Session(rom(title, revision), **options))
        except SetupError as error:
            pytest.skip(str(error))
        return opened[-1]

    yield power_on
    for each in opened:
        each.close()


@pytest.fixture
def make(rom):
    """Returns `gym.make`, but its envs are closed afterwards and a missing ROM or core skips."""
    opened = []

    def make_env(env_id="PokegymPractice-v0", **keywords):
        rom(IDS[env_id][0])
        try:
            opened.append(gym.make(env_id, **keywords))
        except SetupError as error:
            pytest.skip(str(error))
        return opened[-1]

    yield make_env
    for env in opened:
        env.close()


@pytest.fixture
def empty_home(tmp_path_factory, monkeypatch):
    """A data folder with no ROMs and no start states."""
    monkeypatch.setenv("POKEGYM_HOME", new_home(folder := tmp_path_factory.mktemp("home")))
    monkeypatch.delenv("POKEGYM_ROM_DIR", raising=False)
    return folder


@pytest.fixture
def cli(capsys):
    """Returns `cli(*arguments)`, which runs the command and returns its status, output, errors."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as exited:
            main([str(argument) for argument in arguments])
        return exited.value.code, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def symbols():
    """Returns `symbols(name)`, the text of that file in the folder `POKEGYM_SYMBOL_DIR`."""

    def read(name):
        path = Path(os.environ.get("POKEGYM_SYMBOL_DIR", ""), name)
        if not path.is_file():
            pytest.skip(f"needs the ROM's symbol file {name} in POKEGYM_SYMBOL_DIR")
        return path.read_text()

    return read


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every program, so there a skip for want of anything but a ROM is a failure."""
    report = yield
    strict = os.environ.get("POKEGYM_ONLY_ROM_SKIPS") and not hasattr(report, "wasxfail")
    if strict and report.skipped and "ROM" not in report.longrepr[2]:
        report.outcome, report.longrepr = "failed", report.longrepr[2]
    return report


@pytest.fixture
def published(session):
    """Returns `published(name)`, Red in one of the states that pokemonred_puffer publishes."""

    def load(name):
        path = Path(os.environ.get("POKEGYM_RED_STATES", ""), f"{name}.state")
        if not path.is_file():
            pytest.skip(f"needs the Red ROM's {path.name} in POKEGYM_RED_STATES")
        game = session("Red")
        game.load(read_any(game, path).emulator_state)
        return game

    return load
