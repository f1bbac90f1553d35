"""Turns a sketch into relief: a coast with a shelf, plains, valleys and ridges."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Mask
from earthworks.core.noise import smoothstep
from earthworks.core.work import Work
from earthworks.land.climate import Climate
from earthworks.land.generators.grid import LandGrid
from earthworks.land.grids.filters import blur, border, steepness
from earthworks.land.grids.levels import quantiles, remap
from earthworks.land.grids.resampling import enlarge
from earthworks.land.hydrology.drainage import Drainage, drain

SKETCH_CELLS, WORKING_CELLS = 72 * 72, 256 * 256
_STAGES = ((SKETCH_CELLS, 3, 0.25), (136 * 136, 3, 0.42), (WORKING_CELLS, 2, 0.4))
"""Each grid's cells, and its rounds and strength of erosion. Large valleys are cheap on a coarse grid."""


class Sketch(NamedTuple):
    """A landscape's rough heights on a coarse grid, with the settings for finishing it."""

    height: Floats
    """Heights in any unit: only which cells are higher matters much."""
    land: float
    """The share of the map that is above the sea."""
    snow: float = 0.06
    """The share of the land that is above the snow line."""
    shelf: float = 0.22
    """The share of the sea that is shallow."""
    beach: float = 1
    roughness: float = 1
    erosion: float = 1
    lakes: int = 0
    lake_radius: float = 0.055


def shape_relief(grid: LandGrid, climate: Climate, sketch: Sketch) -> Work[Floats]:
    """Enlarge, roughen and erode a sketch in stages, and return its heights on `grid` in metres."""
    height = _match_height_profile(sketch.height, grid, climate, sketch)
    for number, (cells, rounds, strength) in enumerate(_STAGES):
        stage = grid.at_most(cells)
        if number:
            if stage.bounds.area == height.size:
                break
            height = enlarge(height, stage.size)
            rise = blur(steepness(height))
            yield number / len(_STAGES)
            detail = stage.noise(f"detail {number}", stage.cells_per_unit / 7, 2, 0.5)
            # Coves and points need more than the slope alone would give them.
            coast = 1 - smoothstep(np.abs(height) / (climate.span * 0.07))
            height += detail * (rise * (1.1 + coast * 1.9) + climate.span * 0.0008) * sketch.roughness
        rain = stage.rng("rain")
        for turn in range(rounds):
            yield turn / rounds
            drainage = drain(height, outlets(height, climate), rain.word())
            yield turn / rounds
            height = _erode(height, drainage, climate, strength * sketch.erosion)
        yield (number + 1) / len(_STAGES)
        # Soil softens the lowlands, and leaves the mountains sharp.
        height += (blur(height) - height) * (1 - smoothstep(np.abs(height) / climate.snow_line * 1.3)) * 0.8
        height = _match_height_profile(height, grid, climate, sketch)
    return height


def outlets(height: Floats, climate: Climate) -> Mask:
    """Mark where water may end: the open sea and the map's edge, but no shallow hollow by the coast."""
    return (height < climate.span * -0.03) | border(height.shape)


def _erode(height: Floats, drainage: Drainage, climate: Climate, strength: float) -> Floats:
    """Run one round of stream-power erosion, solved implicitly.

    A cell sinks toward the next, the farther the more water passes.
    """
    level = drainage.greatest_downstream(height)
    ashore = level > 0
    height = height + (level - height) * ashore * 0.6
    ground = np.maximum(height, 0)
    erodibility = (0.25 + np.minimum(ground / climate.snow_line, 0.75)) * strength
    pull = np.sqrt(np.minimum(drainage.flow() - 1, 400)) * erodibility
    share = pull / (1 + pull) * (ashore & ~drainage.sinks)
    cut = ground - drainage.solve_upstream(ground * (1 - share), share)
    # The valley's sides slide in after the stream.
    lowered: Floats = height - np.minimum(cut * 0.5 + blur(cut) * 0.55, ground * 0.7)
    return lowered


def _match_height_profile(height: Floats, grid: LandGrid, climate: Climate, sketch: Sketch) -> Floats:
    """Remap heights so that each band has its share of the map, and no seed is all mountain or all beach."""
    sea, span, snow_line = 1 - sketch.land, climate.span, climate.snow_line
    # A beach needs a cell or two to show, which is more of a small map.
    beach = (0.04 + 10 / max(grid.cells_per_unit, 50)) * sketch.beach
    profile = (
        # A pond in the deepest place must have room for its bed.
        (0, climate.lowest + span * 0.005),
        (sea * max(1 - sketch.shelf * 2.3, 0.1), span * -0.16),
        (sea * (1 - sketch.shelf), span * -0.06),
        (sea, 0),
        (sea + sketch.land * beach, span * 0.026),
        (sea + sketch.land * 0.52, snow_line * 0.26),
        (sea + sketch.land * 0.77, snow_line * 0.54),
        (1 - sketch.land * sketch.snow, snow_line),
        (1, climate.highest),
    )
    shares, levels = zip(*profile, strict=True)
    return remap(height, quantiles(height, shares), levels)
