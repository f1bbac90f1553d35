"""Reads all that a map holds into a Land's content: its tilesets, its layers and its properties."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from earthworks.core.errors import UserError
from earthworks.core.rect import NOWHERE, Rect, Size, bounding
from earthworks.core.work import Work
from earthworks.formats.limits import check_cells
from earthworks.formats.source import Source
from earthworks.formats.tilemaps.tiled.nodes import Node, children, flag, number, real, rest
from earthworks.formats.tilemaps.tiled.reader import tile_layers
from earthworks.formats.tilemaps.tiled.reader.files import LinkedFiles, has_picture
from earthworks.formats.tilemaps.tiled.reader.linked_tilesets import MapTilesets
from earthworks.formats.tilemaps.tiled.reader.objects import ObjectReader, distinct_ids
from earthworks.formats.tilemaps.tiled.reader.properties import (
    PROPERTY_KEYS,
    properties_in,
    says_solid,
    without_solid,
)
from earthworks.formats.tilemaps.tiled.reader.tilesets import PICTURE_KEYS
from earthworks.land.content import Content
from earthworks.land.model import SMALLEST
from earthworks.land.stack.layers import MOST_LAYERS, ImageLayer, Layer, ObjectLayer, TileLayer
from earthworks.land.stack.objects import MOST_OBJECTS, ObjectList
from earthworks.land.tilesets import LARGEST_SHEET, NUMBER_BITS

_OF_A_MAP = {*PROPERTY_KEYS, "type", "orientation", "tilewidth", "tileheight", "tilesets", "layers", "origin"}
_OF_A_MAP |= {"editorsettings"}  # which names a file that Tiled would export over
_OF_A_LAYER = {
    *PROPERTY_KEYS,
    *PICTURE_KEYS,
    "type",
    "id",
    "name",
    "visible",
    "locked",
    "opacity",
    "tintcolor",
}
_OF_A_LAYER |= {"x", "y", "width", "height", "offsetx", "offsety", "startx", "starty", "repeatx", "repeaty"}
_OF_A_LAYER |= {"data", "chunks", "encoding", "compression", "objects", "draworder", "layers"}
_TYPES = "tilelayer", "objectgroup", "imagelayer", "group"
_FARTHEST = 1 << 30


def content_in(root: Node, source: Source) -> Work[tuple[Content, Size]]:
    """Read a parsed map, with the files that it refers to, and return its content and its size in cells."""
    if (orientation := str(root.get("orientation", "orthogonal"))) != "orthogonal":
        raise UserError(f"its orientation is {orientation[:20]}, and only orthogonal maps can be opened.")
    return (yield from _MapReader(root, source).read())


class _MapReader:
    """Checks a map against the limits, and then reads it."""

    def __init__(self, root: Node, source: Source) -> None:
        self._root, self._source, self._files = root, source, LinkedFiles(source)
        self._infinite = flag(root, "infinite")
        self._frame = NOWHERE if self._infinite else self._checked(self._stated_frame())
        self._across, self._down = (
            number(root, side, 1, LARGEST_SHEET) for side in ("tilewidth", "tileheight")
        )
        self._tilesets = MapTilesets(self._files)
        self._nodes: list[Node] = []
        """The layers from the bottom up, each group before what it holds."""
        self._groups: list[int | None] = []
        """The index of the group that holds each."""
        self._list_layers(root, None)
        self._object_nodes = [each for node in self._nodes for each in children(node, "objects")]
        if len(self._object_nodes) > MOST_OBJECTS:
            raise UserError(f"it has more than the limit of {MOST_OBJECTS:,} objects.")

    def read(self) -> Work[tuple[Content, Size]]:
        root, tile_size = self._root, (self._across, self._down)
        decoded = yield from tile_layers.decode([node for node in self._nodes if node["type"] == "tilelayer"])
        self._find_frame(decoded)
        yield from self._tilesets.read_own(root)
        frame, pieces, stack = self._frame, iter(decoded), []
        objects = ObjectReader(self._files, self._tilesets, tile_size, (frame.left, frame.top))
        ids, object_ids = list(distinct_ids(self._nodes)), distinct_ids(self._object_nodes)
        for node, id, group in zip(self._nodes, ids, self._groups, strict=True):
            shared = self._shared_fields(node, id, 0 if group is None else ids[group])
            stack.append((yield from self._layer(node, shared, pieces, objects, object_ids)))
        self._files.check_complete()
        if objects.templates:
            self._source.note("Objects now hold all that their templates said, and no longer follow them.")
        extra = rest(root, _OF_A_MAP | (set() if self._infinite else {"width", "height"}))
        extra |= {
            "infinite": self._infinite,
            **({"origin": [frame.left, frame.top]} if self._infinite else {}),
        }
        content = Content(
            tilesets=tuple(self._tilesets.all),
            tile_size=tile_size,
            stack=tuple(stack),
            shows_kinds=False,
            properties=properties_in(root),
            extra=extra,
        )
        return content, (frame.width, frame.height)

    def _list_layers(self, parent: Node, group: int | None) -> None:
        for node in children(parent, "layers"):
            if node.get("type") not in _TYPES:
                raise UserError(f"it has a layer of the unknown type {str(node.get('type'))[:20]!r}.")
            if len(self._nodes) == MOST_LAYERS:
                raise UserError(f"it has more than the limit of {MOST_LAYERS} layers and groups.")
            self._nodes.append(node)
            self._groups.append(group)
            if node["type"] == "group":
                self._list_layers(node, len(self._nodes) - 1)

    def _stated_frame(self) -> Rect:
        return Rect(0, 0, *(number(self._root, side, 0, _FARTHEST) for side in ("width", "height")))

    def _checked(self, frame: Rect) -> Rect:
        if frame and min(frame.width, frame.height) < SMALLEST:
            self._source.note(f"It was given empty cells, because a map is at least {SMALLEST} cells a side.")
            frame |= Rect(0, 0, SMALLEST, SMALLEST)
        check_cells(frame.width, frame.height)
        return frame

    def _find_frame(self, decoded: list[tile_layers.Pieces]) -> None:
        """Find the cells of an infinite map, and the gids that no added tileset may take."""
        used = bounding(map(tile_layers.used_cells, decoded))
        if self._infinite:
            self._frame = self._checked(tile_layers.infinite_frame(used) if used else self._stated_frame())
        elif used | self._frame != self._frame:
            self._source.note("Some tiles lay outside the map, and were left out.")
        highest = max((int((gids & NUMBER_BITS).max()) for each in decoded for _, gids in each), default=0)
        self._tilesets.unused_gid = highest + 1

    def _shared_fields(self, node: Node, id: int, group: int) -> dict[str, Any]:
        """Read the fields that every type of layer has."""
        return {
            "id": id,
            "name": str(node.get("name", "")),
            "visible": flag(node, "visible", True),
            "locked": flag(node, "locked"),
            "opacity": min(max(real(node, "opacity", 1), 0), 1),
            "offset": (real(node, "offsetx") / self._across, real(node, "offsety") / self._down),
            "tint": str(node.get("tintcolor", "")),
            "group": group,
            "properties": properties_in(node),
            "extra": rest(node, _OF_A_LAYER),
        }

    def _layer(
        self,
        node: Node,
        shared: dict[str, Any],
        pieces: Iterator[tile_layers.Pieces],
        objects: ObjectReader,
        object_ids: Iterator[int],
    ) -> Work[Layer]:
        if node["type"] == "tilelayer":
            tiles = yield from tile_layers.grid_of(next(pieces), self._frame)
            layer = TileLayer(**shared, tiles=tiles, solid=says_solid(shared["properties"]))
            return replace(layer, properties=without_solid(layer.properties))
        if node["type"] == "objectgroup":
            items = yield from objects.read(children(node, "objects"), object_ids)
            return ObjectLayer(**shared, objects=ObjectList(items), by_depth=node.get("draworder") != "index")
        if node["type"] == "imagelayer":
            return (yield from self._image_layer(node, ImageLayer(**shared)))
        return Layer(**shared)

    def _image_layer(self, node: Node, layer: ImageLayer) -> Work[Layer]:
        pixels = (yield from self._files.picture(node, "")) if has_picture(node) else None
        # Before version 0.15, its x and y were its offset.
        x, y = (
            layer.offset
            if any(layer.offset)
            else (real(node, "x") / self._across, real(node, "y") / self._down)
        )
        return replace(
            layer,
            gid=0 if pixels is None else self._tilesets.add_picture(layer.name, pixels),
            offset=(x - self._frame.left, y - self._frame.top),
            repeats=(flag(node, "repeatx"), flag(node, "repeaty")),
        )
