"""`pokegym roms`."""

from pathlib import Path
from typing import Annotated

import typer

from pokegym.cli.arguments import Json
from pokegym.cli.output import fail, say, show_json, show_table
from pokegym.errors import RomError
from pokegym.games.catalog import releases
from pokegym.games.roms import Rom, available_roms, import_roms

_MAX_REASONS = 10  # refused files that are explained one by one

app = typer.Typer(help="Add and list your ROMs.", no_args_is_help=True, rich_markup_mode=None)


@app.command("import")
def import_(paths: Annotated[list[Path], typer.Argument(help="Files, zips or folders.")]) -> None:
    """Copy ROMs to pokegym's data folder. They are recognised by content."""
    failed = False
    for path in paths:
        imported, refused = 0, []
        for found in import_roms([path]):
            if isinstance(found, Rom):
                imported += 1
                say(f"Imported {found.release} from {found.path}")
            else:
                refused.append(found)
        if not imported and not refused:
            refused.append(RomError(f"{path} holds no files."))
        for error in refused[:_MAX_REASONS]:
            say(f"Skipped: {error}") if imported else fail(str(error))
        if len(refused) > _MAX_REASONS:
            say(f"Skipped {len(refused) - _MAX_REASONS} more files that are not supported ROMs.")
        failed |= not imported
    raise typer.Exit(failed)


@app.command("list")
def list_(as_json: Json = False) -> None:
    """Show the supported ROMs, and where each was found."""
    paths = {rom.release: str(rom.path) for rom in available_roms()}
    if as_json:
        show_json([{"game": str(r), "sha1": r.sha1, "path": paths.get(r)} for r in releases()])
        return
    rows = [(r, "built in" if r.bundled else paths.get(r, "not imported")) for r in releases()]
    show_table(("Game", "ROM"), rows)
