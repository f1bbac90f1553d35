"""Turns the squares of solids that a reaction made or removed into pixels, with a rounded edge."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from earthworks.core.arrays import Array, Bytes, Mask, indices, looked_up
from earthworks.core.components import connected_to
from earthworks.core.edit import Edit
from earthworks.core.masks import window
from earthworks.core.rect import Rect
from earthworks.ground.flow.grid import strips_of
from earthworks.ground.model import Ground
from earthworks.ground.patterns import pattern_of
from earthworks.ground.squares import FIRST_SOLID, FOUR_BYTES, MATERIAL_OF, SIDE, pixels_of

_STRIP = 16
_MOSTLY = 0.66 * (2 * SIDE + 1) ** 2
_PEBBLE = np.array([[0, 1, 1, 0], [1, 1, 1, 1], [1, 1, 1, 1], [0, 1, 1, 0]], np.bool_)


def reshape(edit: Edit[Ground], rect: Rect, before: Bytes, grid: Bytes) -> Iterator[None]:
    """Make the solids in a rectangle of squares agree with the world's grid, which had `before` there.

    It yields between strips.
    """
    after = grid[rect.slices]
    changed = before != after
    rows, columns = np.divmod(changed.reshape(-1).nonzero()[0], rect.width)
    solid = np.maximum(before[rows, columns], after[rows, columns]) >= FIRST_SOLID
    changed[rows, columns] = solid
    for strip in strips_of(rows[solid] + rect.top, columns[solid] + rect.left, _STRIP):
        strip &= rect
        part = Rect.of(changed[strip.within(rect)]).moved(strip.left, strip.top).grown(1) & rect
        _reshape_part(edit, part, before[part.within(rect)], grid)
        yield


def _reshape_part(edit: Edit[Ground], rect: Rect, before: Bytes, grid: Bytes) -> None:
    """Remove and add the pixels of some squares.

    The edge follows a blur of the solid squares. It stays inside them, so no other square is closed.
    """
    ground, area, after = edit.world, pixels_of(rect), grid[rect.slices]
    solid = window(grid, *rect.grown(1)) >= FIRST_SOLID
    mostly, changed = _mostly(solid), before != after
    edit.touch(area, "cells", "scorch")
    cells = ground.cells[area.slices]
    for code in _solids_in(before[changed]):
        gone = changed & (before == code)
        near = _near(gone)
        removed = _in_pixels(gone) | (near & ~mostly)
        own = looked_up(ground.cell_codes, cells) == code
        removed &= own
        # Its last pixels in a square that it shares would be left as a lining. None goes through a wall.
        shared = own & near & _in_pixels(after > code)
        if shared.any():
            removed = connected_to(removed | shared, removed)
        cells[removed] = ground.scorch[area.slices][removed] = 0
    for code in _solids_in(after[changed]):
        new = changed & (after == code)
        added = _near(new) & mostly & _in_pixels(solid[1:-1, 1:-1])
        added |= _in_pixels(new) & np.tile(_PEBBLE, new.shape)
        np.copyto(cells, pattern_of(MATERIAL_OF[code], area), where=added & (cells == 0))


def _solids_in(codes: Bytes) -> list[int]:
    return sorted({code for code in codes.tolist() if code >= FIRST_SOLID})


def _near(squares: Mask) -> Mask:
    """Mask the pixels of some squares and of their eight neighbours."""
    tall = squares.copy()
    tall[1:] |= squares[:-1]
    tall[:-1] |= squares[1:]
    wide = tall.copy()
    wide[:, 1:] |= tall[:, :-1]
    wide[:, :-1] |= tall[:, 1:]
    return _in_pixels(wide)


def _in_pixels(squares: Mask) -> Mask:
    """Mask the pixels of some squares."""
    pixels: Mask = np.multiply(squares, FOUR_BYTES, order="C").view(np.bool_).repeat(SIDE, axis=0)
    return pixels


def _mostly(solid: Mask) -> Mask:
    """Mask the pixels around which most are solid, given the solid squares with a border of one."""
    flags = solid.astype(np.intp)
    threes = flags[:, :-2] + 2 * flags[:, 1:-1] + 4 * flags[:, 2:]
    stamps = _blur_stamps()[threes[:-2] + 8 * threes[1:-1] + 64 * threes[2:]]
    rows = np.ascontiguousarray(stamps.transpose(0, 2, 1))
    return rows.view(np.bool_).reshape(len(rows) * SIDE, -1)


@cache
def _blur_stamps() -> Array:
    """Tabulate `_mostly` for the middle of every three by three squares, as a word for each row of pixels.

    The blur is a box that reaches one square from a pixel.
    """
    solid = (indices(0, 512)[:, None] >> indices(0, 9) & 1).reshape(-1, 3, 1, 3, 1)
    shares = np.array([SIDE - indices(0, SIDE), np.full(SIDE, SIDE), 1 + indices(0, SIDE)], np.intp)
    counts = (solid * shares[:, :, None, None] * shares).sum(axis=(1, 3), dtype=np.intp)
    stamps: Array = (counts > _MOSTLY).view(np.uint32)[:, :, 0]
    return stamps
