"""`pokegym trust`."""

from typing import Annotated

import typer

from pokegym.cli.output import say
from pokegym.trust import allow


def trust(
    names: Annotated[
        list[str], typer.Argument(help="A module:Class, a path, a model or an address.")
    ],
) -> None:
    """Allow stored policies, runs and configs to use the given code, files or servers."""
    for name in names:
        allow(name)
        say(f"Trusted: {name}")
