"""The page as a whole: the keyboard, playthroughs, restarts and its size."""

import json
import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from pokegym.recording.format.run import Run
from tests.server.dashboard.browser import OUTAGE, expect_picture, figure, launch, press

pytestmark = pytest.mark.slow


def tab_to(page, selector):
    for _ in range(60):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {selector}")


def test_the_keyboard_alone_launches_reads_steers_and_rewinds(server, visit):
    page = visit(server)
    keys = page.keyboard
    tab_to(page, "#launch")
    keys.press("Enter")
    expect(page.locator(".turn").nth(1)).to_be_attached()
    expect(page.locator("#pause")).to_be_enabled()
    keys.press("p")
    expect(page.locator("#agent-status")).to_have_text("walker paused")
    tab_to(page, "#turns")
    for key in ("ArrowUp", "Home", "ArrowDown", "Enter"):
        keys.press(key)
    expect(page.locator(".turn[data-number='2']")).to_contain_text("Observation")

    keys.press("/")
    keys.type("go p1, m2.")  # each a shortcut, but not in a box
    keys.press("Enter")
    expect(page.locator(".event[data-kind=instruction]")).to_contain_text("go p1, m2.")
    for key in ("Escape", "1", "ArrowRight"):
        keys.press(key)
    expect(page.locator("#context")).to_contain_text("Recent turns")
    keys.press("?")
    expect(page.locator("#help")).to_contain_text("Grid overlay")
    for key in ("Escape", "t", "Home", "ArrowRight"):
        keys.press(key)
    expect(page.locator("#position")).to_have_text("Step 1")
    tab_to(page, "#rewind")
    keys.press("Enter")
    expect(figure(page, "Rewinds")).to_have_text("1")


def test_manual_control_is_recorded_in_order_and_the_grid_shows(server, visit):
    page = visit(server)
    launch(page, "walker")
    expect(page.locator(".turn").first).to_be_attached()
    press(page, "Take control")
    expect(page.locator("#agent-status")).to_have_text("walker paused")
    expect(page.locator("#stage")).to_be_focused()
    for key in ("ArrowDown", "Enter", "z", "x", "Backspace"):
        page.keyboard.press(key)
    press(page, "Up", "#pad")
    expect(page.locator("#move")).to_have_text("Pressed UP")
    run = Run(next(server.folder.rglob("log.jsonl")).parent)
    pressed = [run.log.move(step)["buttons"] for step in range(run.steps - 5, run.steps + 1)]
    assert pressed == ["DOWN", "START", "B", "A", "SELECT", "UP"]
    assert "manual control" in run.manifest.aids

    page.keyboard.press("g")
    expect_picture(page, server.http.get("/screenshot/grid").content)
    press(page, "Grid")
    expect_picture(page, server.http.get("/screenshot").content)
    press(page, "Resume")
    expect(page.locator("#pad")).to_be_hidden()


def test_playthroughs_are_begun_loaded_and_deleted(server, visit):
    server.post("/api/actions", actions=["walk_left"])
    first = server.get("/api/dashboard/live")["playthrough"]["name"]
    page = visit(server)
    page.locator("#open-library").click()
    page.locator("#new-name").fill("Exam")
    page.locator("#new-env").select_option("PokegymPractice-v0")
    press(page, "Start", "#library")
    expect(page.locator("#open-library")).to_contain_text("ExamPokegymPractice-v0 · scored")
    expect(figure(page, "Steps")).to_have_text("0")

    page.locator("#open-library").click()
    press(page, f"Load {first}")
    expect(figure(page, "Steps")).to_have_text("1")
    page.locator("#open-library").click()
    press(page, "Delete Exam")
    press(page, "Cancel")
    assert len(server.get("/api/playthroughs")["playthroughs"]) == 2
    press(page, "Delete Exam")
    press(page, "Delete", "#question")
    expect(page.locator("#playthroughs tbody th")).to_have_text([f"{first}active"])


def test_the_page_goes_on_after_a_restart_behind_a_token(serve, visit):
    server = serve(token="a-token-for-the-test")
    page = visit(server, "/dashboard?token=a-token-for-the-test", expected=OUTAGE)
    server.post("/api/turns", summary="before")
    expect(page.locator(".turn")).to_have_count(1)
    server.close()
    expect(page.locator(".banner")).to_contain_text("not answering")

    port = int(server.url.rpartition(":")[2])
    server = serve(token="a-token-for-the-test", port=port, playthroughs=server.folder)
    server.post("/api/actions", actions=["walk_left"])
    server.post("/api/turns", summary="after")
    expect(page.locator(".turn strong")).to_have_text(["before", "after"])
    expect(page.locator(".banner")).to_have_count(0)
    expect_picture(page, server.http.get("/screenshot").content)


def test_every_panel_fits_a_laptop_with_a_full_party(server, visit):
    live = server.get("/api/dashboard/live")
    statuses = ["asleep", "poisoned", "burned", "frozen", "paralyzed", "fainted"]
    member = {"species": "W" * 10, "nickname": "M" * 10, "level": 100, "hp": 70, "max_hp": 700}
    member |= {"types": ["electric", "fighting"]}
    member |= {"moves": [{"name": "W" * 12, "pp": 40, "max_pp": 64}] * 4}
    live["scene"]["state"]["party"] = [member | {"status": status} for status in statuses]
    page = visit(server)
    page.route_web_socket("**", lambda socket: socket.send(json.dumps({"type": "live", **live})))
    page.reload()
    expect(page.locator(".member .status")).to_have_text(statuses)
    expect(page.locator(".member .meter[data-tone=bad]")).to_have_count(6)
    for width, height in ((1366, 650), (1440, 900)):  # the first is 768 less a browser's bars
        page.set_viewport_size({"width": width, "height": height})
        for part in ("open-help", "stage", "party", "send", "counts", "milestones", "live"):
            expect(page.locator(f"#{part}")).to_be_in_viewport(ratio=0.99)


def test_no_script_parses_markup():
    sinks = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|DOMParser|srcdoc")
    scripts = list(files("pokegym.server").joinpath("dashboard", "js").iterdir())
    assert scripts
    assert [script.name for script in scripts if sinks.search(script.read_text("utf-8"))] == []


def test_the_late_games_state_is_shown(server, visit):
    server.post("/api/skills/goto_map", name="Lab")
    server.post("/api/skills/take_starter", starter=0)
    page = visit(server)
    expect(page.locator(".member")).to_have_count(1)
    page.evaluate("""async () => {
      const { state, update } = await import("/dashboard/js/store.js");
      const now = state.scene.state, plain = { ...now.party[0], item: "BERRY" };
      const weakened = { ...plain, stages: { special_attack: -2 }, conditions: ["seeded"] };
      const battle = { slot: 0, player: weakened, enemy: plain, second_enemy: plain };
      const stored = { nickname: "<b>ZED", species: "MOLE", level: 9, moves: ["DIG"] };
      const boxes = [{ ...stored, box: 0 }, { ...stored, box: 2 }, { ...stored, box: 2 }];
      const safari = { steps: 400, balls: 29 };
      const late = { party: [plain], battle, boxes, safari, travel: "water", dark: true };
      update({ scene: { ...state.scene, state: { ...now, ...late } } });
    }""")
    notes = ["Surfing", "Dark", "Safari: 400 steps, 29 balls"]
    expect(page.locator(".circumstance")).to_have_text(notes)
    expect(page.locator(".member .effect")).to_have_text(["seeded", "special attack -2"])
    expect(page.locator(".member .held")).to_have_text("@ BERRY")
    expect(page.locator("#caption .health")).to_have_count(2)
    page.get_by_role("tab", name="Boxes").click()
    expect(page.locator("#boxes h3")).to_have_text(["Box 1", "Box 3"])
    expect(page.locator("#boxes li")).to_have_text(["<b>ZED MOLE L9 DIG"] * 3)
