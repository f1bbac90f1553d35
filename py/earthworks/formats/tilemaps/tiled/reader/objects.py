"""Reads a map's objects. One that was made from a template takes in all that the template says."""

from collections.abc import Iterator, Sequence
from itertools import count

from earthworks.core.rect import Size
from earthworks.core.serialization import PLENTY
from earthworks.core.work import Work
from earthworks.formats.tilemaps.tiled.nodes import Node, child, children, flag, number, real, rest
from earthworks.formats.tilemaps.tiled.reader.files import LinkedFiles, joined
from earthworks.formats.tilemaps.tiled.reader.linked_tilesets import MapTilesets
from earthworks.formats.tilemaps.tiled.reader.properties import (
    PROPERTY_KEYS,
    properties_in,
    says_solid,
    without_solid,
)
from earthworks.land.properties import NO_EXTRA
from earthworks.land.stack.objects import MapObject, Shape
from earthworks.land.tilesets import NUMBER_BITS, tileset_of

_SHAPES: tuple[Shape, ...] = ("point", "ellipse", "polygon", "polyline", "text")
_MODELLED = {*PROPERTY_KEYS, *_SHAPES, "id", "name", "type", "class", "gid", "template"} - {"text"}
_MODELLED |= {"x", "y", "width", "height", "rotation", "visible"}
_LARGEST_GID = (1 << 32) - 1
_AT_ONCE = 256


def distinct_ids(nodes: Sequence[Node]) -> Iterator[int]:
    """Yield the id of each node. One that has none, as in early versions, or a taken one gets a new id."""
    stated = [node.get("id", 0) for node in nodes]
    stated = [int(id) if type(id) in (int, float) and 0 < id < PLENTY // 2 else 0 for id in stated]
    unused, taken = count(max(stated, default=0) + 1), {0}
    for id in stated:
        yield next(unused) if id in taken else id
        taken.add(id)


class ObjectReader:
    """Turns nodes into objects, whose lengths are in cells from the one at `origin`."""

    def __init__(
        self, files: LinkedFiles, tilesets: MapTilesets, tile_size: Size, origin: tuple[int, int]
    ) -> None:
        self._files, self._tilesets, self._origin = files, tilesets, origin
        self._across, self._down = tile_size
        self.templates: dict[str, Node] = {}

    def read(self, nodes: Sequence[Node], ids: Iterator[int]) -> Work[list[MapObject]]:
        objects: list[MapObject] = []
        for node in nodes:
            template = (yield from self._template(str(node["template"]))) if node.get("template") else {}
            objects.append(self._object(node, template, next(ids)))
            if len(objects) % _AT_ONCE == 0:
                yield len(objects) / len(nodes)
        return objects

    def _template(self, stated: str) -> Work[Node]:
        """Return a template's object, with its gid as the map numbers it."""
        if stated not in self.templates:
            path = joined("", stated)
            root = (yield from self._files.document(path, "template")) or {}
            node, tileset = child(root, "object"), child(root, "tileset")
            if (gid := number(node, "gid", 0, _LARGEST_GID, 0)) and tileset.get("source"):
                first = yield from self._tilesets.first_of(joined(path, tileset["source"]))
                node = node | {"gid": gid + first - number(tileset, "firstgid", 1, NUMBER_BITS, 1)}
            self.templates[stated] = rest(node, ("id", "x", "y"))
        return self.templates[stated]

    def _object(self, own: Node, template: Node, id: int) -> MapObject:
        node, properties = own, properties_in(own)
        if template:
            has_shape = any(shape in own for shape in _SHAPES)
            node = rest(template, _SHAPES if has_shape else ()) | own
            properties = tuple({each.name: each for each in (*properties_in(template), *properties)}.values())
        gid = number(node, "gid", 0, _LARGEST_GID, 0)
        stated = (shape for shape in _SHAPES if node.get(shape, False) is not False)
        shape: Shape = "tile" if gid else next(stated, "rectangle")
        width, height = real(node, "width"), real(node, "height")
        if gid and not (width and height):
            tileset = tileset_of(self._tilesets.all, gid)
            if tileset and (rect := tileset.rect_of((gid & NUMBER_BITS) - tileset.first)):
                width, height = width or rect.width, height or rect.height
        points = children(node, shape) if shape in ("polygon", "polyline") else ()
        return MapObject(
            id,
            shape,
            real(node, "x") / self._across - self._origin[0],
            real(node, "y") / self._down - self._origin[1],
            width / self._across,
            height / self._down,
            str(node.get("name") or ""),
            str(own.get("class") or node.get("type") or node.get("class") or ""),
            gid=gid,
            rotation=real(node, "rotation"),
            points=tuple((real(each, "x") / self._across, real(each, "y") / self._down) for each in points),
            visible=flag(node, "visible", True),
            solid=says_solid(properties),
            properties=without_solid(properties),
            extra=rest(node, _MODELLED) or NO_EXTRA,
        )
