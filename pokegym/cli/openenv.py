"""`pokegym openenv`."""

from typing import Annotated

import typer

from pokegym.cli.arguments import EnvArgs, Head, PolicyArgs, Template
from pokegym.cli.output import say
from pokegym.config.flags import parse_pairs


def openenv(
    env: Annotated[str, typer.Argument(help="An env id.")],
    head: Head = None,
    template: Template = None,
    policy_arg: PolicyArgs = None,
    env_arg: EnvArgs = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port.")] = 8000,
    token: Annotated[
        str | None,
        typer.Option(envvar="POKEGYM_TOKEN", help="A bearer token, which another --host needs."),
    ] = None,
    sessions: Annotated[int, typer.Option(min=1, max=1024, help="The most games at once.")] = 16,
) -> None:
    """Serve a language model's head as an OpenEnv environment."""
    from pokegym.integrations.openenv import create_app

    import uvicorn  # isort: skip  # the extra of the line above brings these two

    from pokegym.server.web.guard import Guard, check_token  # isort: skip

    check_token(token, host)
    flags = {k: v for k, v in {"head": head, "template": template}.items() if v is not None}
    policy_args = parse_pairs(policy_arg, "--policy-arg") | flags
    app = create_app(env, parse_pairs(env_arg), policy_args, sessions)
    say(f"Serving {env} at http://{f'[{host}]' if ':' in host else host}:{port}")
    uvicorn.run(Guard(app, token), host=host, port=port, log_level="warning")
