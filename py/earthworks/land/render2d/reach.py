"""How far tiles and objects show from their cells, so that a change repaints just what it must."""

import math
from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_

from earthworks.core.rect import NOWHERE, Point, Rect, Size
from earthworks.land.content import Content
from earthworks.land.render2d.cell_size import art_size, cells_under
from earthworks.land.render2d.tile_cache import box_of
from earthworks.land.stack.layers import ImageLayer, ObjectLayer, TileLayer, flattened
from earthworks.land.tilesets import FLIP_DIAGONAL, NUMBER_BITS, Tile, Tileset, tileset_of

_OWN_CELL = Rect(0, 0, 1, 1)
_MOST_ENLARGED = 4
"""A tileset's offset grows with an object. Past this scale, the object's own margin holds it."""


def tile_reach(content: Content) -> Rect:
    """Return the cells that a tile in cell (0, 0) can cover, whichever it is."""
    images = frozenset(layer.gid for layer in content.layers_of(ImageLayer))
    return _tile_reach(content.tilesets, art_size(content), images)


def object_margin(content: Content) -> int:
    """Return how many cells beyond its own `cells` an object can show."""
    farthest = max((abs(by) for tileset in content.tilesets for by in tileset.offset), default=0)
    return math.ceil(farthest * _MOST_ENLARGED / min(art_size(content)))


def stack_changes(before: Content, after: Content, cells: Rect) -> Rect:
    """Return the cells in which the layers look different, after an edit of theirs in some cells."""
    changed = NOWHERE
    if before.stack is after.stack:
        return changed
    for content, other in (before, after), (after, before):
        for layer in flattened(content.stack):
            if not layer.visible or content.layer(layer.id) is other.layer(layer.id):
                continue
            if isinstance(layer, TileLayer):
                reach = tile_reach(content)
                if reach != _OWN_CELL:
                    reach = gids_reach(content, set(layer.tiles.read(cells).ravel().tolist()))
                changed |= shifted(spread(cells, reach), layer.offset)
            else:
                margin = object_margin(content) if isinstance(layer, ObjectLayer) else 0
                changed |= shifted(cells.grown(margin), layer.offset)
    return changed


def gids_reach(content: Content, gids: Iterable[int]) -> Rect:
    """Return the cells that some tiles cover from cell (0, 0), in any frame of their animations."""
    reach, art = _OWN_CELL, art_size(content)
    for gid in gids:
        if tileset := tileset_of(content.tilesets, gid):
            number = (gid & NUMBER_BITS) - tileset.first
            for tile in number, *(frame.tile for frame in tileset.tiles.get(number, Tile()).animation):
                if rect := tileset.rect_of(tile):
                    size = (rect.height, rect.width) if gid & FLIP_DIAGONAL else (rect.width, rect.height)
                    reach |= cells_under(box_of(tileset, size, art), art)
    return reach


def spread(cells: Rect, reach: Rect) -> Rect:
    """Return what some cells cover, if each has the reach of cell (0, 0)."""
    left, top, right, bottom = reach
    return Rect(cells.left + left, cells.top + top, cells.right + right - 1, cells.bottom + bottom - 1)


def shifted(cells: Rect, by: Point) -> Rect:
    return Rect.covering(cells.left + by[0], cells.top + by[1], cells.right + by[0], cells.bottom + by[1])


@lru_cache(maxsize=4)
def _tile_reach(tilesets: tuple[Tileset, ...], art: Size, images: frozenset[int]) -> Rect:
    boxes = []
    for tileset in tilesets:
        if not (tileset.count == 1 and tileset.first in images):
            sizes = {(tile.rect.width, tile.rect.height) for tile in tileset.tiles.values() if tile.rect}
            for width, height in sizes or [tileset.tile_size]:
                boxes += [box_of(tileset, size, art) for size in ((width, height), (height, width))]
    return reduce(or_, (cells_under(box, art) for box in boxes), _OWN_CELL)
