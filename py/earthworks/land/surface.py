"""The shape that a Land has once its paint is counted. Paint never changes `height` itself."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.land.model import Land, Where

LIFT = 0.012
"""How far painted land stands above the sea, and how deep painted water is, in shares of the span."""


class Surface(NamedTuple):
    """The heights of the solid ground and of whatever lies on top, in metres."""

    bed: Floats
    """The solid ground."""
    top: Floats
    """The sea, lake or river where there is one, and elsewhere the same as `bed`."""


def surface(land: Land, where: Where = ...) -> Surface:
    """Compute the ground and water surfaces of some cells, with their paint counted.

    Painted land is lifted just out of the water. Painted water lies where it is, like a lake.
    """
    bed, paint, sea = land.height[where], land.paint[where], np.float32(land.climate.sea_level)
    level = bed + land.water[where] / np.float32(100)
    top = np.maximum(level, sea)
    if not paint.any():
        return Surface(bed, top)
    lift, wet = np.float32(land.climate.span * LIFT), land.wet(paint)
    dry = (paint != 0) & ~wet
    top = np.where(dry, np.maximum(level, sea + lift), top)
    return Surface(np.where(dry, top, np.where(wet, np.minimum(bed, top - lift), bed)), top)
