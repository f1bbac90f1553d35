"""Where plants stand. They follow from the solid cells: wild ones from topsoil, and others from marks."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.raster import Drawing, Sprite, draw, extent, placed, sprite
from earthworks.core.rect import Point, Rect
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.ground.materials import AIR, GREENS, LAWN
from earthworks.ground.model import Ground
from earthworks.ground.plant_marks import MARK_DEPTH, marks_in
from earthworks.ground.render.garden import marked_plant
from earthworks.ground.render.habitats import Habitat, habitats, lake_bed
from earthworks.ground.render.plants import Plant
from earthworks.ground.squares import FIRST_SOLID
from earthworks.ground.topsoil import numbers_among

_GAP = 31
_CLEARING = 30
_VARIANTS = 3
_WIDEST, _TALLEST, _WIDEST_FOOTING = 80, 240, 16
_DEEPEST_FOOTING = 7
_CLOSE_BY = 8
_LARGEST_SPRITE_SCALE = 2


class PlantSlot(NamedTuple):
    """A column where a plant may grow."""

    x: int
    candidates: list[tuple[Habitat, Plant | None]]
    """What would come up in each habitat."""
    variant: int


class PlantInstance(NamedTuple):
    """A plant that stands at a column and row."""

    plant: Plant
    variant: int
    x: int
    row: int

    @property
    def outline(self) -> Rect:
        """The bounds of its drawing, measured from its foot."""
        return drawing_of(self.plant, self.variant)[1]


class PlantFinder:
    """Reads from a Ground's cells which plants stand in a part of it."""

    def __init__(self, ground: Ground, clearings: Sequence[int] = ()) -> None:
        """No plant stands near the columns of the `clearings`, and none that is tall a little farther out."""
        self._ground, self._clearings = ground, clearings
        self._slots = plant_slots(ground)
        # Plants stand through a heap of sand or snow, so powders count as air.
        soils = np.arange(256, dtype=np.uint8)
        soils[numbers_among(ground, GREENS)] = LAWN
        self._soils = (soils * (ground.cell_codes >= FIRST_SOLID)).tobytes()

    def rooted_in(self, area: Rect) -> set[PlantInstance]:
        """Find the plants whose feet are in an area."""
        wild = chain(*(self._grow(self._slots[index]) for index in self._slots_near(area)))
        return {each for each in wild if area.holds(each.x, each.row)} | self._read_marks(area)

    def reaching(self, area: Rect) -> list[PlantInstance]:
        """Find the plants whose bounds overlap an area."""
        feet = area.grown(_WIDEST)._replace(bottom=area.bottom + _TALLEST)
        return [instance for instance in self.rooted_in(feet) if _bounds(instance) & area]

    def _slots_near(self, rect: Rect) -> range:
        return range(max(0, rect.left // _GAP), min(len(self._slots), rect.right // _GAP + 1))

    def _grow(self, slot: PlantSlot) -> set[PlantInstance]:
        """Return the plants that a slot's column supports now: one on each floor of topsoil that has room."""
        ground, grown = self._ground, set()
        column, water_line = (
            ground.cells[:, slot.x].tobytes().translate(self._soils),
            _water_line(ground, slot.x),
        )
        for habitat, plant in slot.candidates:
            floor, row = bytes((AIR, habitat.soil)), 0
            while plant and (row := column.find(floor, row) + 1):
                instance = PlantInstance(plant, slot.variant, slot.x, row)
                cover = "air" if row < water_line else "pond" if water_line < ground.water_line else "sea"
                top = row + instance.outline.top
                # The topmost floor needs no headroom, so that building over a tree does not fell it.
                lower = any(column.find(above, 0, row) >= 0 for above in (floor, bytes((AIR, LAWN))))
                if (
                    cover == habitat.cover
                    and (cover != "sea" or top > water_line)
                    and not (lower and any(column[max(top, 0) : row]))
                    and self._has_footing(instance)
                    and not self._in_a_clearing(instance)
                ):
                    grown.add(instance)
        return grown

    def _read_marks(self, area: Rect) -> set[PlantInstance]:
        ground = self._ground
        marked = (
            PlantInstance(marked_plant(ground, mark), mark.variant, x, row)
            for (x, row), mark in marks_in(ground, area).items()
            if not self._solid_at(x, row - 1)
        )
        return {instance for instance in marked if not self._in_a_clearing(instance)}

    def _in_a_clearing(self, instance: PlantInstance) -> bool:
        return any(abs(instance.x - x) < _CLEARING - instance.outline.top for x in self._clearings)

    def _has_footing(self, instance: PlantInstance) -> bool:
        reach = instance.plant.footing
        below = instance.row + min(reach + 2, _DEEPEST_FOOTING)
        return self._solid_at(instance.x - reach, below) and self._solid_at(instance.x + reach, below)

    def _solid_at(self, x: int, y: int) -> bool:
        return self._ground.bounds.holds(x, y) and self._soils[self._ground.cells[y, x]] != AIR


class Vegetation(PlantFinder):
    """All the plants of a Ground, kept up to date as its cells change."""

    def __init__(self, ground: Ground, clearings: Sequence[int] = ()) -> None:
        super().__init__(ground, clearings)
        self._wild = [self._grow(slot) for slot in self._slots]
        self._marked = self._read_marks(ground.bounds)
        fertile = {LAWN, *(habitat.soil for slot in self._slots for habitat, _ in slot.candidates)}
        self._fertile = bytes(soil in fertile for soil in self._soils)
        self._depths = [self._depth(slot) for slot in self._slots]

    @property
    def plants(self) -> list[PlantInstance]:
        """Every plant that stands now, from the back to the front."""
        return _in_order([*chain(*self._wild), *self._marked])

    def update(self, changed: Rect) -> list[Rect]:
        """Catch up with changed cells, and return the parts of the picture where a plant changed."""
        stale: set[PlantInstance] = set()
        barren = 1 not in self._ground.cells[(changed & self._ground.bounds).slices].tobytes().translate(
            self._fertile
        )
        for index in self._slots_near(changed.grown(_WIDEST_FOOTING)):
            if barren and changed.top > self._depths[index]:
                continue
            before, self._wild[index] = self._wild[index], self._grow(self._slots[index])
            self._depths[index] = self._depth(self._slots[index])
            stale |= before ^ self._wild[index]
        near = changed.grown(MARK_DEPTH)
        marked = self._read_marks(near) ^ {plant for plant in self._marked if near.holds(plant.x, plant.row)}
        self._marked ^= marked
        return [_bounds(instance) for instance in stale | marked]

    def _depth(self, slot: PlantSlot) -> int:
        """Find the row below which only new topsoil can change what grows in a slot."""
        return self._ground.cells[:, slot.x].tobytes().translate(self._fertile).rfind(1) + _DEEPEST_FOOTING

    def plant_at(self, point: Point) -> PlantInstance | None:
        """Find the plant that is drawn at a point, or else one that is close by."""
        pixel, x, y = Rect.around(*point, 1), *(np.array([side], np.float32) for side in point)

        def gap(instance: PlantInstance) -> float:
            shapes = (shape for fill in drawing_of(*instance[:2])[0] for shape in fill.shapes)
            return max(0, min(float(shape.distance(x - instance.x, y - instance.row)[0]) for shape in shapes))

        close = [instance for instance in self.plants[::-1] if _bounds(instance) & pixel]
        return min((instance for instance in close if gap(instance) < _CLOSE_BY), key=gap, default=None)

    def paint(self, pixels: Pixels, area: Rect, scale: float) -> None:
        near = area.scaled(1 / scale)
        plants = chain(*(self._wild[index] for index in self._slots_near(near.grown(_WIDEST))), self._marked)
        close = (instance for instance in plants if near.left - _WIDEST < instance.x < near.right + _WIDEST)
        for plant, variant, column, row in _in_order(each for each in close if _bounds(each) & near):
            x, y = round(column * scale), round(row * scale)
            if scale <= _LARGEST_SPRITE_SCALE:
                _sprite(plant, variant, scale).moved(x, y).lay_on(pixels, area)
            else:
                draw(placed(drawing_of(plant, variant)[0], x, y, scale), pixels, area)


def preload_sprites(ground: Ground, clearings: Sequence[int], scales: Sequence[float]) -> Work[None]:
    """Rasterise a Ground's plants one at a time, so that the first `paint` at a scale need not do all."""
    plants = Vegetation(ground, clearings).plants
    for done, instance in enumerate(plants):
        for scale in scales:
            yield done / len(plants)
            _sprite(instance.plant, instance.variant, scale)


def plant_slots(ground: Ground) -> list[PlantSlot]:
    """Choose the columns where plants may grow, and which would. The cells play no part."""
    rng, found = Rng(ground.seed, "garden"), habitats(ground)
    slots = [
        PlantSlot(
            left + rng.integer(0, _GAP - 9),
            [(habitat, rng.pick(habitat.choices)) for habitat in found],
            rng.integer(0, _VARIANTS - 1),
        )
        for left in range(0, ground.bounds.width - _GAP, _GAP)
    ]
    if bed := lake_bed(ground):
        rng = Rng(ground.seed, "lake bed")  # a stream of its own, which moves no other plant
        for slot in slots:
            slot.candidates.append((bed, rng.pick(bed.choices)))
    return slots


def _water_line(ground: Ground, x: int) -> int:
    """Return the first row under the sea, or under a pond as it was made, whatever has flowed since."""
    ponds = ground.cut.ponds if ground.cut else ()
    # Ground that is level with a pond is its bank.
    return min([ground.water_line, *(row + 1 for left, right, row in ponds if left <= x < right)])


def _in_order(instances: Iterable[PlantInstance]) -> list[PlantInstance]:
    """Sort plants from the back to the front, where the small ones go."""
    return sorted(instances, key=lambda instance: (instance.outline.top, instance.x, instance.row))


def _bounds(instance: PlantInstance) -> Rect:
    return instance.outline.moved(instance.x, instance.row).grown(8)


@lru_cache(maxsize=256)
def drawing_of(plant: Plant, variant: int) -> tuple[Drawing, Rect]:
    """Design one variant of a plant, and return it with its bounds."""
    drawing = plant.design(Rng(variant, "plant"))
    return drawing, extent(drawing)


@lru_cache(maxsize=256)
def _sprite(plant: Plant, variant: int, scale: float) -> Sprite:
    return sprite(placed(drawing_of(plant, variant)[0], scale=scale))
