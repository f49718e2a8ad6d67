"""Where players have walked, as a picture of the game's region and of the interiors beside it."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from pokegym.envs.visits import Visits
from pokegym.games.regions import Region, regions
from pokegym.games.terrain import paste
from pokegym.games.world import Place, World
from pokegym.wrappers.pictures import map_picture

WIDTH = 2_000  # pixels, at most
MAX_INTERIORS = 16

_MARGIN = 8  # tiles around the visited ones
_MAX_SCALE = 16  # pixels for a tile, as the games draw it
_FADE, _OPACITY = 0.45, 0.88  # of the ground towards white, and of the colour over it
# From few visits to many. It darkens steadily, so it also reads in grey.
_COLOURS = np.array([(255, 196, 0), (245, 110, 20), (205, 30, 70), (120, 10, 120), (25, 5, 80)])
# Of a label that hides a visited tile, or lies a tile away, where one that hides ground costs 1.
_PATH_COST, _DISTANCE_COST = 20, 0.3
_RING = 0, 80, 255
_TOWNS = "Town", "City", "Island", "Plateau"


@dataclass(frozen=True)
class _Panel:
    """Some maps, of which the tiles from (left, top) on are shown."""

    maps: Region
    left: int
    top: int
    width: int
    height: int
    title: str = ""


def draw_visits(
    world: World,
    visits: Visits,
    *,
    whole: bool = False,
    width: int = WIDTH,
    player: Place | None = None,
) -> Image.Image:
    """Returns the picture, with each tile coloured by the episodes that reached it.

    Args:
        world: The game's maps.
        visits: The counts.
        whole: Whether to show all of the region, and not only the part that was visited.
        width: The most pixels from left to right.
        player: A tile to draw a ring around.
    """
    visits = {key: counts for key, counts in visits.items() if counts.any()}
    found = regions(world, visits) or (regions(world, world.map_names)[:1] if whole else [])
    outdoors = [_outdoor_panel(world, region, visits, whole) for region in found]
    outside = {place.map_id for region in found for place in region}
    inside = sorted(visits.keys() - outside, key=lambda key: (-np.count_nonzero(visits[key]), key))
    inside.sort(key=lambda key: player is None or key != player.map_id)
    interiors = [_indoor_panel(world, key) for key in inside[:MAX_INTERIORS]]
    panels = [*outdoors, *sorted(interiors, key=lambda panel: -panel.height)]
    area = sum(panel.width * panel.height for panel in panels)
    across = max([1.3 * math.sqrt(area), 1, *(1.02 * panel.width for panel in panels)])
    scale = max(min(int(width / across), _MAX_SCALE), 1)
    em = max(int(min(across * scale, width)) // 64, 12)
    font = ImageFont.load_default(em)
    most = max((int(counts.max()) for counts in visits.values()), default=1)
    pictures = [_drawn(world, panel, visits, most, scale, font, player) for panel in panels]
    more = len(inside) - len(interiors)
    note = f"{more} other interior{'s' * (more > 1)} not shown" if more else ""
    sheet = _packed(pictures, width - 2 * em, int(font.getlength("m")))
    return _with_legend(sheet, most, note, font)


def _outdoor_panel(world: World, region: Region, visits: Visits, whole: bool) -> _Panel:
    sizes = [world.map(place.map_id).tiles.shape for place in region]
    starts = np.array([(place.y, place.x) for place in region])
    low, high = starts.min(0), (starts + sizes).max(0)
    if not whole:
        seen = [
            np.argwhere(visits[key]) + np.array((y, x)) for key, x, y in region if key in visits
        ]
        tiles = np.concatenate(seen)
        firsts = np.maximum(starts, tiles.min(0) - _MARGIN)
        ends = np.minimum(starts + sizes, tiles.max(0) + 1 + _MARGIN)
        shown = (firsts < ends).all(1)
        low, high = firsts[shown].min(0), ends[shown].max(0)
    (top, left), (height, width) = low.tolist(), (high - low).tolist()
    return _Panel(region, left, top, width, height)


def _indoor_panel(world: World, map_id: int) -> _Panel:
    area = world.map(map_id)
    return _Panel([Place(map_id, 0, 0)], 0, 0, area.width, area.height, area.name)


def _drawn(
    world: World,
    panel: _Panel,
    visits: Visits,
    most: int,
    scale: int,
    font: Any,
    player: Place | None,
) -> Image.Image:
    image = Image.new("RGB", (panel.width * scale, panel.height * scale), "white")
    (counts, cover), towns = np.zeros((2, panel.height, panel.width), np.int64), []
    for map_id, left, top in panel.maps:
        area, x, y = world.map(map_id), left - panel.left, top - panel.top
        if -area.width < x < panel.width and -area.height < y < panel.height:
            pixels = world.picture(map_id)
            ground = Image.fromarray(map_picture(area, scale=1) if pixels is None else pixels)
            size = area.width * scale, area.height * scale
            image.paste(ground.resize(size, Image.Resampling.BOX), (x * scale, y * scale))
            paste(cover, np.ones_like(area.tiles), x, y)
            if map_id in visits:
                paste(own := np.zeros_like(counts), visits[map_id], x, y)
                counts = np.maximum(counts, own)
            if not panel.title and area.name.endswith(_TOWNS):
                towns.append((_plain(area.name), x, y, area.width, area.height))
    image = Image.blend(image, Image.new("RGB", image.size, "white"), _FADE)
    share = np.log(np.maximum(counts, 1)) / math.log(most) if most > 1 else counts / 2
    heat = np.dstack([_colours(share), (counts > 0) * np.uint8(255 * _OPACITY)])
    layer = Image.fromarray(heat).resize(image.size, Image.Resampling.NEAREST)
    image.paste(layer, mask=layer)
    _name_towns(image, towns, cover + _PATH_COST * (counts > 0), scale, font)
    for map_id, left, top in panel.maps:
        if player and player.map_id == map_id:
            tile = left - panel.left + player.x, top - panel.top + player.y
            centre, radius = [(each + 0.5) * scale for each in tile], max(font.size // 2, scale)
            ImageDraw.Draw(image).circle(centre, radius, outline=_RING, width=radius // 3)
    return _titled(image, panel.title, font) if panel.title else image


def _name_towns(
    image: Image.Image,
    towns: Sequence[tuple[str, int, int, int, int]],
    cost: NDArray[Any],
    scale: int,
    font: Any,
) -> None:
    """Writes each name in or beside its town, where it hides the least."""
    draw, (rows, columns) = ImageDraw.Draw(image), cost.shape
    for name, x, y, width, height in towns:
        wide, high = (math.ceil(each / scale) + 1 for each in (font.getlength(name), font.size))
        lefts = x + (width - wide) // 2, x - wide, x + width, x, x + width - wide
        tops = y - high, y + height, y + (height - high) // 2, y, y + height - high
        spots = [
            (
                cost[top : top + high, left : left + wide].sum()
                + _DISTANCE_COST * math.dist((left, top), (lefts[0], tops[2])) ** 2,
                left,
                top,
            )
            for top, left in product(tops, lefts)
            if 0 <= left <= columns - wide and 0 <= top <= rows - high
        ]
        if spots:
            *_, left, top = min(spots)
            cost[top : top + high, left : left + wide] += _PATH_COST
            at = (left + wide / 2) * scale, (top + high / 2) * scale
            draw.text(
                at, name, "black", font, "mm", stroke_width=font.size // 7, stroke_fill="white"
            )


def _colours(shares: NDArray[Any]) -> NDArray[np.uint8]:
    stops = np.linspace(0, 1, len(_COLOURS))
    return np.stack([np.interp(shares, stops, each) for each in _COLOURS.T], -1).astype(np.uint8)


def _plain(name: str) -> str:
    """Drops accents, which Pillow's own font lacks."""
    return unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()


def _titled(image: Image.Image, title: str, font: Any) -> Image.Image:
    small = font.font_variant(size=max(font.size * 3 // 4, 11))
    title, top = _plain(title), small.size * 4 // 3
    size = max(image.width, math.ceil(small.getlength(title))), image.height + top
    titled = Image.new("RGB", size, "white")
    ImageDraw.Draw(titled).text((0, 0), title, "black", small)
    titled.paste(image, (0, top))
    return titled


def _packed(pictures: Sequence[Image.Image], most_width: int, gap: int) -> Image.Image:
    """Places each picture at the highest free corner of a sheet that is wider than high."""
    area = sum((each.width + gap) * (each.height + gap) for each in pictures)
    width = max([min(int(1.35 * math.sqrt(area)), most_width), 1, *(p.width for p in pictures)])
    boxes: list[tuple[int, int, int, int]] = []  # left, top, right, bottom; with the gap
    for picture in pictures:
        lefts, tops = ({0, *(box[side] for box in boxes)} for side in (2, 3))
        spots = (
            (x, y, x + picture.width + gap, y + picture.height + gap)
            for y in sorted(tops)
            for x in sorted(lefts)
            if x + picture.width <= width
        )
        boxes.append(next(spot for spot in spots if not any(_overlap(spot, b) for b in boxes)))
    right, bottom = (max((box[side] - gap for box in boxes), default=1) for side in (2, 3))
    sheet = Image.new("RGB", (right, bottom), "white")
    for picture, box in zip(pictures, boxes, strict=True):
        sheet.paste(picture, box[:2])
    return sheet


def _overlap(a: Sequence[int], b: Sequence[int]) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _with_legend(sheet: Image.Image, most: int, note: str, font: Any) -> Image.Image:
    """Adds a border, and under the sheet a logarithmic colour bar."""
    em = int(font.size)
    label = "Episodes that reached the tile" if most > 1 else "Visited"
    start, length = 2 * em + int(font.getlength(label)), 12 * em if most > 1 else em
    width = max(sheet.width + 2 * em, start + length + 3 * em + int(font.getlength(note)))
    image = Image.new("RGB", (width, sheet.height + 5 * em), "white")
    image.paste(sheet, (em, em))
    draw, top = ImageDraw.Draw(image), sheet.height + 2 * em
    shares = np.linspace(0, 1, length) if most > 1 else np.full(length, 0.5)
    image.paste(Image.fromarray(_colours(np.tile(shares, (em, 1)))), (start, top))
    draw.text((em, top + em / 2), label, "black", font, "lm")
    draw.text((width - em, top + em / 2), note, "dimgrey", font, "rm")
    for tick in {1, round(math.sqrt(most)), most} if most > 1 else ():
        x = start + length * math.log(tick) / math.log(most)
        draw.text((x, top + 1.25 * em), f"{tick:,}", "black", font, "mt")
    return image
