"""Launching, pausing and stopping agents."""

import json
import sys

import pytest

from pokegym.server import limits
from tests.server.agents import policies
from tests.server.helpers import PATIENCE, play, refused, step_of, verified

TALKER = "tests.recording.players:Talker"
CRASHES = {
    "check": "The key is missing.",
    "wrap": "ZeroDivisionError: division by zero",
    "reset": "OSError: No weights.",
    "act": "KeyError: '<b>key</b>'",
    "action": "An action is an integer from 0 to 8, not 99.",
    "exit": "SystemExit: Goodbye.",
}


def listing(**agents):
    return json.dumps({"agents": agents})


def stopped(server):
    return server.until(lambda live: live["agent"]["status"] == "stopped")


def test_a_policy_is_paused_steered_resumed_and_stopped(serve):
    server = serve(agents=listing(talker=TALKER, random="random"), pace=20)
    server.post("/api/agents/launch", name="talker")
    server.until(lambda live: live["turns"] >= 2)
    action = {"actions": ["press_b"], "manual": True}
    assert "Pause it" in refused(server.http.post("/api/actions", json=action), 409)
    assert "Stop it" in refused(
        server.http.post("/api/agents/launch", json={"name": "random"}), 409
    )

    server.post("/control", state="paused")
    assert server.get("/api/status")["agent"]["status"] == "paused"
    server.post("/api/instructions", text="Find the lab.")
    step = server.get("/api/observation")["step"]
    assert server.post("/api/actions", **action)["step"] == step + 1
    paused = server.get("/api/dashboard/live")
    assert "Find the lab." in json.dumps(paused["scene"]["context"]["notes"])

    server.post("/control", state="running")
    server.until(lambda live: live["turns"] > paused["turns"])
    assert server.post("/control", state="stopped") and stopped(server)
    server.post("/api/actions", actions=["press_b"])
    log = server.get("/api/agents/log")["text"]
    assert all(
        line in log for line in ("Launching talker", "Turn 1: I go on.", "Paused", "Stopped")
    )
    manifest = verified(server.run_folder()).manifest
    assert manifest.policy.name == "talker + person + outside"
    assert set(manifest.aids) == {"steering", "manual control"}


@pytest.mark.slow
def test_each_agent_keeps_its_memory_through_others_and_a_restart(serve):
    agents = listing(model={"policy": "stand-in:uniform", "max_turns": 3}, random="random")
    server = serve(agents=agents)
    live = play(server, "model", lambda live: False)
    assert (live["scene"]["context"]["turn"], live["end_reason"]) == (3, None)
    assert live["agent"]["note"] == "It has reached its max_turns."
    third = live["scene"]["step"]
    play(server, "random", lambda live: live["scene"]["step"] > third)
    server.close()

    server = serve(agents=agents)
    assert play(server, "model", lambda live: False)["scene"]["context"]["turn"] == 6
    server.post("/api/rewind", step=third)
    live = server.get("/api/dashboard/live")
    assert (live["scene"]["context"]["turn"], live["turns"]) == (3, 6)
    verified(server.run_folder())


def test_the_supervisor_is_narrated_under_a_kind_that_no_client_can_write(serve):
    stuck = {"policy": "tests.server.agents.policies:Idler"}
    server = serve(agents=listing(stuck=stuck | {"supervisor": {"rollbacks": 1, "stall_steps": 3}}))
    live = play(server, "stuck", lambda live: live["stats"]["restores"])
    events = server.get(f"/api/dashboard/runs/{live['run']}/events", start=0)["events"]
    assert [event["kind"] for event in events[:3]] == ["agent", "restore", "supervisor"]
    assert "supervisor: " in server.get("/api/agents/log", lines=5000)["text"]
    assert "rollback" in live["aids"]
    for kind in ("supervisor", "agent", "restore", "milestone", "blackout", "instruction"):
        assert "own" in refused(server.http.post("/api/events", json={"kind": kind}), 400)
        refused(server.http.post("/event", json={"type": kind, "text": "Forged."}), 400)


@pytest.mark.parametrize("scored", [False, True])
def test_a_budget_stops_the_agent_and_ends_only_a_scored_episode(serve, scored):
    track = {"env_id": "PokegymPractice-v0", "env_args": {"view": "options"}} if scored else {}
    talker = {"policy": TALKER, "policy_args": {"price": 0.25}, "budget": 0.6}
    server = serve(agents=listing(talker=talker), **track)
    live = play(server, "talker", lambda live: False)
    assert live["scene"]["stats"]["cost_usd"] == 0.5
    assert live["end_reason"] == ("budget" if scored else None)
    verified(server.run_folder())


def test_a_crashed_agent_shows_as_stopped_with_its_error(serve):
    agents = {
        how: {"policy": "tests.server.agents.policies:Crasher", "policy_args": {"how": how}}
        for how in CRASHES
    }
    script = "import sys; print('half a thought'); sys.exit('No model is set up.')"
    agents["command"] = {"command": [sys.executable, "-c", script]}
    server = serve(agents=listing(**agents))
    errors = CRASHES | {"command": "No model is set up."}
    for name, error in errors.items():
        server.post("/api/agents/launch", name=name)
        live = stopped(server)
        assert error in live["agent"]["error"]
        assert (live["agent"]["name"], live["control"], live["end_reason"]) == (
            name,
            "stopped",
            None,
        )
        assert server.post("/api/actions", actions=["walk_right"])["presses"] == 1
    log = server.get("/api/agents/log")["text"]
    assert "policies.py" in log and "half a thought" in log
    verified(server.run_folder())


def test_a_model_that_thinks_blocks_no_look_and_no_request_for_ever(serve, monkeypatch):
    server = serve(agents=listing(slow="tests.server.agents.policies:Thinker"))
    policies.thinking.clear(), policies.may_answer.clear()
    try:
        server.post("/api/agents/launch", name="slow")
        assert policies.thinking.wait(PATIENCE)
        assert step_of(server) == server.get("/api/dashboard/live")["scene"]["step"] == 0
        assert server.post("/api/instructions", text="Hurry.") == {"success": True}
        assert server.post("/control", state="paused")
        with monkeypatch.context() as patch:
            patch.setattr(limits, "MAX_QUEUE_SECONDS", 0.05)
            assert "busy" in refused(
                server.http.post("/action", json={"actions": ["press_a"]}), 409
            )
    finally:
        policies.may_answer.set()
    assert server.get("/api/observation")["step"] == 1  # its own; the refused one never ran


def test_only_what_the_file_lists_is_launched(server, tmp_path):
    for name in ("stand-in:uniform", TALKER, "../guide"):
        refused(server.http.post("/api/agents/launch", json={"name": name}), 404)
    body = {"name": "guide", "command": "true"}
    assert "command" in refused(server.http.post("/api/agents/launch", json=body), 400)
    (tmp_path / "agents.yaml").write_text("agents: {late: {polcy: random}}")
    listed = server.get("/api/agents")
    assert (listed["agents"], "'policy'" in listed["error"]) == ([], True)


def test_another_playthrough_stops_the_agent_unless_it_fails_to_open(serve):
    server = serve(pace=4)
    server.post("/api/agents/launch", name="random")
    server.until(lambda live: live["scene"]["step"] > 2)
    first = server.run_folder()
    refused(server.http.post("/api/playthroughs", json={"game": "Emerald"}), 400)
    assert server.get("/api/dashboard/live")["agent"]["status"] == "running"
    server.post("/api/playthroughs", name="next")
    live = server.get("/api/dashboard/live")
    assert (live["control"], live["agent"]["name"], live["scene"]["step"]) == ("stopped", None, 0)
    verified(first)


def test_each_command_has_a_conversation_of_its_own(serve):
    command = {"command": [sys.executable, "-c", "pass"], "once": True}
    server = serve(agents=listing(one=command, two=command))
    id = play(server, "one", lambda live: False)["playthrough"]["id"]
    server.post(f"/games/{id}/hermes", hermes_session_id="chat-1")
    assert play(server, "two", lambda live: False)["playthrough"]["conversation"] is None
    assert play(server, "one", lambda live: False)["playthrough"]["conversation"] == "chat-1"
