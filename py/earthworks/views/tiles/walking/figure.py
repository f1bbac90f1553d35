"""The figure's picture among the things that stand in front of it."""

from functools import lru_cache

import numpy as np

from earthworks.core.raster import Sprite, placed, sprite
from earthworks.core.rect import Rect
from earthworks.land.render2d.cell_size import cell_size
from earthworks.land.render2d.decorations import CELL
from earthworks.land.render2d.figure import FRAMES_A_CELL, SWINGS, figure
from earthworks.views.tiles.objects.changes import located_near, object_layers
from earthworks.views.tiles.objects.pictures import picture_of
from earthworks.views.tiles.objects.scattered import decorations_in
from earthworks.views.tiles.walking.walker import Walker

_HIDDEN = 90  # of 256: how much of it shows through what is in front


@lru_cache(maxsize=48)
def _sprite(facing: tuple[int, int], swing: float, side: int) -> Sprite:
    return sprite(placed(figure(facing, swing), scale=side / CELL))


def figure_picture(walker: Walker, side: int) -> Sprite:
    """Draw the figure about its feet, at `side` pixels to a cell. It is faint where nearer things hide it."""
    land, (x, y) = walker.land, walker.place
    pixels, rect = _sprite(walker.facing, SWINGS[int(walker.walked * FRAMES_A_CELL) % len(SWINGS)], side)
    cells = Rect.covering(x - 0.4, y - 1, x + 0.4, y + 0.1)
    objects = (each.on_map for each in located_near(object_layers(land.content), cells) if each.item.visible)
    decorations = (item for item in decorations_in(land, cells.widened(1, 0, 1)) if item.solid)
    nearer = [item for item in (*decorations, *objects) if item.y > y]
    window = rect.moved(round(x * side), round(y * cell_size(land.content, side)[1]))
    hidden = picture_of(land, nearer, window, side) >> 24 > 200
    return Sprite(np.where(hidden, (pixels >> 24) * _HIDDEN >> 8 << 24 | pixels & 0xFFFFFF, pixels), rect)
