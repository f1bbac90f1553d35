"""Removes cells that are alone of their kind, which look like mistakes among tiles."""

import numpy as np

from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.land.climate import Climate
from earthworks.land.generators.generator import Layers
from earthworks.land.model import CELLS_AT_ONCE


def despeckle(layers: Layers, climate: Climate) -> Work[None]:
    """Give each lone cell the height and moisture of the neighbour nearest in height, in place.

    Rivers and lakes stay as they are.
    """
    height, moisture, water = layers
    rows, columns = height.shape
    bounds = Rect(0, 0, columns, rows)
    steps = np.array([1, -1, columns, -columns], np.intp)
    for strip in bounds.strips(CELLS_AT_ONCE):
        area = strip.grown(1) & bounds
        # Neighbours take turns, like the colours of a chessboard, or two could swap their kinds.
        for colour in range(2):
            kinds = climate.kinds(height[area.slices], moisture[area.slices], water[area.slices])
            own = kinds[1:-1, 1:-1]
            alone = (own != kinds[:-2, 1:-1]) & (own != kinds[2:, 1:-1])
            alone &= (own != kinds[1:-1, :-2]) & (own != kinds[1:-1, 2:])
            if not alone.any():
                break
            y, x = np.divmod(np.flatnonzero(alone), columns - 2)
            cells = ((y + area.top + 1) * columns + x + 1)[(x + y) % 2 == colour]
            around = cells[:, None] + steps
            differences = np.abs(height.take(around) - height.take(cells)[:, None])
            differences[water.take(around) > 0] = np.inf
            sources = cells + steps[differences.argmin(axis=1)]
            dry = (water.take(cells) == 0) & (water.take(sources) == 0)
            for layer in (height, moisture):
                layer.put(cells[dry], layer.take(sources[dry]))
        yield strip.bottom / rows
