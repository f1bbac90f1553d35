"""Finishes a landscape's coarse heights: adds detail down to the cell, then moisture, rivers and lakes."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.params import IntParam, Settings
from earthworks.core.work import Work
from earthworks.land.climate import Climate
from earthworks.land.erosion.detail import add_detail
from earthworks.land.generators.beds import carve_beds
from earthworks.land.generators.despeckle import despeckle
from earthworks.land.generators.generator import Layers
from earthworks.land.generators.grid import LandGrid
from earthworks.land.generators.moisture import moisten_valleys
from earthworks.land.generators.streams import find_streams
from earthworks.land.grids.filters import border
from earthworks.land.grids.resampling import resample
from earthworks.land.grids.strips import size_of
from earthworks.land.hydrology.surface_water import find_water

RIVERS = IntParam("rivers", "Rivers", 50, 0, 100, "%", 5)
_STREAM_CELLS = 384 * 288
_MOST_TILES = 256 * 256
"""A larger map is not looked at cell by cell, and keeps its lone cells."""


class CoarseHeights(NamedTuple):
    """A landscape's heights on a grid of any size that covers the map, with the settings for finishing it."""

    height: Floats
    """In metres, with the sea at 0."""
    roughness: Floats | float = 1
    """How deep the gullies are that are too small for this grid, or 0 for none."""
    sediment: float = 0.5
    beds: bool = False
    """Whether to carve winding beds for the rivers."""


def finish_heights(
    grid: LandGrid, climate: Climate, terrain: CoarseHeights, settings: Settings
) -> Work[Layers]:
    """Bring a terrain to the size of `grid`, and give it moisture and water."""
    side = settings["width"] / grid.size[0]
    height = yield from resize_heights(grid, climate, terrain, settings)
    coarse = grid.at_most(_STREAM_CELLS)
    ground = yield from resample(height, coarse.size)
    streams = yield from find_streams(coarse, ground, (ground < climate.sea_level) | border(ground.shape))
    moisture = yield from moisten_valleys(grid, climate, height, streams)
    if terrain.beds:
        yield from carve_beds(height, streams, side)
    tiled = grid.bounds.area <= _MOST_TILES
    if tiled:
        # Moisture alone mends most lone cells, and leaves no step in the ground.
        for changed in height.copy(), height:
            yield from despeckle(Layers(changed, moisture, np.zeros(height.shape, np.uint16)), climate)
    water = yield from find_water(height, (side, side), climate.sea_level, settings[RIVERS.name])
    if tiled:
        # Rivers cut off more cells. The heights must now stay as they are, so only moisture changes.
        yield from despeckle(Layers(height.copy(), moisture, water), climate)
    return Layers(height, moisture, water)


def resize_heights(
    grid: LandGrid, climate: Climate, terrain: CoarseHeights, settings: Settings
) -> Work[Floats]:
    """Bring a terrain's heights to the size of `grid`, with detail down to the cell."""
    if size_of(terrain.height) == grid.size:
        return terrain.height
    if any(old >= new for old, new in zip(size_of(terrain.height), grid.size, strict=True)):
        return (yield from resample(terrain.height, grid.size))
    return (
        yield from add_detail(
            terrain.height,
            grid.size,
            settings["width"] / grid.size[0],
            climate.sea_level,
            grid.rng("detail").word(),
            roughness=terrain.roughness,
            sediment=terrain.sediment,
        )
    )
