"""`pokegym roms`."""

from pathlib import Path
from typing import Annotated

import typer

from pokegym.cli.arguments import Json
from pokegym.cli.output import fail, say, show_json, show_table
from pokegym.errors import RomError
from pokegym.games.catalog import RELEASES
from pokegym.games.roms.find import Rom, available_roms, import_roms
from pokegym.games.roms.identify import UnrelatedFileError

_MAX_REASONS = 10  # refused files that are explained one by one

app = typer.Typer(help="Add and list your ROMs.", no_args_is_help=True, rich_markup_mode=None)


@app.command("import")
def import_(paths: Annotated[list[Path], typer.Argument(help="Files, zips or folders.")]) -> None:
    """Copy ROMs to pokegym's data folder. They are recognised by content."""
    imported = [_import(path) for path in paths]
    raise typer.Exit(not all(imported))


def _import(path: Path) -> bool:
    """Reports what one path holds, and returns whether there was a supported ROM."""
    imported, refused = False, []
    for found in import_roms(path):
        if isinstance(found, Rom):
            imported = True
            say(f"Imported {found.release} from {found.path}")
        else:
            refused.append(found)
    explained = [error for error in refused if not isinstance(error, UnrelatedFileError)]
    if not imported:
        explained = explained or refused[:1] or [RomError(f"{path} holds no files.")]
    for error in explained[:_MAX_REASONS]:
        if imported:
            say(f"Skipped: {error}")
        else:
            fail(str(error))
    if others := max(len(refused) - len(explained[:_MAX_REASONS]), 0):
        say(f"Skipped {others} other file{'s' * (others > 1)} in {path}.")
    return imported


@app.command("list")
def list_(as_json: Json = False) -> None:
    """Show the supported ROMs, and where each was found."""
    paths = {rom.release: str(rom.path) for rom in available_roms()}
    if as_json:
        show_json(
            [
                {"game": r.title, "revision": r.revision, "rom_sha1": r.sha1, "path": paths.get(r)}
                for r in RELEASES
            ]
        )
        return
    rows = [(r, "built in" if r.bundled else paths.get(r, "not imported")) for r in RELEASES]
    show_table(("Game", "ROM"), rows)
