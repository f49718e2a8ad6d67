"""Steering by a person. POST /control pauses, resumes and stops."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request

from pokegym.errors import PokegymError, UsageError
from pokegym.server import schemas
from pokegym.server.agents import log
from pokegym.server.agents.config import check_address, read_agents
from pokegym.server.errors import MissingError
from pokegym.server.playthroughs import saves
from pokegym.server.playthroughs.store import AGENT_LOG
from pokegym.server.web import bodies
from pokegym.server.web.guard import UPLOAD_PATH
from pokegym.server.web.replies import REPLACES, JsonRoute, Named, ServiceDep

router = APIRouter(route_class=JsonRoute, tags=["Steering"])

_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_MAX_LOG_LINES = 5_000


@router.get("/api/agents")
def agents(service: ServiceDep) -> schemas.AgentList:
    """What can be launched."""
    try:
        listed = read_agents(service.agents_file)
    except PokegymError as error:
        return {"agents": [], "error": str(error)}
    return {"agents": [agent.summary() for agent in listed.values()], "error": None}


@router.post("/api/agents/launch")
async def launch(
    service: ServiceDep, body: bodies.Launch, playthrough: Named = None
) -> schemas.LaunchedAgent:
    """Launches an agent, which then obeys POST /control. If it fails, the status has its error."""
    listed = await asyncio.to_thread(read_agents, service.agents_file)
    if body.name not in listed:
        raise MissingError(str(UsageError.unknown("agent", body.name, listed)))
    check_address(listed[body.name], service.agents_file)
    service.launcher.launch(listed[body.name], playthrough)
    return service.launcher.status()


@router.get("/api/agents/log")
def agent_log(
    service: ServiceDep, lines: Annotated[int, Query(ge=1, le=_MAX_LOG_LINES)] = 200
) -> schemas.AgentLog:
    """The log of the active playthrough's agents."""
    return {"text": log.tail(service.store.path(service.live.record, AGENT_LOG), lines)}


@router.post("/api/instructions")
async def instruct(
    service: ServiceDep, body: bodies.InstructionBody, playthrough: Named = None
) -> schemas.Success:
    """Stores words for whoever plays, to be read at their next turn. It adds the aid `steering`."""
    await service.instruct(body.text, playthrough)
    return {"success": True}


@router.post("/api/pace")
def pace(service: ServiceDep, body: bodies.Pace) -> schemas.Success:
    """Sets how fast the game goes while control is running. It outlasts a restart."""
    service.set_pace(body.pace)
    return {"success": True}


@router.post("/api/rewind", dependencies=REPLACES)
async def rewind(
    service: ServiceDep, body: bodies.Rewind, playthrough: Named = None
) -> schemas.ServerStatus:
    """Takes the game, the objectives and the agent's memory back. It costs a step."""
    await service.change(lambda: saves.rewind(service.live, body.step), playthrough)
    return await asyncio.to_thread(service.status)


@router.post(
    UPLOAD_PATH,
    dependencies=REPLACES,
    openapi_extra={"requestBody": {"required": True, "content": _FILE}},
)
async def upload(
    service: ServiceDep, request: Request, playthrough: Named = None
) -> schemas.ServerStatus:
    """Loads a snapshot, an emulator's state or a battery save. The body is the file."""
    service.playthroughs.check_active(playthrough)
    saves.check_upload(live := service.live)
    session = live.base.session
    async with request.app.state.uploading:  # each is tried in a process of its own
        snapshot = await asyncio.to_thread(saves.read_upload, session, await request.body())
    await service.change(lambda: saves.load_upload(service.live, snapshot), live.record.id)
    return await asyncio.to_thread(service.status)
