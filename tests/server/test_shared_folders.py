"""Another person's playthroughs run no code, and lead to no other file."""

import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from pokegym.server import serve as serving
from pokegym.server.client import Client, ServerError
from tests.server.helpers import refused


@pytest.fixture
def theirs(serve):
    """The folder of a playthrough whose server has ended."""
    server = serve()
    server.post("/api/actions", actions=["walk_right"])
    folder = server.run_folder().parent
    server.close()
    return folder


@pytest.fixture
def module(tmp_path, monkeypatch):
    """The name of a module that can be imported, and must not be."""
    (tmp_path / "their_code.py").write_text("class Policy:\n    act = None\n")
    monkeypatch.syspath_prepend(tmp_path)
    yield "their_code"
    assert sys.modules.pop("their_code", None) is None


def edit(folder, **keys):
    path = folder / "playthrough.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | keys))


def test_an_id_imports_nothing(serve, theirs, module):
    edit(theirs, env=f"{module}:PokegymPractice-v0")
    assert "env id" in refused(serve().http.post(f"/api/playthroughs/{theirs.name}/load"), 400)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["agent.log", "instructions.json", "run/memory.bin", "run/.lock"])
def test_a_link_is_not_followed_and_a_copy_mends_it(serve, theirs, tmp_path, name):
    (mine := tmp_path / "mine").write_text(text := '{"waiting": []}')
    (theirs / name).unlink(missing_ok=True)
    (theirs / name).symlink_to(mine)
    server = serve()
    detail = refused(server.http.post(f"/api/playthroughs/{theirs.name}/load"), 409)
    assert "Replace it with a copy" in detail and mine.read_text() == text
    server.close()
    (theirs / name).unlink()
    shutil.copy(mine, theirs / name)
    assert serve().post(f"/api/playthroughs/{theirs.name}/load")["active"]


def test_the_path_of_their_rom_is_not_looked_at(serve, theirs, rom, tmp_path, monkeypatch):
    edit(theirs, rom=str(path := shutil.copy(rom("Practice").path, tmp_path / "named.gb")))
    seen, stat = [], Path.stat
    monkeypatch.setattr(Path, "stat", lambda self, **keys: seen.append(self) or stat(self, **keys))
    server = serve()
    assert server.get("/api/status")["step"] == 1 and server.get("/api/runs")["runs"]
    assert path not in seen


def test_agents_that_lie_in_the_working_folder(tmp_path, module, monkeypatch, cli, empty_home):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving(game="Practice", playthroughs="kept") as url:
        address = {"base_url": f"{url}/v1", "price": "1,1"}
        agents = {"a": f"{module}:Policy", "b": {"policy": "compatible:m", "policy_args": address}}
        Path("agents.yaml").write_text(json.dumps({"agents": agents}))
        client = Client(url)
        assert len(client.request("GET", "/api/agents")["agents"]) == 2
        with pytest.raises(ServerError, match="pokegym trust") as refusal:
            client.request("POST", "/api/agents/launch", {"name": "b"})
        assert cli(*shlex.split(str(refusal.value).partition("run: pokegym ")[2]))[0] == 0
        assert client.request("POST", "/api/agents/launch", {"name": "b"})["name"] == "b"
