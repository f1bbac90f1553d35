"""Fills the hollows of a grid to the level at which they spill, by Borůvka's algorithm.

Each round joins every basin to the one beyond its lowest pass, until all have joined the outlets. Unlike
`hydrology.drainage`, it keeps only a label for each cell and works in strips, so it suits the largest maps.
"""

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, Mask, indices
from earthworks.core.work import Work
from earthworks.land.grids.strips import slices_of
from earthworks.land.hydrology.routing import follow_to_ends
from earthworks.land.model import CELLS_AT_ONCE

_OUTLETS = 0
"""The label of all that drains away. The first cell is an outlet, so this is its index too."""
_SIGN = np.int32(0x7FFFFFFF)


def shifted(span: slice, step: int) -> slice:
    return slice(span.start + step, span.stop + step)


def fill_hollows(height: Floats, outlets: Mask) -> Work[Floats]:
    """Raise each cell to the lowest level from which water reaches `outlets`, which must include the rim."""
    width, level = height.shape[1], height.flatten()
    yield 0
    steps = 1, width - 1, width, width + 1
    labels, count = yield from _groups((yield from _lowest_neighbours(level, outlets.ravel(), steps)))
    while count > 1:
        passes, beyond = yield from _lowest_passes(level, labels, count, steps)
        joined, count = yield from _groups(beyond)
        for span, progress in slices_of(0, len(level)):
            level[span] = np.maximum(level[span], passes[labels[span]])
            labels[span] = joined[labels[span]]
            yield progress
    return level.reshape(height.shape)


def _lowest_neighbours(level: Floats, outlets: Mask, steps: tuple[int, ...]) -> Work[Indices]:
    """Point each cell at the lowest of its neighbours and itself, and each outlet at the first."""
    targets = np.zeros(len(level), np.intp)
    for span, progress in slices_of(steps[-1], len(level) - steps[-1]):
        lowest, way = level[span].copy(), np.zeros(span.stop - span.start, np.intp)
        for step in (*steps, *(-step for step in steps)):
            beside = level[shifted(span, step)]
            way[beside < lowest] = step
            np.minimum(lowest, beside, out=lowest)
        targets[span] = (indices(span.start, span.stop) + way) * ~outlets[span]
        yield progress
    return targets


def _groups(targets: Indices) -> Work[tuple[Indices, int]]:
    """Number the trees of a forest by pointer jumping, in place. Return each node's, and their count."""
    yield from follow_to_ends(targets)
    numbers, count = np.empty_like(targets), 0
    for span, progress in slices_of(0, len(targets)):
        roots = np.flatnonzero(targets[span] == indices(span.start, span.stop))
        numbers[span][roots] = indices(count, count + len(roots))
        count += len(roots)
        yield progress
    for span, progress in slices_of(0, len(targets)):
        targets[span] = numbers[targets[span]]
        yield progress
    return targets, count


def _lowest_passes(
    level: Floats, labels: Indices, count: int, steps: tuple[int, ...]
) -> Work[tuple[Floats, Indices]]:
    """Find the level of each basin's lowest pass, and the basin beyond it."""
    # A key holds a level and then a label, so one minimum finds both, and ties close no long cycles.
    keys = np.full(count, np.iinfo(np.int64).max, np.int64)
    for span, progress in slices_of(0, len(level) - steps[-1], CELLS_AT_ONCE // 2):
        for step in steps:
            near = np.flatnonzero(labels[span] != labels[shifted(span, step)]) + span.start
            here, there = labels[near], labels[near + step]
            heights = np.maximum(level[near], level[near + step]) + np.float32(0)  # which makes -0 into 0
            ranks = _sort_keys(heights.view(np.int32)).astype(np.int64) << 32
            np.minimum.at(keys, here, ranks | there)
            np.minimum.at(keys, there, ranks | here)
        yield progress
    passes, beyond = np.empty(count, np.float32), np.empty(count, np.intp)
    for span, progress in slices_of(0, count):
        own, other = indices(span.start, span.stop), (keys[span] & _SIGN).astype(np.intp)
        passes[span] = _sort_keys((keys[span] >> 32).astype(np.int32)).view(np.float32)
        beyond[span] = np.where(((keys[other] & _SIGN) == own) & (own < other), own, other)
        yield progress
    passes[_OUTLETS], beyond[_OUTLETS] = -np.inf, _OUTLETS
    return passes, beyond


def _sort_keys(bits: Array) -> Array:
    """Turn the bits of floats into integers that sort as the floats do, or back again."""
    ordered: Array = bits ^ (bits >> 31 & _SIGN)
    return ordered
