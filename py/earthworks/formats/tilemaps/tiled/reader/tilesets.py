"""Reads a Tiled tileset, from a file of its own or from inside a map."""

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.source import Source
from earthworks.formats.text import first_character
from earthworks.formats.tilemaps.packing import packed
from earthworks.formats.tilemaps.tiled.nodes import Node, child, children, number, real, rest
from earthworks.formats.tilemaps.tiled.reader.files import LinkedFiles, has_picture, parse, type_of
from earthworks.formats.tilemaps.tiled.reader.properties import PROPERTY_KEYS, properties_in, says_solid
from earthworks.formats.tilemaps.tiled.reader.wang_sets import wang_sets_in
from earthworks.land.tilesets import LARGEST_SHEET, NUMBER_BITS, Frame, Tile, Tileset

PICTURE_KEYS = "image", "imagewidth", "imageheight", "imagedata", "transparentcolor"
_OF_A_TILE = {*PICTURE_KEYS, *PROPERTY_KEYS, "id", "probability", "animation", "terrain"}
_OF_A_TILE |= {"x", "y", "width", "height"}
_OF_A_TILESET = {
    *PICTURE_KEYS,
    *PROPERTY_KEYS,
    "firstgid",
    "source",
    "name",
    "type",
    "version",
    "tiledversion",
}
_OF_A_TILESET |= {
    "tilewidth",
    "tileheight",
    "margin",
    "spacing",
    "tileoffset",
    "tilecount",
    "columns",
    "tiles",
}
_OF_A_TILESET |= {"wangsets", "terrains", "tileproperties", "tilepropertytypes", "editorsettings"}
_LAST_TILE = 1 << 20
_LONGEST_FRAME = 10**9


def read_tileset(source: Source) -> Work[Tileset]:
    """Read a `.tsx` or `.tsj` file, whose pictures `source.beside` finds. Its first gid is 1.

    It raises `MissingFilesError` for those that are not there.
    """
    is_text = first_character(source.data) in ("{", "<")
    root, files = (yield from source.once(parse)) if is_text else {}, LinkedFiles(source)
    if type_of(root) != "tileset":
        raise UserError("it is not a Tiled tileset.")
    tileset = yield from tileset_in(root, 1, "", files)
    files.check_complete()
    return tileset


def tileset_in(node: Node, first: int, base: str, files: LinkedFiles) -> Work[Tileset]:
    """Read a tileset that lies in the file at `base`. If `files` lacks a picture, the result lacks it too."""
    name, nodes = str(node.get("name", "")), _tile_nodes(node)
    tiles, pictures = {}, {}
    for done, each in enumerate(nodes):
        id = number(each, "id", 0, _LAST_TILE)
        tiles[id] = _tile(each)
        if has_picture(each) and not has_picture(node):
            pictures[id] = _part_of((yield from files.picture(each, base)), each)
        yield done / len(nodes)
    if has_picture(node):
        sheet = yield from _sheet(node, base, files)
    else:
        sheet, rects = packed({id: each for id, each in pictures.items() if each is not None})
        tiles = {id: tile._replace(rect=rects.get(id)) for id, tile in tiles.items()}
    least = 1 if has_picture(node) else 0
    width, height = (number(node, side, least, LARGEST_SHEET, 0) for side in ("tilewidth", "tileheight"))
    x, y = (number(child(node, "tileoffset"), axis, -LARGEST_SHEET, LARGEST_SHEET, 0) for axis in "xy")
    return Tileset(
        name,
        first,
        sheet,
        (max(width, 1), max(height, 1)),
        number(node, "margin", 0, LARGEST_SHEET, 0),
        number(node, "spacing", 0, LARGEST_SHEET, 0),
        (x, y),
        {id: tile for id, tile in tiles.items() if tile != Tile()},
        wang_sets_in(node, nodes),
        properties_in(node),
        extra=rest(node, _OF_A_TILESET if has_picture(node) else _OF_A_TILESET - {"columns"}),
    )


def _sheet(node: Node, base: str, files: LinkedFiles) -> Work[Pixels]:
    if (sheet := (yield from files.picture(node, base))) is None:
        return np.zeros((1, 1), np.uint32)
    if (stated := node.get("imagewidth")) and stated != sheet.shape[1]:
        files.source.note(
            f"The picture of the tileset {str(node.get('name'))[:40]!r} is {sheet.shape[1]} pixels wide, "
            f"and was {str(stated)[:10]} when Tiled saved it. Its tiles may have moved."
        )
    return sheet


def _part_of(picture: Pixels | None, tile: Node) -> Pixels | None:
    """Cut out the rectangle of its picture that a tile of a collection uses."""
    if picture is None:
        return None
    whole = Rect(0, 0, *picture.shape[::-1])
    x, y, width, height = (number(tile, name, 0, LARGEST_SHEET, 0) for name in ("x", "y", "width", "height"))
    return picture[(Rect(x, y, x + width, y + height) & whole or whole).slices]


def _tile_nodes(tileset: Node) -> list[Node]:
    """List what a tileset says of its tiles. Before version 1.2, its JSON had mappings by id for that."""
    properties, types = child(tileset, "tileproperties"), child(tileset, "tilepropertytypes")
    if not (properties or isinstance(tileset.get("tiles"), dict)):
        return list(children(tileset, "tiles"))
    tiles = child(tileset, "tiles")
    return [
        {"properties": properties.get(id), "propertytypes": types.get(id), **child(tiles, id), "id": id}
        for id in tiles | properties
    ]


def _tile(node: Node) -> Tile:
    properties = properties_in(node)
    frames = tuple(
        Frame(number(each, "tileid", 0, NUMBER_BITS), number(each, "duration", 0, _LONGEST_FRAME, 0))
        for each in children(node, "animation")
    )
    # A point marks a place on the tile, and blocks nothing.
    has_shapes = any(not each.get("point") for each in children(child(node, "objectgroup"), "objects"))
    solid = has_shapes or says_solid(properties)
    return Tile(max(real(node, "probability", 1), 0), frames, properties, solid, None, rest(node, _OF_A_TILE))
