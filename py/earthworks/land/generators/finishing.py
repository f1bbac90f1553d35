"""Finishes a landscape's coarse heights: adds detail down to the cell, then moisture, rivers and lakes."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Bytes, Floats
from earthworks.core.params import IntParam, Settings
from earthworks.core.work import Work
from earthworks.land.climate import Climate
from earthworks.land.erosion.detail import add_detail
from earthworks.land.generators.generator import Layers
from earthworks.land.generators.grid import LandGrid
from earthworks.land.generators.moisture import generate_moisture
from earthworks.land.grids.resampling import enlarge, resample
from earthworks.land.grids.strips import size_of
from earthworks.land.hydrology.surface_water import find_water
from earthworks.land.model import CELLS_AT_ONCE

RIVERS = IntParam("rivers", "Rivers", 50, 0, 100, "%", 5)


class Terrain(NamedTuple):
    """A landscape's heights on a grid of any size that covers the map, with the settings for finishing it."""

    height: Floats
    """In metres, with the sea at 0."""
    roughness: Floats | float = 1
    """How deep the gullies are that are too small for this grid, or 0 for none."""
    sediment: float = 0.5


def finish_terrain(grid: LandGrid, climate: Climate, terrain: Terrain, settings: Settings) -> Work[Layers]:
    """Bring a terrain to the size of `grid`, and give it moisture and water."""
    side = settings["width"] / grid.size[0]
    height = yield from _resize(grid, climate, terrain, side)
    moisture = yield from _moisture(grid, climate, height)
    water = yield from find_water(height, (side, side), climate.sea_level, settings[RIVERS.name])
    return Layers(height, moisture, water)


def _resize(grid: LandGrid, climate: Climate, terrain: Terrain, side: float) -> Work[Floats]:
    if any(old >= new for old, new in zip(size_of(terrain.height), grid.size, strict=True)):
        return (yield from resample(terrain.height, grid.size))
    return (
        yield from add_detail(
            terrain.height,
            grid.size,
            side,
            climate.sea_level,
            grid.rng("detail").word(),
            roughness=terrain.roughness,
            sediment=terrain.sediment,
        )
    )


def _moisture(grid: LandGrid, climate: Climate, height: Floats) -> Work[Bytes]:
    coarse = grid.at_most(256 * 256)
    ground = yield from resample(height, coarse.size)
    damp = generate_moisture(coarse, climate, ground, np.zeros(ground.shape, np.bool_))
    moisture = np.empty(height.shape, np.uint8)
    for strip in grid.bounds.strips(CELLS_AT_ONCE):
        yield strip.top / grid.size[1]
        moisture[strip.slices] = (enlarge(damp, grid.size, strip) + 0.5).clip(0, 255).astype(np.uint8)
    return moisture
