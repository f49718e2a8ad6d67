"""Adding up where the episodes of trainings and of recorded runs have walked."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from pokegym.envs.visits import Visits, add_visits
from pokegym.errors import UsageError
from pokegym.files import StrPath, user_path
from pokegym.games.roms.find import find_rom
from pokegym.games.world import World
from pokegym.recording.format.run import Run, find_runs
from pokegym.recording.replay.player import Replay
from pokegym.tasks.table import find_id
from pokegym.train.storage.folder import CONFIG, VISITS, read_values
from pokegym.train.storage.visits import load_visits


def find_visits(folders: Iterable[StrPath], rom: StrPath | None = None) -> tuple[World, Visits]:
    """Returns the game's maps, and the visits of all trainings in each folder, or else its runs."""
    first, total = None, Visits()
    for path, world, visits in _each(folders, rom):
        if (first := first or world).map_names != world.map_names:
            raise UsageError(f"{path} is of a game with other maps. Draw each game apart.")
        add_visits(total, visits)
    if first is None or not total:
        raise UsageError("No tile has been visited there yet.")
    return first, total


def _each(folders: Iterable[StrPath], rom: StrPath | None) -> Iterator[tuple[Path, World, Visits]]:
    found = (sorted(each.rglob(VISITS)) or find_runs(each) for each in map(user_path, folders))
    for path in {path.resolve(): path for paths in found for path in paths}.values():
        if path.name == VISITS:
            title, _ = find_id(str(read_values(path.with_name(CONFIG)).get("env")))
            world = find_rom(title, rom).game.world
            yield path, world, load_visits(path, world)
        else:
            with Replay(Run(path), rom, cached=True, render_mode=None) as replay:
                yield path, replay.env.session.game.world, replay.visits()
