"""`pokegym mcp`."""

from typing import Annotated, Any

import typer

from pokegym.cli.arguments import EnvArgs, Rom
from pokegym.cli.output import console
from pokegym.cli.serve import Env, Game, Playthroughs, Seed
from pokegym.config.flags import parse_pairs
from pokegym.errors import needs_extra


def mcp(
    env: Env = None,
    game: Game = None,
    rom: Rom = None,
    seed: Seed = None,
    env_arg: EnvArgs = None,
    playthroughs: Playthroughs = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The dashboard's port. Defaults to a free one."),
    ] = None,
    url: Annotated[
        str | None, typer.Option(envvar="POKEGYM_URL", help="The URL of a running server to join.")
    ] = None,
    skill: Annotated[
        bool, typer.Option("--skill", help="Print the SKILL.md for a coding agent, and exit.")
    ] = False,
) -> None:
    """Run an MCP server for the game, on standard input and output."""
    from pokegym.server.mcp import tools
    from pokegym.server.mcp.connect import connected

    if skill:
        typer.echo(tools.skill().encode(), nl=False)
        return
    with needs_extra("server"):
        from pokegym.server.mcp.stdio import serve_stdio

    chosen: dict[str, Any] = {"env_id": env, "game": game, "rom": rom, "seed": seed}
    chosen |= {"env_args": parse_pairs(env_arg) or None, "playthroughs": playthroughs, "port": port}
    with connected(url, {k: v for k, v in chosen.items() if v is not None}) as client:
        console(stderr=True).print(f"Watch at {client.url}/dashboard", soft_wrap=True)
        serve_stdio(client)
