import socket
import subprocess
import sys
import time

import pytest

from pokegym.wrappers.heads import HEADS

pytestmark = pytest.mark.integrations

PRACTICE = "PokegymPractice-v0"


@pytest.fixture
def serve(monkeypatch):
    import httpx

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    servers = []

    def start(*flags):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command = [sys.executable, "-m", "pokegym", "openenv", PRACTICE, "--port", str(port)]
        servers.append(subprocess.Popen([*command, "--env-arg", "goal=exit-house", *flags]))
        while servers[-1].poll() is None:
            try:
                httpx.get(f"http://127.0.0.1:{port}/health")
                return f"http://127.0.0.1:{port}"
            except httpx.ConnectError:
                time.sleep(0.2)
        raise AssertionError("The server ended.")

    yield start
    for server in servers:
        server.kill()
        server.wait()


def test_each_session_plays_a_game_of_its_own_as_the_head_does(serve, make):
    from pokegym.integrations.openenv import PokemonAction, PokemonClient

    url, head = serve(), HEADS["tools"](make(goal="exit-house"))
    call = {"name": "goto_map", "arguments": {"name": "Fernwick"}}
    with PokemonClient(url).sync() as one, PokemonClient(url).sync() as other:
        head.reset(seed=3)
        first = one.reset(seed=3).observation
        assert first.messages == head.chat() and first.tools[0]["function"] == head.tools[0]
        other.reset(seed=3)
        result = one.step(PokemonAction(tool_calls=[call]))
        assert result.done and result.reward == head.step(call)[1]
        assert result.observation.info["is_success"] and one.state().step_count == 1
        assert other.step(PokemonAction(tool_calls=[{}])).observation.info["invalid"]
        with pytest.raises(RuntimeError, match="Call reset first"):
            one.step(PokemonAction(text="Again."))


def test_openenvs_own_client_plays_the_choice_head_with_a_token(serve):
    import httpx
    from openenv.core import GenericEnvClient

    url = serve("--head", "choice", "--token", "a-long-secret", "--policy-arg", "show=both")
    allowed = {"Authorization": "Bearer a-long-secret"}
    assert httpx.get(f"{url}/schema").status_code == 401
    assert httpx.post(f"{url}/reset", headers=allowed | {"Origin": "http://a.invalid"}).is_error
    with GenericEnvClient(url, headers=allowed).sync() as client:
        assert client.reset(seed=0, start="/etc/passwd").observation["info"]["start"] == "bedroom"
        seen = client.step({"text": ""}).observation
        assert "B. Go through" in seen["messages"][1]["content"] and seen["picture"]
        assert client.step({"text": "B"}).done


def test_bad_flags_are_one_line(cli):
    assert "needs --token" in cli("openenv", PRACTICE, "--host", "0.0.0.0")[2]
    assert "head" in cli("openenv", PRACTICE, "--head", "chat")[2]
