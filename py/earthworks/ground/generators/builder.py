"""The Ground that a generator is making, with the steps that generators share."""

from functools import cached_property

import numpy as np

from earthworks.core.arrays import Array, Bytes, Floats, Indices, floats, indices
from earthworks.core.generator import Origin
from earthworks.core.noise import spline_noise
from earthworks.core.rect import Rect, Size
from earthworks.core.rng import Rng
from earthworks.core.shapes import Shape, covered
from earthworks.core.work import Work
from earthworks.ground.catalogue import Material
from earthworks.ground.materials import AIR, RIM, SUBSOIL, TURF, band, material_table
from earthworks.ground.model import Cut, Ground
from earthworks.ground.patterns import pattern_of
from earthworks.ground.themes import GroundStyle
from earthworks.ground.topsoil import SCALLOP, scallop_drift, turf_depths

RIM_THICKNESS = 7
_SMALLEST_UNIT, _LARGEST_UNIT = 200, 1800
_PIXELS_A_SLICE = 1 << 20
_COLUMNS_A_SLICE = 1024


class GroundBuilder:
    """The arrays of a Ground that is being generated, and the ways to paint them."""

    def __init__(self, size: Size, seed: int) -> None:
        self.width, self.height = size
        self.bounds = Rect(0, 0, *size)
        self.seed = seed
        self.curves: Floats = np.zeros((1, self.width), np.float32)
        self.horizon = self.height // 2
        self.x = floats(0, self.width) + 0.5
        """The middle of each column."""
        self.span = self.x / self.height
        """The middle of each column in world heights, so that landforms keep their shape at any size."""
        self.unit = max(min(self.height, self.width * 0.8, _LARGEST_UNIT), _SMALLEST_UNIT)
        """The length by which lakes and pockets are measured: the world's height, within limits."""
        self.reserved: list[Rect] = []
        """The areas that later pockets keep out of."""

    # On the largest world each of these takes most of a frame to clear, so they wait until they are needed.
    @cached_property
    def cells(self) -> Bytes:
        return np.zeros((self.height, self.width), np.uint8)

    @cached_property
    def wall(self) -> Bytes:
        return np.zeros((self.height, self.width), np.uint8)

    @cached_property
    def flow(self) -> Bytes:
        return np.zeros((self.height, self.width), np.uint8)

    def rng(self, purpose: str) -> Rng:
        """Start the random stream for one purpose, so that moving a slider leaves other features in place.

        What a generator makes depends on the text of `purpose`, so that never changes.
        """
        return Rng(self.seed, purpose)

    def noise_seed(self, purpose: str) -> int:
        return self.rng(purpose).word()

    def lay_bands(self, curves: Floats) -> Work[None]:
        """Paint bands from the top down, each over the last, from its curve to the bottom."""
        self.curves = curves.astype(np.float32)
        edges = [rows_of(curve) for curve in self.curves]
        for index, edge in enumerate(edges):
            # What the next band is sure to cover needs no paint.
            end = int(edges[index + 1].max()) if index + 1 < len(edges) else self.height
            yield from self.fill_across(edge, np.full_like(edge, end), band(index))
            self.line(edge, RIM_THICKNESS, band(index) + RIM)
            yield (index + 1) / len(edges)

    def wavy_bands(self, top: Floats, count: int, waviness: float = 1) -> Floats:
        """Make the curves of bands that follow `top` at first, and level out on the way to the bottom."""
        rng = self.rng("bands")
        steps = (rng.array(count, 0.65, 1.35) * 256).astype(np.int32).cumsum(dtype=np.int32)
        depths = [0.0, *(int(step) / int(steps[-1]) for step in steps[:-1])]
        gap = (self.height - float(top.min())) / count
        curves = [top]
        for depth in depths[1:]:
            ripple = spline_noise(rng.word(), self.span * 9 + rng.between(0, 1))
            curves.append(top + (self.height - top) * depth + ripple * (min(gap, 70) * 0.5 * waviness))
        return np.stack(curves)

    def fill(self, top: Array, bottom: Array, material: int | Material, left: int = 0) -> None:
        """Fill each column, from `left` on, between two rows. A named solid is laid in its pattern."""
        top, bottom = rows_of(top), rows_of(bottom)
        area = Rect(left, int(top.min()), left + len(top), int(bottom.max())) & self.bounds
        if not area:
            return
        columns = slice(area.left - left, area.right - left)
        top, bottom = top[columns].astype(np.int16), bottom[columns].astype(np.int16)
        for strip in area.strips(_PIXELS_A_SLICE // 8):
            numbers = np.uint8(material) if isinstance(material, int) else pattern_of(material, strip)
            if strip.top >= top.max() and strip.bottom <= bottom.min():
                self.cells[strip.slices] = numbers
            else:
                rows = np.arange(strip.top, strip.bottom, dtype=np.int16)[:, None]
                np.copyto(self.cells[strip.slices], numbers, where=(rows >= top) & (rows < bottom))

    def stamp(self, shape: Shape, material: int | Material) -> None:
        """Fill a shape. A named solid is laid in its pattern."""
        if area := shape.bounds & self.bounds:
            numbers = np.uint8(material) if isinstance(material, int) else pattern_of(material, area)
            np.copyto(self.cells[area.slices], numbers, where=covered(shape, area))

    def line(self, top: Array, thickness: Array | int, material: Array | int, left: int = 0) -> None:
        """Paint a thin layer under a curve, at a cost that does not grow with how far it climbs."""
        rows, columns = self._under(top, thickness, left)
        self.cells[rows, columns] = material if isinstance(material, int) else material[columns - left]

    def fill_across(self, top: Array, bottom: Array, material: int | Material, left: int = 0) -> Work[None]:
        """Fill each column between two rows, in slices of work."""
        for start in range(0, len(top), _COLUMNS_A_SLICE):
            columns = slice(start, start + _COLUMNS_A_SLICE)
            self.fill(top[columns], bottom[columns], material, left + start)
            yield start / len(top)

    def clear_above(self, surface: Floats) -> Work[None]:
        """Remove everything above a surface, and put the horizon at its median row."""
        yield from self.fill_across(np.zeros_like(surface), surface, AIR)
        self.horizon = int(np.sort(surface)[len(surface) // 2])

    def copy_to_wall(self) -> Work[None]:
        """Copy the cells to the back wall, so that tunnels show what stands now."""
        for strip in self.bounds.strips(_PIXELS_A_SLICE):
            self.wall[strip.slices] = self.cells[strip.slices]
            yield strip.bottom / self.height

    def lay_turf(
        self,
        surface: Floats,
        left: int = 0,
        depth: Floats | float = 1,
        materials: tuple[int, int] = (TURF, SUBSOIL),
    ) -> None:
        """Lay topsoil with a scalloped lower edge. It thickens on a slope to look even; cliffs stay bare."""
        x = floats(left, left + len(surface))
        slope = np.abs(np.diff(surface, append=surface[-1:]))
        phase = x / SCALLOP + scallop_drift(self.seed, x)
        for material, thickness in zip(materials[::-1], turf_depths(slope, phase, depth), strict=True):
            rows, columns = self._under(surface, rows_of(surface + thickness) - rows_of(surface), left)
            solid = self.cells[rows, columns] != AIR
            self.cells[rows[solid], columns[solid]] = material

    def to_ground(
        self, name: str, style: GroundStyle, origin: Origin | None = None, cut: Cut | None = None
    ) -> Ground:
        return Ground(
            name=name,
            cells=self.cells,
            wall=self.wall,
            scorch=np.zeros(self.cells.shape, np.uint8),
            flow=self.flow,
            materials=material_table(style, len(self.curves), cut=bool(cut)),
            curves=self.curves,
            style=style,
            horizon=min(max(self.horizon, 0), self.height),
            origin=origin,
            cut=cut,
        )

    def _under(self, top: Array, thickness: Array | int, left: int) -> tuple[Indices, Indices]:
        """Return the rows and columns of the pixels within `thickness` below a curve."""
        down = indices(0, int(np.max(thickness)))[:, None]
        rows, columns = np.broadcast_arrays(rows_of(top) + down, indices(left, left + len(top)))
        kept = (
            (down < thickness) & (rows >= 0) & (rows < self.height) & (columns >= 0) & (columns < self.width)
        )
        return rows[kept], columns[kept]


def rows_of(curve: Array) -> Indices:
    """Round a curve to rows: for each column, the first whose middle lies below it."""
    return curve.astype(np.intp) if curve.dtype.kind == "i" else np.floor(curve + 0.5).astype(np.intp)
