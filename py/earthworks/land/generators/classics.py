"""The classic random peaks, and a blank map."""

import numpy as np

from earthworks.core.arrays import Bytes, Floats, indices
from earthworks.core.masks import window
from earthworks.core.params import ChoiceParam, IntParam, Settings
from earthworks.core.rect import Rect
from earthworks.core.rng import chance_at
from earthworks.core.work import Work
from earthworks.land.climate import Climate
from earthworks.land.generators.generator import LandGenerator, Layers
from earthworks.land.generators.grid import LandGrid
from earthworks.land.generators.moisture import generate_moisture
from earthworks.land.grids.filters import reduce_3x3
from earthworks.land.grids.resampling import enlarge
from earthworks.land.model import CELLS_AT_ONCE

_CLASSIC_SIZE = (50, 50)
_TALLEST = 300


def scatter_peaks(grid: LandGrid, count: int) -> Work[Floats]:
    """Make flat ground with `count` random peaks to each 50 by 50 cells.

    A peak replaces any that it lands on.
    """
    height = np.zeros(grid.size[::-1], np.float32)
    total = max(1, round(count * height.size / (_CLASSIC_SIZE[0] * _CLASSIC_SIZE[1])))
    seeds = [grid.rng(purpose).word() for purpose in ("columns", "rows", "heights")]
    for first in range(0, total, CELLS_AT_ONCE // 2):
        numbers = indices(first, min(first + CELLS_AT_ONCE // 2, total))
        x, y, rise = (
            (chance_at(seed, numbers).astype(np.float64) * choices).astype(np.intp)
            for seed, choices in zip(seeds, (*grid.size, 2 * _TALLEST + 1), strict=True)
        )
        height.put(y * grid.size[0] + x, (rise - _TALLEST).astype(np.float32))
        yield first / total
    return height


def _box_blur(height: Floats) -> Work[Floats]:
    """Replace each cell with the mean of its 3 by 3 neighbourhood, in which the edge repeats."""
    result, bounds = np.empty_like(height), Rect(0, 0, height.shape[1], height.shape[0])
    for strip in bounds.strips(2 * CELLS_AT_ONCE):
        result[strip.slices] = reduce_3x3(window(height, *strip.grown(1)), np.add) / 9
        yield strip.bottom / bounds.height
    return result


def _peaks(grid: LandGrid, climate: Climate, settings: Settings) -> Work[Layers]:
    """Build the classic surface: random peaks and pits, box-blurred a few times."""
    height = yield from scatter_peaks(grid, settings["peaks"])
    for _ in range(settings["smoothing"]):
        height = yield from _box_blur(height)
    moisture = yield from _even_moisture(grid, climate)
    return Layers(height, moisture, np.zeros(height.shape, np.uint16))


def _blank(grid: LandGrid, climate: Climate, settings: Settings) -> Work[Layers]:
    shape = grid.size[::-1]
    level = climate.span * (0.05 if settings["fill"] == "grass" else -0.03)
    yield 0
    # Too dry for trees, and damp enough for narrow beaches.
    moisture = np.full(shape, 110, np.uint8)
    return Layers(np.full(shape, level, np.float32), moisture, np.zeros(shape, np.uint16))


def _even_moisture(grid: LandGrid, climate: Climate) -> Work[Bytes]:
    """Make patches of moisture that do not depend on the heights."""
    coarse = grid.at_most(128 * 128)
    flat = np.full(coarse.size[::-1], climate.sea_level, np.float32)
    patches = generate_moisture(coarse, climate, flat, np.zeros(flat.shape, np.bool_))
    moisture = np.empty(grid.size[::-1], np.uint8)
    for strip in grid.bounds.strips(CELLS_AT_ONCE):
        yield strip.top / grid.size[1]
        moisture[strip.slices] = (enlarge(patches, grid.size, strip) + 0.5).clip(0, 255).astype(np.uint8)
    return moisture


GENERATORS = (
    LandGenerator(
        "peaks",
        "Peaks",
        "The classic surface: random peaks and pits, smoothed.",
        "Peaks",
        (IntParam("peaks", "Peaks", 150, 10, 600, step=10), IntParam("smoothing", "Smoothing", 2, 0, 6)),
        _peaks,
        # The sea is below 0, or the flat ground between the peaks would all be beach.
        Climate(lowest=-110, highest=90, sea_level=-10, snow_line=14),
        "M3 27L12 10L17 18L25 4L33 19L37 13L45 27Z",
        size=_CLASSIC_SIZE,
        cell_side=25,
    ),
    LandGenerator(
        "blank",
        "Blank",
        "Open sea or flat grass, to draw your own map on.",
        "Map",
        (ChoiceParam("fill", "Start with", "sea", {"sea": "Sea", "grass": "Grass"}),),
        _blank,
        Climate(),
        "M12 7H36V25H12ZM14 9V23H34V9Z",
        breadth=7000,
    ),
)
