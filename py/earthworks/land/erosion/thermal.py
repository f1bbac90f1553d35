"""Thermal erosion: ground that is steeper than the talus slope slides down."""

import math
from functools import partial

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.land.grids.filters import blur, pad_edges
from earthworks.land.grids.resampling import resample
from earthworks.land.grids.strips import size_of, strips_of, value_range
from earthworks.land.hydrology.add_water import reshape_under_water
from earthworks.land.model import SMALLEST, Land

_COARSEST = 150 * 150
_ROUNDS_AT_ONCE, _CHUNK = 4, 224
_FINE_PASSES = 2


def erode_thermally(land: Land, strength: int) -> Work[Land]:
    """Return the Land with its steepest slopes collapsed into scree. `strength` is up to 100."""
    return reshape_under_water(land, partial(_erode, land=land, share=strength / 100))


def _erode(ground: Floats, land: Land, share: float) -> Work[Floats]:
    """Let `ground` slide on a series of ever finer grids, and return the result.

    Material moves a cell a round, so it goes far on a coarse grid, and finer ones tidy up after it.
    """
    sizes = [land.size]
    while sizes[-1][0] * sizes[-1][1] > _COARSEST:
        sizes.append((max(SMALLEST, (sizes[-1][0] + 1) // 2), max(SMALLEST, (sizes[-1][1] + 1) // 2)))
    grids = [ground]
    for size in sizes[1:]:
        grids.append((yield from resample(grids[-1], size)))
    before, cell = grids.pop(), _cell_shape(land, sizes[-1])
    # A sheer cliff must fall to a scree slope, not to a slightly less sheer cliff.
    talus = min(_talus(before, cell, share), _talus(blur(before, 5), cell, share) * (2.8 - 1.2 * share))
    if not talus:
        return ground
    passes = math.ceil(share * (6 + before.size / 2200))
    after = yield from _slide_in_chunks(before, cell, talus, passes)
    while grids:
        finer = grids.pop()
        cell = _cell_shape(land, size_of(finer))
        after = yield from _transfer_change(finer, before, after, talus * max(cell))
        after = yield from _slide_in_chunks(after, cell, talus, _FINE_PASSES)
        before = finer
    yield from _conserve_volume(ground, after)
    return after


def _cell_shape(land: Land, size: Size) -> tuple[float, float]:
    """Measure the width and depth of a cell of a coarser grid, in the Land's cells."""
    width, depth = land.cell_shape
    return width * land.size[0] / size[0], depth * land.size[1] / size[1]


def _talus(height: Floats, cell: tuple[float, float], share: float) -> float:
    """Choose the steepest slope that stands.

    It is somewhat less than the map's steep slopes, so that even a perfect cone has something to lose.
    """
    across, down = np.diff(height, axis=1)[:-1] / cell[0], np.diff(height, axis=0)[:, :-1] / cell[1]
    slopes = np.sort(np.sqrt(across * across + down * down), axis=None)
    if not slopes[-1]:
        return 0
    # Ranked by how much of all the climbing they do, so that plains do not count.
    climbed = np.cumsum(slopes, dtype=np.float64)
    steep = slopes[np.searchsorted(climbed, climbed[-1] * (0.92 - 0.35 * share))]
    return float(steep) * (0.9 - 0.35 * share)


def _slide_in_chunks(height: Floats, cell: tuple[float, float], talus: float, passes: int) -> Work[Floats]:
    """Run `_slide` over a whole grid in overlapping chunks, and return the new heights."""
    bounds = Rect(0, 0, *size_of(height))
    chunks = [chunk & bounds for chunk in bounds.chunks(_CHUNK)]
    for turn in range(passes):
        result = np.empty_like(height)
        for number, chunk in enumerate(chunks):
            area = chunk.grown(_ROUNDS_AT_ONCE) & bounds
            patch = height[area.slices].copy()
            for _ in range(_ROUNDS_AT_ONCE):
                if not _slide(patch, cell, talus):
                    break
            result[chunk.slices] = patch[chunk.within(area)]
            yield (turn + (number + 1) / len(chunks)) / passes
        height = result
    return height


def _slide(height: Floats, cell: tuple[float, float], talus: float) -> bool:
    """Move material one cell down every slope steeper than `talus`, in place. Return whether any moved."""
    rim, rate = pad_edges(height), 0.2 * min(cell) ** 2
    moves = []
    for ground, around, (along, beside) in ((height, rim, cell), (height.T, rim.T, cell[::-1])):
        rise = (ground[1:] - ground[:-1]) / beside
        tilt = (around[1:-1, 2:] - around[1:-1, :-2]) / (4 * along)
        tilt = tilt[1:] + tilt[:-1]
        # Judging the whole slope, not only its part along this axis, keeps piles from becoming pyramids.
        slope = np.maximum(np.sqrt(rise * rise + tilt * tilt), talus)
        moves.append((ground, rise * (1 - talus / slope) * (rate / beside)))
    for ground, move in moves:
        ground[1:] -= move
        ground[:-1] += move
    return any(move.any() for _, move in moves)


def _transfer_change(fine: Floats, before: Floats, after: Floats, step: float) -> Work[Floats]:
    """Change `fine` as a coarser grid changed. Its own detail is lost wherever over a `step` came or went."""
    size = size_of(fine)
    result = np.empty_like(fine)
    slid = yield from resample(after, size)
    base = yield from resample(before, size)
    for rows, progress in strips_of(fine):
        around = slice(max(rows.start - 2, 0), rows.stop + 2)
        change = slid[around] - base[around]
        buried = np.minimum(blur(np.abs(change), 2) / step, 1)
        refined = fine[around] + change + (base[around] - fine[around]) * buried
        result[rows] = refined[rows.start - around.start : rows.stop - around.start]
        yield progress
    return result


def _conserve_volume(before: Floats, after: Floats) -> Work[None]:
    """Scale down the larger of the cut and the fill, because changing grids loses or gains a little."""
    lowest, highest = yield from value_range(before)
    cut = fill = 0.0
    for rows, progress in strips_of(before):
        after[rows] = after[rows].clip(lowest, highest)
        change = after[rows] - before[rows]
        cut -= float(np.minimum(change, 0).sum(dtype=np.float64))
        fill += float(np.maximum(change, 0).sum(dtype=np.float64))
        yield progress
    if cut != fill:
        surplus, excess = (np.minimum, 1 - fill / cut) if cut > fill else (np.maximum, 1 - cut / fill)
        for rows, progress in strips_of(before):
            after[rows] -= surplus(after[rows] - before[rows], 0) * excess
            yield progress
