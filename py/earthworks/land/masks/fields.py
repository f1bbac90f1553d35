"""The masks of slope, flow, sediment and wetness, each from 0 for black to 1 for white."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, Mask
from earthworks.core.work import Work
from earthworks.land.grids.filters import blur, dilate
from earthworks.land.grids.strips import strips_of
from earthworks.land.masks.catchment import Catchment, catchment
from earthworks.land.masks.slope import Spacing, all_slopes, smoothstep_between

_LEAST_FLOW, _MOST_FLOW = 4, 0.05
"""The catchment that is black, in cells, and the one that is white, as a share of the map."""
_WETNESS_RANGE = 10
_LEAST_SLOPE = 0.002
"""What a flat counts as, to keep its wetness index finite."""
_SPREAD = 4
"""How many steps, of up to two cells, sediment reaches from the course that brought it."""
_MARGIN = 2 * _SPREAD + 2


class MaskInput(NamedTuple):
    """Heights in metres, with what the masks need to know of their water."""

    height: Floats
    spacing: Spacing
    sea_level: float
    water: Array
    """The share of each cell that a lake or a river covers."""


class _Strip(NamedTuple):
    """Some whole rows of everything that masks are made of."""

    slope: Floats
    upstream: Catchment
    sea: Mask
    water: Array
    cells_in_map: int


class MaskType(NamedTuple):
    """How one mask is computed, and what its greys mean."""

    label: str
    compute: Callable[[_Strip], Floats]
    scale: Callable[[int, float], str]
    """Says what black and white are, given the number of cells and the area of one in square metres."""
    needs_catchment: bool = True


def _slope(strip: _Strip) -> Floats:
    angle: Floats = np.arctan(strip.slope) * np.float32(2 / math.pi)
    return angle


def _most_flow(cells_in_map: int) -> float:
    return max(cells_in_map * _MOST_FLOW, 4 * _LEAST_FLOW)


def _flow(strip: _Strip) -> Floats:
    flow = np.log(strip.upstream.cells / _LEAST_FLOW) / math.log(_most_flow(strip.cells_in_map) / _LEAST_FLOW)
    flow = flow.clip(0, 1) * ~strip.sea
    # This takes the steps off a course that is one cell wide, and dims it little.
    soft = blur(flow)
    smooth: Floats = np.maximum(flow * 0.7 + soft * 0.3, soft) * ~strip.sea
    return smooth


def _sediment(strip: _Strip) -> Floats:
    """Mark gentle ground below a steeper catchment, where water slows and drops its load."""
    slope, (cells, slopes) = (strip.slope + blur(strip.slope)) / 2, strip.upstream
    gentle = smoothstep_between(slope, 0.5, 0.1)
    source = slopes / cells * smoothstep_between(np.log(cells), 1, 5)
    # The slope of a stream's catchment is carried sideways, across a floor that the stream does not wet.
    for _ in range(_SPREAD):
        source = np.maximum(
            source, blur(dilate(source * smoothstep_between(slope / (source + _LEAST_SLOPE), 0.8, 0.3)))
        )
    return blur(
        gentle
        * smoothstep_between(slope / (source + _LEAST_SLOPE), 1, 0.05)
        * smoothstep_between(source, 0, 0.02)
    )


def _wetness(strip: _Strip) -> Floats:
    """Compute the topographic wetness index, ln(a / tan β), less the logarithm of a cell's width."""
    index = np.log(strip.upstream.cells / np.maximum(strip.slope, _LEAST_SLOPE))
    wetness: Floats = np.maximum(index / _WETNESS_RANGE, np.maximum(strip.water, strip.sea))
    return wetness


def _flow_scale(count: int, area: float) -> str:
    least, most = (_area(cells * area) for cells in (_LEAST_FLOW, _most_flow(count)))
    return f"{least} to {most}, log"


def _area(square_metres: float) -> str:
    number, unit = (square_metres / 1e6, "km²") if square_metres >= 1e5 else (square_metres, "m²")
    return f"{float(f'{number:.3g}'):,.10g} {unit}"


def _wetness_scale(_count: int, area: float) -> str:
    driest = math.log(area) / 2
    return f"Index {driest:.2f} to {driest + _WETNESS_RANGE:.2f}"


MASKS = {
    "slope": MaskType("Slope", _slope, lambda _count, _area: "0° to 90°", needs_catchment=False),
    "flow": MaskType("Flow", _flow, _flow_scale),
    "sediment": MaskType("Sediment", _sediment, lambda _count, _area: "None to most"),
    "wetness": MaskType("Wetness", _wetness, _wetness_scale),
}
WHITE = 65535


def compute_masks(terrain: MaskInput, names: Sequence[str]) -> Work[dict[str, Array]]:
    """Compute some of `MASKS`, as 16-bit samples."""
    height, spacing, sea_level, water = terrain
    slope = yield from all_slopes(height, spacing)
    upstream = Catchment(np.broadcast_to(np.float32(1), slope.shape), slope)
    if any(MASKS[name].needs_catchment for name in names):
        upstream = yield from catchment(height, slope, spacing, sea_level)
    masks = {name: np.empty(height.shape, np.uint16) for name in names}
    for rows, progress in strips_of(height):
        near = slice(max(rows.start - _MARGIN, 0), rows.stop + _MARGIN)
        above = Catchment(upstream.cells[near], upstream.slopes[near])
        strip = _Strip(slope[near], above, height[near] < sea_level, water[near], height.size)
        for name, mask in masks.items():
            values = MASKS[name].compute(strip)[rows.start - near.start : rows.stop - near.start]
            mask[rows] = values.clip(0, 1) * WHITE + 0.5
            yield progress
    return masks
