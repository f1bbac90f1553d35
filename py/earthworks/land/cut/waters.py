"""Shapes a cut's surface so that its sea has a shore, and its lakes and rivers have banks."""

from collections.abc import Iterator

import numpy as np

from earthworks.core.arrays import Floats, Mask, floats
from earthworks.core.noise import smoothstep
from earthworks.ground.generators.columns import blur_columns, limit_slope, runs
from earthworks.ground.model import Pond

# In pixels.
_FREEBOARD, _SHALLOWS = 10, 20
_NARROWEST, _SHALLOWEST, _DEEPEST = 76, 26, 90
_BANK, _BANK_HEIGHT, _WEIR = 70, 4, 24
_GREATEST_FALL = 22
"""Water that falls more than this along the line becomes a flight of pools."""
_TORRENT = 60
"""Water that falls this much within the narrowest pond cannot gather."""
_STEEPEST_COAST, _STEEPEST_BANK = 1.3, 1.6


def shape_shores(surface: Floats, sea: Mask, water_line: int) -> Floats:
    """Lift a surface's land clear of the waves and give its sea some depth, however flat the coast."""
    wet, offshore = blur_columns(sea, 10), smoothstep(blur_columns(sea, 14) * 1.5)
    # Blurring has spread the land over the coast, which goes back where it was.
    surface = surface + blur_columns(np.maximum(water_line - surface, 0) * offshore, 5)
    surface = surface + (_SHALLOWS + _FREEBOARD) * wet * (1 + wet) / 2 - _FREEBOARD
    return blur_columns(limit_slope(surface, _STEEPEST_COAST), 4)


def dig_ponds(surface: Floats, beds: Floats, fresh: Mask, water_line: int) -> tuple[Floats, list[Pond]]:
    """Dig a bowl with banks for each run of fresh water, and return the new surface and the ponds.

    `surface` runs over the top of the fresh water.
    """
    x, width = floats(0, len(surface)) + 0.5, len(surface)
    ponds, bowls = [], []
    for left, right in _pond_spans(surface, fresh):
        row = int(surface[(left + right) // 2]) + _BANK_HEIGHT
        row = water_line if row > water_line - _SHALLOWEST else row
        # Water that runs off the side of the world has no bank there.
        inside = np.minimum(x - (left or -width), (right if right < width else 2 * width) - x)
        depth = blur_columns(beds - row, 6).clip(_SHALLOWEST, _DEEPEST)
        shelf = np.maximum(1 - np.maximum(inside, 0) / min((right - left) / 2, 110), 0)
        bowls.append((inside, row, depth * (1 - shelf * shelf)))
        ponds.append(Pond(left, right, row))
    for inside, row, _ in bowls:
        banked = surface + (row - _BANK_HEIGHT - surface) * smoothstep(1 + inside / _BANK)
        # The sea needs no bank to hold it in.
        surface = np.where((surface > water_line) & (row == water_line), surface, banked)
    for inside, row, bowl in bowls:
        dug = row - _BANK_HEIGHT + bowl
        dug = np.maximum(dug, surface) if row == water_line else dug
        surface = surface + (dug - surface) * smoothstep(1 + inside / _WEIR)
    return blur_columns(limit_slope(surface, _STEEPEST_BANK), 3), [
        pond for pond in ponds if pond.row < water_line
    ]


def _pond_spans(surface: Floats, fresh: Mask) -> Iterator[tuple[int, int]]:
    """Yield the columns of each pond: wide enough to see, nearly level, and apart from the one before."""
    free, width = 0, len(fresh)
    for start, end in runs(fresh | (blur_columns(fresh, 6) > 0.5)):
        spare = max(_NARROWEST - (end - start) + 1, 0) // 2
        left, end = max(start - spare, free), min(end + spare, width)
        while end - left >= _NARROWEST // 2:
            rows = surface[left:end]
            fall = np.maximum.accumulate(rows) - np.minimum.accumulate(rows)
            right = left + max(int(np.count_nonzero(fall <= _GREATEST_FALL)), _NARROWEST)
            right = end if end - right < _NARROWEST else right
            if fall[:_NARROWEST][-1] < _TORRENT:
                yield left, right
            left = free = right + _WEIR
