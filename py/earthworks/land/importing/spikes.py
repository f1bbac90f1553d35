"""Finds the cells of measured heights that lie far above or below all the ground around them."""

from collections.abc import Iterator

import numpy as np

from earthworks.core.arrays import Floats, Indices, Mask, indices
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.land.importing.clumps import MARGIN, find_clumps
from earthworks.land.model import CELLS_AT_ONCE

_TIMES_THE_USUAL_STEP, _TIMES_THE_LOCAL_RELIEF = 8, 2
_SHARE_OF_THE_RELIEF, _LEAST_JUMPS = 0.1, (10, 100)  # that share is held between these, in metres
_CLUMPS = (4, 300), (8, 1000)
"""No real tower or wall is under so many cells wide, and so many metres high on every side."""
_GREATEST_RELIEF = 3000
_SAMPLE, _BLOCK = 1 << 14, 256
_FEWEST_NEIGHBOURS, _FEWEST_TERRACES = 5, 6
_COMPASS = np.array([(0, -1), (0, 1), (-1, 0), (1, 0)], np.intp)
_AROUND = np.array(
    sorted(((y, x) for y in range(-2, 3) for x in range(-2, 3)), key=lambda step: max(map(abs, step)))[1:],
    np.intp,
)
"""The steps to the 24 cells within two, with the 8 that touch first."""


def find_spikes(height: Floats) -> Work[Indices]:
    """Return the flat indices of all spikes, single or in clumps. A void in `height` is NaN."""
    rows, columns = height.shape
    least, found = _least_jump(height), [np.empty(0, np.intp)]
    # A picture's levels are read as metres, and may be many times higher than any terrain.
    scale = max(_relief(height) / _GREATEST_RELIEF, 1)
    clumps = [(width, max(least, metres * scale)) for width, metres in _CLUMPS]
    for strip in Rect(0, 0, columns, rows).strips(CELLS_AT_ONCE):
        above = min(strip.top, 1)
        steep = _beside_a_jump(height[strip.top - above : strip.bottom + 1], least)
        suspects = np.flatnonzero(steep[above : above + strip.height]) + strip.top * columns
        for start in range(0, len(suspects), _SAMPLE):
            some = suspects[start : start + _SAMPLE]
            rises = _rises(height, some, 1)[:, 0]
            # A lone spike is far from at least three of the four cells beside it, which is quick to test.
            alone = np.count_nonzero(np.abs(rises) <= least, axis=0) < 2
            alone[alone] = _is_isolated(height, some[alone], least)
            found.append(some[alone])
            steepest = np.fmax.reduce(np.abs(rises))
            for clump in _clumps_among(height, some[~alone], steepest[~alone], clumps):
                found.append(clump)
                yield strip.top / rows
            yield strip.top / rows
        yield strip.bottom / rows
    places = np.sort(np.concatenate(found))
    distinct: Indices = places[np.diff(places, prepend=-1) > 0]
    return distinct


def highest_jump(height: Floats) -> Work[tuple[int, float] | None]:
    """Find the place and the size of the largest step between neighbours, if a spike could be so high."""
    least, worst = _least_jump(height), None
    for strip in Rect(0, 0, height.shape[1], len(height)).strips(CELLS_AT_ONCE):
        for axis in (0, 1):
            steps = np.abs(np.diff(height[strip.top : strip.bottom + 1], axis=axis))
            if steps.max(initial=0) > least:
                row, column = divmod(int(steps.argmax()), steps.shape[1])
                least = float(steps[row, column])
                worst = (strip.top + row) * height.shape[1] + column, least
        yield strip.bottom / len(height)
    return worst


def _clumps_among(
    height: Floats, beside_jumps: Indices, steepest: Floats, clumps: list[tuple[int, float]]
) -> Iterator[Indices]:
    """Yield the flat indices of clumps near these cells.

    Cliffs are common, so it searches only the blocks in which a suspect is the edge of something narrow.
    """
    bounds = Rect(0, 0, height.shape[1], len(height))
    for width, jump in clumps:
        suspects = beside_jumps[steepest > jump]
        rises = np.diff(_rises(height, suspects, width), axis=1, prepend=np.float32(0))
        narrow = np.zeros(len(suspects), np.bool_)
        for signed in (rises, -rises):
            # Beyond the border, and in a void, the ground may fall away too.
            falls = ~np.logical_and.reduce(signed >= -jump, axis=1)
            narrow |= ((falls[0] & falls[1]) | (falls[2] & falls[3])) & (signed[:, 0] < -jump).any(axis=0)
        rows, columns = np.divmod(suspects[narrow], bounds.width)
        for block in set((columns // _BLOCK).tolist()):
            y, x = (each[columns // _BLOCK == block] for each in (rows, columns))
            box = Rect(int(x.min()), int(y.min()), int(x.max()) + 1, int(y.max()) + 1).grown(width) & bounds
            window = box.grown(MARGIN) & bounds
            y, x = find_clumps(height[window.slices], width, jump)[box.within(window)].nonzero()
            yield (y + box.top) * bounds.width + x + box.left


def _rises(height: Floats, places: Indices, reach: int) -> Floats:
    """Measure how much higher the cells west, east, north and south are: 4 by `reach` by places."""
    steps = _COMPASS[:, None] * indices(1, reach + 1)[:, None]
    row, column = np.divmod(places, height.shape[1])
    return _heights_at(height, row + steps[..., :1], column + steps[..., 1:]) - height.take(places)


def _heights_at(height: Floats, rows: Indices, columns: Indices) -> Floats:
    """Look up cells, with NaN for those beyond the border."""
    inside = (rows >= 0) & (rows < height.shape[0]) & (columns >= 0) & (columns < height.shape[1])
    return np.where(inside, height.take(rows * height.shape[1] + columns, mode="clip"), np.float32("nan"))


def _least_jump(height: Floats) -> float:
    """Choose the smallest step that can count as a spike. It is larger in rough country."""
    cells, stride = height.reshape(-1), height.size // _SAMPLE | 1
    steps = [np.abs(cells[apart::stride] - cells[:-apart:stride]) for apart in (1, height.shape[1])]
    usual = max(_terrace_step(cells[::stride], steps[0]) / 2, *(_quantile(each, 0.7) for each in steps))
    relief = _relief(height)
    return max(usual * _TIMES_THE_USUAL_STEP, float(np.clip(relief * _SHARE_OF_THE_RELIEF, *_LEAST_JUMPS)))


def _relief(height: Floats) -> float:
    """Measure the range of the middle 80% of the heights."""
    sample = height.reshape(-1)[:: height.size // _SAMPLE | 1]
    return _quantile(sample, 0.9) - _quantile(sample, 0.1)


def _terrace_step(cells: Floats, steps: Floats) -> float:
    """Give the step between the levels of a map that has few, or 0. Such a map is mostly flat."""
    rises = steps[steps > 0]
    step = _quantile(rises, 0.5)
    levels = np.count_nonzero(np.diff(np.sort(cells)) > 0) + 1
    return step if levels >= _FEWEST_TERRACES and 2 * np.count_nonzero(rises == step) > len(rises) else 0


def _quantile(values: Floats, share: float) -> float:
    """Return the value below which this share of the known values lies, or 0 if none is known."""
    known = np.sort(values[~np.isnan(values)])
    return float(known[round(share * (len(known) - 1))]) if len(known) else 0


def _beside_a_jump(rows: Floats, least: float) -> Mask:
    """Mark the cells that differ by over `least` from one of their four neighbours."""
    steep = np.zeros(rows.shape, np.bool_)
    for before, after in ((np.s_[:, :-1], np.s_[:, 1:]), (np.s_[:-1], np.s_[1:])):
        jumps = np.abs(rows[after] - rows[before]) > least
        if jumps.any():
            steep[before] |= jumps
            steep[after] |= jumps
    return steep


def _is_isolated(height: Floats, places: Indices, least: float) -> Mask:
    """Mark which of these cells jump clear of their neighbours, by much more than the local relief.

    A summit has slopes that lead up to it, and a cliff has a top. One other spike may be near.
    """
    row, column = np.divmod(places, height.shape[1])
    near = _heights_at(height, row[:, None] + _AROUND[:, 0], column[:, None] + _AROUND[:, 1])
    ranked, count = np.sort(near, axis=1), (~np.isnan(near)).sum(axis=1, dtype=np.intp)

    def at(rank: Indices) -> Floats:
        return np.take_along_axis(ranked, rank.clip(0)[:, None], axis=1)[:, 0]

    top = np.fmin(np.fmax.reduce(near[:, :8], axis=1), at(count - 2))
    bottom = np.fmax(np.fmin.reduce(near[:, :8], axis=1), ranked[:, 1])
    own, relief = height.take(places), at(count - 1 - count // 6) - at(count // 6)
    jump = np.maximum(own - top, bottom - own)
    alone: Mask = (jump > least) & (jump > relief * _TIMES_THE_LOCAL_RELIEF) & (count >= _FEWEST_NEIGHBOURS)
    return alone
