"""What each of Dig's tools does. The toolbar, the keys, the help and the baseline tests come from `TOOLS`."""

import numpy as np

from earthworks.core.arrays import floats
from earthworks.core.edit import Edit
from earthworks.core.rect import Point, Rect
from earthworks.core.shapes import Disc
from earthworks.editor.drawing import line_tool, picker_tool, rectangle_tool
from earthworks.editor.landings import show_splash
from earthworks.editor.tool import Tool, size
from earthworks.ground.edit.blasting import detonate, throw_up
from earthworks.ground.edit.building import build
from earthworks.ground.edit.carving import CarveResult, clear_hanging_wall, melt, melt_columns
from earthworks.ground.edit.sculpting import ColumnLift, smooth_out
from earthworks.ground.generators import GENERATORS
from earthworks.ground.model import Ground
from earthworks.views.dig.drawing import BuildStroke, DigStroke, LineStroke, PickStroke, RectStroke
from earthworks.views.dig.placing import PLACE
from earthworks.views.dig.strokes import DabStroke, TimedDabStroke


def is_classic(ground: Ground) -> bool:
    """Return whether one of the classic generators made a Ground."""
    generator = ground.origin and GENERATORS.get(ground.origin.generator)
    return bool(generator and generator.classic)


class BlastStroke(DabStroke):
    """Blows craters, or makes balls of earth with the right button."""

    spacing, lets_in_daylight = 1.2, True

    def dab(self, at: Point) -> None:
        if self.opposite:
            self.changed(build(self.edit, Disc(*at, self.radius)))
            self.effects.dust(at, self.radius * 1.1, 14)
            self.effects.sound("thud")
        else:
            self.collect_finds(Disc(*at, self.radius))
            carved = detonate(self.edit, Disc(*at, self.radius))
            clear_hanging_wall(self.edit, carved.area)
            self.changed(carved.area)
            self.effects.explode(self.ground, at, self.radius, carved.removed)
            if splash := throw_up(self.edit, Disc(*at, self.radius)):
                liquid, (x, y) = splash
                points = [(x + side * self.radius / 2, y) for side in (-1, 0, 1)]
                show_splash(self.effects, self.ground, points, liquid, min(self.radius / 50, 1.5))


class SmoothStroke(TimedDabStroke):
    """Rounds off the edges of the earth under the brush."""

    spacing, rate, lets_in_daylight = 0.5, 20, True

    def dab(self, at: Point) -> None:
        if area := smooth_out(self.edit, at, self.radius):
            self.changed(area)
            self.effects.sound("hiss", 0.6)


class MeltStroke(TimedDabStroke):
    """Melts the ground from the top, in the columns under a pointer that only hovers."""

    _DEEPEST_BITE = 10
    """Outside the classic worlds a wide brush bites no deeper than this, so that it melts slowly."""
    _biting = True

    @staticmethod
    def hovers(edit: Edit[Ground], point: Point) -> bool:
        """Return whether a point was underground before the stroke, which a cave or a bite does not end."""
        return edit.world.bounds.holds(*point) and any(
            edit.original_at(layer, int(point[0]), int(point[1])) for layer in ("cells", "wall")
        )

    def press(self) -> None:
        """Take no bite: the first waits for the first tick, like the rest."""
        self._depth = self.radius if is_classic(self.ground) else min(self.radius, self._DEEPEST_BITE)
        self.spacing = max(self._depth / self.radius, 0.25)
        self._owed = np.zeros(self.ground.bounds.width, np.float32)

    def hold(self, seconds: float) -> bool:
        super().hold(seconds)
        return self._biting and self.ground.solid_at(*self.point)

    def dab(self, at: Point) -> None:
        if self.ground.solid_at(*at):
            carved = self._bite(int(at[0]))
            self._biting = bool(carved.area)
            self.show_debris(carved, (at[0], carved.area.bottom - self._depth), "hiss")

    def _bite(self, x: int) -> CarveResult:
        if self._depth == self.radius:
            return melt(self.edit, x, self.radius)
        # Each column keeps its part of a pixel, or many shallow bites would add up to stairs.
        columns = Rect.around(x, 0, self.radius) & self.ground.bounds
        away, owed = (floats(columns.left, columns.right) - x) / self.radius, self._owed[columns.slices[1]]
        owed += (1 - away * away) * self._depth
        depths = owed.astype(np.intp)
        owed %= 1
        return melt_columns(self.edit, columns.left, depths)

    def drag(self, point: Point) -> None:
        self._biting = True
        super().drag(point)


class RaiseStroke(TimedDabStroke):
    """Pushes columns of earth up into a hill, or down with the right button."""

    spacing, rate, moves_columns = 0.125, 60, True
    _PIXELS_A_DAB = 2.2

    def press(self) -> None:
        self._lift = ColumnLift(self.edit, self.point)
        self._pushed: list[float] = []
        for _ in range(3):
            self.dab(self.point)

    def dab(self, at: Point) -> None:
        self._lift.push(at[0], self.radius, -self._PIXELS_A_DAB if self.opposite else self._PIXELS_A_DAB)
        self._pushed.append(at[0])

    def hold(self, seconds: float) -> bool:
        super().hold(seconds)
        self._show()
        return True

    def release(self) -> None:
        self._show()
        # Not before now: the lift would put fallen earth back.
        self.changed(self.edit.extent)

    def _show(self) -> None:
        """Write the dabs since the last tick into the Ground, all at once."""
        if self._pushed:
            if self._lift.apply(min(self._pushed) - self.radius, max(self._pushed) + self.radius):
                self.effects.sound("thud", 0.3)
            self._pushed.clear()


DIG = Tool[Ground](
    "Dig",
    icon="shovel",
    key="d",
    help="Drag to dig craters and tunnels.",
    opposite="builds",
    size=size(40),
    start=DigStroke,
)
BUILD = Tool[Ground](
    "Build",
    icon="circle-plus",
    key="b",
    help="Lays or pours what the palette has chosen.",
    opposite="removes",
    size=size(36),
    start=BuildStroke,
)
MELT = Tool[Ground](
    "Melt",
    icon="flame",
    key="m",
    help="Point at the ground and it melts from the top. No button needed.",
    size=size(90),
    start=MeltStroke,
    cursor="bite",
    hovers=MeltStroke.hovers,
)
CLASSIC_MELT = 10
"""Melt's size in a classic world, until the user changes it."""
TOOLS: tuple[Tool[Ground], ...] = (
    DIG,
    MELT,
    BUILD,
    Tool(
        "Blast",
        icon="bomb",
        key="x",
        help="Click to blow a crater.",
        opposite="makes a ball of earth",
        size=size(70, 12, 200),
        start=BlastStroke,
    ),
    Tool(
        "Raise",
        icon="arrow-up-down",
        key="r",
        help="Hold to push up a hill.",
        opposite="lowers",
        size=size(110, 16, 240),
        start=RaiseStroke,
        cursor="columns",
    ),
    Tool(
        "Smooth",
        icon="spline",
        key="s",
        help="Rub over edges to round them off.",
        size=size(56, 8, 120),
        start=SmoothStroke,
    ),
    PLACE,
    line_tool(LineStroke, size(14), opposite="does the opposite"),
    rectangle_tool(RectStroke, opposite="does the opposite"),
    picker_tool(PickStroke, "Click to take the material or the stratum under the pointer."),
)
