"""Lays a grid with north up, however its file has it flipped, rotated or sheared."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Mask, indices
from earthworks.core.work import Work
from earthworks.formats.elevation.grid import HeightGrid, Warp
from earthworks.land.grids.strips import size_of, strips_of
from earthworks.land.importing.spikes import find_spikes
from earthworks.land.model import LARGEST, SMALLEST

_LEAST_DRIFT = 0.5
"""A slant that moves no cell by this many cells is not worth resampling for."""


class Transform(NamedTuple):
    """The coordinates of the first cell's outer corner, and how they change by cell, in GDAL's order."""

    x: float
    x_by_column: float
    x_by_row: float
    y: float
    y_by_column: float
    y_by_row: float

    def at(self, column: float, row: float) -> tuple[float, float]:
        return (
            self.x + self.x_by_column * column + self.x_by_row * row,
            self.y + self.y_by_column * column + self.y_by_row * row,
        )

    def starting_at(self, column: float, row: float) -> "Transform":
        x, y = self.at(column, row)
        return self._replace(x=x, y=y)

    @property
    def determinant(self) -> float:
        return self.x_by_column * self.y_by_row - self.x_by_row * self.y_by_column

    @property
    def is_sound(self) -> bool:
        """Whether its cells have an area, and sizes that can be computed with."""
        return all(abs(each) < 1e100 for each in self) and abs(self.determinant) > 1e-100


def placed(grid: HeightGrid, transform: Transform) -> HeightGrid:
    """Give a grid the cell size and corner that it has with north up. The transform must be sound.

    Flips and quarter turns are made at once. Any other slant becomes the grid's `warp`.
    """
    columns, rows = size_of(grid.samples)
    middle_x, middle_y = transform.at(columns / 2, rows / 2)
    _, x_by_column, x_by_row, _, y_by_column, y_by_row = transform
    layers = [grid.samples, *([] if grid.voids is None else [grid.voids])]
    if abs(x_by_column * y_by_row) < abs(x_by_row * y_by_column):
        layers, columns, rows = [layer.T for layer in layers], rows, columns
        x_by_column, x_by_row, y_by_column, y_by_row = x_by_row, x_by_column, y_by_row, y_by_column
    if x_by_column < 0:
        layers, x_by_column, y_by_column = [layer[:, ::-1] for layer in layers], -x_by_column, -y_by_column
    if y_by_row > 0:
        layers, x_by_row, y_by_row = [layer[::-1] for layer in layers], -x_by_row, -y_by_row
    cell, warp = (x_by_column, -y_by_row), None
    if max(abs(x_by_row) * rows / cell[0], abs(y_by_column) * columns / cell[1]) >= _LEAST_DRIFT:
        cell, warp = _warp(Transform(0, x_by_column, x_by_row, 0, y_by_column, y_by_row), columns, rows)
        columns, rows = warp.size
    return grid._replace(
        samples=layers[0],
        voids=None if grid.voids is None else layers[1],
        cell=cell,
        corner=(middle_x - cell[0] * columns / 2, middle_y - cell[1] * rows / 2),
        warp=warp,
    )


def in_web_mercator(grid: HeightGrid, scale: float, false_northing: float) -> HeightGrid:
    """Convert a placed grid's coordinates from any Mercator, which is Web Mercator scaled and shifted."""
    assert grid.cell
    (across, down), (west, south), scale = grid.cell, grid.corner or (0, 0), abs(scale)
    return grid._replace(
        cell=(across / scale, down / scale),
        corner=(west / scale, (south - false_northing) / scale),
        mercator=True,
    )


def _warp(transform: Transform, columns: int, rows: int) -> tuple[tuple[float, float], Warp]:
    """Choose an upright grid that covers a slanted one, and is as fine if the limit of a map allows."""
    _, x_by_column, x_by_row, _, y_by_column, y_by_row = transform
    area = transform.determinant
    east, south = (y_by_row / area, -y_by_column / area), (x_by_row / area, -x_by_column / area)
    width = abs(x_by_column) * columns + abs(x_by_row) * rows
    height = abs(y_by_column) * columns + abs(y_by_row) * rows
    across, down = 1 / math.hypot(*east), 1 / math.hypot(*south)
    coarser = max(1, width / across / LARGEST, height / down / LARGEST)
    across, down = across * coarser, down * coarser
    size = max(round(width / across), SMALLEST), max(round(height / down), SMALLEST)
    return (across, down), Warp(
        size, (east[0] * across, east[1] * across), (south[0] * down, south[1] * down)
    )


def warped(height: Floats, warp: Warp) -> Work[Floats]:
    """Resample heights to an upright grid, bilinearly. Whatever lies outside them is a void, or NaN.

    Voids and spikes are copied and never blended, so that they can still be found.
    """
    sound = ~np.isnan(height)
    sound[np.unravel_index((yield from find_spikes(height)), height.shape)] = False
    upright = np.empty(warp.size[::-1], np.float32)
    across, down = (indices(0, side).astype(np.float64) - (side - 1) / 2 for side in warp.size)
    for rows, progress in strips_of(upright):
        x, y = (
            across * east + down[rows, None] * south + (side - 1) / 2
            for east, south, side in zip(warp.east, warp.south, size_of(height), strict=True)
        )
        upright[rows] = _sampled(height, sound, x, y)
        yield progress
    return upright


def _sampled(height: Floats, sound: Mask, x: Floats, y: Floats) -> Floats:
    """Interpolate between the sound cells around some places, unless the nearest cell is not sound."""
    right, bottom = height.shape[1] - 1, len(height) - 1
    outside = (np.abs(x - right / 2) > (right + 1) / 2) | (np.abs(y - bottom / 2) > (bottom + 1) / 2)
    x, y = x.clip(0, right), y.clip(0, bottom)
    left, top = np.minimum(x.astype(np.intp), right - 1), np.minimum(y.astype(np.intp), bottom - 1)
    total, weights = np.zeros_like(x), np.zeros_like(x)
    for column, row in product((left, left + 1), (top, top + 1)):
        counts = sound[row, column]
        weight = (1 - np.abs(x - column)) * (1 - np.abs(y - row)) * counts
        total += weight * np.where(counts, height[row, column], 0)
        weights += weight
    nearest = np.rint(y).astype(np.intp), np.rint(x).astype(np.intp)
    values: Floats = height[nearest]
    np.divide(total, weights, out=values, where=sound[nearest])
    values[outside] = np.nan
    return values
