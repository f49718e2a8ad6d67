"""Joining a running server for the MCP tools, or starting one."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from pokegym.errors import UsageError, needs_extra
from pokegym.games.roms.find import find_rom
from pokegym.server.client import Client, ServerError


@contextmanager
def connected(url: str | None, chosen: dict[str, Any]) -> Iterator[Client]:
    """Yields a client of `url`, of the server that holds the playthroughs, or of a new one."""
    with ExitStack() as cleanup:
        if not url:
            with needs_extra("server"):
                from pokegym.server.playthroughs.store import FolderHeldError
                from pokegym.server.serving import serve
            try:
                own = cleanup.enter_context(serve(pace=0, **chosen))
            except FolderHeldError as held:
                if not (url := held.url):
                    raise
        client = Client(url or own)
        if url:
            _check_same(client, chosen)
        yield client


def _check_same(client: Client, chosen: dict[str, Any]) -> None:
    """Rejects a running server that may play something other than what was asked for."""
    try:
        playing = client.status()["playthrough"]
    except ServerError as error:
        if error.status != 401:
            raise
        raise UsageError(
            f"The server at {client.url} needs its token. Set POKEGYM_TOKEN to it, in the "
            "environment that the MCP client gives this command."
        ) from None
    shown = playing | {"env_id": playing["env"] if playing["scored"] else None}
    wanted = chosen.get("env_args", {}) | chosen
    if "rom" in wanted:
        find_rom(playing["game"], wanted["rom"])
    for name in wanted.keys() - {"playthroughs", "port", "rom", "env_args"}:
        if str(shown.get(name)).lower() != str(wanted[name]).lower():
            what = playing["env" if playing["scored"] else "game"]
            raise UsageError(
                f"The server at {client.url} is playing {what}. To join it, choose no game or "
                "settings; to play apart, give --playthroughs DIR and no --url."
            )
