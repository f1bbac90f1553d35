"""The user's tiles at one zoom, each scaled and tinted when it is first wanted, and their drawing."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Indices, Mask, Pixels, indices
from earthworks.core.colour import OPAQUE
from earthworks.core.raster import Sprite
from earthworks.core.rect import NOWHERE, Rect, Size
from earthworks.land.render2d.cell_size import cells_under
from earthworks.land.render2d.compositing import composite
from earthworks.land.render2d.stamps import Stamps
from earthworks.land.render2d.transforms import UNTINTED, Tint, mean_colour, resized, tinted
from earthworks.land.tilesets import Tileset, pixels_of, tileset_of

_PIXELS_KEPT = 4 << 20
_CLEAR, _CUT_OUT, _TRANSLUCENT, _SOLID, _OVERSIZED = range(5)
"""How a tile covers its cell."""


class TileLook(NamedTuple):
    """All that decides the pixels of a gid."""

    tilesets: tuple[Tileset, ...]
    art: Size
    """The pixels of a cell in the art."""
    cell: Size
    """The pixels of a cell in the picture."""
    tint: Tint = UNTINTED
    confined: bool = False
    """Whether each tile is stretched to its cell, whatever its size and offset."""


def box_of(tileset: Tileset, size: Size, art: Size) -> Rect:
    """Return where a tile of some size lies in a tile layer, in the art's pixels from its cell's top left."""
    (width, height), (x, y) = size, tileset.offset
    if tileset.extra.get("tilerendersize") == "grid" and width and height:
        across, down = art[0] / width, art[1] / height
        if tileset.extra.get("fillmode") == "preserve-aspect-fit":
            across = down = min(across, down)
        width, height = round(width * across), round(height * down)
        x, y = round(x * across + (art[0] - width) / 2), round(y * down - (art[1] - height) / 2)
    return Rect(0, art[1] - height, width, art[1]).moved(x, y)


def tile_cache(look: TileLook) -> "TileCache":
    """Return the cache of a look. A full one is replaced, so that slots in use stay valid."""
    latest = _latest(look)
    if not latest or latest[0].full:
        latest[:] = [TileCache(look)]
    return latest[0]


@lru_cache(maxsize=24)
def _latest(_: TileLook) -> list["TileCache"]:
    return []


class TileCache:
    """The tiles of one look, in numbered slots. Slot 0 is no tile."""

    def __init__(self, look: TileLook) -> None:
        self._look = look
        self._stamps = Stamps()
        self._gids: Array = np.zeros(0, np.uint32)
        """In rising order, as `_slots` are."""
        self._slots: Indices = np.zeros(0, np.intp)
        self._covers: Array = np.zeros(0, np.uint8)
        self._boxes: Indices = np.zeros((0, 4), np.intp)
        self._tiles: Pixels = np.zeros((0, *self._look.cell[::-1]), np.uint32)
        self._add([0])

    @property
    def full(self) -> bool:
        width, height = self._look.cell
        return max(self._stamps.area, self._tiles.size) > _PIXELS_KEPT + 16 * width * height

    def slots(self, gids: Array) -> Indices:
        """Prepare any missing tiles, and return the slot of each gid."""
        places = self._gids.searchsorted(gids, "right") - 1
        if (missing := self._gids.take(places) != gids).any():
            self._add(sorted(set(gids[missing].tolist())))
            places = self._gids.searchsorted(gids, "right") - 1
        slots: Indices = self._slots.take(places)
        return slots

    def drop_hidden(self, slots: Indices, hidden: Mask, cells: tuple[slice, slice]) -> None:
        """Clear the slots in some layers of tiles that higher ones hide, and add what they hide to a mask.

        The mask is of some `cells` of the grids. All stays as it is if a tile reaches out of its cell.
        """
        covers = self._covers.take(slots)
        present = covers.tobytes()
        if _OVERSIZED not in present:
            slots, covers = slots[:, *cells], covers[:, *cells]
            slots *= ~hidden
            if _SOLID in present:
                under = np.logical_or.accumulate((covers == _SOLID)[::-1], axis=0)[::-1]
                slots[:-1] *= ~under[1:]
                hidden |= under[0]

    def draw(self, pixels: Pixels, rect: Rect, slots: Indices, order: str = "right-down") -> None:
        """Lay layers of tiles on contiguous pixels, which cover `rect` from the first tile's top left.

        `slots` has a grid for each layer, from the bottom up. A hot path.
        """
        covers = self._covers.take(slots)
        if _OVERSIZED in (present := covers.tobytes()):
            self._draw_in_order(pixels, rect, slots, covers, order)
            return
        (width, height), cells = self._look.cell, cells_under(rect, self._look.cell)
        rows, columns = cells.slices
        slots, covers = slots[:, rows, columns], covers[:, rows, columns]
        layers, rows_of, columns_of = covers.nonzero()
        if not len(layers):
            return
        # Whole cells, so that each tile is one block of an array.
        part = rect.moved(-cells.left * width, -cells.top * height).slices
        whole = np.full((cells.height * height, cells.width * width), OPAQUE, np.uint32)
        whole[part] = pixels
        by_cell, chosen = whole.reshape(cells.height, height, -1, width), slots[layers, rows_of, columns_of]
        start, lay = 0, composite if _TRANSLUCENT in present else _lay_cut_out
        for layer, end in enumerate(layers.searchsorted(indices(0, len(slots)), "right").tolist()):
            if 2 * (end - start) > cells.area:
                lay(whole, self._assemble(slots[layer]))
            elif end > start:
                at = rows_of[start:end], slice(None), columns_of[start:end]
                blocks = by_cell[at]
                lay(blocks, self._tiles.take(chosen[start:end], axis=0))
                by_cell[at] = blocks
            start = end
        pixels[...] = whole[part]

    def _assemble(self, slots: Indices) -> Pixels:
        """Copy a grid of tiles into one picture, a tile's row of pixels at a time."""
        width, height = self._look.cell
        lines = slots[:, None] * height + indices(0, height)[:, None]
        whole: Pixels = self._tiles.reshape(-1, width).take(lines, axis=0).reshape(len(slots) * height, -1)
        return whole

    def _draw_in_order(self, pixels: Pixels, rect: Rect, slots: Indices, covers: Array, order: str) -> None:
        """Lay tiles that may overlap, in one of Tiled's render orders."""
        (width, height), (layers, rows, columns) = self._look.cell, covers.nonzero()
        if order != "right-down":
            keys = (layers * slots.shape[1] + (-rows if order.endswith("up") else rows)) * slots.shape[2]
            ranked = (keys + (-columns if order.startswith("left") else columns)).argsort()
            layers, rows, columns = layers[ranked], rows[ranked], columns[ranked]
        chosen, xs, ys = slots[layers, rows, columns], columns * width - rect.left, rows * height - rect.top
        left, top, right, bottom = self._boxes.take(chosen, axis=0).T
        seen = (xs + right > 0) & (xs + left < rect.width) & (ys + bottom > 0) & (ys + top < rect.height)
        self._stamps.draw(pixels, chosen[seen], xs[seen], ys[seen])

    def _add(self, gids: list[int]) -> None:
        start, cell, covers, boxes = len(self._gids), Rect(0, 0, *self._look.cell), [], []
        if start + len(gids) > len(self._tiles):
            roomier = np.zeros(((start + len(gids)) * 3 // 2, cell.height, cell.width), np.uint32)
            roomier[:start] = self._tiles[:start]
            self._tiles = roomier
        for slot, gid in enumerate(gids, start):
            pixels, box = sprite = self._sprite(gid)
            self._stamps.add(sprite)
            boxes.append(box)
            if not box or pixels.max() <= ~OPAQUE:
                covers.append(_CLEAR)
            elif box & cell != box:
                covers.append(_OVERSIZED)
            else:
                self._tiles[slot][box.slices] = pixels
                solid = pixels >= OPAQUE
                partly = _TRANSLUCENT if (pixels[~solid] > ~OPAQUE).any() else _CUT_OUT
                covers.append(_SOLID if box == cell and solid.all() else partly)
        known = np.concatenate([self._gids, np.array(gids, np.uint32)])
        order = known.argsort()
        self._gids = known[order]
        self._slots = np.concatenate([self._slots, indices(start, len(known))])[order]
        self._covers = np.concatenate([self._covers, np.array(covers, np.uint8)])
        self._boxes = np.concatenate([self._boxes, np.array(boxes, np.intp)])

    def _sprite(self, gid: int) -> Sprite:
        """Scale and tint a tile, with the top left of its cell as the origin."""
        tilesets, art, cell, tint, confined = self._look
        tileset, pixels = tileset_of(tilesets, gid), pixels_of(tilesets, gid)
        if tileset is None or pixels is None or not pixels.size:
            return Sprite(np.zeros((0, 0), np.uint32), NOWHERE)
        box = Rect(0, 0, *art) if confined else box_of(tileset, (pixels.shape[1], pixels.shape[0]), art)
        left, top, right, bottom = (
            (2 * edge * cell[axis % 2] + art[axis % 2]) // (2 * art[axis % 2])
            for axis, edge in enumerate(box)
        )
        box = Rect(left, min(top, bottom - 1), max(right, left + 1), bottom)
        if box.area == 1:
            pixels = np.array([[mean_colour(pixels)]], np.uint32)
        return Sprite(tinted(resized(pixels, (box.width, box.height)), tint), box)


def _lay_cut_out(under: Pixels, over: Pixels) -> None:
    """Composite pixels that are each clear or opaque."""
    np.copyto(under, over, where=over >= OPAQUE)
