"""The WebSockets. They poll frozen states on a timer, and never block the game.

A picture or a message is encoded once for all viewers. Each has one slot for each, which the next
overwrites, so a viewer that stalls holds nobody up and piles nothing up.
"""

import asyncio
import json
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated, Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from pokegym.errors import PokegymError
from pokegym.images import png
from pokegym.server.limits import MAX_SOCKETS
from pokegym.server.playthroughs.pacer import FRAME_RATE
from pokegym.server.service import Service
from pokegym.server.web.compatible_state import screenshot, state_of
from pokegym.server.web.replies import app_state, to_json

# Messages a second, by topic: for each viewer; and, while the game runs as fast as it can and so
# pays for each, in all and for each viewer.
_RATES = {
    "frame": (FRAME_RATE, 120, FRAME_RATE),
    "grid": (10, 120, 1),  # one takes as long to draw as thirty plain ones
    "live": (5, 40, 5),
    "agent": (5, 40, 5),
}
_BACKLOG = 100  # messages that wait for a viewer; the oldest is dropped
_PONG = to_json({"type": "pong"})


class _Viewer:
    """One socket. It subscribes to the topics `frame` or `grid` and `live`; or, at /ws, `agent`."""

    def __init__(self, socket: WebSocket, *topics: str, page: str | None = None) -> None:
        self.socket, self.topics, self.page = socket, set(topics), page
        self._newest: dict[str, str | bytes] = {}
        self._backlog: deque[str] = deque(maxlen=_BACKLOG)
        self._due = asyncio.Event()

    def offer(self, message: str | bytes) -> None:
        self._newest["bytes" if isinstance(message, bytes) else "text"] = message
        self._due.set()

    def tell(self, message: str) -> None:
        self._backlog.append(message)
        self._due.set()

    async def send(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while await self._due.wait():
                self._due.clear()
                while self._backlog:
                    await self.socket.send_text(self._backlog.popleft())
                for key in list(self._newest):
                    await self.socket.send({"type": "websocket.send", key: self._newest.pop(key)})


class Feed:
    """Sends viewers what has changed."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._viewers: set[_Viewer] = set()
        self._clocks: dict[str, asyncio.Task[None]] = {}
        self._sources: dict[str, object] = {}  # of the last message, by topic
        self._last: dict[str, Any] = {}  # message, by topic or type

    async def watch(self, socket: WebSocket, page: str | None) -> None:
        """Serves /api/dashboard/live to a page, which names itself if it may take control."""
        try:
            await self._serve(_Viewer(socket, "frame", "live", page=page))
        finally:
            if page and not self.is_watching(page):
                self._service.launcher.release(page)

    def is_watching(self, page: str) -> bool:
        """Returns whether a page has a socket."""
        return any(viewer.page == page for viewer in self._viewers)

    async def follow(self, socket: WebSocket) -> None:
        """Serves /ws."""
        viewer, live = _Viewer(socket, "agent"), await asyncio.to_thread(self._service.present)
        present = {"objectives": live["scene"]["objectives"], "control": live["control"]}
        if not self._subscribers("agent"):
            self._last["objectives"] = {"objectives": present["objectives"]}
            self._last["control"] = {"state": present["control"]}
            self._is_new("shown", self._service.live.settled)
        viewer.tell(to_json({"type": "connected", "emulator_ready": True, **present}))
        await self._serve(viewer)

    def tell(self, kind: str, **fields: Any) -> None:
        """Sends a message to the sockets at /ws."""
        self._last[kind] = fields
        if viewers := self._subscribers("agent"):
            message = to_json({"type": kind, **fields})
            for viewer in viewers:
                viewer.tell(message)

    def show(self) -> None:
        """Sends the sockets at /ws the screen and the state, unless they have them."""
        live = self._service.live
        if self._subscribers("agent") and self._is_new("shown", frozen := live.settled):
            self.tell("screenshot", data=screenshot(frozen))
            self.tell("state_update", state=state_of(live))

    async def _serve(self, viewer: _Viewer) -> None:
        await viewer.socket.accept()  # a socket that is closed before this gets HTTP 403
        if len(self._viewers) >= MAX_SOCKETS:
            return await viewer.socket.close(1013, f"{MAX_SOCKETS} sockets are open already.")
        self._viewers.add(viewer)
        sending = asyncio.create_task(viewer.send())
        try:
            for topic in viewer.topics:
                self._subscribe(viewer, topic)
            while (message := await viewer.socket.receive())["type"] == "websocket.receive":
                self._on_message(viewer, message.get("text") or "")
        finally:
            self._viewers.remove(viewer)
            sending.cancel()

    def _on_message(self, viewer: _Viewer, text: str) -> None:
        if text.strip().lower() == "ping":
            viewer.tell(_PONG)
        with suppress(ValueError, RecursionError):
            match json.loads(text):
                case {"grid": bool(grid)} if "live" in viewer.topics:
                    viewer.topics = {"live", topic := "grid" if grid else "frame"}
                    self._subscribe(viewer, topic)
                case {"repeat": True} if "live" in viewer.topics:
                    self._last.pop("live", None)

    def _subscribe(self, viewer: _Viewer, topic: str) -> None:
        """Starts a topic's clock, which stops by itself when it has no subscriber."""
        if topic not in self._clocks or self._clocks[topic].done():
            look = getattr(self, f"_{topic}")
            self._sources.pop(topic, None)
            self._last.pop(topic, None)
            self._clocks[topic] = asyncio.create_task(self._tick(topic, look))
        elif topic in self._last:
            viewer.offer(self._last[topic])

    async def _tick(self, topic: str, look: Callable[[], Awaitable[Any]]) -> None:
        due = time.monotonic()
        while viewers := len(self._subscribers(topic)):
            rate, in_all, hurried = _RATES[topic]
            try:
                if (message := await look()) and message != self._last.get(topic):
                    self._last[topic] = message
                    for viewer in self._subscribers(topic):
                        viewer.offer(message)
                    if not self._service.pacer.has_slack:
                        rate = min(hurried, max(in_all // viewers, 1))
            except PokegymError:  # such as a playthrough that was deleted this instant
                pass
            except Exception:  # a clock that ended would freeze pages that still look connected
                logging.getLogger(__name__).exception("Cannot send the topic %r.", topic)
            due = max(due + 1 / rate, time.monotonic())
            await asyncio.sleep(due - time.monotonic())

    def _subscribers(self, topic: str) -> list[_Viewer]:
        return [viewer for viewer in self._viewers if topic in viewer.topics]

    def _is_new(self, topic: str, source: object) -> bool:
        before, self._sources[topic] = self._sources.get(topic), source
        return before is not source

    async def _frame(self) -> bytes | None:
        picture = self._service.pacer.picture
        return png(picture) if self._is_new("frame", picture) else None

    async def _grid(self) -> bytes | None:
        if self._is_new("grid", frozen := self._service.live.frozen):
            return await asyncio.to_thread(lambda: png(frozen.grid_picture()))
        return None

    async def _live(self) -> str:
        return to_json({"type": "live", **await asyncio.to_thread(self._service.present)})

    async def _agent(self) -> None:
        """Tells of what changed without a request to the routes that existing agents speak."""
        told, live = self._last["objectives"], await asyncio.to_thread(self._service.present)
        if told is self._last["objectives"] and told["objectives"] != live["scene"]["objectives"]:
            self.tell("objectives", objectives=live["scene"]["objectives"])
        if self._last["control"]["state"] != (control := self._service.launcher.control):
            self.tell("control", state=control)
        self.show()


FeedDep = Annotated[Feed, app_state("feed")]
