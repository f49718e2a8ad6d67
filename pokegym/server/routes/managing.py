"""Playthroughs and agents."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query

from pokegym.errors import PokegymError, UsageError
from pokegym.server import agent_log, bodies, shapes
from pokegym.server.refusals import MissingError
from pokegym.server.replies import Route, Served
from pokegym.server.roster import find_agent, read_roster
from pokegym.server.store import AGENT_LOG
from pokegym.tasks.table import IDS

router = APIRouter(route_class=Route, prefix="/api", tags=["Playthroughs and agents"])

_MAX_LOG_LINES = 5_000


@router.get("/games")
def games(service: Served) -> shapes.Json:
    """The `games` that have a ROM, with their ids; and the `env` that this server scores on."""
    found = [
        {"game": game, "envs": [id for id, (title, _) in IDS.items() if title == game]}
        for game in service.shelf.roms()[0]
    ]
    return {"games": found, "env": service.shelf.setup.env}


@router.get("/playthroughs")
async def playthroughs(service: Served) -> shapes.Json:
    """The `playthroughs`, newest first, and the id of the `active` one."""
    records = [service.describe(record) for record in service.store.all()]
    return {"playthroughs": records, "active": service.shelf.record.id}


@router.post("/playthroughs")
async def begin(service: Served, body: bodies.NewPlaythrough | None = None) -> shapes.Playthrough:
    """Begins a playthrough, and stops the agent."""
    given = body.model_dump() if body else {}
    return service.describe(await service.switch(lambda: service.shelf.begin(**given)))


@router.post("/playthroughs/{id}/load")
async def load(service: Served, id: str) -> shapes.Playthrough:
    """Goes on with a playthrough at its last step, and stops the agent."""
    return service.describe(await service.load(id))


@router.delete("/playthroughs/{id}")
async def delete(service: Served, id: str) -> dict[str, str]:
    """Deletes a playthrough other than the active one, with its run."""
    await service.delete(id)
    return {"deleted": id}


@router.get("/agents")
def agents(service: Served) -> shapes.Json:
    """The `agents` of agents.yaml or the `error` in that file, and the last `agent` launched."""
    try:
        listed, error = [each.summary() for each in read_roster(service.agents).values()], None
    except PokegymError as cause:
        listed, error = [], str(cause)
    return {"agents": listed, "agent": service.launcher.status(), "error": error}


@router.post("/agent/launch")
async def launch(service: Served, body: bodies.Launch) -> shapes.Agent:
    """Launches an agent of agents.yaml. If it fails, it shows as stopped with its error."""
    roster = await asyncio.to_thread(read_roster, service.agents)
    try:
        agent = find_agent(roster, body.name)
    except UsageError as error:
        raise MissingError(str(error)) from None
    service.launcher.launch(agent)
    return service.launcher.status()


@router.post("/agent/pause")
async def pause(service: Served) -> shapes.Agent:
    """Pauses whoever plays, after the action in progress."""
    service.launcher.steer("paused")
    return service.launcher.status()


@router.post("/agent/resume")
async def resume(service: Served) -> shapes.Agent:
    """Lets whoever plays go on."""
    service.launcher.steer("running")
    return service.launcher.status()


@router.post("/agent/stop")
async def stop(service: Served) -> shapes.Agent:
    """Stops whoever plays. The playthrough keeps their memory."""
    service.launcher.steer("stopped")
    return service.launcher.status()


@router.get("/agent/log")
def log(
    service: Served, lines: Annotated[int, Query(ge=1, le=_MAX_LOG_LINES)] = 200
) -> dict[str, str]:
    """The `text` at the end of the active playthrough's log of agents."""
    return {"text": agent_log.tail(service.store.path(service.shelf.record, AGENT_LOG), lines)}
