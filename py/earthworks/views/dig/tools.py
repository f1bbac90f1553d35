"""What each of Dig's tools does. The toolbar, the keys, the help and the baseline tests come from `TOOLS`."""

from earthworks.core.edit import Edit
from earthworks.core.rect import NOWHERE, Point, Rect
from earthworks.core.shapes import Disc, Line
from earthworks.editor.tool import Tool, size
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.building import build, lay, remove_rock
from earthworks.ground.edit.carving import blast, carve, melt, under_sky
from earthworks.ground.edit.sculpting import ColumnLift, smooth_out
from earthworks.ground.model import Ground
from earthworks.views.dig.strokes import DabStroke, GroundStroke, TimedDabStroke


class DigStroke(GroundStroke):
    """Digs along the pointer's path, or builds with the right button.

    A moving brush props up the loose earth in its columns. Otherwise it would dig again whatever fell into
    it.
    """

    _PROPS_FOR = 0.3
    _propped = NOWHERE
    _still = 0.0

    def press(self) -> None:
        self.lets_in_daylight = not self.opposite
        super().press()

    def changed(self, area: Rect) -> None:
        self._settling.disturb(area)
        if self.loose:
            self._propped |= area

    def hold(self, seconds: float) -> bool:
        self._still += seconds
        if self._still > self._PROPS_FOR:
            self._let_fall(NOWHERE)
        return bool(self._propped)

    def release(self) -> None:
        self._let_fall(NOWHERE)

    def sweep(self, start: Point, end: Point) -> None:
        for segment in self.segments(start, end):
            if self.opposite:
                self._build(segment)
            else:
                self._dig(segment)
            self._let_fall(Rect.around(*segment.end, self.radius))
        self._still = 0

    def _let_fall(self, brush: Rect) -> None:
        """Stop propping up all columns but those of `brush`."""
        if propped := self._propped:
            kept = self._propped = propped & brush._replace(top=propped.top, bottom=propped.bottom)
            for side in (propped._replace(right=kept.left), propped._replace(left=kept.right)):
                self._settling.loosen(side)

    def _dig(self, segment: Line) -> None:
        carved = carve(self.edit, segment, to_sky=under_sky(self.edit, segment.end, self.radius))
        self.show_debris(carved, segment.end, "crunch")
        if self.ground.solid_at(*segment.end):
            self.effects.sound("clink")

    def _build(self, segment: Line) -> None:
        if area := build(self.edit, segment):
            self.changed(area)
            self.effects.dust(segment.end, self.radius, 1)
            self.effects.sound("pat")


class BuildStroke(DigStroke):
    """Builds along the pointer's path, or digs with the right button."""

    def press(self) -> None:
        self.opposite = not self.opposite
        super().press()


class RockStroke(GroundStroke):
    """Lays unbreakable rock along the pointer's path, or removes it with the right button."""

    def sweep(self, start: Point, end: Point) -> None:
        for segment in self.segments(start, end):
            rock = MATERIALS["rock"]
            if (
                area := remove_rock(self.edit, segment)
                if self.opposite
                else lay(self.edit, segment, rock, replacing=True)
            ):
                self.changed(area)
                self.effects.dust(segment.end, self.radius, 1)
                self.effects.sound("clink" if self.opposite else "thud", 0.6)


class BlastStroke(DabStroke):
    """Blows craters, or makes balls of earth with the right button."""

    spacing, lets_in_daylight = 1.2, True

    def dab(self, at: Point) -> None:
        if self.opposite:
            self.changed(build(self.edit, Disc(*at, self.radius)))
            self.effects.dust(at, self.radius * 1.1, 14)
            self.effects.sound("thud")
        else:
            carved = blast(self.edit, at, self.radius)
            self.changed(carved.area)
            self.effects.explode(self.ground, at, self.radius, carved.removed)


class SmoothStroke(TimedDabStroke):
    """Rounds off the edges of the earth under the brush."""

    spacing, rate, lets_in_daylight = 0.5, 20, True

    def dab(self, at: Point) -> None:
        if area := smooth_out(self.edit, at, self.radius):
            self.changed(area)
            self.effects.sound("hiss", 0.6)


class MeltStroke(TimedDabStroke):
    """Melts the ground from the top, in the columns under a pointer that only hovers."""

    _biting = True

    @staticmethod
    def hovers(edit: Edit[Ground], point: Point) -> bool:
        """Return whether a point was solid before the stroke, so that melting it does not end that."""
        return edit.world.bounds.holds(*point) and bool(
            edit.original_at("cells", int(point[0]), int(point[1]))
        )

    def press(self) -> None:
        """Do nothing: the first dab waits for the first tick, like the rest."""

    def hold(self, seconds: float) -> bool:
        super().hold(seconds)
        return self._biting and self.ground.solid_at(*self.point)

    def dab(self, at: Point) -> None:
        if self.ground.solid_at(*at):
            carved = melt(self.edit, int(at[0]), self.radius)
            self._biting = bool(carved.area)
            self.show_debris(carved, (at[0], carved.area.bottom - self.radius), "hiss")

    def drag(self, point: Point) -> None:
        self._biting = True
        super().drag(point)


class RaiseStroke(TimedDabStroke):
    """Pushes columns of earth up into a hill, or down with the right button."""

    spacing, rate, moves_columns = 0.125, 60, True
    _PIXELS_A_DAB = 2.2

    def press(self) -> None:
        self._lift = ColumnLift(self.edit)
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


TOOLS: tuple[Tool[Ground], ...] = (
    Tool(
        "Dig",
        icon="shovel",
        key="d",
        help="Drag to dig craters and tunnels.",
        opposite="builds",
        size=size(40),
        start=DigStroke,
    ),
    Tool(
        "Melt",
        icon="flame",
        key="m",
        help="Point at the ground and it melts from the top. No button needed.",
        size=size(10, 4, 80),
        start=MeltStroke,
        cursor="bite",
        hovers=MeltStroke.hovers,
    ),
    Tool(
        "Build",
        icon="circle-plus",
        key="b",
        help="Drag to add earth.",
        opposite="digs",
        size=size(36),
        start=BuildStroke,
    ),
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
    Tool(
        "Rock",
        icon="brick-wall",
        key="k",
        help="Drag to lay rock that nothing can break.",
        opposite="takes it away",
        size=size(26),
        start=RockStroke,
    ),
)
