"""Rasterises a look's texture into tiles that repeat."""

from functools import lru_cache

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.colour import Colour, pack
from earthworks.core.raster import draw
from earthworks.core.rect import Rect
from earthworks.core.shapes import Placed, Shape
from earthworks.land.render2d.decorations import CELL
from earthworks.land.render2d.looks.look import Texture
from earthworks.land.themes import THEMES


@lru_cache(maxsize=384)
def surface(texture: Texture, colour: Colour, theme: str, side: int, variant: int) -> Pixels:
    """Draw one tile of a texture."""
    drawing = [
        fill._replace(shapes=[copy for shape in fill.shapes for copy in _wrapped(shape, side)])
        for fill in texture(colour, THEMES[theme], variant)
    ]
    tile = np.full((side, side), pack(colour), np.uint32)
    draw(drawing, tile, Rect(0, 0, side, side))
    return tile


def _wrapped(shape: Shape, side: int) -> list[Shape]:
    """Scale a shape to the tile, and repeat it at the other side of any side that it crosses."""
    left, top, right, bottom = shape.bounds
    return [
        Placed(shape, x * side, y * side, side / CELL)
        for x in _steps(left, right)
        for y in _steps(top, bottom)
    ]


def _steps(start: int, end: int) -> list[int]:
    if start < 0 and end > CELL:
        return [0]
    return [0] + [1] * (start < 0) + [-1] * (end > CELL)
