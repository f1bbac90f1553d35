"""What a tool lays in the cells that it covers: a kind, a stamp, random tiles or nothing."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from earthworks.core.arrays import Array, indices, looked_up
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.core.rng import chance_at
from earthworks.land.edit.content import built_in_kind
from earthworks.land.edit.painting.patches import Cell, Patch
from earthworks.land.edit.painting.surfaces import Surface
from earthworks.land.kinds.built_in import BUILT_IN
from earthworks.land.kinds.kind import Kind
from earthworks.land.model import LARGEST, Land


@dataclass(frozen=True, eq=False)
class Ink(ABC):
    """Gives the values to store in a surface."""

    surface: Surface

    @abstractmethod
    def values(self, edit: Edit[Land], patch: Patch, old: Array) -> Array:
        """Return the values for a patch's rectangle, which now holds `old`. Only its cells are written."""


class Eraser(Ink):
    """Removes paint or tiles."""

    def values(self, edit: Edit[Land], patch: Patch, old: Array) -> Array:
        return self.surface.erased(edit, patch.rect)


@dataclass(frozen=True, eq=False)
class KindInk(Ink):
    """Paints a kind, or its bridge where there is water or a bridge. Either joins the table if it must."""

    kind: Kind

    def values(self, edit: Edit[Land], patch: Patch, old: Array) -> Array:
        kind = self.kind
        paint = np.full(old.shape, kind.number or built_in_kind(edit, kind.name).number, np.uint8)
        if kind.over_water in BUILT_IN:
            table, under = (
                edit.world.content.kinds,
                np.where(old, old, edit.world.natural_kinds(patch.rect.slices)),
            )
            if (wet := looked_up(table.wet | table.bridges, under) & patch.mask).any():
                paint[wet] = built_in_kind(edit, kind.over_water).number
        return paint


@dataclass(frozen=True, eq=False)
class TileInk(Ink):
    """Lays tiles. Where it has none, the tile that is there stays."""

    @abstractmethod
    def gids(self, rect: Rect) -> Array: ...

    def values(self, edit: Edit[Land], patch: Patch, old: Array) -> Array:
        gids = self.gids(patch.rect)
        return np.where(gids, gids, old)


@dataclass(frozen=True, eq=False)
class StampInk(TileInk):
    """Repeats a block of tiles, one copy of which has its top left corner at `origin`."""

    stamp: Array
    origin: Cell

    def gids(self, rect: Rect) -> Array:
        rows = (indices(rect.top, rect.bottom) - self.origin[1]) % self.stamp.shape[0]
        columns = (indices(rect.left, rect.right) - self.origin[0]) % self.stamp.shape[1]
        gids: Array = self.stamp.take(rows, axis=0).take(columns, axis=1)
        return gids


@dataclass(frozen=True, eq=False)
class RandomInk(TileInk):
    """Gives each cell one of some tiles, by their weights. A cell's tile depends only on the seed."""

    weights: dict[int, float]
    seed: int

    def gids(self, rect: Rect) -> Array:
        weights = {gid: weight for gid, weight in self.weights.items() if weight}
        weights = weights or dict.fromkeys(self.weights, 1)
        ends = np.array(list(weights.values()), np.float32).cumsum()
        places = indices(rect.top, rect.bottom)[:, None] * LARGEST + indices(rect.left, rect.right)
        picked = ends.searchsorted(chance_at(self.seed, places) * ends[-1], "right").clip(0, len(ends) - 1)
        gids: Array = np.array(list(weights), np.uint32)[picked]
        return gids


def lay(edit: Edit[Land], patch: Patch, ink: Ink, instead_of: Patch | None = None) -> None:
    """Write an ink into the cells of a patch.

    `instead_of` is a patch that this edit covered before, and that goes back to how it was.
    """
    if instead_of:
        ink.surface.take_back(edit)
    if rect := patch.rect | instead_of.rect if instead_of else patch.rect:
        values = ink.surface.original(edit, rect) if instead_of else ink.surface.stored(edit.world, rect)
        if patch.rect:
            part = values[patch.rect.within(rect)]
            np.copyto(part, ink.values(edit, patch, part), where=patch.mask)
        ink.surface.write(edit, rect, values)
        ink.surface.follow(edit, patch)
