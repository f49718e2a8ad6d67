"""The `pokegym` command. Each command imports what is heavy only when it runs."""

import sys

import typer

from pokegym.cli import compare, demo, doctor, eval, export, play, probe, replay, roms, train
from pokegym.cli.output import fail
from pokegym.errors import PokegymError

app = typer.Typer(
    help="Pokémon games as Gymnasium environments.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(roms.app, name="roms")
app.command()(doctor.doctor)
app.command()(demo.demo)
app.command()(probe.probe)
app.command()(train.train)
app.command("eval")(eval.evaluate)
app.command()(compare.compare)
app.command()(play.play)
app.command()(replay.replay)
app.command()(export.export)


def main(arguments: list[str] | None = None) -> None:
    """Runs a command; a user's error ends in one or two lines and exit status 1."""
    try:
        app(arguments, prog_name="pokegym")
    except PokegymError as error:
        fail(str(error))
        sys.exit(1)
