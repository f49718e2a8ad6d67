"""The routes that existing agents speak."""

import base64
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import pytest

from tests.server.helpers import hear, pixels, play, refused, run_of, socket_of, step_of, verified

GAMES = {  # the screen's shape, and the player's cell
    "Practice": ((144, 160), "[A-J][1-9]"),
    "PracticeGBA": ((160, 240), "[A-O][1-9]"),
    "Red": ((144, 160), "E5"),
    "Blue": ((144, 160), "E5"),
    "FireRed": ((160, 240), "H5"),
    "LeafGreen": ((160, 240), "H5"),
}
KEYS = {
    "metadata": "game timestamp frame_count",
    "player": "name rival_name money badges badges_list badge_count position facing play_time "
    "travel strength repel_steps safari towns",
    "pc": "pokemon items",
    "battle": "in_battle type kind enemy second_enemy player partner",
    "dialog": "active text",
    "map": "map_id map_name dark",
    "flags": "has_pokedex has_oaks_parcel pokedex_owned pokedex_seen badges badges_earned "
    "badge_count",
    "collision": "walkable player_cell ascii",
}


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_seen_and_walked_in_the_same_terms(serve, session, game):
    session(game)
    server, (shape, cell) = serve(game=game), GAMES[game]
    assert server.get("/health") == {"status": "ok", "emulator_ready": True}
    state = server.get("/state")
    assert {part: set(state[part]) for part in KEYS} == {k: set(v.split()) for k, v in KEYS.items()}
    assert re.fullmatch(r"\d+:\d\d:\d\d", state["player"]["play_time"])
    label = state["collision"]["player_cell"]
    assert re.fullmatch(cell, label)

    column, row, free = ord(label[0]) - 65, int(label[1:]) - 1, state["collision"]["walkable"]
    way, dx = ("left", -1) if free[row][column - 1] else ("right", 1)
    reply = server.post("/action", actions=[f"walk_{way}"])
    assert (reply["success"], reply["actions_executed"]) == (True, 1)
    assert reply["state_after"]["player"]["position"]["x"] == state["player"]["position"]["x"] + dx

    screen = server.http.get("/screenshot").content
    assert pixels(screen).shape[:2] == shape
    assert base64.b64decode(server.get("/screenshot/base64")["image"]) == screen
    assert pixels(server.http.get("/screenshot/grid?scale=2").content).shape[0] == 2 * shape[0]
    text = server.http.get("/map/ascii").text
    assert "@ you" in text and text == server.http.get("/minimap").text
    verified(server.run_folder())


def test_a_battle_shows_both_sides(server):
    play(server, "guide", lambda live: live["scene"]["score"]["reached"] >= 3)
    server.post("/api/rewind", step=server.get("/api/observation")["milestones"]["get-starter"])
    server.post("/action", actions=["a_until_dialog_end"])
    assert not server.get("/state")["dialog"]["active"]
    server.post("/api/skills/goto_map", name="Route 1")
    server.post("/api/skills/find_battle")
    state = server.get("/state")
    assert (state["battle"]["in_battle"], state["battle"]["type"]) == (True, "wild")
    keys = "species_id species nickname level hp max_hp status types moves stats experience"
    keys += " item ability nature"
    assert set(state["party"][0]) == set(keys.split())
    for side in "enemy", "player":
        assert set(state["battle"][side]) == {*keys.split(), "stages", "conditions"}
    assert (state["battle"]["kind"], state["battle"]["partner"]) == ("wild", None)
    assert set(state["party"][0]["moves"][0]) == {"id", "name", "pp"}


def test_actions_are_trimmed_in_any_case_and_timed_as_asked(server):
    body = b'\xef\xbb\xbf{"actions": [" Press_A ", "WAIT_60", "hold_b_30", "wait_0"], "more": 1}'
    for headers in ({}, {"Content-Type": "application/x-www-form-urlencoded"}):
        assert server.http.post("/action", content=body, headers=headers).json()["success"]
    log = verified(server.run_folder()).log
    moves = [(m["buttons"], m["hold"], m["frames"]) for m in map(log.move, (2, 3))]
    assert (log.steps, log.move(1)["buttons"]) == (6, "A")
    assert moves == [("NONE", 0, 60), ("B", 30, 34)]


def test_a_list_with_one_bad_action_applies_none(server):
    bad = ["jump", "", "press_x", "walk_a", "hold_a", "wait_-1", "wait_3601", "wait_" + "9" * 5000]
    for action in bad:
        response = server.http.post("/action", json={"actions": ["walk_up", action]})
        assert refused(response, 400).startswith("Action 2")
    lists = {"200": ["press_a"] * 201, "36,000": ["wait_3600"] * 11, "list": "press_a"}
    for word, actions in lists.items():
        assert word in refused(server.http.post("/action", json={"actions": actions}), 400)
    assert "not JSON" in refused(server.http.post("/action", content="{actions"), 400)
    latin = '{"actions": ["é"]}'.encode("latin-1")
    assert "not UTF-8" in refused(server.http.post("/action", content=latin), 400)
    assert "JSON object" in refused(server.http.post("/action"), 400)
    assert step_of(server) == 0


def test_concurrent_actions_never_interleave(server):
    def client(number):  # each list waits for a number of frames that is its own
        after = server.post("/action", actions=[f"wait_{number}"] * 10)["state_after"]
        return after["episode"]["step"], step_of(server)

    with ThreadPoolExecutor(12) as pool:
        steps = list(pool.map(client, range(1, 37)))
    log = verified(server.run_folder()).log
    frames = [log.move(step)["frames"] for step in range(1, log.steps + 1)]
    assert [len(list(same)) for _, same in groupby(frames)] == [10] * 36
    assert [frames[after - 1] for after, _ in steps] == list(range(1, 37))
    assert all(seen % 10 == 0 for _, seen in steps)  # nor does a look show half a list


def test_a_save_of_any_name_loads_and_is_no_path(server, tmp_path):
    names = ["before gym", "../../outside", str(tmp_path / "outside"), "C:\\con", "Pokémon"]
    places = {}
    for name, way in zip(names, ("left", "down", "right", "up", "right"), strict=True):
        places[name] = server.post("/action", actions=[f"walk_{way}"])["state_after"]["player"]
        assert server.post("/save", name=name)["path"].startswith(str(server.run_folder()))
    assert not list(tmp_path.rglob("*outside*"))
    saves = server.get("/saves")["saves"]
    assert [save["name"] for save in saves] == names
    assert all(save["size_bytes"] and save["modified"] and save["file"] for save in saves)
    for name in names:
        assert server.post("/load", name=name)["state_after"]["player"] == places[name]
    assert server.post("/load", name=" Poke\u0301mon ")["success"]
    assert "no save 'none'. This playthrough has 'before gym'" in refused(
        server.http.post("/load", json={"name": "none"}), 404
    )
    for name in (" ", "a\0b", "x" * 101):
        refused(server.http.post("/save", json={"name": name}), 400)
    assert verified(server.run_folder()).log.count("restore") == 6


def test_thoughts_and_the_actions_after_them_make_a_turn(server):
    server.post("/action", actions=["walk_up"])
    server.post("/event", type="reasoning", text="The stairs are to the right.")
    server.post("/event", type="decision", text="Go right.")
    server.post("/event", type="key_moment", description="Awake!", category="story")
    server.post("/action", actions=["walk_right"])
    run = f"/api/dashboard/runs/{run_of(server)}"
    (turn,) = server.get(f"{run}/turns")["turns"]
    assert (turn["summary"], turn["reasoning"]) == ("Go right.", "The stairs are to the right.")
    assert server.get(f"{run}/events")["events"][-1]["category"] == "story"
    refused(server.http.post("/event", json={"type": "alert"}), 400)


def test_games_hold_their_objectives_and_conversation(server):
    first = server.get("/games/current")["active"]["id"]
    wanted = [{"tier": "secondary", "text": "Find <b>the</b> lab", "done": False}]
    assert server.post("/objectives", objectives=wanted)["objectives"] == wanted
    assert "Objectives: Find <b>the</b> lab" in server.get("/api/observation")["text"]
    server.post(f"/games/{first}/hermes", hermes_session_id="chat-1")
    refused(server.http.delete(f"/games/{first}"), 400)
    server.post("/action", actions=["press_b"])
    stats = server.get("/games/current")["active"]["stats"]
    assert [stats[key] for key in ("actions", "turns", "blackouts", "saves")] == [1, 0, 0, 0]

    second = server.post("/games/new", name="../two")["game"]
    assert (second["name"], second["objectives"], second["hermes_session_id"]) == (
        "../two",
        [],
        None,
    )
    listed = server.get("/games")
    assert ([g["id"] for g in listed["games"]], listed["active"]) == (
        [second["id"], first],
        second["id"],
    )

    game = server.post(f"/games/{first}/load")["game"]
    assert (game["objectives"], game["hermes_session_id"]) == (wanted, "chat-1")
    assert server.http.delete(f"/games/{second['id']}").json() == {"success": True}
    assert not (server.folder / second["id"]).exists()
    refused(server.http.post(f"/games/{second['id']}/load"), 404)
    refused(server.http.delete("/games/%2E%2E"), 404)


def test_the_socket_tells_of_everything(server):
    with socket_of(server, "/ws") as socket:

        def next_of(kind):
            return hear(socket, lambda message: message["type"] == kind)

        assert hear(socket, bool)["type"] == "connected"
        socket.send("ping")
        assert hear(socket, bool) == {"type": "pong"}
        server.post("/save", name="start")
        server.post("/action", actions=["walk_left"])
        assert next_of("action")["actions"] == ["walk_left"]
        server.post("/load", name="start")
        shown = server.get("/screenshot/base64")
        hear(socket, lambda message: message.get("data") == shown)
        assert next_of("state_update")["state"]["episode"]["restores"] == 1
        server.post("/event", type="alert", text="Low HP")
        assert next_of("alert")["text"] == "Low HP"
        server.post("/control", state="Running")
        assert next_of("control")["state"] == server.get("/control")["state"] == "running"
        server.post("/control", state="paused")
        assert next_of("control")["state"] == "paused"
        call = {"name": "set_objectives", "arguments": {"objectives": ["Get out"]}}
        server.post("/api/tools", calls=[call])
        assert next_of("objectives")["objectives"][0]["text"] == "Get out"
