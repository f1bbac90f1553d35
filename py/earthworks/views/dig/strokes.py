"""The ways in which Dig's tools follow the pointer: along its path, in spaced dabs, or at a steady rate."""

import math
from collections.abc import Callable, Iterator

from earthworks.core.rect import Point, Rect, between
from earthworks.core.shapes import Line, Shape
from earthworks.editor.effects import sample_colours
from earthworks.editor.tool import Stroke, StrokeContext
from earthworks.ground.edit.burying import BuriedPixels
from earthworks.ground.edit.carving import CarveResult, let_in_daylight
from earthworks.ground.edit.collecting import collect
from earthworks.ground.edit.settling import Settling
from earthworks.ground.model import Ground


class GroundStroke(Stroke[Ground]):
    """A stroke on a Ground, which lasts until the earth that it loosened has fallen."""

    loose = False
    """Whether earth with nothing under it falls."""
    moves_columns = False
    """Whether it moves the ground in its columns up or down, so that no piece may fall there meanwhile."""
    paused = False
    """Whether the flow was paused when the stroke began."""
    lets_in_daylight = False
    """Whether the stroke ends by clearing the back wall where it has opened the ground to the sky."""

    def __init__(self, context: StrokeContext[Ground]) -> None:
        super().__init__(context)
        self.ground, self._settling = self.edit.world, Settling(self.edit, with_flow=True)
        self._seen_finds: list[BuriedPixels] = []

    @property
    def source(self) -> Callable[[], object] | None:
        """What pours before each tick of the flow while the button is down, if anything does."""
        return None

    def hold(self, seconds: float) -> bool:
        """Work for some more time with the pointer down, and return whether holding on will do more."""
        return False

    def tick(self, seconds: float) -> bool:
        working = self.held and self.hold(seconds)
        for area in self._settling.step(seconds * 60) if self._settling and seconds else ():
            self.effects.dust(((area.left + area.right) / 2, area.bottom), area.width / 2, 1)
            self.effects.sound("thud", 0.3 + area.height / 600)
        return working or bool(self._settling)

    def finish(self) -> None:
        self._settling.finish()
        if self.lets_in_daylight:
            let_in_daylight(self.edit, self.edit.extent, loose=self.loose)

    def changed(self, area: Rect) -> None:
        """Let the earth fall in an area that the stroke changed, if loose earth is on."""
        if self.loose:
            self._settling.loosen(area)

    def replan_fall(self, area: Rect) -> None:
        """Note that something else has changed the cells in an area where loose earth may be falling."""
        self._settling.disturb(area)

    def show_debris(self, carved: CarveResult, at: Point, sound: str) -> None:
        """Report a carved area as changed, with crumbs and a sound."""
        self.changed(carved.area)
        if len(carved.removed):
            self.effects.crumble(self.ground, at, self.radius, carved.removed)
            self.effects.sound(sound, 0.45 + len(carved.removed) / 2500)

    def collect_finds(self, shape: Shape) -> None:
        """Collect the gems and fossils in a shape that is about to be dug, with a sparkle and a chime."""
        for kind, (area, numbers, _) in collect(self.edit, shape, self._seen_finds):
            middle = (area.left + area.right) / 2, (area.top + area.bottom) / 2
            self.effects.glitter(middle, sample_colours(self.ground, numbers[numbers != 0], 8))
            self.effects.sound("chime")
            self.effects.lifted.append((kind, area, self.ground.colours[numbers] * (numbers != 0)))

    def segments(self, start: Point, end: Point) -> Iterator[Line]:
        """Cut a long move into pieces, so that none has a bounding box far larger than the brush."""
        count = 1 + int(math.dist(start, end) / max(self.radius, 16))
        for segment in range(count):
            yield Line(
                between(start, end, segment / count), between(start, end, (segment + 1) / count), self.radius
            )


class DabStroke(GroundStroke):
    """A stroke that dabs at even distances along the pointer's path."""

    spacing = 1.0
    """The distance between dabs, in radii."""

    def dab(self, at: Point) -> None:
        """Apply the tool once at a point."""
        raise NotImplementedError

    def press(self) -> None:
        self.dab(self.point)

    def sweep(self, start: Point, end: Point) -> None:
        for point in self.spaced_points(start, end, self.spacing):
            self.dab(point)


class TimedDabStroke(DabStroke):
    """A stroke that dabs along its path, and also `rate` times a second while the pointer is held."""

    rate = 30
    _waited = 0.0

    def hold(self, seconds: float) -> bool:
        self._waited += seconds * self.rate
        while self._waited >= 1 - 1e-6:
            self._waited -= 1
            self.dab(self.point)
        return True
