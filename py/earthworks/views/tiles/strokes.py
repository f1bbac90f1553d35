"""The ways in which the tile tools follow the pointer, and what they share."""

from dataclasses import dataclass

from earthworks.core.rect import Point, Rect
from earthworks.editor.tool import Stroke, StrokeContext
from earthworks.land.edit.painting import patches
from earthworks.land.edit.painting.paint import cover
from earthworks.land.edit.painting.patches import NOTHING, Cell, Patch, cell_at, spanned
from earthworks.land.edit.painting.selection import Selection
from earthworks.land.kinds import GRASS, UNPAINTED
from earthworks.land.model import Land


@dataclass
class TileToolState:
    """What lasts from one stroke to the next."""

    kind: int = GRASS
    hollow: bool = False
    """Whether rectangles and ellipses are outlines."""
    shift: bool = False
    last: Point | None = None
    """Where the last stroke ended, for Shift+click."""
    selection: Selection | None = None


class TileStroke(Stroke):
    """One that is never pressed serves as the preview."""

    tool_state: TileToolState
    paints = True
    """Whether it lays the chosen kind."""

    def __init__(self, context: StrokeContext[Land]) -> None:
        self.edit, self.land, self.size = context.edit, context.edit.world, context.radius
        self.start = self.point = context.point

    @property
    def cell(self) -> Cell:
        return cell_at(self.point)

    @property
    def kind(self) -> int:
        return self.tool_state.kind if self.paints else UNPAINTED

    def preview(self, visible: Rect) -> Patch:
        """The cells that a press would work on."""
        return patches.rectangle(spanned(self.cell, self.cell)).clipped(self.land.bounds)

    def press(self) -> None:
        self.moved(self.point)

    def moved(self, before: Point) -> None:
        """The pointer was pressed, or has moved."""

    def drag(self, point: Point) -> None:
        before, self.point = self.point, point
        if point != before:
            self.moved(before)

    def release(self) -> None:
        self.tool_state.last = self.point


class PerFrameStroke(TileStroke):
    """Follows the pointer once a frame, however many events there were."""

    _stale = False

    def follow(self) -> None:
        raise NotImplementedError

    def press(self) -> None:
        self.follow()

    def moved(self, before: Point) -> None:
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
    """The figure is painted as it is dragged, so its preview is the result itself."""

    _drawn = NOTHING

    def figure(self) -> Patch:
        raise NotImplementedError

    def preview(self, visible: Rect) -> Patch:
        return self.figure()

    def follow(self) -> None:
        before, self._drawn = self._drawn, self.figure()
        cover(self.edit, self._drawn, self.kind, instead_of=before)


def kind_at(land: Land, cell: Cell) -> int | None:
    return int(land.kinds(spanned(cell, cell).slices)[0, 0]) if land.bounds.holds(*cell) else None
