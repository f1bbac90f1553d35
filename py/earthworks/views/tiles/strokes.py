"""The ways in which the tile tools follow the pointer, and what they share."""

from dataclasses import dataclass, field
from functools import cached_property

from earthworks.core.edit import Edit
from earthworks.core.rect import Point, Rect, Size
from earthworks.editor.drawing import DrawingState, DrawingStroke
from earthworks.land.content import Content
from earthworks.land.edit.painting import patches
from earthworks.land.edit.painting.inks import Eraser, Ink, KindInk, lay
from earthworks.land.edit.painting.patches import NOTHING, Cell, Patch, cell_at, spanned
from earthworks.land.edit.painting.selection import Selection
from earthworks.land.edit.painting.surfaces import KINDS, Surface, TileSurface
from earthworks.land.kinds.natural import GRASS
from earthworks.land.model import Land
from earthworks.views.tiles.active_layer import ActiveLayer
from earthworks.views.tiles.kind_choices import KindChoice, chosen_kind
from earthworks.views.tiles.stamps import Stamp


@dataclass
class TileToolState(DrawingState):
    """The options and the selection that last from one tile stroke to the next."""

    active: ActiveLayer = field(default_factory=ActiveLayer)
    kind: KindChoice = GRASS
    stamp: Stamp = field(default_factory=Stamp)
    selection: Selection | None = None

    def surface(self, content: Content) -> Surface:
        """Return the grid that the tools work on."""
        if self.active.mode == "ground":
            return KINDS
        layer = self.active.find(content)
        return TileSurface(layer.id if layer else 0)

    def refusal(self, content: Content, *, paints: bool) -> str:
        """Say why nothing can be painted or erased, if so."""
        if paints and self.active.mode == "tiles" and not self.stamp:
            return "There are no tiles to paint with. Add a tile sheet first"
        return self.active.refusal(content)

    def ink(self, edit: Edit[Land], origin: Cell) -> Ink:
        """Return what the palette has chosen, with a stamp's corner at `origin`, and see to its layer."""
        layer_id, content = self.active.prepare(edit), edit.world.content
        if layer_id:
            return self.stamp.ink(content, TileSurface(layer_id), origin)
        return KindInk(KINDS, chosen_kind(content.kinds, self.kind))


class TileStroke(DrawingStroke[Land]):
    """A stroke that works on whole cells. One that is never pressed serves as the preview."""

    tool_state: TileToolState
    paints = True
    erases = False

    @property
    def land(self) -> Land:
        return self.edit.world

    @property
    def cell(self) -> Cell:
        return cell_at(self.point)

    @property
    def surface(self) -> Surface:
        return self.tool_state.surface(self.land.content)

    @property
    def block(self) -> Size:
        """The cells that one print of the stamp covers, if this stroke lays one."""
        return (
            self.tool_state.stamp.step if self.paints and self.tool_state.active.mode == "tiles" else (1, 1)
        )

    @cached_property
    def origin(self) -> Cell:
        """Where a stamp has a top left corner: that of the one whose middle is where the stroke began."""
        return self._stamp_corner(self.start)

    def line(self, start: Point, end: Point) -> Patch:
        """Rasterise a line of the brush, or of whole stamps."""
        if self.block == (1, 1):
            return patches.line(start, end, self.radius, self.land.bounds)
        return patches.line_of_blocks(start, end, self.origin, self.block, self.land.bounds)

    def lay(self, patch: Patch, instead_of: Patch | None = None) -> None:
        """Paint or erase a patch. `instead_of` is one that this stroke laid before, and takes back."""
        if patch.rect or (instead_of and instead_of.rect):
            ink = Eraser(self.surface) if self.erases else self.tool_state.ink(self.edit, self.origin)
            lay(self.edit, patch, ink, instead_of)

    def finish(self) -> None:
        self.tool_state.stamp.reroll()

    def _stamp_corner(self, middle: Point) -> Cell:
        return cell_at((middle[0] - (self.block[0] - 1) / 2, middle[1] - (self.block[1] - 1) / 2))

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
        self.lay(self._drawn, instead_of=before)


def kind_at(land: Land, cell: Cell) -> int | None:
    """Return the kind of a cell, or None off the map."""
    return int(land.kinds(spanned(cell, cell).slices)[0, 0]) if land.bounds.holds(*cell) else None
