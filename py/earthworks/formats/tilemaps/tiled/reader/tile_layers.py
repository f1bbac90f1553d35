"""Decodes the tile layers of a map, and finds the cells that they cover."""

from collections.abc import Sequence

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect, bounding
from earthworks.core.work import Work
from earthworks.formats.tilemaps.tiled.layer_data import gids_in
from earthworks.formats.tilemaps.tiled.limits import MOST_TILES
from earthworks.formats.tilemaps.tiled.nodes import Node, children, number
from earthworks.land.model import LARGEST
from earthworks.land.stack.tile_grid import CHUNK, TileGrid

Pieces = list[tuple[Rect, Array]]
"""Some blocks of gids, each with its place in Tiled's coordinates."""
_FARTHEST = 1 << 30
_TILED_CHUNK = 16


def decode(layers: Sequence[Node]) -> Work[list[Pieces]]:
    """Decode the blocks of each layer that hold any tile. All their sizes are checked first."""
    yield from check_sizes(layers)
    decoded = []
    for layer in layers:
        decoded.append((yield from decode_layer(layer)))
    return decoded


def check_sizes(layers: Sequence[Node]) -> Work[None]:
    """Refuse tile layers that would take too much memory to decode."""
    total = 0
    for layer in layers:
        for rect, _ in _blocks(layer):
            # An export has one more tile a side than its Land has cells.
            if max(rect.width, rect.height) > LARGEST + 1:
                raise UserError(
                    f"it has a layer of {rect.width}x{rect.height} tiles, and the limit is {LARGEST} a side."
                )
            if (total := total + rect.area) > MOST_TILES:
                raise UserError(f"its layers would unpack to more than the limit of {MOST_TILES:,} tiles.")
        yield 0


def decode_layer(layer: Node) -> Work[Pieces]:
    """Decode the blocks that hold any tile, of a layer that has passed `check_sizes`."""
    blocks, pieces = _blocks(layer), []
    for done, (rect, data) in enumerate(blocks):
        try:
            gids = yield from gids_in(layer, data, rect.area)
        except UserError as error:
            raise UserError(f"its layer {str(layer.get('name', ''))[:40]!r} {error}") from error
        if gids.any():
            pieces.append((rect, gids.reshape(rect.height, rect.width)))
        yield done / len(blocks)
    return pieces


def used_cells(pieces: Pieces) -> Rect:
    return bounding(Rect.of(gids != 0).moved(rect.left, rect.top) for rect, gids in pieces)


def infinite_frame(used: Rect) -> Rect:
    """Return the cells that Tiled draws of an infinite map: the whole chunks that hold its tiles."""
    return used.divided(_TILED_CHUNK).scaled(_TILED_CHUNK)


def grid_of(pieces: Pieces, frame: Rect) -> Work[TileGrid]:
    """Put the gids that lie in a frame into a grid, whose first cell is the frame's."""
    chunks: dict[Rect, Array] = {}
    for done, (place, gids) in enumerate(pieces):
        rect, inside = (each.moved(-frame.left, -frame.top) for each in (place, place & frame))
        for chunk in inside.chunks(CHUNK):
            shared = chunk & inside
            if (part := gids[shared.within(rect)]).any():
                chunks.setdefault(chunk, np.zeros((CHUNK, CHUNK), np.uint32))[shared.within(chunk)] = part
            if chunk.right >= inside.right:
                yield (done + (shared.bottom - inside.top) / inside.height) / len(pieces)
    return TileGrid(chunks)


def _blocks(layer: Node) -> list[tuple[Rect, object]]:
    """List the places and the data of a layer's chunks, or of the layer itself.

    In XML, an infinite map's empty layer has a size, but no chunks and no tiles.
    """
    if "chunks" in layer:
        return [(rect_of(chunk), chunk.get("data")) for chunk in children(layer, "chunks")]
    data = layer.get("data")
    return [] if data == [] or (isinstance(data, str) and not data.strip()) else [(rect_of(layer), data)]


def rect_of(node: Node) -> Rect:
    x, y = (number(node, name, -_FARTHEST, _FARTHEST, 0) for name in ("x", "y"))
    return Rect(0, 0, number(node, "width", 0, _FARTHEST), number(node, "height", 0, _FARTHEST)).moved(x, y)
