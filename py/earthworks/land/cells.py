"""Reads a Land's cells for its picture, which may reach past the border."""

import numpy as np

from earthworks.core.arrays import Array, indices
from earthworks.core.rect import Rect
from earthworks.core.rng import scramble
from earthworks.land.model import Land, Where


def where_in(land: Land, rect: Rect, stride: int = 1, step: int = 0) -> Where:
    """Index every `stride`th cell, moved `step` cells south-east. Past the border, the last cells repeat."""
    bounds, cells = land.bounds, rect.scaled(stride).moved(step, step)
    if cells & bounds == cells:
        return slice(cells.top, cells.bottom, stride), slice(cells.left, cells.right, stride)
    rows = indices(cells.top, cells.bottom)[::stride].clip(0, bounds.height - 1)
    return rows[:, None], indices(cells.left, cells.right)[::stride].clip(0, bounds.width - 1)


def hashes_of(land: Land, cells: Rect, seed: int) -> Array:
    """Hash each cell's place to a random 32-bit word."""
    cells = cells.moved(*land.style.corner)
    columns = indices(cells.left, cells.right).astype(np.uint32)
    rows = indices(cells.top, cells.bottom).astype(np.uint32)[:, None]
    words: Array = scramble(scramble(rows + np.uint32(seed)) + columns * np.uint32(0x9E3779B9))
    return words
