import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest
from PIL import Image

from pokegym.errors import UsageError
from pokegym.server import Client, ServerError
from tests.server.helpers import verified

EXAMPLE = Path(__file__).parents[2] / "examples" / "remote_agent.py"


@pytest.fixture
def client(server):
    return Client(server.url)


def position(state):
    return state["player"]["position"]["x"], state["player"]["position"]["y"]


def test_importing_it_loads_no_server_and_no_emulator():
    code = "import sys, pokegym.server.client; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"fastapi", "starlette", "uvicorn", "mcp", "pyboy", "mgba", "torch"} & set(loaded)


def test_press_save_and_load(client):
    x, y = position(client.state())
    client.save("café / one")
    assert client.press("left")["presses"] == 1
    assert position(client.state()) == (x - 1, y)
    assert position(client.load("café / one")) == (x, y)
    with pytest.raises(ServerError, match="nowhere") as refused:
        client.load("nowhere")
    assert refused.value.status == 404


def test_a_sequence_with_a_bad_action_takes_none(client):
    with pytest.raises(ServerError, match="walk_sideways"):
        client.actions(["walk_left", "walk_sideways"])
    assert client.observation()["step"] == 0
    assert client.actions(["walk_left", "wait_30"])["step"] == 2


def test_pictures(client):
    sizes = [Image.open(io.BytesIO(client.screenshot(grid=grid))).size for grid in (False, True)]
    assert sizes == [(160, 144), (640, 576)]


def test_events_and_turns_are_in_the_run(server, client):
    client.emit("reasoning", "<b>Left</b>, I think.")
    client.press("left")
    assert client.turn("Left", usage={"cost_usd": 0.25}) == 1
    status = client.status()
    metadata = server.get(f"/api/runs/{status['playthrough']['run']}/turns/1")
    assert (metadata["summary"], metadata["step"], status["stats"]["cost_usd"]) == ("Left", 1, 0.25)
    assert "<b>Left</b>, I think." in [event["text"] for event in metadata["events"]]


def test_reset_begins_a_named_episode(client):
    begun = client.reset(seed=7, agent="my agent", name="seventh")["playthrough"]
    assert (begun["seed"], begun["name"], begun["active"]) == (7, "seventh", True)
    client.press("left")
    assert verified(begun["run_folder"]).manifest.policy.name == "my agent"


def test_should_stop_waits_out_a_pause(server, client):
    assert client.should_stop()
    client.start()
    assert not client.should_stop()
    for then, expected in [("running", False), ("stopped", True)]:
        server.post("/control", state="paused")
        client.start()
        with ThreadPoolExecutor() as pool:
            answer = pool.submit(client.should_stop)
            waited = wait([answer], timeout=0.3).not_done
            server.post("/control", state=then)
            assert waited and answer.result(60) is expected


def test_the_address_and_the_token_as_people_give_them(serve, monkeypatch):
    token = "a-token-of-some-length"
    url = serve(token=token).url
    with pytest.raises(ServerError, match="token") as refused:
        Client(url).state()
    assert refused.value.status == 401
    clients = [Client(f" {url}/dashboard?token={token}\n"), Client(f"{url[7:]}/", token=token)]
    monkeypatch.setenv("POKEGYM_URL", url)
    monkeypatch.setenv("POKEGYM_TOKEN", token)
    for each in [*clients, Client()]:
        assert (each.url, each.observation()["step"]) == (url, 0)


@pytest.mark.parametrize("url", ["ftp://x", "http://", "localhost:port", "http://a:b@x", "a b"])
def test_a_bad_address_is_refused(url):
    with pytest.raises(UsageError, match="should be like"):
        Client(url)


def test_a_server_that_is_gone(server, client):
    server.close()
    with pytest.raises(ServerError, match=r"No answer from .*pokegym serve"):
        client.state()


def test_the_example_reaches_a_milestone(server):
    done = subprocess.run(
        [sys.executable, EXAMPLE, server.url], capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
    live = server.get("/api/dashboard/live")
    assert (live["scene"]["score"]["reached"], live["control"]) == (1, "stopped")
    assert live["scene"]["state"]["map_name"] in done.stdout
