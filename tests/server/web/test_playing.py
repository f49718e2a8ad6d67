"""Reset and step, skills, options, tools, turns, and scored episodes."""

import json

import pytest

from tests.server.helpers import leave_bedroom, pixels, play, refused, run_of, step_of, verified

PRACTICE = "PokegymPractice-v0"


@pytest.mark.parametrize(
    ("view", "actions"),
    [
        ("buttons", [1, 4, 7, 5]),
        ("options", [0, 0, 31]),
        ("skills", [[1, 0, 0], {"skill": "wait"}]),
    ],
)
def test_reset_and_step_are_those_of_the_env(serve, make, view, actions):
    def plain(observation):
        return {name: part.tolist() for name, part in observation.items()}

    server, env = serve(env_id=PRACTICE, env_args={"view": view}), make(view=view)
    first = server.post("/api/reset", seed=5, agent="my agent")
    assert first["observation"] == plain(env.reset(seed=5)[0])
    for action in actions:
        observation, *rest = env.step(action)
        assert [*server.post("/api/step", action=action).values()] == [plain(observation), *rest]
    for action in (99, [0], -1, True, "up"):
        refused(server.http.post("/api/step", json={"action": action}), 400)
    manifest = verified(server.run_folder()).manifest
    assert (manifest.policy.name, str(manifest.track)) == ("my agent", f"{PRACTICE}, {view}")


def test_a_free_playthrough_has_no_limit_and_every_view(server):
    assert "goto_map" in [skill["name"] for skill in server.get("/api/skills")["skills"]]
    (option,) = server.get("/api/options")["options"]
    assert server.post("/api/options", id=option["id"])["new_milestones"] == ["leave-bedroom"]
    assert server.post("/api/skills/run_away")["result"] == "impossible"
    assert server.post("/api/step", action={"skill": "wait"})["info"]["presses"] == 1
    for _ in range(2):  # the id itself stalls after 256 steps
        assert server.post("/api/actions", actions=["wait_1"] * 200)["end_reason"] is None
    assert server.get("/api/dashboard/live")["scene"]["stuck"]["steps"] > 400

    before = step_of(server)
    assert "'goto'" in refused(server.http.post("/api/skills/got", json={}), 404)
    assert "y: Field required" in refused(server.http.post("/api/skills/goto", json={"x": 1}), 400)
    refused(server.http.post("/api/options", json={"id": "fly"}), 400)
    refused(server.http.post("/api/step", json={"action": {"skill": "sing"}}), 404)
    calls = [{"name": "press_buttons", "arguments": {"buttons": ["up"]}}, {"name": "fly"}]
    assert "no tool" in refused(server.http.post("/api/tools", json={"calls": calls}), 400)
    assert step_of(server) == before
    verified(server.run_folder())


def test_the_usual_mistakes_are_told_what_was_meant(server):
    assert "Did you mean GET /state?" in refused(server.http.get("/api/state"), 404)
    assert "Did you mean POST /action?" in refused(server.http.get("/action"), 405)
    assert "/api/docs" in refused(server.http.get("/nothing-like-it"), 404)
    bodies = {
        "/api/options": ({"option": 0}, "Unknown key 'option'. Choose from: id."),
        "/api/reset": ({"sead": 1}, "Unknown key 'sead'. Did you mean 'seed'?"),
        "/api/tools": ({"calls": [{"name": "heal", "args": {}}]}, "calls.0: Unknown key 'args'"),
        "/api/rewind": ({}, "step: Field required."),
    }
    for path, (body, detail) in bodies.items():
        assert refused(server.http.post(path, json=body), 400).startswith(detail)


def test_a_turn_keeps_what_the_agent_saw_and_spent(server):
    before = server.http.get("/screenshot/grid?scale=3").content
    seen = server.get("/api/observation")["text"]
    server.post("/api/events", kind="plan", text="Downstairs.")
    leave_bedroom(server)
    usage = {"cost_usd": 0.25, "input_tokens": 900}
    fields = {"summary": "Left", "observation": seen, "prompt": "P", "reply": "R", "usage": usage}
    assert server.post("/api/turns", **fields, picture=True, context=["a"]) == {"number": 1}
    live = server.get("/api/dashboard/live")
    turn = server.get(f"/api/runs/{live['run']}/turns/1")
    assert {key: turn[key] for key in fields} == fields
    assert [event["kind"] for event in turn["events"]] == ["plan"]
    picture = server.http.get(f"/api/runs/{live['run']}/pictures/{turn['pictures'][0]}").content
    assert (pixels(picture) == pixels(before)).all()
    assert (live["scene"]["stats"]["cost_usd"], live["scene"]["context"]) == (0.25, ["a"])
    assert live["aids"] == ["reported cost"]
    for usage in ({"steps": 1}, {"cost_usd": -1}):
        refused(server.http.post("/api/turns", json={"usage": usage}), 400)
    refused(server.http.post("/api/events", json={"kind": "catch"}), 400)


def test_what_json_cannot_hold_breaks_no_later_reply(server):
    odd = '{"context": {"a": NaN, "b": "\\ud83d"}, "tool_calls": [{"name": "x", "arguments": {"\\ud83d": 1e999}}]}'  # noqa: E501
    for body in (
        odd,
        odd.replace("NaN", "1").replace("1e999", "1"),
        '{"context": ' + "[" * 900 + "]" * 900 + "}",
    ):
        assert server.http.post("/api/turns", content=body).status_code in (200, 400)
        run = server.get("/api/dashboard/live")["run"]
        for path in (
            "/api/dashboard/live",
            f"/api/runs/{run}/turns/1",
            f"/api/dashboard/runs/{run}/steps/0",
        ):
            response = server.http.get(path)
            assert response.status_code in (200, 404)
            json.loads(response.text, parse_constant=pytest.fail)
    note = '{"calls": [{"name": "write_note", "arguments": {"text": "half \\ud83d"}}]}'
    assert server.http.post("/api/tools", content=note).status_code in (200, 400)
    assert (
        server.get("/api/observation")["step"] == server.get("/api/dashboard/live")["scene"]["step"]
    )


def test_an_instruction_waits_until_a_turn_has_followed_it(server):
    server.post("/api/instructions", text="Go left.")
    assert server.get("/api/observation")["instructions"] == ["Go left."]
    server.post("/api/instructions", text="Then up.")  # while the agent thinks
    server.post("/api/turns", summary="left")
    assert server.get("/api/observation")["instructions"] == ["Then up."]
    assert "steering" in server.get("/api/dashboard/live")["aids"]


def test_catches_and_blackouts_are_counted(server):
    def do(skill, /, **arguments):
        return server.post(f"/api/skills/{skill}", **arguments)

    def stats():
        return server.get("/api/dashboard/live")["scene"]["stats"]

    do("goto_map", name="Lab"), do("take_starter", starter=0), do("goto_map", name="Clinic")
    assert do("buy", name="NET", quantity=7)["result"] == "done"
    assert stats()["catches"] == 0  # a gift is none
    do("goto_map", name="Route 1"), do("find_battle")
    while len(server.get("/state")["party"]) < 2:
        assert do("use_item", name="NET")["result"] != "impossible"
    assert (stats()["catches"], stats()["blackouts"]) == (1, 0)
    for _ in range(300):  # with no healing
        options = server.get("/api/options")["options"]
        kinds = ("grass", "move", "switch", "continue", "answer")
        server.post(
            "/api/options", id=next(o["id"] for k in kinds for o in options if o["kind"] == k)
        )
        if stats()["blackouts"]:
            break
    assert (stats()["catches"], stats()["blackouts"]) == (1, 1)


def test_a_scored_episode_keeps_to_its_track(serve):
    server = serve(env_id=PRACTICE)
    off_track = {
        "/action": {"actions": ["walk_up", "hold_up_99"]},
        "/api/skills/wait": {},
        "/api/options": {"id": "wait"},
        "/api/step": {"action": {"skill": "wait"}},
        "/api/upload": {},
        f"/api/runs/{run_of(server)}/branch": {"step": 0},
        "/api/playthroughs": {"game": "Practice"},
    }
    for path, body in off_track.items():
        refused(server.http.post(path, json=body), 403)
    refused(server.http.get("/api/options"), 403)
    refused(server.http.post("/api/playthroughs", json={"view": "skills"}), 403)
    tools = [tool["name"] for tool in server.get("/api/tools")["tools"]]
    memory = "read_note search_notes delete_note set_marker read_map read_journal"
    assert " ".join(tools) == f"press_buttons write_note set_objectives {memory}"
    assert step_of(server) == 0

    server.post("/action", actions=["press_start", "wait_49"])
    server.post("/api/agents/launch", name="uniform")
    assert "view=options" in server.until(lambda live: live["agent"]["error"])["agent"]["error"]
    log = verified(server.run_folder()).log
    assert [log.move(step)["buttons"] for step in range(1, log.steps + 1)] == ["NONE"] * 4


def test_the_options_track_has_no_buttons(serve):
    server = serve(env_id=PRACTICE, env_args={"view": "options"})
    refused(server.http.post("/action", json={"actions": ["press_a"]}), 403)
    id = server.get("/api/observation")["text"].split("Options:\n")[1].split(": ")[0]
    calls = [{"name": "choose_option", "arguments": {"id": id}}]
    assert server.post("/api/tools", calls=calls)["new_milestones"] == ["leave-bedroom"]
    assert "Last turn" in server.get("/api/observation")["text"]
    server.post("/api/step", action=0)
    assert "Last turn" not in server.get("/api/observation")["text"]


def test_a_scored_episode_counts_loads_and_ends_at_its_cap(serve):
    server = serve(env_id=PRACTICE, env_args={"max_steps": 10})
    server.post("/control", state="running")
    server.post("/save", name="start")
    server.post("/action", actions=["walk_left"] * 4)
    assert server.post("/load", name="start")["state_after"]["episode"]["step"] == 5
    reply = server.post("/action", actions=["walk_left"] * 9)
    episode = reply["state_after"]["episode"]
    assert (reply["actions_executed"], episode["over"], episode["restores"]) == (5, True, 1)
    assert server.get("/control")["state"] == "stopped"
    for path, body in {"/action": {"actions": ["press_a"]}, "/load": {"name": "start"}}.items():
        assert "over (max_steps)" in refused(server.http.post(path, json=body), 409)

    server.post("/api/turns", usage={"cost_usd": 0.5})  # of the turn that ended it
    result = verified(server.run_folder()).result
    assert (result.end_reason, result.restores, result.cost_usd) == ("max_steps", 1, 0.5)
    assert set(result.aids) == {"reported cost", "rollback"}
    assert server.post("/api/reset")["playthrough"]["scored"]
    assert server.post("/action", actions=["press_a"])["success"]
    left = server.run_folder()
    server.post("/api/reset"), server.post("/api/reset")
    assert verified(left).result.end_reason == "stopped"
    assert len(server.get("/games")["games"]) == 3


def test_a_free_playthrough_goes_on_from_before_its_end(serve):
    server = serve(env_args={"goal": "exit-house"})
    live = play(server, "guide", lambda live: live["end_reason"])
    assert (live["end_reason"], live["result"]["success"]) == ("goal", True)
    live = server.post("/api/rewind", step=1)
    assert (live["end_reason"], live["score"]) == (None, {"reached": 0, "of": 2})
    leave_bedroom(server)
    verified(server.run_folder())
