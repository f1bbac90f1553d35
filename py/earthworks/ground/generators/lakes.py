"""Lakes: choosing their sites along a surface, digging their beds, and filling them."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Mask, floats, looked_up
from earthworks.core.noise import spline_noise
from earthworks.core.params import IntParam
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.generators.builder import GroundBuilder, rows_of
from earthworks.ground.generators.columns import blur_columns
from earthworks.ground.generators.pools import fill_pool
from earthworks.ground.generators.soil_layers import coverage, lay_sand
from earthworks.ground.materials import AIR, SUBSOIL, TURF
from earthworks.ground.model import Pond
from earthworks.ground.squares import SIDE

# In the builder's units.
_HALF_WIDTH, _DEPTH, _REACH = 0.185, 0.135, 0.36
_BEST_PLACE = 0.45
"""The share of the width at which the first lake would best lie: no panel hides it, and a phone shows it."""
# In pixels.
_FREEBOARD, _BEACH, _THINNEST_BED, _TOPSOIL, _POND_REACH = 20, 12, 34, 64, 240
_IS_TURF = np.array([number in (TURF, SUBSOIL) for number in range(256)])


def lakes_param(default: int) -> IntParam:
    return IntParam("lakes", "Lakes", default, 0, 4)


class _Site(NamedTuple):
    """A place where a lake could lie, in pixels."""

    cost: float
    x: int
    level: float


def add_lakes(
    builder: GroundBuilder, surface: Floats, count: int, turf: Floats | float = 1, size: float = 1
) -> Work[list[Rect]]:
    """Dig and fill lakes in the deepest valleys, and return their bounds. The first is the largest.

    `count` is for a world of the usual shape. `turf` is the depth at which that was laid, and lakes lie only
    where there is some.
    """
    lakes: list[Rect] = []
    wanted = count and max(1, round(count * builder.width / builder.unit / 1.78))
    turf = np.zeros_like(surface) + turf
    for shrink in (1, 0.7, 0.48, 0.32) if wanted else ():
        scale = builder.unit * size * shrink
        lumps = 1 + 0.22 * spline_noise(builder.noise_seed("beds"), builder.x / (scale * 0.06))
        for site in sorted(_sites(builder, surface, turf > 0, scale)):
            if len(lakes) == wanted:
                return lakes
            half = scale * _HALF_WIDTH + _TOPSOIL
            if any(site.x + half > lake.left and site.x - half < lake.right for lake in lakes):
                continue
            bed = _bed(builder, surface, site, scale, lumps)
            if lake := (yield from _add_lake(builder, surface, turf, site, bed, scale, lakes)):
                lakes.append(lake)
            yield len(lakes) / wanted
    return lakes


def lay_shore(builder: GroundBuilder, surface: Floats, sandy: Mask, turf: Floats | float = 1) -> None:
    """Lay sand in some columns, and turf that thins out over its ends."""
    lay_sand(builder, surface, sandy)
    builder.lay_turf(surface, depth=coverage(~sandy) * turf)


def fill_pond(builder: GroundBuilder, pond: Pond, water_line: int) -> Work[None]:
    """Fill a pond that is already dug as high as its banks allow, if that is above the sea."""
    for row in range(pond.row - SIDE, min(pond.row + _TOPSOIL, water_line), SIDE):
        start = Rect(pond.left, row, pond.right, builder.height)
        area = start._replace(left=pond.left - _POND_REACH, right=pond.right + _POND_REACH)
        start = start._replace(
            left=(pond.left * 3 + pond.right) // 4, right=(pond.left + pond.right * 3) // 4
        )
        if (yield from fill_pool(builder, area, start, MATERIALS["water"], sides_hold_to=water_line)):
            return


def _sites(builder: GroundBuilder, surface: Floats, allowed: Mask, scale: float) -> Iterator[_Site]:
    """Yield the places where there are banks on both sides. A valley costs less than a hillside."""
    half, reach = int(scale * _HALF_WIDTH * 1.15), int(scale * _REACH)
    # `_is_solid` would find the world's floor too near, in one of the columns just before these.
    shallow = (
        np.minimum.reduce([np.roll(surface, by) for by in range(SIDE)]) + _THINNEST_BED >= builder.height
    )
    for x in range(half + _BEACH, builder.width - half - _BEACH, max(half // 10, 1)) if half > 12 else ():
        inside = slice(x - half, x + half)
        if not shallow[x] and allowed[inside].all():
            west, east = surface[max(x - reach, 0) : x - half], surface[x + half : x + reach]
            level = max(float(west.min()), float(east.min())) + min(_FREEBOARD, scale / 40)
            level = max(level, float(surface[x]) - scale * _DEPTH * 1.1)
            dug = level - float(surface[x]) + max(level - float(surface[inside].min()), 0) * 1.5
            away = min(abs(x - builder.width * _BEST_PLACE), builder.unit * 0.7)
            yield _Site(dug + away * 0.5, x, level)


def _bed(builder: GroundBuilder, surface: Floats, site: _Site, scale: float, lumps: Floats) -> Floats:
    """Return the surface with a bowl cut into it at a site. `lumps` scales the depth in each column.

    A wide world may try thousands of sites, so only the columns that the bowl reaches are computed.
    """
    half, depth, blur = scale * _HALF_WIDTH, scale * _DEPTH, max(int(scale / 180), 1)
    rim = half * math.sqrt(1 + max(site.level - float(surface.min()), 0) / (0.9 * depth))
    reach = int(rim) + 6 * blur + 4
    columns = slice(max(site.x - reach, 0), site.x + reach)
    across = (builder.x[columns] - site.x) / half
    inward = 1 - across * across
    inside = inward * (1 + 0.9 * inward - 0.9 * inward * inward) * lumps[columns]
    cut = np.maximum(site.level + np.where(inward > 0, inside, inward * 0.9) * depth - surface[columns], 0)
    bed = surface.copy()
    bed[columns] += blur_columns(cut, blur)
    return bed


def _add_lake(
    builder: GroundBuilder,
    surface: Floats,
    turf: Floats,
    site: _Site,
    bed: Floats,
    scale: float,
    others: list[Rect],
) -> Work[Rect | None]:
    """Dig down to a site's bed and fill it, unless it would break into a cave or another lake."""
    dry = (bed < site.level - min(_BEACH, scale / 90)) & (bed - surface < 0.1)
    before, after = dry[: site.x].tobytes().rfind(1), dry[site.x :].tobytes().find(1)
    left, right = before - _TOPSOIL, site.x + after + _TOPSOIL
    if min(before, after) < 0 or any(left < lake.right and right > lake.left for lake in others):
        return None
    shore = slice(before, site.x + after + 1)
    bed[: shore.start], bed[shore.stop :] = surface[: shore.start], surface[shore.stop :]
    lake = Rect(before, int(site.level), shore.stop, int(bed[shore].max()) + SIDE)
    if not (turf[shore].all() and _is_solid(builder, surface[shore] + 2, bed[shore] + _THINNEST_BED, before)):
        return None

    columns = slice(max(left, 0), right)
    area = (
        Rect(left, int(surface[columns].min()) - 1, right, int(surface[columns].max()) + _TOPSOIL)
        & builder.bounds
    )
    near = np.zeros(builder.width, np.bool_)
    near[columns] = turf[columns] > 0
    for strip in (area | lake).strips(1 << 17):
        cells, wall = builder.cells[strip.slices], builder.wall[strip.slices]
        rows = np.arange(strip.top, strip.bottom, dtype=np.intp)[:, None] - rows_of(surface[columns])
        np.copyto(
            cells, wall, where=looked_up(_IS_TURF, cells) & (rows >= 0) & (rows < _TOPSOIL) & near[columns]
        )
        dug = (rows >= 0) & (rows < rows_of(bed[columns]) - rows_of(surface[columns]))
        cells[dug] = wall[dug] = AIR
        yield 0.5
    under = bed[shore] > site.level - min(_BEACH, scale / 90)
    sandy = np.zeros_like(near)
    sandy[shore] = under
    lay_shore(builder, bed, sandy, turf * near)
    yield 0.7
    start = Rect(site.x, lake.top, site.x + 1, int(bed[site.x]))
    yield from fill_pool(builder, lake, start, MATERIALS["water"])
    builder.reserved.append(lake.grown(_THINNEST_BED))
    return lake


def _is_solid(builder: GroundBuilder, top: Floats, bottom: Floats, left: int) -> bool:
    """Return whether there is no air between two curves, judging by a grid of samples."""
    top, bottom = top[::SIDE], bottom[::SIDE]
    if top.min() < 0 or bottom.max() >= builder.height:
        return False
    rows = (top + (bottom - top) * (floats(0, 33)[:, None] / 32)).astype(np.intp)
    return bool(builder.cells[rows, np.arange(len(top), dtype=np.intp) * SIDE + left].all())
