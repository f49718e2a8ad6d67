"""The `pokegym` command. Each command imports what is heavy only when it runs."""

import sys
from importlib import import_module
from typing import Annotated, Any

import typer

from pokegym import __version__
from pokegym.cli import roms
from pokegym.cli.output import fail, say
from pokegym.errors import PokegymError

# Click's `UsageError`. Some versions of Typer import Click and others hold a copy.
_BadCommandLine: Any = typer.BadParameter.__base__

_COMMANDS = (
    "doctor compile demo probe train finetune eval compare map play replay export serve mcp "
    "openenv trust"
)

app = typer.Typer(
    help="Pokémon games as Gymnasium environments.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(roms.app, name="roms")
for _name in _COMMANDS.split():  # each is the function of that name in the module of that name
    app.command()(getattr(import_module(f"{__name__}.{_name}"), _name))


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"pokegym {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main(arguments: list[str] | None = None) -> None:
    """Runs a command; a user's error ends in one or two lines and a status other than 0."""
    try:
        status = app(arguments, prog_name="pokegym", standalone_mode=False)
    except PokegymError as error:
        fail(str(error))
        status = 1
    except OSError as error:  # such as a full disk, or no folder for temporary files
        fail(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
        status = 1
    except _BadCommandLine as error:
        if type(error).__name__ == "NoArgsIsHelpError":
            error.show()
        else:
            command = error.ctx.command_path if error.ctx else "pokegym"
            fail(f"{error.format_message()}\nSee: {command} --help")
        status = error.exit_code
    except typer.Abort:
        status = 1
    sys.exit(int(status or 0))
