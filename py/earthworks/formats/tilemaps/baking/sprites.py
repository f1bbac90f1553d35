"""Bakes the built-in sprites that stand on a map into a collection of pictures."""

import math
from collections.abc import Sequence
from dataclasses import replace

from earthworks.core.raster import Sprite, sprite
from earthworks.formats.tilemaps.baking import marks
from earthworks.formats.tilemaps.baking.frame import Frame
from earthworks.formats.tilemaps.packing import packed
from earthworks.land.model import Land
from earthworks.land.names import distinct_name
from earthworks.land.properties import Property
from earthworks.land.render2d.props import PROPS, drawing_of, scale_of
from earthworks.land.stack.objects import MapObject
from earthworks.land.stack.outlines import on_map
from earthworks.land.tilesets import FLIP_X, FLIP_Y, Tile, Tileset

_MOST_SIZES = 4
"""Past so many sizes of one sprite, the nearest is stretched."""
_LARGEST = 1024
"""A sprite of more pixels a side is drawn smaller and stretched."""


class Sprites:
    """Turns sprites into tile objects, and draws each when it is first wanted."""

    def __init__(self, land: Land, frame: Frame, first: int) -> None:
        self._style, self._frame, self._first = land.style, frame, first
        self._ids: dict[str, dict[float, int]] = {}
        """By name and scale."""
        self._drawn: list[Sprite] = []

    def tile_object(self, item: MapObject) -> MapObject:
        """Return a tile object that looks as a sprite does. Without a type, it takes the sprite's."""
        if item.sprite not in PROPS:
            return item._replace(
                shape="point", sprite="", gid=0, width=0, height=0, type=item.type or item.sprite
            )
        scale, (across, down) = scale_of(item), self._frame.tile_size
        drawn_at, id = self._find(item)
        left, top, right, bottom = (edge * scale / drawn_at for edge in self._drawn[id].rect)
        x = -right if item.gid & FLIP_X else left
        y = -item.height * across - top if item.gid & FLIP_Y else bottom
        # A picture that starts on a whole pixel stays sharp.
        foot = item._replace(x=math.floor(item.x * across + 0.5), y=math.floor(item.y * down + 0.5))
        [(x, y)] = on_map(foot, [(x, y)])
        return item._replace(
            shape="tile",
            x=x / across,
            y=y / down,
            width=(right - left) / across,
            height=(bottom - top) / down,
            type=item.type or type_of(item.sprite),
            sprite="",
            gid=self._first + id | item.gid & (FLIP_X | FLIP_Y),
        )

    def tilesets(self, others: Sequence[Tileset]) -> list[Tileset]:
        """Return the collection of all that has been drawn, if anything has."""
        if not self._drawn:
            return []
        sheet, rects = packed({id: each.pixels for id, each in enumerate(self._drawn)})
        tiles = {}
        for name, ids in self._ids.items():
            for scale, id in ids.items():
                box = self._drawn[id].rect
                known = Property(marks.SPRITE, "string", name), Property(marks.SCALE, "float", scale)
                properties = *known, *marks.foot(-box.left, -box.top)
                tiles[id] = Tile(properties=properties, rect=rects[id], extra={"type": type_of(name)})
        size = max(rect.width for rect in rects.values()), max(rect.height for rect in rects.values())
        name = distinct_name("sprites", {each.name for each in others})
        return [
            replace(
                Tileset(name, self._first, sheet, size), tiles=tiles, properties=(marks.role(marks.SPRITES),)
            )
        ]

    def _find(self, item: MapObject) -> tuple[float, int]:
        """Return the scale and the id of the best picture for a sprite."""
        ids, side = self._ids.setdefault(item.sprite, {}), self._frame.tile_size[0]
        usual = PROPS[item.sprite].size
        scale = min(round(scale_of(item), 6) or 1, _LARGEST / side / (max(usual) + 1))
        if scale not in ids and len(ids) < _MOST_SIZES:
            drawing = drawing_of(item._replace(width=scale * usual[0], gid=0), self._style, side)
            ids[scale] = len(self._drawn)
            self._drawn.append(sprite(drawing))
        nearest = min(ids, key=lambda known: abs(known - scale))
        return nearest, ids[nearest]


def type_of(name: str) -> str:
    """Return what a sprite shows, such as `oak`, without its group or its variant."""
    return name.rpartition("/")[2].partition(":")[0]
