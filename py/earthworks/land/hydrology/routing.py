"""Flow routing (D8) on a grid of any size, in short slices of work.

Cells are numbered row by row. `receivers` holds the next cell downstream of each, and a sink is its own.
"""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, floats, indices
from earthworks.core.noise import fractal_noise_2d
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.land.grids.resampling import enlarge
from earthworks.land.grids.strips import size_of

AT_ONCE = 1 << 16
"""How many cells a slice of work takes."""
STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))
"""Half of the steps to a cell's neighbours, down and across. The rest are their opposites."""
_SEED = 0x51DE
_RIPPLES_ACROSS, _SHORTEST_RIPPLE, _SAMPLES_A_RIPPLE = 24, 6, 6
_TIE_BREAK = 1e-7
"""The height of the ripples on level ground, in metres for each cell of their length."""
_WANDER = 0.6


def spans(count: int) -> Iterator[tuple[slice, float]]:
    """Split a count of items into slices of work, each paired with the progress after it."""
    for first in range(0, count, AT_ONCE):
        last = min(first + AT_ONCE, count)
        yield slice(first, last), last / count


@lru_cache(2)
def _coarse_ripples(size: Size) -> Floats:
    length = max(math.sqrt(size[0] * size[1]) / _RIPPLES_ACROSS, _SHORTEST_RIPPLE)
    x, y = (floats(0, max(2, math.ceil(side / length * _SAMPLES_A_RIPPLE))) for side in size)
    noise = fractal_noise_2d(_SEED, x / _SAMPLES_A_RIPPLE, y[:, None] / _SAMPLES_A_RIPPLE, 2, 0.45)
    return noise * np.float32(length * _WANDER)


def ripples(size: Size, strip: Rect) -> Floats:
    """Compute some rows of the smooth noise that makes water wander. Its slopes are about 1 a cell."""
    return enlarge(_coarse_ripples(size), size, strip)


def run_downhill(height: Floats, cell_size: tuple[float, float], sea_level: float) -> Work[Indices]:
    """Find each cell's receiver: a steeply lower neighbour. Pits, the sea and the map's edge are sinks.

    Each slope is weighted by that of the ripples, so that courses bend and join even on a plane.
    """
    size = columns, rows = size_of(height)
    receivers = np.empty(height.size, np.intp)
    receivers[:columns] = indices(0, columns)
    receivers[-columns:] = indices(height.size - columns, height.size)
    long = cell_size[1] / cell_size[0]
    for strip in Rect(0, 1, columns, rows - 1).strips(max(AT_ONCE // 4, columns * 6)):
        around = Rect(0, strip.top - 1, columns, strip.bottom + 1)
        first, count = strip.top * columns, strip.area
        ripple = ripples(size, around).ravel()
        surface = height[around.slices].ravel() + ripple.astype(np.float64) * _TIE_BREAK
        # The two outer cells are on the map's edge, and would look past the ends of the rows.
        start, stop = columns + 1, columns + count - 1
        steepest, step = np.zeros(count - 2, np.float32), np.zeros(count, np.intp)
        for down, across in STEPS:
            offset, length = down * columns + across, math.sqrt(across * across + down * down * long * long)
            near, far = slice(start - offset, stop), slice(start, stop + offset)
            drop = (surface[near] - surface[far]).astype(np.float32)
            bend = (ripple[near] - ripple[far]) * np.float32(1 / length / length)
            least = np.float32(0.1 / length)
            for way, slope, turn in (
                (offset, drop[offset:], bend[offset:]),
                (-offset, -drop[:-offset], -bend[:-offset]),
            ):
                slope = slope * np.maximum(turn + np.float32(1 / length), least)
                np.copyto(step[1:-1], way, where=slope > steepest)
                np.maximum(steepest, slope, out=steepest)
        step[::columns] = step[columns - 1 :: columns] = 0
        step *= height[strip.slices].ravel() >= sea_level
        receivers[first : first + count] = indices(first, first + count) + step
        yield strip.bottom / rows
    return receivers


def follow_to_ends(pointers: Indices) -> Work[None]:
    """Point each item at the end of its chain, in place, by pointer jumping."""
    unfinished = list(spans(len(pointers)))
    while unfinished:
        these, unfinished = unfinished, []
        for span, progress in these:
            further = pointers[pointers[span]]
            if not np.array_equal(further, pointers[span]):
                pointers[span] = further
                unfinished.append((span, progress))
            yield progress


def accumulate(receivers: Indices, amounts: Array) -> Work[None]:
    """Add to each item's amount those of all the items upstream, in place. They are whole numbers.

    Items are passed on once all of their donors have been, so that each is visited once.
    """
    donors = np.zeros(len(receivers), np.int32)
    for span, progress in spans(len(receivers)):
        np.add.at(donors, receivers[span], np.int32(1))
        yield progress
    ready = []
    for span, progress in spans(len(receivers)):
        ready.append(np.flatnonzero(donors[span] == 0) + span.start)
        yield progress
    done = 0
    while ready:
        items = ready.pop()
        while ready and len(items) < AT_ONCE // 2:
            items = np.concatenate((items, ready.pop()))
        below = receivers[items]
        np.add.at(amounts, below, amounts[items])
        np.subtract.at(donors, below, np.int32(1))
        below = below[donors[below] == 0]
        if len(below):
            # Of several copies of an item, only the last one finds its own number there.
            donors[below] = numbers = np.arange(len(below), dtype=np.int32)
            ready.append(below[donors[below] == numbers])
        done += len(items)
        yield done / len(receivers)
