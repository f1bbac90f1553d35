"""Writes a Land's scene: its terrain, its layers in order, and a player.

The root sorts by depth. Each layer has its own `z_index`, but those that the player walks among share 0.
"""

from earthworks.core.work import Work
from earthworks.formats.format import Bundle
from earthworks.formats.tilemaps.baking import Baked, marks
from earthworks.formats.tilemaps.godot import player, terrain_script
from earthworks.formats.tilemaps.godot.atlases import Atlases
from earthworks.formats.tilemaps.godot.metadata import colour, metadata
from earthworks.formats.tilemaps.godot.object_nodes import ObjectNodes
from earthworks.formats.tilemaps.godot.scene_text import Fields, Literal, Scene, construct, vector
from earthworks.formats.tilemaps.godot.terrain import drawing_rules, terrain_fields
from earthworks.formats.tilemaps.godot.textures import Textures
from earthworks.formats.tilemaps.godot.tile_sets import CellWriter
from earthworks.formats.tilemaps.picture_files import PictureFiles
from earthworks.land.model import Land
from earthworks.land.names import distinct_name
from earthworks.land.render2d.cell_size import is_pixel_art
from earthworks.land.render2d.stack import StackPainter
from earthworks.land.stack.layers import ImageLayer, Layer, ObjectLayer, TileLayer, flattened
from earthworks.land.stack.objects import MapObject
from earthworks.land.tilesets import Tileset, pixels_of

_NEAREST, _REPEATED = 1, 2
_OBJECTS_AT_ONCE = 128


class LandNodes:
    """The scene of a Land, and the files that it names."""

    def __init__(self, land: Land, baked: Baked, stem: str) -> None:
        self._land, self._baked, self._stem, self._cell = land, baked, stem, baked.frame.tile_size
        self._scene, self._pictures = Scene(), PictureFiles(stem)
        self._textures = Textures(self._scene, self._pictures)
        self._objects = ObjectNodes(land, baked, self._scene, self._textures)
        self._scripts: Bundle = {}
        ids = {layer.id for layer in land.content.stack}
        self._own = [layer for layer in baked.content.stack if layer.id in ids]
        self._added = [layer for layer in baked.content.stack if layer.id not in ids]
        self._depths = _depths(land)
        self._lowest = min([0, *self._depths.values()]) - 2

    def files(self, *, with_player: bool) -> Work[Bundle]:
        scene, content = self._scene, self._land.content
        root = {"y_sort_enabled": True, "texture_filter": _NEAREST if is_pixel_art(content) else None}
        scene.node(self._land.name, "Node2D", None, root | metadata(content.properties))
        yield from self._terrain()
        yield from self._decorations()
        yield from self._layers()
        if with_player:
            script = self._script("player", player.SOURCE)
            yield from player.add_player(self._land, self._cell, scene, self._textures, script)
        pictures = yield from self._pictures.written()
        return {".tscn": scene.encoded(), **pictures, **self._scripts}

    def _script(self, name: str, source: str) -> Literal:
        self._scripts[suffix := f"-{name}.gd"] = source.replace("    ", "\t").encode()
        return self._scene.file("Script", self._stem + suffix)

    def _terrain(self) -> Work[None]:
        land, scene, script = self._land, self._scene, self._script("terrain", terrain_script.SOURCE)
        fields = yield from terrain_fields(land, self._baked, scene, self._textures, script)
        terrain = scene.node("Terrain", "TileMapLayer", ".", {"z_index": self._lowest, **fields})
        layers = [layer for layer in self._added if isinstance(layer, TileLayer)]
        if not layers:
            return
        roles = marks.TERRAIN, marks.OVERLAY
        tilesets = [each for each in self._baked.content.tilesets if marks.role_of(each.properties) in roles]
        tilesets = tilesets[: len(layers)]
        atlases = Atlases(scene, self._textures, self._cell)
        for tileset in tilesets:
            yield from atlases.add(tileset, ())
        tile_set = atlases.finish()
        for layer, tileset in zip(layers, tilesets, strict=True):
            fields = {
                "position": self._position(layer),
                "tile_map_data": (yield from _cells(layer, atlases)),
                "tile_set": tile_set,
                "collision_enabled": False,
                "navigation_enabled": False,
                **drawing_rules(land, layer, tileset, atlases.places),
                "metadata/_edit_lock_": True,
            }
            scene.node("Ground" if layer is layers[0] else layer.name, "TileMapLayer", terrain, fields)

    def _decorations(self) -> Work[None]:
        """Sort the decorations with the player, but for those that stay under a layer's tile."""
        items = [item for layer in self._added if isinstance(layer, ObjectLayer) for item in layer.objects]
        if not items:
            return
        parents: dict[bool, str] = {}
        tiled = StackPainter(self._land).tiled(self._land.bounds)
        for done, item in enumerate(items):
            x, y = self._objects.foot_of(item)
            covered = self._land.bounds.holds(x, y) and bool(tiled[int(y), int(x)])
            if covered not in parents:
                fields = {"z_index": self._lowest + 1 if covered else None, "y_sort_enabled": True}
                name = distinct_name(
                    "Covered" if covered else "Decorations", {each.name for each in self._own}
                )
                parents[covered] = self._scene.node(name, "Node2D", ".", fields)
            self._objects.add(item, parents[covered])
            if done % _OBJECTS_AT_ONCE == 0:
                yield done / len(items)

    def _layers(self) -> Work[None]:
        tiled = [layer for layer in self._own if isinstance(layer, TileLayer)]
        used: dict[int, set[int]] = {layer.id: set() for layer in tiled}
        for each in tiled:
            for gids in each.tiles.chunks.values():
                used[each.id].update(gids.ravel().tolist())
                yield 0
        tile_sets: dict[bool, tuple[Atlases, Literal]] = {}
        for solid in sorted({layer.solid for layer in tiled}):
            atlases = Atlases(self._scene, self._textures, self._cell, solid=solid)
            wanted = {gid for layer in tiled if layer.solid == solid for gid in used[layer.id]}
            for tileset in self._paintable(wanted):
                yield from atlases.add(tileset, wanted)
            tile_sets[solid] = atlases, atlases.finish()
        paths = {0: "."}
        for layer in self._own:
            fields: dict[str, object] = {
                "visible": None if layer.visible else False,
                "modulate": colour(layer.tint, layer.opacity) if layer.tint or layer.opacity < 1 else None,
                "z_index": self._depths.get(layer.id),
                "y_sort_enabled": type(layer) is Layer or (isinstance(layer, ObjectLayer) and layer.by_depth),
                "position": self._position(layer),
            }
            node = "Node2D"
            if isinstance(layer, TileLayer):
                node, (atlases, tile_set) = "TileMapLayer", tile_sets[layer.solid]
                # Tiles that overlap must be drawn row by row.
                fields["y_sort_enabled"] = bool(used[layer.id] & atlases.overhanging)
                fields |= {"tile_map_data": (yield from _cells(layer, atlases)), "tile_set": tile_set}
            elif isinstance(layer, ImageLayer):
                node, fields = "Sprite2D", {**fields, **self._image(layer)}
            fields |= metadata(layer.properties, _edit_lock_=layer.locked)
            name = f"{layer.name} layer" if layer.name in ("Player", "Edges") else layer.name
            paths[layer.id] = self._scene.node(name, node, paths.get(layer.group, "."), fields)
            if isinstance(layer, ObjectLayer):
                yield from self._add_objects(layer, paths[layer.id])

    def _paintable(self, gids: set[int]) -> list[Tileset]:
        """List the user's tilesets that hold any of some gids, and those that they might paint with."""
        return [
            each
            for each in self._baked.content.tilesets
            if any(map(each.has, gids)) or not (each.derived or marks.role_of(each.properties))
        ]

    def _add_objects(self, layer: ObjectLayer, parent: str) -> Work[None]:
        original = self._land.content.layer(layer.id)
        assert isinstance(original, ObjectLayer)
        for done, item in enumerate(layer.objects):
            self._objects.add(item, parent, original.objects.get(item.id))
            yield done / len(layer.objects)

    def _position(self, layer: Layer) -> Literal | None:
        """Undo the half tile that baking adds, so that the first cell begins at the scene's origin."""
        origin = self._baked.frame.origin if isinstance(layer, TileLayer | ImageLayer) else (0, 0)
        x, y = (round((layer.offset[axis] - origin[axis]) * self._cell[axis], 4) for axis in (0, 1))
        return vector(x, y) if x or y else None

    def _image(self, layer: ImageLayer) -> Fields:
        pixels = pixels_of(self._baked.content.tilesets, layer.gid)
        if pixels is None or not pixels.size:
            return {}
        fields: dict[str, object] = {"texture": self._textures.new(layer.name, pixels), "centered": False}
        if any(layer.repeats):
            (left, width), (top, height) = (
                (-(layer.offset[axis] - self._baked.frame.origin[axis]) * side, self._land.size[axis] * side)
                if layer.repeats[axis]
                else (0, pixels.shape[1 - axis])
                for axis, side in enumerate(self._cell)
            )
            fields |= {"texture_repeat": _REPEATED, "offset": vector(left, top), "region_enabled": True}
            fields["region_rect"] = construct("Rect2", left, top, width, height)
        return fields


def _cells(layer: TileLayer, atlases: Atlases) -> Work[Literal]:
    cells = CellWriter(atlases.places)
    for done, rect in enumerate(sorted(layer.tiles.chunks)):
        cells.add(rect, layer.tiles.chunks[rect])
        yield done / len(layer.tiles.chunks)
    return cells.data


def _depths(land: Land) -> dict[int, int]:
    """Choose each `z_index`. Adjacent ones that sort by depth share one, 0 if they have most pictures."""
    depths: dict[int, int] = {}
    pictures: dict[int, int] = {}
    depth = 0
    for layer in flattened(land.content.stack):
        sorts = isinstance(layer, ObjectLayer) and layer.by_depth
        depth += not (sorts and depth in pictures)
        depths[layer.id] = depth
        if isinstance(layer, ObjectLayer) and sorts:
            shown = sum(map(_is_picture, layer.objects)) * layer.visible
            pictures[depth] = pictures.get(depth, 0) + shown
    players = max(reversed(pictures), key=pictures.__getitem__, default=depth + 1)
    return {id: each - players for id, each in depths.items()}


def _is_picture(item: MapObject) -> bool:
    return item.shape in ("sprite", "tile")
