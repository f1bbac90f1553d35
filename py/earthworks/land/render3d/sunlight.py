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

ROUGH_SAMPLES, FINE_SAMPLES = 200 * 200, 512 * 512
_OCCLUSION = 0.42


def towards_sun(settings: ViewSettings) -> tuple[float, float, float]:
    """Return the unit vector to the sun: east, south and up."""
    bearing, height = math.radians(settings.sun_bearing), math.radians(settings.sun_height)
    return math.sin(bearing) * math.cos(height), -math.cos(bearing) * math.cos(height), math.sin(height)


def light_map(model: Model, samples: int) -> Bytes:
    """Compute two bytes for about so many places over the map: sunshine, and openness to the sky."""
    land, (east, south, up) = model.land, towards_sun(model.settings)
    stride = max(1, round(math.sqrt(land.bounds.area / samples)))
    found = surface(
        land, np.s_[stride // 2 :: stride, stride // 2 :: stride] if min(land.size) > stride else ...
    )
    heights = (found.top if model.settings.wet else found.bed) * np.float32(model.projection.rise / UPRIGHT)
    hollow = _hollowness(heights, stride, model.breadth)
    fineness = min(4, max(1, round(math.sqrt(samples / heights.size))))
    if fineness > 1:
        size = heights.shape[1] * fineness, heights.shape[0] * fineness
        heights, hollow = enlarge(heights, size), enlarge(hollow, size)
    # The distance between samples, and the height of a shadow's soft edge, in the units of the heights.
    across, down = (
        side * shape / count
        for side, shape, count in zip(land.size, model.projection.cell, heights.shape[::-1], strict=True)
    )
    softness = math.sqrt(across * down) * 0.9
    depth = shadow_depth(heights, east / across, south / down, up) * model.settings.shadows
    light: Floats = np.stack([1 - depth / softness, 0.5 - hollow], axis=-1)
    return np.asarray(light.clip(0, 1) * 255, np.uint8)


def _hollowness(heights: Floats, spacing: float, breadth: float) -> Floats:
    """Sum how steeply the surroundings rise over each sample, from its neighbours out to whole valleys."""
    around = blur(heights, 2)
    hollow: Floats = (around - heights) * np.float32(_OCCLUSION / spacing)
    if spacing < breadth / 40 and min(heights.shape) > 7:
        wider = _hollowness(around[::2, ::2], spacing * 2, breadth)
        hollow += blur(wider.repeat(2, 0).repeat(2, 1)[: len(heights), : heights.shape[1]])
    return hollow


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
