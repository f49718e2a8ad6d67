"""Looking at live and past runs, and branching from them."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Query

from pokegym.errors import StateError
from pokegym.files import read_file
from pokegym.runs import checkpoints
from pokegym.runs.run import Checkpoint, Run, step_file
from pokegym.server import bodies, shapes
from pokegym.server.archive import OpenRun, checkpoint_shape
from pokegym.server.refusals import MAX_PAGE, MAX_UPLOAD, MissingError
from pokegym.server.replies import Png, Route, Served

router = APIRouter(route_class=Route, prefix="/api/runs", tags=["Runs"])


def _find(service: Served, run: str) -> OpenRun:
    return service.archive.find(run)


Opened = Annotated[OpenRun, Depends(_find)]
Start = Annotated[int, Query(description="The first index, from 0; below 0, from the end.")]
Limit = Annotated[int, Query(ge=0, le=MAX_PAGE)]
Until = Annotated[int | None, Query(ge=0, description="Leaves out what came after this step.")]


@router.get("")
def runs(service: Served) -> dict[str, list[shapes.RunRow]]:
    """The `runs` of the playthroughs and those below `--runs`, newest first."""
    return {"runs": service.archive.rows()}


@router.get("/{run}")
def detail(service: Served, opened: Opened) -> shapes.RunDetail:
    """A run, with its checkpoints and the marks of its timeline."""
    reader = opened.reader
    with reader.lock:
        manifest = reader.run.manifest
        return {
            **service.archive.row(opened.place, reader.run),
            "track": manifest.track.model_dump(mode="json"),
            "aids": list(manifest.aids),
            "parent": manifest.parent.model_dump(mode="json") if manifest.parent else None,
            "seed": manifest.seed,
            "events": reader.count_events(),
            "marks": reader.marks(),
            "checkpoints": list_checkpoints(opened)["checkpoints"],
        }


@router.get("/{run}/steps/{step}")
def view(opened: Opened, step: int) -> shapes.View:
    """The state, the objectives, the milestones and the agent's context at a step."""
    return opened.view(step)


@router.get("/{run}/steps/{step}/frame", response_class=Png)
def frame(opened: Opened, step: int, grid: bool = False) -> Png:
    """The screen at a step. It needs the ROM, unless the run has stored frames and no grid."""
    return Png(checkpoints.png(opened.picture(step, grid)))


@router.get("/{run}/checkpoints")
def list_checkpoints(opened: Opened) -> dict[str, list[shapes.Checkpoint]]:
    """The `checkpoints`, by step. An automatic one is left out where another has its step."""
    with opened.reader.lock:
        found = opened.reader.run.checkpoints
    named = {each.step for each in found if each.reason == "request"}
    kept: dict[tuple[int, str], Checkpoint] = {}
    for each in found:
        if each.reason == "request" or each.step not in named:
            kept.setdefault((each.step, each.name if each.step in named else ""), each)
    return {"checkpoints": [checkpoint_shape(opened.id, each) for each in kept.values()]}


@router.get("/{run}/checkpoints/{step}/thumbnail", response_class=Png)
def thumbnail(opened: Opened, step: int) -> Png:
    """A checkpoint's screen, at half its size."""
    run = opened.reader.run
    path = step_file(run.folder, "checkpoints", opened.reader.check_step(step))
    if stored := run.own_file(path.with_suffix(".png")):
        return _file(stored)
    return Png(checkpoints.thumbnail(opened.picture(step)))


@router.get("/{run}/turns")
def turns(
    opened: Opened, start: Start = -50, limit: Limit = 50, until_step: Until = None
) -> shapes.Turns:
    """A page of turns, in brief."""
    return opened.reader.turns(start, limit, until_step)


@router.get("/{run}/turns/{number}")
def turn(opened: Opened, number: int) -> shapes.Json:
    """A whole turn, from 1. Its `events` of kind `call` hold the raw requests and replies."""
    return opened.reader.turn(number)


@router.get("/{run}/events")
def events(
    opened: Opened, start: Start = -50, limit: Limit = 50, until_step: Until = None
) -> shapes.Events:
    """A page of the narration."""
    return opened.reader.events(start, limit, until_step)


@router.get("/{run}/pictures/{name}", response_class=Png)
def picture(opened: Opened, name: str) -> Png:
    """A picture that a turn names."""
    if not name.endswith(".png") or (path := opened.reader.run.picture(name)) is None:
        raise MissingError(f"The run has no picture {name!r:.70}.")
    return _file(path)


@router.post("/{run}/branch")
async def branch(service: Served, opened: Opened, body: bodies.Branch) -> shapes.Playthrough:
    """Begins a playthrough that is this run up to a step, and stops the agent."""
    place, step = opened.place, opened.reader.check_step(body.step)
    record = await service.switch(
        lambda: service.shelf.branch(Run(place.folder), place.record, step, body.name)
    )
    return service.describe(record)


def _file(path: Path) -> Png:
    return Png(read_file(path, MAX_UPLOAD, StateError))
