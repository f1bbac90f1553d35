"""Level of detail and culling for one 3D picture of a Land."""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, floats
from earthworks.core.rect import Rect
from earthworks.land.render3d.camera import OrbitCamera
from earthworks.land.render3d.height_bounds import PATCH, pool_squares


class Detail(NamedTuple):
    """A level of detail: how many pixels and how fine a mesh a frame gets."""

    resolution: float
    """The picture's pixels to a CSS pixel of the window. Full detail has the screen's own."""
    squares: int
    """About how many squares the mesh may have."""
    smooth_edges: bool = False


FULL = Detail(1, 330_000, smooth_edges=True)
DETAILS = (
    FULL,
    Detail(1, 70_000),
    Detail(0.75, 20_000),
    Detail(0.6, 9000),
    Detail(0.5, 5000),
    Detail(0.4, 3000),
    Detail(0.3, 1500),
    Detail(0.2, 800),
)
_FINEST_WIRE = 3.5  # CSS pixels
# The least side of a square of the mesh, in the picture's pixels. Shading reads every cell anyway.
_FINEST_CURVE, _FINEST_SQUARE = 2.2, 1.1
_SQUARES_PER_BLOCK = 3


class RenderFrame:
    """A snapshot of the camera for drawing one frame. `ratio` is the screen's pixels to a CSS pixel."""

    def __init__(self, camera: OrbitCamera, detail: Detail, ratio: float = 1) -> None:
        self.model, self.detail = camera.model, detail
        scale = self.scale = detail.resolution * (ratio if detail is FULL else 1)
        self.bounds = Rect(0, 0, max(1, round(camera.width * scale)), max(1, round(camera.height * scale)))
        self.zoom, self.origin = camera.zoom * scale, (camera.x * scale, camera.y * scale)
        self.step = self._step(camera)
        """The side of a square of the mesh, in cells: a power of two."""
        self.patch_side = max(PATCH, int(PATCH * self.step))

    def area_of(self, cells: Rect) -> Rect:
        """Return the part of the picture in which these cells, and whatever stands on them, can show."""
        cells = cells.grown(math.ceil(self.step * 2 + self.model.breadth / 40)) & self.model.land.bounds
        low, high = (grid[cells.divided(PATCH).slices] for grid in self.model.height_bounds.grids)
        margin = self.model.block_height + self.model.breadth / 15 / abs(self.model.projection.rise)
        ends, project = (float(low.min()) - margin, float(high.max()) + margin), self.model.projection.project
        corners = [project(x, z, height) for x in cells[::2] for z in cells[1::2] for height in ends]
        xs, ys = ([corner[axis] * self.zoom + self.origin[axis] for corner in corners] for axis in (0, 1))
        return Rect.covering(min(xs), min(ys), max(xs), max(ys)).grown(2) & self.bounds

    def patches(self, area: Rect) -> Floats:
        """List the first cell of each patch of the mesh that may show in an area, the nearest first."""
        model, projection, side = self.model, self.model.projection, self.patch_side
        low, high = model.height_bounds.grids
        if (group := side // PATCH) > 1:
            low, high = pool_squares(np.minimum, low, group), pool_squares(np.maximum, high, group)
        x, z = floats(0, low.shape[1]) * side, floats(0, len(low))[:, None] * side
        across, down = projection.project(x + side / 2, z + side / 2, (low + high) / 2)
        reach = side / 2 + 1
        wide = reach * sum(map(abs, projection.across))
        tall = reach * sum(map(abs, projection.down)) + ((high - low) / 2 + model.block_height) * abs(
            projection.rise
        )
        if model.block:
            tall += abs(model.floor - (low + high) / 2) * abs(projection.rise)
        middle_x, middle_y = ((area[axis] + area[axis + 2]) / 2 - self.origin[axis] for axis in (0, 1))
        seen = abs(across * self.zoom - middle_x) < wide * self.zoom + area.width / 2
        seen &= abs(down * self.zoom - middle_y) < tall * abs(projection.skew) * self.zoom + area.height / 2
        firsts = (np.argwhere(seen)[:, ::-1] * side).astype(np.float32)
        nearness = firsts[:, 0] * projection.nearer[0] + firsts[:, 1] * projection.nearer[1]
        return np.ascontiguousarray(firsts[np.argsort(-nearness, kind="stable")])

    def _step(self, camera: OrbitCamera) -> float:
        """Choose the finest mesh whose visible squares are few enough, and not too small to see."""
        model = self.model
        cell_pixels = abs(model.projection.area * model.projection.skew) * camera.zoom**2
        cells = min(model.land.bounds.area, 1.5 * camera.width * camera.height / cell_pixels)
        step, squares = float(model.block or 0.25), self.detail.squares
        if model.block:
            squares //= _SQUARES_PER_BLOCK
        elif model.settings.style == "wireframe":
            step = 1
            while step * camera.zoom < _FINEST_WIRE:
                step *= 2
        while cells > squares * step * step or step * self.zoom < (
            _FINEST_CURVE if step < 1 else _FINEST_SQUARE
        ):
            step *= 2
        return step
