"""Worlds of a few drawn maps, for the planner."""

import numpy as np

from pokegym.games.parts import Mode, Move, Pokemon, Stats, Status
from pokegym.games.state import VIEW_RADIUS_X, VIEW_RADIUS_Y, GameState
from pokegym.games.tables import ItemData
from pokegym.games.world import Direction, Map, Tile
from pokegym.skills.routes import planner
from tests.skills.predict import predict_step

LEGEND = {".": Tile.FLOOR, "#": Tile.WALL, "w": Tile.GRASS, "v": Tile.LEDGE_DOWN, "D": Tile.DOOR}
LEGEND |= {"~": Tile.WATER}
FREE = {"mode": Mode.OVERWORLD, "takes_input": True, "facing": Direction.DOWN, "money": 0}
FREE |= dict.fromkeys(("battle", "menu", "dialog"))
FREE |= dict.fromkeys(("party", "bag", "badges"), ())


class Sketch:
    """A world. `variants` gives the maps that stand in for others while some flags are set."""

    field_moves = {"CUT": None, "SURF": "Wave", "STRENGTH": None}  # noqa: RUF012
    pocket_sizes = (20,)
    reorders_party = False

    def __init__(self, *maps, variants=()):
        self.maps, self.variants = {area.id: area for area in maps}, variants
        self.map_names = {area.id: area.name for area in maps}

    def map(self, map_id):
        return self.maps[map_id]

    def map_with(self, map_id, flags):
        changed = (area for bits, area in self.variants if area.id == map_id and flags & bits)
        return next(changed, self.maps[map_id])

    def enter(self, map_id, flags):
        return flags

    def item(self, item_id):
        return ItemData("KEY")

    def at(self, x, y, map_id=0, people=(), **rest):
        tiles = self.map_with(map_id, rest.get("world_flags", 0)).tiles
        terrain = np.pad(tiles, ((VIEW_RADIUS_Y,) * 2, (VIEW_RADIUS_X,) * 2))
        return GameState(map_id=map_id, x=x, y=y, terrain=terrain, people=people, **FREE | rest)

    def walk(self, start, goal, people=()):
        """Returns the places passed, or None."""
        state, places = self.at(*start, people=people), []
        while (route := planner.plan(self, state, goal)) and route.cost:
            way = next(way for way in Direction if way.button is route.button)
            map_id, x, y = place = predict_step(self, state, way)
            places.append(tuple(place))
            state = self.at(x, y, map_id, people)
        return places if route else None


def drawn(rows, map_id=0, **parts):
    tiles = np.array([[LEGEND[letter] for letter in row] for row in rows.split()], np.uint8)
    return Map(map_id, f"Map {map_id}", tiles, np.zeros_like(tiles), **parts)


def knowing(*names):
    """Returns a party of one that knows some moves."""
    moves = tuple(Move(number, name, 5, 5) for number, name in enumerate(names, 1))
    return (Pokemon("A", 1, "A", 5, 9, 9, Status.OK, ("normal",), moves, Stats(*[5] * 5), 0),)
