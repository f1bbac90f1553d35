"""A copy of part of a Ground, in which pieces are moved before it is written back."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Mask, any_among, looked_up
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.ground.flow.grid import Grid
from earthworks.ground.flow.pieces.marks import SHIFT
from earthworks.ground.flow.pieces.runs import EVERY_BYTE, WORD, Runs
from earthworks.ground.model import Ground
from earthworks.ground.squares import (
    FIRST_SOLID,
    FLUID_BITS,
    IS_LIQUID,
    IS_POWDER,
    SIDE,
)

_FLUID_WORD = EVERY_BYTE * np.uint64(FLUID_BITS)


class Patch:
    """The layers and the squares of an area, in whole words. What lies outside the world is solid."""

    def __init__(self, ground: Ground, grid: Grid, area: Rect) -> None:
        self.ground, self.grid = ground, grid
        self.area = (area & ground.bounds._replace(bottom=area.bottom)).divided(WORD).scaled(WORD)
        self.shape = self.area.height, self.area.width
        self.floor = ground.bounds.bottom - self.area.top
        """The row under the world."""
        self.cells, self.flow = self._copy(ground.cells, 1), self._copy(ground.flow)
        self.wall, self.scorch = self._copy(ground.wall), self._copy(ground.scorch)
        self.has_scorch = bool(np.count_nonzero(self.scorch))
        self.squares = self.area.divided(SIDE)
        self.codes = codes_in(grid, self.squares)
        self.has_liquid = any_among(IS_LIQUID, self.codes)
        self.has_powder = any_among(IS_POWDER, self.codes)

    @property
    def has_marks(self) -> bool:
        return bool(np.bitwise_or.reduce(words(self.flow), axis=None) & ~_FLUID_WORD)

    def again(self) -> "Patch":
        """Make a fresh copy of the same area."""
        return Patch(self.ground, self.grid, self.area)

    def mark(self, runs: Runs, gears: Array) -> None:
        """Replace all the marks."""
        flow = words(self.flow)
        flow &= _FLUID_WORD
        flow |= words(runs.paint(self.shape, gears << SHIFT))

    def is_powder(self, cells: Bytes) -> Mask:
        return looked_up(IS_POWDER[self.ground.cell_codes], cells)

    def _copy(self, layer: Bytes, outside: int = 0) -> Bytes:
        if (inside := self.area & self.ground.bounds) == self.area:
            return layer[inside.slices].copy()
        copy = np.full(self.shape, outside, np.uint8)
        copy[inside.within(self.area)] = layer[inside.slices]
        return copy


class Change(NamedTuple):
    """A rectangle of the world in which some layers of a patch differ from the Ground's."""

    rect: Rect
    layers: list[str]
    patch: Patch

    def write(self, edit: Edit[Ground]) -> None:
        if rect := self.rect & edit.world.bounds:
            edit.touch(rect, *self.layers)
            for name in self.layers:
                edit.world.layers[name][rect.slices] = getattr(self.patch, name)[rect.within(self.patch.area)]


def codes_in(grid: Grid, squares: Rect) -> Bytes:
    """Copy the codes in a rectangle of squares, which may reach outside the world."""
    codes = np.full((squares.height, squares.width), FIRST_SOLID, np.uint8)
    if inside := squares & grid.bounds:
        codes[inside.within(squares)] = grid.get(inside)
    return codes


def words(pixels: Bytes | Mask) -> Array:
    """View a grid as words of eight pixels. Its width must be a multiple of that."""
    return pixels.view(np.uint64)
