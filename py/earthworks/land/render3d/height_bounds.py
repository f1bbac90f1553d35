"""The lowest and highest that each patch of a Land can be, so that drawing can skip most patches."""

import numpy as np

from earthworks.core.arrays import Array, Floats, indices
from earthworks.core.rect import NOWHERE, Rect
from earthworks.land.grids.filters import dilate
from earthworks.land.model import Land
from earthworks.land.surface import LIFT

PATCH = 16
"""The side of a patch, in cells."""


class HeightBounds:
    """A cache of each patch's range of heights, which recomputes only what has been invalidated."""

    def __init__(self, land: Land) -> None:
        self._land, self._stale = land, land.bounds
        patches = land.bounds.divided(PATCH)
        self._low, self._high = np.zeros((2, patches.height, patches.width), np.float32)
        self._grids: tuple[Floats, Floats] | None = None
        self._overall = 0.0, 0.0

    def invalidate(self, rect: Rect) -> None:
        self._stale |= rect

    @property
    def overall(self) -> tuple[float, float]:
        """The lowest and highest that any surface of the Land can be."""
        self._refresh()
        return self._overall

    @property
    def grids(self) -> tuple[Floats, Floats]:
        """The lowest and the highest height of each patch.

        A patch's neighbours count too, since the mesh between belongs to both.
        """
        self._refresh()
        if not self._grids:
            both = dilate(np.stack((-self._low, self._high), axis=-1))
            self._grids = -both[..., 0], both[..., 1]
        return self._grids

    def _refresh(self) -> None:
        if not self._stale:
            return
        land, patches = self._land, self._stale.divided(PATCH)
        cells, lift = patches.scaled(PATCH).slices, land.climate.span * LIFT
        highest = (
            pool_squares(np.maximum, land.height[cells]) + pool_squares(np.maximum, land.water[cells]) / 100
        )
        self._low[patches.slices] = pool_squares(np.minimum, land.height[cells]) - lift
        self._high[patches.slices] = np.maximum(highest, land.climate.sea_level + lift)
        self._overall = float(self._low.min()), float(self._high.max())
        self._stale, self._grids = NOWHERE, None


def pool_squares(extreme: np.ufunc, cells: Array, side: int = PATCH) -> Array:
    """Take the `np.minimum` or `np.maximum` of each square of `side` cells."""
    rows, columns = (indices(0, length)[::side] for length in cells.shape)
    found: Array = extreme.reduceat(extreme.reduceat(cells, columns, axis=1), rows, axis=0)
    return found
