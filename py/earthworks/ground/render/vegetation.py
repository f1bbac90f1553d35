"""Where plants stand. They follow from the cells alone: one grows wherever its column has open topsoil."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from earthworks.core.arrays import Pixels
from earthworks.core.raster import Drawing, Sprite, draw, extent, placed, sprite
from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.ground.materials import AIR
from earthworks.ground.model import Ground
from earthworks.ground.render.habitats import Habitat, habitats
from earthworks.ground.render.plants import Plant

_GAP = 31
_CLEARING = 30
_VARIANTS = 3
_WIDEST_FOOTING = 16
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


class Vegetation:
    """The plants of a Ground, kept up to date as its cells change."""

    def __init__(self, ground: Ground, clearings: Sequence[int] = ()) -> None:
        """Grow the plants: none near the columns of the `clearings`, and none tall a little farther out."""
        self._ground, self._clearings = ground, clearings
        self._slots = plant_slots(ground)
        self._instances = [_grow(ground, clearings, slot) for slot in self._slots]

    @property
    def plants(self) -> list[PlantInstance]:
        """Every plant that stands now, from the back to the front."""
        return sorted(filter(None, self._instances), key=lambda instance: instance.outline.top)

    def update(self, changed: Rect) -> list[Rect]:
        """Catch up with changed cells, and return the parts of the picture where a plant changed."""
        stale = []
        for index in self._slots_near(changed.grown(_WIDEST_FOOTING)):
            before = self._instances[index]
            if before and changed.top > before.row + 2 * _WIDEST_FOOTING:
                continue
            self._instances[index] = now = _grow(self._ground, self._clearings, self._slots[index])
            if now != before:
                stale.append(_bounds(before) | _bounds(now))
        return stale

    def paint(self, pixels: Pixels, area: Rect, scale: float) -> None:
        near = area.scaled(1 / scale)
        plants = (self._instances[index] for index in self._slots_near(near.grown(80)))
        standing = [instance for instance in plants if instance and _bounds(instance) & near]
        # Small plants go in front.
        for plant, variant, column, row in sorted(standing, key=lambda instance: instance.outline.top):
            x, y = round(column * scale), round(row * scale)
            if scale <= _LARGEST_SPRITE_SCALE:
                _sprite(plant, variant, scale).moved(x, y).lay_on(pixels, area)
            else:
                draw(placed(drawing_of(plant, variant)[0], x, y, scale), pixels, area)

    def _slots_near(self, rect: Rect) -> range:
        return range(max(0, rect.left // _GAP), min(len(self._slots), rect.right // _GAP + 1))


def preload_sprites(ground: Ground, clearings: Sequence[int], scales: Sequence[float]) -> Work[None]:
    """Rasterise a Ground's plants one at a time, so that the first `paint` at a scale need not do all."""
    slots = plant_slots(ground)
    for done, slot in enumerate(slots):
        if instance := _grow(ground, clearings, slot):
            for scale in scales:
                yield done / len(slots)
                _sprite(instance.plant, instance.variant, scale)


def plant_slots(ground: Ground) -> list[PlantSlot]:
    """Choose the columns where plants may grow, and which would. The cells play no part."""
    rng, found = Rng(ground.seed, "garden"), habitats(ground)
    return [
        PlantSlot(
            left + rng.integer(0, _GAP - 9),
            [(habitat, rng.pick(habitat.choices)) for habitat in found],
            rng.integer(0, _VARIANTS - 1),
        )
        for left in range(0, ground.bounds.width - _GAP, _GAP)
    ]


def _grow(ground: Ground, clearings: Sequence[int], slot: PlantSlot) -> PlantInstance | None:
    """Return the plant that a slot's column supports now, if any."""
    column, water_line = ground.cells[:, slot.x].tobytes(), _water_line(ground, slot.x)
    for habitat, plant in slot.candidates:
        row = column.find(bytes((AIR, habitat.soil))) + 1
        cover = "air" if row < water_line else "pond" if water_line < ground.water_line else "sea"
        if row and plant and cover == habitat.cover:
            instance = PlantInstance(plant, slot.variant, slot.x, row)
            if _has_room(ground, clearings, instance) and (
                cover != "sea" or row + instance.outline.top > water_line
            ):
                return instance
    return None


def _water_line(ground: Ground, x: int) -> int:
    """Return the first row under the sea, or under a pond as it was made, whatever has flowed since."""
    ponds = ground.cut.ponds if ground.cut else ()
    return min([ground.water_line, *(row for left, right, row in ponds if left <= x < right)])


def _has_room(ground: Ground, clearings: Sequence[int], instance: PlantInstance) -> bool:
    """Return whether a plant is out of the clearings, and has ground under both sides."""
    if any(abs(instance.x - x) < _CLEARING - instance.outline.top for x in clearings):
        return False
    reach = instance.plant.footing
    below = instance.row + min(reach + 2, 7)
    return all(ground.solid_at(instance.x + side, below) for side in (-reach, reach))


def _bounds(instance: PlantInstance | None) -> Rect:
    return instance.outline.moved(instance.x, instance.row).grown(8) if instance else NOWHERE


@lru_cache(maxsize=256)
def drawing_of(plant: Plant, variant: int) -> tuple[Drawing, Rect]:
    """Design one variant of a plant, and return it with its bounds."""
    drawing = plant.design(Rng(variant, "plant"))
    return drawing, extent(drawing)


@lru_cache(maxsize=256)
def _sprite(plant: Plant, variant: int, scale: float) -> Sprite:
    return sprite(placed(drawing_of(plant, variant)[0], scale=scale))
