"""Host, Origin, the token and the size of a body. Every request goes to the test's own server."""

import socket

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from pokegym.errors import UsageError
from tests.server.helpers import PATIENCE, hear, refused, socket_of, step_of

TOKEN = "correct-horse+/="
WALK = b'{"actions": ["walk_left"]}'


def test_another_site_can_neither_look_nor_act(server):
    port = server.http.base_url.port
    foreign = [
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Host": f"other.example:{port}", "Origin": f"http://other.example:{port}"},
        {"Host": "localhost.other.example"},
        {"Host": "localhost@other.example"},
        {"Sec-Fetch-Site": "cross-site"},
    ]
    for headers in foreign:
        refused(server.http.post("/action", content=WALK, headers=headers), 403)
        refused(server.http.get("/screenshot", headers=headers), 403)
    assert step_of(server) == 0
    for host in (f"localhost:{port}", "[::1]:9000", "LOCALHOST"):  # as through a tunnel
        response = server.http.get("/state", headers={"Host": host, "Origin": f"http://{host}"})
        assert response.status_code == 200
        assert "access-control-allow-origin" not in response.headers
    page = server.http.get("/dashboard", headers={"Sec-Fetch-Site": "cross-site"})  # by a link
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]


@pytest.mark.parametrize("path", ["/ws", "/api/dashboard/live"])
def test_a_socket_is_checked_too(server, path):
    with pytest.raises(InvalidStatus, match="403"):
        socket_of(server, path, origin="https://other.example")
    url = server.http.base_url
    with socket.create_connection((url.host, url.port)) as own, pytest.raises(InvalidStatus):
        connect(f"ws://other.example{path}", sock=own, open_timeout=PATIENCE)
    with socket_of(server, path, origin=server.url) as viewer:
        assert hear(viewer, bool)


def test_any_address_but_loopback_needs_a_token(serve):
    for host in ("0.0.0.0", "::", ""):
        with pytest.raises(UsageError, match="--token"):
            serve(host=host)
    with pytest.raises(UsageError, match="8 to 200"):
        serve(token="short")


def test_a_token_guards_every_route(serve):
    server = serve(token=TOKEN, allowed_hosts=["lab.example"])
    with httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False) as browser:
        for path in ("/health", "/dashboard", "/api/openapi.json", "/dashboard?token=wrong"):
            refused(browser.get(path), 401)
        refused(
            browser.post("/action", content=WALK, headers={b"Authorization": b"Bearer \xe9"}), 401
        )
        page = browser.get("/dashboard", params={"token": TOKEN})
        assert (page.status_code, page.url.query) == (200, b"")
        assert "HttpOnly" in page.history[0].headers["set-cookie"]
        assert browser.get("/state").status_code == 200
        refused(
            browser.post("/action", content=WALK, headers={"Origin": "http://127.0.0.1:1"}), 403
        )
    with pytest.raises(InvalidStatus):
        socket_of(server)
    with socket_of(server, additional_headers={"Authorization": f"Bearer {TOKEN}"}) as viewer:
        assert hear(viewer, bool)
    assert server.http.get("/state", headers={"Host": "lab.example"}).status_code == 200
    refused(server.http.get("/state", headers={"Host": "other.example"}), 403)


def test_a_body_over_the_limit_is_refused(server):
    padded = WALK + b" " * (1 << 20)
    assert "1,048,576" in refused(server.http.post("/action", content=padded), 413)
    refused(server.http.post("/action", content=iter([padded[:99], padded[99:]])), 413)
    refused(server.http.post("/api/upload", content=bytes((8 << 20) + 1)), 413)
    assert step_of(server) == 0


def test_only_the_dashboard_is_served_as_files(server):
    for name in ("..%2Fserving.py", "%2E%2E/web/routes/docs.css", "%2Fetc%2Fhostname", "js"):
        refused(server.http.get(f"/dashboard/{name}"), 404)
