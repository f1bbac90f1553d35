"""Flattens a map's layers to the one grid of terrain tiles that Tiled shows."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Mask
from earthworks.core.errors import UserError
from earthworks.core.params import BoolParam, FloatParam
from earthworks.core.rect import NOWHERE, Point, Rect
from earthworks.core.work import Work
from earthworks.formats.limits import check_cells
from earthworks.formats.text import in_words
from earthworks.formats.tilemaps.tiled.limits import MOST_LAYERS
from earthworks.formats.tilemaps.tiled.nodes import Node, children, number
from earthworks.formats.tilemaps.tiled.own.gid_map import FOREIGN, GidMap
from earthworks.formats.tilemaps.tiled.own.record import role_of
from earthworks.formats.tilemaps.tiled.reader.tile_layers import decode_layer, rect_of
from earthworks.land.model import CELLS_AT_ONCE

_MOST_NAMED = 4
_FARTHEST = 1 << 30
_FLAG, _OFFSET = BoolParam("flag", "Flag", True), FloatParam("offset", "Offset", 0, -_FARTHEST, _FARTHEST)


class MapLayer(NamedTuple):
    """A layer of a Tiled map, with the visibility and offset that it has inside its groups."""

    node: Node
    visible: bool
    offset: Point
    """The layer's shift across and down, in pixels."""

    @property
    def role(self) -> str:
        """What the export added the layer for, if it did."""
        return role_of(self.node)


@dataclass
class _TileLayer:
    """A decoded tile layer: the codes of those strips that have any, and the bounds of its terrain."""

    layer: MapLayer
    pieces: list[tuple[Rect, Array]] = field(default_factory=list)
    terrain: Rect = NOWHERE
    foreign: bool = False


class FlatMap(NamedTuple):
    """The code of the tile that shows at each place, and what became of the layers."""

    codes: Array
    hidden: list[MapLayer]
    """The hidden layers with terrain, which is not among the codes."""
    spent: list[MapLayer]
    """The layers that have terrain and nothing else."""
    frame: Rect
    """Where the codes lie in the map."""


def layers_of(tiled: Node) -> list[MapLayer]:
    """List a map's layers from the bottom up, with each group replaced by the layers in it."""
    layers, seen = [], 0
    waiting = [MapLayer({"type": "group", "layers": tiled.get("layers", [])}, True, (0, 0))]
    while waiting:
        outer = waiting.pop()
        if outer.node.get("type") != "group":
            layers.append(outer)
            continue
        inside = children(outer.node, "layers")
        if (seen := seen + len(inside)) > MOST_LAYERS:
            raise UserError(f"it has more than the limit of {MOST_LAYERS} layers.")
        for node in reversed(inside):
            x, y = (float(_OFFSET.read(node.get(name, 0)) or 0) for name in ("offsetx", "offsety"))
            visible = outer.visible and _FLAG.read(node.get("visible")) is not False
            waiting.append(MapLayer(node, visible, (outer.offset[0] + x, outer.offset[1] + y)))
    return layers


def flatten_terrain(tiled: Node, layers: list[MapLayer], gid_map: GidMap) -> Work[FlatMap]:
    """Stack the visible tile layers, or all of them if none with terrain is visible.

    Terrain covers whatever is under it, and other tiles fill only empty places.
    """
    frame = None if _FLAG.read(tiled.get("infinite")) else rect_of(tiled)
    if frame is not None:
        check_cells(max(frame.width - 1, 0), max(frame.height - 1, 0))
    tiles = [layer for layer in layers if layer.node.get("type") == "tilelayer"]
    read = []
    for layer in tiles:
        read.append((yield from _read_layer(layer, gid_map)))
    with_terrain = [each for each in read if each.terrain]
    if not with_terrain:
        raise UserError("none of its layers has any of the terrain tiles that Earthworks exported.")
    shown = [each for each in with_terrain if each.layer.visible] or with_terrain
    moves = [_tile_offset(tiled, each.layer, shown[0].layer) for each in shown]
    if frame is None:
        frame = NOWHERE
        for each, move in zip(shown, moves, strict=True):
            frame |= each.terrain.moved(*move)
        check_cells(frame.width - 1, frame.height - 1)
    codes = np.zeros((frame.height, frame.width), np.uint32)
    for each, move in zip(shown, moves, strict=True):
        for rect, piece in each.pieces:
            rect = rect.moved(*move)
            for strip in (rect & frame).strips(8 * CELLS_AT_ONCE):
                under, over = codes[strip.within(frame)], piece[strip.within(rect)]
                np.copyto(under, over, where=is_terrain(over) | (under == 0))
                yield 1
    hidden = [each.layer for each in with_terrain if shown[0].layer.visible and not each.layer.visible]
    return FlatMap(codes, hidden, [each.layer for each in with_terrain if not each.foreign], frame)


def codes_in(layer: MapLayer, gid_map: GidMap, frame: Rect) -> Work[Array]:
    """Decode a part of one layer."""
    codes = np.zeros((frame.height, frame.width), np.uint32)
    for rect, piece in (yield from _read_layer(layer, gid_map)).pieces:
        if shared := rect & frame:
            codes[shared.within(frame)] = piece[shared.within(rect)]
    return codes


def _read_layer(layer: MapLayer, gid_map: GidMap) -> Work[_TileLayer]:
    tile_layer, pieces = _TileLayer(layer), (yield from decode_layer(layer.node))
    for index, (rect, gids) in enumerate(pieces):
        for strip in rect.strips(CELLS_AT_ONCE):
            codes = gid_map.codes(gids[strip.within(rect)])
            if codes.any():
                tile_layer.pieces.append((strip, codes))
                tile_layer.terrain |= Rect.of(is_terrain(codes)).moved(strip.left, strip.top)
                tile_layer.foreign |= bool(codes.max() == FOREIGN)
            yield index / len(pieces)
    return tile_layer


def _tile_offset(tiled: Node, layer: MapLayer, lowest: MapLayer) -> tuple[int, int]:
    """Return a layer's offset from the lowest layer, to the nearest tile."""
    x, y = (
        round((own - base) / number(tiled, side, 1, _FARTHEST, 1))
        for own, base, side in zip(layer.offset, lowest.offset, ("tilewidth", "tileheight"), strict=True)
    )
    return x, y


def is_terrain(codes: Array) -> Mask:
    terrain: Mask = codes & (FOREIGN - 1) != 0
    return terrain


def list_layers(layers: list[str]) -> str:
    """Name a few layers in words, as in "the layers 'a', 'b' and 3 more"."""
    names = in_words([repr(name[:40]) for name in layers], most=_MOST_NAMED)
    return f"the layer{'s' * (len(layers) > 1)} {names}"
