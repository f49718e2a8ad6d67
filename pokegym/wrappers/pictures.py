"""Map renderings: a labelled grid over the screen, an ASCII grid, and a picture of a whole map."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pokegym.emulators import Console, Pixels
from pokegym.errors import UsageError
from pokegym.games.state import VIEW_RADIUS_X, VIEW_RADIUS_Y, GameState
from pokegym.games.terrain import without_margins
from pokegym.games.world import Grid, Map, Position, Tile

CELL_PIXELS = 16
MAX_SCALE = 8
PLAYER = "@"

# Each tile's character, its meaning, and its colour.
LEGEND = {
    Tile.FLOOR: (".", "free", (232, 226, 208)),
    Tile.WALL: ("#", "blocked", (70, 74, 86)),
    Tile.GRASS: (",", "grass", (128, 190, 106)),
    Tile.WATER: ("~", "water", (104, 158, 222)),
    Tile.DOOR: ("D", "door or stairs", (240, 190, 70)),
    Tile.LEDGE_UP: ("^", "ledge, up only", (166, 120, 76)),
    Tile.LEDGE_DOWN: ("v", "ledge, down only", (166, 120, 76)),
    Tile.LEDGE_LEFT: ("<", "ledge, left only", (166, 120, 76)),
    Tile.LEDGE_RIGHT: (">", "ledge, right only", (166, 120, 76)),
    Tile.COUNTER: ("=", "counter", (150, 140, 170)),
    Tile.PERSON: ("P", "person or object", (170, 90, 190)),
}

_FREE, _BLOCKED, _SPECIAL = (0, 200, 80, 40), (230, 30, 30, 72), (255, 200, 0, 80)
_TINTS = {Tile.FLOOR: _FREE, Tile.GRASS: _FREE} | {
    tile: _SPECIAL for tile in Tile if tile is Tile.DOOR or tile.name.startswith("LEDGE")
}
_PLAYER_COLOUR, _VISITED_COLOUR = (30, 110, 255), (228, 40, 60)


@dataclass(frozen=True, eq=False)
class ScreenGrid:
    """The tiles on screen as a grid of cells, with spreadsheet-style labels such as `E5`.

    ```python
    base = env.unwrapped
    print(ScreenGrid.of(base.game_state(), base.session.emulator.console).ascii())
    ```

    Attributes:
        tiles: The `Tile` of each cell, including people.
        corner: The map position of `A1`.
        player: The player's column and row in the grid, from 0.
        pixel: The screen x and y of the top left corner of `A1`.
    """

    tiles: Grid
    corner: Position
    player: Position
    pixel: tuple[int, int]

    @classmethod
    def of(cls, state: GameState, console: Console) -> "ScreenGrid":
        """Returns the grid of a state."""
        (column, left), (row, top) = (divmod(at, CELL_PIXELS) for at in state.player_pixel)
        columns, rows = (console.width - left) // CELL_PIXELS, (console.height - top) // CELL_PIXELS
        x, y = state.x - column, state.y - row
        tiles = np.zeros((rows, columns), np.uint8)
        terrain, people = state.terrain, {(person.x, person.y) for person in state.people}
        for j, i in np.ndindex(rows, columns):
            at = y + j + VIEW_RADIUS_Y, x + i + VIEW_RADIUS_X
            if (x + i, y + j) in people:
                tiles[j, i] = Tile.PERSON
            elif 0 <= at[0] < terrain.shape[0] and 0 <= at[1] < terrain.shape[1]:
                tiles[j, i] = terrain[at]
        return cls(tiles, (x, y), (column, row), (left, top))

    @staticmethod
    def label(column: int, row: int) -> str:
        """Returns the label of the cell at a column and row, both counted from 0."""
        return f"{ascii_uppercase[column]}{row + 1}"

    def position(self, label: str) -> Position:
        """Returns the map position of the cell with a label such as `"e5"`."""
        for column, row, _ in self._cells():
            if self.label(column, row) == label.strip().upper():
                return self.corner[0] + column, self.corner[1] + row
        last = self.label(self.tiles.shape[1] - 1, self.tiles.shape[0] - 1)
        raise UsageError(f"{label[:20]!r} is not a cell of the grid, which runs from A1 to {last}.")

    def ascii(self) -> str:
        """Returns the grid as text, with a legend of the characters that it uses."""
        rows = [[LEGEND[Tile(tile)][0] for tile in row] for row in self.tiles]
        column, row = self.player
        if 0 <= row < len(rows) and 0 <= column < len(rows[0]):
            rows[row][column] = PLAYER
        used = {character for line in rows for character in line}
        meanings = [f"{sign} {meaning}" for sign, meaning, _ in LEGEND.values() if sign in used]
        return "\n".join(
            [
                "   " + " ".join(ascii_uppercase[: len(rows[0])]),
                *(f"{number:2} {' '.join(line)}" for number, line in enumerate(rows, 1)),
                " | ".join([f"{PLAYER} you", *meanings]),
            ]
        )

    def overlay(self, screen: Pixels, *, scale: int = 4) -> Pixels:
        """Returns the screen, enlarged, with each cell labelled and tinted.

        Green is free, red is blocked, yellow is a door or a ledge; the player has a blue frame.
        """
        image = enlarged(screen, scale)
        draw = ImageDraw.Draw(image, "RGBA")
        size, font = CELL_PIXELS * scale, ImageFont.load_default(max(4 * scale, 8))
        for column, row, tile in self._cells():
            x, y = self.pixel[0] * scale + column * size, self.pixel[1] * scale + row * size
            box = x, y, x + size - 1, y + size - 1
            if (column, row) == self.player:
                draw.rectangle(box, outline=_PLAYER_COLOUR, width=scale)
            else:
                draw.rectangle(box, _TINTS.get(tile, _BLOCKED), outline=(0, 0, 0, 90))
            name = self.label(column, row)
            draw.text((x + scale, y), name, "white", font, stroke_width=1, stroke_fill="black")
        return np.array(image)

    def _cells(self) -> Iterator[tuple[int, int, Tile]]:
        for (row, column), tile in np.ndenumerate(self.tiles):
            yield column, row, Tile(int(tile))


def map_picture(place: Map, visits: Grid | None = None, *, scale: int = MAX_SCALE) -> Pixels:
    """Returns an RGB picture of a whole map, with an optional heatmap of visits.

    Args:
        place: The map, from `World.map`.
        visits: The map's entry in `Progress.visits`. More visits are drawn redder.
        scale: Pixels per tile, from 1 to 8.
    """
    colours = np.array([LEGEND[tile][2] for tile in Tile], np.float32)[place.tiles]
    if visits is not None and visits.any():
        counts = without_margins(visits)[:, :, None]
        share = np.where(counts > 0, 0.35 + 0.65 * counts.astype(np.float32) / visits.max(), 0)
        colours += share * (np.array(_VISITED_COLOUR) - colours)
    return np.array(enlarged(colours.round().astype(np.uint8), scale))


def enlarged(pixels: Pixels, scale: int) -> Image.Image:
    """Returns a picture at a whole multiple of its size."""
    if not 1 <= scale <= MAX_SCALE:
        raise UsageError(f"scale must be from 1 to {MAX_SCALE}, not {scale}.")
    size = pixels.shape[1] * scale, pixels.shape[0] * scale
    return Image.fromarray(pixels).resize(size, Image.Resampling.NEAREST)
