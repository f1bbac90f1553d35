"""Rectangles of kinds or of tiles that have been copied, and how they enter another Land."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Mask, looked_up
from earthworks.land.content import Content
from earthworks.land.edit.flipping_tiles import flipped_gids, rotated_gids
from earthworks.land.kinds.art import Art
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import NATURAL
from earthworks.land.tilesets import Tileset, tileset_of


class Piece(NamedTuple):
    """A copied rectangle of cells."""

    values: Array
    """Kinds as uint8, or gids as uint32."""
    painted: Mask
    """Which cells hold paint or a tile. The others need no paint where the land already has their kind."""
    source: Content
    """The kinds and the tilesets that its values refer to."""

    @property
    def has_tiles(self) -> bool:
        return bool(self.values.dtype == np.uint32)

    def flipped(self, axis: int) -> "Piece":
        values = flipped_gids(self.values, axis) if self.has_tiles else np.flip(self.values, axis)
        return Piece(values, np.flip(self.painted, axis), self.source)

    def turned(self) -> "Piece":
        """Rotate the piece a quarter turn clockwise."""
        values = rotated_gids(self.values) if self.has_tiles else np.rot90(self.values, -1)
        return Piece(values, np.rot90(self.painted, -1), self.source)

    @property
    def kinds_used(self) -> list[Kind]:
        return [self.source.kinds[number] for number in sorted(set(self.values.tobytes()))]

    @property
    def tilesets_used(self) -> list[Tileset]:
        return _tilesets_of(self.source, self.values)


def import_piece(content: Content, piece: Piece) -> tuple[Content, Piece]:
    """Give some content the kinds or tilesets of a piece that it lacks, and renumber the piece to suit it.

    Kinds are matched by name, and tilesets by their pixels.
    """
    if piece.has_tiles:
        content, values = _import_gids(content, piece.source, piece.values)
    else:
        numbers = np.zeros(256, np.uint8)
        for kind in piece.kinds_used:
            content, numbers[kind.number] = _import_kind(content, piece.source, kind)
        values = looked_up(numbers, np.ascontiguousarray(piece.values))
    return content, Piece(values, piece.painted, content.without_layers())


def _import_kind(content: Content, source: Content, kind: Kind) -> tuple[Content, int]:
    if found := content.kinds.named(kind.name):
        return content, found.number
    if kind.number in NATURAL:
        return content, kind.number
    if kind.art:
        gids = kind.art.all_gids
        content, moved = _import_gids(content, source, np.array(gids, np.uint32))
        new = dict(zip(gids, moved.tolist(), strict=True))
        choices = {
            pattern: tuple(choice._replace(gid=new[choice.gid]) for choice in each)
            for pattern, each in kind.art.choices.items()
        }
        kind = kind._replace(art=Art(kind.art.match, choices))
    # A kind that follows the slope would also appear far from the piece.
    kinds, kind = content.kinds.added(kind._replace(steeper_than=0, wang=None))
    return replace(content, kinds=kinds), kind.number


def _import_gids(content: Content, source: Content, gids: Array) -> tuple[Content, Array]:
    moved = np.zeros(gids.shape, np.uint32)
    for tileset in _tilesets_of(source, gids):
        if not (found := next((each for each in content.tilesets if _same_tiles(each, tileset)), None)):
            content, found = content.with_tileset(tileset)
        here = tileset.among(gids)
        moved[here] = gids[here] - np.uint32(tileset.first) + np.uint32(found.first)
    return content, moved


def _tilesets_of(content: Content, gids: Array) -> list[Tileset]:
    found = {tileset_of(content.tilesets, gid) for gid in set(gids[gids != 0].tolist())}
    return [tileset for tileset in content.tilesets if tileset in found]


def _same_tiles(one: Tileset, other: Tileset) -> bool:
    cuts = [(each.tile_size, each.margin, each.spacing, each.count) for each in (one, other)]
    return cuts[0] == cuts[1] and (one.sheet is other.sheet or np.array_equal(one.sheet, other.sheet))
