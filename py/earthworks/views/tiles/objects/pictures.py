"""Pictures of objects on clear pixels, for the ghost, the palette and the figure."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.raster import draw, placed
from earthworks.core.rect import Rect
from earthworks.land.model import Land
from earthworks.land.render2d.cell_size import art_size, cell_size
from earthworks.land.render2d.decorations import CELL
from earthworks.land.render2d.object_sprites import ObjectLook, object_sprites
from earthworks.land.render2d.props import PROPS
from earthworks.land.render2d.transforms import UNTINTED
from earthworks.land.stack.objects import MapObject
from earthworks.land.themes import LandStyle

_FINEST = 256


def side_for(zoom: float) -> int:
    """Return the pixels to a cell at which to draw for a zoom. Few sizes mean few drawings."""
    return min(1 << max(math.ceil(math.log2(zoom)), 3), _FINEST)


def picture_of(land: Land, items: Sequence[MapObject], rect: Rect, side: int) -> Pixels:
    """Draw sprites and tiles in a rectangle of the picture that has `side` pixels to a cell's width."""
    content, pixels = land.content, np.zeros((rect.height, rect.width), np.uint32)
    if items := [item for item in items if item.shape in ("sprite", "tile")]:
        look = ObjectLook(
            content.tilesets, land.style.for_sprites, art_size(content), cell_size(content, side), UNTINTED
        )
        object_sprites(look).draw(pixels, rect, items, (0, 0), lambda _: ())
    return pixels


@lru_cache(maxsize=256)
def swatch(name: str, style: LandStyle, side: int) -> Pixels:
    """Draw a built-in sprite so that it fills a square."""
    prop, pixels = PROPS[name], np.zeros((side, side), np.uint32)
    width, height = prop.size
    cell = side * 0.86 / max(width, height + 0.1, 0.7)
    drawing = placed(prop.draw(style), side / 2, side / 2 + (height - 0.08) * cell / 2, cell / CELL)
    draw(drawing, pixels, Rect(0, 0, side, side))
    return pixels
