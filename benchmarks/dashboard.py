"""The dashboard in headless Chromium: opening a long run, and the live picture's rate.

python benchmarks/dashboard.py open FOLDER    # any run, such as from `benchmarks/server.py record`
python benchmarks/dashboard.py frames Red
"""

import argparse
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from harness import hardware, print_table, spread
from playwright.sync_api import Browser, Page, sync_playwright
from server import server

from pokegym.recording.export.frames import after_checkpoints, every_nth
from pokegym.recording.export.page import page as export_page
from pokegym.recording.format.run import Run
from pokegym.server.history.open_run import run_id

_COUNT_FRAMES = """
window.drawn = 0;
const { drawImage } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.drawImage = function (...given) {
  window.drawn += 1;
  drawImage.apply(this, given);
};
"""


def new_page(browser: Browser) -> Page:
    """Returns a laptop's page with an empty cache, which counts the frames that it draws."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(_COUNT_FRAMES)
    return page


def until_shown(page: Page, step: int, has_turns: bool, go: Callable[[], object]) -> float:
    """Returns the seconds until a step's picture, state and any turn are all on the page."""
    shown = """([step, drawn, hasTurns]) => new Promise(function look(done) {
      const moment = document.querySelector("#position[data-status=paused]")?.textContent;
      const turn = document.querySelector(".turn[aria-current=true]:not([data-old])");
      const waits = moment !== `Step ${step}` || (hasTurns && !turn) || window.drawn <= drawn;
      if (waits) setTimeout(look, 5, done);
      else requestAnimationFrame(() => done(turn?.setAttribute("data-old", "")));
    })"""
    drawn, began = page.evaluate("window.drawn ?? 0"), time.perf_counter()
    go()
    page.evaluate(shown, [f"{step:,}", drawn, has_turns])
    return time.perf_counter() - began


def open_run(browser: Browser, folder: Path, rounds: int) -> None:
    """Times a run's address in a new page of a new server, a jump within it, and its export."""
    run, opened, jumped, exported = Run(folder), [], [], []
    turns = run.log.count("turn") > 0

    def measure(page: Page, url: str, middle: int) -> None:
        opened.append(until_shown(page, run.steps, turns, lambda: page.goto(url)))
        jumped.append(until_shown(page, middle, turns, lambda: page.fill("#scrubber", str(middle))))

    for number in range(rounds):
        with server("--game", "Practice", "--runs", str(folder)) as http, new_page(browser) as page:
            url = http.base_url.join(f"/dashboard#run={run_id(folder)}")
            measure(page, str(url), run.steps * (number + 1) // (rounds + 2))
        began = time.perf_counter()
        export_page(run, after_checkpoints(run, every_nth(run, 0, None, None, 1_000)))
        exported.append(time.perf_counter() - began)
    size = f"{sum(path.stat().st_size for path in folder.rglob('*')) / 1e6:.1f} MB"
    facts = run.manifest.machine.game, f"{run.log.count('turn'):,}", f"{run.steps:,}", size
    print_table(
        ["Game", "Turns", "Steps", "Size", "s to open", "s to scrub to a far step", "s to export"],
        [[*facts, spread(opened, 2), spread(jumped, 2), spread(exported, 1)]],
    )


def frames(browser: Browser, game: str, rounds: int) -> tuple[str, str, str]:
    """Counts the pictures drawn while the player walks to and fro, at the default pace."""
    rates = []
    with server("--game", game) as http, new_page(browser) as page:
        http.post("/api/pace", json={"pace": 2})
        http.post("/control", json={"state": "running"})
        page.goto(str(http.base_url))
        for _ in range(rounds + 1):
            before, began = page.evaluate("[drawn, performance.now()]")
            http.post("/api/actions", json={"actions": ["walk_left", "walk_right"] * 8})
            after, ended = page.evaluate("[drawn, performance.now()]")
            rates.append(1000 * (after - before) / (ended - began))
    return game, spread(rates[1:]), f"{max(rates[1:]):.0f}"


def main() -> None:
    """Runs one measurement."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["open", "frames"])
    parser.add_argument("names", nargs="+", metavar="FOLDER_OR_GAME")
    parser.add_argument("--rounds", type=int, default=7)
    given = parser.parse_args()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        print(f"{hardware()}, Chromium {browser.version}", end="\n\n")
        if given.what == "frames":
            rows = (frames(browser, game, given.rounds) for game in given.names)
            print_table(["Game", "Frames/s drawn", "Most"], rows)
        else:
            for name in given.names:
                open_run(browser, Path(name), given.rounds)


if __name__ == "__main__":
    main()
