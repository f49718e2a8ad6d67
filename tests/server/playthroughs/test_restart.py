"""What a restart, a branch and a view that an agent brings leave of a playthrough."""

from pokegym.evaluation.find_policy import find_policy
from pokegym.recording.attach import seat
from pokegym.recording.format.run import Run
from pokegym.recording.runner import Runner
from tests.server.helpers import play, refused, run_of, verified

SCORED = "PokegymPractice-v0"


def active(server):
    return server.get("/api/status")["playthrough"]


def test_a_free_server_goes_on_with_a_branch_of_an_evaluation(serve):
    server = serve()
    policy = seat(find_policy("guide"), SCORED)
    with policy.env, Runner(server.runs / "scored", policy) as runner:
        runner.play(lambda: runner.steps >= 5)
    (run,) = (row for row in server.get("/api/runs")["runs"] if not row["playthrough"])
    branch = server.post(f"/api/runs/{run['id']}/branch", step=3)
    server.close()
    assert branch["scored"] and active(serve()) == branch


def test_a_free_server_does_not_go_on_with_a_scoring_servers_episode(serve):
    serve(env_id=SCORED).close()
    assert not active(serve())["scored"]


def test_a_pace_that_is_given_beats_the_last_one_and_is_not_kept(serve):
    server = serve(pace=None)
    assert server.get("/api/status")["pace"] == 2
    server.post("/api/pace", pace=4)
    for given, pace in (0, 0), (None, 4):
        server.close()
        server = serve(pace=given)
        assert server.get("/api/status")["pace"] == pace


def test_a_view_that_was_asked_for_stays_and_a_reset_has_the_servers(serve):
    server = serve(env_id=SCORED)
    play(server, "uniform", lambda live: live["turns"])
    assert active(server)["view"] == "options"
    server.close()
    server = serve(env_id=SCORED)
    assert active(server)["view"] == "options"
    assert server.post("/api/reset")["playthrough"]["view"] == "buttons"
    server.post("/api/agents/launch", name="uniform")
    assert "view=buttons" in server.until(lambda live: live["agent"]["error"])["agent"]["error"]


def test_a_branch_has_the_agents_aids_and_saves_up_to_its_step(server):
    server.post("/api/actions", actions=["walk_left"])
    server.post("/api/instructions", text="Go on")
    server.post("/save", name="Before", step=0)
    play(server, "guide", lambda live: live["step"] > 3)
    server.post("/save", name="After", step=1)
    server.post("/load", name="Before")
    trunk, last = run_of(server), server.get("/api/status")["step"]
    for step, policy, aids, saves in [
        (0, "server", "branch", ""),
        (1, "outside", "steering branch", "Before"),
        (2, "outside + guide", "steering scripted route branch", "Before"),
        (last, "outside + guide", "steering scripted route rollback branch", "Before After"),
    ]:
        server.post(f"/api/runs/{trunk}/branch", step=step)
        run = verified(server.run_folder())
        assert (run.manifest.policy.name, " ".join(run.manifest.aids)) == (policy, aids)
        assert " ".join(run.saves) == saves
    first, second = (server.post(f"/api/runs/{trunk}/branch", step=3) for _ in range(2))
    assert second["name"] == f"{first['name']} (2)"


def test_a_request_that_names_another_playthrough_does_nothing(server):
    old = active(server)
    server.post("/api/playthroughs")
    for path, body in {
        "/save": {"name": "a"},
        "/control": {"state": "running"},
        "/api/actions": {"actions": ["walk_left"]},
        "/api/agents/launch": {"name": "guide"},
        "/api/instructions": {"text": "a"},
        "/api/rewind": {"step": 0},
        "/api/upload": {},
    }.items():
        reply = server.http.post(path, json=body, params={"playthrough": old["id"]})
        assert "Nothing was done" in refused(reply, 409)
    assert server.get("/control")["state"] == "stopped"
    assert Run(server.run_folder()).steps == 0 and not server.get("/saves")["saves"]


def test_an_export_is_titled_by_its_playthrough(server, cli, tmp_path):
    server.post("/api/actions", actions=["walk_left"])
    server.post(f"/api/playthroughs/{active(server)['id']}/rename", name="A <walk>")
    assert cli("export", server.folder, "-o", tmp_path / "a.html")[0] == 0
    assert "<title>A &lt;walk&gt;</title>" in (tmp_path / "a.html").read_text()
