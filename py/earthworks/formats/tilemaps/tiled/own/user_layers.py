"""Reads the user's own layers from a map that we exported, by undoing what baking did to them.

Whatever Tiled has not changed is taken from the stored Land, so that it comes back exactly.
"""

import math
from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.source import Source
from earthworks.formats.tilemaps.baking import Frame, marks
from earthworks.formats.tilemaps.baking.sprites import type_of
from earthworks.formats.tilemaps.baking.user_content import scaled_lengths
from earthworks.formats.tilemaps.tiled.nodes import Node, children, number
from earthworks.formats.tilemaps.tiled.own.gid_map import FOREIGN, GidMap
from earthworks.formats.tilemaps.tiled.own.record import role_of
from earthworks.formats.tilemaps.tiled.own.sprite_tiles import SpriteTiles
from earthworks.formats.tilemaps.tiled.own.user_tilesets import UserTilesets, in_order_of
from earthworks.formats.tilemaps.tiled.reader.content import content_in
from earthworks.formats.tilemaps.tiled.reader.files import EXTENSIONS, joined
from earthworks.land.content import Content
from earthworks.land.model import Land
from earthworks.land.render2d.props import PROPS
from earthworks.land.stack.layers import ImageLayer, Layer, ObjectLayer, TileLayer
from earthworks.land.stack.objects import MapObject, ObjectList
from earthworks.land.tilesets import LARGEST_SHEET

_ROUNDING = 1e-5
"""How far a number may be off, as a share of itself, because Tiled's XML keeps six digits."""


def pruned(parent: Node, drop: Callable[[Node], bool]) -> Node:
    """Return a map or a group without some of the layers in it, at any depth."""
    kept = [node for node in children(parent, "layers") if not drop(node)]
    return parent | {"layers": [pruned(node, drop) if node.get("type") == "group" else node for node in kept]}


class UserLayers:
    """Reads the layers of a map from which ours have been pruned, into a Land that lies at `place` in it."""

    def __init__(self, tiled: Node, land: Land, place: Rect, gid_map: GidMap, source: Source) -> None:
        self._gid_map = gid_map
        self._tiled, self._land, self._place, self._source = tiled, land, place, source
        across, down = (number(tiled, side, 1, LARGEST_SHEET) for side in ("tilewidth", "tileheight"))
        origin = across // 2 / across, down // 2 / down
        self._frame = Frame(land.size, (across, down), land.content.tile_size or (across, down), origin)
        self._tilesets, self._sprites = UserTilesets(land.content, self._frame), SpriteTiles(tiled)
        self._stored = {
            item.id: item for layer in land.content.layers_of(ObjectLayer) for item in layer.objects
        }
        self.incomplete: list[str] = []
        """The names of the layers that lost a picture, or some tiles or objects."""
        self.missing = self._tilesets.missing
        self._moved = 0, 0
        """From the cells of the general reader to the Land's."""

    def read(self) -> Work[Content]:
        stored = self._land.content
        marked = {node["firstgid"] for node in children(self._tiled, "tilesets") if role_of(node)}
        yield from self._tilesets.read(self._tiled, self._gid_map.firsts | marked, self._source)
        bare = self._without_known_pictures(self._tiled) | {"tilesets": [], "orientation": "orthogonal"}
        read, _ = yield from content_in(bare, self._source)
        left, top = read.extra.get("origin", (0, 0))
        self._moved = left - self._place.left, top - self._place.top
        stack = []
        for layer in read.stack:
            old = stored.layer(layer.id)
            new = yield from self._layer(layer, old if type(old) is type(layer) else None, read)
            stack += [new] if new else []
        for group in [
            layer for layer in reversed(stack) if type(layer) is Layer and not stored.layer(layer.id)
        ]:
            if all(layer.group != group.id for layer in stack):  # it held only ours
                stack.remove(group)
        tilesets = tuple(self._tilesets.all)
        tile_size = self._frame.art_size if len(tilesets) > len(stored.tilesets) else stored.tile_size
        return replace(stored, stack=tuple(stack), tilesets=tilesets, tile_size=tile_size)

    def _without_known_pictures(self, node: Node) -> Node:
        """Take the picture from each image layer that has it stored, or whose file is not there."""
        if "layers" in node:
            return node | {"layers": [*map(self._without_known_pictures, children(node, "layers"))]}
        if node.get("type") != "imagelayer" or not node.get("image"):
            return node
        id, path = node.get("id"), joined("", node["image"])
        if not (isinstance(id, int) and isinstance(self._land.content.layer(id), ImageLayer)):
            if _is_there(path, self._source):
                return node
            self.missing.append(path)
            self.incomplete.append(str(node.get("name", "")))
        return node | {"image": ""}

    def _layer(self, layer: Layer, old: Any, read: Content) -> Work[Layer | None]:
        (x, y), (across, down) = self._frame.origin, self._moved
        if isinstance(layer, TileLayer):
            had_tiles, layer = bool(layer.tiles), (yield from self._tile_layer(layer))
            layer = replace(
                layer, properties=tuple(each for each in layer.properties if each.name != marks.ROLE)
            )
            if had_tiles and not (layer.tiles or old):
                return None
            follows = bool(old and old.follows_kinds)
            layer = replace(layer, offset=(layer.offset[0] - x, layer.offset[1] - y), follows_kinds=follows)
        elif isinstance(layer, ImageLayer):
            gid = old.gid if old else 0
            for picture in (each for each in read.tilesets if each.first == layer.gid):
                gid = (yield from self._tilesets.add(picture)).first
            layer = replace(layer, gid=gid, offset=(layer.offset[0] + across - x, layer.offset[1] + down - y))
        elif isinstance(layer, ObjectLayer):
            layer = yield from self._object_layer(layer, old)
        if not old:
            return layer
        names = [each.name for each in fields(layer) if each.name not in ("tiles", "objects")]
        layer = replace(layer, properties=in_order_of(old.properties, layer.properties))
        return replace(
            layer,
            **{
                name: getattr(old, name) for name in names if _close(getattr(old, name), getattr(layer, name))
            },
        )

    def _tile_layer(self, layer: TileLayer) -> Work[TileLayer]:
        def place(rect: Rect, theirs: Array) -> tuple[Rect, Array]:
            gids, rect = self._tilesets.gids(theirs), rect.moved(*self._moved)
            kept = np.zeros(gids.shape, np.bool_)
            kept[(rect & self._land.bounds).within(rect) if rect & self._land.bounds else np.s_[:0]] = True
            lost = (theirs != 0) & ~(kept & (gids != 0))
            if (
                layer.name not in self.incomplete
                and lost.any()
                and (self._gid_map.codes(theirs[lost]) == FOREIGN).any()
            ):
                self.incomplete.append(layer.name)
            return rect, gids

        yield 0
        return replace(layer, tiles=layer.tiles.mapped(place, self._land.bounds))

    def _object_layer(self, layer: ObjectLayer, old: ObjectLayer | None) -> Work[ObjectLayer]:
        plain, items = self._sprites.unbaked(layer), []
        gids = self._tilesets.gids(np.array([item.gid for item in plain.objects], np.uint32)).tolist()
        x, y = (moved - origin for moved, origin in zip(self._moved, self._frame.origin, strict=True))
        for item, gid in zip(plain.objects, gids, strict=True):
            if item.shape != "tile" or gid:
                extra = (
                    scaled_lengths(item.extra, self._frame.inverse) if item.shape == "text" else item.extra
                )
                moved = item._replace(
                    x=item.x + x, y=item.y + y, gid=gid if item.shape == "tile" else item.gid, extra=extra
                )
                items.append(self._as_stored(moved))
            elif layer.name not in self.incomplete:
                self.incomplete.append(layer.name)
            yield len(items) / len(gids)
        if old and plain.by_depth != layer.by_depth:  # the export sorted them
            order = {item.id: index for index, item in enumerate(old.objects)}
            items.sort(key=lambda item: order.get(item.id, len(order)))
        return replace(plain, objects=ObjectList(items))

    def _as_stored(self, item: MapObject) -> MapObject:
        """Take from the stored object with the same id all that differs only because of the export."""
        if not (old := self._stored.get(item.id)):
            return item
        if old.shape == "sprite" and old.sprite not in PROPS and item.shape == "point":
            item = item._replace(
                shape=old.shape, sprite=old.sprite, gid=old.gid, width=old.width, height=old.height
            )
        if old.shape == item.shape == "sprite":
            pixel = 0.51 / min(self._frame.tile_size)
            same = {"x": abs(old.x - item.x) < pixel, "y": abs(old.y - item.y) < pixel}
            same |= (
                dict.fromkeys(("width", "height"), _close(old.width or PROPS[old.sprite].size[0], item.width))
                if old.sprite in PROPS
                else {}
            )
            same["type"] = item.type in ("", old.sprite) and old.type in ("", type_of(old.sprite))
            item = item._replace(**{name: getattr(old, name) for name in same if same[name]})
        elif (
            old.shape == item.shape == "text"
            and scaled_lengths(scaled_lengths(old.extra, self._frame), self._frame.inverse) == item.extra
        ):
            item = item._replace(extra=old.extra)
        item = item._replace(properties=in_order_of(old.properties, item.properties))
        return MapObject._make(
            one if _close(one, other) else other for one, other in zip(old, item, strict=True)
        )


def _is_there(path: str, source: Source) -> bool:
    """Tell whether the general reader can have a picture. It refuses any other sort of file by itself."""
    return not path.lower().endswith(EXTENSIONS["picture"]) or source.beside(path) is not None


def _close(one: Any, other: Any) -> bool:
    """Compare values whose numbers may have been rounded."""
    if one == other:
        return True
    if type(one) is type(other) is tuple:
        return len(one) == len(other) and all(map(_close, one, other))
    numbers = {type(one), type(other)} <= {int, float} and float in (type(one), type(other))
    return numbers and math.isclose(one, other, rel_tol=_ROUNDING, abs_tol=_ROUNDING)
