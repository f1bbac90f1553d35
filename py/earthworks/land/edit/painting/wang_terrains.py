"""The link between a Land's kinds and the wang tiles in the layers that follow them."""

from functools import cached_property

import numpy as np

from earthworks.core.arrays import Array, Bytes, Mask, looked_up
from earthworks.core.rect import Rect
from earthworks.land.content import Content
from earthworks.land.edit.painting.wang_table import WangTable, table_for
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import NATURAL
from earthworks.land.stack.layers import TileLayer


class WangTerrain:
    """A wang set, with the kinds that stand for its colours."""

    def __init__(self, table: WangTable) -> None:
        self.table = table
        self.kinds = np.zeros(256, np.uint8)
        """The kind of each colour, or 0."""
        self.colours = np.zeros(256, np.uint8)
        """The colour of each kind, or 0."""
        self.layers: set[int] = set()
        self._ranked: list[int] = []

    def add(self, kind: int, colour: int, layer: int) -> None:
        """Link a colour to a kind, which ranks above those that were added before."""
        self.kinds[colour], self.colours[kind] = kind, colour
        self._ranked.append(colour)
        self.layers.add(layer)

    @cached_property
    def order(self) -> Bytes:
        """The colours from the background up: none, then by their kinds' ranks, with blobs above the rest."""
        unlinked = [colour for colour in range(self.table.colours + 1) if colour not in self._ranked]
        return np.array(
            sorted(unlinked + self._ranked, key=lambda colour: bool(self.table.inner[colour])), np.uint8
        )

    @cached_property
    def levels(self) -> Bytes:
        """The place of each colour in `order`."""
        levels = np.zeros(256, np.uint8)
        levels[self.order.astype(np.intp)] = range(len(self.order))
        return levels

    def colours_in(self, gids: Array, paint: Bytes) -> Bytes:
        """Say which colour each tile counts as, or 0. Where that is in doubt, the cell's paint decides.

        That is its highest colour if colours join cells, and otherwise the one that it has most of.
        """
        patterns, painted = self.table.patterns_of(gids)[0], looked_up(self.colours, paint)
        points = [patterns[..., at] for at in self.table.positions]
        best = np.zeros(gids.shape, np.uint16)
        for point in [*points, painted] if self.table.joins_cells else points:
            score = looked_up(self.levels, point).astype(np.uint16)
            if not self.table.joins_cells:
                score += ((point == painted) & (point != 0)) * np.uint16(256)
                for other in points:
                    score += (point == other) * np.uint16(512)
            np.maximum(best, score, out=best)
        return self.order.take((best & 255).astype(np.intp))


class WangTerrains:
    """All the wang sets that a Land's kinds are linked to. It is false if there are none."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self.layers = [layer for layer in content.layers_of(TileLayer) if layer.follows_kinds]
        self._by_table: dict[WangTable, WangTerrain] = {}
        self._places: dict[int, tuple[WangTerrain, TileLayer]] = {}
        by_id = {layer.id: layer for layer in self.layers}
        for kind in content.kinds.ranked if self.layers else ():
            if kind.wang and (table := table_for(content, kind.wang)):
                terrain = self._by_table.get(table) or self._by_table.setdefault(table, WangTerrain(table))
                layer = by_id.get(kind.wang.layer, self.layers[0])
                terrain.add(kind.number, kind.wang.colour, layer.id)
                self._places[kind.number] = terrain, layer

    def __bool__(self) -> bool:
        return bool(self._places)

    def on(self, layer: TileLayer) -> list[WangTerrain]:
        return [terrain for terrain in self._by_table.values() if layer.id in terrain.layers]

    def place_of(self, kind: int) -> tuple[WangTerrain, TileLayer, int] | None:
        """Say with which set, on which layer and in which colour a kind is painted.

        A natural kind that has no colour takes that of a kind which acts as it.
        """
        alike: list[Kind] = [each for each in self._content.kinds.ranked if each.acts_as == kind] * (
            kind in NATURAL
        )
        for number in kind, *(each.number for each in alike):
            if place := self._places.get(number):
                return *place, int(place[0].colours[number])
        return None

    def kinds_in(self, rect: Rect, paint: Bytes) -> Bytes:
        """Return the kind that the topmost terrain tile of each cell shows, or else its paint."""
        kinds = paint.copy()
        for layer in self.layers:
            for terrain in self.on(layer) if layer.tiles.any_in(rect) else ():
                shown = looked_up(terrain.kinds, terrain.colours_in(layer.tiles.read(rect), paint))
                found: Mask = shown != 0
                np.copyto(kinds, shown, where=found)
        return kinds
