"""Flood fill: finds the cells of one kind or tile that join along their sides."""

import numpy as np

from earthworks.core.components import connected_component
from earthworks.core.rect import Rect
from earthworks.land.edit.painting.patches import Cell, Patch, spanned
from earthworks.land.edit.painting.surfaces import Surface
from earthworks.land.model import CELLS_AT_ONCE, LARGEST, Land

_REACHES = (48, LARGEST)  # a pond on a large map is found without looking at all of it


def region(land: Land, surface: Surface, cell: Cell, within: Rect) -> Patch:
    """Find the cells that the bucket fills from `cell`, staying inside `within`."""
    value = surface.shown(land, spanned(cell, cell))[0, 0]
    for reach in _REACHES:
        window = Rect.around(*cell, reach) & within
        alike = np.empty((window.height, window.width), np.bool_)
        for strip in window.strips(CELLS_AT_ONCE):
            alike[strip.within(window)] = surface.shown(land, strip) == value
        mask = connected_component(alike, cell[0] - window.left, cell[1] - window.top)
        found = Rect.of(mask).moved(window.left, window.top)
        if (beside := found.grown(1) & within) & window == beside:
            break
    return Patch(found, mask[found.within(window)])
