"""What the server costs: the time of GET /state, the price of viewers, and opening a long run.

python benchmarks/server.py state Red
python benchmarks/server.py viewers Red [--grid] [--pace 2]
python benchmarks/server.py record Red FOLDER
python benchmarks/server.py open FOLDER

The server is `pokegym serve` in a process of its own; this process is its clients.
"""

import argparse
import asyncio
import itertools
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
from harness import hardware, print_table, ratios, spread
from websockets.asyncio.client import ClientConnection, connect

from pokegym.evaluation.find_policy import find_policy
from pokegym.policies import Policy
from pokegym.recording.attach import attached
from pokegym.recording.format.run import LOG
from pokegym.recording.rules import Rules
from pokegym.recording.runner import Runner
from pokegym.tasks.table import free_play_id

VIEWERS = 20
TURNS = 10_000
_STALL_SECONDS = 8  # in which the buffers of a viewer that does not read fill up


class Walker(Policy):
    """Walks to and fro in the bedroom, so that the picture changes and every second costs alike."""

    _actions = itertools.cycle([4, 4, 4, 3, 3, 3])

    def act(self, observation: object, info: object) -> int:
        return next(self._actions)


@contextmanager
def server(*arguments: str) -> Iterator[httpx.Client]:
    """Starts a server with an empty folder and no limit to its pace."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "agents.yaml").write_text("agents: {random: random, walker: 'server:Walker'}")
        command = [sys.executable, "-m", "pokegym", "serve", "--port", "0", "--pace", "0"]
        command += ["--playthroughs", folder, "--agents", f"{folder}/agents.yaml", *arguments]
        path = os.environ | {"PYTHONPATH": str(Path(__file__).parent)}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=path) as process:
            try:
                url = process.stdout.readline().split()[-1].removesuffix("/dashboard")
                hooks = {"response": [httpx.Response.raise_for_status]}
                with httpx.Client(base_url=url, timeout=60, event_hooks=hooks) as http:
                    yield http
            finally:
                process.terminate()


def launch(http: httpx.Client, agent: str = "random") -> None:
    """Has an agent play as fast as it can."""
    http.post("/api/agents/launch", json={"name": agent})
    while (status := http.get("/api/status").json()["agent"])["status"] == "starting":
        time.sleep(0.1)
    if status["error"]:
        sys.exit(status["error"])


def state(game: str, requests: int) -> None:
    """Times GET /state from the client's side."""

    def row(name: str, before: object = None) -> tuple[str, str, str]:
        times = []
        for _ in range(requests):
            if before:
                http.post("/action", json={"actions": before})
            began = time.perf_counter()
            http.get("/state")
            times.append((time.perf_counter() - began) * 1000)
        return name, spread(times, 1), f"{statistics.quantiles(times, n=100)[-1]:.1f}"

    with server("--game", game) as http:
        rows = [row("after an action", ["wait_1"])]
        launch(http)
        rows.append(row("while a policy plays at full speed"))
    print_table([f"GET /state, {game}", "ms", "99th percentile"], rows)


async def join(http: httpx.Client, buffer: int = 1 << 20) -> ClientConnection:
    """Returns a viewer whose socket holds so many bytes."""
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
    line.connect((http.base_url.host, http.base_url.port))
    url = http.base_url.copy_with(scheme="ws", path="/api/dashboard/live")
    return await connect(str(url), sock=line, ping_interval=None)


async def viewers(game: str, pace: str, grid: bool, rounds: int, seconds: float) -> None:
    """Lets two servers play in turns, one alone and one with viewers, and compares their speed."""
    frames = [0]

    async def count(viewer: ClientConnection) -> None:
        async for message in viewer:
            frames[0] += isinstance(message, bytes)

    def play(http: httpx.Client) -> tuple[float, float]:
        def look() -> tuple[int, int, float]:
            return http.get("/state").json()["episode"]["step"], frames[0], time.perf_counter()

        http.post("/control", json={"state": "running"})
        time.sleep(0.1)
        before = look()
        time.sleep(seconds)
        steps, shown, taken = (b - a for a, b in zip(before, look(), strict=True))
        http.post("/control", json={"state": "paused"})
        return steps / taken, shown / taken

    arguments = "--game", game, "--pace", pace
    with server(*arguments) as lone, server(*arguments) as http, ExitStack() as sockets:
        for each in (lone, http):
            launch(each, "walker")
        lone.post("/control", json={"state": "paused"})
        counting, stalled = await join(http), await join(http, buffer=1024)
        others = [await join(http) for _ in range(VIEWERS - 2)]
        for viewer in (counting, stalled, *others):
            sockets.callback(viewer.transport.abort)
        sockets.callback(asyncio.create_task(count(counting)).cancel)
        stalled.transport.pause_reading()
        if grid:
            await others[0].send('{"grid": true}')
        for viewer in others:  # they read and drop the bytes, which leaves the CPU to the server
            viewer.data_received = lambda _: None
        await asyncio.sleep(_STALL_SECONDS)
        pairs = [
            [await asyncio.to_thread(play, each) for each in (http, lone)] for _ in range(rounds)
        ]
        sockets.close()
        await asyncio.sleep(0.1)  # for the sockets to close before their server does
    watched, shown, alone = zip(*((*first, second[0]) for first, second in pairs), strict=True)
    slowed = [100 * (1 - ratio) for ratio in ratios(watched, alone)]
    print_table(
        ["Game", "Steps/s alone", f"With {VIEWERS} viewers", "Slower by, %", "Frames/s a viewer"],
        [
            [
                f"{game}, pace {pace}",
                spread(alone),
                spread(watched),
                spread(slowed, 1),
                spread(shown),
            ]
        ],
    )


def record(game: str, folder: Path) -> None:
    """Records a long run of the stand-in model, with each turn's prompt and reply."""
    env_id = free_play_id(game)
    with (
        attached(
            find_policy("stand-in:uniform"), env_id, max_steps=None, stall_steps=None
        ) as policy,
        Runner(folder, policy, seed=0, rules=Rules(max_turns=TURNS)) as episode,
    ):
        result = episode.play()
    print(f"{result.turns:,} turns, {result.steps:,} steps")


def open_run(folder: Path, rounds: int) -> None:
    """Times what the dashboard asks for when a run is picked, each time in a new server."""
    listed, whole = [], []
    for _ in range(rounds):
        with server("--game", "Practice", "--runs", str(folder)) as http:
            began = time.perf_counter()
            row = next(r for r in http.get("/api/runs").json()["runs"] if not r["playthrough"])
            run, own = f"/api/runs/{row['id']}", f"/api/dashboard/runs/{row['id']}"
            for path in (own, f"{own}/turns", f"{own}/events", f"{run}/turns/{row['turns']}"):
                http.get(path)
            listed.append(time.perf_counter() - began)
            for path in (f"{own}/steps/{row['steps']}", f"{run}/steps/{row['steps']}/frame"):
                http.get(path)
            whole.append(time.perf_counter() - began)
    size = f"{(folder / LOG).stat().st_size / 1e6:.0f} MB"
    print_table(
        ["Turns", "Steps", "Log", "s to list it, and its turns", "s with the last step's picture"],
        [[f"{row['turns']:,}", f"{row['steps']:,}", size, spread(listed, 2), spread(whole, 2)]],
    )


def main() -> None:
    """Runs one measurement."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["state", "viewers", "record", "open"])
    parser.add_argument("names", nargs="+", metavar="GAME_OR_FOLDER")
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--seconds", type=float, default=0.5)
    parser.add_argument("--requests", type=int, default=300)
    parser.add_argument("--pace", default="0")
    parser.add_argument("--grid", action="store_true", help="One viewer asks for the grid.")
    given = parser.parse_args()
    print(hardware(), end="\n\n")
    if given.what == "record":
        record(given.names[0], Path(given.names[1]))
    for name in given.names:
        if given.what == "state":
            state(name, given.requests)
        elif given.what == "viewers":
            asyncio.run(viewers(name, given.pace, given.grid, given.rounds, given.seconds))
        elif given.what == "open":
            open_run(Path(name), given.rounds)


if __name__ == "__main__":
    main()
