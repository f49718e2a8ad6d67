"""A control acts on the playthrough and step on show, once, or else says why it cannot."""

import pytest
from playwright.sync_api import expect

from pokegym.recording.format.run import Run
from tests.server.dashboard.browser import (
    control,
    double_click,
    expect_disabled,
    expect_picture,
    figure,
    launch,
    press,
    scrub,
    walk,
    watch,
)
from tests.server.dashboard.models import AGENTS
from tests.server.helpers import step_of, verified

pytestmark = pytest.mark.slow

SCORED = "PokegymPractice-v0"


def save(page, name):
    page.locator("#tab-checkpoints").click()
    page.get_by_label("Checkpoint name").fill(name)
    press(page, "Save")


def test_save_stores_the_step_on_show(server, visit):
    walk(server, "left")
    picture = server.http.get("/screenshot").content
    walk(server, "down", "right")
    page = visit(server)
    scrub(page, 1)
    save(page, "Earlier")
    expect(page.locator(".checkpoints li", has_text="Earlier")).to_contain_text("step 1")
    assert step_of(server) == 3
    press(page, "Load Earlier")
    expect(figure(page, "Rewinds")).to_have_text("1")
    expect_picture(page, picture)
    verified(server.run_folder())


def test_nothing_moves_the_active_playthrough_while_another_is_on_show(server, visit):
    main = server.post("/api/playthroughs", name="Main")
    walk(server, "left", "down")
    server.post("/api/playthroughs", name="Other")
    page = visit(server)
    watch(page, "Main")
    page.locator("#tab-checkpoints").click()
    for name in ("Launch", "Take control", "Send", "Save", "Upload a state…", "Rewind here"):
        expect_disabled(page, name, "Main is not the active playthrough")
    press(page, "Load it")
    expect(page.locator("#position")).to_have_text("Live")
    scrub(page, 1)
    for name in ("Launch", "Take control"):
        expect_disabled(page, name, "Step 1 is on show")
    press(page, "Go live")
    with page.expect_request(f"**/api/agents/launch?playthrough={main['id']}"):
        launch(page, "three turns")
    expect(page.locator("#turn-count")).to_have_text("3")


def test_a_rewind_that_is_confirmed_after_a_switch_does_nothing(server, visit):
    server.post("/api/playthroughs", env=SCORED)
    walk(server, "left", "down")
    first, page = server.run_folder(), visit(server, expected="409")
    scrub(page, 1)
    press(page, "Rewind here")
    server.post("/api/playthroughs", name="Other")
    walk(server, "left", "down")
    expect(page.locator(".banner")).to_contain_text("The active playthrough is Other")
    press(page, "Rewind", "#question")
    expect(page.locator("#toast")).to_contain_text("now 'Other'. Nothing was done")
    assert (step_of(server), Run(first).steps) == (2, 2)


def test_a_scoring_server_offers_only_what_it_allows(serve, visit):
    server = serve(agents=AGENTS, env_id=SCORED, env_args={"max_steps": 3})
    walk(server, "left")
    server.post("/save", name="One")
    page = visit(server)
    page.locator("#tab-checkpoints").click()
    for name in ("Branch…", "Branch One"):
        expect_disabled(page, name, "Start the server without an env id")
    expect_disabled(page, "Upload a state…", "loads only its own saves")
    for agent, view in {"uniform": "options", "hosted": "skills"}.items():
        page.locator("#launch-agent").select_option(agent)
        expect_disabled(page, "Launch", f"{agent} plays with {view}")
    walk(server, "down", "right")
    for name in ("Launch", "Load One", "Take control", "Send"):
        expect_disabled(page, name, "The episode is over. Start a new playthrough.")


@pytest.mark.parametrize(("agent", "view"), [("uniform", "options"), ("three turns", "skills")])
def test_a_new_scored_playthrough_takes_the_agents_view(serve, visit, agent, view):
    server = serve(agents=AGENTS, env_id=SCORED)
    page = visit(server)
    launch(page, agent)
    expect(page.locator(".banner")).to_contain_text("The episode is over. Max turns")
    assert verified(server.run_folder()).manifest.track.view == view
    page.locator("#launch-game").select_option("Practice")
    launch(page, "guide")
    expect(page.locator("#score")).to_have_text("8 of 8")
    assert Run(server.run_folder()).manifest.track.view == "buttons"


def test_a_double_click_does_a_thing_once(server, visit):
    walk(server, "left")
    server.post("/save", name="One")
    page = visit(server)
    page.locator("#tab-checkpoints").click()
    double_click(page, "Load One")
    expect(page.locator("#toast")).to_contain_text("back at step 1")
    places = {name: control(page, name).bounding_box() for name in ("Launch", "Stop")}
    for name, status in {"Launch": "running", "Pause": "paused", "Stop": "stopped"}.items():
        double_click(page, name)
        expect(page.locator("#agent-status")).to_have_text(f"walker {status}")
        assert places == {name: control(page, name).bounding_box() for name in places}
    lines = server.get("/api/agents/log")["text"]
    assert [lines.count(word) for word in ("Launching", "Paused", "Resumed")] == [1, 1, 0]
    assert server.get("/api/status")["stats"]["restores"] == 1
