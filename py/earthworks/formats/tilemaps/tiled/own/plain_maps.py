"""Opens a map that shows no kinds of ours, without whatever an export of it has added."""

from dataclasses import replace

from earthworks.core.work import Work
from earthworks.formats.source import Source
from earthworks.formats.tilemaps.baking import marks
from earthworks.formats.tilemaps.tiled.nodes import Node, children
from earthworks.formats.tilemaps.tiled.own import record
from earthworks.formats.tilemaps.tiled.own.sprite_tiles import SpriteTiles
from earthworks.formats.tilemaps.tiled.own.user_layers import pruned
from earthworks.land.model import Land
from earthworks.land.stack.layers import ObjectLayer


def without_ours(tiled: Node) -> Node:
    """Take from a map its layers of collision, and the tilesets of those and of our sprites."""
    if not any(map(record.role_of, children(tiled, "tilesets"))):
        return tiled
    bare = pruned(tiled, lambda node: record.role_of(node) in (marks.COLLISION, marks.OBSTACLES))
    return bare | {"tilesets": [node for node in children(tiled, "tilesets") if not record.role_of(node)]}


def with_ours(land: Land, tiled: Node, source: Source) -> Work[Land]:
    """Give the Land of a map that was read `without_ours` its sprites, and any heights that were stored."""
    sprites, content = SpriteTiles(tiled), land.content
    stack = tuple(
        sprites.unbaked(layer) if isinstance(layer, ObjectLayer) else layer for layer in content.stack
    )
    own = tuple(each for each in content.properties if each.name not in record.NAMES)
    land = replace(land, content=replace(content, stack=stack, properties=own))
    if record.WORLD not in (properties := record.properties_of(tiled)):
        return land
    stored = yield from record.stored_land(properties)
    if not stored or stored.size != land.size:
        source.note("Its heights are damaged or no longer fit it, so gentle ones were made from the tiles.")
        return land
    return replace(stored, paint=land.paint, content=land.content)
