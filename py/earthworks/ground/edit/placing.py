"""Laying turf on earth."""

import numpy as np

from earthworks.core.arrays import Bytes, Floats, Mask, looked_up
from earthworks.core.edit import Edit
from earthworks.core.masks import box_counts
from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.shapes import Shape
from earthworks.ground.materials import GREENS, TURF
from earthworks.ground.model import Ground
from earthworks.ground.topsoil import (
    DEEPEST,
    TAPER,
    Surface,
    earth_behind,
    from_the_top,
    is_soil,
    layers_of,
    numbers_among,
    surface_in,
    topsoil_depths,
    turfed,
)

_RELAID = 8
"""How far from new earth the slope, and so the turf's depth, can change."""


def lay_turf(edit: Edit[Ground], shape: Shape, turf: int = TURF) -> Rect:
    """Lay turf along the top of the earth inside a shape, and return the area that changed."""
    surface = surface_in(edit.world, shape.bounds)
    x, y = (line.astype(np.float32) + 0.5 for line in (surface.columns, surface.rows))
    inside = -shape.distance(x, y)
    # A small brush lays the full depth too.
    steepness = max(1, 4 * TAPER / max(1, min(shape.bounds.width, shape.bounds.height)))
    return _lay_topsoil(edit, surface.only(inside > 0), inside[inside > 0] * steepness, turf)


def turf_over(edit: Edit[Ground], area: Rect, built_mask: Mask) -> Rect:
    """Turf the top of freshly built earth, remove the turf under it, and return the area that changed."""
    if not built_mask.any():
        return NOWHERE
    ground = edit.world
    rows, columns = (built_mask & ~np.pad(built_mask[1:], ((0, 1), (0, 0)))).nonzero()
    stripped = _strip_topsoil(edit, Surface(rows + area.top + 1, columns + area.left))
    near = area.grown(_RELAID)
    surface = surface_in(ground, near)
    places = surface.rows - near.top, surface.columns - near.left
    beside = box_counts(np.pad(built_mask, 2 * _RELAID), _RELAID)[places] > 0
    built = np.pad(built_mask, _RELAID)[places]
    surface = surface.only(built | beside & turfed(ground)[ground.cells[surface]])
    return stripped | _lay_topsoil(edit, surface, np.full(len(surface.rows), TAPER, np.float32))


def _lay_topsoil(edit: Edit[Ground], surface: Surface, inside: Floats, turf: int = TURF) -> Rect:
    """Lay turf and subsoil under a surface. Turf that is there stays, with its plants."""
    ground = edit.world
    places = surface.below(ground, DEEPEST)
    cells = ground.cells[places]
    layers = layers_of(topsoil_depths(ground, surface, inside), DEEPEST, turf)
    green = looked_up(numbers_among(ground, (TURF, *GREENS)), cells)
    laid = from_the_top(is_soil(ground, cells) & (layers != 0)) & ~green & (cells != layers)
    return _write(edit, Surface(*places).only(laid), layers[laid])


def _strip_topsoil(edit: Edit[Ground], surface: Surface) -> Rect:
    """Turn the turf and subsoil under some pixels back into the earth behind them, or else above them."""
    ground = edit.world
    places = surface.below(ground, 2 * DEEPEST)  # generated topsoil can be deeper
    stripped = from_the_top(looked_up(turfed(ground), ground.cells[places]))
    earth = earth_behind(ground.wall[places], ground.cells[surface.rows - 1, surface.columns])
    return _write(edit, Surface(*places).only(stripped), earth[stripped])


def _write(edit: Edit[Ground], pixels: Surface, numbers: Bytes) -> Rect:
    """Write new topsoil or earth into some cells, which are no longer burnt, and return their bounds."""
    ground = edit.world
    if area := pixels.bounds(ground, 1):
        edit.touch(area, "cells", "scorch")
        ground.cells[pixels], ground.scorch[pixels] = numbers, 0
    return area
