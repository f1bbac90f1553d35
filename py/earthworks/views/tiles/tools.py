"""What each tile tool does. The toolbar, the keys, the help and the baseline tests come from `TOOLS`."""

from dataclasses import replace
from typing import Any

from earthworks.core.rect import Point, Rect
from earthworks.editor.drawing import line_tool, picker_tool, rectangle_tool
from earthworks.editor.tool import HAND, Tool, size
from earthworks.land.edit.painting import patches
from earthworks.land.edit.painting.flood import region
from earthworks.land.edit.painting.patches import NOTHING, Patch, cell_at, spanned
from earthworks.land.edit.painting.selection import Selection
from earthworks.land.edit.painting.surfaces import KINDS, TileSurface
from earthworks.land.model import Land
from earthworks.land.stack.layers import flattened
from earthworks.views.land.cut_tool import CUT
from earthworks.views.tiles.active_layer import Mode
from earthworks.views.tiles.kind_choices import choice_of, chosen_kind
from earthworks.views.tiles.objects.tools import OBJECT_TOOLS
from earthworks.views.tiles.strokes import PerFrameStroke, ShapeStroke, TileStroke, kind_at

_LARGEST_PREVIEW = 120_000  # cells that the bucket searches while the pointer only hovers


class BrushStroke(TileStroke):
    """Paints along the pointer's path. With Shift, it starts with a line from where the last stroke ended."""

    def preview(self, visible: Rect) -> Patch:
        self.start = self.path_start
        return self.line(self.start, self.point)

    def press(self) -> None:
        self.start = self.path_start
        self.sweep(self.start, self.point)

    def sweep(self, start: Point, end: Point) -> None:
        self.lay(self.line(start, end))


class EraseStroke(BrushStroke):
    """Removes paint or tiles along the pointer's path."""

    paints, erases = False, True


class FillStroke(TileStroke):
    """Flood-fills the cells of one kind or tile that join the pressed one along their sides."""

    def preview(self, visible: Rect) -> Patch:
        bounds = self.land.bounds
        searched = next((r for r in (bounds, visible & bounds) if r.area <= _LARGEST_PREVIEW), None)
        if searched is None or not searched.holds(*self.cell):
            return super().preview(visible)
        return self._region(searched)

    def press(self) -> None:
        kind = kind_at(self.land, self.cell)
        is_filled = (
            self.surface is KINDS
            and kind == chosen_kind(self.land.content.kinds, self.tool_state.kind).number
        )
        if kind and not is_filled:
            self.lay(self._region(self.land.bounds))

    def _region(self, within: Rect) -> Patch:
        patch = region(self.land, self.surface, self.cell, within)
        self.origin = patch.rect[:2]
        return patch


class PickStroke(TileStroke):
    """Chooses the kind under the pointer, or takes the tiles in a box as the stamp."""

    paints, picks = False, True

    def sweep(self, start: Point, end: Point) -> None:
        if self.surface is not KINDS:
            box = spanned(cell_at(self.start), self.cell) & self.land.bounds
            self.tool_state.selection = Selection(self.surface, box) if box else None
        elif kind := kind_at(self.land, self.cell):
            self.tool_state.kind = choice_of(self.land.content.kinds, kind)

    def release(self) -> None:
        """Take the tiles of the active layer or, if it has none there, of the top one that shows some."""
        if self.surface is not KINDS and (box := self.tool_state.selection):
            self.tool_state.selection = None
            shown = (
                TileSurface(layer.id) for layer in flattened(self.land.content.stack)[::-1] if layer.visible
            )
            for surface in self.surface, *shown:
                if (gids := surface.shown(self.land, box.rect)).any():
                    self.tool_state.stamp.take(gids)
                    return


class LineStroke(ShapeStroke):
    """Paints a straight line, which Shift snaps to a multiple of 45°."""

    def cells(self) -> Patch:
        return self.line(self.start, self.line_end)


class RectStroke(ShapeStroke):
    """Paints a rectangle, filled or as an outline, which Shift makes a square."""

    shape = staticmethod(patches.rectangle)
    can_be_hollow = True

    def cells(self) -> Patch:
        bounds = self.land.bounds
        # A pointer far outside the map must not cost memory.
        box = spanned(cell_at(self.start), cell_at(self.corner)) & bounds.grown(1024)
        patch, self.origin = self.shape(box) if box & bounds else NOTHING, box[:2]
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
        self._pressed, self._dismisses = selection, bool(selection)
        if self._carried is None:
            self.follow()
        else:
            self.tool_state.active.check(self.land.content)

    def follow(self) -> None:
        selection, (x, y), (from_x, from_y) = self.tool_state.selection, self.cell, cell_at(self.start)
        if self._carried and selection:
            to = self._carried.moved(x - from_x, y - from_y)
            if to != selection.rect:
                if self._pressed and selection.surface.take_back(self.edit):
                    selection = self._pressed  # so that it leaves no trail of mended tiles
                self.tool_state.selection = selection.moved(self.edit, to.left, to.top)
            return
        # A click beside a selection only drops it.
        self._dismisses &= (x, y) == (from_x, from_y)
        rect = spanned((from_x, from_y), (x, y)) & self.land.bounds
        self.tool_state.selection = Selection(self.surface, rect) if rect and not self._dismisses else None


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
PICKER = picker_tool(PickStroke, "Click to take a kind. A right click does it with any tool.")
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
_ON_TILES: dict[str, dict[str, Any]] = {
    "brush": {"help": "Drag to stamp. Shift+click draws a line.", "size": size(1, 1, 64)},
    "eraser": {"help": "Removes the tiles of this layer.", "size": size(1, 1, 64)},
    "bucket": {"help": "Click to fill an area of one tile."},
    "picker": {"help": "Drag over tiles to take them. A right drag does it with any tool."},
}
TILE_TOOLS = tuple(
    replace(tool, **_ON_TILES[tool.name]) if tool.name in _ON_TILES else tool
    for tool in TOOLS
    if tool is not CUT
)
MODE_TOOLS: dict[Mode, tuple[Tool[Land], ...]] = {
    "ground": TOOLS,
    "tiles": TILE_TOOLS,
    "objects": OBJECT_TOOLS,
}
"""The toolbar of each mode."""
