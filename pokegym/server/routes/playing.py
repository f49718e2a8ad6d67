"""Playing the active playthrough."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, WebSocket
from pydantic import JsonValue

from pokegym.errors import StateError, UsageError
from pokegym.games import foreign
from pokegym.games.session import Session
from pokegym.games.snapshot import Snapshot, is_snapshot
from pokegym.server import bodies, shapes
from pokegym.server.actions import parse
from pokegym.server.archive import checkpoint_shape, run_id
from pokegym.server.guard import UPLOAD_PATH
from pokegym.server.outside import plain
from pokegym.server.replies import Route, Served
from pokegym.server.tools import options_of
from pokegym.skills import SKILLS
from pokegym.wrappers.heads.replies import Call
from pokegym.wrappers.views import View

router = APIRouter(route_class=Route, tags=["Playing"])

_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


@router.get("/api/live")
def live(service: Served) -> shapes.Live:
    """The present. A WebSocket here gets it on each change, and the screen as binary PNGs."""
    return service.live()


@router.websocket("/api/live")
async def watch(socket: WebSocket) -> None:
    """The screen and the present, as they change."""
    await socket.app.state.feed.watch(socket)


@router.get("/api/observation")
async def observation(service: Served) -> shapes.Observation:
    """The game in words, as pokegym shows it to a model."""
    return await service.host.call(service.outside.observation)


@router.post("/api/actions")
async def actions(service: Served, body: bodies.Actions) -> shapes.Outcome:
    """Takes a list of actions. If one is bad, none is taken."""
    parsed = parse(body.actions)
    return (await service.host.call(lambda: service.outside.press(parsed, body.manual)))[1]


@router.post("/api/reset")
async def reset(service: Served, body: bodies.Reset | None = None) -> shapes.Reset:
    """Begins a new playthrough of the same game or track. It replaces a scored one at step 0."""
    shelf, given = service.shelf, (body or bodies.Reset()).model_dump()

    def begin() -> shapes.Reset:
        old, untouched = shelf.record, shelf.sitting.recorder.step == 0
        track: shapes.Json = {"env": old.env, "view": old.view} if old.scored else {}
        record = service.switch_now(lambda: shelf.begin(**given, **track))
        if old.scored and untouched:  # such as the one that the server began with
            shelf.delete(old)
        sitting = shelf.sitting
        seen = sitting.runner.observation
        if record.scored and isinstance(sitting.track, View):
            seen = sitting.track.observation(seen)
        described = service.describe(record)
        return {"observation": plain(seen), "info": sitting.runner.info, "playthrough": described}

    return await service.host.call(begin)


@router.post("/api/step")
async def step(service: Served, body: bodies.Step) -> shapes.Step:
    """Takes one step of the env. In a free playthrough, a number is a button."""
    return await service.host.call(lambda: service.outside.step(body.action))


@router.get("/api/skills")
async def skills(service: Served) -> shapes.Json:
    """The `skills` that the track allows, each with the JSON Schema of its arguments."""
    specs = SKILLS.values() if service.shelf.record.view == "skills" else ()
    return {
        "skills": [
            {"name": spec.name, "description": spec.description, "parameters": spec.json_schema()}
            for spec in specs
        ]
    }


@router.post("/api/skills/{name}")
async def skill(
    service: Served, name: str, arguments: Annotated[dict[str, JsonValue] | None, Body()] = None
) -> shapes.Outcome:
    """Runs a skill. The body holds its arguments."""
    return await service.host.call(lambda: service.outside.skill(name, arguments or {}))


@router.get("/api/options")
async def options(service: Served) -> shapes.Json:
    """The `options` that are legal now."""

    def look() -> list[shapes.Json]:
        service.outside.check_view("options", "options", "skills")
        found = options_of(service.shelf.sitting.tools)
        return [{"id": o.id, "description": o.description, "kind": o.kind.value} for o in found]

    return {"options": await service.host.call(look)}


@router.post("/api/options")
async def choose(service: Served, body: bodies.Choice) -> shapes.Outcome:
    """Does one of the legal options."""
    return await service.host.call(lambda: service.outside.option(body.id))


@router.get("/api/tools")
async def tools(service: Served) -> shapes.Json:
    """The `tools` that the track allows, and the `instructions` that a model is given with them."""
    head = service.shelf.sitting.toolbox
    return {"tools": list(head.tools), "instructions": head.instructions}


@router.post("/api/tools")
async def call(service: Served, body: bodies.Calls) -> shapes.Outcome:
    """Calls tools. If one call is bad, none is made."""
    calls = [Call(each.name, each.arguments) for each in body.calls]
    return await service.host.call(lambda: service.outside.call(calls, body.reasoning, body.turn))


@router.post("/api/turns")
async def turn(service: Served, body: bodies.Turn) -> dict[str, int]:
    """Closes a turn: the presses and events since the last. Returns its `number`."""
    return {"number": await service.host.call(lambda: service.outside.end_turn(**body.fields()))}


@router.post("/api/events")
async def event(service: Served, request: Request, body: bodies.Event) -> dict[str, int]:
    """Narrates, and returns the `step`."""
    fields = body.model_dump(exclude_none=True)
    step = await service.host.call(lambda: service.outside.emit(**fields))
    if body.kind in ("reasoning", "decision", "alert"):
        request.app.state.feed.tell(body.kind, text=body.text)
    elif body.kind == "key_moment":
        request.app.state.feed.tell(body.kind, description=body.text, category=body.category)
    return {"step": step}


@router.post("/api/instructions")
async def instruct(service: Served, body: bodies.Instruction) -> dict[str, bool]:
    """Passes words to whoever plays, before their next turn. The run is marked as steered."""
    service.shelf.sitting.check_running()
    service.host.check_room()
    service.host.submit(lambda: service.outside.instruct(body.text))
    return {"queued": True}


@router.post("/api/checkpoints")
async def save(service: Served, body: bodies.NewCheckpoint | None = None) -> shapes.Checkpoint:
    """Takes a checkpoint that is never dropped. It is a save."""
    checkpoint = await service.host.call(lambda: service.outside.save(body.name if body else ""))
    return checkpoint_shape(run_id(checkpoint.path.parents[1]), checkpoint)


@router.post("/api/rewind")
async def rewind(service: Served, body: bodies.Rewind) -> shapes.Live:
    """Takes the game, the objectives and the agent's memory back. It costs a step."""
    await service.host.call(lambda: service.outside.rewind(body.step))
    return await asyncio.to_thread(service.live)


@router.post(UPLOAD_PATH, openapi_extra={"requestBody": {"required": True, "content": _FILE}})
async def upload(service: Served, request: Request) -> shapes.Live:
    """Loads a snapshot, an emulator's state or a battery save. The body is the file."""
    service.outside.check_upload()
    session = service.shelf.sitting.base.session
    async with request.app.state.uploading:  # each is tried in a process of its own
        snapshot = await asyncio.to_thread(_tried, session, await request.body())
    await service.host.call(lambda: service.outside.upload(snapshot))
    return await asyncio.to_thread(service.live)


@router.put("/api/pace")
async def pace(service: Served, body: bodies.Pace) -> dict[str, Any]:
    """Sets how fast the game goes while control is running."""
    service.set_pace(body.pace)
    return {"pace": service.pace}


def _tried(session: Session, data: bytes) -> Snapshot:
    """Returns the game in a file, as this core writes it. All else in a snapshot is dropped."""
    name, release = "the upload", session.rom.release
    try:
        if is_snapshot(data):
            snapshot = Snapshot.from_bytes(data, name)
            if snapshot.release.sha1 != release.sha1:
                raise StateError(f"{name} is of {snapshot.release}, but this is {release}.")
            data = snapshot.machine
        machine = foreign.try_in_child(session, data, name)
    except StateError as error:
        raise UsageError(str(error)[0].upper() + str(error)[1:]) from None
    return Snapshot(release, session.emulator.core, machine, None, {})
