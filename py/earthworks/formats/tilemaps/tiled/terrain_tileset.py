"""The terrain's tileset: every combination of four kinds, and any other tiles that the picture uses."""

from itertools import product

import numpy as np

from earthworks.core.arrays import Array, Bytes, Indices
from earthworks.core.colour import css
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.tilemaps.tiled.custom_properties import CORNERS, as_properties
from earthworks.formats.tilemaps.tiled.nodes import Node
from earthworks.formats.tilemaps.tiled.old_faces import ABYSS, DEEP, FACES, TODAYS, kind_of, old_faces
from earthworks.formats.tilemaps.tiled.tile_sheet import TileSheet
from earthworks.land.kinds.natural import NATURAL, WATER
from earthworks.land.kinds.table import CLASSIC, RANKED
from earthworks.land.model import CELLS_AT_ONCE, Land
from earthworks.land.render2d import tile_variants
from earthworks.land.render2d.atlas import Atlas
from earthworks.land.render2d.contours import VARIANTS
from earthworks.land.render2d.ground import DrawnGround
from earthworks.land.render2d.palette import palette_of
from earthworks.land.themes import LandStyle

_SHIFTS = np.arange(0, 12, 3, dtype=np.intp)
KEYS = FACES**4 * len(VARIANTS)
MOST_TILES = ABYSS**4 * len(VARIANTS)
_DEPTHS = {WATER: "shallow", DEEP: "deep", ABYSS: "deepest"}
_NEVER = 1e-6
"""The chance that the brush lays a deep tile as plain water. At 0, the depths' own brush could not lay it."""
_PIXELS_AT_ONCE = 1 << 14


def keys_of(land: Land) -> Work[Array]:
    """Return the atlas's key for each tile. Cells lie on corners, so there is one more row and column."""
    ground, tiles = DrawnGround(land), Rect(0, 0, land.bounds.width + 1, land.bounds.height + 1)
    keys = np.empty((tiles.height, tiles.width), np.uint16)
    for strip in tiles.strips(CELLS_AT_ONCE):
        found = ground.keys(strip)
        corners = old_faces(land, tile_variants.corner_faces(found))
        keys[strip.slices] = _packed(corners) | tile_variants.variants_of(found) << 12
        yield strip.bottom / tiles.height
    return keys


class TerrainTileset:
    """The tiles that a map needs, with the Wang sets that give Tiled its terrain brushes."""

    def __init__(self, keys: Array, side: int, style: LandStyle) -> None:
        self._palette = palette_of(CLASSIC, style)
        used = np.zeros(KEYS, np.bool_)
        used[keys] = True
        wanted = used.nonzero()[0].tolist()
        self._deep = bool((corners_of(np.array(wanted, np.intp)) >= DEEP).any())
        # The plain tiles come first, so that their gids are the kinds' own numbers.
        needed = [kind * 0o1111 for kind in NATURAL] + _combinations(NATURAL, 0)
        needed += _combinations(_DEPTHS, 0) * self._deep + wanted
        order = dict.fromkeys(map(_canonical, needed))
        self.sheet = TileSheet.holding(len(order), side, side)
        # More variants fill the last row.
        for variant in range(1, len(VARIANTS)):
            order |= dict.fromkeys(map(_canonical, _combinations(NATURAL, variant)))
        self._keys: Indices = np.array([*order][: self.sheet.capacity], np.intp)
        self._keys = np.resize(self._keys, self.sheet.capacity)
        self._corners: list[list[int]] = corners_of(self._keys).tolist()
        gids = {key: gid for gid, key in enumerate(order, 1)}
        self.gids = np.zeros(KEYS, np.uint16)
        """The gid for each atlas key that the map uses, indexed by key."""
        self.gids[wanted] = [gids[_canonical(key)] for key in wanted]

    @property
    def legend(self) -> str:
        """The value of the `CORNERS` property."""
        return " ".join("".join(map(str, corners)) for corners in self._corners)

    def png(self) -> Work[bytes]:
        side, pixels = self.sheet.tile_width, self.sheet.blank()
        step = max(1, _PIXELS_AT_ONCE // max(side, 16) ** 2)
        for first in range(0, len(self._keys), step):
            some = self._keys[first : first + step]
            keys = tile_variants.keys_of(TODAYS[corners_of(some)], some >> 12)
            tiles, slots = Atlas(side, self._palette, range(len(CLASSIC))).find(keys)
            self.sheet.put(pixels, first, tiles[slots])
            yield first / len(self._keys)
        return (yield from self.sheet.png(pixels, opaque=True))

    def tileset(self, image: str) -> Node:
        """Describe the tileset in Tiled's JSON, with each tile's kind and the Wang sets."""
        kinds = [[kind_of(face) for face in corners] for corners in self._corners]
        wang_sets = [self._wang_set("Terrain", NATURAL, kinds)]
        if self._deep:
            wang_sets.append(self._wang_set("Sea depths", _DEPTHS, self._corners))
        return self.sheet.tileset("terrain", image, 1) | {
            "properties": as_properties({CORNERS: self.legend}),
            "tiles": [
                {"id": number, "properties": as_properties({"kind": NATURAL[_commonest(kinds[number])]})}
                | ({"probability": _NEVER} if max(corners) >= DEEP else {})
                for number, corners in enumerate(self._corners)
            ],
            "wangsets": wang_sets,
        }

    def _wang_set(self, name: str, faces: dict[int, str], tiles: list[list[int]]) -> Node:
        """Describe a brush for these faces, from the tiles whose corners have no others."""
        colours = {face: number for number, face in enumerate(faces, 1)}
        return {
            "name": name,
            "type": "corner",
            "tile": tiles.index([next(iter(faces))] * 4),
            "colors": [
                {
                    "name": label,
                    "color": css(self._palette.colour_of(int(TODAYS[face]))),
                    "tile": tiles.index([face] * 4),
                    "probability": 1,
                }
                for face, label in faces.items()
            ],
            "wangtiles": [
                # Clockwise from the top side, and only the corners have colours.
                {"tileid": number, "wangid": [n for at in (1, 3, 2, 0) for n in (0, colours[corners[at]])]}
                for number, corners in enumerate(tiles)
                if colours.keys() >= set(corners)
            ],
        }


def _combinations(faces: dict[int, str], variant: int) -> list[int]:
    """List the keys of all the tiles whose corners have these faces."""
    cells = np.array([*product(faces, repeat=4)], np.uint8)
    keys: list[int] = (_packed(cells) | variant << 12).tolist()
    return keys


def _packed(corners: Bytes) -> Indices:
    keys: Indices = (corners.astype(np.intp) << _SHIFTS).sum(axis=-1, dtype=np.intp)
    return keys


def corners_of(keys: Indices) -> Bytes:
    return (keys[..., None] >> _SHIFTS & 7).astype(np.uint8)


def _canonical(key: int) -> int:
    """Drop the variant from a plain tile's key, because it looks the same in every variant."""
    return plain if (plain := key & 0o7777) % 0o1111 == 0 else key


def _commonest(kinds: list[int]) -> int:
    return max(reversed(RANKED), key=kinds.count)
