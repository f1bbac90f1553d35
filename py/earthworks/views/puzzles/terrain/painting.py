"""Paints the Ground of a level: strata under its skyline, its parts, and scenery on both sides."""

import zlib
from collections.abc import Sequence
from itertools import groupby, pairwise

import numpy as np

from earthworks.core.arrays import Bytes, Floats, Mask, repeat_in_squares
from earthworks.core.components import connected_component
from earthworks.core.noise import fractal_noise_1d, smoothstep
from earthworks.core.rect import Point, Rect
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.buried_objects import BURIED, bury_objects
from earthworks.ground.generators.columns import blur_columns
from earthworks.ground.generators.landscapes import undulate
from earthworks.ground.model import Ground
from earthworks.ground.patterns import pattern_of
from earthworks.ground.squares import SIDE, reduce_squares
from earthworks.ground.themes import GroundStyle
from earthworks.views.puzzles.rules.puzzle import Seedling
from earthworks.views.puzzles.terrain.outlines import Outline, oval, vein
from earthworks.views.puzzles.terrain.parts import Cave, Fill, Part, Pool, Solid

SIZE = (1920, 880)
AREA = Rect(560, 0, 1360, 880)
"""Where a level is played. It fits an upright phone, and the rest fills a wide window."""
_BANDS = 12
_FOSSILS = [item for item in BURIED if item.imprint]
"""A buried stone would look like an obstacle, and a buried gem like a prize."""
_FOSSIL_PERCENT, _GEM_ROOM = 130, 24
_DEEPEST_VIEW = 170
"""A gorge shows at most this much under the horizon, where the scenery is one flat colour."""
_WALL_RADIUS, _WALL_STEP = 24, 110


def paint_level(
    name: str,
    theme: str,
    skyline: Sequence[Point],
    parts: Sequence[Part],
    seedlings: Sequence[Seedling],
    gems: Sequence[Point],
) -> Work[Ground]:
    """Make a level's Ground. Its name is the seed of all that its author leaves to chance."""
    builder = GroundBuilder(SIZE, zlib.crc32(name.encode()) >> 1)
    surface = _surface(builder, skyline)
    yield from builder.lay_bands(builder.wavy_bands(_strata_top(surface), _BANDS))
    strata = builder.cells.copy()
    yield from builder.clear_above(surface)
    builder.horizon = max(builder.horizon, int(surface.max()) - _DEEPEST_VIEW)
    yield from builder.copy_to_wall()
    builder.lay_turf(surface)
    painter = _Painter(builder, strata)
    solids = [part for part in parts if isinstance(part, Solid | Cave)]
    for _, same in groupby([*solids, *_walls(builder, surface), *map(_ledge, seedlings)], type):
        run = list(same)
        yield from painter.lay([part for part in run if isinstance(part, Solid)])
        yield from painter.hollow([part for part in run if isinstance(part, Cave)])
    for part in parts:
        if isinstance(part, Pool | Fill):
            painter.pour(part)
            yield 1
    clear = [Rect.around(x + AREA.left, y, _GEM_ROOM) for x, y in gems]
    yield from bury_objects(builder, _FOSSIL_PERCENT, _FOSSILS, clear)
    return builder.to_ground(name, GroundStyle.of(theme))


class _Painter:
    """Paints parts into a builder."""

    def __init__(self, builder: GroundBuilder, strata: Bytes) -> None:
        self._builder, self._strata = builder, strata

    def lay(self, solids: Sequence[Solid]) -> Work[None]:
        for material, outline in solids:
            area, distances = self._distances(outline, 0)
            self._put(material, area, distances < 0)
            yield 0.5

    def hollow(self, caves: Sequence[Cave]) -> Work[None]:
        fields = [self._distances(cave.outline, cave.thickness if cave.lining else 0) for cave in caves]
        for cave, (area, distances) in zip(caves, fields, strict=True):
            if cave.lining:
                solid = self._builder.cells[area.slices] != 0
                self._put(cave.lining, area, (distances < cave.thickness) & solid)
        for area, distances in fields:
            self._builder.cells[area.slices][distances < 0] = 0
            yield 0.5

    def pour(self, part: Pool | Fill) -> None:
        builder, material = self._builder, MATERIALS[part.material]
        free = reduce_squares(np.maximum, builder.cells[AREA.slices]) == 0
        free &= builder.flow[AREA.slices][::SIDE, ::SIDE] == 0
        if isinstance(part, Pool):
            column, row = (int(side) // SIDE for side in part.at)
            if not free[row, column]:
                raise ValueError(f"The {part.material} at {part.at} is not in the air.")
            free[:row] = False
            free = connected_component(free, column, row)
        else:
            area, distances = self._distances(part.outline, 0)
            inside = np.zeros(builder.cells.shape, np.bool_)
            inside[area.slices] = distances < 0
            free &= inside[AREA.slices][SIDE // 2 :: SIDE, SIDE // 2 :: SIDE]
        if used := Rect.of(free):
            layer = (builder.flow if material.fluid else builder.cells)[AREA.slices]
            layer[used.scaled(SIDE).slices][repeat_in_squares(free[used.slices], SIDE)] = material.number

    def _distances(self, outline: Outline, margin: int) -> tuple[Rect, Floats]:
        rect, distances = outline.distances(margin, AREA.left)
        area = rect & self._builder.bounds
        return area, distances[area.within(rect)]

    def _put(self, name: str, area: Rect, wanted: Mask) -> None:
        material = MATERIALS[name]
        numbers = self._strata[area.slices] if name == "earth" else pattern_of(material, area)
        np.copyto(self._builder.cells[area.slices], numbers, where=wanted)


def _surface(builder: GroundBuilder, skyline: Sequence[Point]) -> Floats:
    """Join some points with a smooth line, and carry it on into hills beyond them."""
    x, line = builder.x - AREA.left, np.full(builder.width, skyline[0][1], np.float32)
    for (left, before), (right, after) in pairwise(skyline):
        line += np.clip((x - left) / (right - left), 0, 1) * (after - before)
    line = blur_columns(blur_columns(line, 12), 12)
    outside = smoothstep((np.abs(x - AREA.width / 2) - AREA.width / 2) / 260)
    hills = (line + AREA.height * 0.3) / 2 + undulate(builder, "hills", 4) * 62
    bumps = fractal_noise_1d(builder.noise_seed("bumps"), x / 70, 2) * 3
    surface: Floats = line + (hills - line) * outside + bumps
    return surface


def _strata_top(surface: Floats) -> Floats:
    """Make the top of the first band, which follows the surface only loosely so that cliffs show strata."""
    level = float(surface.min())
    return np.minimum(surface, level + (blur_columns(blur_columns(surface, 60), 60) - level) * 0.45)


def _walls(builder: GroundBuilder, surface: Floats) -> list[Solid]:
    """Make the rock on both sides of the area, which shows where it ends and keeps everything in."""
    rng, walls = builder.rng("walls"), []
    for x, outwards in (0, -1), (AREA.width, 1):
        rows = range(int(surface[AREA.left + x]) + 4, AREA.height + _WALL_STEP, _WALL_STEP)
        walls.append(Solid("rock", vein(*((x + outwards * 12, row) for row in rows), radius=_WALL_RADIUS)))
        for row in rows[1:]:
            size = rng.between(26, 48)
            lump = oval(
                x + outwards * (size - 6), row + rng.between(-30, 30), size, size * rng.between(1.1, 1.7)
            )
            walls.append(Solid("rock", lump))
    return walls


def _ledge(seedling: Seedling) -> Solid:
    return Solid("rock", oval(seedling.x, seedling.y + 13, 34, 13)._replace(rough=False))
