"""Opens a Tiled map: as the Land that it was exported from if it is ours, and otherwise as it is."""

from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.source import Source
from earthworks.formats.tilemaps.tiled import custom_properties
from earthworks.formats.tilemaps.tiled.importer import import_map
from earthworks.formats.tilemaps.tiled.nodes import Node, children
from earthworks.formats.tilemaps.tiled.reader.content import content_in
from earthworks.formats.tilemaps.tiled.reader.files import parse, type_of
from earthworks.formats.tilemaps.tiled.reader.properties import properties_in
from earthworks.formats.tilemaps.tiled.reader.terrain_kinds import land_of
from earthworks.land.model import Land


def read_map(source: Source) -> Work[Land]:
    source.view = "tiles"
    root = yield from source.once(parse)
    if (kind := type_of(root)) in ("tileset", "template", "world"):
        raise UserError(f"it is a Tiled {kind}, not a map. Open the .tmx or .tmj map that goes with it.")
    if kind != "map":
        raise UserError("it is not a Tiled map.")
    if _is_old_export(root):
        return (yield from import_map(root, source))
    content, size = yield from content_in(root, source)
    return (yield from land_of(content, size, source))


def _is_old_export(root: Node) -> bool:
    nodes = root, *children(root, "tilesets")
    return any(each.name == custom_properties.CORNERS for node in nodes for each in properties_in(node))
