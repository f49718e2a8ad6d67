"""What the tests of the routes share."""

import io
import json
import os
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
from PIL import Image
from websockets.sync.client import connect

from pokegym.recording.format.run import Run
from pokegym.recording.replay.verify import verify_run

PATIENCE = 120  # seconds


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)))


def refused(response, status):
    """Returns the detail of a refusal."""
    assert response.status_code == status, response.text
    return response.json()["detail"]


def verified(folder):
    """Returns a run that `pokegym replay --verify` accepts."""
    verdict = verify_run(run := Run(folder))
    assert verdict.ok, verdict.message
    return run


def step_of(server):
    return server.get("/state")["episode"]["step"]


def run_of(server):
    return server.get("/api/status")["playthrough"]["run"]


def leave_bedroom(server):
    assert server.post("/api/skills/goto_map", name="Home")["new_milestones"] == ["leave-bedroom"]


def play(server, agent, until):
    """Lets an agent play until the dashboard's present meets a condition, and stops it."""
    server.post("/api/agents/launch", name=agent)
    live = server.until(lambda live: until(live) or live["agent"]["status"] == "stopped")
    assert live["agent"]["error"] is None
    server.post("/control", state="stopped")
    server.get("/api/observation")  # waits for its last action
    return server.get("/api/dashboard/live")


def socket_of(server, path="/api/dashboard/live", **options):
    url = server.url.replace("http", "ws") + path
    return connect(url, proxy=None, open_timeout=PATIENCE, **options)


def hear(socket, wanted):
    """Returns the next message that is wanted: JSON as a dict, a frame as bytes."""
    while True:
        message = socket.recv(PATIENCE)
        if wanted(message := message if isinstance(message, bytes) else json.loads(message)):
            return message


@contextmanager
def command(*arguments, cwd, **variables):
    """Runs `pokegym serve`, and yields the process and the URL that it prints."""
    words = [sys.executable, "-m", "pokegym", "serve", "--port", "0", *map(str, arguments)]
    options = {"cwd": cwd, "env": os.environ | variables, "text": True}
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options
    ) as child:
        try:
            line = child.stdout.readline()
            assert line.startswith("Dashboard: "), line + child.stderr.read()
            yield child, line.split()[-1]
        finally:
            child.kill()
