"""Looking at live and past runs."""

import json
import shutil

import pytest

from pokegym.evaluation.find_policy import find_policy
from pokegym.recording.attach import attached
from pokegym.recording.format.run import Run
from pokegym.recording.replay.player import Replay
from pokegym.recording.rules import Rules, Storage
from pokegym.recording.runner import Runner
from tests.server.helpers import leave_bedroom, pixels, refused, run_of, step_of, verified


def record(folder, turns=12, frames=False):
    rules = Rules(max_turns=turns, storage=Storage(frames=frames))
    with (
        attached(find_policy("stand-in:uniform"), "PokegymPractice-v0") as policy,
        Runner(folder, policy, seed=1, rules=rules) as episode,
    ):
        episode.play()
    return Run(folder)


def urls(run):
    """Returns a run's place among the stable routes, and among the dashboard's."""
    return f"/api/runs/{run}", f"/api/dashboard/runs/{run}"


def found(server, name):
    row = next(row for row in server.get("/api/runs")["runs"] if row["name"] == name)
    return row, *urls(row["id"])


def test_each_step_of_a_live_run_is_as_it_was_shown(server):
    (url, own), shown = urls(run_of(server)), []

    def look():
        scene = server.get("/api/dashboard/live")["scene"]
        shown.append((scene, server.http.get("/screenshot").content))
        assert server.get(f"{own}/steps/{scene['step']}") == scene  # the index follows the run

    look()
    leave_bedroom(server)
    server.post("/objectives", objectives=[{"tier": "primary", "text": "Go out"}])
    look()
    server.post("/api/rewind", step=1)
    look()
    server.post("/action", actions=["walk_down", "press_start"])
    look()
    server.post("/api/rewind", step=shown[1][0]["step"])
    look()
    assert [scene["score"]["reached"] for scene, _ in shown] == [0, 1, 0, 0, 1]
    assert [len(scene["objectives"]) for scene, _ in shown] == [0, 1, 0, 0, 1]
    for scene, screen in shown[::-1]:
        assert server.get(f"{own}/steps/{scene['step']}") == scene
        assert server.http.get(f"{url}/steps/{scene['step']}/frame").content == screen
    detail = server.get(own)
    assert [mark["name"] for mark in detail["marks"]] == ["leave-bedroom", "rewind", "rewind"]
    for checkpoint in detail["checkpoints"]:
        thumbnail = server.http.get(f"{own}/steps/{checkpoint['step']}/thumbnail")
        assert pixels(thumbnail.content).shape[:2] == (72, 80)
    refused(server.http.get(f"{own}/steps/{step_of(server) + 1}"), 404)


def test_an_evaluation_is_paged_scrubbed_and_branched(server):
    run = record(server.runs / "eval" / "episodes" / "1")
    row, url, own = found(server, "eval/episodes/1")
    assert (row["turns"], row["folder"], row["has_rom"]) == (12, str(run.folder), True)

    def numbers(**query):
        page = server.get(f"{own}/turns", **query)
        return page["total"], [turn["number"] for turn in page["turns"]]

    fifth = server.get(f"{url}/turns/5")
    assert fifth == run.turns()[4] and "request" in fifth["events"][0]
    assert numbers(start=-2) == (12, [11, 12])
    assert numbers(start=3, limit=2) == (12, [4, 5])
    assert numbers(start=-2, until_step=fifth["step"]) == (5, [4, 5])
    assert {event["kind"] for event in server.get(f"{own}/events")["events"]} == {"milestone"}
    assert server.get(f"{own}/steps/{fifth['step']}")["context"]["turn"] == 5
    with Replay(run) as replay:
        assert (
            pixels(server.http.get(f"{url}/steps/9/frame").content) == replay.frame(9).picture
        ).all()
    assert pixels(server.http.get(f"{url}/steps/9/frame?grid=true").content).shape == (576, 640, 3)
    for name in ("..%2Fmanifest.json", "%00.png", "x" * 300 + ".png"):
        refused(server.http.get(f"{url}/pictures/{name}"), 404)

    branch = server.post(f"{url}/branch", step=fifth["step"])
    assert (branch["scored"], branch["view"]) == (True, "options")
    server.post("/api/options", id=server.get("/api/options")["options"][0]["id"])
    server.post("/api/rewind", step=3)
    assert verified(server.run_folder()).manifest.parent.policy.name == "stand-in:uniform"

    shutil.rmtree(run.folder)
    record(run.folder, turns=2)
    assert numbers() == (2, [1, 2])


def test_milestones_on_the_way_to_a_goal_of_ones_own_count_for_the_whole_game(serve):
    server = serve(env_id="PokegymPractice-v0", env_args={"goal": "level-8", "view": "skills"})
    leave_bedroom(server)
    status, scene = server.get("/api/status"), server.get("/api/dashboard/live")["scene"]
    assert status["score"] == {"reached": 0, "of": 1}
    assert status["game_score"] == {"reached": 1, "of": 8}
    listed = [(each["name"], each["counts"]) for each in scene["milestones"]]
    assert listed == [("leave-bedroom", False), ("level-8", True)]


@pytest.mark.parametrize("frames", [True, False])
def test_a_run_opens_without_its_rom(server, frames):
    run = record(server.runs / "theirs", turns=4, frames=frames)
    with Replay(run) as replay:
        last = replay.frame(run.steps)
    manifest = json.loads((run.folder / "manifest.json").read_text())
    manifest["machine"]["rom_sha1"] = "0" * 40
    (run.folder / "manifest.json").write_text(json.dumps(manifest))

    row, url, own = found(server, "theirs")
    assert (row["has_rom"], row["has_frames"]) == (False, frames)
    scene = server.get(f"{own}/steps/{run.steps}")
    assert (scene["state"], scene["stats"]["turns"]) == (None, 4)
    assert scene["score"]["reached"] == run.result.score > 0
    frame = server.http.get(f"{url}/steps/{run.steps}/frame")
    if frames:
        assert (pixels(frame.content) == last.picture).all()
        assert scene["caption"]["place"].startswith(last.state.map_name)
    else:
        assert "another ROM" in refused(frame, 409)
    assert "another ROM" in refused(server.http.post(f"{url}/branch", json={"step": 1}), 409)
    assert len(list(server.folder.glob("*/run"))) == 1


def test_a_playthrough_that_stores_frames_goes_on_storing_them(serve):
    serve(frames=True).close()
    server = serve()
    server.post("/action", actions=["walk_left"])
    assert Run(server.run_folder()).has_frames


def test_a_damaged_run_is_refused_and_hides_no_other(server):
    run = record(server.runs / "whole", turns=2)
    for name in ("cut", "altered"):
        shutil.copytree(
            run.folder, server.runs / name, ignore=shutil.ignore_patterns("checkpoints")
        )
    (server.runs / "cut" / "manifest.json").write_text("{")
    log = server.runs / "altered" / "log.jsonl"
    log.write_text(log.read_text().replace('"hold":8', '"hold":7', 1))
    assert {row["name"] for row in server.get("/api/runs")["runs"]} == {
        "whole",
        "altered",
        "Practice 1",
    }
    _, url, own = found(server, "altered")
    assert "Step 1 differs" in refused(server.http.get(f"{url}/steps/2/frame"), 409)
    assert server.get(f"{own}/steps/0")["step"] == 0
