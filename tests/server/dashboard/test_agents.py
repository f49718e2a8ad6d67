"""Launching an agent, reading what it does, and steering it."""

import re

import pytest
from playwright.sync_api import expect

from tests.server.dashboard.browser import expect_picture, figure, launch, press, scrub
from tests.server.dashboard.models import MARKUP
from tests.server.helpers import run_of

pytestmark = pytest.mark.slow


def test_a_turn_opens_down_to_the_raw_prompt(server, visit):
    page = visit(server)
    expect(page.locator("#score")).to_have_text("0 of 8")
    launch(page, "three turns")
    expect(page.locator(".turn")).to_have_count(3)
    expect(page.locator("#agent-status")).to_have_text("three turns stopped")
    expect(figure(page, "Cost")).to_have_text("$0.030")
    expect(page.locator("#objectives li > div")).to_have_text(["Win", "Get out", "Stretch"])
    expect_picture(page, server.http.get("/screenshot").content)

    metadata = page.locator(".turn").first
    expect(metadata).to_contain_text("920 tokens · $0.010")
    metadata.locator("summary").click()
    for title, text in {
        "Reasoning": "I will go right.",
        "Tool call": 'press_buttons {"buttons":["right"]}',
        "Result": "Pressed 1 of 1",
        "Observation": "Place: Bedroom",
    }.items():
        expect(metadata.locator(f"section:has(h3:text-is('{title}'))")).to_contain_text(text)
    expect(figure(page, "Input tokens", ".turn")).to_have_text("900")
    expect(metadata.locator("img")).to_have_js_property("naturalWidth", 480)
    for title, text in {"Raw prompt": "name: write_note", "Raw reply": "Off I go."}.items():
        metadata.get_by_text(title).click()
        expect(metadata.locator(".fold", has_text=title).locator("pre")).to_contain_text(text)

    page.get_by_role("tab", name="Context").click()
    expect(page.locator("#context")).to_contain_text("The stairs are near.")
    recent = page.locator("#context section", has_text="Recent turns").locator("li")
    expect(recent).to_have_count(3)
    scrub(page, server.get(f"/api/runs/{run_of(server)}/turns/2")["step"])
    expect(recent).to_have_count(2)


def test_steering_pausing_and_stopping(server, visit):
    page = visit(server)
    launch(page, "walker")
    status = page.locator("#agent-status")
    expect(status).to_have_text("walker running")
    press(page, "Pause")
    expect(status).to_have_text("walker paused")
    assert server.get("/api/dashboard/live")["control"] == "paused"

    page.locator("#instruction").fill("Take the stairs, café")
    page.locator("#instruction").press("Enter")
    expect(page.locator(".event[data-kind=instruction]")).to_contain_text("Take the stairs, café")
    expect(page.locator("#instruction")).to_have_value("")
    press(page, "Resume")
    expect(page.locator("#turns")).to_contain_text("I was told: Take the stairs, café")

    press(page, "Stop")
    expect(status).to_have_text("walker stopped")
    live = server.get("/api/dashboard/live")
    assert live["control"] == "stopped"
    assert "steering" in live["aids"]


def test_an_outside_client_is_paused_stopped_and_started_again(server, visit):
    server.post("/control", state="running")
    page = visit(server)
    expect(page.locator("#agent-status")).to_have_text("Outside client running")
    for label, control in {"Pause": "paused", "Stop": "stopped", "Launch": "running"}.items():
        press(page, label)
        live = server.until(lambda live, control=control: live["control"] == control)
    assert live["agent"]["name"] is None
    page.get_by_label("Pace").select_option("4")
    server.until(lambda live: live["pace"] == 4)


def test_another_game_is_launched_and_its_probabilities_are_bars(server, visit):
    page = visit(server)
    page.locator("#launch-game").select_option("PracticeGBA")
    launch(page, "chooser")
    bars = page.locator(".turn .probability")
    expect(bars.first).to_contain_text("75%")
    expect(bars.nth(1)).to_contain_text("25%")
    expect(bars.nth(1)).to_have_css("--share", "0.25")
    assert server.get("/api/dashboard/live")["playthrough"]["game"] == "PracticeGBA"


def test_a_crashed_agent_shows_as_stopped_with_its_error(server, visit):
    page = visit(server)
    launch(page, "crasher")
    expect(page.locator("#agent-status[data-status=failed]")).to_have_text("crasher stopped")
    expect(page.locator(".banner")).to_contain_text(f"out of ideas {MARKUP}")
    press(page, "Read the log")
    expect(page.locator("#log")).to_contain_text("Traceback")
    expect(page.locator(".planted")).to_have_count(0)


def test_the_panels_follow_the_game_to_its_badge(server, visit):
    page = visit(server)
    launch(page, "guide")
    expect(page.locator("#score")).to_have_text("8 of 8")
    scene = server.until(lambda live: live["agent"]["status"] == "stopped")["scene"]
    state, member = scene["state"], scene["state"]["party"][0]
    expect(page.locator("#place")).to_have_text("Gym")
    expect(figure(page, "Money")).to_have_text(f"{state['money']:,}")
    expect(figure(page, "Pokédex")).to_have_text(f"1 / {len(state['pokedex']['seen'])}")
    expect(figure(page, "Play time")).to_have_text(re.compile(rf":{state['play_time'] % 60:02}$"))
    expect(figure(page, "Steps")).to_have_text(f"{scene['step']:,}")
    expect(page.locator(".badge")).to_have_text(["Cairn"])
    metadata = page.locator(".member")
    expect(metadata.locator(".health small")).to_have_text(f"{member['hp']}/{member['max_hp']}")
    expect(metadata.locator(".tags .tag")).to_have_text(member["types"])
    moves = [f"{move['name']}{move['pp']}/{move['max_pp']}" for move in member["moves"]]
    expect(metadata.locator(".moves li")).to_have_text(moves)

    first, second = (milestone["spent"]["steps"] for milestone in scene["milestones"][:2])
    row = page.locator("#milestones tr", has_text="Exit House")
    expect(row.locator("td").first).to_have_text(str(second - first))
    press(page, "Exit House")
    expect(page.locator("#place")).to_have_text("Fernwick")
    expect(page.locator("#score")).to_have_text("2 of 8")
    expect(metadata).to_have_count(0)


def test_markup_and_odd_values_from_an_outside_agent_stay_text(server, visit):
    server.post("/api/playthroughs", name=MARKUP)
    texts = ("summary", "reasoning", "observation", "prompt", "reply", "result", "model")
    server.post(
        "/api/turns",
        **dict.fromkeys(texts, MARKUP),
        tool_calls=[{"name": MARKUP, "arguments": {MARKUP: [MARKUP]}}],
        probabilities={MARKUP: 1},
        context={MARKUP: [None, {"a": []}, f"{MARKUP}\n{'w' * 500}"]},
    )
    server.post("/api/events", kind="alert", text=MARKUP, category=MARKUP)
    server.post("/objectives", objectives=[{"tier": "primary", "text": MARKUP, "done": True}])
    server.post("/save", name=MARKUP)
    page = visit(server)
    page.locator(".turn summary").click()
    page.get_by_text("Raw prompt").click()
    page.get_by_text("Raw reply").click()
    expect(page.locator(".fold[open] pre")).to_have_text([MARKUP, MARKUP])
    for place in ("#run-name", "#turns", "#narration", "#objectives s"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    for tab in ("context", "checkpoints"):
        page.locator(f"#tab-{tab}").click()
        expect(page.locator(f"#{tab}")).to_contain_text(MARKUP)
    page.locator("#open-library").click()
    expect(page.locator("#playthroughs")).to_contain_text(MARKUP)
    expect(page.locator(".planted, img[src=x]")).to_have_count(0)
    expect(page).to_have_title(f"{MARKUP} · pokegym")
    assert page.evaluate("document.documentElement.scrollWidth") == 1366
