"""Resizes a Land, so that the same place has more or fewer cells."""

from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Bytes
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.land.edit import moving_content
from earthworks.land.erosion.hydraulic import enlarge_with_detail
from earthworks.land.grids.resampling import resample
from earthworks.land.grids.strips import strips_of
from earthworks.land.hydrology.add_water import restore_water
from earthworks.land.model import Land, check_size


def resample_land(land: Land, size: Size, *, detail: int = 0) -> Work[Land]:
    """Resample every layer to `size`, and lay the rivers and lakes again on the new ground.

    `detail` is a percentage: the depth of the gullies that are carved if the Land gains cells.
    """
    check_size(size)
    if size == land.size:
        return land
    across, down = land.cell_size
    cell_size = across * land.size[0] / size[0], down * land.size[1] / size[1]
    if detail and size[0] * size[1] > land.bounds.area:
        ground = yield from enlarge_with_detail(land.height, land, size, detail)
    else:
        ground = yield from resample(land.height, size)
    moisture = yield from _resample_moisture(land.moisture, size)
    paint = yield from _resample_paint(land.paint, size)
    height, water = yield from restore_water(land, ground)
    land = replace(land, content=moving_content.resampled(land, size))
    return replace(land, height=height, moisture=moisture, water=water, paint=paint, cell_size=cell_size)


def _resample_moisture(old: Bytes, size: Size) -> Work[Bytes]:
    exact = yield from resample(old, size)
    moisture = np.empty(exact.shape, np.uint8)
    for rows, progress in strips_of(exact):
        moisture[rows] = np.rint(exact[rows])
        yield progress
    return moisture


def _resample_paint(old: Bytes, size: Size) -> Work[Bytes]:
    """Give each new cell the kind that covers most of it, so that enlarged shapes have round edges."""
    counts = np.zeros(256, np.intp)
    for rows, progress in strips_of(old):
        counts += np.bincount(old[rows].ravel(), minlength=256)
        yield progress
    kinds = np.flatnonzero(counts).tolist()
    paint = np.full(size[::-1], kinds[0], np.uint8)
    if len(kinds) == 1:
        return paint
    most = np.zeros(paint.shape, np.float32)
    for kind in kinds:
        cover = yield from resample(old == kind, size)
        for rows, progress in strips_of(paint):
            paint[rows][cover[rows] > most[rows]] = kind
            np.maximum(most[rows], cover[rows], out=most[rows])
            yield progress
    return paint
