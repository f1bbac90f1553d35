"""The Ramp tool's edit: an even slope between two points."""

import numpy as np

from earthworks.core.edit import Edit
from earthworks.core.rect import Point, Rect
from earthworks.land.edit.sculpting.brushes import sculpt
from earthworks.land.edit.sculpting.dabs import BrushTip
from earthworks.land.model import CELLS_AT_ONCE, Land


def lay_ramp(
    edit: Edit[Land], tip: BrushTip, ends: tuple[Point, Point], share: float, instead_of: Rect
) -> Rect:
    """Move the ground a `share` of the way to a ramp between `ends`, and return the ramp's bounds.

    An earlier ramp of this edit, within `instead_of`, is taken back.
    """
    land, rect = edit.world, tip.reach(edit.world, ends)
    first, last = (original_height(edit, end) for end in ends)
    run, fall = ((ends[1][axis] - ends[0][axis]) / radius for axis, radius in enumerate(tip.radii(land)))
    for strip in (rect | instead_of).strips(CELLS_AT_ONCE):
        x, z = tip.offsets(land, strip, ends[0])
        along = ((x * run + z * fall) / max(run * run + fall * fall, 1e-9)).clip(0, 1)
        weight = tip.weight(np.hypot(x - along * run, z - along * fall)) * share
        if instead_of & strip and not land.rivers_follow_strokes:
            edit.touch(strip, "water")
            land.water[strip.slices] = edit.original("water", strip)
        height = edit.original("height", strip)
        sculpt(edit, strip, height + (first + (last - first) * along - height) * weight)
    return rect


def original_height(edit: Edit[Land], point: Point) -> float:
    """Return the height that the cell nearest to a point had when the edit began."""
    x, z = (min(max(int(place), 0), side - 1) for place, side in zip(point, edit.world.size, strict=True))
    return float(edit.original("height", Rect(x, z, x + 1, z + 1))[0, 0])
