"""Samples a few of a Land's cells, for previews that are quick on any world."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, floats
from earthworks.formats.heightmaps.engines import ExportGrid
from earthworks.land.model import Land, Where
from earthworks.land.surface import Surface, surface


class PreviewGrid(NamedTuple):
    """Evenly spaced cells of a Land, and its surface at them."""

    where: Where
    shape: Surface
    spacing: tuple[float, float]
    """The metres between them, across and down."""


def preview_grid(land: Land, side: int) -> PreviewGrid:
    """Pick evenly spaced cells, about `side` on the longer side if the land has so many."""
    step = -(-max(land.size) // side)
    across, down = (min(step, count - 1) for count in land.size)
    where = slice(None, None, down), slice(None, None, across)
    return PreviewGrid(where, surface(land, where), (land.cell_size[0] * across, land.cell_size[1] * down))


def sample_bilinear(fields: Floats, u: Floats, v: Floats) -> Floats:
    """Read between the points of rows by columns by fields. `u` and `v` run from 0 to 1, east and south."""
    rows, columns, count = fields.shape
    x, y = u.clip(0, 1) * (columns - 1), v.clip(0, 1) * (rows - 1)
    left, top = np.minimum(np.floor(x), columns - 2), np.minimum(np.floor(y), rows - 2)
    first, flat = (top * columns + left).astype(np.intp), fields.reshape(-1, count)
    a, b, c, d = (flat.take(first + step, axis=0) for step in (0, 1, columns, columns + 1))
    x, y = (x - left)[..., None], (y - top)[..., None]
    upper, lower = a + (b - a) * x, c + (d - c) * x
    mixed: Floats = upper + (lower - upper) * y
    return mixed


def stretch_to_grid(fields: Floats, grid: ExportGrid, side: int = 560) -> Floats:
    """Stretch rows by columns by fields to a preview that has the shape of an export's grid."""
    u, v = (
        (floats(0, count) + 0.5) * (points / filled / count)
        for points, filled in zip(grid.size, grid.filled, strict=True)
        for count in [max(round(points * side / max(grid.size)), 1)]
    )
    return sample_bilinear(fields, u, v[:, None])
