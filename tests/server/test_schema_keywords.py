"""Every schema that a client is given uses JSON Schema's own keywords."""

import json
import re

import pytest

from pokegym.server.client import Client
from pokegym.server.mcp.tools import McpTools

PYDANTICS = re.compile(r'"(ge|gt|le|lt|min_length|max_length|multiple_of|strict)":')


@pytest.mark.parametrize("view", ["skills", "options"])
def test_limits_are_spelt_as_in_json_schema(serve, view):
    server = serve(env_id="PokegymPractice-v0", env_args={"view": view})
    tools = {tool["name"]: tool for tool in McpTools(Client(server.url)).listed()}
    assert tools["new_playthrough"]["parameters"]["properties"]["seed"]["anyOf"][0]["minimum"] == 0
    schemas = [tools, *map(server.get, ("/api/openapi.json", "/api/tools", "/api/skills"))]
    assert PYDANTICS.findall(json.dumps(schemas)) == []
