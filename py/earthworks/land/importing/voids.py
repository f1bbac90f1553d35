"""Fills the missing cells of measured heights, like a membrane stretched from the cells around them."""

import numpy as np

from earthworks.core.arrays import Floats, Indices, indices
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.land.grids.filters import dilate
from earthworks.land.model import CELLS_AT_ONCE

_FEWEST_ROUNDS, _MOST_ROUNDS = 3, 48
"""Rounds of relaxation. Each coarser grid has a quarter of the cells and gets twice the rounds."""


def fill_voids(height: Floats, rounds: int = _FEWEST_ROUNDS) -> Work[None]:
    """Replace every NaN in place, by multigrid relaxation of Laplace's equation.

    A coarser grid gives each void its first value. At least one cell must be known.
    """
    rows, columns = height.shape
    coarse = np.empty(((rows + 1) // 2, (columns + 1) // 2), np.float32)
    for strip in Rect(0, 0, *coarse.shape[::-1]).strips(CELLS_AT_ONCE // 4):
        coarse[strip.slices] = _halve(height[2 * strip.top : 2 * strip.bottom])
        yield strip.bottom / len(coarse)
    if np.isnan(coarse).any():
        yield from fill_voids(coarse, min(2 * rounds, _MOST_ROUNDS))
    waiting = np.empty(0, np.intp)
    for strip in Rect(0, 0, columns, rows).strips(CELLS_AT_ONCE * _FEWEST_ROUNDS // rounds):
        void = np.isnan(height[strip.slices])
        if count := np.count_nonzero(void):
            np.copyto(height[strip.slices], _double(coarse, strip), where=void)
        # On the fine grids, the middle of a large void is smooth already.
        if count > strip.area // 16 and rounds <= 2 * _FEWEST_ROUNDS and strip.area < height.size:
            void &= dilate(~void, 2)
        # A strip is smoothed once the row below it has its first values.
        _relax(height, waiting, rounds)
        waiting = np.flatnonzero(void) + strip.top * columns
        yield strip.bottom / rows
    _relax(height, waiting, rounds)


def _halve(rows: Floats) -> Floats:
    """Halve a grid, taking the mean of the known cells in each block of four."""
    rows = np.pad(rows, ((0, len(rows) % 2), (0, rows.shape[1] % 2)), "edge")
    known = ~np.isnan(rows)
    pairs = (each[::2] + each[1::2] for each in (np.where(known, rows, np.float32(0)), known.view(np.uint8)))
    total, count = (each[:, ::2] + each[:, 1::2] for each in pairs)
    with np.errstate(invalid="ignore"):
        means: Floats = total / count
    return means


def _double(coarse: Floats, strip: Rect) -> Floats:
    """Interpolate one strip of a grid twice as fine, bilinearly."""
    near = coarse[indices(strip.top // 2 - 1, (strip.bottom + 1) // 2 + 1).clip(0, len(coarse) - 1)]
    wide = _split_rows(np.concatenate((near[:, :1], near, near[:, -1:]), axis=1).T).T
    return _split_rows(wide)[strip.top % 2 :][: strip.height, : strip.width]


def _split_rows(rows: Floats) -> Floats:
    """Turn each row but the outermost into two, which lie a quarter of the way to its neighbours."""
    steps = (rows[1:] - rows[:-1]) * np.float32(0.25)
    halves = np.empty_like(rows, shape=(2 * len(rows) - 4, rows.shape[1]))
    np.subtract(rows[1:-1], steps[:-1], out=halves[::2])
    np.add(rows[1:-1], steps[1:], out=halves[1::2])
    return halves


def _relax(height: Floats, voids: Indices, rounds: int) -> None:
    """Set each void to the mean of its four neighbours, so many times (Jacobi iteration)."""
    cells, width = height.reshape(-1), height.shape[1]
    column = voids % width
    west, east = voids - (column > 0), voids + (column < width - 1)
    north = np.where(voids < width, voids, voids - width)
    south = np.where(voids < height.size - width, voids + width, voids)
    for _ in range(rounds):
        cells[voids] = ((cells[west] + cells[east]) + (cells[north] + cells[south])) / 4
