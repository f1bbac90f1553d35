"""What the editors with a palette share: lines, rectangles, the picker, and what Shift does to them."""

import math
from dataclasses import dataclass

from earthworks.core.edit import W
from earthworks.core.params import IntParam
from earthworks.core.rect import Point
from earthworks.editor.editor import Editor
from earthworks.editor.tool import Stroke, Tool


@dataclass
class DrawingState:
    """The options that last from one stroke to the next."""

    hollow: bool = False
    """Whether rectangles and ellipses are outlines."""
    shift: bool = False
    last: Point | None = None
    """Where the last stroke ended, for Shift+click."""


class DrawingStroke(Stroke[W]):
    """A stroke that knows its editor's `DrawingState`."""

    tool_state: DrawingState

    @property
    def path_start(self) -> Point:
        """Where a brush begins: at the press or, with Shift, where the last stroke ended."""
        return self.tool_state.last if self.tool_state.shift and self.tool_state.last else self.point

    @property
    def corner(self) -> Point:
        """The corner of a box, opposite the press. With Shift, the box is the least square that would do."""
        if not self.tool_state.shift:
            return self.point
        run, rise = (math.floor(to) - math.floor(at) for at, to in zip(self.start, self.point, strict=True))
        side = max(abs(run), abs(rise))
        return self.start[0] + math.copysign(side, run), self.start[1] + math.copysign(side, rise)

    @property
    def line_end(self) -> Point:
        """The end of a line from the press, which Shift snaps to a multiple of 45°."""
        if not self.tool_state.shift:
            return self.point
        (x, y), (to_x, to_y) = self.start, self.corner
        run, rise = abs(self.point[0] - x), abs(self.point[1] - y)
        return (x if run < rise / 2 else to_x), (y if rise < run / 2 else to_y)

    def release(self) -> None:
        self.tool_state.last = self.point


class DrawingEditor(Editor[W]):
    """An editor whose tools lay what a palette has chosen."""

    tool_state: DrawingState
    _painting_tool: Tool[W] | None = None

    @property
    def paints(self) -> bool:
        """Whether the tool lays what the palette has chosen."""
        return self.tool.stroke_class.paints

    def configure(self, stroke: Stroke[W]) -> None:
        super().configure(stroke)
        if isinstance(stroke, DrawingStroke):
            stroke.tool_state = self.tool_state

    def choose(self, tool: Tool[W]) -> None:
        super().choose(tool)
        if self.paints:
            self._painting_tool = tool

    def resume_painting(self) -> None:
        """Let a tool that cannot paint give way to the last one that could."""
        if not self.paints:
            self.choose(self._painting_tool or next(tool for tool in self.tools if tool.stroke_class.paints))

    def press(self, point: Point, opposite: bool) -> None:
        self.tool_state.shift = self.shift
        super().press(point, opposite)

    def move(self, point: Point | None) -> None:
        self.tool_state.shift = self.shift
        super().move(point)

    def release(self) -> None:
        picked = self.stroking and self.tool.stroke_class.picks
        super().release()
        if picked:
            self.resume_painting()


def line_tool(start: type[Stroke[W]], size: IntParam, opposite: str = "") -> Tool[W]:
    return Tool(
        "Line",
        icon="slash",
        key="l",
        help="Drag a line. Shift keeps it level, upright or diagonal.",
        opposite=opposite,
        size=size,
        start=start,
    )


def rectangle_tool(start: type[Stroke[W]], opposite: str = "") -> Tool[W]:
    return Tool(
        "Rectangle",
        icon="square",
        key="u",
        help="Drag from corner to corner. Shift makes a square.",
        opposite=opposite,
        start=start,
    )


def picker_tool(start: type[Stroke[W]], help: str) -> Tool[W]:
    return Tool("Picker", icon="pipette", key="i", help=help, start=start)
