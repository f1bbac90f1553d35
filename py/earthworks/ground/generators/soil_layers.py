"""Layers of sand or snow along a surface, which thin out so that none ends in a wall."""

import numpy as np

from earthworks.core.arrays import Floats, Mask, indices
from earthworks.core.noise import spline_noise
from earthworks.core.rect import Rect
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.columns import blur_columns
from earthworks.ground.materials import SAND, SAND_SHADE


def drifts(builder: GroundBuilder) -> Floats:
    """Compute how much thicker or thinner than usual a layer is in each column."""
    return 1 + 0.5 * spline_noise(builder.noise_seed("drifts"), builder.x / 30)


def lay_sand(builder: GroundBuilder, surface: Floats, sandy: Mask) -> None:
    """Lay the firm sand of a shore or a bed in some columns."""
    thickness = np.minimum(blur_columns(sandy, 9) * 2, 1) * (8 + 13 * drifts(builder))
    lay_layer(builder, surface, thickness, (SAND, SAND_SHADE))


def coverage(columns: Mask) -> Floats:
    """Turn a mask of columns into a thickness from 0 to 1, with rounded ends."""
    thinness = 1 - ((blur_columns(columns, 3) - 0.35) / 0.6).clip(0, 1)
    cover: Floats = 1 - thinness * thinness
    return cover


def lay_layer(
    builder: GroundBuilder, surface: Floats, thickness: Floats, body_and_shade: tuple[int, int]
) -> None:
    """Fill a layer of one material under the surface, with a darker rim below it."""
    used = Rect.of(thickness[None] > 0)
    if not used:
        return
    reach = int(thickness.max()) + 9
    columns = slice(left := max(used.left - reach, 0), used.right + reach)
    surface, thickness = surface[columns], thickness[columns]
    shaded = thickness + np.minimum(thickness * 0.6, 8)
    for material, radius in zip(body_and_shade[::-1], (shaded, thickness), strict=True):
        builder.fill(surface, _underside(surface, radius), material, left)


def _underside(surface: Floats, radius: Floats) -> Floats:
    """Trace the lower edge of discs along the surface, so that a layer is as thick on cliffs as on plains."""
    reach = int(radius.max())
    away = indices(-reach, reach + 1)[:, None]
    centres = (indices(0, len(surface)) + away).clip(0, len(surface) - 1)
    room = (radius * radius)[centres] - (away * away).astype(np.float32)
    lowest: Floats = np.where(room > 1, surface[centres] + np.sqrt(np.maximum(room, 0)), surface).max(axis=0)
    return lowest
