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
from earthworks.ground.ponds import Ponds
from earthworks.ground.render.habitats import Habitat, habitats
from earthworks.ground.render.plants import Plant

_GAP = 31
_CLEARING = 30
_VARIANTS = 3
_WIDEST_FOOTING = 16
_LARGEST_SPRITE_SCALE = 2


class PlantSlot(NamedTuple):
    x: int
    seeds: list[tuple[Habitat, Plant | None]]
    """What would come up in each habitat."""
    variant: int


class PlantInstance(NamedTuple):
    plant: Plant
    variant: int
    x: int
    row: int

    @property
    def outline(self) -> Rect:
        """About its foot."""
        return drawing_of(self.plant, self.variant)[1]


class Vegetation:
    def __init__(self, ground: Ground, clearings: Sequence[int] = ()) -> None:
        """Nothing grows near the columns of the `clearings`, and nothing tall a little farther out."""
        self._ground, self._clearings = ground, clearings
        self.ponds = Ponds(ground)
        self._beds = seedbeds(ground)
        self._growths = [_growth(ground, self.ponds, clearings, bed) for bed in self._beds]

    @property
    def growths(self) -> list[PlantInstance]:
        """All that stands now, from the back to the front."""
        return sorted(filter(None, self._growths), key=lambda growth: growth.outline.top)

    def tend(self, changed: Rect) -> list[Rect]:
        """Catch up with changed cells. Gives the parts of the picture where a plant or a pond changed."""
        stale = []
        if flooded := self.ponds.settle(changed):
            stale.append(flooded.grown(4))
            changed |= flooded
        for index in self._beds_near(changed.grown(_WIDEST_FOOTING)):
            before = self._growths[index]
            if before and changed.top > before.row + 2 * _WIDEST_FOOTING:
                continue
            self._growths[index] = now = _growth(self._ground, self.ponds, self._clearings, self._beds[index])
            if now != before:
                stale.append(_bounds(before) | _bounds(now))
        return stale

    def paint(self, pixels: Pixels, area: Rect, scale: float) -> None:
        near = area.scaled(1 / scale)
        growths = (self._growths[index] for index in self._beds_near(near.grown(80)))
        standing = [growth for growth in growths if growth and _bounds(growth) & near]
        # Small plants go in front.
        for plant, variant, column, row in sorted(standing, key=lambda growth: growth.outline.top):
            x, y = round(column * scale), round(row * scale)
            if scale <= _LARGEST_SPRITE_SCALE:
                _sprite(plant, variant, scale).moved(x, y).lay_on(pixels, area)
            else:
                draw(placed(drawing_of(plant, variant)[0], x, y, scale), pixels, area)

    def _beds_near(self, rect: Rect) -> range:
        return range(max(0, rect.left // _GAP), min(len(self._beds), rect.right // _GAP + 1))


def draw_ahead(ground: Ground, clearings: Sequence[int], scales: Sequence[float]) -> Work[None]:
    """Rasterise a Garden's plants one at a time. Else its first `paint` at a scale does many in one go."""
    ponds, beds = Ponds(ground), seedbeds(ground)
    for done, bed in enumerate(beds):
        if growth := _growth(ground, ponds, clearings, bed):
            for scale in scales:
                yield done / len(beds)
                _sprite(growth.plant, growth.variant, scale)


def seedbeds(ground: Ground) -> list[PlantSlot]:
    rng, found = Rng(ground.seed, "garden"), habitats(ground)
    return [
        PlantSlot(
            left + rng.whole(0, _GAP - 9),
            [(habitat, rng.pick(habitat.lottery)) for habitat in found],
            rng.whole(0, _VARIANTS - 1),
        )
        for left in range(0, ground.bounds.width - _GAP, _GAP)
    ]


def _growth(ground: Ground, ponds: Ponds, clearings: Sequence[int], bed: PlantSlot) -> PlantInstance | None:
    column, water_line = ground.cells[:, bed.x].tobytes(), int(ponds.water_lines[bed.x])
    for habitat, plant in bed.seeds:
        row = column.find(bytes((AIR, habitat.soil))) + 1
        cover = "air" if row < water_line else "pond" if water_line < ground.water_line else "sea"
        if row and plant and cover == habitat.cover:
            growth = PlantInstance(plant, bed.variant, bed.x, row)
            if _has_room(ground, clearings, growth) and (
                cover != "sea" or row + growth.outline.top > water_line
            ):
                return growth
    return None


def _has_room(ground: Ground, clearings: Sequence[int], growth: PlantInstance) -> bool:
    if any(abs(growth.x - x) < _CLEARING - growth.outline.top for x in clearings):
        return False
    reach = growth.plant.footing
    below = growth.row + min(reach + 2, 7)
    return all(ground.solid_at(growth.x + side, below) for side in (-reach, reach))


def _bounds(growth: PlantInstance | None) -> Rect:
    return growth.outline.moved(growth.x, growth.row).grown(8) if growth else NOWHERE


@lru_cache(maxsize=256)
def drawing_of(plant: Plant, variant: int) -> tuple[Drawing, Rect]:
    drawing = plant.design(Rng(variant, "plant"))
    return drawing, extent(drawing)


@lru_cache(maxsize=256)
def _sprite(plant: Plant, variant: int, scale: float) -> Sprite:
    return sprite(placed(drawing_of(plant, variant)[0], scale=scale))
