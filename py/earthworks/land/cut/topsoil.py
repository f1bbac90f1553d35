"""The topsoil of a cut. Each kind thins out over its neighbour, so that none ends in a wall."""

import numpy as np

from earthworks.core.arrays import Bytes, Floats, Mask, indices
from earthworks.core.noise import spline_noise
from earthworks.core.work import Work
from earthworks.ground import materials
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.land.cut.columns import blur_columns
from earthworks.land.kinds import FOREST, SAND, SNOW


def lay_topsoil(builder: GroundBuilder, surface: Floats, kinds: Bytes, flooded: Mask) -> Work[None]:
    """Cover a cut's surface with sand, turf, moss and snow, by the kind of each column."""
    sandy, snowy = flooded | (kinds == SAND), (kinds == SNOW) & ~flooded
    drifts = 1 + 0.5 * spline_noise(builder.noise_seed("drifts"), builder.x / 30)
    sand = np.minimum(blur_columns(sandy, 9) * 2, 1) * (8 + 13 * drifts)
    _lay_layer(builder, surface, sand, (materials.SAND, materials.SAND_SHADE))
    yield 1
    green = _coverage(~sandy)
    builder.lay_turf(surface, depth=green)
    moss = materials.MOSS, materials.MOSS_SHADE
    builder.lay_turf(surface, depth=_coverage(kinds == FOREST) * green * 1.15, materials=moss)
    yield 1
    snow = blur_columns(snowy & ~sandy, 4) * (14 + 22 * blur_columns(snowy, 16) * drifts)
    _lay_layer(builder, surface, snow, (materials.SNOW, materials.SNOW_SHADE))


def _coverage(columns: Mask) -> Floats:
    """Turn a mask of columns into a thickness from 0 to 1, with rounded ends."""
    thinness = 1 - ((blur_columns(columns, 3) - 0.35) / 0.6).clip(0, 1)
    cover: Floats = 1 - thinness * thinness
    return cover


def _lay_layer(
    builder: GroundBuilder, surface: Floats, thickness: Floats, body_and_shade: tuple[int, int]
) -> None:
    """Fill a layer of one material under the surface, with a darker rim below it."""
    shaded = thickness + np.minimum(thickness * 0.6, 8)
    for material, radius in zip(body_and_shade[::-1], (shaded, thickness), strict=True):
        builder.fill(surface, _underside(surface, radius), material)


def _underside(surface: Floats, radius: Floats) -> Floats:
    """Trace the lower edge of discs along the surface, so that a layer is as thick on cliffs as on plains."""
    reach = int(radius.max())
    away = indices(-reach, reach + 1)[:, None]
    centres = (indices(0, len(surface)) + away).clip(0, len(surface) - 1)
    room = (radius * radius)[centres] - (away * away).astype(np.float32)
    lowest: Floats = np.where(room > 1, surface[centres] + np.sqrt(np.maximum(room, 0)), surface).max(axis=0)
    return lowest
