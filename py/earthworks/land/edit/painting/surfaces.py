"""The grids that the tools and the selection work on: the ground's kinds, or one layer's tiles."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

import numpy as np

from earthworks.core.arrays import Array, Bytes, looked_up
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.land.edit.content import set_content, write_tiles
from earthworks.land.edit.painting import wang_brush
from earthworks.land.edit.painting.paint import write_paint
from earthworks.land.edit.painting.patches import Patch
from earthworks.land.edit.painting.pieces import Piece
from earthworks.land.kinds.natural import UNPAINTED, WATER
from earthworks.land.model import Land
from earthworks.land.stack.layers import TileLayer, flattened


class Surface(ABC):
    """A value for each cell of a Land. Every rectangle that it is given lies in the map."""

    @abstractmethod
    def shown(self, land: Land, rect: Rect) -> Array:
        """Copy the values as they are seen, which is what the bucket and the picker go by."""

    @abstractmethod
    def stored(self, land: Land, rect: Rect) -> Array:
        """Copy the values as they are stored, with 0 where nothing has been laid."""

    @abstractmethod
    def original(self, edit: Edit[Land], rect: Rect) -> Array:
        """Copy the stored values as they were when an edit began."""

    @abstractmethod
    def write(self, edit: Edit[Land], rect: Rect, values: Array) -> None: ...

    @abstractmethod
    def erased(self, edit: Edit[Land], rect: Rect) -> Array:
        """Return what the eraser leaves."""

    @abstractmethod
    def gap(self, land: Land, rect: Rect) -> Array:
        """Return what is left where a piece has been cut out."""

    @abstractmethod
    def overlaid(self, land: Land, rect: Rect, piece: Piece) -> Array:
        """Return what to store for a piece of the rectangle's size to lie there."""

    def follow(self, edit: Edit[Land], patch: Patch) -> None:  # noqa: B027
        """Bring whatever follows from this surface up to date with some cells that were written."""

    def take_back(self, edit: Edit[Land]) -> bool:
        """Undo all of an edit if writing the old values would not, and say whether it did."""
        return False

    def piece(self, land: Land, rect: Rect) -> Piece:
        return Piece(self.shown(land, rect), self.stored(land, rect) != 0, land.content.without_layers())


class KindSurface(Surface):
    """The kinds of the ground, which are stored as paint."""

    def shown(self, land: Land, rect: Rect) -> Array:
        return land.kinds(rect.slices)

    def stored(self, land: Land, rect: Rect) -> Array:
        return land.paint[rect.slices].copy()

    def original(self, edit: Edit[Land], rect: Rect) -> Array:
        return edit.original("paint", rect)

    def write(self, edit: Edit[Land], rect: Rect, values: Array) -> None:
        if edit.world.content.kinds.bridges.any():
            _remember_bridged(edit, rect, values)
        write_paint(edit, rect, values)

    def follow(self, edit: Edit[Land], patch: Patch) -> None:
        wang_brush.follow_paint(edit, patch)

    def take_back(self, edit: Edit[Land]) -> bool:
        return wang_brush.take_back(edit)

    def erased(self, edit: Edit[Land], rect: Rect) -> Array:
        content = edit.world.content
        # A map from Tiled has no land under its tiles, so its lowest terrain stands for that.
        if not content.shows_kinds and (lowest := next((k for k in content.kinds.ranked if k.wang), None)):
            return np.full((rect.height, rect.width), lowest.number, np.uint8)
        return _bridged(edit, rect)

    def gap(self, land: Land, rect: Rect) -> Array:
        """Return the paint for the commonest kind around a rectangle."""
        around = rect.grown(1) & land.bounds
        ring = np.ones((around.height, around.width), np.bool_)
        ring[rect.within(around)] = False
        rows, columns = ring.nonzero()
        neighbours = land.kinds((rows + around.top, columns + around.left)).tobytes()
        kind = np.uint8(max((WATER, *land.content.kinds.names), key=neighbours.count))
        return np.where(land.natural_kinds(rect.slices) == kind, np.uint8(UNPAINTED), kind)

    def overlaid(self, land: Land, rect: Rect, piece: Piece) -> Array:
        needed = piece.painted | (land.natural_kinds(rect.slices) != piece.values)
        return np.where(needed, piece.values, np.uint8(UNPAINTED))


KINDS = KindSurface()


@dataclass(frozen=True)
class TileSurface(Surface):
    """The gids of a tile layer, in the cells where they are seen. A layer that is not there is empty."""

    layer_id: int

    def shown(self, land: Land, rect: Rect) -> Array:
        return self.stored(land, rect)

    def stored(self, land: Land, rect: Rect) -> Array:
        layer, place = self._find(land, rect)
        return layer.tiles.read(place)

    def original(self, edit: Edit[Land], rect: Rect) -> Array:
        return self.stored(edit.first, rect)

    def write(self, edit: Edit[Land], rect: Rect, values: Array) -> None:
        layer, place = self._find(edit.world, rect)
        if layer.id and (inside := place & edit.world.bounds):
            write_tiles(edit, layer.id, inside, values[inside.within(place)])

    def erased(self, edit: Edit[Land], rect: Rect) -> Array:
        return self.gap(edit.world, rect)

    def gap(self, land: Land, rect: Rect) -> Array:
        return np.zeros((rect.height, rect.width), np.uint32)

    def overlaid(self, land: Land, rect: Rect, piece: Piece) -> Array:
        return np.where(piece.painted, piece.values, self.stored(land, rect))

    def _find(self, land: Land, rect: Rect) -> tuple[TileLayer, Rect]:
        """Return the layer, and those of its own cells that its offset brings to a rectangle."""
        for layer in flattened(land.content.stack):
            if layer.id == self.layer_id and isinstance(layer, TileLayer):
                return layer, rect.moved(-round(layer.offset[0]), -round(layer.offset[1]))
        return TileLayer(0, ""), rect


def _bridged(edit: Edit[Land], rect: Rect) -> Bytes:
    """Return the painted water that lay under bridges when an edit began, and 0 elsewhere."""
    content = edit.first.content
    if not content.bridged.any_in(rect):
        return np.zeros((rect.height, rect.width), np.uint8)
    under = content.bridged.read(rect).astype(np.uint8)
    is_bridge = looked_up(content.kinds.bridges, edit.original("paint", rect))
    return np.where(is_bridge & edit.first.wet(under), under, np.uint8(UNPAINTED))


def _remember_bridged(edit: Edit[Land], rect: Rect, paint: Bytes) -> None:
    """Note the painted water that new paint bridges, which the land alone would not bring back."""
    content = edit.world.content
    is_bridge = looked_up(content.kinds.bridges, paint)
    if is_bridge.any() or content.bridged.any_in(rect):
        before = edit.original("paint", rect)
        under = np.where(edit.world.wet(before), before, _bridged(edit, rect)) * is_bridge
        if (bridged := content.bridged.written(rect, under.astype(np.uint32))) is not content.bridged:
            set_content(edit, replace(content, bridged=bridged), rect)
