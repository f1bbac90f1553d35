"""Raises mountains and cuts their valleys, by solving for the steady state of stream-power erosion.

In that state each stream is just steep enough to cut down as fast as the land rises. It is solved on a
pyramid of grids, each twice as fine as the last. The pyramid is the same at any size, and so is the place.
"""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, floats
from earthworks.core.noise import smoothstep
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.land.generators.grid import LandGrid
from earthworks.land.generators.streams import sample, step_lengths, sum_downstream
from earthworks.land.grids.filters import blur
from earthworks.land.grids.resampling import enlarge
from earthworks.land.hydrology.drainage import Drainage, drain_in_steps

_COARSEST_CELLS = 48 * 36
_ROUNDS = (10, 5, 4, 3)
"""How often the drainage is found anew on each grid. Large valleys are cheap on a coarse one."""
_WARPED_AT_ONCE = 1 << 14
_SMALLEST_BASIN = 0.6
"""Added to each drainage area, in cells, so that a crest is not a wall."""


class Geology(NamedTuple):
    """What a landscape is made from. Its grids have the size of `sketch_grid`."""

    land: Floats
    """Positive on land, and greater inland. Rivers end where it is negative."""
    uplift: Floats
    """How fast the land rises: about 1 under mountains, and a tenth of that under plains."""
    summit: float
    """The height of the highest peak, in the grid's units. It decides how steep the rivers are."""


class Valleys(NamedTuple):
    """A landscape on one grid of the pyramid."""

    grid: LandGrid
    height: Floats
    """From 0 in the sea up to about 1."""
    land: Floats
    hardness: Floats
    """From 0 where hills are rounded to 1 where they are crags."""


def pyramid(grid: LandGrid) -> list[LandGrid]:
    """List the grids on which a map is solved, from the coarsest."""
    cells = math.sqrt(_COARSEST_CELLS)
    columns, rows = (max(round(side * cells), 4) for side in (grid.width, grid.height))
    sizes = [(columns << level, rows << level) for level in range(len(_ROUNDS))]
    return [LandGrid(size, grid.seed, grid.aspect) for size in sizes]


def sketch_grid(grid: LandGrid) -> LandGrid:
    return pyramid(grid)[1]


def cut_valleys(grid: LandGrid, geology: Geology, cells: float) -> Work[list[Valleys]]:
    """Solve each grid of the pyramid up to the first that has about so many cells, and at least two."""
    levels, sketch = pyramid(grid), sketch_grid(grid)
    rock = sketch.noise("rock", 3.5, 2)
    hardness = smoothstep(geology.uplift * (1.05 + rock * 0.9))
    uplift = np.maximum(geology.uplift * (1 + sketch.noise("peaks", 8) * 0.7), 0.01)
    land, uplift, hardness = (_halve(each) for each in (geology.land, uplift, hardness))
    # Water first runs from the uplands to the sea, round hills that make its streams meet.
    height = np.maximum(land / land.max() * 0.5 + blur(uplift, 2) * 0.5, 0)
    height = (height + (levels[0].noise("hills", 7, 2) + 1) * 0.13) * geology.summit
    solved: list[Valleys] = []
    force = 0.025
    for number, level in enumerate(levels):
        if number > 1 and height.size >= cells * 0.9:
            break
        if number:
            land = geology.land if number == 1 else enlarge(land, level.size)
            height, uplift, hardness = (enlarge(each, level.size) for each in (height, uplift, hardness))
            uplift = np.maximum(uplift, 0.01)
            yield 0
            height, land = yield from _warp(level, number, height, land)
        sea = land <= max(float(land.min()), 0)
        beds = 1 + level.noise(f"beds {number}", level.cells_per_unit / 9, 1) * 0.45
        steepest = (np.minimum(uplift * 1.8, 0.65) + hardness * 0.55) * (0.4 + beds * 0.6)
        rain = level.rng(f"rain {number}")
        for turn in range(_ROUNDS[number]):
            yield turn / _ROUNDS[number]
            height = np.where(sea, np.float32(0), height)
            drainage = yield from drain_in_steps(height, sea, rain.word(), sea)
            yield turn / _ROUNDS[number]
            steady = yield from _steady_heights(level, drainage, uplift * beds * force, steepest)
            if not number:
                force *= min(max(geology.summit / max(float(steady.max()), 1e-6), 0.6), 1.4)
                force = min(force, 0.06)
            height += (steady - height) * 0.45
            # Soil creeps, and rounds the hills of soft rock.
            height += np.minimum(blur(height) - height, 0) * (0.8 - hardness * 0.8)
        height = np.where(sea, np.float32(0), height)
        solved.append(Valleys(level, height / max(float(height.max()), 1e-6), land, hardness))
    return solved


def _steady_heights(grid: LandGrid, drainage: Drainage, uplift: Floats, steepest: Floats) -> Work[Floats]:
    """Give each cell the slope that its drainage area calls for, and sum the slopes up from the sea."""
    root = np.sqrt(drainage.flow() + _SMALLEST_BASIN) / grid.cells_per_unit
    yield 1
    slope = uplift / root
    slope *= steepest / (slope + steepest)
    return sum_downstream(drainage, slope * step_lengths(drainage) / grid.cells_per_unit)


def _halve(field: Floats) -> Floats:
    return (field[::2, ::2] + field[1::2, ::2] + field[::2, 1::2] + field[1::2, 1::2]) / 4


def _warp(grid: LandGrid, number: int, *fields: Floats) -> Work[list[Floats]]:
    """Displace fields by a cell or two, or every valley would keep to the coarser grid's eight directions."""
    columns, rows = grid.size
    bumps = grid.cells_per_unit / 14
    warped = [np.empty((rows, columns), np.float32) for _ in fields]
    for strip in Rect(0, 0, columns, rows).strips(_WARPED_AT_ONCE):
        east, south = (grid.noise(f"{way} {number}", bumps, 2, 0.6, strip) * 2.6 for way in ("east", "south"))
        x, y = floats(0, columns) + east, floats(strip.top, strip.bottom)[:, None] + south
        for field, result in zip(fields, warped, strict=True):
            result[strip.slices] = sample(field, x, y)
        yield strip.bottom / rows
    return warped
