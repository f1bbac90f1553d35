"""The vertices of a Land's mesh, with the settings that decide them."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, indices
from earthworks.core.masks import window
from earthworks.core.params import BoolParam, FloatParam, IntParam, Settings
from earthworks.core.rect import Rect
from earthworks.formats.heightmaps.engines import ENGINES, ExportGrid
from earthworks.land.model import SMALLEST, Land

POINTS = IntParam("points", "Points on the longer side", 1025, SMALLEST, 1025)
HEIGHT_SCALE = FloatParam("height-scale", "Height scale", 1, 0.001, 1000, "x")
WATERS = BoolParam("waters", "Sea, lakes and rivers", True)


class VertexGrid(NamedTuple):
    """The points of a mesh: one in the middle of each cell of a grid, numbered in reading order."""

    grid: ExportGrid

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, *self.grid.size)

    @property
    def extent(self) -> tuple[float, float]:
        """The metres from the first point to the last, across and down."""
        (columns, rows), (across, down) = self.grid.size, self.grid.spacing
        return (columns - 1) * across, (rows - 1) * down

    @property
    def rim(self) -> list[Indices]:
        """The points of each side, anticlockwise from above, beginning with the south."""
        columns, rows = self.grid.size
        north, west = indices(0, columns), indices(0, rows) * columns
        return [north + west[-1], west[::-1] + north[-1], north[::-1], west]

    def triangles(self, north_west: Indices) -> Indices:
        """Return two triangles for the square at each of these points, anticlockwise from above."""
        south = self.grid.size[0]
        corners = np.array([0, south, south + 1, 0, south + 1, 1], np.intp)
        return (north_west.reshape(-1, 1) + corners).reshape(-1, 3)

    def squares(self, strip: Rect) -> Indices:
        """Return the north-west point of each square that begins in a strip of whole rows."""
        columns, rows = self.grid.size
        return indices(strip.top, min(strip.bottom, rows - 1))[:, None] * columns + indices(0, columns - 1)

    def positions(self, points: Indices, heights: Array | float) -> Floats:
        """Return points' positions in metres: east of the middle, up, and south of the middle."""
        (across, down), (width, depth) = self.grid.spacing, self.extent
        rows, columns = np.divmod(points, self.grid.size[0])
        positions = np.empty((*points.shape, 3), np.float32)
        positions[..., 0], positions[..., 2] = columns * across - width / 2, rows * down - depth / 2
        positions[..., 1] = heights
        return positions


def defaults(land: Land) -> Settings:
    return {POINTS.name: min(max(land.size), POINTS.high)}


def vertex_grid_for(land: Land, settings: Settings) -> VertexGrid:
    return VertexGrid(ENGINES["any"].grid(land, settings[POINTS.name]))


def describe_vertices(land: Land, vertices: VertexGrid) -> str:
    """Say how many points a mesh has, and whether the Land was resampled for it."""
    columns, rows = vertices.grid.size
    origin = f", resampled from {land.size[0]} × {land.size[1]}" * (vertices.grid.size != land.size)
    limit = f" (a mesh has at most {POINTS.high} a side)" * (max(land.size) > POINTS.high)
    return f"{columns} × {rows} points{origin}{limit}"


def normals(heights: Floats, area: Rect, spacing: tuple[float, float], scale: float) -> Floats:
    """Return the unit normals in an area, as east, up and south, by central differences."""
    rows, columns = heights.shape
    near = window(heights, *area.grown(1))
    runs = [
        (np.minimum(places + 1, count - 1) - np.maximum(places - 1, 0)).clip(1) * (step / scale)
        for places, count, step in zip(
            (indices(area.left, area.right), indices(area.top, area.bottom)[:, None]),
            (columns, rows),
            spacing,
            strict=True,
        )
    ]
    east, south = (near[1:-1, :-2] - near[1:-1, 2:]) / runs[0], (near[:-2, 1:-1] - near[2:, 1:-1]) / runs[1]
    up = 1 / np.sqrt(1 + east * east + south * south)
    return np.stack((east * up, up, south * up), axis=-1, dtype=np.float32)
