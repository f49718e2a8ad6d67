"""The dashboard's files, and the reference of the routes. Neither makes an outside request."""

from pathlib import Path
from typing import Any

import jinja2
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from pokegym.server.errors import MissingError

router = APIRouter(include_in_schema=False)

_HERE = Path(__file__).parent
_DASHBOARD = _HERE.parents[1] / "dashboard"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


@router.get("/")
async def root() -> Response:
    """Leads to the dashboard."""
    return RedirectResponse("/dashboard")


@router.get("/dashboard")
@router.get("/dashboard/{name:path}")
def dashboard(name: str = "") -> Response:
    """Serves one of the dashboard's files. The name is looked up, and never joined to a path."""
    files = {path.relative_to(_DASHBOARD).as_posix(): path for path in _DASHBOARD.rglob("*.*")}
    path = files.get(name or "index.html")
    if path is None or path.suffix not in _TYPES:
        raise MissingError(f"The dashboard has no {name!r:.70}.")
    return Response(path.read_bytes(), media_type=_TYPES[path.suffix])


@router.get("/api/docs")
def docs(request: Request) -> Response:
    """Lays out the OpenAPI document."""
    document = request.app.openapi()
    groups: dict[str, list[Any]] = {}
    for path, methods in document["paths"].items():
        for method, route in methods.items():
            groups.setdefault(route["tags"][0], []).append((method.upper(), path, route))
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(_HERE), autoescape=True)
    page = templates.get_template("docs.html")
    return HTMLResponse(page.render(api=document, groups=groups, limits=_limits))


@router.get("/api/docs.css")
def docs_style() -> Response:
    """Serves the reference's style."""
    return Response((_HERE / "docs.css").read_bytes(), media_type="text/css")


def _limits(schema: dict[str, Any]) -> str:
    words = {
        "minimum": "from {:,g}",
        "maximum": "up to {:,g}",
        "maxLength": "up to {:,} characters",
        "maxItems": "up to {:,} items",
        "maxProperties": "up to {:,} keys",
        "pattern": "matching {}",
    }
    return ", ".join(text.format(schema[key]) for key, text in words.items() if key in schema)
