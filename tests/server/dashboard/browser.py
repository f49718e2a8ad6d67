"""Headless Chromium and Firefox, and what the tests do in them."""

import hashlib
import io
import os
import re
import shutil
import time
from contextlib import contextmanager, suppress

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = int(os.environ.get("POKEGYM_BROWSER_PATIENCE_MS", 60_000))
OUTAGE = "ERR_|WebSocket|establish a connection|was interrupted"  # what a browser logs of one
BROWSERS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}
_LOOPBACK_ONLY = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
_FIREFOX_LOOPBACK_ONLY = {"network.proxy.type": 0, "network.dns.disabled": True}


@contextmanager
def launched(name="chromium", downloads=None):
    """Yields one of the system's browsers. Chromium may also be that of `playwright install`."""
    found = filter(None, map(shutil.which, BROWSERS[name]))
    program = os.environ.get(name.upper()) or next(found, None)
    if name == "firefox" and not program:
        pytest.skip("needs Firefox")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        if name == "firefox":  # this channel drives an unpatched Firefox, over WebDriver BiDi
            options = {"channel": "moz-firefox", "firefox_user_prefs": _FIREFOX_LOOPBACK_ONLY}
        else:
            options = {"args": ["--disable-gpu", *_LOOPBACK_ONLY]}
        browser = getattr(playwright, name).launch(
            executable_path=program, downloads_path=downloads, **options
        )
        try:
            yield browser
        finally:
            browser.close()


def control(page, name, within="body"):
    return page.locator(within).get_by_role("button", name=name, exact=True)


def expect_disabled(page, name, reason, within="body"):
    """Checks that a button is disabled, and that its tooltip and a click give the reason."""
    button = control(page, name, within)
    expect(button).to_be_disabled()
    expect(button).to_have_attribute("title", re.compile(re.escape(reason)))
    button.click(force=True)
    expect(page.locator("#toast")).to_contain_text(reason)


def double_click(page, name):
    """The second click comes when the page has taken in the first, and hits what is there then."""
    box = control(page, name).bounding_box()
    with page.expect_response(lambda response: response.request.method == "POST"):
        press(page, name)
    page.wait_for_timeout(400)
    page.evaluate(
        """({ x, y, width, height }) => document
          .elementFromPoint(x + width / 2, y + height / 2)
          .dispatchEvent(new MouseEvent("click", { detail: 2, bubbles: true, cancelable: true }))
        """,
        box,
    )


def export(page, downloads):
    """Returns the text of the file that Export gives. Firefox reports no download to Playwright."""
    before, deadline = set(downloads.iterdir()), time.monotonic() + PATIENCE_MS / 1000
    press(page, "Export")
    while time.monotonic() < deadline:
        page.wait_for_timeout(100)
        for path in set(downloads.iterdir()) - before:
            with suppress(FileNotFoundError):  # a part, which the browser has renamed
                if (data := path.read_bytes()).endswith(b"</html>"):
                    return data.decode()
    raise AssertionError("Nothing was downloaded.")


def watch(page, name):
    page.locator("#open-library").click()
    press(page, f"Watch {name}")
    expect(page.locator("#library")).to_be_hidden()
    expect(page.locator("#run-name")).to_have_text(name)


def walk(server, *ways):
    server.post("/api/actions", actions=[f"walk_{way}" for way in ways])


def press(page, name, within="body"):
    control(page, name, within).click()


def launch(page, agent):
    page.locator("#launch-agent").select_option(agent)
    press(page, "Launch")


def scrub(page, step):
    """Moves the scrubber, and waits until that step is on show."""
    expect(page.locator("#scrubber")).not_to_have_attribute("max", "0")
    page.locator("#scrubber").fill(str(step))
    expect(page.locator("#position[data-status=paused]")).to_have_text(f"Step {step:,}")


def figure(page, label, within="aside"):
    return page.locator(f"{within} dt:text-is('{label}') + dd")


def expect_picture(page, png):
    """Waits until the screen shows this picture, pixel for pixel."""
    image = Image.open(io.BytesIO(png)).convert("RGBA")
    page.evaluate(
        """async ([width, height, wanted, patience]) => {
          const canvas = new OffscreenCanvas(width, height);
          const copy = canvas.getContext("2d", { willReadFrequently: true });
          copy.imageSmoothingEnabled = false;
          for (const end = Date.now() + patience; Date.now() < end; ) {
            copy.drawImage(document.getElementById("screen"), 0, 0, width, height);
            const { data } = copy.getImageData(0, 0, width, height);
            const hash = await crypto.subtle.digest("SHA-1", data);
            if (String(new Uint8Array(hash)) === String(wanted)) return;
            await new Promise((wake) => setTimeout(wake, 100));
          }
          throw new Error("The screen shows another picture.");
        }""",
        [*image.size, list(hashlib.sha1(image.tobytes()).digest()), PATIENCE_MS],
    )
