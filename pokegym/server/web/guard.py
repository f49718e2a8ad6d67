"""Middleware that checks every request's Host, Origin, token and size."""

import hmac
import re
import socket
from collections.abc import Iterable
from urllib.parse import parse_qs

import xxhash
from starlette.datastructures import Headers
from starlette.requests import cookie_parser
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pokegym.config.hosts import is_loopback, parse_ip
from pokegym.errors import UsageError
from pokegym.server.limits import MAX_BODY, MAX_UPLOAD

UPLOAD_PATH = "/api/upload"

_TOKEN = re.compile(r"[\w.~+/=-]{8,200}", re.ASCII)
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::[0-9]{1,5})?", re.ASCII)
_PAGES = ("/", "/dashboard", "/dashboard/", "/api/docs")  # to which another site may link
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
    "connect-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]


def check_token(token: str | None, host: str) -> None:
    """Rejects a token that cannot be sent, and an address that other machines reach without one."""
    if token is not None and not _TOKEN.fullmatch(token):
        raise UsageError("A token is 8 to 200 letters, digits and . _ ~ + / = -.")
    if token is None and not is_loopback(host):
        raise UsageError(f"Others can reach {host!r}, so it needs --token or POKEGYM_TOKEN.")


class Guard:
    """Middleware for HTTP and WebSockets alike.

    A request may name the server by loopback or one of `hosts`. With a token, it may also use any
    IP address or this machine's name.
    """

    def __init__(self, app: ASGIApp, token: str | None, hosts: Iterable[str] = ()) -> None:
        self._app, self._token = app, token
        self._hosts = {name.lower() for name in (*hosts, *[socket.gethostname()] * bool(token))}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        answer = self._answer(scope, Headers(scope=scope))
        if scope["type"] == "websocket":
            if answer:
                return await send({"type": "websocket.close", "code": 1008})
            return await self._app(scope, receive, send)
        if answer is None and scope["method"] not in ("GET", "HEAD"):
            limit = MAX_UPLOAD if scope["path"] == UPLOAD_PATH else MAX_BODY
            try:
                receive = await _buffered(scope, receive, limit)
            except OverflowError:
                answer = _refusal(413, f"The body is over the limit of {limit:,} bytes.")
            # curl calls JSON a form. Origin keeps real forms of other sites out.
            headers = [pair for pair in scope["headers"] if pair[0] != b"content-type"]
            scope["headers"] = [*headers, (b"content-type", b"application/json")]
        return await (answer or self._app)(scope, receive, send_guarded)

    def _answer(self, scope: Scope, headers: Headers) -> Response | None:
        """Returns the reply to a request that goes no further."""
        host = headers.get("host", "").lower()
        if not self._knows(host):
            return _refusal(403, f"This server is not called {host!r:.80}. See --allow-host.")
        opens_page = scope.get("method") == "GET" and scope["path"] in _PAGES
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not opens_page
        origin = headers.get("origin", f"http://{host}").lower()
        if foreign or origin not in (f"http://{host}", f"https://{host}"):
            return _refusal(403, "A page of another site may not use this server.")
        if self._token is None:
            return None
        # Browsers share cookies between ports, and two servers may have two tokens.
        cookie = f"pokegym-{xxhash.xxh32_hexdigest(host.encode())}"
        asked = parse_qs(scope["query_string"].decode("latin-1")).get("token", [""])[0]
        if opens_page and self._is_token(asked):
            answer = RedirectResponse(scope["path"], 303)
            # Lax, or the redirect would lose it when the link was on another site's page.
            answer.set_cookie(cookie, asked, httponly=True, samesite="lax")
            return answer
        scheme, _, bearer = headers.get("authorization", "").partition(" ")
        kept = cookie_parser(headers.get("cookie", "")).get(cookie, "")
        if any(map(self._is_token, (asked, kept, bearer if scheme.lower() == "bearer" else ""))):
            return None
        refusal = _refusal(401, "The token is missing or wrong. Send Authorization: Bearer TOKEN.")
        refusal.headers["www-authenticate"] = "Bearer"
        return refusal

    def _knows(self, host: str) -> bool:
        if not (match := _HOST.fullmatch(host)):
            return False
        name = match[1] or match[2]
        return is_loopback(name) or name in self._hosts or bool(self._token and parse_ip(name))

    def _is_token(self, given: str) -> bool:
        return hmac.compare_digest(given.strip().encode(), (self._token or "").encode())


async def _buffered(scope: Scope, receive: Receive, limit: int) -> Receive:
    """Reads a body, and returns what hands it on. One over the limit raises `OverflowError`."""
    if int(Headers(scope=scope).get("content-length", 0)) > limit:
        raise OverflowError
    body, message = bytearray(), await receive()
    while message["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limit:
            raise OverflowError
        if not message.get("more_body"):
            message = {"type": "http.request", "body": bytes(body)}
            break
        message = await receive()
    waiting = [message]

    async def hand_on() -> Message:
        return waiting.pop() if waiting else await receive()

    return hand_on


def _refusal(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status)
