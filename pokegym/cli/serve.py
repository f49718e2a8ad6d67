"""`pokegym serve`."""

import os
import signal
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from pokegym.cli.arguments import EnvArgs, Rom
from pokegym.cli.output import say
from pokegym.config.flags import parse_pairs

# `pokegym mcp` takes these too.
Env = Annotated[str | None, typer.Argument(help="An env id to score on. Without it, play is free.")]
Game = Annotated[str | None, typer.Option(help="The game to play freely, such as Red.")]
Seed = Annotated[int | None, typer.Option(min=0, help="The seed of new playthroughs (default 0).")]
Playthroughs = Annotated[
    Path | None,
    typer.Option(help="The folder of playthroughs. Defaults to one in the data folder."),
]


def serve(
    env: Env = None,
    rom: Rom = None,
    port: Annotated[int, typer.Option(min=0, max=65_535, help="The port; 0 for any.")] = 8765,
    game: Game = None,
    seed: Seed = None,
    env_arg: EnvArgs = None,
    agents: Annotated[Path | None, typer.Option(help="The agents.yaml to launch from.")] = None,
    playthroughs: Playthroughs = None,
    runs: Annotated[Path, typer.Option(help="A folder of other runs to browse.")] = Path("runs"),
    frames: Annotated[
        bool, typer.Option("--frames", help="Store every screen, to view runs without a ROM.")
    ] = False,
    pace: Annotated[
        float | None,
        typer.Option(
            help="An agent's speed, as a multiple of the console's; 0 for no limit. "
            "Defaults to the last one set, or else 2."
        ),
    ] = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs --token.")
    ] = "127.0.0.1",
    token: Annotated[
        str | None,
        typer.Option(help="A secret that requests must carry. Defaults to $POKEGYM_TOKEN."),
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(help="A further host name to accept. Repeatable.")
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
        while True:  # a signal that reaches another thread would not end a single long wait
            time.sleep(0.2)
