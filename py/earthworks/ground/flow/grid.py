"""The code of every square of a Ground, kept in step with its pixels in both directions."""

from collections.abc import Callable, Collection, Generator
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Indices, Mask, looked_up, repeat_in_squares
from earthworks.core.rect import NOWHERE, Rect
from earthworks.ground.model import Ground
from earthworks.ground.squares import (
    CODES,
    FIRST_POWDER,
    FIRST_SOLID,
    FLUID_BITS,
    FLUID_NUMBERS,
    FOUR_BYTES,
    IS_POWDER,
    NUMBERS,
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
"""The side, in squares, of the blocks that are read and touched whole."""
_REPORTED = 8
_POWDER_NUMBERS = NUMBERS * IS_POWDER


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
        blocks = self.bounds.divided(_BLOCK)
        self._known = np.zeros((blocks.height, blocks.width), np.bool_)
        self._cells, self._flow = square_words(ground.cells), square_words(ground.flow)
        self.displaced: list[Displaced] = []

    def get(self, rect: Rect) -> Bytes:
        """Return the codes in a rectangle of squares."""
        for block in self._unknown(rect):
            self._known[block.top // _BLOCK, block.left // _BLOCK] = True
            self.codes[block.slices] = FIRST_SOLID
            self._read(block & self.bounds)
        return self.codes[rect.slices]

    def refresh(self, rect: Rect) -> Generator[None, None, Rect]:
        """Read some squares again after their pixels were edited, and return where they differ.

        It yields between blocks.
        """
        if not (unknown := self._unknown(rect)):
            return self._read(rect)
        for block in unknown:
            self.get(block & self.bounds)
            yield
        for block in rect.chunks(_BLOCK):
            if block not in unknown:
                self._read(block & rect)
                yield
        return rect

    def _unknown(self, rect: Rect) -> list[Rect]:
        """List the blocks under a rectangle that have never been read."""
        if 0 not in self._known[rect.divided(_BLOCK).slices].tobytes():
            return []
        return [
            block
            for block in rect.chunks(_BLOCK)
            if not self._known[block.top // _BLOCK, block.left // _BLOCK]
        ]

    def write(self, codes: Bytes, rows: Indices, columns: Indices) -> list[Rect]:
        """Put codes into some squares, and return rectangles of pixels that cover them.

        The pixels of a solid are left to the caller. It runs on every frame of a flow.
        """
        flat, places = self.codes.reshape(-1), rows * self.bounds.width + columns
        powder = (looked_up(IS_POWDER, codes) | looked_up(IS_POWDER, flat[places])).nonzero()[0]
        covering = self._covering(rows, columns, _REPORTED)
        for strip in self._covering(rows, columns, _BLOCK):
            self._touch(strip, ("flow",))
        flat[places] = codes
        self._flow[rows, :, columns] = _words(FLUID_NUMBERS, codes)
        if len(powder):
            rows, columns = rows[powder], columns[powder]
            for strip in self._covering(rows, columns, _BLOCK):
                self._touch(strip, ("cells",))
            self._cells[rows, :, columns] = _words(_POWDER_NUMBERS, codes[powder])
        return covering

    def _covering(self, rows: Indices, columns: Indices, side: int) -> list[Rect]:
        """Cover some squares with `strips_of`, in pixels."""
        _, _, right, bottom = bounds = pixels_of(self.bounds)
        strips = _strips(rows // side, columns // side, side * SIDE)
        return [strip & bounds if strip.right > right or strip.bottom > bottom else strip for strip in strips]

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
        if np.count_nonzero(covered):
            self._touch(area, ("flow",))
            ground.flow[area.slices][repeat_in_squares(solids != 0, SIDE)] &= np.uint8(255 ^ FLUID_BITS)
            self.displaced.append(Displaced(rect, covered, (solids != 0) & (before < FIRST_POWDER)))
        codes = np.where(solids != 0, solids, fluids)
        changed = Rect.of(codes != before)
        before[...] = codes
        return changed.moved(rect.left, rect.top) if changed else NOWHERE

    def _make_powders_whole(self, area: Rect, pixels: Bytes, solids: Bytes) -> tuple[Bytes, Bytes]:
        """Gather the powder of part-filled squares into the fullest of them, to the nearest whole square.

        Return the squares' new solids, and the powders that lay in squares with a solid.
        """
        is_powder = (pixels >= FIRST_POWDER) & (pixels < FIRST_SOLID)
        counts = reduce_squares(np.add, is_powder.view(np.uint8))
        powders, blocked = reduce_squares(np.maximum, pixels * is_powder), solids >= FIRST_SOLID
        partial = (counts != 0) & (counts < SIDE * SIDE)
        if not partial.any() and np.array_equal(powders, reduce_squares(np.minimum, pixels) * (counts != 0)):
            return solids, powders * blocked
        for code in sorted(set(powders[partial].tolist())):
            rows, columns = (partial & (powders == code)).nonzero()
            shares = counts[rows, columns].astype(np.intp)
            emptied = np.argsort(-shares, kind="stable")[(int(shares.sum()) + SIDE * SIDE // 2) // SIDE**2 :]
            powders[rows[emptied], columns[emptied]] = 0
        wanted = repeat_in_squares(powders * ~blocked, SIDE)
        wrong = pixels * is_powder != wanted
        if wrong.any():
            self._touch(area, ("cells",))
            self._ground.cells[area.slices][wrong] = NUMBERS[wanted[wrong]]
        return np.where(blocked, solids, powders), powders * blocked


def _words(numbers: Bytes, codes: Bytes) -> Array:
    """Make the word that fills each row of a square, for each of some codes."""
    return looked_up(numbers, codes).astype(np.uint32)[:, None] * FOUR_BYTES


def blocks_of(rows: Indices, columns: Indices, side: int) -> list[Rect]:
    """List the blocks of a grid that hold some squares, by row and then by column."""
    return [block for strip in strips_of(rows, columns, side) for block in strip.chunks(side)]


def strips_of(rows: Indices, columns: Indices, side: int) -> list[Rect]:
    """Cover some squares with the blocks of a grid, and join the blocks that follow each other in a row."""
    return _strips(rows // side, columns // side, side)


def _strips(down: Indices, across: Indices, side: int) -> list[Rect]:
    """Join the blocks of a grid that follow each other in a row. A block may be listed many times."""
    if not len(down):
        return []
    width = int(across.max()) + 2
    used = np.zeros((int(down.max()) + 1) * width + 1, np.bool_)
    used[1:][down * width + across] = True
    ends = (used[1:] != used[:-1]).nonzero()[0].tolist()
    return [
        Rect(start % width * side, start // width * side, end % width * side, (start // width + 1) * side)
        for start, end in zip(ends[::2], ends[1::2], strict=True)
    ]
