"""Resizes a Land, so that the same place has more or fewer cells."""

from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Bytes
from earthworks.core.rect import Size
from earthworks.core.work import Work, part
from earthworks.land.grids.resampling import resample
from earthworks.land.grids.strips import strips_of
from earthworks.land.hydrology.add_water import restore_water
from earthworks.land.hydrology.remove_water import dry_ground
from earthworks.land.model import Land, check_size


def resample_land(land: Land, size: Size) -> Work[Land]:
    """Resample every layer to `size`, and lay the rivers and lakes again on the new ground."""
    check_size(size)
    if size == land.size:
        return land
    ground = yield from part(dry_ground(land), 0, 0.05)
    ground = yield from part(resample(ground, size), 0.05, 0.25)
    moisture = yield from part(_resample_moisture(land.moisture, size), 0.25, 0.45)
    paint = yield from part(_resample_paint(land.paint, size), 0.45, 0.6)
    height, water = yield from part(restore_water(land, ground), 0.6, 1)
    across, down = land.cell_size
    cell_size = across * land.size[0] / size[0], down * land.size[1] / size[1]
    return replace(land, height=height, moisture=moisture, water=water, paint=paint, cell_size=cell_size)


def _resample_moisture(old: Bytes, size: Size) -> Work[Bytes]:
    exact = yield from part(resample(old, size), 0, 0.9)
    moisture = np.empty(exact.shape, np.uint8)
    for rows, progress in strips_of(exact):
        moisture[rows] = np.rint(exact[rows])
        yield 0.9 + 0.1 * progress
    return moisture


def _resample_paint(old: Bytes, size: Size) -> Work[Bytes]:
    """Give each new cell the kind that covers most of it, so that enlarged shapes have round edges."""
    counts = np.zeros(256, np.intp)
    for rows, progress in strips_of(old):
        counts += np.bincount(old[rows].ravel(), minlength=256)
        yield 0.1 * progress
    kinds = np.flatnonzero(counts).tolist()
    paint = np.full(size[::-1], kinds[0], np.uint8)
    if len(kinds) == 1:
        return paint
    most, share = np.zeros(paint.shape, np.float32), 0.9 / len(kinds)
    for number, kind in enumerate(kinds):
        start = 0.1 + number * share
        cover = yield from part(resample(old == kind, size), start, start + share * 0.8)
        for rows, progress in strips_of(paint):
            paint[rows][cover[rows] > most[rows]] = kind
            np.maximum(most[rows], cover[rows], out=most[rows])
            yield start + share * (0.8 + 0.2 * progress)
    return paint
