"""The shapes, names and solid cells that are drawn over the map, for a part of it and up to a limit."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.colour import pack
from earthworks.core.polygons import box_round, sides_of
from earthworks.core.rect import NOWHERE, Point, Rect
from earthworks.land.collision import CHAMFER, open_corners, solid_cells, solid_objects, solid_outline
from earthworks.land.model import Land
from earthworks.land.stack.objects import MapObject
from earthworks.land.stack.outlines import corners
from earthworks.views.tiles.objects.changes import Located, layer_cells, object_layers

T = TypeVar("T")
MOST_SHAPES, MOST_NAMES, MOST_PINS, MOST_TEXTS = 500, 60, 150, 40
SOLID_COLOUR = (255, 45, 85)
_NAMED_FROM = 6  # screen pixels to a cell
_LONGEST_NAME = 28


class Marks(NamedTuple):
    """Paths are in SVG's syntax, and like the places in cells."""

    areas: str = ""
    lines: str = ""
    pins: Sequence[Point] = ()
    names: Sequence[tuple[str, Point]] = ()
    """Each has the place that it is centred below."""
    texts: Sequence[MapObject] = ()
    extent: Rect = NOWHERE


def thinned(items: Sequence[T], most: int) -> Sequence[T]:
    """Take an even sample, if there are too many."""
    return items[:: -(-len(items) // most) or 1]


def path_of(points: Sequence[Point], *, closed: bool = True) -> str:
    """Write a path. Closed ones all run the same way round, so that overlaps leave no holes."""
    if closed and sum(a[0] * b[1] - b[0] * a[1] for a, b in sides_of(points)) < 0:
        points = points[::-1]
    return "M" + "%.3f %.3f " * len(points) % tuple(at for point in points for at in point) + "z" * closed


def marks_in(land: Land, cells: Rect, zoom: float, *, all_names: bool) -> Marks:
    """Gather the objects in some cells that have no picture, and names: theirs, or those of `all_names`."""
    items = [
        Located(item, layer.id, layer.offset).on_map if any(layer.offset) else item
        for layer in object_layers(land.content)
        for item in layer.objects.near(layer_cells(layer, cells))
        if item.visible and (item.shape not in ("sprite", "tile") or (all_names and item.name))
    ]
    named = [item for item in items if item.name] if zoom >= _NAMED_FROM else []
    return marks_of(land, items, thinned(named, MOST_NAMES))


def marks_of(land: Land, items: Sequence[MapObject], named: Sequence[MapObject] = ()) -> Marks:
    by_shape: dict[str, list[MapObject]] = {"point": [], "text": [], "sprite": [], "tile": []}
    shapes: list[MapObject] = []
    for item in items:
        # Tiled's older maps mark a place with a rectangle of no size.
        by_shape.get(item.shape if item.width or item.height or item.points else "point", shapes).append(item)
    traced = [(corners(item), item.shape != "polyline") for item in thinned(shapes, MOST_SHAPES)]
    pins = [(item.x, item.y) for item in thinned(by_shape["point"], MOST_PINS)]
    texts, names = thinned(by_shape["text"], MOST_TEXTS), []
    for item in named:
        left, _, right, bottom = box_round(corners(item, land.content.tilesets))
        name = item.name if len(item.name) <= _LONGEST_NAME else item.name[: _LONGEST_NAME - 1] + "…"
        names.append((name, ((left + right) / 2, bottom)))
    points = [*pins, *(at for _, at in names), *(at for each, _ in traced for at in each)]
    points += [at for item in texts for at in corners(item)]
    return Marks(
        "".join(path_of(each) for each, closed in traced if closed),
        "".join(path_of(each, closed=False) for each, closed in traced if not closed),
        pins,
        names,
        texts,
        Rect.covering(*box_round(points)).grown(1) if points else NOWHERE,
    )


def solid_picture(land: Land, samples: Rect, stride: int) -> Pixels:
    """Render every `stride`th cell as one pixel, which is clear unless the cell is solid."""
    cells = samples.scaled(stride) & land.bounds
    if stride == 1:
        solid = solid_cells(land, cells)
    else:
        rows = (Rect(cells.left, y, cells.right, y + 1) for y in range(cells.top, cells.bottom, stride))
        solid = np.concatenate([solid_cells(land, row)[:, ::stride] for row in rows])
    pixels: Pixels = solid * pack(SOLID_COLOUR)
    return pixels


def solid_path(land: Land, cells: Rect) -> str:
    """Write a path round what the solid objects in some cells block."""
    return "".join(
        path_of(solid_outline(land, item)) for item in thinned(solid_objects(land, cells), MOST_SHAPES)
    )


def open_corners_path(land: Land, cells: Rect) -> str:
    """Write a path round the parts of solid cells that a diagonal bridge leads through."""
    return "".join(
        path_of([(x - CHAMFER, y), (x, y - CHAMFER), (x + CHAMFER, y), (x, y + CHAMFER)])
        for x, y in thinned(open_corners(land, cells), MOST_SHAPES)
    )
