"""What an episode has explored and achieved, in words. It tells only of maps that it has seen."""

from collections.abc import Iterable, Iterator

from pokegym.envs.episode import Episode
from pokegym.games.state import VIEW_RADIUS_X, VIEW_RADIUS_Y
from pokegym.tasks.progress import Progress
from pokegym.wrappers.heads.memory import Marker
from pokegym.wrappers.text_lines import door_name, doors, edge_name, listed

_MOST_EXITS = 8  # of one map, in a list of several
_STEP_OUT = 1  # tiles between a door and the nearest one on which a step may end


def exits(progress: Progress, map_id: int) -> dict[str, bool]:
    """Returns a map's exits, and whether each has been taken in either direction."""
    world, visits = progress.game.world, progress.visits
    area, names = world.map(map_id), world.map_names
    found = {
        edge_name(world, link): link.to_map in visits
        for link in area.connections
        if link.to_map in names
    }
    for door in doors(world, area.warps):
        found[door_name(world, door[0])] = any(
            _was_near(progress, map_id, warp.x, warp.y)
            and _was_near(progress, warp.to_map, warp.to_x, warp.to_y)
            for warp in door
        )
    return found


def untaken_exits(progress: Progress, first: int) -> Iterator[str]:
    """Yields a line for each map that has some: that map's, then from the latest to be found."""
    names = progress.game.world.map_names
    for map_id in sorted(progress.visits, key=lambda each: each == first)[::-1]:
        if left := [name for name, taken in exits(progress, map_id).items() if not taken]:
            yield f"{names[map_id]}: {listed(left, _MOST_EXITS, ', ')}"


def markers_on(markers: Iterable[Marker], map_id: int) -> list[str]:
    """Returns a map's markers, from the newest."""
    return [f"({x}, {y}) {label}" for on, x, y, label in markers if on == map_id][::-1]


def journal(episode: Episode) -> list[str]:
    """Returns the milestones reached, from the latest."""
    progress, goals = episode.progress, {each.name: each.goal for each in episode.game.milestones}
    when = {name: f" (step {step})" for name, step in progress.milestones.items()}
    names = [*progress.start_milestones, *progress.milestones]
    return [goals.get(name, name).rstrip(".") + when.get(name, "") for name in reversed(names)]


def _was_near(progress: Progress, map_id: int, x: int, y: int) -> bool:
    if (visits := progress.visits.get(map_id)) is None:
        return False
    row, column = y + VIEW_RADIUS_Y - _STEP_OUT, x + VIEW_RADIUS_X - _STEP_OUT
    return bool(visits[row : row + 2 * _STEP_OUT + 1, column : column + 2 * _STEP_OUT + 1].any())
