"""Draws the streams of a grid on a finer one, each reach as a valley with straight sides.

Where the sides of two valleys meet, they leave a sharp spur.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Indices
from earthworks.core.noise import smoothstep
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.land.erosion.streams import Reaches, StreamBeds
from earthworks.land.grids.filters import blur, crests, gradient, pad_edges, steepness
from earthworks.land.grids.resampling import interpolate, taps_in_margin
from earthworks.land.grids.strips import overlapping_chunks, size_of, strips_of

MARGIN = 4
"""How far the streams' grid goes on past each edge of the map, so that the edge wears like the rest."""
_CHUNK, _HALO = 168, 6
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


def extended(height: Floats) -> Floats:
    """Let a grid's slopes go on into the margin, though no higher than its summit."""
    wide: Floats = np.pad(height, MARGIN, "reflect", reflect_type="odd")
    np.minimum(wide, height.max(), out=wide)
    return wide


def interpolated(height: Floats, size: Size) -> Work[Floats]:
    """Enlarge heights as `cut_valleys` does where it has no effect."""
    coarse, result = extended(height), np.empty(size[::-1], np.float32)
    columns, rows = _axes(coarse, size)
    for strip, progress in strips_of(result):
        down, near = rows.part(strip)
        result[strip] = interpolate(coarse[near], columns[1:], down[1:])
        yield progress
    return result


def _axes(coarse: Floats, size: Size) -> list[_Axis]:
    lengths = zip(size_of(coarse), size, strict=True)
    return [_Axis(*taps_in_margin(old - 2 * MARGIN, new, MARGIN)) for old, new in lengths]


def cut_valleys(coarse: Floats, streams: StreamBeds, size: Size, cliff: float) -> Work[Floats]:
    """Make the heights of a finer grid, and wear back new slopes that rise more than `cliff` over a cell.

    `coarse` is the `extended` grid on which the streams were traced.
    """
    columns, rows = _axes(coarse, size)
    result = np.empty(size[::-1], np.float32)
    for chunk, area, progress in overlapping_chunks(result, _CHUNK, _HALO):
        (down, some_rows), (across, some_columns) = rows.part(area.slices[0]), columns.part(area.slices[1])
        near, taps = (some_rows, some_columns), (across[1:], down[1:])
        plain, surface, effect = (
            interpolate(grid[near], *taps) for grid in (coarse, streams.surface, streams.effect)
        )
        reaches = Reaches(*(layer[near] for layer in streams.reaches))
        lowest = _extreme(np.minimum, reaches.bed - reaches.fall * reaches.length, across, down)
        carved = np.maximum(surface - (yield from _depth(surface, reaches, across, down, progress)), lowest)
        height = _weather(carved, np.maximum(blur(steepness(plain)) * 0.8, cliff))
        # Nothing may dig below a gentle stream's bed or heap up on it, since either would make a pool.
        height = height.clip(lowest, carved + (carved - lowest) / 2)
        height = np.minimum(height, _extreme(np.maximum, coarse[near], across, down))
        result[chunk.slices] = (plain + (height - plain) * effect.clip(0, 1))[chunk.within(area)]
        yield progress
    return result


def _extreme(choose: np.ufunc, coarse: Floats, across: _Axis, down: _Axis) -> Floats:
    """Give each fine cell the `np.minimum` or `np.maximum` of the sixteen coarse ones around it."""
    wide = np.ascontiguousarray(reduce(choose, (coarse[:, columns] for columns in across.taps)))
    extreme: Floats = reduce(choose, (wide[rows] for rows in down.taps))
    return extreme


def _depth(surface: Floats, reaches: Reaches, across: _Axis, down: _Axis, done: float) -> Work[Floats]:
    """Measure how far under the surface the deepest of the twelve nearest valleys lies."""
    deepest = np.zeros_like(surface)
    for columns, around in zip(
        across.taps, (down.taps[1:3], down.taps, down.taps, down.taps[1:3]), strict=True
    ):
        yield done
        wide = [np.ascontiguousarray(layer[:, columns]) for layer in reaches]
        wide[0] = across.places - wide[0]
        for rows in around:
            x, y, bed, east, south, length, fall, bank, floor = (layer[rows] for layer in wide)
            y = down.places[:, None] - y
            ahead, aside = x * east + y * south, np.maximum(np.abs(x * south - y * east) - floor, 0)
            along = np.minimum(np.maximum(ahead, 0), length)
            ahead -= along
            square = ahead * ahead + aside * aside
            depth = surface - bed + along * fall - bank * np.sqrt(square)
            # A valley fades out before it is too far away to be among the twelve.
            np.maximum(deepest, depth * np.maximum(1 - square * square * 0.2, 0), out=deepest)
    yield done
    return deepest


def _weather(height: Floats, limit: Floats) -> Floats:
    """Wash the slopes, sharpen the crests, and soften what is steeper than the limit."""
    height = _wash(height)
    height = height + crests(height) * 0.2
    for _ in range(_SOFTENINGS):
        excess = smoothstep(blur(steepness(height)) / limit * 3 - 2.5)
        if not excess.any():
            break
        height += (blur(height) - height) * excess
    return height


def _wash(height: Floats) -> Floats:
    """Smooth slopes only in the way that water runs down them, which spares gullies and crests."""
    east, south = gradient(height)
    steepest = blur(east * east + south * south) + 1e-24
    east, south, rim = blur(east), blur(south), pad_edges(height)
    across, down = rim[1:-1, 2:] + rim[1:-1, :-2] - height * 2, rim[2:, 1:-1] + rim[:-2, 1:-1] - height * 2
    twist = (rim[2:, 2:] - rim[2:, :-2]) - (rim[:-2, 2:] - rim[:-2, :-2])
    # This is 1 on an even slope, and falls to 0 where the slopes around a cell oppose each other.
    even = (east * east + south * south) / steepest
    curve = (across * east * east + down * south * south + twist * east * south / 2) / steepest
    washed: Floats = height + curve * np.square(even * even) * 0.3
    return washed
