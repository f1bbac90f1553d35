"""Finds the cells of a survey that lie far above or below all the ground around them."""

import numpy as np

from earthworks.core.arrays import Floats, Indices, Mask
from earthworks.core.rect import Rect
from earthworks.core.work import Work, part
from earthworks.land.clumps import MARGIN, find_clumps
from earthworks.land.model import CELLS_AT_ONCE

_TIMES_THE_USUAL_STEP, _TIMES_THE_LOCAL_RELIEF = 8, 2
_SHARE_OF_THE_RELIEF, _LEAST_JUMPS = 0.1, (10, 100)  # that share is held between these, in metres
_CLUMPS = (4, 300), (8, 1000)
"""No real tower or wall is under so many cells wide, and so many metres high on every side."""
_SAMPLE, _BLOCK = 1 << 14, 128
_FEWEST_NEIGHBOURS = 5
_AROUND = np.array(
    sorted(((y, x) for y in range(-2, 3) for x in range(-2, 3)), key=lambda step: max(map(abs, step)))[1:],
    np.intp,
)
"""The steps to the 24 cells within two, with the 8 that touch first."""


def find_spikes(height: Floats) -> Work[Indices]:
    """Their places in the flattened array. A void is NaN."""
    rows, columns = height.shape
    least, found = _least_jump(height), [np.empty(0, np.intp)]
    for strip in Rect(0, 0, columns, rows).strips(CELLS_AT_ONCE):
        above = min(strip.top, 1)
        steep = _beside_a_jump(height[strip.top - above : strip.bottom + 1], least)
        suspects = np.flatnonzero(steep[above : above + strip.height]) + strip.top * columns
        for start in range(0, len(suspects) or 1, _SAMPLE):
            some = suspects[start : start + _SAMPLE]
            found.append(some[_stand_alone(height, some, least)] if len(some) else some)
            yield strip.bottom / rows
        if len(suspects):
            found += yield from part(
                _in_clumps(height, strip, least), strip.bottom / rows, strip.bottom / rows
            )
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


def _in_clumps(height: Floats, strip: Rect, least: float) -> Work[list[Indices]]:
    found, bounds = [], Rect(0, 0, height.shape[1], len(height))
    for width, metres in _CLUMPS:
        near = strip.grown(width) & bounds
        steep = _beside_a_jump(height[near.slices], max(least, metres))
        for left in range(0, bounds.width, _BLOCK):
            if steep[:, max(left - width, 0) : left + _BLOCK + width].any():
                block = Rect(left, strip.top, left + _BLOCK, strip.bottom) & bounds
                window = block.grown(MARGIN) & bounds
                rows, columns = find_clumps(height[window.slices], width, max(least, metres))[
                    block.within(window)
                ].nonzero()
                found.append((rows + block.top) * bounds.width + columns + left)
                yield 0
    return found


def _least_jump(height: Floats) -> float:
    """Rough country has to jump further."""
    cells, stride = height.reshape(-1), height.size // _SAMPLE | 1
    steps = (np.abs(cells[apart::stride] - cells[:-apart:stride]) for apart in (1, height.shape[1]))
    usual = max(_ranked(each, 0.7) for each in steps)
    relief = _ranked(cells[::stride], 0.9) - _ranked(cells[::stride], 0.1)
    return max(usual * _TIMES_THE_USUAL_STEP, float(np.clip(relief * _SHARE_OF_THE_RELIEF, *_LEAST_JUMPS)))


def _ranked(values: Floats, share: float) -> float:
    known = np.sort(values[~np.isnan(values)])
    return float(known[round(share * (len(known) - 1))]) if len(known) else 0


def _beside_a_jump(rows: Floats, least: float) -> Mask:
    steep = np.zeros(rows.shape, np.bool_)
    for before, after in ((np.s_[:, :-1], np.s_[:, 1:]), (np.s_[:-1], np.s_[1:])):
        jumps = np.abs(rows[after] - rows[before]) > least
        if jumps.any():
            steep[before] |= jumps
            steep[after] |= jumps
    return steep


def _stand_alone(height: Floats, places: Indices, least: float) -> Mask:
    """A summit has slopes that lead up to it, and a cliff has a top. One other spike may be near."""
    row, column = np.divmod(places, height.shape[1])
    rows, columns = row[:, None] + _AROUND[:, 0], column[:, None] + _AROUND[:, 1]
    inside = (rows >= 0) & (rows < height.shape[0]) & (columns >= 0) & (columns < height.shape[1])
    near = np.where(inside, height.take(rows * height.shape[1] + columns, mode="clip"), np.float32("nan"))
    ranked, count = np.sort(near, axis=1), (~np.isnan(near)).sum(axis=1, dtype=np.intp)

    def at(rank: Indices) -> Floats:
        return np.take_along_axis(ranked, rank.clip(0)[:, None], axis=1)[:, 0]

    top = np.fmin(np.fmax.reduce(near[:, :8], axis=1), at(count - 2))
    bottom = np.fmax(np.fmin.reduce(near[:, :8], axis=1), ranked[:, 1])
    own, relief = height.take(places), at(count - 1 - count // 6) - at(count // 6)
    jump = np.maximum(own - top, bottom - own)
    alone: Mask = (jump > least) & (jump > relief * _TIMES_THE_LOCAL_RELIEF) & (count >= _FEWEST_NEIGHBOURS)
    return alone
