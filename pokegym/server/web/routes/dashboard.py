"""What only the dashboard asks for. Unlike the other routes, these may change in any release."""

from typing import Annotated

from fastapi import APIRouter, Query, WebSocket

from pokegym.recording import checkpoints
from pokegym.recording.format.run import step_file
from pokegym.server import schemas
from pokegym.server.limits import MAX_PAGE
from pokegym.server.web.replies import JsonRoute, Png, ServiceDep
from pokegym.server.web.routes.runs import Opened, stored_picture
from pokegym.server.web.sockets import FeedDep
from pokegym.tasks.table import IDS

TAG = {
    "name": "Dashboard only",
    "description": "Not part of the stable API: these routes, and the shapes that only they "
    "return, may change in any release.",
}

router = APIRouter(route_class=JsonRoute, prefix="/api/dashboard", tags=[TAG["name"]])

Start = Annotated[int, Query(description="The first index, from 0; below 0, from the end.")]
Limit = Annotated[int, Query(ge=0, le=MAX_PAGE)]
Until = Annotated[int | None, Query(ge=0, description="Leaves out what came after this step.")]


@router.get("/live")
def live(service: ServiceDep) -> schemas.Live:
    """The present. A WebSocket here gets it on each change, and the screen as binary PNGs."""
    return service.present()


@router.websocket("/live")
async def watch(socket: WebSocket, feed: FeedDep) -> None:
    """The screen and the present, as they change."""
    await feed.watch(socket)


@router.get("/games")
def games(service: ServiceDep) -> schemas.Json:
    """The `games` that have a ROM, with their ids; and the `env` that this server scores on."""
    found = [
        {"game": game, "envs": [id for id, (title, _) in IDS.items() if title == game]}
        for game in service.playthroughs.roms.games()
    ]
    return {"games": found, "env": service.playthroughs.settings.env_id}


@router.get("/runs/{run}")
def timeline(service: ServiceDep, opened: Opened) -> schemas.Timeline:
    """A run, with its checkpoints and the marks of its timeline."""
    index = opened.index
    with index.lock:
        return {
            **service.catalog.row(opened.location, index.run),
            "aids": list(index.run.manifest.aids),
            "events": index.count_events(),
            "marks": index.marks(),
            "checkpoints": opened.checkpoints(),
        }


@router.get("/runs/{run}/steps/{step}")
def scene(opened: Opened, step: int) -> schemas.StepDetails:
    """The state, the objectives, the milestones and the agent's context at a step."""
    return opened.scene(step)


@router.get("/runs/{run}/steps/{step}/thumbnail", response_class=Png)
def thumbnail(opened: Opened, step: int) -> Png:
    """A checkpoint's screen, at half its size."""
    run = opened.index.run
    path = step_file(run.folder, "checkpoints", opened.index.check_step(step))
    if stored := run.own_file(path.with_suffix(".png")):
        return stored_picture(stored)
    return Png(checkpoints.thumbnail(opened.picture(step)))


@router.get("/runs/{run}/turns")
def turns(
    opened: Opened, start: Start = -50, limit: Limit = 50, until_step: Until = None
) -> schemas.TurnPage:
    """A page of turns, in brief."""
    return opened.index.turns(start, limit, until_step)


@router.get("/runs/{run}/events")
def events(
    opened: Opened, start: Start = -50, limit: Limit = 50, until_step: Until = None
) -> schemas.EventPage:
    """A page of the narration."""
    return opened.index.events(start, limit, until_step)
