"""`pokegym compile`."""

import math
from typing import Annotated

import typer

from pokegym.cli.output import say
from pokegym.emulators.native.library import engine, library_path
from pokegym.errors import SetupError
from pokegym.files import HOME_VARIABLE
from pokegym.games.roms.find import available_roms, find_rom
from pokegym.games.session import Session


def compile(
    games: Annotated[
        list[str] | None,
        typer.Argument(metavar="[GAME]...", help="Such as FireRed. Defaults to all that you have."),
    ] = None,
) -> None:
    """Compile the native core and your ROMs now, instead of during their first use."""
    titles = {find_rom(game).release.title for game in games or ()}
    engine()
    if not (library := library_path()).exists():
        raise SetupError(f"Cannot write to {library.parent}. Set {HOME_VARIABLE} to move it.")
    say(f"The engine is compiled: {library}")
    for rom in available_roms():
        if titles and rom.release.title not in titles:
            continue
        with Session(rom) as session:
            assert session.stepper is not None
            code = session.stepper.emulator.shared.code
            code.build(math.inf)
            if code.share < 1:
                raise SetupError(code.error or f"Cannot compile {rom.release} in {code.folder}.")
            say(f"{rom.release} is compiled: {code.folder}")
