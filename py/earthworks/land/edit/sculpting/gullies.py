"""The gullies that the Erode brush uncovers: branching, and as wide as suits the brush."""

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.edit import Edit
from earthworks.core.masks import window
from earthworks.core.rect import Rect
from earthworks.land.erosion.chutes import chutes, height_above_foot, slopes_of
from earthworks.land.grids.filters import blur
from earthworks.land.grids.resampling import enlarge
from earthworks.land.model import Land

_CHUNK = 64
_SPACING = 5.5  # between gullies, in the cells of each grid
_RADIUS = 5  # the least radius of the brush, in the cells of the coarsest grid
_DEPTH = 2.1  # how far a gully cuts into the slope, in the cells of the coarsest grid
_ROUGH = 0.2  # bumps as high as this share of a cell's rise halve the depth
_FINER = 0.7  # the depth on a grid, in its own cells, as a share of that on the one before


class Gullies:
    """The heights that a stroke began with, cut by gullies, computed as the brush gets there.

    Each grid's gullies run down the sides of a coarser grid's, and so they branch.
    """

    def __init__(self, edit: Edit[Land], radius: float) -> None:
        self._edit, self._coarsest = edit, 1
        while self._coarsest * 2 * _RADIUS <= radius:
            self._coarsest *= 2
        self._chunks: dict[Rect, Floats] = {}

    def over(self, rect: Rect) -> Floats:
        """Return the heights of these cells, with their gullies at full depth."""
        heights = np.empty((rect.height, rect.width), np.float32)
        for chunk in rect.chunks(_CHUNK):
            if chunk not in self._chunks:
                self._chunks[chunk] = self._heights(chunk) - self._depths(chunk, 1)[0]
            part = chunk & rect
            heights[part.within(rect)] = self._chunks[chunk][part.within(chunk)]
        return heights

    def _depths(self, rect: Rect, stride: int) -> tuple[Floats, float]:
        """Compute the depths on the grid of every `stride`th cell, and say how far that grid cuts."""
        area, cell = rect.grown(3), self._edit.world.cell_shape
        cut: Floats = np.zeros((area.height, area.width), np.float32)
        reach = _DEPTH
        if stride < self._coarsest:
            half = area.divided(2).grown(2)
            coarse, reach = self._depths(half, stride * 2)
            cut = enlarge(coarse, (half.width * 2, half.height * 2))[area.within(half.scaled(2))]
            reach *= _FINER
        height = self._heights(area.scaled(stride))[stride // 2 :: stride, stride // 2 :: stride]
        rock = height - cut
        smooth = blur(rock, 2)
        slope = slopes_of(smooth, cell)[2] * max(cell)
        # Ground that is rough already gains less, or one stroke upon another would shatter it.
        rough = blur(np.abs(height - blur(height, 2))) / _ROUGH
        slope *= slope * slope / (slope * slope + rough * rough + 1e-20)
        change = slope * (chutes(smooth, area, cell, _SPACING * max(cell), stride) - 0.25) * reach
        cut = np.maximum(cut + np.minimum(change, height_above_foot(rock) * 0.8), 0)
        return cut[rect.within(area)], reach

    def _heights(self, rect: Rect) -> Floats:
        """Return the heights from before the stroke. The map's edges repeat."""
        inside = rect & self._edit.world.bounds
        return window(self._edit.original("height", inside), *rect.moved(-inside.left, -inside.top))
