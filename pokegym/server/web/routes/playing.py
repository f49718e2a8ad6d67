"""Playing the active playthrough."""

from functools import partial
from typing import Annotated, Any, cast

from fastapi import APIRouter, Body
from pydantic import JsonValue

from pokegym.server import schemas
from pokegym.server.agents.outside_actions import plain
from pokegym.server.agents.text_actions import parse
from pokegym.server.playthroughs.track_head import options_of
from pokegym.server.web import bodies
from pokegym.server.web.replies import MOVES, JsonRoute, Named, ServiceDep
from pokegym.server.web.sockets import FeedDep
from pokegym.skills import SKILLS
from pokegym.wrappers.heads.replies import Call
from pokegym.wrappers.views import View

router = APIRouter(route_class=JsonRoute, prefix="/api", tags=["Playing"])


@router.get("/status")
def status(service: ServiceDep) -> schemas.ServerStatus:
    """The playthrough, whoever plays it, and its score. It never waits for the game."""
    return service.status()


@router.get("/observation")
async def observation(service: ServiceDep) -> schemas.Observation:
    """The game in words, as pokegym shows it to a model."""
    return await service.change(service.turns.observation)


@router.post("/actions", dependencies=MOVES)
async def actions(
    service: ServiceDep, body: bodies.Actions, playthrough: Named = None
) -> schemas.ActionOutcome:
    """Takes a list of actions. If one is bad, none is taken."""
    parsed = parse(body.actions)
    press = partial(service.actions.press, parsed, body.manual)
    return (await service.change(press, playthrough))[1]


@router.post("/reset", dependencies=MOVES)
async def reset(service: ServiceDep, body: bodies.ResetBody | None = None) -> schemas.ResetResult:
    """Begins a new playthrough of the same game or track. It replaces an unused scored one."""
    given = (body or bodies.ResetBody()).model_dump()

    def begin() -> schemas.ResetResult:
        old, settings = service.live.record, service.playthroughs.settings
        was_blank = old.scored and service.live.is_unused
        view = settings.view if settings.env_id else old.view
        track: dict[str, Any] = {"env": old.env, "view": view} if old.scored else {}
        record = service.switch_now(lambda: service.playthroughs.begin(**given, **track))
        if was_blank:  # such as the one that the server began with
            service.playthroughs.delete(old)
        live = service.live
        seen = live.runner.observation
        if record.scored and isinstance(live.track, View):
            seen = live.track.observation(seen)
        described = service.describe(record)
        return {"observation": plain(seen), "info": live.runner.info, "playthrough": described}

    return await service.thread.call(begin)


@router.post("/step", dependencies=MOVES)
async def step(service: ServiceDep, body: bodies.Step) -> schemas.StepResult:
    """Takes one step of the env. In a free playthrough, a number is a button."""
    return await service.change(lambda: service.actions.step(body.action))


@router.get("/skills")
async def skills(service: ServiceDep) -> schemas.SkillList:
    """The skills, which only a free playthrough and the `skills` view have."""
    specs = SKILLS.values() if service.live.record.view == "skills" else ()
    listed: list[schemas.Signature] = [
        {"name": s.name, "description": s.description, "parameters": s.json_schema()} for s in specs
    ]
    return {"skills": listed}


@router.post("/skills/{name}", dependencies=MOVES)
async def skill(
    service: ServiceDep, name: str, arguments: Annotated[dict[str, JsonValue] | None, Body()] = None
) -> schemas.ActionOutcome:
    """Runs a skill. The body holds its arguments."""
    return await service.change(lambda: service.actions.skill(name, arguments or {}))


@router.get("/options")
async def options(service: ServiceDep) -> schemas.OptionList:
    """The options that are legal now."""

    def look() -> list[schemas.OptionInfo]:
        service.live.check_view("options", "options", "skills")
        found = options_of(service.live.tools)
        return [{"id": o.id, "description": o.description, "kind": o.kind.value} for o in found]

    return {"options": await service.thread.call(look)}


@router.post("/options", dependencies=MOVES)
async def choose(service: ServiceDep, body: bodies.Choice) -> schemas.ActionOutcome:
    """Does one of the legal options."""
    return await service.change(lambda: service.actions.option(body.id))


@router.get("/tools")
async def tools(service: ServiceDep) -> schemas.ToolList:
    """The tools of a language model, as far as the track allows them."""
    head = service.live.toolbox
    listed = cast(list[schemas.Signature], list(head.tools))
    return {"tools": listed, "system_prompt": head.instructions}


@router.post("/tools", dependencies=MOVES)
async def call(service: ServiceDep, body: bodies.Calls) -> schemas.ActionOutcome:
    """Calls tools. If one call is bad, none is made."""
    calls = [Call(each.name, each.arguments) for each in body.calls]
    return await service.change(lambda: service.actions.call(calls, body.reasoning, body.turn))


@router.post("/turns")
async def turn(service: ServiceDep, body: bodies.TurnBody) -> schemas.TurnNumber:
    """Closes a turn: the presses and events since the last."""
    return {"number": await service.change(lambda: service.turns.end(**body.fields()))}


@router.post("/events")
async def event(service: ServiceDep, feed: FeedDep, body: bodies.EventBody) -> schemas.StepNumber:
    """Adds a line to the narration."""
    fields = body.model_dump(exclude_none=True)
    step = await service.change(lambda: service.live.emit(**fields))
    if body.kind in ("reasoning", "decision", "alert"):
        feed.tell(body.kind, text=body.text)
    elif body.kind == "key_moment":
        feed.tell(body.kind, description=body.text, category=body.category)
    return {"step": step}
