"""Times the planner between random tiles, and prints Markdown.

python benchmarks/routes.py Red FireRed
"""

import argparse
import time

import numpy as np

from pokegym.errors import PokegymError
from pokegym.games.kanto import BADGES
from pokegym.games.parts import Move, Pokemon, Stats, Status
from pokegym.games.roms.find import find_rom
from pokegym.games.state import VIEW_RADIUS_X, VIEW_RADIUS_Y, GameState
from pokegym.games.world import Direction, Job, World
from pokegym.skills.routes import planner, targets
from pokegym.skills.routes.map_graph import WALKABLE

ROUTES = 50  # of each kind
MOVES = tuple(Move(0, name, 1, 1) for name in ("CUT", "SURF", "STRENGTH"))
PARTY = (Pokemon("", 1, "", 5, 1, 1, Status.OK, (), MOVES, Stats(1, 1, 1, 1, 1), 0),)
PLAYER = {"party": PARTY, "bag": (), "badges": BADGES, "money": 0, "event_flags": 0}
PLAYER |= {"facing": Direction.DOWN}


def standing(world: World, map_id: int, rng: np.random.Generator) -> GameState:
    """Returns a state on a random free tile of a map, with its obstacles in place."""
    area = world.map(map_id)
    y, x = rng.choice(np.argwhere(np.isin(area.tiles, WALKABLE))).tolist()
    terrain = np.pad(area.tiles, ((VIEW_RADIUS_Y, VIEW_RADIUS_Y), (VIEW_RADIUS_X, VIEW_RADIUS_X)))
    people = tuple(person for person in area.people if person.job is Job.OBSTACLE)
    return GameState(map_id=map_id, x=x, y=y, terrain=terrain, people=people, **PLAYER)


def timed(world: World, state: GameState, target: targets.Target) -> tuple[float, bool]:
    """Returns the milliseconds of CPU time that a plan takes, and whether it finds a way."""
    began = time.process_time()
    route = planner.plan(world, state, target)
    return (time.process_time() - began) * 1000, route is not None


def measure(title: str) -> None:
    """Prints a row for each kind of route in a game."""
    world, rng = find_rom(title).game.world, np.random.default_rng(0)
    maps = [n for n in world.map_names if np.isin(world.map(n).tiles, WALKABLE).any()]
    outdoors = [n for n in maps if world.map_names[n] == "Pallet Town"]
    for map_id in outdoors:  # grows to all of Kanto's routes and towns
        outdoors += {link.to_map for link in world.map(map_id).connections} - set(outdoors)
    rows: dict[str, list[float]] = {}
    for kind in ("within a map", "across maps"):
        for _ in range(ROUTES):
            start = standing(world, int(rng.choice(outdoors)), rng)
            end = standing(world, int(rng.choice(maps)) if "across" in kind else start.map_id, rng)
            target = targets.to_tiles(end.map_id, [(end.x, end.y)])
            first, found = timed(world, start, target)
            row = kind if found else "no way"
            rows.setdefault(f"{row}, first plan", []).append(first)
            rows.setdefault(f"{row}, again", []).append(timed(world, start, target)[0])
    for row, times in sorted(rows.items(), reverse=True):
        figures = " | ".join(f"{each:.1f}" for each in np.percentile(times, (50, 95, 100)))
        print(f"| {title} | {row} | {len(times)} | {figures} |")


def main() -> None:
    """Runs the games that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="+", metavar="TITLE")
    games = parser.parse_args().games
    import scipy.sparse.csgraph  # noqa: F401  (the planner's first call would time this import)

    print(
        "| Game | Route | Plans | Median ms | 95th percentile | Worst |\n|---|---|--:|--:|--:|--:|"
    )
    for title in games:
        measure(title)


if __name__ == "__main__":
    try:
        main()
    except PokegymError as error:
        raise SystemExit(str(error)) from None
