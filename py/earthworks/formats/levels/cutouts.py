"""A Ground's earth as it is, cut into a layer for each band, with one more for the back wall."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from earthworks.core.arrays import Array, Bytes, Indices, Mask, Pixels, indices, looked_up
from earthworks.core.colour import pack
from earthworks.core.masks import window
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.levels.layers import SLOWEST, BackgroundLayer, Cutout, band_speed
from earthworks.ground.materials import CRUST, FIRST_BAND, PICTURED, STONE, band
from earthworks.ground.model import Ground
from earthworks.ground.render.earth import Earth
from earthworks.land.grids.filters import dilate

_PIXELS_AT_ONCE = 1 << 19
_OUTLINE = 6
"""How far into the earth its picture depends on the air beside it."""
_MATERIALS = indices(0, 256)
_IS_BURIED = (_MATERIALS >= STONE) & (_MATERIALS < CRUST)


def cutout_layers(ground: Ground, *, wall: bool) -> Work[tuple[list[BackgroundLayer], list[BackgroundLayer]]]:
    """Return the layer of the back wall if it is wanted and shows, and those of the bands."""
    bands = _BandMap(ground)
    yield from bands.measure()
    # A picture's colours take the bands' numbers first. A battle flags others, to make them plain earth.
    exact = bool(ground.has_flag(PICTURED)[FIRST_BAND:].any())
    walls, layers = [], []
    if wall and bands.shows_wall:
        cutout = Cutout(bands.paint_wall, bands.flat_wall, exact)
        walls.append(BackgroundLayer("wall", SLOWEST, (), cutout=cutout))
    for index in range(bands.count):
        cutout = Cutout(partial(bands.paint, index), partial(bands.flat, index), exact)
        speed = band_speed(index, bands.last_exposed, bands.count - 1)
        layers.append(BackgroundLayer(f"band-{index + 1:02}", speed, (), cutout=cutout))
    return walls, layers


class _BandMap:
    """Assigns each pixel of a Ground to a band, and paints the bands apart."""

    def __init__(self, ground: Ground) -> None:
        self._ground, self._earth, self.count = ground, Earth(ground), max(len(ground.curves), 1)
        self._depths = np.empty_like(ground.cells)
        """The band in which each pixel lies."""
        self._owners = np.empty_like(ground.cells)
        """The band that draws each pixel. A buried object goes whole to the foremost band that it touches."""
        self.last_exposed = 0
        """The deepest band that reaches air, topsoil, rock or scorch. Those down to it move as one."""
        self.shows_wall = False

    def measure(self) -> Work[None]:
        """Assign every pixel, and find `last_exposed` and `shows_wall`. Run this before painting."""
        lowest, buried = yield from self._scan()
        if self.count > 1 and len(buried):
            yield from self._assign_buried(buried)
        lowest = dilate(lowest[None], _OUTLINE) + _OUTLINE
        for strip, progress in self._strips():
            exposed = indices(strip.top, strip.bottom)[:, None] <= lowest
            self.last_exposed = max(self.last_exposed, int((self._owners[strip.slices] * exposed).max()))
            yield progress

    def paint_wall(self, area: Rect) -> Pixels:
        return self._earth.paint_apart(area)[0]

    def flat_wall(self, area: Rect) -> tuple[Pixels, Mask]:
        """Paint the back wall with hard edges, and mark the pixels that earth covers."""
        solid = self._solid(area)
        return self._earth.paint_flat(area) * ~solid, solid

    def paint(self, index: int, area: Rect) -> Pixels:
        """Paint one band as the Ground's picture shows it."""
        around = window(self._owners, *area.grown(1))
        owners, pixels = around[1:-1, 1:-1], np.zeros((area.height, area.width), np.uint32)
        if (around == index).any():
            pixels = self._earth.paint_apart(area)[1]
            # A softened pixel goes with the front band, or it would stay behind as a ghost of that edge.
            is_soft = (pixels != self._earth.paint_flat(area)) & self._solid(area)
            owners = np.where(is_soft, dilate(around)[1:-1, 1:-1], owners)
        return self._filled(index, area, owners, pixels)

    def flat(self, index: int, area: Rect) -> tuple[Pixels, Mask]:
        """Paint one band with hard edges, and mark the pixels that the bands in front of it cover."""
        owners, solid = self._owners[area.slices], self._solid(area)
        pixels = self._earth.paint_flat(area) * solid if (owners == index).any() else np.uint32(0)
        return self._filled(index, area, owners, pixels), (owners > index) & solid

    def _solid(self, area: Rect) -> Mask:
        """Mask the earth and the rock. Powders have a layer of their own."""
        solid: Mask = looked_up(self._earth.solids, self._ground.cells[area.slices]) != 0
        return solid

    def _filled(self, index: int, area: Rect, owners: Bytes, pixels: Pixels | np.uint32) -> Pixels:
        """Keep a band's own pixels, and continue it in its plain colour behind those that scroll faster."""
        hidden = (owners > max(index, self.last_exposed)) & (self._depths[area.slices] >= index)
        return np.where(hidden, pack(self._ground.materials[band(index), :3]), pixels * (owners == index))

    def _strips(self) -> Iterator[tuple[Rect, float]]:
        bounds = self._ground.bounds
        return ((strip, strip.bottom / bounds.height) for strip in bounds.strips(_PIXELS_AT_ONCE))

    def _scan(self) -> Work[tuple[Indices, Indices]]:
        """Find the depths. Return each column's lowest exposed row, and the pixels of buried objects."""
        ground, width = self._ground, self._ground.bounds.width
        numbers = ((_MATERIALS - FIRST_BAND) // 4).clip(0, self.count - 1).astype(np.uint8)
        is_exposed = (_MATERIALS < FIRST_BAND) & ~_IS_BURIED
        lowest, buried, above = np.zeros(width, np.intp), [], np.zeros(width, np.uint8)
        for strip, progress in self._strips():
            cells = ground.cells[strip.slices]
            # What is not a band, such as turf or air, goes with the band above it.
            depths = np.maximum(np.maximum.accumulate(looked_up(numbers, cells)), above)
            self._depths[strip.slices] = self._owners[strip.slices] = depths
            above = depths[-1]
            exposed = looked_up(is_exposed, cells) | (ground.scorch[strip.slices] != 0)
            lowest = np.where(exposed.any(axis=0), strip.bottom - 1 - exposed[::-1].argmax(axis=0), lowest)
            buried.append(np.flatnonzero(looked_up(_IS_BURIED, cells)) + strip.top * width)
            self.shows_wall |= bool((~self._solid(strip) & (ground.wall[strip.slices] != 0)).any())
            yield progress
        return lowest, np.concatenate(buried)

    def _assign_buried(self, places: Indices) -> Work[None]:
        """Assign each buried object to one band, or it would be sliced when the bands slide."""
        width, height = self._ground.size
        rows, columns = np.divmod(places, width)
        by_columns = columns.argsort(kind="stable")
        owners = self._depths[(rows + 1).clip(max=height - 1), columns]
        level = _run_lengths(rows * (width + 1) + columns)
        upright = _run_lengths((columns * (height + 1) + rows)[by_columns])
        # The greatest number spreads along rows and columns in turn, until it fills each connected piece.
        while True:
            grown = _run_maxima(owners, level)
            grown[by_columns] = _run_maxima(grown[by_columns], upright)
            if np.array_equal(grown, owners):
                break
            owners = grown
            yield 0
        self._owners[rows, columns] = owners
        depths = self._depths[rows, columns]
        for index, curve in enumerate(self._ground.curves):
            depths[(rows >= curve[columns]) & (depths < index) & (owners >= index)] = index
            yield index / self.count
        self._depths[rows, columns] = depths


def _run_lengths(numbers: Indices) -> Indices:
    """Measure the runs of consecutive numbers."""
    starts = (np.diff(numbers, prepend=-2) != 1).nonzero()[0]
    lengths: Indices = np.diff(starts, append=len(numbers)).astype(np.intp)
    return lengths


def _run_maxima(values: Bytes, lengths: Indices) -> Array:
    """Replace each value by the greatest in its run."""
    return np.maximum.reduceat(values, lengths.cumsum(dtype=np.intp) - lengths).repeat(lengths)
