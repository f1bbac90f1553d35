"""The input of a sculpting brush, and the function that writes the heights that it returns."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.land.edit.sculpting.dabs import BrushNoise
from earthworks.land.model import Land
from earthworks.land.render3d.projection import cells_per_metre

_FLOOD_DEPTH = 0.02  # of the span
_FILM = 30  # centimetres


class BrushContext(NamedTuple):
    """What a brush gets for one application: the cells that it covers, and how much each receives."""

    edit: Edit[Land]
    rect: Rect
    amount: Floats
    """How much each cell receives, in seconds under the brush's middle at the default strength."""
    radius: float
    level: float
    """The height at which the stroke began."""
    noise: BrushNoise

    @property
    def land(self) -> Land:
        return self.edit.world

    @property
    def height(self) -> Floats:
        return self.land.height[self.rect.slices]

    @property
    def climb(self) -> float:
        """The metres that look as high as the brush is wide, so that any size makes the same slopes."""
        return self.radius / cells_per_metre(self.land)

    def towards(self, goal: Floats | float, rate: float) -> Floats:
        """Return the heights moved exponentially towards a goal, by each cell's amount times `rate`."""
        nearer: Floats = self.height + (goal - self.height) * (1 - np.exp(self.amount * -rate))
        return nearer


Brush = Callable[[BrushContext], Floats]
"""Returns the new heights of the context's `rect`."""


def sculpt(edit: Edit[Land], rect: Rect, heights: Floats) -> None:
    """Write new heights into a rectangle of the Land.

    Fresh water rides on small changes, and runs off ground that rises out of it.
    """
    land, cells = edit.world, rect.slices
    if (water := land.water[cells]).any():
        edit.touch(rect, "water")
        if land.rivers_follow_strokes:
            # Until the water is found again, a lake keeps its level and a river does not blink.
            rise = np.maximum(heights - land.height[cells], 0)
            water[...] = np.maximum(water - rise * 100, np.minimum(water, _FILM))
        else:
            rise = heights - edit.original("height", rect)
            water *= rise < water / np.float32(100) + land.climate.span * _FLOOD_DEPTH
    edit.touch(rect, "height")
    land.height[cells] = _limited(land, land.height[cells], heights)


def _limited(land: Land, old: Floats, new: Floats) -> Floats:
    """Sculpting stops a span past the climate's ends, unless the land was already there."""
    climate = land.climate
    lowest, highest = climate.lowest - climate.span, climate.highest + climate.span
    if lowest <= new.min() and new.max() <= highest:
        return new
    return new.clip(np.minimum(old, lowest), np.maximum(old, highest))
