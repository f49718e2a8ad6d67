"""The dashboard's controls while a real model behind llama.cpp is slow, or is being tried again."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress

import httpx
import psutil
import pytest
from playwright.sync_api import expect

from pokegym.recording.format.run import Run
from tests.server.dashboard.browser import OUTAGE, export, figure, launch, press, scrub, walk
from tests.server.helpers import PATIENCE, step_of, verified

pytestmark = [pytest.mark.slow, pytest.mark.models]


class LlamaServer:
    """Stalls a call by being suspended, or fails it by being down."""

    def __init__(self, program, model, fault):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.url, self.fault = f"http://127.0.0.1:{port}", fault
        self._words = [program, "-m", model, "--port", str(port), "--jinja", "-t", "1"]
        self._start()

    def break_down(self):
        self._process.suspend() if self.fault == "slow" else self.close()

    def recover(self):
        self._process.resume() if self.fault == "slow" else self._start()

    def close(self):
        with suppress(psutil.NoSuchProcess):
            self._process.kill()
        self._process.wait()

    def _start(self):
        self._process = psutil.Popen(self._words, stderr=subprocess.DEVNULL)
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                if httpx.get(f"{self.url}/health", trust_env=False).is_success:
                    return
            time.sleep(0.1)
        raise AssertionError("llama-server did not start")


@pytest.fixture(params=["slow", "retried"])
def llama(request, monkeypatch):
    program, model = shutil.which("llama-server"), os.environ.get("POKEGYM_GGUF")
    if not (program and model):
        pytest.skip("needs llama-server, and a chat model's file in POKEGYM_GGUF")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = LlamaServer(program, model, request.param)
    yield server
    server.close()


@pytest.fixture
def agents(llama):
    arguments = {"base_url": f"{llama.url}/v1", "head": "choice", "price": "1,1", "retries": 20}
    return json.dumps({"agents": {"model": {"policy": "compatible:m", "policy_args": arguments}}})


@pytest.fixture
def stalled(serve, visit, llama, agents):
    """A server and its page, while the model's first call hangs."""
    server = serve(agents=agents)
    walk(server, "left", "down")
    page = visit(server, expected=OUTAGE)
    launch(page, "model")
    server.until(lambda live: live["stats"]["unconfirmed_usd"] and not live["turns"])
    llama.break_down()
    expect(page.locator("#thinking")).to_be_visible()
    if llama.fault == "retried":
        expect(page.locator(".event[data-kind=retry]").first).to_be_attached()
    return server, page


def plays_on(server, page, llama):
    llama.recover()
    if server.get("/control")["state"] == "stopped":
        launch(page, "model")
    expect(page.locator(".turn").first).to_be_attached()
    press(page, "Stop")
    expect(page.locator("#agent-status")).to_have_text("model stopped")
    return verified(server.run_folder())


def test_stop(stalled, llama):
    server, page = stalled
    step = step_of(server)
    press(page, "Stop")
    expect(page.locator("#thinking")).to_be_hidden()
    expect(page.locator("#reserved")).to_be_visible()
    walk(server, "right")
    assert step_of(server) == step + 1
    plays_on(server, page, llama)


def test_restart(stalled, llama, serve, agents):
    server, page = stalled
    before = server.get("/api/status")
    server.close()
    expect(page.locator("#position")).to_have_text("Offline")
    server = serve(agents=agents, port=int(server.url.rpartition(":")[2]))
    after = server.get("/api/status")
    assert (after["playthrough"], after["step"]) == (before["playthrough"], before["step"])
    assert after["stats"]["unconfirmed_usd"] > 0
    plays_on(server, page, llama)


def test_rewind(stalled, llama):
    server, page = stalled
    scrub(page, 1)
    press(page, "Rewind here")
    expect(figure(page, "Rewinds")).to_have_text("1")
    run = plays_on(server, page, llama)
    assert run.turns()[0]["step"] > run.log.last("restore")["step"]


def test_branch(stalled, llama):
    server, page = stalled
    trunk = server.run_folder()
    scrub(page, 1)
    press(page, "Branch…")
    press(page, "Branch", "#question")
    expect(page.locator("#run-name")).to_contain_text("from step 1")
    assert server.get("/api/status")["stats"]["cost_usd"] == 0
    plays_on(server, page, llama)
    assert verified(trunk).turns() == []


def test_export(stalled, llama, downloads):
    server, page = stalled
    steps = Run(server.run_folder()).steps
    assert f"unfinished after {steps} steps" in export(page, downloads)
    plays_on(server, page, llama)
