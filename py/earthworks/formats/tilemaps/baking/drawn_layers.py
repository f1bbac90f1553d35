"""Bakes the kinds that we draw: a layer and a tileset for each run of ranks between kinds with art."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Indices, Pixels, looked_up, nearest_indices
from earthworks.core.colour import OPAQUE, css, lay_over, pack
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.formats.tilemaps.baking import marks
from earthworks.formats.tilemaps.baking.brush_sets import MOST_BRUSH_TILES, brush_corners
from earthworks.formats.tilemaps.baking.frame import Frame, grid_of
from earthworks.formats.tilemaps.baking.marks import layer_name
from earthworks.formats.tilemaps.baking.sheets import TileSheet, append, collision_group, corner_id
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import GRASS, WATER
from earthworks.land.model import CELLS_AT_ONCE, Land
from earthworks.land.properties import Property
from earthworks.land.render2d.contours import VARIANTS
from earthworks.land.render2d.ground import DrawnGround
from earthworks.land.render2d.kinds import KindPainter
from earthworks.land.render2d.tile_variants import ABYSS, DEEP, KIND_OF, corner_faces, corner_kinds, keys_of
from earthworks.land.stack.layers import TileLayer
from earthworks.land.tilesets import LARGEST_SHEET, Tile, Tileset, WangSet

MARKER = pack((235, 60, 70))
"""The colour of the tile that marks a solid cell. It is the terrain's last."""
NEVER = 1e-6
"""The chance of a tile that a brush should not choose, such as a deep one for plain water.

At 0, the depths' own brush could not lay it.
"""
_DEPTHS = {WATER: "shallow", DEEP: "deep", ABYSS: "deepest"}
_PIXELS_AT_ONCE = 1 << 14
_TILES_AT_ONCE = 128


class Run(NamedTuple):
    """Drawn kinds with no kind on the map between them that has art."""

    ranks: range
    kinds: tuple[Kind, ...]
    """By number."""

    @property
    def is_terrain(self) -> bool:
        return self.ranks.start == 0

    @property
    def name(self) -> str:
        names = [kind.name for kind in self.kinds]
        return "terrain" if self.is_terrain else ", ".join(names[:3]) + " and more" * (len(names) > 3)


def kinds_in_use(land: Land) -> Work[set[int]]:
    used: set[int] = set()
    for strip in land.bounds.strips(CELLS_AT_ONCE):
        cells = land.kinds(strip.slices).tobytes()
        used |= {kind.number for kind in land.content.kinds if kind.number in cells}
        yield strip.bottom / land.bounds.height
    return used


def runs_of(land: Land, used: set[int]) -> list[Run | Kind]:
    """List the runs and the kinds with art from the bottom up. The first is a run, perhaps an empty one."""
    ranked, start = land.content.kinds.ranked, 0
    found: list[Run | Kind] = []
    for end in [*(rank for rank, kind in enumerate(ranked) if kind.art and kind.number in used), len(ranked)]:
        drawn = tuple(sorted(kind for kind in ranked[start:end] if not kind.art))
        found += [Run(range(start, end), drawn)] * bool(drawn or not start)
        found += [kind for kind in ranked[start : end + 1] if kind.art]
        start = end + 1
    return found


def check_sheets(land: Land, frame: Frame) -> Work[None]:
    """Refuse a tile size at which a run's sheet would be too large. It is quick wherever that cannot be."""
    most = min((len(land.content.kinds) + 2) ** 4 * len(VARIANTS), frame.bounds.area + MOST_BRUSH_TILES + 256)
    if max(TileSheet.holding(most, frame.tile_size).size) > LARGEST_SHEET:
        for run in runs_of(land, (yield from kinds_in_use(land))):
            if isinstance(run, Run):
                yield from DrawnLayer.of(land, run, frame)


class DrawnLayer:
    """The tiles that a run needs on a map, and those that its terrain brush needs."""

    def __init__(self, land: Land, run: Run, frame: Frame, keys: Array, used: Iterable[int]) -> None:
        self._land, self._run, self._size, self._keys = land, run, frame.tile_size, keys
        self._ground, self._table = DrawnGround(land), land.content.kinds
        own = np.zeros(256, np.bool_)
        own[[kind.number for kind in run.kinds]] = True
        self._shows = own[KIND_OF]
        """Masks the faces of which the run draws anything."""
        self._used = np.array(sorted(used), np.intp)
        self._brush: dict[int, None] = {}
        self._order: list[int] = []

    @staticmethod
    def of(land: Land, run: Run, frame: Frame) -> Work["DrawnLayer"]:
        """Find the tiles of a run, or refuse it if their sheet would be too large."""
        ground, tiles = DrawnGround(land), frame.bounds
        keys, used = np.empty((tiles.height, tiles.width), np.int32), set()
        for strip in tiles.strips(CELLS_AT_ONCE // 2):
            keys[strip.slices] = ground.keys(strip)
            used |= set(keys[strip.slices].ravel().tolist())
            yield strip.bottom / tiles.height
        layer = DrawnLayer(land, run, frame, keys, used)
        yield from layer._choose_tiles()
        layer._sheet.check(frame.tile_size[0])
        return layer

    def bake(self, tilesets: list[Tileset]) -> Work[TileLayer]:
        """Make the layer, and add its tileset to the others."""
        run, tileset = self._run, (yield from self._tileset())
        first = append(tilesets, tileset, self._land.content.tilesets).first
        gid_of = {key: gid for gid, key in reversed([*enumerate(self._order, first)])}
        gids = np.array([gid_of.get(key, 0) for key in self._canonical(self._used).tolist()], np.uint32)
        bounds = Rect(0, 0, *self._keys.shape[::-1])
        grid = yield from grid_of(bounds, lambda rect: gids[self._used.searchsorted(self._keys[rect.slices])])
        if run.is_terrain:
            return TileLayer(0, "Terrain", properties=(marks.role(marks.TERRAIN),), tiles=grid)
        draws = Property(marks.DRAWS, "string", " ".join(str(kind.number) for kind in run.kinds))
        return TileLayer(0, layer_name(run.name), properties=(marks.role(marks.OVERLAY), draws), tiles=grid)

    def _canonical(self, keys: Indices) -> Indices:
        """Give the tiles that look alike one key."""
        corners = corner_faces(keys)
        return np.where(self._shows[corners].any(axis=-1), self._ground.canonical(keys), keys_of(corners))

    @cached_property
    def _nothing(self) -> list[int]:
        """The lower kind, if any, that stands for all of them where a brush leaves the layer clear."""
        lower = self._table.ranked[: self._run.ranks.start]
        return [max(lower, key=lambda kind: not kind.wet).number] if lower else []

    @cached_property
    def _deep(self) -> bool:
        return bool(self._shows[DEEP] and (corner_faces(self._used) >= DEEP).any())

    def _choose_tiles(self) -> Work[None]:
        run, ground = self._run, self._ground
        used = self._canonical(self._used)
        kinds = [kind.number for kind in run.kinds]
        neighbours = {*map(frozenset, corner_kinds(used).tolist())}
        corners = brush_corners(kinds + self._nothing, neighbours, max(self._size))
        corners = [each for each in corners if {*each} & {*kinds}]
        plain = ground.canonical(keys_of(np.array(corners, np.uint8).reshape(-1, 4))).tolist()
        for index, (key, each) in enumerate(zip(plain, corners, strict=True)):
            # Only a bridge's tiles differ in more than their looks.
            self._brush[ground.brush_keys(each)[0] if ground.palette.decks[list(each)].any() else key] = None
            yield index / len(corners)
        depths = keys_of(np.array([*product(_DEPTHS, repeat=4)], np.uint8)).tolist() if self._deep else []
        shown = used if run.is_terrain else used[self._shows[corner_faces(used)].any(axis=-1)]
        # The terrain begins with a plain tile of each kind, so that its gid is the kind's number.
        numbers = [n if n in self._table else WATER for n in range(1, max(self._table.names) + 1)]
        first = keys_of(np.array(numbers, np.uint8).repeat(4).reshape(-1, 4)).tolist() * run.is_terrain
        self._order = first + [
            key for key in dict.fromkeys([*self._brush, *depths, *shown.tolist()]) if key not in first
        ]
        self._sheet = TileSheet.holding(len(self._order) + run.is_terrain, self._size)
        # More variants fill the last row.
        room, known = self._sheet.capacity - run.is_terrain, set(self._order)
        for each in corners:
            if len(self._order) >= room:
                break
            self._order += [key for key in ground.brush_keys(each) if key not in known]
        self._order = np.resize(np.array(self._order, np.intp), room).tolist()

    def _tileset(self) -> Work[Tileset]:
        run, sheet, keys = self._run, self._sheet, np.array(self._order, np.intp)
        pixels, step = sheet.blank(), max(1, _PIXELS_AT_ONCE // max(*self._size, 16) ** 2)
        for first in range(0, len(keys), step):
            sheet.put(pixels, first, self._pictures(keys[first : first + step]))
            yield first / len(keys)
        faces: list[list[int]] = corner_faces(keys).tolist()
        kinds: list[list[int]] = corner_kinds(keys).tolist()
        tiles = {}
        for id, key in enumerate(self._order):
            tiles[id] = self._tile(key, faces[id], kinds[id])
            if id % _TILES_AT_ONCE == 0:
                yield id / len(keys)
        wang_sets = [self._wang_set(layer_name(run.name), self._colours(kinds), kinds)] if run.kinds else []
        wang_sets += [self._wang_set("Sea depths", _DEPTHS, faces)] if self._deep else []
        if run.is_terrain:
            sheet.put(pixels, len(keys), np.full((1, *self._size[::-1]), MARKER, np.uint32))
            tiles[len(keys)] = Tile(0, solid=True)
            faces.append([0] * 4)
        properties = marks.legend(faces), marks.role(marks.TERRAIN if run.is_terrain else marks.OVERLAY)
        return replace(
            sheet.tileset(run.name, pixels), tiles=tiles, wang_sets=tuple(wang_sets), properties=properties
        )

    def _pictures(self, keys: Indices) -> Pixels:
        """Draw tiles as the picture does: stretched to the cell, and the lowest over the grass's colour."""
        (width, height), run = self._size, self._run
        pictures = np.zeros((len(keys), height, width), np.uint32)
        if run.kinds:
            pictures = self._ground.tiles(keys, width, run.ranks).take(nearest_indices(width, height), axis=1)
        if not run.is_terrain or pictures.min() >= OPAQUE:
            return pictures
        ground = np.full(pictures.shape, KindPainter(self._land).colours[GRASS], np.uint32)
        lay_over(ground, pictures)
        return ground

    def _tile(self, key: int, faces: list[int], kinds: list[int]) -> Tile:
        table, ground = self._table, self._ground
        commonest = table[max(kinds, key=lambda kind: (kinds.count(kind), table.ranks[kind]))]
        a, b, c, d = kinds
        turned = (
            ground.palette.decks[kinds].any()
            and key not in self._brush
            and key not in ground.brush_keys((a, b, c, d))
        )
        chance = NEVER if max(faces) >= DEEP or turned else 1
        if not self._run.is_terrain:
            return Tile(chance, properties=marks.kind_properties(commonest))
        solid = looked_up(table.solid, np.array(kinds, np.uint8)).tolist()
        properties = marks.kind_properties(commonest, solid=all(solid))
        return Tile(
            chance, (), properties, all(solid), extra=collision_group(solid_quarters(solid, self._size))
        )

    def _colours(self, tiles: list[list[int]]) -> dict[int, str]:
        """Name the brush's colours: the run's kinds, and the higher ones at its tiles' corners."""
        names = {kind.number: kind.name for kind in self._run.kinds}
        others = sorted({kind for corners in tiles for kind in corners} - names.keys())
        above = [kind for kind in others if self._table.ranks[kind] > self._run.ranks.start]
        return names | {kind: f"under {self._table[kind].name}" for kind in above}

    def _wang_set(self, name: str, names: Mapping[int, str], tiles: list[list[int]]) -> WangSet:
        """Describe a brush for some faces. Any lower kind has no colour, and other tiles are left out."""
        colours = {face: number for number, face in enumerate(names, 1)}
        if names is not _DEPTHS:
            colours = dict.fromkeys(self._table.names, 0) | colours
        described = tuple(
            {
                "name": label,
                "color": css(self._ground.palette.colour_of(face)),
                "tile": tiles.index([face] * 4) if [face] * 4 in tiles else -1,
                "probability": 1,
            }
            for face, label in names.items()
        )
        ids = {
            id: corner_id([colours[face] for face in corners])
            for id, corners in enumerate(tiles)
            if colours.keys() >= {*corners}
        }
        return WangSet(
            name,
            "corner",
            described,
            {id: each for id, each in ids.items() if any(each)},
            {"tile": described[0]["tile"]},
        )


def solid_quarters(solid: list[bool], size: Size) -> list[Rect]:
    """Cover the solid quarters of a tile, which are listed row by row, with few rectangles."""
    width, height = size
    rects = [
        Rect(0 if left else width // 2, top, width if right else width // 2, bottom)
        for (left, right), top, bottom in ((solid[:2], 0, height // 2), (solid[2:], height // 2, height))
        if left or right
    ]
    return [rects[0] | rects[1]] if rects and solid[:2] == solid[2:] else rects
