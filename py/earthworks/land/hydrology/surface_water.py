"""Finds the rivers and lakes that a grid of heights holds."""

import math

import numpy as np

from earthworks.core.arrays import Array, Floats, Mask
from earthworks.core.params import IntParam
from earthworks.core.work import Work
from earthworks.land.hydrology.basins import drain_basins, find_basins
from earthworks.land.hydrology.lakes import LakeRules, end_in_closed_lakes, fill_lakes, find_lakes
from earthworks.land.hydrology.river_water import lay_rivers, trace_courses
from earthworks.land.hydrology.routing import Router, accumulate, run_downhill, spans

AMOUNT = IntParam("rivers", "Rivers", 50, 0, 100, "%", 5)

# Areas are shares of the map's, so that a place has the same water at any size.
_SPRING = 0.0009
"""The land that feeds the smallest river, at the greatest amount."""
_LAKE_AREA, _LAKE_CATCHMENT = 0.0004, 0.008
_SMALL_MAP = 9000
"""So many cells are added to a map's area, because a river is never narrower than one."""
_LAKE_DEPTH, _SHORTEST_BRANCH = 0.0001, 0.015
"""In shares of the map's side."""
_DEEP_ENOUGH = 3
"""A depth in metres that makes a lake on the widest map."""


def find_water(
    height: Floats,
    cell_size: tuple[float, float],
    sea_level: float,
    amount: int,
    old_lakes: Mask | None = None,
    router: Router | None = None,
) -> Work[Array]:
    """Return the depths, in centimetres, of the rivers and lakes that these heights hold.

    `amount` is from 0 to 100. At 0 there are no rivers, and only the lakes that much land drains into.
    Hollows that are marked in `old_lakes` fill however little drains into them.
    A `router` that has seen nearly the same heights saves time.
    """
    if min(height.shape) < 3:
        return np.zeros(height.shape, np.uint16)
    height = np.ascontiguousarray(height, np.float32)
    area, side = height.size + _SMALL_MAP, math.sqrt(height.size)
    scarcity = 100 / amount if amount else math.inf
    least_flow = area * _SPRING * scarcity * math.sqrt(scarcity)
    least_depth = min(side * math.sqrt(cell_size[0] * cell_size[1]) * _LAKE_DEPTH, _DEEP_ENOUGH)
    rules = LakeRules(least_depth, area * _LAKE_AREA, height.size * _LAKE_CATCHMENT, least_flow, old_lakes)

    receivers = yield from (router.run_downhill if router else run_downhill)(height, cell_size, sea_level)
    basins = yield from find_basins(height, receivers, sea_level)
    flow = yield from _runoff(height)
    lakes = yield from find_lakes(height, basins, flow, rules)
    water = yield from fill_lakes(height, basins, lakes)
    if amount:
        yield from drain_basins(receivers, basins)
        yield from end_in_closed_lakes(receivers, water, basins, lakes)
        del basins
        # However little a lake gathers, a river leaves it.
        flow[lakes.outflows] += min(math.ceil(least_flow), height.size // 30)
        yield from accumulate(receivers, flow)
        courses = yield from trace_courses(
            receivers, flow, water, least_flow, 4 + int(side * _SHORTEST_BRANCH)
        )
        del receivers, flow
        yield from lay_rivers(height, water, courses, cell_size, sea_level)
    return water.reshape(height.shape)


def _runoff(height: Floats) -> Work[Array]:
    """Give each cell 1, or 0 on exactly level ground, which rivers cross but do not rise on."""
    heights, columns, runoff = height.ravel(), height.shape[1], np.zeros(height.size, np.int32)
    for span, progress in spans(height.size - columns):
        east, south = (heights[span.start + step : span.stop + step] for step in (1, columns))
        runoff[span] = (heights[span] != east) | (heights[span] != south)
        yield progress
    return runoff
