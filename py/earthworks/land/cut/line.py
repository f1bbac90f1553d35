"""Samples a Land along a line. The arithmetic is exact, because battles are fought on the result."""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Bytes, Floats, Indices, indices, looked_up
from earthworks.core.noise import smoothstep
from earthworks.core.rect import Point
from earthworks.land.model import Land
from earthworks.land.surface import surface


class Profile(NamedTuple):
    """Evenly spaced samples, from the start of the line to its end. Heights and the length are in metres."""

    bed: Floats
    top: Floats
    """The water's surface where there is one, and elsewhere the same as `bed`."""
    kinds: Bytes
    length: float


def profile(land: Land, start: Point, end: Point, count: int) -> Profile:
    """Sample a Land's heights and natural kinds at `count` places along a line.

    Points are in cells, and are held to the map. The cost depends only on `count`.
    """
    (x, y), (end_x, end_y) = _clip_point(land, start), _clip_point(land, end)
    columns, east = _neighbours(_spaced(x, end_x, count), land.bounds.width)
    rows, south = _neighbours(_spaced(y, end_y, count), land.bounds.height)
    beds, tops = surface(land, (rows[None], columns[:, None]))
    bed = _monotone_cubic(_monotone_cubic(beds, east), south)

    # Water takes its level from the wet cells alone, or it would climb the shore.
    inner = slice(1, 3), slice(1, 3)
    wet = (tops[inner] > beds[inner]).astype(np.float32)
    share = _lerp(_lerp(wet, east), south)
    level = _lerp(_lerp(wet * tops[inner], east), south) / np.maximum(share, np.float32(1e-9))
    depth = np.maximum(level - bed, 0) * smoothstep(share * 2)
    sea = np.float32(land.climate.sea_level)
    top = np.maximum(bed + depth, sea)

    kinds = looked_up(land.content.kinds.natural, land.kinds(cells_along(land, start, end, count)))
    across, down = (end_x - x) * land.cell_size[0], (end_y - y) * land.cell_size[1]
    return Profile(bed, top, kinds, math.sqrt(across * across + down * down))


def cells_along(land: Land, start: Point, end: Point, count: int) -> tuple[Indices, Indices]:
    """Return the row and the column of each of `count` samples along a line."""
    columns, rows = (
        _spaced(first, last, count).astype(np.intp).clip(0, side - 1)
        for first, last, side in zip(_clip_point(land, start), _clip_point(land, end), land.size, strict=True)
    )
    return rows, columns


def _spaced(first: float, last: float, count: int) -> Floats:
    return first + (last - first) * (np.arange(count, dtype=np.float64) / max(count - 1, 1))


def _clip_point(land: Land, point: Point) -> Point:
    return min(max(point[0], 0), land.bounds.width), min(max(point[1], 0), land.bounds.height)


def _neighbours(places: Floats, count: int) -> tuple[Indices, Floats]:
    """Return the four cells around each place, and how far it is from the second to the third."""
    before = np.floor(places - 0.5)
    cells = (before.astype(np.intp) + indices(-1, 3)[:, None]).clip(0, count - 1)
    return cells, (places - 0.5 - before).astype(np.float32)


def _lerp(pair: Floats, t: Floats) -> Floats:
    value: Floats = pair[0] + (pair[1] - pair[0]) * t
    return value


def _monotone_cubic(four: Floats, t: Floats) -> Floats:
    """Interpolate between the middle two of four values, with no dip or rim beside a cliff."""
    rises = four[1:] - four[:-1]
    agreeing = np.maximum(rises[:-1] * rises[1:], 0)
    first, second = 2 * agreeing / np.where(agreeing > 0, rises[:-1] + rises[1:], np.float32(1))
    bend = first + second - 2 * rises[1]
    value: Floats = four[1] + t * (first + t * (rises[1] - first - bend + t * bend))
    return value
