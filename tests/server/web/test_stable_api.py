"""The routes, keys and tools that every later version must keep. More may be added."""

import json
import re

from pokegym.server import Client
from pokegym.server.mcp.tools import McpTools

OUTCOME = "step presses reward result reason text new_milestones end_reason instructions"
PLAYTHROUGH = "id name game env view scored seed created run run_folder active conversation"
STATUS = (
    "playthrough control pace agent step score game_score standard_score stats aids end_reason "
    "result"
)
LAUNCHED = "name kind status error note"
TURN = (
    "summary observation reasoning prompt reply result model tool_calls probabilities usage "
    "invalid latency picture context"
)
ROUTES = {  # the keys of the body or the query, and of the reply
    "GET /api/status": ("", STATUS),
    "GET /api/observation": ("", "step view text milestones end_reason instructions"),
    "POST /api/actions": ("playthrough actions manual", OUTCOME),
    "POST /api/reset": ("seed name agent", "observation info playthrough"),
    "POST /api/step": ("action", "observation reward terminated truncated info"),
    "GET /api/skills": ("", "skills"),
    "POST /api/skills/{name}": ("", OUTCOME),
    "GET /api/options": ("", "options"),
    "POST /api/options": ("id", OUTCOME),
    "GET /api/tools": ("", "tools system_prompt"),
    "POST /api/tools": ("calls reasoning turn", OUTCOME),
    "POST /api/turns": (TURN, "number"),
    "POST /api/events": ("kind text category", "step"),
    "GET /api/agents": ("", "agents error"),
    "POST /api/agents/launch": ("playthrough name", LAUNCHED),
    "GET /api/agents/log": ("lines", "text"),
    "POST /api/instructions": ("playthrough text", "success"),
    "POST /api/pace": ("pace", "success"),
    "POST /api/rewind": ("playthrough step", STATUS),
    "POST /api/upload": ("playthrough", STATUS),
    "GET /api/playthroughs": ("", "playthroughs active"),
    "POST /api/playthroughs": ("seed name agent game env view", PLAYTHROUGH),
    "POST /api/playthroughs/{id}/load": ("", PLAYTHROUGH),
    "POST /api/playthroughs/{id}/rename": ("name", PLAYTHROUGH),
    "GET /api/runs/{run}/steps/{step}/export": ("", ""),
    "DELETE /api/playthroughs/{id}": ("", "success"),
    "GET /api/runs": ("", "runs"),
    "GET /api/runs/{run}/steps/{step}/frame": ("grid", ""),
    "GET /api/runs/{run}/turns/{number}": ("", ""),
    "GET /api/runs/{run}/pictures/{name}": ("", ""),
    "POST /api/runs/{run}/branch": ("step name", PLAYTHROUGH),
}
INNER_SHAPES = {
    "CallBody": "name arguments",
    "LaunchedAgent": LAUNCHED,
    "ListedAgent": "name kind description views",
    "ListedRun": "id name playthrough folder env game policy created steps turns result "
    "has_frames has_rom",
    "OptionInfo": "id description kind",
    "ScoreInfo": "reached of",
    "Signature": "name description parameters",
    "RunStats": "steps frames turns restores blackouts catches cost_usd unconfirmed_usd "
    "input_tokens output_tokens",
}
MCP_TOOLS = {
    "look": "picture",
    "state": "",
    "save": "name",
    "load": "name",
    "emit": "text kind",
    "new_playthrough": "name seed agent",
    "press_buttons": "buttons reasoning",
    "navigate_to": "cell reasoning",
    "write_note": "text name reasoning",
    "set_objectives": "objectives reasoning",
}
RECORD = (
    "format name created game env view scored seed env_args branched rom agent conversations "
    "last_command"
)


def test_the_routes_under_api(server):
    document = server.get("/api/openapi.json")
    shapes = document["components"]["schemas"]

    def keys(part):
        named = re.findall(r'"#/components/schemas/(\w+)"', json.dumps(part))
        return [key for name in named for key in shapes[name].get("properties", ())]

    found = {}
    for path, methods in document["paths"].items():
        for method, route in methods.items():
            assert ("Dashboard only" in route["tags"]) == path.startswith("/api/dashboard/")
            if path.startswith("/api/") and "Dashboard only" not in route["tags"]:
                query = [p["name"] for p in route.get("parameters", ()) if p["in"] == "query"]
                parts = query + keys(route.get("requestBody")), keys(route["responses"]["200"])
                found[f"{method.upper()} {path}"] = tuple(map(" ".join, parts))
    assert found == ROUTES
    assert {name: " ".join(shapes[name]["properties"]) for name in INNER_SHAPES} == INNER_SHAPES
    assert not [name for name in shapes if "pokegym" in name]  # two classes with one name
    assert "may change" in document["tags"][0]["description"]


def test_the_mcp_tools_and_the_record(server):
    tools = {tool["name"]: tool["parameters"] for tool in McpTools(Client(server.url)).listed()}
    assert {name: " ".join(tools[name]["properties"]) for name in MCP_TOOLS} == MCP_TOOLS
    record = json.loads((server.run_folder().parent / "playthrough.json").read_text())
    assert " ".join(record) == RECORD
