"""Whatever instruction is confirmed is on disk, and is delivered whole."""

import json
import shutil

import pytest

from pokegym.recording.format.run import Run
from tests.server.agents.models import hold, model
from tests.server.agents.test_launcher import listing
from tests.server.helpers import PATIENCE, play


def prompts(provider):
    return [json.dumps(body["messages"], ensure_ascii=False) for body in provider.bodies]


@pytest.mark.slow
def test_every_instruction_reaches_the_model_whole_or_is_refused(serve, provider):
    server = serve(agents=listing(model=model(provider, max_turns=1)))
    texts = [f"{n:02} " + "é go" * 147 + f" the end{n % 10}" for n in range(20)]
    assert {len(text) for text in texts} == {600}
    for text in texts:
        server.post("/api/instructions", text=text)
    refusal = server.http.post("/api/instructions", json={"text": "One more."})
    assert refusal.status_code == 409 and "take a turn" in refusal.text
    play(server, "model", lambda live: False)
    assert [prompts(provider)[0].count(text) for text in texts] == [1] * 20
    server.post("/api/instructions", text="One more.")
    assert server.get("/api/observation")["instructions"] == ["One more."]


@pytest.mark.slow
def test_an_instruction_during_a_slow_call_survives_a_kill(serve, provider, tmp_path):
    agents = listing(model=model(provider, max_turns=1))
    server, (asked, release) = serve(agents=agents), hold(provider)
    try:
        server.post("/api/agents/launch", name="model")
        assert asked.wait(PATIENCE)
        server.post("/api/instructions", text="Find the lab.")
        left = shutil.copytree(server.folder, tmp_path / "as a kill leaves it")
    finally:
        release.set()
    server.close()
    server = serve(agents=agents, playthroughs=left)
    assert "steering" in play(server, "model", lambda live: False)["aids"]
    assert ["Find the lab." in prompt for prompt in prompts(provider)] == [False, True]


def test_an_instruction_waits_through_other_agents_and_a_rewind(serve, provider):
    agents = {"one": model(provider), "two": model(provider, max_turns=1), "random": "random"}
    server, (asked, release) = serve(agents=listing(**agents)), hold(provider)
    try:
        server.post("/api/agents/launch", name="one")
        assert asked.wait(PATIENCE)
        server.post("/api/instructions", text="Find the lab.")
        server.post("/control", state="stopped")
    finally:
        release.set()
    play(server, "random", lambda live: live["step"] > 2)
    server.post("/api/rewind", step=0)
    play(server, "two", lambda live: False)
    assert [prompt.count("Find the lab.") for prompt in prompts(provider)] == [0, 1]
    assert server.get("/api/observation")["instructions"] == []
    events = Run(server.run_folder()).log.entries("event")
    assert [event["kind"] for event in events].count("instruction") == 1


def test_an_outside_agent_loses_no_instruction_to_an_invalid_turn_or_a_twin(server):
    server.post("/api/instructions", text="Again.")
    server.get("/api/observation")
    server.post("/api/turns", invalid=True)
    assert server.get("/api/observation")["instructions"] == ["Again."]
    server.post("/api/instructions", text="Again.")
    server.post("/api/turns")
    assert server.get("/api/observation")["instructions"] == ["Again."]
    status = server.get("/api/status")
    server.post(f"/api/runs/{status['playthrough']['run']}/branch", step=status["step"])
    assert server.get("/api/observation")["instructions"] == ["Again."]
