"""A Land's heights as 16-bit samples, and what the user is told about them."""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.params import BoolParam, Settings
from earthworks.core.work import Work, finish
from earthworks.formats.heightmaps.engines import (
    ENGINE,
    ENGINES,
    WHITE,
    ExportGrid,
    black_and_white,
    format_number,
)
from earthworks.formats.heightmaps.export_grid import GRID_PARAMS, describe_grid, grid_for, heights_on
from earthworks.land.grids.strips import strips_of
from earthworks.land.model import CELLS_AT_ONCE, Encoding, Land
from earthworks.land.surface import surface

STRETCH = BoolParam("stretch", "Always stretch from black to white", False)
SAMPLE_PARAMS = (*GRID_PARAMS, STRETCH)

_FINEST_STEP = 2**-22
"""The finest step, as a share of a height, that float32 tells apart when the file is opened again."""
_FLATTENED = 0.2
"""The share of the range under which the bulk of the land counts as flattened by the rest."""


class Plan(NamedTuple):
    """How a Land is to become samples: the grid, the encoding, and the range of its heights."""

    grid: ExportGrid
    encoding: Encoding
    low: float
    high: float
    remark: str
    """What became of the samples that the land was opened with."""


def samples_of(land: Land, settings: Settings) -> Work[tuple[Array, Plan]]:
    """Return a Land's heights as 16-bit samples, with the plan that they follow."""
    plan = yield from _plan(land, settings)
    heights = yield from heights_on(land, plan.grid)
    samples = np.empty(heights.shape, "<u2")
    for rows, progress in strips_of(heights):
        exact = (heights[rows].astype(np.float64) - plan.encoding.offset) / plan.encoding.scale
        samples[rows] = np.rint(exact).clip(0, WHITE)
        yield progress
    return samples, plan


def describe_samples(land: Land, settings: Settings) -> list[str]:
    """Describe an export of 16-bit samples, with the numbers to type into its engine."""
    plan = finish(_plan(land, settings))
    engine = ENGINES[settings[ENGINE.name]]
    numbers = *engine.grid_numbers(plan.grid), *engine.numbers(plan.grid, plan.encoding)
    remarks = filter(None, [plan.remark, _describe_outliers(land, plan)])
    return [*describe_grid(land, plan.grid), *numbers, *remarks]


def _plan(land: Land, settings: Settings) -> Work[Plan]:
    """Keep the encoding of the file that the Land came from if it still fits, or else use all 16 bits."""
    low, high = math.inf, -math.inf
    for strip in land.bounds.strips(CELLS_AT_ONCE):
        painted = land.paint[strip.slices].any()
        bed = surface(land, strip.slices).bed if painted else land.height[strip.slices]
        low, high = min(low, float(bed.min())), max(high, float(bed.max()))
        yield strip.bottom / land.bounds.height
    grid, own, engine = grid_for(land, settings), land.encoding, ENGINES[settings[ENGINE.name]]
    stretched = Encoding(max((high - low or 1) / WHITE, max(-low, high) * _FINEST_STEP), low)
    plan = Plan(grid, stretched, low, high, "")
    if not own or settings[STRETCH.name] or grid.filled != land.size:
        return plan
    black, white = black_and_white(own)
    slack = own.scale / 2 + max(abs(black), abs(white)) * _FINEST_STEP / 4
    if low < black - slack or high > white + slack:
        return plan._replace(
            remark=f"The land goes past its file's range, {format_number(black)} to "
            f"{format_number(white)} m. Nothing is cut off, so every sample changes to fit."
        )
    if high - low <= engine.tallest < white - black:
        return plan._replace(
            remark=f"Its file's range is too tall for {engine.label}, so every sample changes."
        )
    remark = "Unedited cells keep the samples of the file that they came from."
    if own.scale > 4 * stretched.scale and high > low:
        remark += f" The steps are {own.scale:.3g} m, and stretching would make them {stretched.scale:.2g} m."
    return plan._replace(encoding=own, remark=remark)


def _describe_outliers(land: Land, plan: Plan) -> str:
    """Warn if a spike or a pit leaves the rest of the Land few levels, or else return ""."""
    if plan.encoding is land.encoding:
        return ""
    step = max(land.size) // 256 + 1
    few = np.sort(surface(land, np.s_[::step, ::step]).bed, axis=None)
    spared = len(few) // 1000 + 1
    low, high = float(few[spared]), float(few[-1 - spared])
    if not 0 < high - low < _FLATTENED * (plan.high - plan.low) or len(few) < 100:
        return ""
    tip = plan.high if plan.high - high > low - plan.low else plan.low
    return (
        f"A spike or a pit reaches {tip:.6g} m, which leaves nearly all the land only "
        f"{round((high - low) / plan.encoding.scale):,} of the 65,536 levels. Smooth it away for finer steps."
    )
