"""The code of every square of a Ground, kept in step with its pixels in both directions."""

from collections.abc import Callable, Collection
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Bytes, Indices, Mask, looked_up, repeat_in_squares
from earthworks.core.rect import NOWHERE, Rect
from earthworks.ground.model import Ground
from earthworks.ground.squares import (
    CODES,
    FIRST_POWDER,
    FIRST_SOLID,
    FLUID_BITS,
    MATERIAL_OF,
    SIDE,
    fluid_codes,
    pixels_of,
    reduce_squares,
    square_words,
    whole_squares,
)

Touch = Callable[[Rect, Collection[str]], object]
"""Hears which part of which layers is about to be written."""

_BLOCK = 32
"""The side, in squares, of the blocks that are read and reported whole."""
_EVERY_BYTE = 0x01010101
_NUMBERS = np.array([MATERIAL_OF[code].number if code in MATERIAL_OF else 0 for code in range(256)], np.uint8)


class Displaced(NamedTuple):
    """The liquids and powders that lay in a rectangle's squares when those became solid."""

    rect: Rect
    codes: Bytes
    closed: Mask
    """All the squares that became solid."""


class Grid:
    """Reads a Ground's squares when they are first wanted, and writes changed ones into its pixels."""

    def __init__(self, ground: Ground, touch: Touch, *, inert: bool) -> None:
        """If `inert`, powders count as earth."""
        codes = ground.cell_codes
        self._cell_codes = np.where(
            inert & (codes != 0) & (codes < FIRST_SOLID), np.uint8(CODES["earth"]), codes
        )
        self._ground, self._touch = ground, touch
        self.bounds = whole_squares(ground.bounds)
        self.codes: Bytes = np.zeros((self.bounds.height, self.bounds.width), np.uint8)
        self._known: set[Rect] = set()
        self._cells, self._flow = square_words(ground.cells), square_words(ground.flow)
        self.displaced: list[Displaced] = []

    def get(self, rect: Rect) -> Bytes:
        """Return the codes in a rectangle of squares."""
        for block in rect.chunks(_BLOCK):
            if block not in self._known:
                self._known.add(block)
                self.codes[block.slices] = FIRST_SOLID
                self._read(block & self.bounds)
        return self.codes[rect.slices]

    def refresh(self, rect: Rect) -> Rect:
        """Read some squares again after their pixels were edited, and return where they differ."""
        if all(block in self._known for block in rect.chunks(_BLOCK)):
            return self._read(rect)
        known = [block & rect for block in rect.chunks(_BLOCK) if block in self._known]
        self.get(rect)
        for part in known:
            self._read(part)
        return rect

    def write(self, code: int, rows: Indices, columns: Indices) -> None:
        """Put one code into some squares. The pixels of a solid are left to the caller."""
        before = self.codes[rows, columns]
        is_powder = FIRST_POWDER <= code < FIRST_SOLID
        powder = (before >= FIRST_POWDER) & (before < FIRST_SOLID)
        in_cells = is_powder or bool(powder.any())
        for block in blocks_of(rows, columns, _BLOCK):
            self._touch(pixels_of(block & self.bounds), ("flow", "cells") if in_cells else ("flow",))
        self.codes[rows, columns] = code
        word = int(_NUMBERS[code]) * _EVERY_BYTE
        self._flow[rows, :, columns] = word if code < FIRST_POWDER else 0
        if is_powder:
            self._cells[rows, :, columns] = word
        elif in_cells:
            self._cells[rows[powder], :, columns[powder]] = 0

    def _read(self, rect: Rect) -> Rect:
        """Read some squares, clear whatever lies under a solid, and return where the codes changed."""
        ground, area = self._ground, pixels_of(rect)
        pixels = looked_up(self._cell_codes, ground.cells[area.slices])
        solids, fluids = reduce_squares(np.maximum, pixels), fluid_codes(ground.flow[area.slices])
        covered = fluids * (solids != 0)
        present = pixels.tobytes()
        if any(code in present for code in range(FIRST_POWDER, FIRST_SOLID)):
            solids, buried = self._make_powders_whole(area, pixels, solids)
            covered = np.maximum(fluids * (solids != 0), buried)
        before = self.codes[rect.slices]
        if covered.any():
            self._touch(area, ("flow",))
            ground.flow[area.slices][repeat_in_squares(solids != 0, SIDE)] &= np.uint8(255 ^ FLUID_BITS)
            self.displaced.append(Displaced(rect, covered, (solids != 0) & (before < FIRST_POWDER)))
        codes = np.where(solids != 0, solids, fluids)
        changed = Rect.of(codes != before)
        before[...] = codes
        return changed.moved(rect.left, rect.top) if changed else NOWHERE

    def _make_powders_whole(self, area: Rect, pixels: Bytes, solids: Bytes) -> tuple[Bytes, Bytes]:
        """Fill each square that is at least half powder, and clear the rest of it.

        Return the squares' new solids, and the powders that lay in squares with a solid.
        """
        is_powder = (pixels >= FIRST_POWDER) & (pixels < FIRST_SOLID)
        half = reduce_squares(np.add, is_powder.view(np.uint8)) * 2 >= SIDE * SIDE
        powders, blocked = reduce_squares(np.maximum, pixels * is_powder) * half, solids >= FIRST_SOLID
        wanted = repeat_in_squares(powders * ~blocked, SIDE)
        wrong = pixels * is_powder != wanted
        if wrong.any():
            self._touch(area, ("cells",))
            self._ground.cells[area.slices][wrong] = _NUMBERS[wanted[wrong]]
        return np.where(blocked, solids, powders), powders * blocked


def blocks_of(rows: Indices, columns: Indices, side: int) -> list[Rect]:
    """List the blocks of a grid that hold some squares, by row and then by column."""
    found = sorted(set((rows // side << 12 | columns // side).tolist()))
    corners = (((block & 4095) * side, (block >> 12) * side) for block in found)
    return [Rect(left, top, left + side, top + side) for left, top in corners]
