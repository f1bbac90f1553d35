"""Finds where a Land's picture is animated."""

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.rect import Rect
from earthworks.land.art_tiles import ArtTiles
from earthworks.land.model import Land
from earthworks.land.render2d.animation import animations_of
from earthworks.land.render2d.reach import gids_reach, object_margin, shifted, spread, tile_reach
from earthworks.land.stack.layers import ObjectLayer, TileLayer, flattened
from earthworks.land.tilesets import NUMBER_BITS

_GROUP = 8  # cells a side, within which the copies of a tile are painted together


def animated_cells(land: Land, cells: Rect) -> dict[int, list[Rect]]:
    """Find the animated tiles that show in some cells: for each gid, rectangles that hold its copies."""
    content, found = land.content, dict[int, list[Rect]]()
    if not ((animations := animations_of(content.tilesets)) and cells):
        return found

    def add(gids: Array, at: Rect, offset: tuple[float, float]) -> None:
        for gid in set(gids[animations.among(gids)].tolist()):
            copies, reach = gids == np.uint32(gid), gids_reach(content, [gid])
            for group in Rect.of(copies).chunks(_GROUP):
                if some := Rect.of(copies[group.slices]).moved(at.left + group.left, at.top + group.top):
                    found.setdefault(gid & NUMBER_BITS, []).append(shifted(spread(some, reach), offset))

    if content.shows_kinds and any(kind.art for kind in content.kinds):
        art = ArtTiles(land, tiles := cells.grown(1))
        for kind in art.kinds:
            if kind.art:
                add(art.gids(kind), tiles, (-0.5, -0.5) if kind.art.match == "corners" else (0, 0))
    for layer in flattened(content.stack):
        own = shifted(cells, (-layer.offset[0], -layer.offset[1]))
        if layer.visible and isinstance(layer, TileLayer):
            own = own.grown(max(map(abs, tile_reach(content))) - 1)
            add(layer.tiles.read(own), own, layer.offset)
        elif layer.visible and isinstance(layer, ObjectLayer):
            for item in layer.objects.near(own):
                if item.shape == "tile" and item.visible and item.gid in animations:
                    place = shifted(item.cells.grown(object_margin(content)), layer.offset)
                    found.setdefault(item.gid & NUMBER_BITS, []).append(place)
    return found
