"""The topsoil of a cut. Each kind thins out over its neighbour, so that none ends in a wall."""

from earthworks.core.arrays import Bytes, Floats, Mask
from earthworks.core.work import Work
from earthworks.ground import materials
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.columns import blur_columns
from earthworks.ground.generators.soil_layers import coverage, drifts, lay_layer, lay_sand
from earthworks.land.kinds.natural import FOREST, SAND, SNOW


def lay_topsoil(builder: GroundBuilder, surface: Floats, kinds: Bytes, flooded: Mask) -> Work[None]:
    """Cover a cut's surface with sand, turf, moss and snow, by the kind of each column."""
    sandy, snowy = flooded | (kinds == SAND), (kinds == SNOW) & ~flooded
    lay_sand(builder, surface, sandy)
    yield 1
    green = coverage(~sandy)
    builder.lay_turf(surface, depth=green)
    moss = materials.MOSS, materials.MOSS_SHADE
    builder.lay_turf(surface, depth=coverage(kinds == FOREST) * green * 1.15, materials=moss)
    yield 1
    snow = blur_columns(snowy & ~sandy, 4) * (14 + 22 * blur_columns(snowy, 16) * drifts(builder))
    lay_layer(builder, surface, snow, (materials.SNOW, materials.SNOW_SHADE))
