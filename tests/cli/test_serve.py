import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from pokegym.files import home
from pokegym.server import Client
from tests.homes import new_home
from tests.server.dashboard.browser import PATIENCE_MS, launched
from tests.server.helpers import command, verified


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder into which the wheel has been installed."""
    folder, root = tmp_path_factory.mktemp("wheel"), Path(__file__).parents[2]
    build = "hatchling", "build", "--target", "wheel", "--directory", folder
    subprocess.run([sys.executable, "-m", *build], cwd=root, check=True, capture_output=True)
    options = "--no-deps", "--no-index", "--no-compile", "--target", folder / "site"
    install = "pip", "install", *options, *folder.glob("*.whl")
    subprocess.run([sys.executable, "-m", *install], check=True, capture_output=True)
    return folder / "site"


@pytest.mark.slow
@pytest.mark.parametrize(("game", "score"), [("Practice", "0 of 8"), ("Red", "0 of 12")])
def test_the_printed_url_opens_the_dashboard_from_an_installed_wheel(
    installed, rom, tmp_path, game, score
):
    arguments = []
    if game != "Practice":
        arguments = ["--rom", shutil.copy(rom(game).path, tmp_path / "Pokémon (USA, Europe).BIN")]
        shutil.copytree(home() / "starts", tmp_path / "home" / "starts")
    variables = {"POKEGYM_HOME": new_home(tmp_path / "home"), "POKEGYM_ROM_DIR": ""}
    variables |= {"PYTHONPATH": str(installed), "POKEGYM_TOKEN": "a+long/token="}
    (installed / "pokegym/server/dashboard/installed.css").write_text("/* not the checkout */")
    with command(*arguments, cwd=tmp_path, **variables) as (process, url), launched() as browser:
        page = browser.new_page()
        page.goto(url)
        expect(page.locator("#score")).to_have_text(score, timeout=PATIENCE_MS)
        assert "token" not in page.url
        for path in ("/dashboard/installed.css", "/api/docs", "/api/docs.css"):
            assert page.request.get(page.url.removesuffix("/dashboard") + path).ok
        process.send_signal(signal.SIGINT)  # with the page still open
        assert (process.wait(120), process.stderr.read()) == (0, "")
    assert list(installed.rglob("SKILL.md"))


@pytest.mark.slow
def test_a_terminated_server_stops_its_agent_and_leaves_a_whole_run(tmp_path):
    with command("PokegymPractice-v0", "--playthroughs", "kept", cwd=tmp_path) as (process, url):
        assert "Playthroughs: kept\n" in [process.stdout.readline() for _ in range(2)]
        client = Client(url)
        client.press("left")
        client.request("POST", "/api/agents/launch", {"name": "guide"})
        process.terminate()
        assert (process.wait(120), process.stderr.read()) == (0, "")
    (run,) = (tmp_path / "kept").glob("*/run")
    assert verified(run).manifest.track.settings == {}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets `kill` name a thread")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_server_whichever_thread_it_reaches(tmp_path, number):
    with command("PokegymPractice-v0", "--playthroughs", "kept", cwd=tmp_path) as (process, url):
        Client(url).press("left")
        os.kill(psutil.Process(process.pid).threads()[1].id, number)
        assert (process.wait(60), process.stderr.read()) == (0, "")


def test_what_cannot_be_served_is_one_line(cli, empty_home, tmp_path):
    (tmp_path / "empty.gb").touch()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        causes = {
            "Did you mean 'PokemonRed-v0'": ["PokemonRed"],
            "No Red ROM": ["PokemonRed-v0"],
            "empty": ["--rom", tmp_path / "empty.gb"],
            "not both": ["PokegymPractice-v0", "--game", "Red"],
            "--token": ["--host", "0.0.0.0"],
            "0.25": ["--pace", "0.1"],
            "Unknown view": ["PokegymPractice-v0", "--env-arg", "view=all"],
            "missing.yaml": ["--agents", tmp_path / "missing.yaml"],
            "in use": ["--port", taken.getsockname()[1]],
        }
        for cause, arguments in causes.items():
            status, _, errors = cli("serve", "--port", 0, *arguments)
            assert (status, errors.count("\n"), cause in errors) == (1, 1, True), errors
    assert not list(empty_home.glob("playthroughs/*/run"))
