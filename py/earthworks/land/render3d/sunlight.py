"""The sun's direction, and the shadows and ambient occlusion that are baked into a light map."""

import math

import numpy as np

from earthworks.core.arrays import Bytes, Floats, floats
from earthworks.land.grids.filters import blur
from earthworks.land.grids.resampling import enlarge
from earthworks.land.render3d.model import Model
from earthworks.land.render3d.projection import UPRIGHT
from earthworks.land.render3d.view_settings import ViewSettings
from earthworks.land.surface import surface

_SAMPLES = 256 * 256


def towards_sun(settings: ViewSettings) -> tuple[float, float, float]:
    """Return the unit vector to the sun: east, south and up."""
    bearing, height = math.radians(settings.sun_bearing), math.radians(settings.sun_height)
    return math.sin(bearing) * math.cos(height), -math.cos(bearing) * math.cos(height), math.sin(height)


def light_map(model: Model) -> Bytes:
    """Compute two bytes for each place on a grid over the map: its sunshine, and its openness to the sky."""
    land, (east, south, up) = model.land, towards_sun(model.settings)
    stride = max(1, round(math.sqrt(land.bounds.area / _SAMPLES)))
    found = surface(
        land, np.s_[stride // 2 :: stride, stride // 2 :: stride] if min(land.size) > stride else ...
    )
    heights = (found.top if model.settings.wet else found.bed) * np.float32(model.projection.rise / UPRIGHT)
    fineness = min(4, max(1, int(math.sqrt(_SAMPLES / heights.size))))
    heights = enlarge(heights, (heights.shape[1] * fineness, heights.shape[0] * fineness))
    # The distance between samples, and the height of a shadow's soft edge, in the units of the heights.
    across, down = (
        side * shape / count
        for side, shape, count in zip(land.size, model.projection.cell, heights.shape[::-1], strict=True)
    )
    softness = math.sqrt(across * down) * 0.9
    depth = shadow_depth(heights, east / across, south / down, up) * model.settings.shadows
    hollow = (blur(heights, 6) - heights) / softness
    light: Floats = np.stack([1 - depth / softness, 0.5 - hollow * 0.8], axis=-1)
    return np.asarray(light.clip(0, 1) * 255, np.uint8)


def shadow_depth(heights: Floats, columns: float, rows: float, up: float) -> Floats:
    """Measure how far each sample lies below the edge of a shadow, in one sweep away from the sun.

    The other arguments point at the sun.
    """
    if abs(columns) > abs(rows):
        return shadow_depth(heights.T, rows, columns, up).T
    if rows > 0:
        return shadow_depth(heights[::-1], columns, -rows, up)[::-1]
    ceiling, places = heights.astype(np.float64), floats(0, heights.shape[1]).astype(np.float64)
    if rows < 0:
        sunward, drop = places - columns / rows, -up / rows
        for row in range(1, len(heights)):
            above = np.interp(sunward, places, ceiling[row - 1])
            np.maximum(above - drop, ceiling[row], out=ceiling[row])
    depth: Floats = (ceiling - heights).astype(np.float32)
    return depth
