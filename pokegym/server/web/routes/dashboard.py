"""What only the dashboard asks for. Unlike the other routes, these may change in any release."""

from typing import Annotated

from fastapi import APIRouter, Query, WebSocket

from pokegym.images import png
from pokegym.recording import checkpoints
from pokegym.recording.format.run import step_file
from pokegym.server import schemas
from pokegym.server.errors import ConflictError
from pokegym.server.limits import MAX_PAGE
from pokegym.server.playthroughs import saves
from pokegym.server.web import bodies
from pokegym.server.web.replies import JsonRoute, Named, Png, ServiceDep, Viewer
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
async def watch(socket: WebSocket, feed: FeedDep, viewer: str | None = None) -> None:
    """The screen and the present, as they change. A page's manual control ends with its socket."""
    await feed.watch(socket, viewer)


@router.post("/hold")
async def hold(
    service: ServiceDep,
    feed: FeedDep,
    body: bodies.Hold,
    viewer: Viewer = None,
    playthrough: Named = None,
) -> schemas.Success:
    """Begins or ends a page's manual control. Once that is answered, nobody else moves the game."""
    if not body.held:
        service.launcher.release(viewer)
    elif viewer is None or not feed.is_watching(viewer):
        raise ConflictError("Only a page that is connected can take control.")
    else:
        service.launcher.hold(viewer, playthrough)
        with service.launcher.interrupting():
            await service.thread.catch_up()
    return {"success": True}


@router.post("/saves/rename")
async def rename_save(
    service: ServiceDep, body: bodies.RenamedSave, playthrough: Named = None
) -> schemas.Success:
    """Gives a save of the active playthrough another name."""
    await service.change(lambda: saves.rename(service.live, body.was, body.name), playthrough)
    return {"success": True}


@router.get("/games")
def games(service: ServiceDep) -> schemas.Json:
    """The `games` that have a ROM, with their ids; and the `env` that this server scores on.

    `view` is the only one that it scores in, and `off_track` the playthroughs that it cannot load.
    """
    settings = service.playthroughs.settings
    found = [
        {"game": game, "envs": [id for id, (title, _) in IDS.items() if title == game]}
        for game in service.playthroughs.roms.games()
    ]
    return {
        "games": found,
        "env": settings.env_id,
        "view": settings.env_args.get("view") if settings.env_id else None,
        "off_track": [each.id for each in service.store.all() if not settings.allows(each)],
    }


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


@router.get("/runs/{run}/steps/{step}/map", response_class=Png)
def visit_map(opened: Opened, step: int) -> Png:
    """The region, with the path up to a step. The live game may be a few steps ahead of its log."""
    return Png(png(opened.visit_map(opened.index.check_step(min(step, opened.index.run.steps)))))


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
