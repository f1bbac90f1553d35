"""A rectangle of tiles that can be lifted, turned and put down elsewhere."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Bytes, Mask
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.land.edit.painting.paint import rewrite
from earthworks.land.kinds.natural import NATURAL, UNPAINTED, WATER
from earthworks.land.model import Land


class Piece(NamedTuple):
    """The kinds of a copied rectangle of cells."""

    kinds: Bytes
    painted: Mask
    """Which cells were painted. The others need no paint where the land already has their kind."""

    @staticmethod
    def of(land: Land, rect: Rect) -> "Piece":
        return Piece(land.kinds(rect.slices), land.paint[rect.slices] != UNPAINTED)

    def flipped(self, axis: int) -> "Piece":
        return Piece(np.flip(self.kinds, axis), np.flip(self.painted, axis))

    def turned(self) -> "Piece":
        """Rotate the piece a quarter turn clockwise."""
        return Piece(np.rot90(self.kinds, -1), np.rot90(self.painted, -1))


class Selection(NamedTuple):
    """A selected rectangle, which floats once it has been moved or pasted.

    Its piece is always written into the map. It remembers what that hides, to give it back on a move.
    """

    rect: Rect
    """Where the selection is. It may overhang the map once it floats."""
    floating: Piece | None = None
    hidden: Bytes | None = None
    """The paint under the part that lies on the map."""

    def piece(self, land: Land) -> Piece:
        return self.floating or Piece.of(land, self.rect)

    def clear(self, edit: Edit[Land]) -> None:
        """Take the piece off the map, and restore what lies beneath it."""
        if rect := self.rect & edit.world.bounds:
            rewrite(edit, rect, self._beneath(edit.world))

    def moved(self, edit: Edit[Land], left: int, top: int, piece: Piece | None = None) -> "Selection":
        """Move the piece to a new corner, or put `piece` there in its place, and return the new selection."""
        piece = piece or self.piece(edit.world)
        self.clear(edit)
        return put_down(edit, piece, left, top)

    def _beneath(self, land: Land) -> Bytes:
        """Return the paint that the piece hides or, where it was cut out, the commonest kind around it."""
        if self.hidden is not None:
            return self.hidden
        around = self.rect.grown(1) & land.bounds
        ring = np.ones((around.height, around.width), np.bool_)
        ring[self.rect.within(around)] = False
        rows, columns = ring.nonzero()
        neighbours = land.kinds((rows + around.top, columns + around.left))
        kind = np.uint8(max((WATER, *NATURAL), key=lambda kind: int((neighbours == kind).sum())))
        return np.where(land.natural_kinds(self.rect.slices) == kind, np.uint8(UNPAINTED), kind)


def put_down(edit: Edit[Land], piece: Piece, left: int, top: int) -> Selection:
    """Write a piece into the map at this corner, and return it as a floating selection."""
    land, (height, width) = edit.world, piece.kinds.shape
    rect = Rect(left, top, left + width, top + height)
    shared = rect & land.bounds
    hidden = land.paint[shared.slices].copy()
    if shared:
        kinds, painted = (layer[shared.within(rect)] for layer in piece)
        needed = painted | (land.natural_kinds(shared.slices) != kinds)
        rewrite(edit, shared, np.where(needed, kinds, np.uint8(UNPAINTED)))
    return Selection(rect, piece, hidden)
