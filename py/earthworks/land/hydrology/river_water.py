"""Chooses the courses that carry rivers, and lays their water on the ground."""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, Mask, indices
from earthworks.core.work import Work
from earthworks.land.hydrology.lakes import centimetres
from earthworks.land.hydrology.routing import AT_ONCE, STEPS, accumulate, follow_to_ends, spans

_WIDTH = 1 / 36
"""A river's width, as a share of the side of a square as large as the land that it drains."""
_DEPTH_BY_WIDTH = 0.03
_SHALLOWEST, _DEEPEST, _MOST_BACKED_UP = 0.3, 10, 3
"""In metres."""
_WITHOUT_BANKS = 0.25
"""The share of its depth that a river has on open ground."""
_FILM = 0.05
"""The least depth of a river that must cross high ground, in metres."""


class Courses(NamedTuple):
    """The cells along the middle of the rivers, and the cells of the sea, lakes or edge where they end."""

    cells: Indices
    below: Indices
    """The next of them downstream, as an index into `cells`."""
    flow: Array
    """How many cells drain through each."""


def trace_courses(
    receivers: Indices, flow: Array, lakes: Array, least_flow: float, shortest: int
) -> Work[Courses]:
    """Collect the cells with enough flow, but for branches of fewer than `shortest` cells and no lake."""
    found = []
    for span, progress in spans(len(flow)):
        found.append(np.flatnonzero(flow[span] >= least_flow) + span.start)
        yield progress
    cells = np.concatenate(found)
    below = yield from _places_in(cells, receivers[cells])
    own, flows = indices(0, len(cells)), flow[cells]
    # A branch goes on through a fork if it brings the most water.
    most = np.zeros(len(cells), flow.dtype)
    np.maximum.at(most, below, flows * (below != own))
    branch = np.where(flows == most[below], below, own)
    yield from follow_to_ends(branch)
    long = np.bincount(branch, minlength=len(cells))[branch] >= shortest
    kept = (long | (lakes[cells] > 0)).astype(np.int32)
    yield from accumulate(below, kept)
    cells = cells[kept > 0]
    return Courses(cells, (yield from _places_in(cells, receivers[cells])), flow[cells])


def _places_in(cells: Indices, wanted: Indices) -> Work[Indices]:
    places = np.empty(len(wanted), np.intp)
    for span, progress in spans(len(wanted)):
        places[span] = np.searchsorted(cells, wanted[span])
        yield progress
    return places


def lay_rivers(
    height: Floats, water: Array, courses: Courses, cell_size: tuple[float, float], sea_level: float
) -> Work[None]:
    """Add rivers to `water`, which holds the lakes, for cells that are numbered row by row."""
    heights, cells = height.ravel(), courses.cells
    width = np.sqrt(courses.flow.astype(np.float32)) * np.float32(_WIDTH)
    metres = width * np.float32(math.sqrt(cell_size[0] * cell_size[1]) * _DEPTH_BY_WIDTH)
    depth = np.minimum(metres + np.float32(_SHALLOWEST), np.float32(_DEEPEST))
    ground = heights[cells]
    # Deep water needs banks, or it would stand above a plain.
    banks = yield from _bank_heights(height, cells, width)
    depth = (banks - ground).clip(np.maximum(depth * np.float32(_WITHOUT_BANKS), _SHALLOWEST), depth)
    still = (water[cells] > 0) | (ground < sea_level)
    still_level = np.maximum(ground + water[cells] / np.float32(100), np.float32(sea_level))
    surface = yield from _surface(courses.below, ground, depth, still, still_level)
    water[cells[~still]] = centimetres((surface - ground)[~still])
    yield 1
    corners, beside = _corners(height, courses, still)
    dry = (water[corners] == 0) & (heights[corners] >= sea_level)
    corners, beside = corners[dry], beside[dry]
    level = np.where(still[beside], surface[courses.below[beside]], surface[beside])
    np.maximum.at(water, corners, centimetres((level - heights[corners]).clip(_FILM, depth[beside])))
    yield 1
    # The cells on the corners spread the water too, or they would cut off the ground behind them.
    front = np.concatenate((cells[~still], corners))
    source = np.concatenate((np.flatnonzero(~still), beside))
    wide = (width[source] >= 2) & ~still[source]
    reach = _Reach(cells, surface, depth, width * width / 4)
    yield from _widen(height, water, front[wide], source[wide], reach, sea_level)


def _bank_heights(height: Floats, cells: Indices, width: Floats) -> Work[Floats]:
    """Find the height of the lower bank, along whichever line through each cell has the highest."""
    (rows, columns), banks = height.shape, np.full(len(cells), -np.inf, np.float32)
    for span, progress in spans(len(cells)):
        y, x = np.divmod(cells[span], columns)
        reach = (width[span] / 2).astype(np.intp) + 1
        for down, across in STEPS:
            one, other = (
                height[(y + away * down).clip(0, rows - 1), (x + away * across).clip(0, columns - 1)]
                for away in (reach, -reach)
            )
            np.maximum(banks[span], np.minimum(one, other), out=banks[span])
            yield progress
    return banks


def _surface(below: Indices, ground: Floats, depth: Floats, still: Mask, still_level: Floats) -> Work[Floats]:
    """Find the level of the water along the courses. It meets lakes and the sea at theirs."""
    own = indices(0, len(below))
    ends = np.where(still, own, below)
    jumps = [ends]
    while not np.array_equal(further := jumps[-1][jumps[-1]], jumps[-1]):
        jumps.append(further)
        yield 1
    mouth = np.where(still, still_level, np.float32(-np.inf))[jumps[-1]]
    surface = ground + np.minimum(depth, np.maximum(ground - mouth, 0) + np.float32(_SHALLOWEST))
    surface[still] = still_level[still]
    # A river is no higher than the lake that it leaves.
    ceiling = np.full(len(below), np.inf, np.float32)
    np.minimum.at(ceiling, below[still], still_level[still])
    for jump in jumps:
        np.minimum.at(ceiling, jump, np.where(still, np.float32(np.inf), ceiling))
        yield 1
    surface = np.where(still, surface, np.maximum(np.minimum(surface, ceiling), ground + np.float32(_FILM)))
    # Water backs up behind whatever is higher downstream.
    for jump in jumps:
        surface = np.maximum(surface, surface[jump])
        yield 1
    # In a hollow that holds no lake, it would stand like a wall.
    return np.where(still, surface, np.minimum(surface, ground + depth + np.float32(_MOST_BACKED_UP)))


def _corners(height: Floats, courses: Courses, still: Mask) -> tuple[Indices, Indices]:
    """Find the lower cell beside each diagonal step, which joins its ends by their sides, and the step."""
    heights, columns = height.ravel(), height.shape[1]
    x = courses.cells % columns
    across = x[courses.below] - x
    down = courses.cells[courses.below] - courses.cells - across
    steps = np.flatnonzero((across != 0) & (down != 0) & ~(still & still[courses.below]))
    one, other = courses.cells[steps] + across[steps], courses.cells[steps] + down[steps]
    return np.where(heights[one] <= heights[other], one, other), steps


class _Reach(NamedTuple):
    """How far the water spreads from each cell of the courses."""

    cells: Indices
    surface: Floats
    depth: Floats
    radius_squared: Floats


def _widen(
    height: Floats, water: Array, front: Indices, source: Indices, reach: _Reach, sea_level: float
) -> Work[None]:
    """Spread water sideways a ring at a time, as far as its width allows and the ground is below it."""
    heights, (rows, columns) = height.ravel(), height.shape
    middle_y, middle_x = np.divmod(reach.cells, columns)
    while len(front):
        rings = []
        for first in range(0, len(front), AT_ONCE // 4):
            some = slice(first, first + AT_ONCE // 4)
            front_y, front_x = np.divmod(front[some], columns)
            for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0)):
                y, x = (front_y + down).clip(0, rows - 1), (front_x + across).clip(0, columns - 1)
                cells, origin = y * columns + x, source[some]
                y, x = y - middle_y[origin], x - middle_x[origin]
                under = reach.surface[origin] - heights[cells]
                floods = (water[cells] == 0) & (under > 0) & (heights[cells] >= sea_level)
                wet = np.flatnonzero(floods & (x * x + y * y <= reach.radius_squared[origin]))
                cells, origin = cells[wet], origin[wet]
                water[cells] = centimetres(np.minimum(under[wet], reach.depth[origin] * 2))
                rings.append((cells, origin))
            yield 1
        front, source = (np.concatenate(parts) for parts in zip(*rings, strict=True))
