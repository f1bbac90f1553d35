"""The shape of turf, and where it can lie: shared by the generators, the tools and its growth."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Floats, Indices, Mask, floats, indices, looked_up
from earthworks.core.noise import value_noise
from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.rng import Rng
from earthworks.ground.materials import FILL, FILL_RIM, FIRST_BAND, GREENS, PICTURED, SUBSOIL, TURF
from earthworks.ground.model import Ground
from earthworks.ground.squares import CODES, FIRST_SOLID

SCALLOP = 26
"""The usual width of a scallop, along the lower edge of the turf."""
DEEPEST = 38
"""No topsoil that is laid or grown reaches farther down than this, even on a slope."""
TURF_SHARE = 0.578
"""How much of the topsoil's depth is turf. The rest is subsoil."""
TAPER = 14
"""The width over which a patch of topsoil thins out at its end."""

_SLOPE_COLUMNS = np.array([-7, -4, -2, 0, 2, 4, 7], np.intp)
_SLOPE_ROWS = indices(-21, 22)
_STEEPEST = 2.6
_CLIFF_RUN, _CLIFF_RISE = 3, 6


class Surface(NamedTuple):
    """Pixels that lie along the top of the ground. A column may have several."""

    rows: Indices
    columns: Indices

    def only(self, kept: Mask | Indices) -> "Surface":
        return Surface(self.rows[kept], self.columns[kept])

    def below(self, ground: Ground, depth: int) -> tuple[Indices, Indices]:
        """Index each pixel and those under it, as a column of `depth`. The world's last row is repeated."""
        rows = np.minimum(self.rows + indices(0, depth)[:, None], ground.bounds.height - 1)
        return rows, np.broadcast_to(self.columns, rows.shape)

    def sample(self, layer: Bytes, downs: Indices) -> Bytes:
        """Read a layer at some distances below each pixel, a row for each. It stops at the world's edges."""
        rows = self.rows + downs[:, None]
        if len(self.rows) and (
            self.rows.min() + downs.min() < 0 or self.rows.max() + downs.max() >= len(layer)
        ):
            rows = rows.clip(0, len(layer) - 1)
        # One index is several times as quick as two.
        sampled: Bytes = layer.reshape(-1)[rows * layer.shape[1] + self.columns]
        return sampled

    def bounds(self, ground: Ground, depth: int) -> Rect:
        """Return the rectangle around the pixels and the `depth` under them."""
        if not len(self.rows):
            return NOWHERE
        left, right = int(self.columns.min()), int(self.columns.max()) + 1
        return Rect(left, int(self.rows.min()), right, int(self.rows.max()) + depth) & ground.bounds


def joined(surfaces: list[Surface]) -> Surface:
    return Surface(*(np.concatenate([np.zeros(0, np.intp), *(s[axis] for s in surfaces)]) for axis in (0, 1)))


def scallop_drift(seed: int, x: Floats) -> Floats:
    """Compute the noise that makes the turf's scallops unequal in width."""
    return value_noise(Rng(seed, "turf").word(), x / 70) * 0.45


def turf_depths(slope: Floats, scallops: Floats, depth: Floats | float) -> tuple[Floats, Floats]:
    """Compute how far down the subsoil and the turf reach. `scallops` counts them from the left."""
    stretch = np.sqrt(1 + slope * slope) * np.clip((2.6 - slope) * 1.5, 0, 1) * depth
    phase = scallops % 1
    scallop = 4 * phase * (1 - phase)
    return (19 + 7 * scallop) * stretch, (11 + 4 * scallop) * stretch


def is_solid(ground: Ground, cells: Bytes) -> Mask:
    """Mask the cells that are neither air nor powder."""
    return looked_up(ground.cell_codes >= FIRST_SOLID, cells)


def is_soil(ground: Ground, cells: Bytes) -> Mask:
    """Mask the cells that turf can take the place of: earth, and not rock, wood or ice."""
    return looked_up(ground.cell_codes == CODES["earth"], cells)


def numbers_among(ground: Ground, numbers: tuple[int, ...]) -> Mask:
    """Return for each number whether it is one of these, and not a picture's colour."""
    table = np.zeros(256, np.bool_)
    table[list(numbers)] = True
    among: Mask = table & ~ground.has_flag(PICTURED)
    return among


def turfed(ground: Ground) -> Mask:
    """Return for each number whether it is turf or subsoil."""
    return numbers_among(ground, (TURF, SUBSOIL, *GREENS))


def earth_behind(wall: Bytes, otherwise: Bytes | np.uint8) -> Bytes:
    """Choose what stripped topsoil turns into: the back wall's number, where that is plain earth."""
    return np.where((wall >= FIRST_BAND) | (wall == FILL) | (wall == FILL_RIM), wall, otherwise)


def surface_in(ground: Ground, area: Rect) -> Surface:
    """Find the pixels of soil in an area that have no solid on them."""
    area &= ground.bounds._replace(top=1)
    cells = ground.cells[max(area.top - 1, 0) : area.bottom, area.left : area.right]
    rows, columns = (is_soil(ground, cells[1:]) & ~is_solid(ground, cells[:-1])).nonzero()
    return Surface(rows + area.top, columns + area.left)


def on_a_cliff(ground: Ground, surface: Surface) -> Mask:
    """Mask the pixels where the ground both rises on one side and drops on the other too steeply for turf."""
    width, height = ground.size
    rows = (surface.rows + np.array([[[-_CLIFF_RISE]], [[_CLIFF_RISE]]], np.intp)).clip(0, height - 1)
    columns = (surface.columns + np.array([[-_CLIFF_RUN], [_CLIFF_RUN]], np.intp)).clip(0, width - 1)
    above, below = is_solid(ground, ground.cells[rows, columns])
    steep: Mask = above[0] & ~below[1] | above[1] & ~below[0]
    return steep


def topsoil_depths(ground: Ground, surface: Surface, inside: Floats) -> Indices:
    """Compute how deep the topsoil lies under a surface, as generators lay it.

    `inside` is each pixel's distance from the end of the patch, towards which the topsoil rounds off.
    """
    width, height = ground.size
    rows = (surface.rows + _SLOPE_ROWS[:, None, None]).clip(0, height - 1)
    columns = (surface.columns + _SLOPE_COLUMNS[:, None]).clip(0, width - 1)
    # Slopes are measured by how much more ground stands in one column than in another.
    heights = is_solid(ground, ground.cells[rows, columns]).sum(axis=0, dtype=np.int32)
    west, east = (
        (side - heights[3]).sum(axis=0, dtype=np.int32).astype(np.float32) / int(_SLOPE_COLUMNS[4:].sum())
        for side in (heights[:3], heights[4:])
    )
    steepness = np.abs(east - west) / 2
    # The gentler side limits the slope, or spikes of topsoil would hang at the foot and the brink of a wall.
    slope = np.minimum(steepness, np.minimum(np.abs(west), np.abs(east)) + 0.3).clip(0, 1)
    outside = 1 - np.minimum(inside / TAPER, (_STEEPEST - steepness) / 1.6).clip(0, 1)
    depths, _ = turf_depths(slope, _scallops(ground.seed, width)[surface.columns], 1 - outside * outside)
    return (depths + 0.5).astype(np.intp)


def layers_of(depths: Indices, rows: int, turf: int) -> Bytes:
    """Return the turf and subsoil of each depth of topsoil, as a column of `rows` with 0 below them."""
    down = indices(0, rows)[:, None]
    green = down < np.ceil(depths.astype(np.float32) * TURF_SHARE)
    layers: Bytes = np.where(green, np.uint8(turf), np.uint8(SUBSOIL)) * (down < depths)
    return layers


def from_the_top(mask: Array) -> Mask:
    """Keep the unbroken run at the top of each column of a mask."""
    run: Mask = np.logical_and.accumulate(mask, axis=0)
    return run


@lru_cache(maxsize=2)
def _scallops(seed: int, width: int) -> Floats:
    x = floats(0, width)
    return x / SCALLOP + scallop_drift(seed, x)
