"""Lists are true; and exports, the map and a phone's screen."""

import pytest
from playwright.sync_api import expect

from tests.server.dashboard.browser import control, expect_disabled, export, press, scrub, walk
from tests.server.dashboard.models import MARKUP
from tests.server.helpers import leave_bedroom, play

pytestmark = pytest.mark.slow

PHONE = {"width": 375, "height": 667}


def answer(page, text):
    page.locator("#answer").fill(text)
    page.keyboard.press("Enter")


def test_a_save_is_listed_once_and_can_be_renamed(server, visit):
    for way in ("left", "down"):
        walk(server, way)
        server.post("/save", name="Twice")
    walk(server, "right")
    page = visit(server, expected="409")
    page.locator("#tab-checkpoints").click()
    saves = page.locator(".checkpoints [data-reason=request]")
    expect(saves.locator("small")).to_have_text(["save · step 2"])
    page.get_by_label("Checkpoint name").fill("Twice")
    press(page, "Save")
    press(page, "Replace")
    expect(saves.locator("small")).to_have_text(["save · step 3"])
    server.post("/save", name="Taken", step=1)
    press(page, "Rename Twice")
    answer(page, "Taken")
    expect(page.locator("#toast")).to_contain_text("Another save is called 'Taken'")
    press(page, "Rename Twice")
    answer(page, "Once")
    expect(saves.locator("strong")).to_have_text(["Once", "Taken"])


def test_default_names_do_not_repeat_and_a_playthrough_can_be_renamed(server, visit):
    server.post("/api/playthroughs")
    page = visit(server)
    page.locator("#open-library").click()
    expect_disabled(page, "Delete Practice 2", "This playthrough is active")
    press(page, "Delete Practice 1")
    press(page, "Delete", "#question")
    expect(page.locator("#playthroughs tbody tr")).to_have_count(1)
    press(page, "Start", "#library")
    expect(page.locator("#run-name")).to_have_text("Practice 3")
    page.locator("#open-library").click()
    press(page, "Rename Practice 3")
    answer(page, MARKUP)
    expect(page.locator("#playthroughs tbody th")).to_have_text([f"{MARKUP}active", "Practice 2"])
    expect(page.locator("#run-name")).to_have_text(MARKUP)


def test_a_branch_lists_no_aid_from_after_its_step(server, visit):
    walk(server, "left")
    server.post("/api/actions", actions=["walk_down"], manual=True)
    server.post("/api/rewind", step=1)
    page = visit(server)
    expect(page.locator("#run-kind")).to_contain_text("2 aids")
    scrub(page, 1)
    press(page, "Branch…")
    press(page, "Branch", "#question")
    expect(page.locator("#run-name")).to_have_text("Practice 1 from step 1")
    assert page.locator("#open-library").get_attribute("title").endswith("Aids: branch.")


def test_an_export_has_its_playthroughs_name_and_keeps_its_picture_in_sight(
    server, visit, downloads, tmp_path
):
    server.post("/api/playthroughs", name="Café <b>run</b>")
    play(server, "walker", lambda live: live["turns"] >= 24)
    page = visit(server)
    scrub(page, 22)
    (tmp_path / "export.html").write_text(export(page, downloads), "utf-8")
    phone = page.context.new_page()
    phone.set_viewport_size(PHONE)
    phone.goto((tmp_path / "export.html").as_uri())
    expect(phone).to_have_title("Café <b>run</b>")
    expect(phone.locator("h1")).to_have_text("Café <b>run</b>")
    press(phone, "Play")
    expect(phone.locator("#step")).to_contain_text("Step 22")
    assert phone.evaluate("scrollY") > PHONE["height"]
    for part in ("#screen", "#play", "#timeline > .current"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=0.9)


def test_the_lists_buttons_fit_a_phone(server, visit):
    server.post("/api/playthroughs", name="A rather long name for a playthrough " * 2)
    page = visit(server)
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.locator("#open-library").click()
    for verb in ("Load", "Watch", "Rename", "Delete"):
        expect(control(page, f"{verb} Practice 1")).to_be_in_viewport(ratio=0.99)


def test_the_map_follows_the_step_on_show(server, visit):
    leave_bedroom(server)
    last = server.post("/api/skills/goto_map", name="Fernwick")["step"]
    page = visit(server)
    page.get_by_role("tab", name="Map").click()
    expect(page.locator("#map")).to_contain_text(f"up to step {last}.")
    expect(page.locator("#map img")).to_be_in_viewport()
    scrub(page, 1)
    expect(page.locator("#map")).to_contain_text("up to step 1.")
