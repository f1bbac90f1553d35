"""The Place tool: what it offers, how each thing looks, and its stroke."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.edit import Edit
from earthworks.core.raster import Drawing, ShapeFill, draw, extent, placed
from earthworks.core.rect import NOWHERE, Point, Rect
from earthworks.editor.tool import Tool
from earthworks.ground.edit.burying import bury, dig_out, overlaps_another
from earthworks.ground.edit.planting import foothold, plant, uproot
from earthworks.ground.generators.buried_objects import BURIED, BuriedObject, parts_of, stamp_of
from earthworks.ground.model import Ground
from earthworks.ground.plant_marks import VARIANTS, Mark
from earthworks.ground.render.garden import garden, marked_plant
from earthworks.ground.render.vegetation import Vegetation, drawing_of
from earthworks.views.dig.strokes import DabStroke


class PlantItem(NamedTuple):
    """A kind of plant, which stands on the ground under the pointer."""

    label: str
    kind: int

    @property
    def help(self) -> str:
        return f"{self.label}: Stands on the ground under the pointer. Drag for a row."

    def drawing(self, ground: Ground, turn: int) -> Drawing:
        mark = Mark(self.kind, turn % VARIANTS)
        return drawing_of(marked_plant(ground, mark), mark.variant)[0]

    def origin(self, ground: Ground, point: Point, turn: int) -> tuple[int, int] | None:
        return foothold(ground, point)

    def place(self, edit: Edit[Ground], origin: tuple[int, int], turn: int) -> Rect:
        outline = extent(self.drawing(edit.world, turn)).moved(*origin)
        for other in Vegetation(edit.world).plants:
            # Crowns may overlap, and a flower may stand under a tree.
            close = abs(other.x - origin[0]) <= min(outline.width, other.outline.width) / 2
            if close and outline & other.outline.moved(other.x, other.row):
                return NOWHERE
        return plant(edit, origin, Mark(self.kind, turn % VARIANTS))


class BuriedItem(NamedTuple):
    """A kind of stone, fossil or gem, which goes where the pointer is."""

    label: str
    kind: BuriedObject

    @property
    def help(self) -> str:
        return f"{self.label}: Lies {'in the earth' if self.kind.imprint else 'wherever you put it'}."

    def drawing(self, ground: Ground, turn: int) -> Drawing:
        parts = parts_of(self.kind, turn % self.kind.variants)
        return [ShapeFill(tuple(ground.materials[number, :3].tolist()), shapes) for number, shapes in parts]

    def origin(self, ground: Ground, point: Point, turn: int) -> tuple[int, int] | None:
        x, y = int(point[0]), int(point[1])
        if not ground.bounds.holds(*point) or (
            self.kind.imprint and not ground.cells[y, x] | ground.wall[y, x]
        ):
            return None
        stamp, rect = stamp_of(self.kind, turn % self.kind.variants)
        return None if overlaps_another(ground, stamp, rect.moved(x, y)) else (x, y)

    def place(self, edit: Edit[Ground], origin: tuple[int, int], turn: int) -> Rect:
        stamp, rect = stamp_of(self.kind, turn % self.kind.variants)
        return bury(edit, stamp, rect.moved(*origin), imprint=self.kind.imprint)


Item = PlantItem | BuriedItem


def items(ground: Ground) -> list[Item]:
    """List what can be placed: the plants of a Ground's theme, and then what lies buried."""
    plants = [PlantItem(name, kind) for kind, name in garden(ground).items()]
    return [*plants, *(BuriedItem(kind.stream.capitalize(), kind) for kind in BURIED[::-1])]


def thumbnail(drawing: Drawing, side: int) -> Pixels:
    """Rasterise a drawing so that it just fits a square."""
    bounds, pixels = extent(drawing), np.zeros((side, side), np.uint32)
    scale = side / max(bounds.width, bounds.height)
    x, y = ((side - scale * (low + high)) / 2 for low, high in (bounds[::2], bounds[1::2]))
    draw(placed(drawing, x, y, scale), pixels, Rect(0, 0, side, side))
    return pixels


@dataclass
class Placing:
    """What the Place tool does next."""

    chosen: int | None = 0
    """A place in `items`. With None, the tool removes."""
    turn: int = 0
    """Counts what has been placed, so that each is another variant than the last."""

    def item(self, ground: Ground) -> Item | None:
        return None if self.chosen is None else items(ground)[self.chosen]


class PlaceStroke(DabStroke):
    """Places the chosen thing, and a row of them along a drag, or removes what the pointer passes."""

    placing: Placing
    _REMOVING_STEP = 10

    def press(self) -> None:
        self._item = None if self.opposite else self.placing.item(self.ground)
        if self._item:
            self.radius = extent(self._item.drawing(self.ground, self.placing.turn)).width + 8
        else:
            self.radius, self._vegetation = self._REMOVING_STEP, Vegetation(self.ground)
        super().press()

    def dab(self, at: Point) -> None:
        if self._item:
            self._place(self._item, at)
        else:
            self._remove(at)

    def _place(self, item: Item, at: Point) -> None:
        origin = item.origin(self.ground, at, self.placing.turn)
        area = item.place(self.edit, origin, self.placing.turn) if origin else NOWHERE
        if origin and area:
            self.placing.turn += 1
            self.changed(area)
            self.effects.dust(origin, min(self.radius / 3, 40), 4)
            self.effects.sound("pat")
        else:
            self.effects.sound("clink", 0.4)

    def _remove(self, at: Point) -> None:
        # The earth hides the foot of a plant, and a plant may stand close to a stone.
        found = self._vegetation.plant_at(at)
        area, removed = dig_out(self.edit, at) if not found or self.ground.solid_at(*at) else (NOWHERE, None)
        if area and removed is not None:
            self.effects.crumble(self.ground, at, min(area.width, area.height) / 2, removed)
        elif found:
            area = uproot(self.edit, found.x, found.row)
            self.effects.dust(at, found.outline.width / 3, 5)
        if area:
            self._vegetation.update(area)
            self.changed(area)
            self.effects.sound("crunch", 0.6)


PLACE = Tool(
    "Place",
    icon="trees",
    key="t",
    help="Click to place a tree, a stone or a fossil.",
    opposite="removes one",
    start=PlaceStroke,
)
