"""Describes plain content as a Tiled map, in the shape of its JSON, which both syntaxes are written from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from earthworks.core.arrays import Pixels
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.formats.tilemaps.baking.marks import BY_DEPTH
from earthworks.formats.tilemaps.baking.sheets import collision_group
from earthworks.formats.tilemaps.picture_files import PictureFiles
from earthworks.formats.tilemaps.tiled.nodes import Node
from earthworks.formats.tilemaps.tiled.reader.properties import SOLID, says_solid
from earthworks.land.content import Content
from earthworks.land.properties import Extra, Properties
from earthworks.land.stack.layers import ImageLayer, Layer, ObjectLayer, TileLayer
from earthworks.land.stack.objects import MapObject, ObjectList
from earthworks.land.stack.tile_grid import TileGrid
from earthworks.land.tilesets import Tile, Tileset, WangSet, pixels_of

_CHUNK = 16
_GIDS_AT_ONCE, _OBJECTS_AT_ONCE = 1 << 16, 512
_OF_THE_OLD_FILE = {"origin", "source", "encoding", "compression", "data", "chunks", "startx", "starty"}
_OF_THE_OLD_FILE |= {"image", "imagewidth", "imageheight", "firstgid", "tilecount"}
"""The keys of an `extra` that say how a file was laid out, which is not true of the new one."""


@dataclass(frozen=True)
class Gids:
    """The `data` of a layer or a chunk. It is too much for one call, so it is written in slices."""

    tiles: TileGrid
    rect: Rect

    def rows(self) -> Work[str]:
        """Write the rows with commas between them, as both syntaxes list them."""
        rows = []
        for strip in self.rect.strips(_GIDS_AT_ONCE):
            rows += [repr(row)[1:-1].replace(" ", "") for row in self.tiles.read(strip).tolist()]
            yield (strip.bottom - self.rect.top) / self.rect.height
        return "\n" + ",\n".join(rows) + "\n"


@dataclass(frozen=True)
class Objects:
    """The `objects` of a layer, which are written in slices too."""

    objects: ObjectList
    describe: Callable[[MapObject], Node]

    def slices(self) -> Iterator[tuple[list[Node], float]]:
        """Yield some nodes at a time, with the share that is done."""
        items = self.objects.items
        for start in range(0, len(items), _OBJECTS_AT_ONCE):
            yield [*map(self.describe, items[start : start + _OBJECTS_AT_ONCE])], start / len(items)


class MapNodes:
    """The nodes of a map that has no kinds and no sprites, and the pictures that they name."""

    def __init__(self, content: Content, size: Size, tile_size: Size, stem: str) -> None:
        self._content, self._bounds = content, Rect(0, 0, *size)
        self._across, self._down = tile_size
        self._infinite = bool(content.extra.get("infinite"))
        self._origin = _origin(content.extra) if self._infinite else (0, 0)
        self.pictures = PictureFiles(stem)
        self.root = self._map()

    def _map(self) -> Node:
        content, extra = self._content, self._content.extra
        usual = {"type": "map", "version": "1.8", "tiledversion": "1.8.2", "renderorder": "right-down"}
        node = {
            "orientation": "orthogonal",
            # The size that an infinite map states has nothing to do with its tiles.
            **{"width": self._bounds.width, "height": self._bounds.height},
            **{name: extra[name] for name in ("width", "height") if self._infinite and name in extra},
            "tilewidth": self._across,
            "tileheight": self._down,
            "infinite": self._infinite,
            "nextlayerid": max(content.next_layer_id, _whole(extra.get("nextlayerid"))),
            "nextobjectid": max(content.next_object_id, _whole(extra.get("nextobjectid"))),
            **_properties(content.properties),
            "tilesets": [
                self._tileset(each) for each in content.tilesets if not _only_pictures(each, content)
            ],
            "layers": self._layers(),
        }
        root = usual | _merged(node, extra)
        # Phaser reads tiles' properties as Tiled 1.1 wrote them unless the version is above 1.
        return root | ({"version": "1.8"} if str(root["version"]) in ("1", "1.0", "1.1") else {})

    def _picture(self, name: str, pixels: Pixels) -> Node:
        return {
            "image": self.pictures.add(name, pixels),
            "imagewidth": pixels.shape[1],
            "imageheight": len(pixels),
        }

    def _tileset(self, tileset: Tileset) -> Node:
        collection = tileset.is_collection
        node = {
            "firstgid": tileset.first,
            "name": tileset.name,
            "tilewidth": tileset.tile_size[0],
            "tileheight": tileset.tile_size[1],
            "spacing": tileset.spacing,
            "margin": tileset.margin,
            "tilecount": len(tileset.tiles) if collection else tileset.count,
            "columns": _whole(tileset.extra.get("columns")) if collection else tileset.grid[0],
            **({"tileoffset": dict(zip("xy", tileset.offset, strict=True))} if any(tileset.offset) else {}),
            **_properties(tileset.properties),
            **({} if collection else self._picture(tileset.name, tileset.sheet)),
        }
        tiles = [self._tile(tileset, id, tile) for id, tile in sorted(tileset.tiles.items())]
        lists = {
            "tiles": [tile for tile in tiles if len(tile) > 1],
            "wangsets": [*map(_wang_set, tileset.wang_sets)],
        }
        extra = {name: value for name, value in tileset.extra.items() if name not in ("type", "version")}
        return _merged(node | {name: each for name, each in lists.items() if each}, extra)

    def _tile(self, tileset: Tileset, id: int, tile: Tile) -> Node:
        node: Node = {"id": id, **({} if tile.probability == 1 else {"probability": tile.probability})}
        unsaid = tile.solid and "objectgroup" not in tile.extra and not says_solid(tile.properties)
        node |= _properties(tile.properties, solid=unsaid)
        if tile.rect:
            name = f"{tileset.name}-{tile.extra.get('type') or id}"
            node |= self._picture(name, tileset.sheet[tile.rect.slices])
        if unsaid and (rect := tileset.rect_of(id)):
            node |= collision_group([Rect(0, 0, rect.width, rect.height)])
        if tile.animation:
            node["animation"] = [{"tileid": shown, "duration": time} for shown, time in tile.animation]
        # The tile's picture is cut out already.
        extra = {
            name: value for name, value in tile.extra.items() if name not in ("x", "y", "width", "height")
        }
        return _merged(node, extra)

    def _layers(self) -> list[Node]:
        inside: dict[int, list[Node]] = {0: []}
        for layer in self._content.stack:
            node = self._layer(layer)
            inside.get(layer.group, inside[0]).append(node)
            if type(layer) is Layer:
                inside[layer.id] = node["layers"]
        return inside[0]

    def _layer(self, layer: Layer) -> Node:
        (x, y), own = layer.offset, self._contents(layer)
        if isinstance(layer, ImageLayer):
            x, y = x + self._origin[0], y + self._origin[1]
        unusual = {
            "locked": layer.locked,
            "tintcolor": layer.tint,
            **{"offsetx": _tidy(x * self._across), "offsety": _tidy(y * self._down)},
        }
        node = {
            "type": own["type"],
            "id": layer.id,
            "name": layer.name,
            **{"x": 0, "y": 0, "opacity": layer.opacity, "visible": layer.visible},
            **{name: value for name, value in unusual.items() if value or ("offset" in name and (x or y))},
            **_properties(layer.properties, solid=isinstance(layer, TileLayer) and layer.solid),
        }
        return _merged(node | own, layer.extra)

    def _contents(self, layer: Layer) -> Node:
        """Describe what a layer has because of its type."""
        if isinstance(layer, TileLayer):
            node = {"type": "tilelayer", "width": self._bounds.width, "height": self._bounds.height}
            return node | (
                self._chunks(layer.tiles) if self._infinite else {"data": Gids(layer.tiles, self._bounds)}
            )
        if isinstance(layer, ObjectLayer):
            order = "topdown" if layer.by_depth and BY_DEPTH not in layer.properties else "index"
            return {
                "type": "objectgroup",
                "draworder": order,
                "objects": Objects(layer.objects, self._object),
            }
        if isinstance(layer, ImageLayer):
            pixels = pixels_of(self._content.tilesets, layer.gid)
            return {
                "type": "imagelayer",
                **{f"repeat{axis}": True for axis, on in zip("xy", layer.repeats, strict=True) if on},
                **({"image": ""} if pixels is None else self._picture(layer.name, pixels)),
            }
        return {"type": "group", "layers": []}

    def _chunks(self, tiles: TileGrid) -> Node:
        """Cut an infinite map's layer into chunks on Tiled's grid, which starts at the map's old origin."""
        x, y = self._origin
        places = {chunk for rect in tiles.chunks for chunk in rect.moved(x, y).chunks(_CHUNK)}
        used = sorted((at for at in places if tiles.read(at.moved(-x, -y)).any()), key=lambda at: at[1::-1])
        extent = (
            Rect(*[pick(at[side] for at in used) for side, pick in enumerate((min, min, max, max))])
            if used
            else Rect(0, 0, 0, 0)
        )
        chunks = [
            {
                "x": at.left,
                "y": at.top,
                "width": _CHUNK,
                "height": _CHUNK,
                "data": Gids(tiles, at.moved(-x, -y)),
            }
            for at in used
        ]
        size = {"width": extent.width, "height": extent.height}
        return {"startx": extent.left, "starty": extent.top, **size, "chunks": chunks}

    def _object(self, item: MapObject) -> Node:
        across, down = self._across, self._down
        node: Node = {
            "id": item.id,
            "name": item.name,
            "type": item.type,
            **({"gid": item.gid} if item.shape == "tile" else {}),
            "x": _tidy((item.x + self._origin[0]) * across),
            "y": _tidy((item.y + self._origin[1]) * down),
            "width": _tidy(item.width * across),
            "height": _tidy(item.height * down),
            "rotation": _tidy(item.rotation),
            "visible": item.visible,
            **_properties(item.properties, solid=item.solid),
        }
        if item.shape in ("point", "ellipse"):
            node[item.shape] = True
        elif item.shape in ("polygon", "polyline"):
            node[item.shape] = [{"x": _tidy(x * across), "y": _tidy(y * down)} for x, y in item.points]
        elif item.shape == "text":
            node["text"] = item.extra.get("text", {"text": ""})
        return _merged(node, item.extra) if item.extra else node


def _merged(node: Node, extra: Extra) -> Node:
    """Add what we do not model to what we do."""
    return node | {name: extra[name] for name in extra if name not in node and name not in _OF_THE_OLD_FILE}


def _only_pictures(tileset: Tileset, content: Content) -> bool:
    """Tell whether a tileset was made to hold the pictures of image layers, which have files of their own."""
    return tileset.derived and any(tileset.has(layer.gid) for layer in content.layers_of(ImageLayer))


def _wang_set(wang_set: WangSet) -> Node:
    node = {
        "name": wang_set.name,
        "type": wang_set.type,
        "tile": wang_set.extra.get("tile", -1),
        "colors": [{"tile": -1, "probability": 1, **colour} for colour in wang_set.colours],
        "wangtiles": [{"tileid": id, "wangid": list(ids)} for id, ids in sorted(wang_set.tiles.items())],
    }
    return _merged(node, wang_set.extra)


def _properties(properties: Properties, *, solid: bool = False) -> Node:
    """Describe properties, with `solid` among them if that is wanted and no other says so."""
    if solid and not says_solid(properties) and all(each.name != SOLID.name for each in properties):
        properties = *properties, SOLID
    nodes = [
        {"name": name, "type": type, **({"propertytype": custom} if custom else {}), "value": value}
        for name, type, value, custom in properties
    ]
    return {"properties": nodes} if nodes else {}


def _origin(extra: Extra) -> tuple[int, int]:
    """Return the tile of an infinite map at which our top left cell lies."""
    origin = extra.get("origin")
    x, y = origin if isinstance(origin, list | tuple) and len(origin) == 2 else (0, 0)
    return _whole(x), _whole(y)


def _whole(value: Any) -> int:
    return value if type(value) is int else 0


def _tidy(number: float) -> float:
    """Undo the error of dividing pixels by a tile's size and multiplying them again."""
    rounded = float(f"{number:.14g}") if abs(number) > 1e-9 else 0.0
    return int(rounded) if rounded.is_integer() else rounded
