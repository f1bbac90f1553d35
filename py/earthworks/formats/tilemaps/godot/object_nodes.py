"""Writes objects as nodes: sprites, markers, areas, paths, labels and solid bodies."""

import math
from collections.abc import Mapping
from itertools import combinations, pairwise

from earthworks.core.polygons import Segment, sides_of
from earthworks.core.rect import Point
from earthworks.formats.tilemaps.baking import Baked, marks
from earthworks.formats.tilemaps.godot.metadata import colour, metadata
from earthworks.formats.tilemaps.godot.scene_text import Fields, Literal, Scene, vector, vectors
from earthworks.formats.tilemaps.godot.textures import Textures
from earthworks.land.collision import solid_outline
from earthworks.land.model import Land
from earthworks.land.stack.objects import MapObject
from earthworks.land.stack.outlines import anchor_of, corners, on_map
from earthworks.land.tilesets import FLIP_X, FLIP_Y, NUMBER_BITS, Tile, tile_of, tileset_of

_ALIGNMENTS = {"center": 1, "right": 2, "bottom": 2, "justify": 3}
_MOST_CHECKED = 200
"""A polygon with more sides is taken not to cross itself."""


class ObjectNodes:
    """Adds a node for each object of a plain map. A picture's node is at its foot, for sorting by depth."""

    def __init__(self, land: Land, baked: Baked, scene: Scene, textures: Textures) -> None:
        self._land, self._scene, self._textures = land, scene, textures
        self._tilesets, self._cell, self._origin = (
            baked.content.tilesets,
            baked.frame.tile_size,
            baked.frame.origin,
        )
        self._looks: dict[int, Fields] = {}

    def add(self, item: MapObject, parent: str, original: MapObject | None = None) -> None:
        """Add a baked object, given the Land's own unless it is a scattered decoration."""
        place = (original.x, original.y) if original else self.foot_of(item)
        scene, item = self._scene, item._replace(x=item.x - self._origin[0], y=item.y - self._origin[1])
        type, fields = self._picture(item, place) or self._figure(item)
        tile = self._tile(item)
        kind = item.type or str(tile.extra.get("type") or tile.extra.get("class") or "")
        common: dict[str, object] = {
            "visible": None if item.visible else False,
            "position": self._pixels(place),
        }
        known: dict[str, object] = {}
        if original:
            inherited = [each for each in tile.properties if each.name not in (marks.FOOT_X, marks.FOOT_Y)]
            known = metadata((*inherited, *item.properties), id=item.id, name=item.name, type=kind)
        name = item.name or kind or item.shape
        turned = {"rotation": math.radians(item.rotation) or None}
        if original and original.solid:
            body = scene.node(name, "StaticBody2D", parent, common | known)
            if type not in ("Area2D", "Marker2D"):
                scene.node(type.removesuffix("2D"), type, body, {**turned, **fields})
            self._shapes(original, place, body)
        elif type == "Area2D":
            self._shapes(original or item, place, scene.node(name, type, parent, common | known))
        elif type == "Label":  # which cannot be sorted by depth
            scene.node(type, type, scene.node(name, "Node2D", parent, {**common, **turned, **known}), fields)
        else:
            scene.node(name, type, parent, {**common, **turned, **fields, **known})

    def foot_of(self, decoration: MapObject) -> Point:
        """Find where a baked decoration meets the ground, in the Land's cells."""
        foot = {each.name: each.value for each in self._tile(decoration).properties}
        left, top = decoration.x - self._origin[0], decoration.y - decoration.height - self._origin[1]
        return left + foot[marks.FOOT_X] / self._cell[0], top + foot[marks.FOOT_Y] / self._cell[1]

    def _pixels(self, point: Point) -> Literal:
        return vector(round(point[0] * self._cell[0], 4), round(point[1] * self._cell[1], 4))

    def _tile(self, item: MapObject) -> Tile:
        return tile_of(self._tilesets, item.gid) if item.shape == "tile" else Tile()

    def _picture(self, item: MapObject, place: Point) -> tuple[str, Fields] | None:
        """Describe the node that shows a tile object and stands at `place`."""
        tileset = tileset_of(self._tilesets, item.gid) if item.shape == "tile" else None
        gid, tile, (across, down) = item.gid & NUMBER_BITS, self._tile(item), self._cell
        if not (tileset and (rect := tileset.rect_of(gid - tileset.first))):
            return None
        if gid not in self._looks:
            sheet, part = self._textures.sheet(tileset), self._textures.part
            frames = [(part(sheet, at), time) for id, time in tile.animation if (at := tileset.rect_of(id))]
            self._looks[gid] = (
                {"sprite_frames": self._textures.animation(frames), "autoplay": "default"}
                if frames
                else {"texture": part(sheet, rect)}
            )
        scale = (
            round(item.width * across / rect.width, 6) or 1,
            round(item.height * down / rect.height, 6) or 1,
        )
        anchor = anchor_of(item, self._tilesets)
        left, top = tileset.offset[0] - anchor[0] * rect.width, tileset.offset[1] - anchor[1] * rect.height
        back = item._replace(x=0, y=0, rotation=-item.rotation)
        [(x, y)] = on_map(back, [((item.x - place[0]) * across, (item.y - place[1]) * down)])
        fields = {
            "scale": None if scale == (1, 1) else vector(*scale),
            **self._looks[gid],
            "centered": False,
            "offset": vector(round(left + x / scale[0], 4), round(top + y / scale[1], 4)),
            "flip_h": bool(item.gid & FLIP_X) or None,
            "flip_v": bool(item.gid & FLIP_Y) or None,
        }
        return "Sprite2D" if "texture" in fields else "AnimatedSprite2D", fields

    def _figure(self, item: MapObject) -> tuple[str, Fields]:
        """Describe the node of an object that has no picture."""
        across, down = self._cell
        if item.shape == "text":
            return "Label", self._label(item)
        if item.shape == "polyline" and item.points:
            points = vectors(
                each for x, y in item.points for each in ((0, 0), (0, 0), (x * across, y * down))
            )
            curve = self._scene.resource(
                "Curve2D", {"_data": {"points": points}, "point_count": len(item.points)}
            )
            return "Path2D", {"curve": curve}
        is_area = item.shape != "tile" and len(set(corners(item))) > 2
        return "Area2D" if is_area else "Marker2D", {}

    def _label(self, item: MapObject) -> Fields:
        stated = item.extra.get("text")
        text = stated if isinstance(stated, Mapping) else {}
        size = text.get("pixelsize")
        return {
            "offset_right": float(item.width * self._cell[0]),
            "offset_bottom": float(item.height * self._cell[1]),
            "theme_override_colors/font_color": colour(text.get("color", "#000000")),
            "theme_override_font_sizes/font_size": size if isinstance(size, int) and size > 0 else 16,
            "text": str(text.get("text", "")),
            "horizontal_alignment": _ALIGNMENTS.get(str(text.get("halign"))),
            "vertical_alignment": _ALIGNMENTS.get(str(text.get("valign"))),
            "autowrap_mode": 3 if text.get("wrap") else None,
        }

    def _shapes(self, item: MapObject, place: Point, parent: str) -> None:
        """Add an object's outline to a body or an area that is at `place`."""
        scene, (across, down) = self._scene, self._cell
        if item.shape == "rectangle" and item.width and item.height:
            box = {"size": vector(abs(item.width) * across, abs(item.height) * down)}
            [(x, y)] = on_map(item, [(item.width / 2, item.height / 2)])
            fields = {
                "position": self._pixels((x - place[0], y - place[1])),
                "rotation": math.radians(item.rotation) or None,
                "shape": scene.resource("RectangleShape2D", box, shared=False),
            }
            scene.node("Shape", "CollisionShape2D", parent, fields)
            return
        # Godot cannot fill a polygon that crosses itself, as the band along a line may.
        lines = pairwise(item.points) if item.shape == "polyline" else ()
        for part in [item._replace(points=line) for line in lines] or [item]:
            outline = solid_outline(self._land, part)
            outline = [a for a, b in sides_of(outline) if a != b]
            points = vectors(((x - place[0]) * across, (y - place[1]) * down) for x, y in outline)
            shape = {"build_mode": 1 if _crosses_itself(outline) else None, "polygon": points}
            scene.node("Shape", "CollisionPolygon2D", parent, shape)


def _crosses_itself(polygon: list[Point]) -> bool:
    def parts(line: Segment, other: Segment) -> bool:
        (ax, ay), (bx, by) = line
        first, second = ((bx - ax) * (y - ay) - (by - ay) * (x - ax) for x, y in other)
        return first * second < 0

    sides = sides_of(polygon) if len(polygon) <= _MOST_CHECKED else []
    return any(parts(a, b) and parts(b, a) for a, b in combinations(sides, 2))
