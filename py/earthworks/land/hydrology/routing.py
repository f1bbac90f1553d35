"""Flow routing (D8) on a grid of any size, in short slices of work.

Cells are numbered row by row. `receivers` holds the next cell downstream of each, and a sink is its own.
"""

import math
from functools import lru_cache

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, floats, indices
from earthworks.core.noise import fractal_noise_2d
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.land.grids.resampling import enlarge
from earthworks.land.grids.strips import size_of, slices_of

AT_ONCE = 1 << 16
"""How many cells a slice of work takes."""
STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))
"""Half of the steps to a cell's neighbours, down and across. The rest are their opposites."""
_SEED = 0x51DE
_RIPPLES_ACROSS, _SHORTEST_RIPPLE, _SAMPLES_A_RIPPLE = 24, 6, 6
_TIE_BREAK = 1e-7
"""The height of the ripples on level ground, in metres for each cell of their length."""
_WANDER = 0.6
_MOST_KEPT_RIPPLES = 400_000  # cells


def spans(count: int) -> list[tuple[slice, float]]:
    """Split a count of items into slices of `AT_ONCE`, each paired with the progress after it."""
    return slices_of(0, count, AT_ONCE)


@lru_cache(2)
def _coarse_ripples(size: Size) -> Floats:
    length = max(math.sqrt(size[0] * size[1]) / _RIPPLES_ACROSS, _SHORTEST_RIPPLE)
    x, y = (floats(0, max(2, math.ceil(side / length * _SAMPLES_A_RIPPLE))) for side in size)
    noise = fractal_noise_2d(_SEED, x / _SAMPLES_A_RIPPLE, y[:, None] / _SAMPLES_A_RIPPLE, 2, 0.45)
    return noise * np.float32(length * _WANDER)


@lru_cache(2)
def _all_ripples(size: Size) -> Floats:
    return enlarge(_coarse_ripples(size), size)


def ripples(size: Size, strip: Rect) -> Floats:
    """Compute some rows of the smooth noise that makes water wander. Its slopes are about 1 a cell."""
    if size[0] * size[1] <= _MOST_KEPT_RIPPLES:
        return _all_ripples(size)[strip.slices]
    return enlarge(_coarse_ripples(size), size, strip)


class Router:
    """Routes the heights of one map again and again, redoing only the cells around those that changed."""

    def __init__(self) -> None:
        self._last: tuple[object, Floats, Indices] | None = None

    def run_downhill(self, height: Floats, cell_size: tuple[float, float], sea_level: float) -> Work[Indices]:
        """Return what `run_downhill` would."""
        settings = height.shape, cell_size, sea_level
        if self._last and self._last[0] == settings:
            changed, receivers = Rect.of(height != self._last[1]), self._last[2].copy()
            if changed:
                yield from _route(height, cell_size, sea_level, changed.grown(1), receivers)
        else:
            receivers = yield from run_downhill(height, cell_size, sea_level)
        self._last = settings, height.copy(), receivers.copy()
        return receivers


def run_downhill(height: Floats, cell_size: tuple[float, float], sea_level: float) -> Work[Indices]:
    """Find each cell's receiver: a steeply lower neighbour. Pits, the sea and the map's edge are sinks.

    Each slope is weighted by that of the ripples, so that courses bend and join even on a plane.
    """
    receivers = np.empty(height.size, np.intp)
    for span, _ in spans(height.size):
        receivers[span] = indices(span.start, span.stop)
        yield 0
    yield from _route(height, cell_size, sea_level, Rect(0, 0, *size_of(height)), receivers)
    return receivers


def _route(
    height: Floats, cell_size: tuple[float, float], sea_level: float, cells: Rect, receivers: Indices
) -> Work[None]:
    """Write the receivers of some cells, leaving those on the map's edge as they are."""
    size = columns, rows = size_of(height)
    cells, long = cells & Rect(1, 1, columns - 1, rows - 1), cell_size[1] / cell_size[0]
    for strip in cells.strips(max(AT_ONCE // 4, cells.width * 6)):
        around = strip.grown(1)
        width, count = around.width, around.width * strip.height
        ripple = ripples(size, around._replace(left=0, right=columns))[:, around.slices[1]].ravel()
        surface = height[around.slices].ravel() + ripple.astype(np.float64) * _TIE_BREAK
        # The two outer cells are not in the strip, and would look past the ends of the rows.
        start, stop = width + 1, width + count - 1
        steepest, step = np.zeros(count - 2, np.float32), np.zeros(count, np.intp)
        for down, across in STEPS:
            offset, length = down * width + across, math.sqrt(across * across + down * down * long * long)
            near, far = slice(start - offset, stop), slice(start, stop + offset)
            drop = (surface[near] - surface[far]).astype(np.float32)
            bend = (ripple[near] - ripple[far]) * np.float32(1 / length / length)
            least = np.float32(0.1 / length)
            for way, slope, turn in (
                (down * columns + across, drop[offset:], bend[offset:]),
                (-down * columns - across, -drop[:-offset], -bend[:-offset]),
            ):
                slope = slope * np.maximum(turn + np.float32(1 / length), least)
                np.copyto(step[1:-1], way, where=slope > steepest)
                np.maximum(steepest, slope, out=steepest)
        own = indices(strip.top, strip.bottom)[:, None] * columns + indices(strip.left, strip.right)
        steps = step.reshape(-1, width)[:, 1:-1] * (height[strip.slices] >= sea_level)
        receivers.reshape(height.shape)[strip.slices] = own + steps
        yield strip.bottom / rows


def follow_to_ends(pointers: Indices) -> Work[None]:
    """Point each item at the end of its chain, in place, by pointer jumping."""
    unfinished = spans(len(pointers))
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
