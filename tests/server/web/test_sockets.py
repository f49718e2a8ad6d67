"""The live picture."""

import asyncio
import time
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from pokegym.server.service import Service
from pokegym.server.web.sockets import _Viewer
from tests.server.helpers import PATIENCE, hear, pixels, socket_of, verified


def is_frame(message):
    return isinstance(message, bytes)


def test_a_viewer_gets_the_screen_the_grid_and_the_present(server):
    with socket_of(server) as socket, socket_of(server) as other:
        assert (
            hear(socket, is_frame)
            == hear(other, is_frame)
            == server.http.get("/screenshot").content
        )
        server.post("/api/skills/goto_map", name="Home")
        live = {"type": "live"} | server.get("/api/dashboard/live")
        hear(socket, lambda message: message == live)
        for nonsense in ("{", "[" * 4000, '{"grid": 3}', b"\0"):
            socket.send(nonsense)
        socket.send('{"grid": true}')
        grid = server.http.get("/screenshot/grid").content
        hear(socket, lambda message: message == grid)
        screen = server.http.get("/screenshot").content
        hear(other, lambda message: message == screen)
        socket.send('{"grid": false}')
        assert pixels(hear(socket, is_frame)).shape == (144, 160, 3)


def test_the_feed_outlives_a_fault_and_logs_it(server, monkeypatch, caplog):
    present, faults = Service.present, [KeyError("odd")]

    def present_after_a_fault(service):
        if faults:
            raise faults.pop()
        return present(service)

    monkeypatch.setattr(Service, "present", present_after_a_fault)
    with socket_of(server) as socket:
        assert hear(socket, lambda message: not is_frame(message))["type"] == "live"
    assert "KeyError: 'odd'" in caplog.text


def test_a_paced_press_is_shown_as_it_goes_and_changes_nothing(serve):
    server = serve(pace=0.25)
    actions = ["walk_left", "walk_right"]
    with socket_of(server) as socket:
        hear(socket, is_frame)
        began = time.monotonic()
        server.post("/api/actions", actions=actions, manual=True)
        assert time.monotonic() - began > 48 / 60 / 0.25 - 0.5
        socket.send("ping")
        heard = []
        hear(socket, lambda message: heard.append(message) or message == {"type": "pong"})
        frames = sum(map(is_frame, heard))
        assert len(actions) < frames <= 30 * (time.monotonic() - began) + 1
    watched = verified(server.run_folder()).log
    server.post("/api/reset")
    server.post("/api/actions", actions=actions)
    assert verified(server.run_folder()).log.move(2) == watched.move(2)


def test_a_stalled_viewer_piles_nothing_up_and_then_gets_the_newest():
    class Stalled:
        def __init__(self):
            self.open, self.sent = asyncio.Event(), []

        async def send(self, message):
            await self.open.wait()
            self.sent.append(message["bytes"])

    async def watch():
        viewer = _Viewer(socket := Stalled(), "frame")
        sending = asyncio.create_task(viewer.send())
        for number in range(1000):
            viewer.offer(b"%d" % number)
            await asyncio.sleep(0)
        socket.open.set()
        while b"999" not in socket.sent:
            await asyncio.sleep(0)
        sending.cancel()
        return socket.sent

    assert asyncio.run(watch()) == [b"0", b"999"]


def test_the_socket_past_the_limit_is_closed_with_1013(server):
    with ExitStack() as sockets:
        for _ in range(100):
            sockets.enter_context(socket_of(server, "/ws")).recv(PATIENCE)
        for path in ("/ws", "/api/dashboard/live"):
            with socket_of(server, path) as extra, pytest.raises(ConnectionClosed) as closed:
                extra.recv(PATIENCE)
            assert closed.value.rcvd.code == 1013
