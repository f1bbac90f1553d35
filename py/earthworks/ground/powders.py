"""Powders as fixed ground: their heaps without the steps of their squares."""

from collections.abc import Iterator

import numpy as np

from earthworks.core.arrays import Bytes, indices, looked_up, repeat_in_squares
from earthworks.core.masks import BitMask, box_counts, window
from earthworks.core.rect import Rect
from earthworks.core.rng import chance_at
from earthworks.core.work import Work
from earthworks.ground.materials import SKIN
from earthworks.ground.model import Ground
from earthworks.ground.squares import IS_POWDER, SIDE, reduce_squares

_CHUNK = 256
_REACH = 4
_MARGIN = 2 * SIDE
_OUTLINE, _GRAIN, _GRAIN_SHARE = 4, 3, 0.3
_DARKEST = 3


def smooth_powders(ground: Ground) -> Work[Bytes]:
    """Return a Ground's cells with each heap smoothed by a majority filter, and joined to the solid under it.

    Only powder and air change, and lone grains go. Battle plays on the result, so replays depend on it.
    """
    cells = ground.cells.copy()
    for chunk, around, powder in _chunks_with_powder(ground, ground.cells):
        inside = chunk & ground.bounds
        cells[inside.slices] = _smoothed(around, powder)[inside.within(chunk)]
        yield chunk.top / ground.bounds.height
    return cells


def shade_powders(ground: Ground, cells: Bytes) -> Work[Bytes]:
    """Return a Ground's scorch, with grains and an outline for the powders of its smoothed `cells`.

    Scorch darkens any colour and moves with the earth, and no rule reads it.
    """
    scorch, inner = ground.scorch.copy(), (slice(_MARGIN, -_MARGIN),) * 2
    for chunk, around, powder in _chunks_with_powder(ground, cells):
        x, y = indices(chunk.left, chunk.right), indices(chunk.top, chunk.bottom)[:, None]
        # Grains lie in every other row and column of a staggered grid, so that they never join.
        row = y // _GRAIN
        column = x // _GRAIN + row // 2
        grains = (chance_at(0, row * ground.bounds.width + column) < _GRAIN_SHARE) & ((row | column) & 1 == 0)
        heaps, inside = powder != 0, chunk & ground.bounds
        outline = BitMask.of(heaps).grown(_OUTLINE).mask & ~heaps & (around != 0)
        outline &= ~looked_up(ground.has_flag(SKIN), around)
        place, part = scorch[inside.slices], inside.within(chunk)
        np.copyto(place, grains[part], where=heaps[inner][part])
        place[outline[inner][part]] = _DARKEST
        yield chunk.top / ground.bounds.height
    return scorch


def _chunks_with_powder(ground: Ground, cells: Bytes) -> Iterator[tuple[Rect, Bytes, Bytes]]:
    """Yield each chunk that is near a powder, with its cells and their powders, both with a margin."""
    powders = np.arange(256, dtype=np.uint8) * IS_POWDER[ground.cell_codes]
    numbers = [number for number in powders.tolist() if number]
    for chunk in ground.bounds.chunks(_CHUNK):
        around = window(cells, *chunk.grown(_MARGIN))
        if any(map(around.tobytes().__contains__, numbers)):
            yield chunk, around, looked_up(powders, around)


def _smoothed(cells: Bytes, powder: Bytes) -> Bytes:
    """Smooth some cells, given the powder in each. The result lacks their margin."""
    squares = reduce_squares(np.maximum, powder)
    rows = np.maximum(np.maximum(squares[:-2], squares[2:]), squares[1:-1])
    nearby = np.maximum(np.maximum(rows[:, :-2], rows[:, 2:]), rows[:, 1:-1])
    # A square with any solid pixel holds no powder, which leaves a gap between a heap and a slope.
    occupied = reduce_squares(np.maximum, cells)[1:-1, 1:-1] != 0
    filled = (cells[SIDE:-SIDE, SIDE:-SIDE] != 0) | repeat_in_squares(occupied & (nearby != 0), SIDE)
    inner = slice(_MARGIN, -_MARGIN), slice(_MARGIN, -_MARGIN)
    majority = box_counts(filled, _REACH) * 2 > (2 * _REACH + 1) ** 2
    cells, powder = cells[inner], powder[inner]
    heaps = np.where(powder != 0, powder, repeat_in_squares(nearby[1:-1, 1:-1], SIDE)) * majority
    smoothed: Bytes = np.where(cells == powder, heaps, cells)
    return smoothed
