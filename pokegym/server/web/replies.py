"""What the routes share: the service, and replies in JSON and PNG."""

import functools
import inspect
import json
from collections.abc import AsyncIterator, Callable
from contextlib import nullcontext
from typing import Annotated, Any

from fastapi import Depends, Header, Query, Response
from fastapi.routing import APIRoute
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse

from pokegym.server.service import Service


def to_json(value: Any) -> str:
    """Returns JSON that a browser can read, whatever a model or a policy put into a log."""
    try:
        return json.dumps(value, allow_nan=False, separators=(",", ":"))
    except ValueError:
        return json.dumps(json.loads(json.dumps(value), parse_constant=lambda _: None))


class Json(JSONResponse):
    """A JSON reply."""

    def render(self, content: Any) -> bytes:
        return to_json(content).encode()


class Png(Response):
    """A picture."""

    media_type = "image/png"


class JsonRoute(APIRoute):
    """A route whose return type only documents it. Pydantic would refuse some of a log's text."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        def reply(value: object) -> Response:
            return value if isinstance(value, Response) else Json(value)

        async def awaited(**arguments: Any) -> Response:
            return reply(await endpoint(**arguments))

        def in_a_thread(**arguments: Any) -> Response:
            return reply(endpoint(**arguments))

        wrapper = awaited if inspect.iscoroutinefunction(endpoint) else in_a_thread
        super().__init__(path, functools.update_wrapper(wrapper, endpoint), **options)


def app_state(name: str) -> Any:
    """Returns a dependency that gives a route an attribute of `app.state`."""

    async def get(connection: HTTPConnection) -> Any:
        return getattr(connection.app.state, name)

    return Depends(get)


ServiceDep = Annotated[Service, app_state("service")]
Named = Annotated[
    str | None, Query(description="A playthrough's id. If another is active, the reply is 409.")
]
Viewer = Annotated[str | None, Header(alias="Pokegym-Viewer", include_in_schema=False)]


async def _check_not_held(service: ServiceDep, viewer: Viewer = None) -> None:
    service.launcher.check_not_held(viewer)


async def _interrupt(service: ServiceDep, viewer: Viewer = None) -> AsyncIterator[None]:
    """A person does not wait for a model's answer to a state that is about to go."""
    with service.launcher.interrupting() if viewer else nullcontext():
        yield


MOVES = [Depends(_check_not_held)]  # the dependencies of a route that moves the game
REPLACES = [*MOVES, Depends(_interrupt, scope="function")]  # of one that loads another state
