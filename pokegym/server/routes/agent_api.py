"""The routes that existing agents speak."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request, WebSocket
from fastapi.responses import PlainTextResponse

from pokegym.errors import UsageError
from pokegym.runs.checkpoints import png
from pokegym.server import bodies, shapes
from pokegym.server.actions import parse
from pokegym.server.agent_state import agent_state, screenshot
from pokegym.server.outside import saves
from pokegym.server.replies import Png, Route, Served
from pokegym.server.service import Service
from pokegym.server.store import Playthrough
from pokegym.wrappers.pictures import MAX_SCALE

router = APIRouter(route_class=Route, tags=["Routes that existing agents speak"])


@router.get("/health")
async def health() -> shapes.Json:
    """Says that the server is up."""
    return {"status": "ok", "emulator_ready": True}


@router.get("/state")
async def state(service: Served) -> shapes.Json:
    """The state at the end of the last action. `episode` says whether the episode is over."""
    return agent_state(service.shelf.sitting)


@router.post("/action")
async def action(service: Served, request: Request, body: bodies.ActionRequest) -> shapes.Json:
    """Takes a list of actions. If one is bad, none is taken."""
    actions = parse(body.actions)

    def act() -> shapes.Json:
        taken = service.outside.act_on_thoughts(body.actions, actions)
        return {"actions_executed": taken, "state_after": agent_state(service.shelf.sitting)}

    reply = await service.host.call(act)
    request.app.state.feed.tell("action", actions=body.actions, **reply)
    request.app.state.feed.show()
    return {"success": True, **reply}


@router.get("/screenshot", response_class=Png)
def picture(service: Served) -> Png:
    """The screen."""
    return Png(png(service.shelf.sitting.settled.picture))


@router.get("/screenshot/base64")
def picture_in_base64(service: Served) -> shapes.Json:
    """The screen, as the Base64 `image` of a PNG."""
    return screenshot(service.shelf.sitting.settled)


@router.get("/screenshot/grid", response_class=Png)
def grid_picture(service: Served, scale: Annotated[int, Query(ge=1, le=MAX_SCALE)] = 4) -> Png:
    """The screen with its cells labelled, and tinted by whether they are free."""
    return Png(png(service.shelf.sitting.settled.grid_picture(scale)))


@router.get("/minimap", response_class=PlainTextResponse)
@router.get("/map/ascii", response_class=PlainTextResponse)
async def map_in_ascii(service: Served) -> PlainTextResponse:
    """The cells on screen as text, with a legend."""
    return PlainTextResponse(service.shelf.sitting.settled.grid().ascii())


@router.post("/save")
async def save(service: Served, body: bodies.SaveName) -> shapes.Json:
    """Saves under a name, in the active playthrough."""
    checkpoint = await service.host.call(lambda: service.outside.save(body.name))
    return {"success": True, "name": body.name, "path": str(checkpoint.path)}


@router.post("/load")
async def load(service: Served, body: bodies.SaveName) -> shapes.Json:
    """Goes back to a save. It costs a step, and is counted."""

    def go_back() -> shapes.Json:
        service.outside.load(body.name)
        return agent_state(service.shelf.sitting)

    return {"success": True, "name": body.name, "state_after": await service.host.call(go_back)}


@router.get("/saves")
def list_saves(service: Served) -> shapes.Json:
    """The saves of the active playthrough."""
    reader, found = service.archive.of(service.shelf.record).reader, []
    with reader.lock:
        named = saves(reader.run)
    for name, each in named.items():
        with suppress(OSError):
            status = each.path.stat()
            sizes = {"size_bytes": status.st_size, "modified": status.st_mtime}
            found.append({"name": name, "file": each.path.name, "step": each.step, **sizes})
    return {"saves": found}


@router.post("/event")
async def event(service: Served, request: Request, body: bodies.Narration) -> shapes.Json:
    """Narrates. Reasoning or a decision, and the actions that follow, make a turn."""
    if (text := body.text or body.description) is None:
        raise UsageError("An event needs a text, or a description.")
    more = {"category": body.category} if body.category else {}

    def emit() -> None:
        service.outside.emit(body.type, text, **more)
        if body.type in ("reasoning", "decision"):
            service.outside.think(body.type, text)

    await service.host.call(emit)
    request.app.state.feed.tell(body.type, **body.model_dump(exclude_none=True, exclude={"type"}))
    return {"success": True}


@router.get("/objectives")
def objectives(service: Served) -> shapes.Json:
    """The objectives."""
    return {"objectives": service.live()["view"]["objectives"]}


@router.post("/objectives")
async def set_objectives(service: Served, request: Request, body: bodies.Objectives) -> shapes.Json:
    """Replaces the objectives."""
    given = body.model_dump()
    await service.host.call(lambda: service.shelf.sitting.set_objectives(given["objectives"]))
    request.app.state.feed.tell("objectives", **given)
    return {"success": True, **given}


@router.get("/control")
async def control(service: Served) -> shapes.Json:
    """Whether whoever plays should run, pause or stop."""
    return {"state": service.launcher.control}


@router.post("/control")
async def set_control(service: Served, request: Request, body: bodies.ControlState) -> shapes.Json:
    """Runs, pauses or stops whoever plays."""
    service.launcher.steer(body.state)
    request.app.state.feed.tell("control", state=body.state)
    return {"success": True, "state": body.state}


@router.get("/games")
async def games(service: Served) -> shapes.Json:
    """The playthroughs, newest first, and the id of the active one."""
    records = service.store.all()
    return {"games": [_game(service, each) for each in records], "active": service.shelf.record.id}


@router.get("/games/current")
def current_game(service: Served) -> shapes.Json:
    """The active playthrough, with its objectives and statistics."""
    return {"active": _active(service)}


@router.post("/games/new")
async def new_game(service: Served, body: bodies.NewGame | None = None) -> shapes.Json:
    """Begins a playthrough of the same game."""
    await service.switch(lambda: service.shelf.begin(body.name if body else None))
    return {"success": True, "game": await asyncio.to_thread(_active, service)}


@router.post("/games/{id}/load")
async def load_game(service: Served, id: str) -> shapes.Json:
    """Goes on with a playthrough, at its last step."""
    await service.load(id)
    return {"success": True, "game": await asyncio.to_thread(_active, service)}


@router.post("/games/{id}/hermes")
async def set_conversation(service: Served, id: str, body: bodies.Conversation) -> shapes.Json:
    """Keeps the id of an outside agent's own memory with a playthrough."""

    def keep() -> None:
        record = service.store.find(id)
        kept = record.conversations | {record.speaker: body.hermes_session_id}
        service.shelf.amend(record, conversations=kept)

    await service.host.call(keep)
    return {"success": True}


@router.delete("/games/{id}")
async def delete_game(service: Served, id: str) -> shapes.Json:
    """Deletes a playthrough other than the active one."""
    await service.delete(id)
    return {"success": True}


@router.websocket("/ws")
async def follow(socket: WebSocket) -> None:
    """Messages by `type`."""
    await socket.app.state.feed.follow(socket)


def _game(service: Service, record: Playthrough) -> shapes.Json:
    return {**service.describe(record), "hermes_session_id": record.conversation}


def _active(service: Service) -> shapes.Json:
    live = service.live()
    record, view = live["playthrough"], live["view"]
    return {
        **record,
        "hermes_session_id": record["conversation"],
        "objectives": view["objectives"],
        "milestones": [each["name"] for each in view["milestones"] if each["reached"]],
        "stats": {**view["stats"], "saves": len(list_saves(service)["saves"])},
    }
