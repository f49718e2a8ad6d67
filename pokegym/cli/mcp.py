"""`pokegym mcp`."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pokegym.cli.arguments import EnvArgs, Rom, parse_pairs
from pokegym.cli.output import console
from pokegym.cli.serve import Env, Game, Playthroughs, Seed
from pokegym.errors import UsageError, needs_extra

if TYPE_CHECKING:
    from pokegym.server.client import Client


def mcp(
    env: Env = None,
    game: Game = None,
    rom: Rom = None,
    seed: Seed = None,
    env_arg: EnvArgs = None,
    playthroughs: Playthroughs = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The dashboard's; by default a free one.")
    ] = None,
    url: Annotated[
        str | None, typer.Option(envvar="POKEGYM_URL", help="A running server to play on.")
    ] = None,
    skill: Annotated[
        bool, typer.Option("--skill", help="Print the SKILL.md for a coding agent, and exit.")
    ] = False,
) -> None:
    """Offer the game to an MCP client, on standard input and output."""
    from pokegym.server.mcp import tools

    if skill:
        typer.echo(tools.skill().encode(), nl=False)
        return
    with needs_extra("server"):
        from pokegym.server.mcp.stdio import serve_stdio

    chosen: dict[str, Any] = {"env_id": env, "game": game, "rom": rom, "seed": seed}
    chosen |= {"env_args": parse_pairs(env_arg) or None, "playthroughs": playthroughs, "port": port}
    with _connected(url, {k: v for k, v in chosen.items() if v is not None}) as client:
        console(stderr=True).print(f"Watch at {client.url}/dashboard", soft_wrap=True)
        serve_stdio(client)


@contextmanager
def _connected(url: str | None, chosen: dict[str, Any]) -> Iterator["Client"]:
    """Yields a client of `url`, of the server that holds the playthroughs, or of a new one."""
    from pokegym.server.client import Client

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


def _check_same(client: "Client", chosen: dict[str, Any]) -> None:
    """Refuses a running server that may play something other than what was asked for."""
    from pokegym.games.roms import find
    from pokegym.server.client import ServerError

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
        find.find_rom(playing["game"], wanted["rom"])
    for name in wanted.keys() - {"playthroughs", "port", "rom", "env_args"}:
        if str(shown.get(name)).lower() != str(wanted[name]).lower():
            what = playing["env" if playing["scored"] else "game"]
            raise UsageError(
                f"The server at {client.url} is playing {what}. To join it, choose no game or "
                "settings; to play apart, give --playthroughs DIR and no --url."
            )
