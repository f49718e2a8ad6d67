"""The ASGI application."""

import asyncio
import re
from collections.abc import Iterable
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError

from pokegym import __version__
from pokegym.errors import PokegymError
from pokegym.server.feed import Feed
from pokegym.server.guard import Guard
from pokegym.server.refusals import status_of
from pokegym.server.replies import Json
from pokegym.server.routes import agent_api, managing, pages, playing, runs
from pokegym.server.service import Service

_PROBLEM = {
    "schema": {
        "type": "object",
        "properties": {"detail": {"type": "string"}},
        "required": ["detail"],
    }
}
_BRANCH = re.compile(
    r"constrained-.*|.*\[.*|dict|list|float|int|str|bool"
)  # of a union, in an error
_DESCRIPTION = (
    "Whatever is played here is an ordinary recorded run. A body is JSON, whatever its content "
    'type. With a token, send `Authorization: Bearer TOKEN`. A refusal is `{"detail": text}`: '
    "400 for bad input, 401 for the token, 403 for Host, Origin or what a scored track does not "
    "allow, 404, 409 for what cannot be done now, and 413 for a body over the limit."
)


def make_app(service: Service, token: str | None, hosts: Iterable[str]) -> Guard:
    """Returns the routes over a service, behind the guard."""
    app = FastAPI(
        title="pokegym",
        version=__version__,
        description=_DESCRIPTION,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        default_response_class=Json,
        responses={"4XX": {"description": "Refused", "content": {"application/json": _PROBLEM}}},
        exception_handlers={
            PokegymError: _refuse,
            RequestValidationError: _refuse_input,
            400: _refuse_body,
        },
    )
    app.state.service, app.state.feed, app.state.uploading = service, Feed(service), asyncio.Lock()
    for routes in (playing, managing, runs, agent_api, pages):
        app.include_router(routes.router)
    return Guard(app, token, hosts)


async def _refuse(_: Request, error: Any) -> Json:
    return Json({"detail": str(error)}, status_of(error))


async def _refuse_body(_: Request, error: Any) -> Json:
    cause = (
        "is not UTF-8" if isinstance(error.__cause__, UnicodeError) else "cannot be read as JSON"
    )
    return Json({"detail": f"The body {cause}."}, 400)


async def _refuse_input(_: Request, error: Any) -> Json:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        detail = f"The body is not JSON: {first['ctx']['error']}, at character {first['loc'][-1]}."
    elif first["loc"] == ("body",):
        detail = "The body should be a JSON object."
    else:
        where = ".".join(str(key) for key in first["loc"][1:] if not _BRANCH.fullmatch(str(key)))
        detail = f"{where:.100}: {first['msg'].removeprefix('Value error, ')}."
    return Json({"detail": detail}, 400)
