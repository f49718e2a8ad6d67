"""What the server's messages tell a user to do, works."""

import json
import re
import shlex
import shutil
import sys

import pytest

from pokegym.server.playthroughs import store
from pokegym.server.playthroughs.store import FolderHeldError
from tests.server.agents.test_launcher import listing, stopped
from tests.server.helpers import leave_bedroom, play, refused

REPLY = json.dumps({"action": {"name": "press_buttons", "arguments": {"buttons": ["left"]}}})


def failure(server, name):
    server.post("/api/agents/launch", name=name)
    return stopped(server)["agent"]["error"]


def test_a_model_of_unknown_price_plays_with_a_price_or_no_cap(serve):
    unpriced = {"policy": "custom:tests.server.agents.models:Unpriced", "max_turns": 1}
    priced = unpriced | {"policy_args": {"price": "1,1"}}
    agents = listing(unpriced=unpriced, priced=priced, lifted=unpriced | {"budget": "unlimited"})
    server = serve(agents=agents)
    assert "budget: unlimited" in failure(server, "unpriced")
    assert [play(server, name, lambda _: False)["turns"] for name in ("priced", "lifted")] == [1, 2]


def test_a_slow_command_plays_with_a_longer_timeout(serve):
    script = "import sys, time; time.sleep(0.5); print(sys.argv[1])"
    slow = {"command": [sys.executable, "-c", script, REPLY], "max_turns": 1}
    server = serve(agents=listing(hasty=slow | {"timeout": 0.1}, patient=slow | {"timeout": 100}))
    assert "Raise its timeout" in failure(server, "hasty")
    assert play(server, "patient", lambda _: False)["step"] == 1


def test_a_bad_conversation_can_be_dropped(serve):
    command = [sys.executable, "-c", "import sys; print(sys.argv[1])", REPLY]
    keys = {"resume": ["{conversation}"], "conversation": "^id: (.*)", "max_turns": 1}
    server = serve(agents=listing(mine={"command": command} | keys))
    id = play(server, "mine", lambda _: False)["playthrough"]["id"]
    server.post(f"/games/{id}/hermes", hermes_session_id="--option")
    body, route = re.search(r"POST (\{.*\}) to (\S+)\.", failure(server, "mine")).groups()
    server.post(route, **json.loads(body))
    assert play(server, "mine", lambda _: False)["turns"] == 2


def test_after_the_end_a_save_or_a_reset_goes_on(serve):
    server, press = serve(env_args={"goal": "leave-bedroom"}), {"actions": ["press_b"]}
    server.post("/save", name="early")
    for route, body in ("/load", {"name": "early"}), ("/api/reset", {}):
        leave_bedroom(server)
        detail = refused(server.http.post("/api/actions", json=press), 409)
        assert "Load a save, or begin another with POST /api/reset" in detail
        server.post(route, **body)
        assert server.post("/api/actions", **press)["presses"] == 1


def test_playthroughs_can_be_deleted_to_make_room(server, monkeypatch):
    monkeypatch.setattr(store, "MAX_PLAYTHROUGHS", 2)
    first = server.get("/api/playthroughs")["active"]
    server.post("/api/playthroughs")
    assert "Delete some" in refused(server.http.post("/api/playthroughs"), 409)
    server.http.delete(f"/api/playthroughs/{first}").raise_for_status()
    assert server.post("/api/playthroughs")["active"]


def test_a_second_server_needs_the_first_stopped_or_a_folder_of_its_own(serve, tmp_path):
    first = serve()
    with pytest.raises(FolderHeldError, match="Stop it, or give --playthroughs"):
        serve()
    assert serve(playthroughs=tmp_path / "own").get("/health")
    first.close()
    assert serve().get("/health")


@pytest.mark.games
def test_the_rom_that_a_playthrough_names_can_be_trusted(serve, rom, cli, empty_home, tmp_path):
    server = serve(rom=shutil.copy(rom("Red").path, tmp_path / "red.gb"))
    route = f"/api/playthroughs/{server.get('/api/playthroughs')['active']}/load"
    server.close()
    shutil.rmtree(empty_home / "trusted")
    server = serve()
    command = refused(server.http.post(route), 400).partition("run: pokegym ")[2]
    assert cli(*shlex.split(command))[0] == 0
    assert server.post(route)["game"] == "Red"
