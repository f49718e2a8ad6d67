"""The ASGI application."""

import asyncio
import difflib
import re
from collections.abc import Iterable
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute

from pokegym import __version__
from pokegym.config.validation import error_text
from pokegym.errors import PokegymError
from pokegym.server.errors import status_of
from pokegym.server.service import Service
from pokegym.server.web.guard import Guard
from pokegym.server.web.replies import Json
from pokegym.server.web.routes import (
    compatible,
    dashboard,
    pages,
    playing,
    playthroughs,
    runs,
    steering,
)
from pokegym.server.web.sockets import Feed

_PROBLEM = {
    "schema": {
        "type": "object",
        "properties": {"detail": {"type": "string"}},
        "required": ["detail"],
    }
}
# How pydantic names the branch of a union in an error.
_BRANCH = re.compile(r"constrained-.*|.*\[.*|dict|list|float|int|str|bool")
_DESCRIPTION = (
    "Whatever is played here is an ordinary recorded run. A body is JSON, whatever its content "
    'type. With a token, send `Authorization: Bearer TOKEN`. A refusal is `{"detail": text}`: '
    "400 for bad input, 401 for the token, 403 for Host, Origin or what a scored track does not "
    "allow, 404, 409 for what cannot be done now, and 413 for a body over the limit. "
    "Later versions keep every route and key, but for those tagged as the dashboard's, and may "
    "add more."
)


def make_app(service: Service, token: str | None, hosts: Iterable[str]) -> Guard:
    """Returns the routes over a service, behind the guard."""
    app = FastAPI(
        title="pokegym",
        version=__version__,
        description=_DESCRIPTION,
        openapi_url="/api/openapi.json",
        openapi_tags=[dashboard.TAG],
        generate_unique_id_function=_operation_id,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        default_response_class=Json,
        responses={"4XX": {"description": "Refused", "content": {"application/json": _PROBLEM}}},
        exception_handlers={
            PokegymError: _refuse,
            RequestValidationError: _refuse_input,
            400: _refuse_body,
            404: _refuse_route,
            405: _refuse_route,
        },
    )
    app.state.service, app.state.feed = service, Feed(service)
    app.state.uploading, app.state.exporting = asyncio.Lock(), asyncio.Lock()
    for routes in (compatible, playing, steering, playthroughs, runs, dashboard, pages):
        app.include_router(routes.router)
    return Guard(app, token, hosts)


def _operation_id(route: APIRoute) -> str:
    """Generated clients name their methods after it, so it must not follow our functions' names."""
    words = re.findall(r"[a-z0-9]+", route.path_format)
    return "_".join([min(route.methods or ()).lower(), *words])


async def _refuse(_: Request, error: Any) -> Json:
    return Json({"detail": str(error)}, status_of(error))


async def _refuse_route(request: Request, error: Any) -> Json:
    path, routes = request.url.path[:100], request.app.openapi()["paths"]
    detail = f"There is no {request.method} {path}."
    moved = [other for other in (path, path.removeprefix("/api"), f"/api{path}") if other in routes]
    if near := moved or difflib.get_close_matches(path, routes, n=1, cutoff=0.7):
        detail += f" Did you mean {' or '.join(routes[near[0]]).upper()} {near[0]}?"
    detail += " /api/docs lists the routes."
    return Json({"detail": detail}, error.status_code, error.headers)


async def _refuse_body(_: Request, error: Any) -> Json:
    is_binary = isinstance(error.__cause__, UnicodeError)
    cause = "is not UTF-8" if is_binary else "cannot be read as JSON"
    return Json({"detail": f"The body {cause}."}, 400)


async def _refuse_input(_: Request, error: Any) -> Json:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        detail = f"The body is not JSON: {first['ctx']['error']}, at character {first['loc'][-1]}."
    elif first["loc"] == ("body",) and first["type"] != "value_error":
        detail = "The body should be a JSON object."
    else:
        where = ".".join(str(key) for key in first["loc"][1:] if not _BRANCH.fullmatch(str(key)))
        detail = error_text(first, where)
        detail += "." * (detail[-1] not in ".?")
    return Json({"detail": detail}, 400)
