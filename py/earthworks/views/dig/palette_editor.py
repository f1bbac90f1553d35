"""The part of Dig's editor that knows the palette."""

from dataclasses import replace

from earthworks.editor.drawing import DrawingEditor
from earthworks.editor.tool import Tool
from earthworks.ground.model import Ground
from earthworks.views.dig.drawing import ShapeStroke
from earthworks.views.dig.palette import ERASER, PALETTE, ROCK, Entry, GroundToolState
from earthworks.views.dig.tools import BUILD, DIG


class PaletteEditor(DrawingEditor[Ground]):
    """Keeps the palette's choice. Lines and rectangles dig or build, as did the tool before them."""

    tool_state: GroundToolState

    @property
    def draws_shapes(self) -> bool:
        return issubclass(self.tool.stroke_class, ShapeStroke)

    @property
    def entry(self) -> Entry | None:
        """The palette's choice, if the tool uses it."""
        uses = self.paints and not (self.draws_shapes and self.tool_state.digs)
        return self.tool_state.entry if uses or self.tool.stroke_class.picks else None

    @property
    def described_tool(self) -> Tool[Ground]:
        entry = self.tool_state.entry
        if self.tool is not BUILD:
            return replace(self.tool, opposite="") if self.draws_shapes else self.tool
        how = "Hold to pour. " if entry.poured else ""
        opposite = "" if entry is ERASER else "takes it away" if entry is ROCK else BUILD.opposite
        return replace(BUILD, label=entry.label, help=how + entry.help, opposite=opposite)

    def choose(self, tool: Tool[Ground]) -> None:
        super().choose(tool)
        if tool in (DIG, BUILD):
            self.tool_state.digs = tool is DIG

    def choose_entry(self, entry: Entry) -> None:
        """Choose what to build. A line or a rectangle stays, and any other tool gives way to Build."""
        self.finish()
        self.tool_state.entry, self.tool_state.digs = entry, False
        if not self.draws_shapes:
            self.choose(BUILD)

    def next_entry(self, step: int = 1) -> None:
        """Move along the palette or, if the tool does not use it, take up its choice again."""
        place = PALETTE.index(self.tool_state.entry) + step * bool(self.entry)
        self.choose_entry(PALETTE[place % len(PALETTE)])
