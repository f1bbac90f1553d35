"""Burning: heat that moves over turf chars it to bare earth, and the plants that stood there go up in flames.

What happens on a tick follows from the Ground and from what moved in that one tick, so it keeps no state.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np

from earthworks.core.arrays import Bytes, Mask, indices, looked_up
from earthworks.core.edit import Edit
from earthworks.core.raster import nearest, placed
from earthworks.core.rect import Rect
from earthworks.ground.catalogue import HEAT, MATERIALS, PLANT_FLAMES
from earthworks.ground.edit.pouring import pour_squares
from earthworks.ground.flow.bitboards import fill_sideways, without
from earthworks.ground.flow.grid import Touch
from earthworks.ground.flow.moves import SLOW_TICKS, union
from earthworks.ground.flow.region import Region
from earthworks.ground.materials import DAMP, FILL, MOSS, MOSS_SHADE
from earthworks.ground.model import Ground
from earthworks.ground.render.plants import Plant
from earthworks.ground.render.vegetation import PlantFinder, PlantInstance, drawing_of
from earthworks.ground.squares import CODES, SIDE, pixels_of, whole_squares
from earthworks.ground.topsoil import Surface, earth_behind, is_soil, joined, numbers_among, turfed

_HOT = [CODES[name] for name in HEAT]
_CROWN_TICKS, _SPREAD_TICKS = 16, 96
"""The ticks between tries to light plants directly, and between those that include any near `PLANT_FLAMES`.

Those die down from one such try to the next, so a fire takes a tree's neighbours but not the whole forest.
"""
_NEAR_FLAMES = 12
_CROWN_SQUARES = 20
"""How many of a plant's squares must be hot to light it, or half of them if that is fewer."""
_REACH, _DEPTH = 20, 46
"""How far the earth chars from a hot square: to the sides and up, and down."""
_PROBES = np.array([(0, -4), (-4, 0), (4, 0), *((0, down) for down in range(4, _DEPTH - 7, 4))], np.intp)
"""Where topsoil is looked for, across and down from the middle of a hot square."""
_GAP = 2
"""The squares between a plant's foot and its flames, which would otherwise creep from plant to plant."""


def _scorch_stamp() -> Bytes:
    """Make the scorch around one hot square, which fades with distance."""
    across, down = indices(-_REACH, _REACH), indices(-_REACH, _DEPTH)[:, None]
    percent = 100 * across**2 // _REACH**2 + 100 * down**2 // np.where(down < 0, _REACH, _DEPTH) ** 2
    stamp: Bytes = np.array([percent < limit for limit in (24, 56, 100)]).sum(axis=0, dtype=np.uint8)
    return stamp


_STAMP = _scorch_stamp()


class Burning:
    """Chars a Ground's topsoil and burns its plants. It changes no pixel from solid to air, or back."""

    def __init__(
        self, ground: Ground, touch: Touch, begin_edit: Callable[[], Edit[Ground]], *, inert: bool
    ) -> None:
        """`touch` hears beforehand of each change of colour, and flames are poured in a `begin_edit`."""
        self._ground, self._touch, self._begin_edit, self._inert = ground, touch, begin_edit, inert

    def tick(self, tick: int, steps: list[tuple[Region, list[int]]], write: Callable[[], object]) -> None:
        """Do what falls on a tick, given each region with its boards from before the tick.

        `write` brings the Ground's arrays up to date with the regions.
        """
        if self._inert or tick % SLOW_TICKS:
            return
        heat = [(region, board) for region, before in steps if (board := _moving_heat(region, before))]
        spots = [spot for region, board in heat for spot in self._spots_on_topsoil(region, board)]
        if heat and tick % _CROWN_TICKS == 0:
            flames = [(region, region.boards[CODES[PLANT_FLAMES]]) for region, _ in steps]
            spots += self._feet_of_lit_plants(_listed(heat), _listed(flames if tick % _SPREAD_TICKS else []))
        if not spots:
            return
        write()
        areas = _charred_areas(spots)
        standing = [instance for area in areas for instance in self._plants.rooted_in(area)]
        for x, y in spots:
            self._char(x, y)
        spared = {instance for area in areas for instance in self._plants.rooted_in(area)}
        for instance in sorted(standing, key=lambda each: (each.x, each.row)):
            if instance not in spared:
                self._set_alight(instance)

    @cached_property
    def _plants(self) -> PlantFinder:
        return PlantFinder(self._ground)

    @cached_property
    def _topsoil(self) -> Mask:
        """For each number, whether it chars."""
        return turfed(self._ground) | numbers_among(self._ground, (MOSS, MOSS_SHADE, DAMP))

    def _spots_on_topsoil(self, region: Region, heat: int) -> list[tuple[int, int]]:
        """List the middle pixels of the hot squares that touch earth with topsoil in it."""
        if not (touching := heat & region.layout.around(region.boards[CODES["earth"]])):
            return []
        rows, columns = (line * SIDE + SIDE // 2 for line in region.layout.squares(touching))
        width, height = self._ground.size
        probes = (rows + _PROBES[:, 1:]).clip(0, height - 1), (columns + _PROBES[:, :1]).clip(0, width - 1)
        found = looked_up(self._topsoil, self._ground.cells[probes]).any(axis=0)
        return list(zip(columns[found].tolist(), rows[found].tolist(), strict=True))

    def _feet_of_lit_plants(self, hot: Surface, flames: Surface) -> list[tuple[int, int]]:
        """List the feet of the plants on topsoil that hold enough hot squares, and are not near `flames`."""
        ground, feet = self._ground, []
        for instance in self._plants.reaching(pixels_of(hot.bounds(ground, 1))):
            rect, shape = _squares_of(instance)
            if _inside(flames, rect.grown(_NEAR_FLAMES)).any():
                continue
            rows, columns = hot.only(_inside(hot, rect))
            count = np.count_nonzero(shape[rows - rect.top, columns - rect.left])
            enough = count >= min(_CROWN_SQUARES, int(shape.sum()) // 2 + 1)
            if enough and self._topsoil[ground.cells[instance.row, instance.x]]:
                feet.append((instance.x, instance.row))
        return feet

    def _char(self, x: int, y: int) -> None:
        """Scorch the earth around a pixel, and turn the topsoil there into bare earth."""
        ground, whole = self._ground, Rect(x - _REACH, y - _REACH, x + _REACH, y + _DEPTH)
        area = whole & ground.bounds
        cells, scorch = ground.cells[area.slices], ground.scorch[area.slices]
        burnt = _STAMP[area.within(whole)] * is_soil(ground, cells)
        self._touch(area, ("cells", "scorch"))
        charred = looked_up(self._topsoil, cells) & (burnt != 0)
        np.copyto(cells, earth_behind(ground.wall[area.slices], np.uint8(FILL)), where=charred)
        np.maximum(scorch, burnt, out=scorch)

    def _set_alight(self, instance: PlantInstance) -> None:
        """Fill the air where a plant stood with flames."""
        rect, shape = _squares_of(instance)
        clear = rect._replace(bottom=instance.row // SIDE - _GAP)
        if inside := rect & clear & whole_squares(self._ground.bounds):
            pour_squares(self._begin_edit(), inside, shape[inside.within(rect)], MATERIALS[PLANT_FLAMES])


def _moving_heat(region: Region, before: list[int]) -> int:
    """Find the squares that have just turned hot, and the hot ones in a line beside and under them."""
    hot = union(region.boards, _HOT)
    if moving := hot and without(hot, union(before, _HOT)):
        for shift in (region.layout.stride, -region.layout.stride, -1):
            moving = fill_sideways(hot, moving, shift, 8)
    return moving


def _charred_areas(spots: list[tuple[int, int]]) -> list[Rect]:
    """Bound the feet of the plants that charring at some pixels can fell, in separate ranges of columns."""
    rows = [y for _, y in spots]
    top, bottom, areas = min(rows) - _DEPTH, max(rows) + _DEPTH, list[Rect]()
    for x, _ in sorted(spots):
        left = areas.pop().left if areas and x - _REACH <= areas[-1].right else x - _REACH
        areas.append(Rect(left, top, x + _REACH, bottom))
    return areas


def _listed(boards: list[tuple[Region, int]]) -> Surface:
    """List the rows and columns of the squares in some regions' bitboards."""
    return joined([Surface(*region.layout.squares(board)) for region, board in boards if board])


def _inside(squares: Surface, rect: Rect) -> Mask:
    rows, columns = squares
    return (columns >= rect.left) & (columns < rect.right) & (rows >= rect.top) & (rows < rect.bottom)


def _squares_of(instance: PlantInstance) -> tuple[Rect, Mask]:
    """Return the squares around a plant, and mask those that it covers."""
    rect, shape = _silhouette(instance.plant, instance.variant)
    return rect.moved(instance.x // SIDE, instance.row // SIDE), shape


@lru_cache(maxsize=256)
def _silhouette(plant: Plant, variant: int) -> tuple[Rect, Mask]:
    drawing, outline = drawing_of(plant, variant)
    shapes = [shape for fill in placed(drawing, scale=1 / SIDE) for shape in fill.shapes]
    rect = outline.divided(SIDE)
    return rect, nearest(shapes, rect) < 0.4
