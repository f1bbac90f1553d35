"""Finishes a sketch as a landscape: erodes it, adds water, and enlarges it to the size asked for."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Indices
from earthworks.core.params import Settings
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.land.climate import Climate
from earthworks.land.generators.despeckle import despeckle
from earthworks.land.generators.generator import Layers
from earthworks.land.generators.grid import LandGrid
from earthworks.land.generators.moisture import generate_moisture
from earthworks.land.grids.filters import blur, dilate, steepness
from earthworks.land.grids.resampling import enlarge, resample_nearest
from earthworks.land.hydrology.drainage import drain
from earthworks.migrations.generators.first_landscapes.basins import SHORE, dig_basins
from earthworks.migrations.generators.first_landscapes.channels import cut_channels
from earthworks.migrations.generators.first_landscapes.landforms import (
    SKETCH_CELLS,
    WORKING_CELLS,
    Sketch,
    outlets,
    shape_relief,
)
from earthworks.migrations.generators.first_landscapes.rivers import Rivers, choose_rivers
from earthworks.migrations.generators.first_landscapes.sketches import SKETCHES

_FINE_CELLS_AT_ONCE = 3 << 14


class _Plan(NamedTuple):
    """The landscape on the working grid."""

    level: Floats
    """The height of the ground, or of the lake on it."""
    ruggedness: Floats
    """How high the bumps are that are too small for this grid."""
    moisture: Floats
    lake_cover: Floats
    """The blurred mask of the lakes, which is over a half inside one."""
    lake_level: Floats
    lake_depth: Floats
    rivers: Rivers


def build(name: str, grid: LandGrid, climate: Climate, settings: Settings) -> Work[Layers]:
    """Build the layers of the landscape with this name."""
    working = grid.at_most(WORKING_CELLS)
    sketch = yield from SKETCHES[name](grid.at_most(SKETCH_CELLS), settings)
    height = yield from shape_relief(working, climate, sketch)
    plan = yield from _plan_water(working, climate, height, sketch, settings["rivers"] / 100)
    return (yield from _build_layers(grid, climate, plan))


def _plan_water(
    grid: LandGrid, climate: Climate, height: Floats, sketch: Sketch, amount: float
) -> Work[_Plan]:
    """Dig lakes into `height`, choose rivers and moisture, and return the plan of the landscape."""
    basins = yield from dig_basins(grid, climate, height, sketch.lakes, sketch.lake_radius)
    drainage = drain(height, outlets(height, climate))
    yield 1
    level = drainage.greatest_downstream(height)
    sea = level < climate.sea_level
    lakes = [_lake_cells(basin, level) for basin in basins]
    springs = (level > climate.snow_line * 0.2) & (level < climate.snow_line)
    rivers = yield from choose_rivers(drainage, level, sea, springs, lakes, amount)
    yield 1
    lake_level = np.zeros(height.shape, np.float32)
    for lake in lakes:
        lake_level.put(lake, level.take(lake))
    in_lake = lake_level > 0
    fresh_water = in_lake.copy()
    fresh_water.put(rivers.cells, True)
    moisture = generate_moisture(grid, climate, level, fresh_water & ~sea)
    yield 1
    headroom = np.minimum(climate.highest - level, level - climate.lowest)
    ruggedness = np.minimum((steepness(level) * 0.55 + climate.span * 0.0005) * sketch.roughness, headroom)
    return _Plan(
        level,
        blur(ruggedness * ~dilate(fresh_water)),
        moisture,
        blur(in_lake),
        dilate(lake_level, SHORE),
        blur((level - height) * in_lake),
        rivers,
    )


def _lake_cells(basin: Indices, level: Floats) -> Indices:
    """Keep the cells of a basin that fill to its median level. A basin in two parts may fill to two."""
    levels = level.take(basin)
    lake: Indices = basin[levels == np.sort(levels, kind="stable")[len(levels) // 2]]
    return lake


def _build_layers(grid: LandGrid, climate: Climate, plan: _Plan) -> Work[Layers]:
    """Enlarge a plan to the full grid, cut its rivers, and remove lone cells."""
    shape = grid.size[::-1]
    layers = Layers(np.empty(shape, np.float32), np.empty(shape, np.uint8), np.zeros(shape, np.uint16))
    for strip in grid.bounds.strips(_FINE_CELLS_AT_ONCE):
        _build_strip(grid, climate, plan, layers, strip)
        yield strip.bottom / grid.size[1]
    cutting = cut_channels(layers.height, layers.water, plan.rivers, grid.rng("bends").word())
    yield from cutting
    yield from despeckle(layers, climate)
    return layers


def _build_strip(grid: LandGrid, climate: Climate, plan: _Plan, layers: Layers, strip: Rect) -> None:
    """Write one strip of the layers from the plan, adding fine detail and the lakes."""
    height, moisture = enlarge(plan.level, grid.size, strip), enlarge(plan.moisture, grid.size, strip)
    octaves = ((grid.bounds.area // plan.level.size).bit_length()) // 2
    if octaves:
        detail = grid.noise("fine", 85, octaves, 0.48, strip)
        height += detail * enlarge(plan.ruggedness, grid.size, strip)
        moisture += detail * 14
    lake_level = resample_nearest(plan.lake_level, grid.size, strip)
    if lake_level.any():
        cover = enlarge(plan.lake_cover, grid.size, strip)
        wet = (cover > 0.5) & (lake_level > 0)
        depth = enlarge(plan.lake_depth, grid.size, strip)[wet] * (cover[wet] * 2 - 1)
        centimetres = (depth * 100).clip(60, 30_000).astype(np.uint16)
        np.maximum(height, lake_level, out=height, where=(cover > 0.05) & (lake_level > 0))
        height[wet] = lake_level[wet] - centimetres.astype(np.float32) / 100
        layers.water[strip.slices][wet] = centimetres
    layers.height[strip.slices] = height.clip(climate.lowest, climate.highest)
    layers.moisture[strip.slices] = (moisture + 0.5).clip(0, 255).astype(np.uint8)
