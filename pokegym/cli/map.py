"""`pokegym map`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from pokegym.cli.arguments import Rom
from pokegym.cli.output import say
from pokegym.errors import UsageError
from pokegym.files import user_path, write_file


def map(
    folders: Annotated[
        list[Path], typer.Argument(metavar="FOLDER...", help="Trainings, evaluations or runs.")
    ],
    out: Annotated[Path, typer.Option("--out", "-o", help="The PNG or PDF.")] = Path("map.png"),
    whole: Annotated[
        bool, typer.Option("--whole", help="Show the whole region, not only the visited part.")
    ] = False,
    width: Annotated[
        int, typer.Option(min=400, max=8000, help="Its width in pixels, roughly.")
    ] = 2000,
    rom: Rom = None,
) -> None:
    """Draw where the episodes walked, over the game's own map."""
    from pokegym.images import pdf, png
    from pokegym.recording.export.visit_map import draw_visits
    from pokegym.train.find_visits import find_visits

    encoders: dict[str, Callable[..., bytes]] = {".png": png, ".pdf": pdf}
    if (suffix := out.suffix.lower()) not in encoders:
        raise UsageError.unknown("picture format", out.suffix, encoders)
    world, visits = find_visits(folders, rom)
    image = draw_visits(world, visits, whole=whole, width=width)
    write_file(user_path(out), encoders[suffix](image))
    tiles = sum(int((counts > 0).sum()) for counts in visits.values())
    say(f"Wrote {out}: {tiles:,} tiles on {len(visits):,} maps.")
