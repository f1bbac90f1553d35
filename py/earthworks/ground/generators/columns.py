"""Filters and shapes with a value for each column of a Ground. They give the same bits on every machine."""

import numpy as np

from earthworks.core.arrays import Array, Floats, Mask, floats, indices
from earthworks.core.rng import Rng


def blur_columns(values: Array, reach: int) -> Floats:
    """Blur a row of values over about twice `reach` to each side, by 1, 2, 1 kernels of shrinking stride."""
    soft: Floats = values.astype(np.float32)
    columns = indices(0, len(values))
    for step in (reach * 2, reach * 3 // 2, reach, reach * 3 // 4, reach // 2, 1):
        soft = (
            soft.take(columns - step, mode="clip") + soft.take(columns + step, mode="clip") + soft * 2
        ) / 4
    return soft


def limit_slope(rows: Floats, steepest: float) -> Floats:
    """Take the tops off a surface's cliffs, so that it is nowhere steeper than `steepest`."""
    ramp = floats(0, len(rows)) * steepest
    from_left = np.maximum.accumulate(rows + ramp) - ramp
    from_right = np.maximum.accumulate((rows - ramp)[::-1])[::-1] + ramp
    lowered: Floats = np.maximum(from_left, from_right)
    return lowered


def runs(mask: Mask) -> list[tuple[int, int]]:
    """List the start and the end of each run of set columns."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def spikes(rng: Rng, x: Floats, width: float, share: float) -> Floats:
    """Make a row of stalactites with random lengths from 0 to 1, along about `share` of the way."""
    place = x / width + rng.between(0, 1)
    tooth = np.floor(place).astype(np.intp)
    count = int(tooth.max()) + 1
    lengths = rng.array(count, 0.35, 1) * (rng.array(count) < share)
    point = 1 - np.abs(2 * (place - np.floor(place)) - 1)
    teeth: Floats = lengths[tooth] * point * (0.45 + 0.55 * point)
    return teeth
