"""A running server."""

import ipaddress
import socket
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from pokegym.errors import SetupError, needs_extra
from pokegym.files import StrPath, home, user_path

with needs_extra("server"):
    import uvicorn
    import websockets  # noqa: F401  # without it, uvicorn would start and refuse every socket

    from pokegym.server.playthroughs.settings import PlaySettings
    from pokegym.server.service import Service
    from pokegym.server.web.app import make_app
    from pokegym.server.web.guard import check_token

_SOCKET_MESSAGE = 4_096  # bytes that a viewer may send at once
_SEND_BUFFER = 64 << 10  # bytes; with more, a slow viewer would be shown old frames for long
_CLOSING_SECONDS = 2  # for requests in progress


@contextmanager
def serve(
    env_id: str | None = None,
    *,
    game: str | None = None,
    rom: StrPath | None = None,
    seed: int | None = None,
    env_args: Mapping[str, Any] | None = None,
    playthroughs: StrPath | None = None,
    runs: StrPath | None = None,
    agents: StrPath | None = None,
    frames: bool = False,
    pace: float | None = None,
    host: str = "127.0.0.1",
    port: int = 0,
    token: str | None = None,
    allowed_hosts: Iterable[str] = (),
) -> Iterator[str]:
    """Runs the server in a thread for the length of a `with` block, and yields its URL.

    Example:
        ```python
        with serve("PokegymPractice-v0") as url:
            Client(url).press("up")
        ```

    Args:
        env_id: Scores every playthrough on this env. Without it, play is free.
        game: The game for free play. Defaults to that of `rom`, of the last playthrough or of the
            first imported ROM, and then to the practice game.
        rom: The path of a ROM that is not imported.
        seed: The seed of new playthroughs. Defaults to 0.
        env_args: Env keywords, such as the `view` to score in.
        playthroughs: Their folder. Defaults to `playthroughs` in the data folder.
        runs: A folder of other runs for the dashboard. Defaults to `./runs`.
        agents: The path of agents.yaml. By default it is looked for here, then in the data folder.
        frames: Store every step's screen, so that runs can be viewed without a ROM.
        pace: The speed while an agent runs, as a multiple of the console's. 0 is unlimited.
            Defaults to the last one set on the dashboard, or else 2.
        host: The address to listen on. Any but loopback needs a token.
        port: The port. 0 picks a free one.
        token: A secret that every request must carry.
        allowed_hosts: Further host names that requests may use.

    Raises:
        PokegymError: An argument is invalid, the ROM is missing, or another server is using the
            port or the playthroughs.
    """
    check_token(token, host)
    rom = None if rom is None else user_path(rom)
    settings = PlaySettings(env_id, game, rom, seed, frames, dict(env_args or {}))
    with ExitStack() as cleanup:
        listener = cleanup.enter_context(_listen(host, port))
        service = Service(
            settings,
            playthroughs=playthroughs_folder(playthroughs),
            runs=user_path("runs" if runs is None else runs),
            agents_file=None if agents is None else user_path(agents),
            token=token,
            pace=pace,
        )
        cleanup.callback(service.close)
        service.launcher.url = url = _url(listener)
        config = uvicorn.Config(
            make_app(service, token, (host, *allowed_hosts)),
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws_max_size=_SOCKET_MESSAGE,
            ws_per_message_deflate=False,  # a PNG gains nothing, and each viewer would pay
            timeout_graceful_shutdown=_CLOSING_SECONDS,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), name="http", daemon=True)
        thread.start()
        cleanup.callback(thread.join)
        cleanup.callback(setattr, server, "should_exit", True)
        cleanup.callback(service.launcher.close)
        while not server.started:
            if not thread.is_alive():
                raise SetupError("The server did not start.")
            time.sleep(0.01)
        service.store.note(url=url)
        yield url


def playthroughs_folder(given: StrPath | None) -> Path:
    """Returns where `serve` keeps the playthroughs."""
    return home() / "playthroughs" if given is None else user_path(given)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError, UnicodeError) as cause:
        reason = str(getattr(cause, "strerror", None) or cause).partition(" (while")[0]
        raise SetupError(f"Cannot listen on {host}, port {port}: {reason}. See --port.") from None
    # Connections inherit it. Without it, a reply in two writes waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
    return listener


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
