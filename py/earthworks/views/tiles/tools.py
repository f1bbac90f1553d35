"""What each tile tool does. The toolbar, the keys, the help and the baseline tests come from `TOOLS`."""

from earthworks.core.rect import Point, Rect
from earthworks.editor.drawing import line_tool, picker_tool, rectangle_tool
from earthworks.editor.tool import HAND, Tool, size
from earthworks.land.edit.painting import patches
from earthworks.land.edit.painting.flood import region
from earthworks.land.edit.painting.paint import cover
from earthworks.land.edit.painting.patches import NOTHING, Patch, cell_at, spanned
from earthworks.land.edit.painting.selection import Selection
from earthworks.land.model import Land
from earthworks.views.land.cut_tool import CUT
from earthworks.views.tiles.active_layer import Mode
from earthworks.views.tiles.kind_choices import choice_of
from earthworks.views.tiles.strokes import PerFrameStroke, ShapeStroke, TileStroke, kind_at

_LARGEST_PREVIEW = 120_000  # cells that the bucket searches while the pointer only hovers


class BrushStroke(TileStroke):
    """Paints along the pointer's path. With Shift, it starts with a line from where the last stroke ended."""

    def preview(self, visible: Rect) -> Patch:
        return patches.line(self.path_start, self.point, self.radius, self.land.bounds)

    def press(self) -> None:
        self.sweep(self.path_start, self.point)

    def sweep(self, start: Point, end: Point) -> None:
        cover(self.edit, patches.line(start, end, self.radius, self.land.bounds), self.kind)


class EraseStroke(BrushStroke):
    """Removes paint along the pointer's path."""

    paints = False


class FillStroke(TileStroke):
    """Flood-fills the cells of one kind that join the pressed one along their sides."""

    def preview(self, visible: Rect) -> Patch:
        bounds = self.land.bounds
        searched = next((r for r in (bounds, visible & bounds) if r.area <= _LARGEST_PREVIEW), None)
        if searched is None or not searched.holds(*self.cell):
            return super().preview(visible)
        return region(self.land, self.cell, searched)

    def press(self) -> None:
        if kind_at(self.land, self.cell) not in (None, self.kind):
            cover(self.edit, region(self.land, self.cell, self.land.bounds), self.kind)


class PickStroke(TileStroke):
    """Chooses the kind under the pointer."""

    paints, picks = False, True

    def sweep(self, start: Point, end: Point) -> None:
        if kind := kind_at(self.land, self.cell):
            self.tool_state.kind = choice_of(self.land.content.kinds, kind)


class LineStroke(ShapeStroke):
    """Paints a straight line, which Shift snaps to a multiple of 45°."""

    def cells(self) -> Patch:
        return patches.line(self.start, self.line_end, self.radius, self.land.bounds)


class RectStroke(ShapeStroke):
    """Paints a rectangle, filled or as an outline, which Shift makes a square."""

    shape = staticmethod(patches.rectangle)
    can_be_hollow = True

    def cells(self) -> Patch:
        bounds = self.land.bounds
        # A pointer far outside the map must not cost memory.
        box = spanned(cell_at(self.start), cell_at(self.corner)) & bounds.grown(1024)
        patch = self.shape(box) if box & bounds else NOTHING
        return (patch.hollowed() if self.tool_state.hollow else patch).clipped(bounds)


class EllipseStroke(RectStroke):
    """Paints an ellipse, filled or as an outline, which Shift makes a circle."""

    shape = staticmethod(patches.ellipse)


class SelectStroke(PerFrameStroke):
    """Marks out a selection, or moves the one that the press was in."""

    paints = False

    def preview(self, visible: Rect) -> Patch:
        selection = self.tool_state.selection
        return NOTHING if selection and selection.rect.holds(*self.point) else super().preview(visible)

    def press(self) -> None:
        selection = self.tool_state.selection
        self._carried = selection.rect if selection and selection.rect.holds(*self.point) else None
        self._dismisses = bool(selection)
        if self._carried is None:
            self.follow()

    def follow(self) -> None:
        selection, (x, y), (from_x, from_y) = self.tool_state.selection, self.cell, cell_at(self.start)
        if self._carried and selection:
            to = self._carried.moved(x - from_x, y - from_y)
            if to != selection.rect:
                self.tool_state.selection = selection.moved(self.edit, to.left, to.top)
            return
        # A click beside a selection only drops it.
        self._dismisses &= (x, y) == (from_x, from_y)
        rect = spanned((from_x, from_y), (x, y)) & self.land.bounds
        self.tool_state.selection = Selection(rect) if rect and not self._dismisses else None


BRUSH = Tool[Land](
    "Brush",
    icon="brush",
    key="b",
    help="Drag to paint. Shift+click draws a line.",
    size=size(2, 1, 64),
    start=BrushStroke,
)
SELECT = Tool[Land](
    "Select",
    icon="square-dashed",
    key="m",
    help="Drag out a box, then drag it to move it.",
    start=SelectStroke,
)
PICKER = picker_tool(PickStroke, "Click to take a tile. A right click does it with any tool.")
TOOLS: tuple[Tool[Land], ...] = (
    BRUSH,
    Tool(
        "Eraser",
        icon="eraser",
        key="e",
        help="Rubs out paint, so the land beneath shows again.",
        size=size(3, 1, 64),
        start=EraseStroke,
    ),
    Tool(
        "Bucket",
        icon="paint-bucket",
        key="f",
        help="Click to fill an area of one kind.",
        start=FillStroke,
    ),
    line_tool(LineStroke, size(1, 1, 64)),
    rectangle_tool(RectStroke),
    Tool(
        "Ellipse",
        icon="circle",
        key="o",
        help="Drag from corner to corner. Shift makes a circle.",
        start=EllipseStroke,
    ),
    PICKER,
    SELECT,
    CUT,
    HAND,
)
MODE_TOOLS: dict[Mode, tuple[Tool[Land], ...]] = {"ground": TOOLS, "tiles": TOOLS, "objects": (HAND,)}
"""The toolbar of each mode."""
