"""Gives heights the gullies, spurs and valley floors of every scale, on a series of ever finer grids.

Streams are traced on each grid, and their valleys are drawn on the next. It is exact on every machine.
"""

import math
from itertools import pairwise

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.rect import Size
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.land.erosion.pits import fill_pits, find_pits
from earthworks.land.erosion.streams import P, Conditions, trace_streams
from earthworks.land.erosion.valleys import MARGIN, cut_valleys
from earthworks.land.grids.filters import dilate
from earthworks.land.grids.resampling import resample
from earthworks.land.grids.strips import size_of

_LARGEST_STEP = 2.5
_STEEP, _CLIFF = 1.0, 1.4
"""The slopes at which gullies grow shallow, and at which their sides are worn back."""
_SAMPLES = 128


def add_detail(
    coarse: Floats,
    size: Size,
    cell_side: float,
    sea_level: float,
    seed: int,
    *,
    roughness: Floats | float = 1,
    sediment: float = 0.5,
) -> Work[Floats]:
    """Enlarge heights in metres to `size`, whose cells are `cell_side` metres, and add the finer detail.

    `roughness` scales the depth of the gullies, and may be a grid like `coarse`. `sediment`, from 0 to 1,
    widens fans and valley floors. Hollows stay, and a size that is no larger gets no detail.
    """
    if size[0] <= coarse.shape[1] and size[1] <= len(coarse):
        return (yield from resample(coarse, size))
    sizes, grids = _doublings(size_of(coarse), size), [coarse.astype(np.float32)]
    return (yield from _refine(grids, sizes, cell_side, sea_level, seed, roughness, sediment))


def erode(
    height: Floats,
    coarsest: Size,
    cell_side: float,
    sea_level: float,
    seed: int,
    *,
    roughness: Floats | float = 1,
    sediment: float = 0.5,
) -> Work[Floats]:
    """Add detail to heights at their own size, and keep the detail that they have.

    The largest valleys are a few cells of the `coarsest` grid wide. The rest is as for `add_detail`.
    """
    sizes, grids = _doublings(coarsest, size_of(height)), [height]
    for size in sizes[-2::-1]:
        grids.insert(0, (yield from resample(grids[0], size)))
    return (yield from _refine(grids, sizes, cell_side, sea_level, seed, roughness, sediment))


def _doublings(first: Size, last: Size) -> list[Size]:
    """List the grids' sizes. Only the last step is not a doubling, so any `last` shares the others."""
    sizes = [first]
    while sizes[-1] != last:
        columns, rows = (
            end if end <= now * _LARGEST_STEP else now * 2 for now, end in zip(sizes[-1], last, strict=True)
        )
        sizes.append((columns, rows))
    return sizes


def _refine(
    grids: list[Floats],
    sizes: list[Size],
    cell_side: float,
    sea_level: float,
    seed: int,
    roughness: Floats | float,
    sediment: float,
) -> Work[Floats]:
    """Take the first of `grids` through `sizes`. Any others are the map at those sizes, whose detail stays."""
    height, rng = grids[0], Rng(seed, "detail")
    sides = [cell_side * math.sqrt(sizes[-1][0] * sizes[-1][1] / (across * down)) for across, down in sizes]
    usual = _usual_rise(height, sea_level) / sides[0]
    # A map that is all cliffs, as when its heights are in some other unit, still erodes.
    steepening = max(1, usual * 1.3)
    hollows = dilate((yield from find_pits(height)))
    rough = np.zeros(height.shape, np.float32) + np.asarray(roughness, np.float32)
    for step, (side, finer_side) in enumerate(pairwise(sides)):
        conditions = Conditions(sea_level, P["steep"] * steepening * side, usual * sediment * P["calm"] * side, sediment)
        rough = np.pad((yield from resample(rough, sizes[step])), MARGIN, "edge")
        yield 1
        streams = yield from trace_streams(_extended(height), rough, conditions, rng.word())
        rough = streams.roughness[MARGIN:-MARGIN, MARGIN:-MARGIN] * P["fade"]
        kept = (_extended(grids[step]), grids[step + 1]) if len(grids) > 1 else None
        yield 1
        height = yield from cut_valleys(streams, sizes[step + 1], _CLIFF * steepening * finer_side, kept)
        del streams
        yield from fill_pits(height, sea_level, hollows)
    return height


def _extended(height: Floats) -> Floats:
    """Let a grid's slopes go on into the margin."""
    return np.pad(height, MARGIN, "reflect", reflect_type="odd")


def _usual_rise(height: Floats, sea_level: float) -> float:
    """Estimate the rise over one cell at which half of the land's climbing is done, so plains do not count."""
    stride = max(height.shape) // _SAMPLES + 1
    here, east, south = (
        np.maximum(part[::stride, ::stride], sea_level)
        for part in (height[:-1, :-1], height[:-1, 1:], height[1:, :-1])
    )
    rises = np.sort(np.sqrt(np.square(east - here) + np.square(south - here)), axis=None)
    climbed = np.cumsum(rises, dtype=np.float64)
    return float(rises[np.searchsorted(climbed, climbed[-1] / 2)])
