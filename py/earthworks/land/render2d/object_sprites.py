"""The pictures of objects at one zoom, each made when it is first wanted, and their drawing."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.colour import OPAQUE, blend
from earthworks.core.raster import Drawing, Sprite, draw, extent, sprite
from earthworks.core.rect import NOWHERE, Point, Rect, Size
from earthworks.land.render2d.compositing import composite, composite_sprite
from earthworks.land.render2d.props import drawing_of
from earthworks.land.render2d.stamps import Stamps
from earthworks.land.render2d.transforms import Box, Tint, projected, resized, tinted, turned_bounds
from earthworks.land.stack.objects import MapObject
from earthworks.land.stack.outlines import anchor_of
from earthworks.land.themes import LandStyle
from earthworks.land.tilesets import FLIP_X, FLIP_Y, Tileset, pixels_of, tileset_of

_BLOCK = 192
"""A larger picture is made in squares of this side, since only some of it may ever be seen."""
_PIXELS_KEPT = 6 << 20
_LARGEST_TURNED = 1024
_FINEST_DRAWN = 8  # pixels a cell, under which a drawing is made larger and shrunk
_NUDGE = 1e-4


class ObjectLook(NamedTuple):
    """All that decides the pixels of an object, beyond the object itself."""

    tilesets: tuple[Tileset, ...]
    style: LandStyle
    art: Size
    cell: Point
    """The pixels of a cell in the picture, which from afar are less than 1."""
    tint: Tint


class _Source(NamedTuple):
    """A picture that can be made in parts, with an object's place as its origin."""

    bounds: Rect
    render: Callable[[Rect], Pixels]


_NOTHING = _Source(NOWHERE, lambda _: np.zeros((0, 0), np.uint32))


@lru_cache(maxsize=8)
def object_sprites(look: ObjectLook) -> "ObjectSprites":
    return ObjectSprites(look)


class ObjectSprites:
    """Draws objects of one look. Those that differ only in their place share a picture."""

    def __init__(self, look: ObjectLook) -> None:
        self._look = look
        self._evict()

    def draw(
        self,
        pixels: Pixels,
        rect: Rect,
        items: Sequence[MapObject],
        shift: Point,
        standing: Callable[[Sequence[Rect]], Sequence[tuple[float, Sprite]]] | None = None,
    ) -> None:
        """Lay objects in order on contiguous pixels, which cover `rect`, moved by some cells.

        `standing` lists what is already drawn over some boxes, with the row of each one's foot. It stays in
        front of the objects that are farther.
        """
        if self._stamps.area + len(self._blocks) * _BLOCK**2 > _PIXELS_KEPT:
            self._evict()
        placed = [self._placed(item, shift) for item in items]
        if standing is None and not self._large:
            numbers, xs, ys = np.array(placed, np.intp).T
            self._stamps.draw(pixels, numbers, xs - rect.left, ys - rect.top)
            return
        pieces = [(float(y), piece) for number, x, y in placed for piece in self._pieces(number, x, y, rect)]
        if standing is None:
            for _, piece in pieces:
                composite_sprite(pixels, rect, piece)
        elif pieces:
            _draw_among(pixels, rect, pieces, standing([piece.rect & rect for _, piece in pieces]))

    def _evict(self) -> None:
        self._stamps = Stamps()
        self._numbers: dict[object, int] = {}
        self._large: dict[int, _Source] = {}
        self._blocks: dict[tuple[int, Rect], Sprite] = {}

    def _placed(self, item: MapObject, shift: Point) -> tuple[int, int, int]:
        """Return the number of an object's picture, and the pixel of its origin. A hot path."""
        (across, down), art = self._look.cell, self._look.art
        x, y = (item.x + shift[0]) * across, (item.y + shift[1]) * down
        column, row = math.floor(x + 0.5), math.floor(y + 0.5)
        # Where its pixels can be told apart, a tile is sampled from exactly where it is.
        exact = item.shape == "tile" and 2 * across > art[0]
        phase = (round(x - column, 3), round(y - row, 3)) if exact else (0, 0)
        key = item.sprite, item.gid, item.width, item.height, item.rotation, phase
        if (number := self._numbers.get(key)) is None:
            source = self._tile(item, phase) if item.shape == "tile" else self._drawing(item)
            large = source.bounds.area > 2 * _BLOCK**2
            number = self._stamps.add(self._made(_NOTHING) if large else self._made(source))
            self._numbers[key] = number
            if large:
                self._large[number] = source
        return number, column, row

    def _made(self, source: _Source, part: Rect | None = None) -> Sprite:
        part = part or source.bounds
        return Sprite(tinted(source.render(part), self._look.tint), part)

    def _pieces(self, number: int, x: int, y: int, rect: Rect) -> Iterator[Sprite]:
        """Yield the parts of a picture that reach into a rectangle."""
        seen = rect.moved(-x, -y)
        if source := self._large.get(number):
            for block in (source.bounds & seen).chunks(_BLOCK):
                if (number, block) not in self._blocks:
                    self._blocks[number, block] = self._made(source, block & source.bounds)
                yield self._blocks[number, block].moved(x, y)
        elif (whole := self._stamps.sprites[number]).rect & seen:
            yield whole.moved(x, y)

    def _tile(self, item: MapObject, phase: Point) -> _Source:
        tilesets, _, art, (across, down), _ = self._look
        tileset, pixels = tileset_of(tilesets, item.gid), pixels_of(tilesets, item.gid)
        if tileset is None or pixels is None or not pixels.size:
            return _NOTHING
        rows, columns = pixels.shape
        width = (abs(item.width) or columns / art[0]) * across
        height = (abs(item.height) or rows / art[1]) * down
        (x, y), anchor = tileset.offset, anchor_of(item, tilesets)
        box = (x / columns - anchor[0]) * width, (y / rows - anchor[1]) * height, width, height
        # Tiled settles a tie between two of the tile's pixels before it flips them.
        box = box[0] - _NUDGE * bool(item.gid & FLIP_X), box[1] - _NUDGE * bool(item.gid & FLIP_Y), *box[2:]
        return _turned(pixels, box, phase, item.rotation, averaged=2 * across <= art[0])

    def _drawing(self, item: MapObject) -> _Source:
        side, style = self._look.cell[0], self._look.style
        if not (drawing := drawing_of(item, style, side)):
            return _NOTHING
        bounds = extent(drawing)
        if not (item.rotation or item.gid & FLIP_Y or side < _FINEST_DRAWN):
            return _Source(bounds, lambda part: _rasterised(drawing, part))
        finer = max(_FINEST_DRAWN / side, 1)
        finer = min(finer, _LARGEST_TURNED / max(bounds.width, bounds.height))
        pixels, rect = sprite(drawing_of(item, style, side * finer))
        box = rect.left / finer, rect.top / finer, rect.width / finer, rect.height / finer
        if item.gid & FLIP_Y:  # within the box that it stands in
            pixels, box = pixels[::-1], (box[0], -item.height * side - box[1] - box[3], *box[2:])
        return _turned(pixels, box, (0, 0), item.rotation, smooth=bool(item.rotation))


def _rasterised(drawing: Drawing, rect: Rect) -> Pixels:
    pixels = np.zeros((rect.height, rect.width), np.uint32)
    draw(drawing, pixels, rect)
    return pixels


def _turned(
    pixels: Pixels, box: Box, origin: Point, degrees: float, *, averaged: bool = True, smooth: bool = False
) -> _Source:
    """Stretch a picture over a box and turn it. It covers a pixel at least, so that it shows from afar."""
    left, top, width, height = box
    if averaged and 2 * width <= pixels.shape[1] and 2 * height <= pixels.shape[0]:
        size = max(round(width), 1), max(round(height), 1)
        pixels, box = (
            resized(pixels, size),
            (round(left), min(round(top), -1) if top < 0 else round(top), *size),
        )
    if not smooth:
        return _Source(
            turned_bounds(box, origin, degrees), lambda part: projected(pixels, box, origin, degrees, part)
        )
    double = 2 * box[0], 2 * box[1], 2 * box[2], 2 * box[3]

    def render(part: Rect) -> Pixels:
        return resized(projected(pixels, double, origin, degrees, part.scaled(2)), (part.width, part.height))

    return _Source(turned_bounds(box, origin, degrees), render)


def _draw_among(
    pixels: Pixels,
    rect: Rect,
    pieces: Sequence[tuple[float, Sprite]],
    standing: Sequence[tuple[float, Sprite]],
) -> None:
    """Lay sprites on a picture, behind those of its own that stand nearer.

    The new ones go on a clear sheet, where the old ones recolour only what is there, so nothing shows twice.
    """
    area = NOWHERE
    for _, piece in pieces:
        area |= piece.rect & rect
    sheet = np.zeros((area.height, area.width), np.uint32)
    both = [(*each, True) for each in standing] + [(*each, False) for each in pieces]
    for _, piece, old in sorted(both, key=lambda each: each[0]):
        if not old:
            composite_sprite(sheet, area, piece)
        elif shared := piece.rect & area:
            under, over = sheet[shared.within(area)], piece.pixels[shared.within(piece.rect)]
            alpha = over >> 24
            under[...] = blend(under, over, alpha + (alpha >> 7)) & ~OPAQUE | under & OPAQUE
    composite(pixels[area.within(rect)], sheet)
