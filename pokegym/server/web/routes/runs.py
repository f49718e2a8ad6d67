"""Looking at live and past runs, and branching from them."""

import asyncio
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse

from pokegym.errors import StateError
from pokegym.files import read_file
from pokegym.images import png
from pokegym.recording.format.run import Run
from pokegym.server import schemas
from pokegym.server.errors import MissingError
from pokegym.server.history.open_run import OpenRun
from pokegym.server.limits import MAX_UPLOAD
from pokegym.server.web import bodies
from pokegym.server.web.replies import REPLACES, JsonRoute, Png, ServiceDep

router = APIRouter(route_class=JsonRoute, prefix="/api/runs", tags=["Runs"])


def _find(service: ServiceDep, run: str) -> OpenRun:
    return service.catalog.find(run)


Opened = Annotated[OpenRun, Depends(_find)]


def stored_picture(path: Path) -> Png:
    """Returns one of a run's files."""
    return Png(read_file(path, MAX_UPLOAD, StateError))


@router.get("")
def runs(service: ServiceDep) -> schemas.RunList:
    """The runs that were written last."""
    return {"runs": service.catalog.rows()}


@router.get("/{run}/steps/{step}/frame", response_class=Png)
def frame(opened: Opened, step: int, grid: bool = False) -> Png:
    """The screen at a step. It needs the ROM, unless the run has stored frames and no grid."""
    return Png(png(opened.picture(step, grid)))


@router.get("/{run}/steps/{step}/export", response_class=HTMLResponse)
async def export(request: Request, opened: Opened, step: int) -> HTMLResponse:
    """The run up to a step, as the page that `pokegym export` writes."""
    async with request.app.state.exporting:  # each replays the run in a game of its own
        html = await asyncio.to_thread(opened.page, step)
    return HTMLResponse(html, headers={"Content-Disposition": "attachment"})


@router.get("/{run}/turns/{number}")
def turn(opened: Opened, number: int) -> schemas.Json:
    """A turn as the log has it, from 1, with its `events`."""
    return opened.index.turn(number)


@router.get("/{run}/pictures/{name}", response_class=Png)
def picture(opened: Opened, name: str) -> Png:
    """A picture that a turn names."""
    if not name.endswith(".png") or (path := opened.index.run.picture(name)) is None:
        raise MissingError(f"The run has no picture {name!r:.70}.")
    return stored_picture(path)


@router.post("/{run}/branch", dependencies=REPLACES)
async def branch(
    service: ServiceDep, opened: Opened, body: bodies.Branch
) -> schemas.PlaythroughInfo:
    """Begins a playthrough that is this run up to a step, and stops the agent."""
    source, step = opened.location, opened.index.check_step(body.step)
    record = await service.switch(
        lambda: service.playthroughs.branch(Run(source.folder), source.record, step, body.name)
    )
    return service.describe(record)
