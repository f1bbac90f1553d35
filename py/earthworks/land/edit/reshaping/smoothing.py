"""The Smooth action, which blurs all of a Land's heights."""

import math
from functools import partial

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.work import Work
from earthworks.land.grids.strips import clip_in_place, filter_separably, value_range
from earthworks.land.hydrology.add_water import reshape_under_water
from earthworks.land.model import Land

_PASSES = 2


def smooth_land(land: Land, strength: int) -> Work[Land]:
    """Return the Land with a near-Gaussian blur of its heights. `strength` is up to 100."""
    lowest, highest = yield from value_range(land.height)
    # The blur grows with the map, or it would not show on a large one.
    deviation = math.sqrt(strength / 100) * math.hypot(0.9, math.sqrt(land.bounds.area) / 120)
    across, down = (partial(_blur_rows, deviation=deviation / side) for side in land.cell_shape)

    def smooth(ground: Floats) -> Work[Floats]:
        ground = yield from filter_separably(ground, land.size, across, down, np.float32)
        yield from clip_in_place(ground, lowest, highest)
        return ground

    return (yield from reshape_under_water(land, smooth))


def _blur_rows(rows: Floats, deviation: float) -> Floats:
    """Blur rows with an extended box filter, whose running sums cost the same at any width.

    The ends repeat, so that a border is not pulled down.
    """
    variance = deviation * deviation / _PASSES
    reach = int((math.sqrt(1 + 12 * variance) - 1) / 2)
    width = 2 * reach + 1
    # The two cells just outside the window count in part, which gives any variance.
    fringe = width * (variance - reach * (reach + 1) / 3) / (2 * ((reach + 1) ** 2 - variance))
    for _ in range(_PASSES):
        padded = np.pad(rows, ((0, 0), (reach + 1, reach + 1)), "edge").astype(np.float64, copy=False)
        totals = np.cumsum(padded, axis=1)
        outside = padded[:, : -width - 1] + padded[:, width + 1 :]
        rows = (totals[:, width:-1] - totals[:, : -width - 1] + outside * fringe) / (width + 2 * fringe)
    return rows
