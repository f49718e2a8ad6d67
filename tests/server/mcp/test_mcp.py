import base64
import io
import json
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor, wait

import anyio
import mcp
import pytest
import yaml
from PIL import Image

from pokegym.errors import PokegymError
from pokegym.server.client import Client
from pokegym.server.mcp import tools as mcp_tools
from pokegym.server.mcp.tools import McpTools
from tests.server.helpers import run_of


def over_stdio(play, *arguments, mode="auto"):
    """Starts `pokegym mcp` under the SDK's client, and returns what `play(client)` does."""
    words = ["-m", "pokegym", "mcp", *map(str, arguments)]
    command = mcp.StdioServerParameters(command=sys.executable, args=words, env=dict(os.environ))

    async def main():
        transport = mcp.stdio_client(command, errlog=sys.__stderr__)
        with anyio.fail_after(300):
            async with mcp.Client(transport, mode=mode) as client:
                return await play(client)

    return anyio.run(main)


async def leave_the_house(client):
    """Plays by what the tools say, and returns all that they said."""
    text, picture = (await client.call_tool("look")).content
    assert Image.open(io.BytesIO(base64.b64decode(picture.data))).width >= 640
    said, visited = [text.text], set()
    for _ in range(2):
        visited.add(re.search(r"^Place: (.*), at", said[-1], re.MULTILINE)[1])
        doors = re.findall(r"\((\d+), (\d+)\) to (.+?)(?= \(press|;|$)", said[-1], re.MULTILINE)
        x, y = next((int(x), int(y)) for x, y, place in doors if place not in visited)
        answer = await client.call_tool("goto", {"x": x, "y": y, "reasoning": "A new door."})
        assert not answer.is_error, answer.content
        said.append(answer.content[0].text)
    return said


@pytest.mark.parametrize(
    "game", ["Practice", *(pytest.param(g, marks=pytest.mark.games) for g in ("Red", "FireRed"))]
)
def test_alone_a_client_plays_through_milestones_and_the_run_replays(game, rom, cli, tmp_path):
    rom(game)
    said = over_stdio(leave_the_house, "--game", game, "--playthroughs", tmp_path)
    assert "step 0, 0 of " in said[0]
    assert "Milestone reached: leave-bedroom" in said[1]
    assert "Milestone reached: exit-house" in said[2]
    (log,) = tmp_path.rglob("log.jsonl")
    entries = map(json.loads, log.read_text().splitlines())
    assert [e["reasoning"] for e in entries if e["type"] == "turn"] == ["A new door."] * 2
    status, _, errors = cli("replay", log.parent, "--verify")
    assert status == 0, errors


def test_an_older_client_joins_the_server_that_a_person_watches(server):
    async def play(client):
        assert "Call `look`" in client.instructions
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert tools["look"].annotations.read_only_hint
        assert not tools["goto"].annotations.read_only_hint
        refused = await client.call_tool("press_buttons", {"buttons": ["left", "jump"]})
        assert refused.is_error and "jump" in refused.content[0].text
        assert server.get("/api/dashboard/live")["scene"]["step"] == 0
        await leave_the_house(client)
        return server.get("/api/dashboard/live")

    live = over_stdio(play, "--playthroughs", server.folder, mode="legacy")
    assert (live["control"], live["turns"], live["scene"]["score"]["reached"]) == ("running", 2, 2)
    assert server.get("/api/dashboard/live")["control"] == "stopped"


def test_a_server_that_plays_something_else_is_not_joined(server, cli):
    status, output, errors = cli("mcp", "PokegymPractice-v0", "--url", server.url)
    assert (status, output) == (1, "")
    assert "is playing Practice" in errors


def test_joining_a_server_with_a_token_names_the_variable(serve, cli, monkeypatch):
    monkeypatch.delenv("POKEGYM_TOKEN", raising=False)
    status, output, errors = cli("mcp", "--url", serve(token="open-sesame").url)
    assert (status, output) == (1, "")
    assert "POKEGYM_TOKEN" in errors


@pytest.fixture
def tools(server):
    return McpTools(Client(server.url))


def left(tools):
    return tools.call("press_buttons", {"buttons": ["left"]})[0]


def test_the_skill_names_only_tools_that_exist(tools, cli):
    skill = cli("mcp", "--skill")[1]
    assert yaml.safe_load(skill.split("---")[1])["name"] == "play-pokemon"
    named = set(re.findall(r"`([a-z_]+)`", skill)) - {"reasoning", "interrupted", "impossible"}
    assert len(named) > 15
    assert named <= {tool["name"] for tool in tools.listed()}


def test_save_load_emit_state_and_a_new_playthrough(server, tools):
    def x():
        return json.loads(tools.call("state", {})[0])["player"]["position"]["x"]

    start = x()
    tools.call("save", {"name": "start"})
    left(tools)
    assert x() == start - 1
    tools.call("load", {"name": "start"})
    assert x() == start
    tools.call("emit", {"text": "Again.", "kind": "alert"})
    events = server.get(f"/api/dashboard/runs/{run_of(server)}/events")["events"]
    assert (events[-1]["kind"], events[-1]["text"]) == ("alert", "Again.")
    assert "'second', step 0" in tools.call("new_playthrough", {"name": "second"})[0]
    assert left(tools).startswith("done")


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("lok", {}, "Did you mean 'look'"),
        ("screenshot", {}, "Choose from: look, .*goto"),
        ("goto", {"x": 1}, "y: Field required"),
        ("look", {"picture": "big"}, "'grid', 'screen' or 'none'"),
        ("save", {}, "name: Field required"),
        ("load", {"name": "nowhere"}, "nowhere"),
    ],
)
def test_a_bad_call_is_explained(tools, name, arguments, message):
    with pytest.raises(PokegymError, match=message):
        tools.call(name, arguments)


def test_the_person_watching_steers_pauses_and_stops(server, tools, monkeypatch):
    server.post("/api/instructions", text="Go outside.")
    assert "watching: Go outside." in "".join(left(tools) for _ in range(2))

    server.post("/control", state="paused")
    with ThreadPoolExecutor() as pool:
        call = pool.submit(left, tools)
        assert wait([call], timeout=1).not_done
        monkeypatch.setattr(mcp_tools, "PAUSE_WAIT", 0)
        server.post("/control", state="stopped")
        assert isinstance(call.exception(60), PokegymError)
    with pytest.raises(PokegymError, match="has stopped the game"):
        left(tools)
    server.post("/control", state="paused")
    with pytest.raises(PokegymError, match="has paused the game"):
        left(tools)
    assert server.get("/api/dashboard/live")["scene"]["step"] == 2

    server.post("/api/playthroughs", name="other")
    with pytest.raises(PokegymError, match="is now 'other'"):
        left(tools)
    assert left(tools).startswith("done")


def test_on_the_options_track_the_listed_options_are_played(serve):
    tools = McpTools(Client(serve(env_id="PokegymPractice-v0", env_args={"view": "options"}).url))
    assert "press_buttons" not in [tool["name"] for tool in tools.listed()]
    first = re.search(r"^Options:\n(.+?): ", tools.call("look", {})[0], re.MULTILINE)[1]
    assert "Milestone reached: leave-bedroom" in tools.call("choose_option", {"id": first})[0]


def test_a_scored_track_offers_its_own_tools_and_says_when_it_is_over(serve):
    server = serve(env_id="PokegymPractice-v0", env_args={"max_steps": 1})
    tools = McpTools(Client(server.url))
    assert "goto" not in [tool["name"] for tool in tools.listed()]
    assert "The episode is over (max_steps)" in left(tools)
    for name, arguments in ("press_buttons", {"buttons": ["left"]}), ("load", {"name": "any"}):
        with pytest.raises(PokegymError, match=r"over \(max_steps\).*call new_playthrough"):
            tools.call(name, arguments)


def test_a_scored_client_chooses_the_seed_of_its_next_episode(serve):
    server = serve(env_id="PokegymPractice-v0", env_args={"max_steps": 1}, seed=3)
    tools = McpTools(Client(server.url))
    for given, seed in ({"seed": 7}, 7), ({}, 3):
        left(tools)
        tools.call("new_playthrough", {"name": "next"} | given)
        assert server.get("/api/status")["playthrough"]["seed"] == seed


def test_scored_clients_that_name_themselves_get_a_row_each(serve, cli, tmp_path):
    server = serve(env_id="PokegymPractice-v0", env_args={"max_steps": 1}, playthroughs=tmp_path)
    tools = McpTools(Client(server.url))
    for agent in "first agent", "second agent":
        tools.call("new_playthrough", {"name": "next", "agent": agent})
        left(tools)
    status, table, _ = cli("compare", tmp_path, "--format", "csv")
    assert status == 0
    assert ["first agent" in table, "second agent" in table, "outside" in table] == [1, 1, 0]
