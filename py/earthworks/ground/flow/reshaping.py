"""Turns the squares of solids that a reaction made or removed into pixels, with a rounded edge."""

import numpy as np

from earthworks.core.arrays import Bytes, Mask, looked_up, repeat_in_squares
from earthworks.core.components import connected_to
from earthworks.core.edit import Edit
from earthworks.core.masks import box_counts, window
from earthworks.core.rect import Rect
from earthworks.ground.flow.grid import strips_of
from earthworks.ground.model import Ground
from earthworks.ground.patterns import pattern_of
from earthworks.ground.squares import FIRST_SOLID, MATERIAL_OF, SIDE, pixels_of

_STRIP, _BLUR = 16, 4
_MOSTLY = 0.66 * (2 * _BLUR + 1) ** 2
_PEBBLE = np.array([[0, 1, 1, 0], [1, 1, 1, 1], [1, 1, 1, 1], [0, 1, 1, 0]], np.bool_)


def reshape(edit: Edit[Ground], rect: Rect, before: Bytes, grid: Bytes) -> None:
    """Make the solids in a rectangle of squares agree with the world's grid, which had `before` there."""
    after = grid[rect.slices]
    changed = before != after
    places = changed.reshape(-1).nonzero()[0]
    rows, columns = np.divmod(places, rect.width)
    solid = np.maximum(before[rows, columns], after[rows, columns]) >= FIRST_SOLID
    changed[rows, columns] = solid
    for strip in strips_of(rows[solid] + rect.top, columns[solid] + rect.left, _STRIP):
        strip &= rect
        part = Rect.of(changed[strip.within(rect)]).moved(strip.left, strip.top).grown(1) & rect
        _reshape_part(edit, part, before[part.within(rect)], grid)


def _reshape_part(edit: Edit[Ground], rect: Rect, before: Bytes, grid: Bytes) -> None:
    """Remove and add the pixels of some squares.

    The edge follows a blur of the solid squares. It stays inside them, so no other square is closed.
    """
    ground, area, after = edit.world, pixels_of(rect), grid[rect.slices]
    solid = window(grid, *rect.grown(1)) >= FIRST_SOLID
    mostly = box_counts(repeat_in_squares(solid, SIDE), _BLUR) > _MOSTLY
    changed = before != after
    edit.touch(area, "cells", "scorch")
    cells = ground.cells[area.slices]
    for code in _solids_in(before[changed]):
        gone = changed & (before == code)
        removed = repeat_in_squares(gone, SIDE) | (_near(gone) & ~mostly)
        own = looked_up(ground.cell_codes, cells) == code
        removed &= own
        # Its last pixels in a square that it shares would be left as a lining. None goes through a wall.
        shared = own & _near(gone) & repeat_in_squares(after > code, SIDE)
        if shared.any():
            removed = connected_to(removed | shared, removed)
        cells[removed] = ground.scorch[area.slices][removed] = 0
    for code in _solids_in(after[changed]):
        new = changed & (after == code)
        added = _near(new) & mostly & repeat_in_squares(solid[1:-1, 1:-1], SIDE)
        added |= repeat_in_squares(new, SIDE) & np.tile(_PEBBLE, new.shape)
        np.copyto(cells, pattern_of(MATERIAL_OF[code], area), where=added & (cells == 0))


def _solids_in(codes: Bytes) -> list[int]:
    return sorted({code for code in codes.tolist() if code >= FIRST_SOLID})


def _near(squares: Mask) -> Mask:
    """Mask the pixels of some squares and of their eight neighbours."""
    return repeat_in_squares(box_counts(np.pad(squares, 1), 1) > 0, SIDE)
