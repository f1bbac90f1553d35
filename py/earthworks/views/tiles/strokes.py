"""The ways in which the tile tools follow the pointer, and what they share."""

from dataclasses import dataclass, field

from earthworks.core.rect import Point, Rect
from earthworks.editor.drawing import DrawingState, DrawingStroke
from earthworks.land.edit.content import built_in_kind
from earthworks.land.edit.painting import patches
from earthworks.land.edit.painting.paint import cover
from earthworks.land.edit.painting.patches import NOTHING, Cell, Patch, cell_at, spanned
from earthworks.land.edit.painting.selection import Selection
from earthworks.land.kinds.natural import GRASS, UNPAINTED
from earthworks.land.model import Land
from earthworks.views.tiles.active_layer import ActiveLayer
from earthworks.views.tiles.kind_choices import KindChoice, chosen_kind


@dataclass
class TileToolState(DrawingState):
    """The options and the selection that last from one tile stroke to the next."""

    active: ActiveLayer = field(default_factory=ActiveLayer)
    kind: KindChoice = GRASS
    selection: Selection | None = None


class TileStroke(DrawingStroke[Land]):
    """A stroke that works on whole cells. One that is never pressed serves as the preview."""

    tool_state: TileToolState
    paints = True

    @property
    def land(self) -> Land:
        return self.edit.world

    @property
    def cell(self) -> Cell:
        return cell_at(self.point)

    @property
    def kind(self) -> int:
        if not self.paints:
            return UNPAINTED
        kind = chosen_kind(self.land.content.kinds, self.tool_state.kind)
        return kind.number or built_in_kind(self.edit, kind.name).number

    def preview(self, visible: Rect) -> Patch:
        """Return the cells that a press would work on."""
        return patches.rectangle(spanned(self.cell, self.cell)).clipped(self.land.bounds)


class PerFrameStroke(TileStroke):
    """A stroke that follows the pointer once a frame, however many events there were."""

    _stale = False

    def follow(self) -> None:
        """Catch up with the pointer."""
        raise NotImplementedError

    def press(self) -> None:
        self.follow()

    def sweep(self, start: Point, end: Point) -> None:
        self._stale = True

    def tick(self, seconds: float) -> bool:
        if self._stale:
            self._stale = False
            self.follow()
        return False

    def release(self) -> None:
        self.tick(0)
        super().release()


class ShapeStroke(PerFrameStroke):
    """A stroke that drags out a shape. It paints as it goes, so its preview is the result itself."""

    _drawn = NOTHING

    def cells(self) -> Patch:
        """Return the cells of the shape from the press to the pointer."""
        raise NotImplementedError

    def preview(self, visible: Rect) -> Patch:
        return self.cells()

    def follow(self) -> None:
        before, self._drawn = self._drawn, self.cells()
        cover(self.edit, self._drawn, self.kind, instead_of=before)


def kind_at(land: Land, cell: Cell) -> int | None:
    """Return the kind of a cell, or None off the map."""
    return int(land.kinds(spanned(cell, cell).slices)[0, 0]) if land.bounds.holds(*cell) else None
