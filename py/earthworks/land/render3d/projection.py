"""Where a point of a Land falls on the picture's plane. All three projections are parallel ones."""

import math
from typing import Any

from earthworks.core.rect import Point
from earthworks.land.model import Land
from earthworks.land.render3d.view_settings import ViewSettings

# What x and z each add to the picture's x, and to its y before the height and the skew.
_FORMULAS = {"left": ((1, 1), (0, 1)), "centre": ((1, 1), (-1, 1)), "right": ((1, -1), (0, 1))}
_SPAN_BY_BREADTH = 0.8  # which draws the classic peaks at their own height
_MOST_EXAGGERATED, _FOR_A_BREADTH = 8, 30_000  # a broader place may be stretched more
_FOR_A_SMALL_PLACE = 5.5
UPRIGHT = 2.45
"""The height that looks as long as a side of 1 does, in the centre projection at a skew of a half."""


def cells_per_metre(land: Land) -> float:
    """Return how many cells tall a metre is drawn, at a height scale of 1.

    It exaggerates heights, so that any Land's mountains look like mountains.
    """
    side = math.sqrt(land.cell_size[0] * land.cell_size[1])
    breadth = math.sqrt(land.bounds.area)
    most = max(_MOST_EXAGGERATED * math.sqrt(breadth * side / _FOR_A_BREADTH), _FOR_A_SMALL_PLACE)
    return min(_SPAN_BY_BREADTH * breadth / land.climate.span, most / side)


class Projection:
    """The parallel projection from a Land to the picture's plane.

    Places are in cells and heights in metres. The plane is in cells too, from the middle of the map.
    """

    def __init__(self, land: Land, settings: ViewSettings) -> None:
        self.middle = land.bounds.width / 2, land.bounds.height / 2
        wide = math.sqrt(land.cell_size[0] / land.cell_size[1])
        self.cell = wide, 1 / wide
        """The shape of a cell, whose area is 1."""
        self.skew, self.rise = settings.skew / 100, cells_per_metre(land) * settings.height / 100
        cos, sin = math.cos(math.radians(settings.turn)), math.sin(math.radians(settings.turn))
        self.across, self.down = (
            ((x * cos + z * sin) * wide, (z * cos - x * sin) / wide)
            for x, z in _FORMULAS[settings.projection]
        )
        self.area = self.across[0] * self.down[1] - self.across[1] * self.down[0]
        """The area of a cell on the plane, before the skew."""
        self.nearer = -self.across[1] / self.area, self.across[0] / self.area
        """The way over the map that a line of sight goes as it climbs by one cell towards the eye."""

    def project(self, x: Any, z: Any, height: Any) -> tuple[Any, Any]:
        x, z = x - self.middle[0], z - self.middle[1]
        down = x * self.down[0] + z * self.down[1] - height * self.rise
        return x * self.across[0] + z * self.across[1], down * self.skew

    def unproject(self, point: Point, height: Any) -> tuple[Any, Any]:
        """Return the place where the line of sight through a point of the plane has this height."""
        across, down = point[0], point[1] / self.skew + height * self.rise
        return (
            self.middle[0] + (across * self.down[1] - down * self.across[1]) / self.area,
            self.middle[1] + (down * self.across[0] - across * self.down[0]) / self.area,
        )
