"""Where Tiles opens a new island, whose cells are too small to paint when all of it shows."""

import math

from earthworks.core.rect import Point
from earthworks.land.generators import DEFAULT
from earthworks.land.kinds.natural import FOREST, GRASS, SAND, WATER
from earthworks.land.model import Land

_FIRST_SEED, _FIRST_BAY = 1, (40, 68)
_STRIDE = 4  # cells between samples
_ACROSS, _DOWN = 10, 6  # samples to each side of the middle, which is about what a window shows


def opening_place(land: Land) -> Point | None:
    """Return a coast with sea, beach, grass and woods, or None for a map that New would not have made."""
    origin = land.origin
    if not origin or (origin.generator, origin.version, land.size) != (
        DEFAULT.name,
        DEFAULT.version,
        DEFAULT.size,
    ):
        return None
    if origin.seed == _FIRST_SEED:
        return _FIRST_BAY
    sample = land.kinds((slice(None, None, _STRIDE),) * 2)
    masks = [sample == kind for kind in (WATER, SAND, GRASS, FOREST)]

    def variety(middle: tuple[int, int]) -> int:
        x, y = middle
        # The inner part only, as panels cover the rest.
        part = slice(y - _DOWN // 2, y + _DOWN // 2), slice(x - _ACROSS // 2, x + _ACROSS // 2)
        return math.prod(int(mask[part].sum()) + 1 for mask in masks)

    rows, columns = sample.shape
    middles = [(x, y) for y in range(_DOWN, rows - _DOWN, 2) for x in range(_ACROSS, columns - _ACROSS, 2)]
    x, y = max(middles, key=variety)
    return x * _STRIDE, y * _STRIDE
