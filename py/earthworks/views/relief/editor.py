"""The editor behind the Relief view, with no browser."""

import math
from functools import partial

from earthworks.core.document import Document
from earthworks.core.rect import Rect, Size
from earthworks.editor.editor import in_order
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.editor.tool import Stroke
from earthworks.land.edit.painting.patches import Cell, cell_at
from earthworks.land.edit.reshaping import Action, resample_land
from earthworks.land.edit.sculpting.brushes import sculpt
from earthworks.land.kinds.natural import FOREST
from earthworks.land.model import Land, check_size
from earthworks.land.render3d.uniforms import contour_interval
from earthworks.land.stack.layers import TileLayer
from earthworks.views.land.editor import LandEditor
from earthworks.views.relief.strokes import BrushSettings, SculptStroke
from earthworks.views.relief.tools import PAINT, SIZE, TOOLS

_RADII_A_SIDE = 13
_LIFTS_A_CONTOUR = 5


class ReliefEditor(LandEditor):
    """Edits a Land with the sculpting tools, the keyboard's cursor and the actions on the whole map."""

    def __init__(self, document: Document[Land], jobs: Jobs, effects: Effects) -> None:
        super().__init__(document, TOOLS, jobs, effects)
        self.kind = FOREST
        self.cursor: Cell | None = None
        """The cell that the arrow keys have moved to, while it is shown."""
        self.locked = False
        """Nothing is sculpted while the land cannot be seen."""
        self._strokes = 0
        self.on_land_resized()

    @property
    def pans(self) -> bool:
        return self.locked or super().pans

    def readout(self) -> str:
        """Describe the place and height under the cursor or the pointer, or else the map's size."""
        x, z = self.cursor or cell_at(self.pointer or (-1, -1))
        if not self.land.bounds.holds(x, z):
            return f"{self.land.bounds.width} × {self.land.bounds.height} cells"
        decimals = int(self.land.climate.span < 500)
        return f"{x}, {z} · {self.land.height[z, x]:z,.{decimals}f} m".replace("-", "−")

    def configure(self, stroke: Stroke[Land]) -> None:
        super().configure(stroke)
        self.cursor = None
        if isinstance(stroke, SculptStroke):
            self._strokes += 1
            self.kind = self.kind if self.kind in self.land.content.kinds else FOREST
            stroke.settings = BrushSettings(self, kind=self.kind, seed=self._strokes, **self.settings)

    def cancel(self) -> None:
        super().cancel()
        self.cursor = None

    def set_radius(self, radius: int) -> None:
        """Set the radius of every brush, as they share one."""
        self.sizes = {tool.name: min(max(radius, SIZE.low), SIZE.high) for tool in self.tools}

    def on_land_resized(self) -> None:
        super().on_land_resized()
        self.cursor = None
        self.set_radius(round(math.sqrt(self.land.bounds.area) / _RADII_A_SIDE) + 1)

    def choose_kind(self, kind: int) -> None:
        self.choose(PAINT)
        self.kind = kind

    def reshape(self, action: Action, strength: int, **settings: object) -> None:
        """Queue an action on the whole map, such as erosion."""
        change = partial(action.apply, given={"strength": strength, **settings})
        self.transform_world(action.progress_title, change, action.unchanged)

    def resample(self, size: Size, detail: int = 0) -> None:
        """Queue a job that gives the same land more or fewer cells."""
        check_size(size)
        if any(layer.tiles for layer in self.land.content.layers_of(TileLayer)):
            self.tell("Resampling repeats or drops the tiles of layers. Undo brings them back")
        self.transform_world("Resampling", lambda land: resample_land(land, size, detail=detail))

    def move_cursor(self, across: int, down: int) -> Cell:
        """Move the keyboard's cursor by some cells, and return where it is.

        The first move only shows it: under the pointer, or else in the middle.
        """
        width, depth = self.land.size
        if self.cursor:
            x, z = self.cursor[0] + across, self.cursor[1] + down
        elif self.pointer and self.land.bounds.holds(*self.pointer):
            x, z = cell_at(self.pointer)
        else:
            x, z = width // 2, depth // 2
        self.cursor = min(max(x, 0), width - 1), min(max(z, 0), depth - 1)
        return self.cursor

    @in_order
    def lift_point(self, direction: int) -> None:
        """Raise or lower the one point under the cursor, by a round number of metres."""
        x, z = self.move_cursor(0, 0)
        cell, metres = Rect(x, z, x + 1, z + 1), contour_interval(self.land.climate.span) / _LIFTS_A_CONTOUR
        with self.editing() as edit:
            sculpt(edit, cell, self.land.height[cell.slices] + direction * metres)
