"""The solid that is drawn for a Land: its surface, its plinth, and picking on it."""

import math
from typing import Any

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.rect import Point
from earthworks.land.model import Land
from earthworks.land.render3d.height_bounds import HeightBounds
from earthworks.land.render3d.projection import Projection, cells_per_metre
from earthworks.land.render3d.view_settings import ViewSettings
from earthworks.land.surface import surface

_PLINTH = 0.1  # of the map's breadth
_BLOCK_SHAPE = 1.6  # its height over its side
_MOST_SAMPLES = 3000


class Model:
    """A Land as a solid under some view settings.

    With a `block`, it is made of blocks so many cells a side.
    """

    def __init__(
        self, land: Land, settings: ViewSettings, height_bounds: HeightBounds, block: int = 0
    ) -> None:
        self.land, self.settings, self.height_bounds, self.block = land, settings, height_bounds, block
        self.projection = Projection(land, settings)
        self.breadth = math.sqrt(land.bounds.area)
        self.block_height = block * _BLOCK_SHAPE / cells_per_metre(land)

    @property
    def floor(self) -> float:
        """The height of the plinth's underside, which is the greatest if the Land is upside down."""
        (low, high), climate, rise = self.height_bounds.overall, self.land.climate, self.projection.rise
        lowest = min(low + climate.span * 0.02, climate.lowest) if rise > 0 else max(high, climate.highest)
        return lowest - _PLINTH * self.breadth / rise

    def heights(self, x: Any, z: Any) -> Floats:
        """Return the height of the visible surface at these places. Past the border, the last cells go on."""
        width, depth = self.land.size
        if block := self.block:
            columns, rows = (np.floor(place / block) * block + block // 2 for place in (x, z))
            sea = self.land.climate.sea_level
            levels = (self._at(columns.clip(0, width - 1), rows.clip(0, depth - 1)) - sea) / self.block_height
            blocks: Floats = np.ceil(levels) * self.block_height + sea
            return blocks
        x, z = np.minimum(np.maximum(x - 0.5, 0), width - 1), np.minimum(np.maximum(z - 0.5, 0), depth - 1)
        left, top = np.minimum(np.floor(x), width - 2), np.minimum(np.floor(z), depth - 2)
        right, bottom = left + 1, top + 1
        corners = self._at(np.array([left, right] * 2), np.array([top, top, bottom, bottom]))
        upper, lower = corners[::2] + (corners[1::2] - corners[::2]) * (x - left)
        heights: Floats = upper + (lower - upper) * (z - top)
        return heights

    def pick(self, point: Point) -> Point:
        """Find the place that shows at a point of the plane, by marching along the line of sight.

        Beside the Land, it is a place outside the map.
        """
        low, high = self.height_bounds.overall
        margin = self.block_height + self.land.climate.span * 0.001
        ends = [high + margin, low - margin][:: 1 if self.projection.rise > 0 else -1]
        reach = math.dist(*(self.projection.unproject(point, end) for end in ends))
        per_cell = 8 if self.block else 3  # a block has no slope to interpolate along
        count = min(int(reach * per_cell) + 16, _MOST_SAMPLES)
        levels = np.arange(count, dtype=np.float64) * ((ends[1] - ends[0]) / (count - 1)) + ends[0]
        x, z = self.projection.unproject(point, levels)
        clearance = (levels - self.heights(x, z)) * self.projection.rise
        inside = (x >= 0) & (z >= 0) & (x < self.land.bounds.width) & (z < self.land.bounds.height)
        hits = (inside & (clearance <= 0)).nonzero()[0]
        first = int(hits[0]) if len(hits) else 0
        # A line of sight that comes in under the surface has met the plinth's side.
        if not first or (clearance[first - 1] <= 0 and not self.block):
            first = int((clearance <= 0).argmax())
        share = 0 if self.block else clearance[first] / (clearance[first] - clearance[first - 1])
        found = self.projection.unproject(point, levels[first] + (levels[first - 1] - levels[first]) * share)
        return float(found[0]), float(found[1])

    def _at(self, columns: Floats, rows: Floats) -> Floats:
        found = surface(self.land, (rows.astype(np.intp), columns.astype(np.intp)))
        return found.top if self.settings.wet else found.bed
