"""The page shows what is going on; and in manual control, nobody else plays."""

import re

import pytest
from playwright.sync_api import expect

from pokegym.recording.format.run import Run
from tests.server.dashboard.browser import (
    OUTAGE,
    control,
    expect_disabled,
    figure,
    launch,
    press,
    scrub,
    walk,
    watch,
)
from tests.server.helpers import PATIENCE, refused, step_of, verified

pytestmark = pytest.mark.slow


def take_control(page):
    press(page, "Take control")
    expect(page.locator("#pad")).to_be_visible()


def test_the_keys_play_after_a_click_on_another_control(server, visit):
    page = visit(server)
    take_control(page)
    press(page, "Grid")
    page.keyboard.press("ArrowLeft")
    page.locator("#pace").focus()
    page.keyboard.press("ArrowUp")
    page.locator("#tab-turns").click()
    page.keyboard.press("ArrowRight")
    page.locator("#grid").focus()
    page.keyboard.press("Enter")
    expect(page.locator("#move")).to_have_text("Pressed START")
    run = Run(server.run_folder())
    assert [run.log.move(step)["buttons"] for step in (1, 2, 3)] == ["LEFT", "UP", "RIGHT"]
    assert server.get("/api/status")["pace"] == 0
    expect(page.locator("#grid")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Instruction", exact=True).press_sequentially("x z")
    expect(page.locator("#instruction")).to_have_value("x z")


def test_taking_control_drops_the_turn_of_a_thinking_model(server, visit, thinker):
    page = visit(server)
    launch(page, "thinker")
    assert thinker.asked.wait(PATIENCE)
    take_control(page)
    page.keyboard.press("ArrowDown")
    expect(page.locator("#move")).to_have_text("Pressed DOWN")
    thinker.may_answer.set()
    page.keyboard.press("x")
    expect(page.locator("#move")).to_have_text("Pressed A")
    expect(page.locator("#agent-status")).to_have_text("thinker paused")
    assert (step_of(server), server.get("/api/status")["stats"]["turns"]) == (2, 0)
    press(page, "Resume")
    expect(page.locator(".turn").first).to_be_attached()
    press(page, "Stop")
    expect(page.locator("#agent-status")).to_have_text("thinker stopped")
    verified(server.run_folder())


def test_a_rewind_does_not_wait_for_a_thinking_model_which_then_plays_on(server, visit, thinker):
    walk(server, "left", "down")
    page = visit(server)
    launch(page, "thinker")
    assert thinker.asked.wait(PATIENCE)
    scrub(page, 1)
    press(page, "Rewind here")
    expect(figure(page, "Rewinds")).to_have_text("1")
    thinker.may_answer.set()
    expect(page.locator(".turn").first).to_be_attached()
    server.post("/control", state="stopped")
    assert verified(server.run_folder()).turns()[0]["step"] == 4


def test_no_client_or_other_tab_moves_the_game_until_the_page_lets_go(server, visit):
    server.post("/save", name="Start")
    server.post("/control", state="running")
    page, other = visit(server), visit(server)
    page.bring_to_front()
    take_control(page)
    for path, body in {
        "/action": {"actions": ["walk_left"]},
        "/api/actions": {"actions": ["walk_left"], "manual": True},
        "/api/skills/goto_map": {"name": "Home"},
        "/load": {"name": "Start"},
        "/api/reset": {},
        "/control": {"state": "running"},
    }.items():
        assert "A person is playing" in refused(server.http.post(path, json=body), 409)
    assert (step_of(server), server.get("/control")["state"]) == (0, "paused")
    other.bring_to_front()
    expect_disabled(other, "Resume", "Another tab is in manual control")
    take_control(other)
    expect(page.locator("#pad")).to_be_hidden()
    other.close()
    server.until(lambda live: live["held_by"] is None)
    walk(server, "left")


def test_thinking_an_instruction_and_a_reservation_are_shown(server, visit, thinker):
    page = visit(server)
    launch(page, "thinker")
    expect(page.locator("#thinking")).to_have_text(re.compile(r"Thinking for \d+ s"))
    expect(page.locator("#reserved")).to_contain_text("reserved for unanswered calls")
    expect(figure(page, "Cost")).to_have_text("$0")
    page.locator("#instruction").fill("Go up")
    press(page, "Send")
    expect(page.locator("#waiting")).to_have_text("Waits for a model: Go up")
    thinker.may_answer.set()
    expect(page.locator("#turns")).to_contain_text("I was told: Go up")
    press(page, "Pause")
    for part in ("#waiting li", "#reserved"):
        expect(page.locator(part)).to_have_count(0)
    expect(page.locator("#thinking")).to_be_hidden()


def test_an_answer_that_arrives_after_newer_news_leaves_no_old_step_on_show(server, visit, thinker):
    page = visit(server)
    page.evaluate(
        """() => {
          const ask = window.fetch;
          window.fetch = async (url, options) => {
            const response = await ask(url, options);
            if (url === "/api/dashboard/live") await new Promise((go) => (window.deliver = go));
            return response;
          };
        }"""
    )
    launch(page, "thinker")
    while not page.evaluate("Boolean(window.deliver)"):
        page.wait_for_timeout(50)
    server.post("/control", state="stopped")
    walk(server, "left")
    expect(figure(page, "Steps")).to_have_text("1")
    page.evaluate("window.deliver()")
    expect(control(page, "Launch")).to_be_enabled()
    expect(figure(page, "Steps")).to_have_text("1")


def test_watching_the_run_on_show_keeps_its_panels(server, visit):
    server.post("/api/playthroughs", name="Main")
    walk(server, "left")
    server.post("/api/playthroughs")
    page = visit(server)
    for _ in range(2):
        watch(page, "Main")
        expect(page.locator("#place")).to_have_text("Bedroom")
        expect(page.locator("#position[data-status=paused]")).to_have_text("Step 1")


def test_a_restart_shows_the_same_end_and_pace_and_no_old_outage(serve, visit):
    flags = {"env_id": "PokegymPractice-v0", "env_args": {"max_steps": 2}, "pace": None}
    server = serve(**flags)
    page = visit(server, expected=OUTAGE)
    page.get_by_label("Pace").select_option("8")
    server.until(lambda live: live["pace"] == 8)
    walk(server, "left", "down")
    before = server.get("/api/status")
    server.close()
    expect(page.locator(".banner").first).to_contain_text("not answering")
    page.locator("#open-library").click()
    expect(page.locator("#toast")).to_contain_text("does not answer")

    server = serve(**flags, port=int(server.url.rpartition(":")[2]))
    assert server.get("/api/status") == before
    expect(page.locator("#playthroughs tbody tr")).to_have_count(1)
    assert page.locator("#toast").text_content() == ""
    expect(page.locator(".banner")).to_have_text(["The episode is over. Max steps after 2 steps."])
    expect(page.get_by_label("Pace")).to_have_value("8")
