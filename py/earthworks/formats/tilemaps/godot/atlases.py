"""Puts the tiles of plain tilesets into a Godot TileSet, and finds each gid there."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.formats.tilemaps.baking import marks
from earthworks.formats.tilemaps.baking.sheets import TileSheet
from earthworks.formats.tilemaps.godot.metadata import colour, property_values
from earthworks.formats.tilemaps.godot.scene_text import Fields, Literal, Scene, construct
from earthworks.formats.tilemaps.godot.textures import Textures
from earthworks.formats.tilemaps.godot.tile_sets import MATCH_MODES, SQUARE, Place, TileSetWriter
from earthworks.formats.tilemaps.packing import packed
from earthworks.land.tilesets import FLIP_DIAGONAL, FLIP_X, FLIP_Y, NUMBER_BITS, Tile, Tileset, pixels_of

_TRANSFORMS = {FLIP_X: 1 << 12, FLIP_Y: 1 << 13, FLIP_DIAGONAL: 1 << 14}
_PEERING_BITS = (
    *("top_side", "top_right_corner", "right_side", "bottom_right_corner"),
    *("bottom_side", "bottom_left_corner", "left_side", "top_left_corner"),
)
"""In the order of a wang id."""
_USED_BITS = {"mixed": range(8), "corner": range(1, 8, 2), "edge": range(0, 8, 2)}
_TILES_AT_ONCE = 64


class Atlases:
    """A TileSet of plain tilesets. Only the user's own tiles have terrains, collision and custom data."""

    def __init__(self, scene: Scene, textures: Textures, tile_size: Size, *, solid: bool = False) -> None:
        """With `solid`, every tile blocks its cell."""
        self._writer, self._textures = TileSetWriter(scene, tile_size), textures
        self._size, self._solid = tile_size, solid
        self.places: dict[int, Place] = {}
        """By gid. Those with flips are here if they were named to `add`."""
        self.overhanging: set[int] = set()
        """The gids whose pictures reach beyond their cells."""

    def add(self, tileset: Tileset, used: Collection[int]) -> Work[None]:
        """Add a tileset, given the gids that layers have, from any tileset."""
        writer, gids = self._writer, range(tileset.first, tileset.first + tileset.count)
        terrain_sets = [
            writer.terrain_set(
                MATCH_MODES[each.type],
                [(str(one.get("name", "")), colour(one.get("color"))) for one in each.colours],
            )
            for each in (() if marks.role_of(tileset.properties) else tileset.wang_sets)
        ]
        if not marks.role_of(tileset.properties):
            writer.custom_data({"solid": False})  # so that any tile can be asked
        wanted = {gid & NUMBER_BITS for gid in used}
        apart, source = [], None
        for done, id in enumerate(sorted(tileset.tiles) if tileset.is_collection else range(tileset.count)):
            gid, rect = gids[id], tileset.rect_of(id)
            if done % _TILES_AT_ONCE == 0:
                yield id / len(gids)
            if not (
                rect and (gid in wanted or id in tileset.tiles or (tileset.sheet[rect.slices] >> 24).any())
            ):
                continue
            if tileset.tiles.get(id, Tile()).animation:
                apart.append(gid)
                continue
            if source is None or tileset.is_collection:
                first = (
                    rect
                    if tileset.is_collection
                    else Rect(0, 0, *tileset.tile_size).moved(tileset.margin, tileset.margin)
                )
                source = writer.source(
                    tileset.name,
                    self._textures.sheet(tileset),
                    first,
                    tileset.spacing,
                    padded=not tileset.is_collection,
                )
            row, column = (0, 0) if tileset.is_collection else divmod(id, tileset.grid[0])
            self._tile(tileset, gid, (source, column, row, 0), (rect.width, rect.height), terrain_sets)
        flipped = sorted(gid for gid in used if gid > NUMBER_BITS and gid & NUMBER_BITS in gids)
        # Godot's versions differ on whether a flip moves a picture's origin, so those get flipped pictures.
        apart += [gid for gid in flipped if not self._fills_cell(tileset, gid)]
        yield from self._add_apart(tileset, apart, terrain_sets)
        for gid in flipped:
            if place := self.places.get(gid & NUMBER_BITS):
                flags = sum(flag for flip, flag in _TRANSFORMS.items() if gid & flip)
                self.places.setdefault(gid, (*place[:3], flags))

    def finish(self) -> Literal:
        return self._writer.finish()

    def _fills_cell(self, tileset: Tileset, gid: int) -> bool:
        pixels = pixels_of([tileset], gid)
        return pixels is not None and pixels.shape[::-1] == self._size and not any(tileset.offset)

    def _add_apart(self, tileset: Tileset, gids: list[int], terrain_sets: list[int]) -> Work[None]:
        """Give each of some tiles an atlas of its own, in which its frames lie in a row, as Godot needs."""
        strips: dict[int, Pixels] = {}
        layouts: dict[int, tuple[Size, list[int]]] = {}
        for done, gid in enumerate(gids):
            id = (gid & NUMBER_BITS) - tileset.first
            frames = [
                (pixels, time)
                for shown, time in tileset.tiles.get(id, Tile()).animation or [(id, 0)]
                if (pixels := pixels_of([tileset], gid - id + shown)) is not None and pixels.size
            ]
            if frames:
                strips[gid], size = _strip([pixels for pixels, _ in frames])
                layouts[gid] = size, [time for _, time in frames]
            yield done / len(gids)
        if strips:
            sheet, rects = packed(strips)
            texture = self._textures.new(f"{tileset.name} frames", sheet)
            for gid, (size, times) in layouts.items():
                first = Rect(0, 0, *size).moved(rects[gid].left + 1, rects[gid].top + 1)
                name = f"{tileset.name} {(gid & NUMBER_BITS) - tileset.first}"
                source = self._writer.source(name, texture, first, 2, padded=False)
                self._writer.animate(source, times if len(times) > 1 else [])
                self._tile(tileset, gid, (source, 0, 0, 0), size, terrain_sets * (gid <= NUMBER_BITS))

    def _tile(self, tileset: Tileset, gid: int, place: Place, size: Size, terrain_sets: list[int]) -> None:
        writer, id = self._writer, (gid & NUMBER_BITS) - tileset.first
        tile, fields = tileset.tiles.get(id, Tile()), dict[str, object]()
        if size != self._size or any(tileset.offset):
            # Godot centres a picture on its cell, and Tiled stands it on the bottom left corner.
            left, up = (self._size[0] - size[0]) // 2, (size[1] - self._size[1]) // 2
            fields["texture_origin"] = construct("Vector2i", left - tileset.offset[0], up - tileset.offset[1])
            self.overhanging.add(gid)
        if tile.probability != 1:
            fields["probability"] = float(tile.probability)
        if not marks.role_of(tileset.properties):
            solid, type = self._solid or tile.solid, tile.extra.get("type") or tile.extra.get("class")
            values = ({"type": str(type)} if type else {}) | property_values(tile.properties)
            fields |= writer.custom_data(values | ({"solid": True} if solid else {}))
            fields |= writer.collision(SQUARE) if solid else {}
        self.places[gid] = place
        for alternative, terrain in enumerate(_terrains(tileset, id, terrain_sets) or [{}]):
            writer.tile((*place[:3], alternative), {**fields, **terrain})


def _terrains(tileset: Tileset, id: int, terrain_sets: list[int]) -> list[Fields]:
    """List a tile's alternatives: one for each of its terrains, which is that alternative's centre.

    Godot's brush needs the painted terrain at a tile's centre, and never changes a neighbour's centre.
    """
    found: list[Fields] = []
    for number, wang_set in zip(terrain_sets, tileset.wang_sets, strict=False):
        if ids := wang_set.tiles.get(id):
            bits = {_PEERING_BITS[bit]: ids[bit] - 1 for bit in _USED_BITS[wang_set.type] if ids[bit]}
            peering = {f"terrains_peering_bit/{name}": terrain for name, terrain in bits.items()}
            centres = Counter(bits.values()).most_common()
            found += [{"terrain_set": number, "terrain": centre, **peering} for centre, _ in centres]
    return found


def _strip(frames: Sequence[Pixels]) -> tuple[Pixels, Size]:
    """Lay frames in a row with margins of a pixel, each at the bottom left of the size that holds all."""
    width, height = (max(each.shape[axis] for each in frames) for axis in (1, 0))
    tiles = np.zeros((len(frames), height, width), np.uint32)
    for tile, frame in zip(tiles, frames, strict=True):
        tile[height - len(frame) :, : frame.shape[1]] = frame
    layout = TileSheet(len(frames), 1, (width, height), 1)
    layout.put(pixels := layout.blank(), 0, tiles)
    return pixels, layout.tile_size
