"""A rectangle of kinds or tiles that can be lifted, turned and put down elsewhere."""

from typing import NamedTuple

from earthworks.core.arrays import Array
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.land.edit.painting.patches import Patch
from earthworks.land.edit.painting.pieces import Piece
from earthworks.land.edit.painting.surfaces import Surface
from earthworks.land.model import Land


class Selection(NamedTuple):
    """A selected rectangle of a surface, which floats once it has been moved or pasted.

    Its piece is always written into the map. It remembers what that hides, to give it back on a move.
    """

    surface: Surface
    rect: Rect
    """Where the selection is. It may overhang the map once it floats."""
    floating: Piece | None = None
    hidden: Array | None = None
    """What is stored under the part that lies on the map."""

    def piece(self, land: Land) -> Piece:
        return self.floating or self.surface.piece(land, self.rect)

    def clear(self, edit: Edit[Land]) -> None:
        """Take the piece off the map, and restore what it hides, or else close the gap."""
        if rect := self.rect & edit.world.bounds:
            beneath = self.surface.gap(edit.world, rect) if self.hidden is None else self.hidden
            _write(edit, self.surface, rect, beneath)

    def moved(self, edit: Edit[Land], left: int, top: int, piece: Piece | None = None) -> "Selection":
        """Move the piece to a new corner, or put `piece` there in its place, and return the new selection."""
        piece = piece or self.piece(edit.world)
        self.clear(edit)
        return put_down(edit, self.surface, piece, left, top)


def put_down(edit: Edit[Land], surface: Surface, piece: Piece, left: int, top: int) -> Selection:
    """Write a piece into the map at this corner, and return it as a floating selection."""
    land, (height, width) = edit.world, piece.values.shape
    rect = Rect(left, top, left + width, top + height)
    shared = rect & land.bounds
    hidden = surface.stored(land, shared)
    if shared:
        part = Piece(piece.values[shared.within(rect)], piece.painted[shared.within(rect)], piece.source)
        _write(edit, surface, shared, surface.overlaid(land, shared, part))
    return Selection(surface, rect, piece, hidden)


def _write(edit: Edit[Land], surface: Surface, rect: Rect, values: Array) -> None:
    differs = surface.stored(edit.world, rect) != values
    surface.write(edit, rect, values)
    surface.follow(edit, Patch(rect, differs))
