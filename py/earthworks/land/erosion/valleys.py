"""Draws the streams of a grid on a finer one, each reach as a valley with straight sides.

Where the sides of two valleys meet, they leave a sharp spur.
"""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Indices
from earthworks.core.noise import smoothstep
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.land.erosion.streams import P, Reaches, Streams, effect_of
from earthworks.land.grids.filters import blur, steepness
from earthworks.land.grids.resampling import interpolate, taps_in_margin
from earthworks.land.grids.strips import overlapping_chunks, size_of

MARGIN = 4
"""How far the streams' grid goes on past each edge of the map, so that the edge wears like the rest."""
_CHUNK, _HALO = 160, 6
_SOFTENINGS = 2


class _Axis(NamedTuple):
    """Where some fine columns or rows lie on the coarse grid, and the four coarse ones around each."""

    places: Floats
    taps: Indices
    weights: Floats

    def part(self, fine: slice) -> tuple["_Axis", slice]:
        """Return some of the fine ones, and the coarse ones from which their taps now count."""
        taps = self.taps[:, fine]
        first, last = int(taps[0, 0]), int(taps[-1, -1])
        return _Axis(self.places[fine], taps - first, self.weights[:, fine]), slice(first, last + 1)


def cut_valleys(streams: Streams, size: Size, cliff: float, kept: tuple[Floats, Floats] | None) -> Work[Floats]:
    """Make the heights of a finer grid, with slopes that rise little more than `cliff` over one of its cells.

    `kept` is the map as it was, on the streams' grid and on this one. What only the finer shows is kept.
    """
    columns, rows = (
        _Axis(*taps_in_margin(old - 2 * MARGIN, new, MARGIN))
        for old, new in zip(size_of(streams.surface), size, strict=True)
    )
    result = np.empty(size[::-1], np.float32)
    for chunk, area, progress in overlapping_chunks(result, _CHUNK, _HALO):
        (down, some_rows), (across, some_columns) = rows.part(area.slices[0]), columns.part(area.slices[1])
        near, taps = (some_rows, some_columns), (across[1:], down[1:])
        if kept:
            surface = kept[1][area.slices] + interpolate(streams.surface[near] - kept[0][near], *taps)
        else:
            surface = interpolate(streams.surface[near], *taps)
        effect = effect_of(interpolate(streams.roughness[near], *taps))
        reaches = Reaches(*(layer[near] for layer in streams.reaches))
        height = surface - _depth(surface, reaches, across, down) * effect
        limit = np.maximum(blur(steepness(surface)), cliff)
        result[chunk.slices] = _weather(height, limit, effect)[chunk.within(area)]
        yield progress
    return result


def _depth(surface: Floats, reaches: Reaches, across: _Axis, down: _Axis) -> Floats:
    """Measure how far under the surface the deepest of the sixteen nearest valleys lies."""
    deepest = np.zeros_like(surface)
    least_bank = interpolate(reaches.bank, across[1:], down[1:]) * P["lb"]
    shortness = 1 / (reaches.east * reaches.east + reaches.south * reaches.south + 1e-6)
    for columns in across.taps:
        wide = [np.ascontiguousarray(layer[:, columns]) for layer in (*reaches, shortness)]
        wide[0] = across.places - wide[0]
        for rows in down.taps:
            x, y, bed, east, south, climb, bank, floor, scale = (layer[rows] for layer in wide)
            y = down.places[:, None] - y
            along = ((x * east + y * south) * scale).clip(0, 1)
            x -= along * east
            y -= along * south
            away = np.maximum(np.sqrt(x * x + y * y) - floor, 0)
            depth = surface - bed - along * climb - np.maximum(bank, least_bank) * away
            # A valley fades out before it is too far away to be among the sixteen.
            away *= away
            np.maximum(deepest, depth * np.maximum(1 - away * away * 0.2, 0), out=deepest)
    return deepest


def _weather(height: Floats, limit: Floats, effect: Floats) -> Floats:
    """Sharpen the crests that interpolation has rounded, and soften what is steeper than the limit."""
    height = height + np.maximum(height - blur(height), 0) * effect * P["fs"]
    for _ in range(_SOFTENINGS):
        excess = smoothstep(blur(steepness(height)) / limit * 3 - 2.5)
        height += (blur(height) - height) * excess * effect
    return height
