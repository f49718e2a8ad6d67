"""What the routes share: the service, and replies in JSON and PNG."""

import json
from typing import Annotated, Any

from fastapi import Depends, Response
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


async def _service(connection: HTTPConnection) -> Service:
    service: Service = connection.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]
