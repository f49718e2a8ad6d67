"""The routes that existing agents speak, in their words: a game is a playthrough."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, WebSocket
from fastapi.responses import PlainTextResponse

from pokegym.errors import UsageError
from pokegym.images import png
from pokegym.server import schemas
from pokegym.server.agents.text_actions import parse
from pokegym.server.playthroughs import saves
from pokegym.server.service import Service
from pokegym.server.web import bodies
from pokegym.server.web.compatible_state import screenshot, state_of
from pokegym.server.web.replies import MOVES, JsonRoute, Named, Png, ServiceDep
from pokegym.server.web.sockets import FeedDep
from pokegym.wrappers.pictures import MAX_SCALE

router = APIRouter(route_class=JsonRoute, tags=["Routes that existing agents speak"])


@router.get("/health")
async def health() -> schemas.Json:
    """Says that the server is up."""
    return {"status": "ok", "emulator_ready": True}


@router.get("/state")
async def state(service: ServiceDep) -> schemas.Json:
    """The state at the end of the last action. `episode` says whether the episode is over."""
    return state_of(service.live)


@router.post("/action", dependencies=MOVES)
async def action(service: ServiceDep, feed: FeedDep, body: bodies.ActionRequest) -> schemas.Json:
    """Takes a list of actions. If one is bad, none is taken."""
    actions = parse(body.actions)

    def act() -> schemas.Json:
        taken = service.actions.press_after_thoughts(body.actions, actions)
        return {"actions_executed": taken, "state_after": state_of(service.live)}

    reply = await service.change(act)
    feed.tell("action", actions=body.actions, **reply)
    feed.show()
    return {"success": True, **reply}


@router.get("/screenshot", response_class=Png)
def picture(service: ServiceDep) -> Png:
    """The screen."""
    return Png(png(service.live.settled.picture))


@router.get("/screenshot/base64")
def picture_in_base64(service: ServiceDep) -> schemas.Json:
    """The screen, as the Base64 `image` of a PNG."""
    return screenshot(service.live.settled)


@router.get("/screenshot/grid", response_class=Png)
def grid_picture(service: ServiceDep, scale: Annotated[int, Query(ge=1, le=MAX_SCALE)] = 4) -> Png:
    """The screen with its cells labelled, and tinted by whether they are free."""
    return Png(png(service.live.settled.grid_picture(scale)))


@router.get("/minimap", response_class=PlainTextResponse)
@router.get("/map/ascii", response_class=PlainTextResponse)
async def map_in_ascii(service: ServiceDep) -> PlainTextResponse:
    """The cells on screen as text, with a legend."""
    return PlainTextResponse(service.live.settled.grid().ascii())


@router.post("/save")
async def save(
    service: ServiceDep, body: bodies.SavedStep, playthrough: Named = None
) -> schemas.Json:
    """Saves a step of the active playthrough under a name."""
    checkpoint = await service.save(body.name, body.step, playthrough)
    return {"success": True, "name": body.name, "path": str(checkpoint.path)}


@router.post("/load", dependencies=MOVES)
async def load(service: ServiceDep, body: bodies.SaveName) -> schemas.Json:
    """Goes back to a save. It costs a step, and is counted."""

    def go_back() -> schemas.Json:
        saves.load(service.live, body.name)
        return state_of(service.live)

    return {"success": True, "name": body.name, "state_after": await service.change(go_back)}


@router.get("/saves")
def list_saves(service: ServiceDep) -> schemas.Json:
    """The saves of the active playthrough."""
    index, found = service.catalog.of(service.live.record).index, []
    with index.lock:
        named = index.run.saves
    for name, each in named.items():
        with suppress(OSError):
            status = each.path.stat()
            sizes = {"size_bytes": status.st_size, "modified": status.st_mtime}
            found.append({"name": name, "file": each.path.name, "step": each.step, **sizes})
    return {"saves": found}


@router.post("/event")
async def event(service: ServiceDep, feed: FeedDep, body: bodies.Narration) -> schemas.Json:
    """Narrates. Reasoning or a decision, and the actions that follow, make a turn."""
    if (text := body.text or body.description) is None:
        raise UsageError("An event needs a text, or a description.")
    more = {"category": body.category} if body.category else {}

    def emit() -> None:
        service.live.emit(body.type, text, **more)
        if body.type in ("reasoning", "decision"):
            service.turns.think(body.type, text)

    await service.change(emit)
    feed.tell(body.type, **body.model_dump(exclude_none=True, exclude={"type"}))
    return {"success": True}


@router.get("/objectives")
def objectives(service: ServiceDep) -> schemas.Json:
    """The objectives."""
    return {"objectives": service.present()["scene"]["objectives"]}


@router.post("/objectives")
async def set_objectives(
    service: ServiceDep, feed: FeedDep, body: bodies.Objectives
) -> schemas.Json:
    """Replaces the objectives."""
    given = body.model_dump()
    await service.change(lambda: service.live.set_objectives(given["objectives"]))
    feed.tell("objectives", **given)
    return {"success": True, **given}


@router.get("/control")
async def control(service: ServiceDep) -> schemas.Json:
    """Whether whoever plays should run, pause or stop."""
    return {"state": service.launcher.control}


@router.post("/control")
async def set_control(
    service: ServiceDep, feed: FeedDep, body: bodies.ControlState, playthrough: Named = None
) -> schemas.Json:
    """Runs, pauses or stops whoever plays. Once a stop is answered, a policy plays no more."""
    service.launcher.steer(body.state, playthrough)
    if body.state == "stopped":
        await service.thread.catch_up()
    feed.tell("control", state=body.state)
    return {"success": True, "state": body.state}


@router.get("/games")
async def games(service: ServiceDep) -> schemas.Json:
    """The playthroughs, newest first, and the id of the active one."""
    records = service.store.all()
    listed = [{**service.describe(r), "hermes_session_id": r.conversation} for r in records]
    return {"games": listed, "active": service.live.record.id}


@router.get("/games/current")
def current_game(service: ServiceDep) -> schemas.Json:
    """The active playthrough, with its objectives and statistics."""
    return {"active": _active(service)}


@router.post("/games/new", dependencies=MOVES)
async def new_game(service: ServiceDep, body: bodies.NewGame | None = None) -> schemas.Json:
    """Begins a playthrough of the same game."""
    await service.switch(lambda: service.playthroughs.begin(name=body.name if body else None))
    return {"success": True, "game": await asyncio.to_thread(_active, service)}


@router.post("/games/{id}/load", dependencies=MOVES)
async def load_game(service: ServiceDep, id: str) -> schemas.Json:
    """Resumes a playthrough, at its last step."""
    await service.load(id)
    return {"success": True, "game": await asyncio.to_thread(_active, service)}


@router.post("/games/{id}/hermes")
async def set_conversation(service: ServiceDep, id: str, body: bodies.Conversation) -> schemas.Json:
    """Keeps the id of an outside agent's own memory with a playthrough."""

    def keep() -> None:
        service.playthroughs.amend(service.store.find(id).with_conversation(body.hermes_session_id))

    await service.thread.call(keep)
    return {"success": True}


@router.delete("/games/{id}")
async def delete_game(service: ServiceDep, id: str) -> schemas.Json:
    """Deletes a playthrough other than the active one."""
    await service.delete(id)
    return {"success": True}


@router.websocket("/ws")
async def follow(socket: WebSocket, feed: FeedDep) -> None:
    """Messages by `type`."""
    await feed.follow(socket)


def _active(service: Service) -> schemas.Json:
    present = service.present()
    record, scene, stats = present["playthrough"], present["scene"], present["stats"]
    return {
        **record,
        "hermes_session_id": record["conversation"],
        "objectives": scene["objectives"],
        "milestones": [each["name"] for each in scene["milestones"] if each["reached"]],
        "stats": {**stats, "actions": stats["steps"], "saves": len(list_saves(service)["saves"])},
    }
