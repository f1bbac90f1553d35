"""Gives heights the gullies, spurs and valley floors of every scale, on a series of ever finer grids.

Streams are traced on each grid, and their valleys are drawn on the next. It is exact on every machine.
"""

import math

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.rect import Size
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.land.erosion.pits import fill_pits, find_pits
from earthworks.land.erosion.streams import Conditions, trace_streams
from earthworks.land.erosion.valleys import MARGIN, cut_valleys, extended
from earthworks.land.grids.filters import dilate
from earthworks.land.grids.resampling import resample
from earthworks.land.grids.strips import size_of

_LARGEST_STEP = 2.5
_STEEP, _CLIFF = 0.9, 1.3
"""The slope on which gullies grow shallow, and how many times as steep their sides may be."""
_FADE = 0.9
"""How deep each step's gullies are for their width, against the last step's."""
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
    height = coarse.astype(np.float32)
    refiner = Refiner(height, size, cell_side, sea_level, seed, sediment)
    rough = np.zeros(height.shape, np.float32) + np.asarray(roughness, np.float32)
    hollows = dilate((yield from find_pits(height)))
    for step, finer in enumerate(doublings(size_of(height), size)[1:]):
        rough = yield from resample(rough, size_of(height))
        height = yield from refiner.refine(height, rough, finer)
        # Later, a hollow of the coarse grid is so wide that filling only flattens its bottom.
        yield from fill_pits(height, sea_level, hollows & (step < 2))
    return height


def doublings(first: Size, last: Size) -> list[Size]:
    """List the grids' sizes. Only the last step is not a doubling, so any `last` shares the others."""
    sizes = [first]
    while sizes[-1] != last:
        columns, rows = (
            end if end <= now * _LARGEST_STEP else now * 2 for now, end in zip(sizes[-1], last, strict=True)
        )
        sizes.append((columns, rows))
    return sizes


class Refiner:
    """Takes a map in steps from its `coarsest` grid to `size`, whose cells are `cell_side` metres."""

    def __init__(
        self, coarsest: Floats, size: Size, cell_side: float, sea_level: float, seed: int, sediment: float
    ) -> None:
        self._breadth = cell_side * math.sqrt(size[0] * size[1])
        self._rng, self._rock = Rng(seed, "detail"), np.ones_like(coarsest)
        self._sea_level, self._sediment = sea_level, sediment
        self._usual_slope = _usual_rise(coarsest, sea_level) / self._cell_side(size_of(coarsest))

    def refine(self, height: Floats, roughness: Floats, size: Size) -> Work[Floats]:
        """Enlarge heights by one step to `size`, with the valleys of the streams that they carry."""
        side = self._cell_side(size_of(height))
        # A map that is all cliffs, as when its heights are in some other unit, still erodes.
        steep = max(_STEEP, self._usual_slope)
        gentle = self._usual_slope * self._sediment * (0.2 + self._sediment / 2)
        conditions = Conditions(self._sea_level, steep * side, gentle * side, self._sediment)
        rock = yield from resample(self._rock, size_of(height))
        rock, roughness = (np.pad(grid, MARGIN, "edge") for grid in (rock, roughness))
        yield 1
        height = extended(height)
        streams = yield from trace_streams(height, roughness, rock, conditions, self._rng.word())
        self._rock = streams.rock[MARGIN:-MARGIN, MARGIN:-MARGIN] * _FADE
        return (yield from cut_valleys(height, streams, size, steep * _CLIFF * self._cell_side(size)))

    def _cell_side(self, size: Size) -> float:
        return self._breadth / math.sqrt(size[0] * size[1])


def _usual_rise(height: Floats, sea_level: float) -> float:
    """Estimate the rise over one cell at which half of all climbing is done, so plains do not count."""
    stride = max(height.shape) // _SAMPLES + 1
    here, east, south = (
        np.maximum(part[::stride, ::stride], sea_level)
        for part in (height[:-1, :-1], height[:-1, 1:], height[1:, :-1])
    )
    rises = np.sort(np.sqrt(np.square(east - here) + np.square(south - here)), axis=None)
    climbed = np.cumsum(rises, dtype=np.float64)
    return float(rises[np.searchsorted(climbed, climbed[-1] / 2)])
