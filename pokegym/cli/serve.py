"""`pokegym serve`."""

import os
import signal
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from pokegym.cli.arguments import EnvArgs, Rom, parse_pairs
from pokegym.cli.output import say

# `pokegym mcp` takes these too.
Env = Annotated[str | None, typer.Argument(help="An env id to score on; by default play is free.")]
Game = Annotated[str | None, typer.Option(help="The game to play freely, such as Red.")]
Seed = Annotated[int | None, typer.Option(min=0, help="Of new playthroughs; 0 by default.")]
Playthroughs = Annotated[
    Path | None, typer.Option(help="Where they are kept; by default in the data folder.")
]


def serve(
    env: Env = None,
    rom: Rom = None,
    port: Annotated[int, typer.Option(min=0, max=65_535, help="0 takes a free one.")] = 8765,
    game: Game = None,
    seed: Seed = None,
    env_arg: EnvArgs = None,
    agents: Annotated[Path | None, typer.Option(help="What may be launched: agents.yaml.")] = None,
    playthroughs: Playthroughs = None,
    runs: Annotated[Path, typer.Option(help="Where other runs are looked for.")] = Path("runs"),
    frames: Annotated[
        bool, typer.Option("--frames", help="Store each step's picture, to see runs with no ROM.")
    ] = False,
    pace: Annotated[
        float, typer.Option(help="Times the console's speed for a running agent; 0 for no limit.")
    ] = 2,
    host: Annotated[str, typer.Option(help="Any but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[
        str | None, typer.Option(help="What requests must carry; by default $POKEGYM_TOKEN.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(help="Another name of this server. Repeatable.")
    ] = None,
) -> None:
    """Serve the game over HTTP, with a dashboard to watch and steer it."""
    from pokegym.server.client import TOKEN_VARIABLE
    from pokegym.server.serving import playthroughs_folder
    from pokegym.server.serving import serve as serving

    token = token or os.environ.get(TOKEN_VARIABLE) or None
    with (
        serving(
            env,
            game=game,
            rom=rom,
            seed=seed,
            env_args=parse_pairs(env_arg),
            playthroughs=playthroughs,
            runs=runs,
            agents=agents,
            frames=frames,
            pace=pace,
            host=host,
            port=port,
            token=token,
            allowed_hosts=allow_host or (),
        ) as url,
        suppress(KeyboardInterrupt),
    ):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        say(f"Dashboard: {url}/dashboard" + (f"?token={quote(token, safe='')}" if token else ""))
        say(f"Routes: {url}/api/docs")
        say(f"Playthroughs: {playthroughs_folder(playthroughs)}")
        say("Ctrl-C stops the server.")
        threading.Event().wait()
