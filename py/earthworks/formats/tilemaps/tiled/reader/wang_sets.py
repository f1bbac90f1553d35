"""Reads a tileset's terrains, from today's wang sets and from both of their earlier forms."""

from collections.abc import Sequence

from earthworks.core.errors import UserError
from earthworks.formats.tilemaps.tiled.nodes import Node, children, number, real, rest
from earthworks.formats.tilemaps.tiled.reader.properties import PROPERTY_KEYS
from earthworks.land.tilesets import NUMBER_BITS, WangSet

_MOST_COLOURS = 254
_MODELLED = "name", "type", "colors", "cornercolors", "edgecolors", "wangtiles"
_LABELS = "#ff0000", "#00ff00", "#0000ff", "#ff7700", "#00e9ff", "#ff00d8", "#ffff00", "#a000ff"
"""Colours for terrain types, which had none."""


def wang_sets_in(tileset: Node, tiles: Sequence[Node]) -> tuple[WangSet, ...]:
    nodes = [*_from_terrain_types(children(tileset, "terrains"), tiles), *children(tileset, "wangsets")]
    return tuple(map(_wang_set, nodes))


def _wang_set(node: Node) -> WangSet:
    # Before version 1.5, edges and corners each had their own colours.
    edges, corners = children(node, "edgecolors"), children(node, "cornercolors")
    colours = [*children(node, "colors"), *edges, *corners]
    if len(colours) > _MOST_COLOURS:
        raise UserError(f"it has a terrain set of more than {_MOST_COLOURS} terrains.")
    tiles = {}
    for tile in children(node, "wangtiles"):
        ids = [id + len(edges) if id and at % 2 else id for at, id in enumerate(_wang_id(tile))]
        is_flipped = any(tile.get(flip) for flip in ("hflip", "vflip", "dflip"))
        if max(ids) <= len(colours) and not is_flipped:  # Tiled drops the others too.
            tiles[number(tile, "tileid", 0, NUMBER_BITS)] = tuple(ids)
    kind = node.get("type")
    if kind not in ("corner", "edge", "mixed"):
        has_edges, has_corners = (any(any(ids[at::2]) for ids in tiles.values()) for at in (0, 1))
        kind = "mixed" if has_edges == has_corners else "edge" if has_edges else "corner"
    described = tuple(
        {
            "color": "#000000",
            **each,
            "name": str(each.get("name", "")),
            "probability": real(each, "probability", 1),
        }
        for each in colours
    )
    return WangSet(str(node.get("name", "")), kind, described, tiles, rest(node, _MODELLED))


def _wang_id(tile: Node) -> list[int]:
    """Read a tile's eight colours, from a list or from the hexadecimal digits of the earlier XML."""
    stated = tile.get("wangid")
    try:
        ids = [int(stated, 16) >> 4 * at & 15 for at in range(8)] if isinstance(stated, str) else stated
    except ValueError:
        ids = None
    if not (isinstance(ids, list) and len(ids) == 8):
        raise UserError(f"it has the wangid {str(stated)[:40]!r} where eight numbers belong.")
    return [number({"wangid": id}, "wangid", 0, _MOST_COLOURS + 1) for id in ids]


def _from_terrain_types(terrains: Sequence[Node], tiles: Sequence[Node]) -> list[Node]:
    """Turn the terrain types of versions before 1.5 into a corner set, as Tiled does."""
    if not terrains:
        return []
    wang_tiles = []
    for tile in tiles:
        if isinstance(corners := tile.get("terrain"), list) and len(corners) == 4:
            top_left, top_right, bottom_left, bottom_right = (
                number({"terrain": each}, "terrain", -1, _MOST_COLOURS) + 1 for each in corners
            )
            ids = [0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left]
            wang_tiles.append({"tileid": tile.get("id"), "wangid": ids})
    colours = [
        {
            "color": _LABELS[at % len(_LABELS)],
            **rest(each, PROPERTY_KEYS if isinstance(each.get("properties"), dict) else ()),
        }
        for at, each in enumerate(terrains)
    ]
    return [{"name": "Terrains", "type": "corner", "tile": -1, "colors": colours, "wangtiles": wang_tiles}]
