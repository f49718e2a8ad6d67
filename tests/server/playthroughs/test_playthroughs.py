"""Playthroughs on disk: restarts, kills, branches and uploads."""

import io
import json
import pickle
import random
import shutil
import threading
import time
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import httpx
import pytest

from pokegym.games.snapshot import Snapshot
from pokegym.server.playthroughs.store import FolderHeldError
from tests.server.helpers import command, leave_bedroom, play, refused, step_of, verified

PRACTICE = "PokegymPractice-v0"
WANTED = [{"tier": "primary", "text": "Get a critter", "done": False}]


def furnish(post):
    """Gives the active playthrough one of everything."""
    post("/api/skills/goto_map", name="Home")
    post("/objectives", objectives=WANTED)
    post("/api/tools", calls=[{"name": "write_note", "arguments": {"text": "Mum is home."}}])
    post("/api/turns", usage={"cost_usd": 0.5})
    post("/save", name="downstairs")


def check_furnished(server):
    scene = server.post("/load", name="downstairs") and server.get("/api/dashboard/live")["scene"]
    assert (scene["objectives"], scene["notes"]) == (WANTED, ["Mum is home."])
    assert (scene["state"]["map_name"], scene["stats"]["cost_usd"]) == ("Home", 0.5)
    assert scene["milestones"][0]["reached"] and scene["milestones"][0]["spent"]["steps"]


@pytest.mark.slow
def test_a_killed_server_comes_back_with_every_playthrough_whole(serve, tmp_path):
    (tmp_path / "agents.yaml").write_text("agents: {guide: guide}")
    arguments = "--game", "Practice", "--playthroughs", tmp_path / "playthroughs", "--pace", "0"
    acknowledged, seen_by_policy = {}, 0
    for round in range(3):
        with (
            command(*arguments, cwd=tmp_path) as (process, url),
            httpx.Client(base_url=url.removesuffix("/dashboard"), timeout=120) as http,
        ):

            def post(path, /, **body):
                return http.post(path, json=body).raise_for_status().json()

            id = post("/api/playthroughs", name=f"round {round}")["id"]
            furnish(post)
            if round == 0:  # in the middle of a policy's play
                post("/api/agents/launch", name="guide")
                while (seen_by_policy := http.get("/state").json()["episode"]["step"]) < 60:
                    time.sleep(0.01)
                acknowledged[id] = seen_by_policy
                process.kill()
                continue
            acknowledged[id] = 0
            threading.Timer(random.uniform(0.2, 0.6), process.kill).start()
            with suppress(httpx.TransportError):  # in the middle of requests of every kind
                while True:
                    acknowledged[id] = post("/api/actions", actions=["press_b"] * 5)["step"]
                    post("/save", name="again")
                    if round == 2:
                        post("/api/playthroughs")
                        post(f"/api/playthroughs/{id}/load")

    server = serve()
    for each in server.get("/api/playthroughs")["playthroughs"]:
        server.post(f"/api/playthroughs/{each['id']}/load")
        if each["id"] in acknowledged:
            assert step_of(server) >= acknowledged.pop(each["id"])
            check_furnished(server)
        server.post("/action", actions=["walk_left"])
        verified(server.run_folder())
    assert not acknowledged


def test_a_restart_goes_on_with_the_last_playthrough_that_fits(serve):
    server = serve()
    first = server.get("/api/dashboard/live")["playthrough"]["id"]
    server.post("/api/playthroughs", name="newer")
    server.post(f"/api/playthroughs/{first}/load")
    leave_bedroom(server)
    before = server.get("/api/dashboard/live")["scene"]
    with pytest.raises(FolderHeldError, match="Another server") as held:
        serve()
    assert held.value.url == server.url
    server.close()

    scored = serve(env_id=PRACTICE)
    assert scored.post("/action", actions=["press_a"])["state_after"]["episode"]["step"] == 1
    refused(scored.http.post(f"/api/playthroughs/{first}/load"), 403)
    scored.close()
    scored = serve(env_id=PRACTICE)
    assert step_of(scored) == 1
    scored.close()
    server = serve()
    server.post(f"/api/playthroughs/{first}/load")
    server.close()
    assert serve().get("/api/dashboard/live")["scene"] == before


def test_a_damaged_or_newer_playthrough_costs_no_other(serve, caplog):
    server = serve()
    whole = server.get("/api/dashboard/live")["playthrough"]["id"]
    newer, cut = (server.post("/api/playthroughs")["id"] for _ in range(2))
    server.close()
    record = server.folder / newer / "playthrough.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"format": 2}))
    (server.folder / cut / "run" / "manifest.json").write_text("{")
    shutil.copytree(server.folder / whole, server.folder / "a copy")

    server = serve()
    assert "newer pokegym" in caplog.text and "manifest.json is damaged" in caplog.text
    assert "damaged" in refused(server.http.post(f"/api/playthroughs/{cut}/load"), 409)
    detail = refused(server.http.post(f"/api/playthroughs/{newer}/load"), 409)
    assert f"{record} is in format 2, from a newer pokegym" in detail
    for id in (whole, "a copy"):
        assert server.post(f"/api/playthroughs/{id}/load")["active"]
    assert record.exists()


@pytest.mark.slow
@pytest.mark.parametrize("at_old_path", ["nothing", "another file", "a file as its folder"])
def test_a_folder_from_another_machine_opens_whole(serve, rom, tmp_path, at_old_path):
    old = tmp_path / "their roms" / "game.gb"
    old.parent.mkdir()
    shutil.copy(rom("Practice").path, old)
    server = serve(rom=old)
    furnish(server.post)
    before = server.get("/api/dashboard/live")["scene"]
    server.close()
    shutil.rmtree(old.parent)
    if at_old_path == "another file":
        old.parent.mkdir()
        old.write_text("Not the game.")
    elif at_old_path == "a file as its folder":
        old.parent.touch()

    server = serve(playthroughs=server.folder.rename(tmp_path / "moved here"))
    assert server.get("/api/dashboard/live")["scene"] == before
    (run,) = server.get("/api/runs")["runs"]
    assert run["has_rom"] and server.http.get(f"/api/runs/{run['id']}/steps/1/frame").is_success
    check_furnished(server)
    server.post(f"/api/runs/{run['id']}/branch", step=2)
    verified(server.run_folder())


def test_a_playthrough_remembers_where_its_rom_was_last(serve, rom, tmp_path):
    for name in ("first.gb", "second.gb"):
        server = serve(rom=shutil.copy(rom("Practice").path, tmp_path / name))
        server.close()
    (record,) = server.folder.glob("*/playthrough.json")
    assert json.loads(record.read_text())["rom"] == str(tmp_path / "second.gb")


def test_a_server_that_scores_takes_up_no_branch_and_no_other_view(serve):
    server = serve()
    own = server.post("/api/playthroughs", env=PRACTICE)
    others = [
        server.post(f"/api/runs/{own['run']}/branch", step=0),
        server.post("/api/playthroughs", env=PRACTICE, view="options"),
    ]
    server.close()
    server = serve(env_id=PRACTICE, env_args={"view": "buttons"})
    assert server.get("/api/playthroughs")["active"] == own["id"]
    for other in others:
        refused(server.http.post(f"/api/playthroughs/{other['id']}/load"), 403)


def test_a_varied_start_lasts_through_an_agent_and_a_restart(serve):
    track = {"env_id": PRACTICE, "env_args": {"start": "route-1", "varied_start": True}, "seed": 2}
    server = serve(**track)
    play(server, "random", lambda live: live["scene"]["step"] > 2)
    folder = server.run_folder()
    server.close()
    server = serve(**track)
    assert server.run_folder() == folder
    verified(folder)


def test_a_reset_replaces_only_an_episode_in_which_nothing_happened(serve):
    server = serve(env_id=PRACTICE)
    server.post("/api/reset", name="paid for")
    server.post("/api/turns", usage={"cost_usd": 0.5})
    server.post("/api/reset", name="next")
    listed = server.get("/api/playthroughs")["playthroughs"]
    assert [each["name"] for each in listed] == ["next", "paid for"]


def test_a_branch_stands_alone(server):
    furnish(server.post)
    first, step = server.get("/api/dashboard/live")["playthrough"], step_of(server)
    server.post("/api/skills/goto_map", name="Lab")
    server.post("/save", name="later")
    refused(server.http.post(f"/api/runs/{first['run']}/branch", json={"step": 999}), 404)
    branch = server.post(f"/api/runs/{first['run']}/branch", step=step, name="other way")
    assert (branch["name"], branch["active"], step_of(server)) == ("other way", True, step)
    server.http.delete(f"/api/playthroughs/{first['id']}").raise_for_status()
    refused(server.http.get(f"/api/runs/{first['run']}"), 404)
    assert [save["name"] for save in server.get("/saves")["saves"]] == ["downstairs"]
    check_furnished(server)
    assert verified(server.run_folder()).manifest.parent.step == step


def test_an_upload_loads_and_is_recorded(server):
    leave_bedroom(server)
    snapshot = Snapshot.load(server.post("/save", name="downstairs")["path"])
    server.post("/api/playthroughs")
    lying = replace(snapshot, episode={"progress": "nonsense", "behind": ["cairn-badge"]})
    for data in (snapshot.emulator_state, lying.to_bytes()):
        status = server.http.post("/api/upload", content=data).raise_for_status().json()
        assert (status["score"]["reached"], status["aids"]) == (1, ["outside state"])
        assert server.get("/state")["map"]["map_name"] == "Home"
    server.post("/action", actions=["walk_down"])
    verified(server.run_folder())


def test_a_bad_upload_is_refused_with_its_cause_and_harms_nothing(server, session, tmp_path):
    class Toucher:
        def __reduce__(self):
            return Path.touch, (tmp_path / "unpickled",)

    with zipfile.ZipFile(archive := io.BytesIO(), "w") as file:
        file.writestr("state.pkl", pickle.dumps(Toucher()))
    own = Snapshot.load(server.post("/save", name="own")["path"])
    with zipfile.ZipFile(bomb := io.BytesIO(own.to_bytes()), "a", zipfile.ZIP_DEFLATED) as file:
        file.writestr("padding", bytes(64 << 20))
    files = {
        "unpacks to more than": bomb.getvalue(),
        "empty": b"",
        "cut short": own.to_bytes()[:-99],
        "no snapshot": archive.getvalue(),
        "of PracticeGBA": Snapshot.take(session("PracticeGBA")).to_bytes(),
        "Cannot load": pickle.dumps(Toucher()),
        "upload": replace(own, emulator_state=own.emulator_state[:999]).to_bytes(),
    }
    for cause, data in files.items():
        assert cause in refused(server.http.post("/api/upload", content=data), 400)
    assert not (tmp_path / "unpickled").exists()
    assert server.post("/api/actions", actions=["walk_left"])["step"] == 1
    verified(server.run_folder())
