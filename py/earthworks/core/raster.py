"""The rasteriser: shapes into anti-aliased pixels, with no browser, for page and command alike."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Pixels
from earthworks.core.colour import OPAQUE, Colour, lay_over, pack
from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.shapes import Placed, Shape, distances


class Ink(NamedTuple):
    """Shapes that merge into one patch of colour."""

    colour: Colour
    shapes: Sequence[Shape]
    opacity: float = 1


Drawing = Sequence[Ink]
"""Inks from the back to the front."""


class Sprite(NamedTuple):
    pixels: Pixels
    rect: Rect

    def moved(self, x: int, y: int) -> "Sprite":
        return Sprite(self.pixels, self.rect.moved(x, y))

    def lay_on(self, pixels: Pixels, rect: Rect) -> None:
        """Composite this onto `pixels`, which cover `rect`."""
        if shared := self.rect & rect:
            lay_over(pixels[shared.within(rect)], self.pixels[shared.within(self.rect)])


def bounds_of(shapes: Sequence[Shape]) -> Rect:
    bounds = NOWHERE
    for shape in shapes:
        bounds |= shape.bounds
    return bounds.grown(1)


def extent(drawing: Drawing) -> Rect:
    return bounds_of([shape for ink in drawing for shape in ink.shapes])


def placed(drawing: Drawing, x: float = 0, y: float = 0, scale: float = 1, mirrored: bool = False) -> Drawing:
    return [
        ink._replace(shapes=[Placed(shape, x, y, scale, mirrored=mirrored) for shape in ink.shapes])
        for ink in drawing
    ]


def nearest(shapes: Sequence[Shape], rect: Rect) -> Floats:
    """Each pixel's distance from the merged shapes, which is right up to a pixel outside them."""
    field = np.ones((rect.height, rect.width), np.float32)
    for shape in shapes:
        if near := shape.bounds.grown(1) & rect:
            place = field[near.within(rect)]
            np.minimum(place, distances(shape, near), out=place)
    return field


def draw(drawing: Drawing, pixels: Pixels, rect: Rect) -> None:
    """Draw onto `pixels`, which cover `rect`."""
    for ink in drawing:
        if area := bounds_of(ink.shapes) & rect:
            cover = np.minimum(np.maximum(0.5 - nearest(ink.shapes, area), 0), 1)
            alpha = (cover * (255 * ink.opacity) + 0.5).astype(np.uint32)
            lay_over(pixels[area.within(rect)], alpha << 24 | pack(ink.colour) & ~OPAQUE)


def sprite(drawing: Drawing) -> Sprite:
    rect = extent(drawing)
    pixels = np.zeros((rect.height, rect.width), np.uint32)
    draw(drawing, pixels, rect)
    return Sprite(pixels, rect)
