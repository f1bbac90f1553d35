"""The rasteriser: shapes into anti-aliased pixels, with no browser, for page and command alike."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Pixels
from earthworks.core.colour import OPAQUE, Colour, lay_over, pack
from earthworks.core.rect import Rect, bounding
from earthworks.core.shapes import Placed, Shape, centres


class ShapeFill(NamedTuple):
    """Shapes that merge into one patch of colour."""

    colour: Colour
    shapes: Sequence[Shape]
    opacity: float = 1


Drawing = Sequence[ShapeFill]
"""Fills from the back to the front."""


class Sprite(NamedTuple):
    """Pixels that are already drawn, and the rectangle that they cover."""

    pixels: Pixels
    rect: Rect

    def moved(self, x: int, y: int) -> "Sprite":
        return Sprite(self.pixels, self.rect.moved(x, y))

    def lay_on(self, pixels: Pixels, rect: Rect) -> None:
        """Composite this onto `pixels`, which cover `rect`."""
        if shared := self.rect & rect:
            lay_over(pixels[shared.within(rect)], self.pixels[shared.within(self.rect)])


def bounds_of(shapes: Sequence[Shape]) -> Rect:
    """Return the rectangle around some shapes, with a pixel for their soft edge."""
    return bounding(shape.bounds for shape in shapes).grown(1)


def extent(drawing: Drawing) -> Rect:
    """Return the rectangle that a drawing covers."""
    return bounds_of([shape for fill in drawing for shape in fill.shapes])


def placed(drawing: Drawing, x: float = 0, y: float = 0, scale: float = 1, mirrored: bool = False) -> Drawing:
    """Return a drawing scaled, perhaps mirrored, and moved."""
    return [
        fill._replace(shapes=[Placed(shape, x, y, scale, mirrored=mirrored) for shape in fill.shapes])
        for fill in drawing
    ]


def nearest(shapes: Sequence[Shape], rect: Rect) -> Floats:
    """Compute each pixel's signed distance from the merged shapes. It is right up to a pixel outside them."""
    return _nearest(shapes, [shape.bounds for shape in shapes], rect)


def _nearest(shapes: Sequence[Shape], bounds: Sequence[Rect], rect: Rect) -> Floats:
    field = np.ones((rect.height, rect.width), np.float32)
    x, y = centres(rect)
    for shape, reach in zip(shapes, bounds, strict=True):
        if near := reach.grown(1) & rect:
            rows, columns = near.within(rect)
            place = field[rows, columns]
            np.minimum(place, shape.distance(x[columns], y[rows]), out=place)
    return field


def draw(drawing: Drawing, pixels: Pixels, rect: Rect) -> None:
    """Rasterise a drawing onto `pixels`, which cover `rect`, anti-aliased by signed distance."""
    for fill in drawing:
        bounds = [shape.bounds for shape in fill.shapes]
        if area := bounding(bounds).grown(1) & rect:
            cover = np.minimum(np.maximum(0.5 - _nearest(fill.shapes, bounds, area), 0), 1)
            alpha = (cover * (255 * fill.opacity) + 0.5).astype(np.uint32)
            lay_over(pixels[area.within(rect)], alpha << 24 | pack(fill.colour) & ~OPAQUE)


def sprite(drawing: Drawing) -> Sprite:
    """Rasterise a drawing onto clear pixels of its own size."""
    rect = extent(drawing)
    pixels = np.zeros((rect.height, rect.width), np.uint32)
    draw(drawing, pixels, rect)
    return Sprite(pixels, rect)
