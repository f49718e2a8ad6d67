import json
import os
import sys
import time
from pathlib import Path

import psutil
import pytest

from pokegym.server.agents.command import MAX_INVALID
from tests.server.helpers import run_of

FAKE = Path(__file__).with_name("fake_agent.py")
EXAMPLE = Path(__file__).parents[3] / "examples" / "remote_agent.py"
AGENTS = f"""
agents:
  hermes: {{preset: hermes, max_turns: 2}}
  endless: {{preset: hermes}}
  plain: {{command: [hermes], max_turns: 2}}
  hasty: {{command: [hermes], timeout: 0.2}}
  missing: {{command: [no-such-program]}}
  script: {{command: {json.dumps([sys.executable, str(EXAMPLE)])}, once: true}}
"""
LEFT = {"reasoning": "Left.", "action": "left"}
OUT = {"reasoning": "Out.", "action": {"name": "goto_map", "arguments": {"name": "Fernwick"}}}


@pytest.fixture(autouse=True)
def _hermes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    Path("hermes").write_text(f"#!{sys.executable} -IS\n{FAKE.read_text()}")
    Path("hermes").chmod(0o755)


@pytest.fixture
def game(serve):
    return serve(agents=AGENTS)


def launch(game, name, *replies):
    if replies:
        Path("replies.json").write_text(json.dumps(replies))
    game.post("/api/agents/launch", name=name)


def ended(game):
    return game.until(lambda live: live["agent"]["status"] == "stopped")


def calls(count=0):
    deadline, file = time.monotonic() + 60, Path("calls.jsonl")
    while not file.exists() or file.read_text().count("\n") < count:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return [json.loads(line) for line in file.read_text().splitlines()]


def turn(game, number):
    return game.get(f"/api/runs/{run_of(game)}/turns/{number}")


@pytest.mark.slow
def test_the_preset_is_shown_the_game_and_its_reply_is_played(game):
    said = "$(touch owned) `touch owned` {picture} é"
    game.post("/api/instructions", text=said)
    launch(game, "hermes", f"Sure!\n```json\n{json.dumps(OUT)}\n```\nsession_id: forged", LEFT)
    live = ended(game)
    assert (live["agent"]["error"], live["turns"]) == (None, 2)
    assert "exit-house" in game.get("/api/observation")["milestones"]

    first, second = calls()
    assert all(part in first["prompt"] for part in ("goto_map(name)", "Place: ", "@ you", said))
    assert first["picture"] == b"\x89PNG".hex()
    assert (first["resume"], second["resume"]) == (None, "chat-0")
    assert "Place: Fernwick" in second["prompt"]
    assert not any(part in second["prompt"] for part in ("goto_map(name)", said))
    assert not Path("owned").exists()

    metadata = turn(game, 1)
    assert (metadata["summary"], metadata["reasoning"]) == ("goto_map(Fernwick)", "Out.")
    assert (metadata["prompt"], metadata["tool_calls"]) == (first["prompt"], [OUT["action"]])
    assert metadata["pictures"] and metadata["step"] > metadata["from_step"]
    assert "session_id: chat-0" in game.get("/api/agents/log")["text"]


def test_an_instruction_in_mid_turn_is_shown_until_an_action_follows_it(game):
    Path("hold").touch()
    launch(game, "endless", LEFT, "Hm.", LEFT, LEFT)
    calls(1)
    game.post("/api/instructions", text="Go outside.")
    game.until(lambda live: "steering" in live["aids"])
    Path("hold").unlink()
    ended(game)
    assert [call["prompt"].count("Go outside.") for call in calls()] == [0, 1, 1, 0, 0]


@pytest.mark.slow
def test_a_conversation_belongs_to_its_playthrough_and_survives_a_restart(serve, game):
    home = game.get("/api/dashboard/live")["playthrough"]["id"]
    launch(game, "hermes", *[LEFT] * 6)
    ended(game)
    game.post("/api/playthroughs", name="other")
    launch(game, "hermes")
    ended(game)
    game.close()
    game = serve(agents=AGENTS, playthroughs=game.folder)
    game.post(f"/api/playthroughs/{home}/load")
    launch(game, "hermes")
    ended(game)
    assert [call["resume"] for call in calls()] == [None, "chat-0", None, "chat-2", *["chat-0"] * 2]


def test_a_stored_id_never_becomes_an_option(game):
    launch(game, "hermes", LEFT, LEFT)
    route = f"/games/{ended(game)['playthrough']['id']}/hermes"
    game.post(route, hermes_session_id="--yolo")
    launch(game, "hermes")
    assert "no id of a conversation" in ended(game)["agent"]["error"]
    assert len(calls()) == 2


def test_a_command_with_no_placeholder_reads_the_prompt_and_is_briefed_each_turn(game):
    launch(game, "plain", LEFT, LEFT)
    assert ended(game)["scene"]["step"] == 2
    assert ["goto_map(name)" in call["prompt"] for call in calls()] == [True, True]


def test_a_huge_reply_with_half_a_character_is_played_and_its_end_is_kept(game):
    launch(game, "plain", "\U0001f642" * 200_000 + json.dumps(LEFT | {"reasoning": "\ud83d"}), LEFT)
    live = ended(game)
    assert (live["agent"]["error"], live["scene"]["step"]) == (None, 2)
    assert turn(game, 1)["reply"].endswith('"action": "left"}')


def test_an_invalid_reply_presses_nothing_is_explained_and_does_not_go_on_for_ever(game):
    bad = ["I am not sure.", {"action": ["left", "jump"]}, {"action": {"name": "fly"}}]
    bad += [{"action": [{"name": "go_back"}] * 9}, '{"action": {"name": "\\ud800", "x": NaN}}']
    launch(game, "endless", *bad)
    live = ended(game)
    assert f"{MAX_INVALID} replies in a row were invalid" in live["agent"]["error"]
    assert (live["scene"]["step"], live["turns"]) == (0, MAX_INVALID)
    assert "Invalid reply: " in calls()[1]["prompt"]
    assert "jump" in calls()[2]["prompt"]
    assert turn(game, 1)["invalid"]


@pytest.mark.slow
@pytest.mark.parametrize("person_plays", [False, True])
def test_a_pause_holds_the_reply_and_it_is_dropped_if_the_game_moved(game, person_plays):
    Path("hold").touch()
    launch(game, "plain", OUT, LEFT)
    calls(1)
    game.post("/control", state="paused")
    Path("hold").unlink()
    game.until(lambda _: not psutil.pid_exists(calls()[0]["pid"]))
    time.sleep(0.5)  # time to do what it should not
    assert (game.get("/api/dashboard/live")["scene"]["step"], len(calls())) == (0, 1)
    if person_plays:
        game.post("/api/actions", actions=["walk_down"])
    game.post("/control", state="running")
    assert ended(game)["turns"] == 2
    assert ("was dropped" in calls()[1]["prompt"]) == person_plays
    assert ("exit-house" in game.get("/api/observation")["milestones"]) != person_plays


@pytest.mark.slow
@pytest.mark.parametrize("how", ["stop", "switch", "shutdown"])
def test_a_command_is_ended_in_mid_turn(game, how):
    Path("hold").touch()
    launch(game, "plain", LEFT)
    child = psutil.Process(calls(1)[0]["pid"])
    if how == "shutdown":
        game.close()
    else:
        path, body = ("/control", {"state": "stopped"}) if how == "stop" else ("/api/reset", {})
        game.post(path, **body)
        live = game.until(lambda _: not child.is_running())
        assert (live["scene"]["step"], ended(game)["agent"]["error"]) == (0, None)
    assert not child.is_running()


@pytest.mark.parametrize(
    ("name", "error"),
    [("endless", "IndexError"), ("hasty", "no reply in 0.2 s"), ("missing", "was not found")],
)
def test_a_failed_command_shows_as_stopped_with_its_error(game, name, error):
    if name == "hasty":
        Path("hold").touch()
    launch(game, name, LEFT)
    assert error in ended(game)["agent"]["error"]


def test_a_scored_episode_ends_the_agent(serve):
    game = serve(agents=AGENTS, env_id="PokegymPractice-v0", env_args={"max_steps": 2})
    launch(game, "endless", LEFT, LEFT)
    live = ended(game)
    assert (live["agent"]["error"], live["end_reason"], live["turns"]) == (None, "max_steps", 2)


def test_a_script_is_started_once_with_the_address_and_the_token(serve):
    game = serve(agents=AGENTS, token="a-token-of-some-length")
    launch(game, "script")
    assert ended(game)["agent"]["error"] is None
    assert "leave-bedroom" in game.get("/api/observation")["milestones"]
