"""Samples the border of every tile in a sheet, which is all that matching a layout needs."""

from functools import cache, cached_property

import numpy as np

from earthworks.core.arrays import Array, Indices, Mask, Pixels, indices
from earthworks.core.colour import channels
from earthworks.land.kinds.art import NEIGHBOURS
from earthworks.land.sheets.grid import Grid

CENTRE = 8
"""The probe after the eight that stand for the bits of a pattern."""
LEAST_CONTRAST = 14
VISIBLE = np.uint32(0x40000000)
_RED_BLUE = np.uint32(0x00FF00FF)


def distance(one: Pixels, other: Pixels) -> Array:
    """Sum the differences of all four channels."""
    steps = np.abs(channels(one).astype(np.int16) - channels(other))
    total: Array = steps[..., 0] + steps[..., 1] + steps[..., 2] + steps[..., 3]
    return total


def mean(pixels: Pixels, axis: int = 0) -> Pixels:
    """Average up to 256 pixels along an axis."""
    count = np.uint16(pixels.shape[axis])
    halves: list[Array] = [
        (np.ascontiguousarray(half.sum(axis=axis, dtype=np.uint32)).view(np.uint16) // count).view(np.uint32)
        for half in (pixels & _RED_BLUE, pixels >> 8 & _RED_BLUE)
    ]
    average: Pixels = halves[0] | halves[1] << 8
    return average


@cache
def _samples(width: int, height: int, deep: bool) -> tuple[Indices, Indices]:
    """Return the x and y in a tile of each sample of each probe."""

    def spread(step: int, length: int, is_corner: bool) -> list[int]:
        if not step:
            shares = (0.39, 0.5, 0.6) if deep else (0.39, 0.46, 0.53, 0.6)
            return [int(length * share) for share in shares]
        depths = [0, length // 12, length // 6] if deep else [0, length // 40] if is_corner else [0]
        return depths if step < 0 else [length - 1 - depth for depth in depths]

    points = []
    for x, y in (*NEIGHBOURS, (0, 0)):
        every = [(a, b) for a in spread(x, width, bool(y)) for b in spread(y, height, bool(x))]
        points.append(every if deep or x or y else [every[index] for index in (0, 3, 12, 15)])
    table = np.array(points, np.intp).T
    return table[0], table[1]


class Probes:
    """The mean colour at each side, each corner and the centre of every tile. Tiles are numbered by rows."""

    def __init__(self, sheet: Pixels, grid: Grid) -> None:
        self.sheet, self.grid = sheet, grid
        self.columns, self.rows = grid.tiles_in(sheet)
        xs = grid.left + indices(0, self.columns) * (grid.width + grid.spacing)
        ys = grid.top + indices(0, self.rows) * (grid.height + grid.spacing)
        self._starts: Indices = (ys[:, None] * sheet.shape[1] + xs).ravel()

    @cached_property
    def shallow(self) -> Pixels:
        """A row for each probe, from the outermost pixels alone. Some art's edge is no thicker."""
        return self._measured(deep=False)

    @cached_property
    def deep(self) -> Pixels:
        """A row for each probe, from a wider patch, which evens out a noisy texture."""
        return self._measured(deep=True)

    @cached_property
    def varied(self) -> Mask:
        """Whether a tile's border is not of one colour, or differs from its centre."""
        varied: Mask = (
            distance(self.shallow[:CENTRE], self.shallow[CENTRE]).max(axis=0) >= LEAST_CONTRAST // 2
        )
        return varied

    def borders(self, tiles: Indices) -> Pixels:
        """Sample 16 pixels along the top, right, bottom and left of some tiles, as two more axes."""
        width, height, stride = self.grid.width, self.grid.height, self.sheet.shape[1]
        xs, ys = indices(0, 16) * (width - 1) // 15, indices(0, 16) * (height - 1) // 15 * stride
        steps = np.array([xs, ys + width - 1, xs + (height - 1) * stride, ys], np.intp)
        return self._at(self._starts[tiles][..., None, None] + steps)

    def _measured(self, *, deep: bool) -> Pixels:
        xs, ys = _samples(self.grid.width, self.grid.height, deep)
        return mean(self._at((ys * self.sheet.shape[1] + xs)[..., None] + self._starts))

    def _at(self, places: Indices) -> Pixels:
        pixels: Pixels = self.sheet.ravel()[places]
        return pixels
