"""Going back: scrubbing, playing, rewinding, branching, and past runs."""

import json

import pytest
from playwright.sync_api import expect

from pokegym.evaluation.find_policy import find_policy
from pokegym.policies import Policy
from pokegym.recording.attach import seat
from pokegym.recording.rules import Rules, Storage
from pokegym.recording.runner import Runner
from tests.server.dashboard.browser import expect_picture, figure, press, scrub

pytestmark = pytest.mark.slow

WALK = ["walk_left", "walk_down", "walk_right", "walk_right"]


class Talker(Policy):
    def act(self, observation, info):
        return 0

    def observe(self, observation, reward, done, info):
        self.journal.end_turn("wait")


def record(folder, policy, steps, frames=False):
    policy = seat(policy, "PokegymPractice-v0", stall_steps=None)
    with Runner(folder, policy, seed=0, rules=Rules(storage=Storage(frames=frames))) as runner:
        runner.play(lambda: runner.recorder.step >= steps)
    policy.env.close()


@pytest.fixture
def walked(server):
    """Walks about the bedroom, and returns each step's picture and place."""
    moments = []
    for action in [None, *WALK]:
        if action:
            server.post("/api/actions", actions=[action])
        state = server.get("/api/dashboard/live")["scene"]["state"]
        moments.append((server.http.get("/screenshot").content, f"{state['x']}, {state['y']}"))
    assert len({picture for picture, _ in moments}) == len(moments)
    return moments


def expect_moment(page, frozen):
    expect_picture(page, frozen[0])
    expect(page.locator(".place small")).to_contain_text(frozen[1])


def test_scrubbing_and_playing_only_look(server, walked, visit):
    page = visit(server)
    for step in (2, 0, 3):
        scrub(page, step)
        expect_moment(page, walked[step])
    press(page, "One step back")
    expect_moment(page, walked[2])
    page.wait_for_url("**&step=2")
    page.reload()
    expect_moment(page, walked[2])
    press(page, "Play the record")
    expect(page.locator("#position")).to_have_text("Live")
    expect_moment(page, walked[4])
    assert server.get("/api/dashboard/live")["scene"]["step"] == 4


def test_rewinding_and_branching(server, walked, visit):
    page = visit(server)
    trunk = server.get("/api/dashboard/live")["run"]
    scrub(page, 1)
    press(page, "Rewind here")
    expect(page.locator("#position")).to_have_text("Live")
    expect(figure(page, "Rewinds")).to_have_text("1")
    expect_moment(page, walked[1])
    expect(page.locator("#marks [data-type=restore]")).to_have_count(1)

    scrub(page, 3)
    press(page, "Branch…")
    page.locator("#answer").fill("Other way")
    page.keyboard.press("Enter")
    expect(page.locator("#run-name")).to_have_text("Other way")
    expect(page.locator("#steps")).to_have_text("of 3")
    expect_moment(page, walked[3])
    assert server.get(f"/api/dashboard/runs/{trunk}")["steps"] == 5


def test_checkpoints_are_saved_loaded_branched_and_uploaded(server, walked, visit, make, tmp_path):
    page = visit(server, expected="400")
    page.locator("#tab-checkpoints").click()
    page.get_by_label("Checkpoint name").fill("By the bed")
    press(page, "Save")
    metadata = page.locator(".checkpoints li", has_text="By the bed")
    expect(metadata.locator("img")).to_have_js_property("naturalWidth", 80)

    (tmp_path / "notes.state").write_text("not a state")
    page.locator("#upload-file").set_input_files(tmp_path / "notes.state")
    expect(page.locator("#toast[data-tone=bad]")).to_be_visible()
    assert server.get("/api/dashboard/live")["scene"]["step"] == 4
    env = make(start="route-1")
    env.reset(seed=0)
    env.unwrapped.snapshot().save(tmp_path / "far.snapshot")
    with page.expect_file_chooser() as chooser:
        page.wait_for_timeout(500)  # Firefox begins to report choosers a moment later
        press(page, "Upload a state…")
    chooser.value.set_files(tmp_path / "far.snapshot")
    expect(page.locator("#place")).to_have_text("Route 1")

    press(page, "Load By the bed")
    expect_moment(page, walked[4])
    press(page, "Branch By the bed")
    press(page, "Branch", "#question")
    expect(page.locator("#run-name")).to_contain_text("from step 4")
    expect(page.locator("#steps")).to_have_text("of 4")


def test_a_run_with_frames_opens_without_its_rom(server, visit):
    folder = server.runs / "film"
    record(folder, find_policy("guide"), 20, frames=True)
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["machine"]["rom_sha1"] = "0" * 40
    (folder / "manifest.json").write_text(json.dumps(manifest))
    page = visit(server)
    page.locator("#open-library").click()
    page.locator("#runs").get_by_role("button", name="Watch").click()
    expect(page.locator("#position")).to_have_text("Step 20")
    scrub(page, 1)
    expect_picture(page, sorted((folder / "frames").iterdir())[1].read_bytes())
    expect(page.locator("#place")).to_contain_text("Bedroom")
    expect(page.locator("#party")).to_contain_text("needs its ROM")
    expect(page.locator("#branch")).to_be_disabled()
    expect(page.locator("#send")).to_be_disabled()


def test_a_long_run_is_read_a_page_at_a_time(server, visit):
    record(server.runs / "long", Talker(), 300)
    run = next(row for row in server.get("/api/runs")["runs"] if not row["playthrough"])
    page = visit(server, f"/dashboard#run={run['id']}")
    numbers, current = page.locator(".turn .number"), page.locator(".turn[aria-current=true]")
    expect(current).to_have_attribute("data-number", "300")
    scrub(page, 150)
    expect(current).to_have_attribute("data-number", "150")
    expect(current).to_be_in_viewport()
    expect(numbers).to_have_text([str(number) for number in range(131, 171)])
    for label in ("130 earlier", "90 earlier", "50 earlier", "10 earlier"):
        press(page, label, "#turns")
    expect(numbers).to_have_text([str(number) for number in range(1, 121)])
    press(page, "180 later", "#turns")
    expect(numbers).to_have_text([str(number) for number in range(41, 161)])


def test_an_open_card_stays_put_while_turns_arrive(server, visit):
    for _ in range(20):
        server.post("/api/turns", summary="wait", reasoning="Nothing to do.")
    page = visit(server)
    metadata = page.locator(".turn[data-number='19']")
    metadata.locator("summary").click()
    expect(metadata.locator("h3").first).to_have_text("Reasoning")
    top = metadata.bounding_box()["y"]
    for _ in range(130):
        server.post("/api/turns", summary="wait")
    expect(page.locator("#turn-count")).to_have_text("150")
    assert metadata.bounding_box()["y"] == top
    page.locator("#turns").get_by_role("button", name="newer").click()
    expect(page.locator(".turn[data-number='150']")).to_be_in_viewport()
