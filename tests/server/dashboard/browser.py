"""Headless Chromium, and what the tests do in it."""

import hashlib
import io
import os
import shutil
from contextlib import contextmanager

from PIL import Image
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 60_000
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
_LOOPBACK_ONLY = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@contextmanager
def chromium():
    """Yields the system's Chromium, or else the one that `playwright install` brings."""
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), None)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", *_LOOPBACK_ONLY]
        )
        try:
            yield browser
        finally:
            browser.close()


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name, exact=True).click()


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
