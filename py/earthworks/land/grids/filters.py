"""Filters over the 3 by 3 neighbourhood of each cell: blur, dilation and slope."""

import numpy as np

from earthworks.core.arrays import Array, Floats, Mask

D8 = (0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)
"""The steps to a cell's eight neighbours, down and across. Their order settles ties."""


def pad_edges(grid: Array) -> Array:
    """Add a border of one cell that repeats the grid's edge."""
    grid = np.concatenate((grid[:1], grid, grid[-1:]))
    return np.concatenate((grid[:, :1], grid, grid[:, -1:]), axis=1)


def border(shape: tuple[int, ...], width: int = 1) -> Mask:
    """Mark the cells within `width` of a grid's edge."""
    outer = np.ones(shape, np.bool_)
    outer[width:-width, width:-width] = False
    return outer


def reduce_3x3(grid: Array, combine: np.ufunc) -> Array:
    """Combine each inner cell with its eight neighbours. With `np.add` it is an unscaled box blur."""
    rows = combine(combine(grid[:-2], grid[1:-1]), grid[2:])
    combined: Array = combine(combine(rows[:, :-2], rows[:, 1:-1]), rows[:, 2:])
    return combined


def blur(grid: Array, times: int = 1) -> Floats:
    """Apply the binomial kernel 1, 2, 1 along both axes, so many times."""
    grid = grid.astype(np.float32)
    for _ in range(times):
        grid = pad_edges(grid)
        grid = grid[:-2] + grid[2:] + grid[1:-1] * 2
        grid = (grid[:, :-2] + grid[:, 2:] + grid[:, 1:-1] * 2) / 16
    return grid


def dilate(grid: Array, reach: int = 1) -> Array:
    """Give each cell the greatest value within `reach` cells, which grows a mask."""
    for _ in range(reach):
        grid = reduce_3x3(pad_edges(grid), np.maximum)
    return grid


def steepness(height: Floats) -> Floats:
    """Measure the rise over one cell in the steepest direction, by central differences."""
    across, down = gradient(height)
    rise: Floats = np.sqrt(across * across + down * down)
    return rise


def gradient(height: Floats) -> tuple[Floats, Floats]:
    """Measure the rise over one cell to the east and to the south, by central differences."""
    height = pad_edges(height)
    return (height[1:-1, 2:] - height[1:-1, :-2]) / 2, (height[2:, 1:-1] - height[:-2, 1:-1]) / 2


def crests(height: Floats) -> Floats:
    """Measure how steeply the ground falls on both sides of each cell. A plateau's brink is no crest."""
    rim = pad_edges(height)
    straight = np.minimum(
        np.maximum(rim[1:-1, 2:], rim[1:-1, :-2]), np.maximum(rim[2:, 1:-1], rim[:-2, 1:-1])
    )
    slanted = np.minimum(np.maximum(rim[2:, 2:], rim[:-2, :-2]), np.maximum(rim[2:, :-2], rim[:-2, 2:]))
    fall: Floats = np.maximum(np.maximum(height - straight, (height - slanted) * 0.7), 0)
    return fall
