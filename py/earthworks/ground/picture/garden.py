"""Where plants stand. They follow from the cells alone: one grows wherever its column has open turf."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from earthworks.core.arrays import Pixels
from earthworks.core.dice import Dice
from earthworks.core.raster import Drawing, Sprite, draw, extent, placed, sprite
from earthworks.core.rect import NOWHERE, Rect
from earthworks.ground.materials import AIR, TURF
from earthworks.ground.model import Ground
from earthworks.ground.picture.plants import FLORA, Plant
from earthworks.ground.themes import THEMES

_GAP = 31
_CLEARING = 30
_VARIANTS = 3
_WIDEST_FOOTING = 16
_LARGEST_SPRITE_SCALE = 2


class Seedbed(NamedTuple):
    x: int
    plant: Plant
    variant: int


class Garden:
    def __init__(self, ground: Ground, clearings: Sequence[int] = ()) -> None:
        """Nothing grows near the columns of the `clearings`, and nothing tall a little farther out."""
        self._ground, self._clearings = ground, clearings
        dice = Dice(ground.seed, "garden")
        lottery = [plant for plant in FLORA[THEMES[ground.look.theme].plants] for _ in range(plant.share)]
        self._beds = [
            Seedbed(left + dice.whole(0, _GAP - 9), dice.pick(lottery), dice.whole(0, _VARIANTS - 1))
            for left in range(0, ground.bounds.width - _GAP, _GAP)
        ]
        self._rows: list[int | None] = [self._footing(bed) for bed in self._beds]

    def tend(self, changed: Rect) -> list[Rect]:
        """Catch up with changed cells. Gives the parts of the picture where a plant came, went or moved."""
        stale = []
        for index in self._beds_near(changed.grown(_WIDEST_FOOTING)):
            bed, before = self._beds[index], self._rows[index]
            if before is not None and changed.top > before + 2 * _WIDEST_FOOTING:
                continue
            self._rows[index] = now = self._footing(bed)
            if now != before:
                stale.append(_bounds(bed, before) | _bounds(bed, now))
        return stale

    def paint(self, pixels: Pixels, area: Rect, scale: float) -> None:
        near = area.scaled(1 / scale)
        standing = [(self._beds[index], self._rows[index]) for index in self._beds_near(near.grown(80))]
        # Small plants go in front.
        for bed, row in sorted(standing, key=lambda pair: _drawing(pair[0].plant, pair[0].variant)[1].top):
            if row is None or not _bounds(bed, row) & near:
                continue
            x, y = round(bed.x * scale), round(row * scale)
            if scale <= _LARGEST_SPRITE_SCALE:
                _sprite(bed.plant, bed.variant, scale).moved(x, y).lay_on(pixels, area)
            else:
                draw(placed(_drawing(bed.plant, bed.variant)[0], x, y, scale), pixels, area)

    def _beds_near(self, rect: Rect) -> range:
        return range(max(0, rect.left // _GAP), min(len(self._beds), rect.right // _GAP + 1))

    def _footing(self, bed: Seedbed) -> int | None:
        ground, tallness = self._ground, -_drawing(bed.plant, bed.variant)[1].top
        if any(abs(bed.x - x) < _CLEARING + tallness for x in self._clearings):
            return None
        column = ground.cells[: ground.water_line, bed.x].tobytes()
        row = column.find(bytes((AIR, TURF))) + 1
        reach = bed.plant.footing
        firm = all(ground.solid_at(bed.x + side, row + min(reach + 2, 7)) for side in (-reach, reach))
        return row if row and firm else None


def _bounds(bed: Seedbed, row: int | None) -> Rect:
    return NOWHERE if row is None else _drawing(bed.plant, bed.variant)[1].moved(bed.x, row).grown(8)


@lru_cache(maxsize=128)
def _drawing(plant: Plant, variant: int) -> tuple[Drawing, Rect]:
    drawing = plant.design(Dice(variant, "plant"))
    return drawing, extent(drawing)


@lru_cache(maxsize=128)
def _sprite(plant: Plant, variant: int, scale: float) -> Sprite:
    return sprite(placed(_drawing(plant, variant)[0], scale=scale))
