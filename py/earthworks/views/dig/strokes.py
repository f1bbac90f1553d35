"""The ways in which Dig's tools follow the pointer: along its path, in spaced dabs, or at a steady rate."""

import math
from collections.abc import Iterator

from earthworks.core.arrays import looked_up
from earthworks.core.rect import Point, Rect, between
from earthworks.core.shapes import Line
from earthworks.editor.effects import sample_colours
from earthworks.editor.tool import Stroke, StrokeContext
from earthworks.ground.edit.carving import CarveResult
from earthworks.ground.edit.settling import Settling
from earthworks.ground.materials import FIND, GEM
from earthworks.ground.model import Ground

_FIND_PIXELS = 30  # pixels of a find that make it worth a chime


class GroundStroke(Stroke):
    """Works along the pointer's path, and sees the loose earth down afterwards."""

    def __init__(self, context: StrokeContext[Ground]) -> None:
        self.edit, self.ground, self.effects = context.edit, context.edit.world, context.effects
        self.point, self.radius, self.opposite = context.point, context.radius, context.opposite
        self.held = True
        self.loose = False
        self._settling = Settling(context.edit)

    def begin(self, *, loose: bool) -> "GroundStroke":
        self.loose = loose
        self.press()
        return self

    def press(self) -> None:
        self.sweep(self.point, self.point)

    def sweep(self, start: Point, end: Point) -> None:
        """The pointer has moved."""

    def hold(self, seconds: float) -> bool:
        """The pointer has been down for this much longer. Says whether holding on will do more."""
        return False

    def drag(self, point: Point) -> None:
        start, self.point = self.point, point
        if point != start:
            self.sweep(start, point)

    def tick(self, seconds: float) -> bool:
        working = self.held and self.hold(seconds)
        for area in self._settling.step(seconds * 60) if self._settling and seconds else ():
            self.effects.dust(((area.left + area.right) / 2, area.bottom), area.width / 2, 1)
            self.effects.sound("thud", 0.3 + area.height / 600)
        return working or bool(self._settling)

    def release(self) -> None:
        self.held = False

    def finish(self) -> None:
        self._settling.finish()

    def changed(self, area: Rect) -> None:
        if self.loose:
            self._settling.loosen(area)

    def show_debris(self, carved: CarveResult, at: Point, sound: str) -> None:
        self.changed(carved.area)
        if len(carved.removed):
            self.effects.crumble(self.ground, at, self.radius, carved.removed)
            self.effects.sound(sound, 0.45 + len(carved.removed) / 2500)
        for materials, flag in ((carved.removed, GEM), (carved.uncovered, FIND)):
            finds = materials[looked_up(self.ground.having(flag), materials)]
            if len(finds) > _FIND_PIXELS:
                self.effects.glitter(at, sample_colours(self.ground, finds, 5))
                self.effects.sound("chime")

    def segments(self, start: Point, end: Point) -> Iterator[Line]:
        """A long move, cut up so that no piece has a bounding box far larger than the brush."""
        count = 1 + int(math.dist(start, end) / max(self.radius, 16))
        for segment in range(count):
            yield Line(
                between(start, end, segment / count), between(start, end, (segment + 1) / count), self.radius
            )


class DabStroke(GroundStroke):
    """Dabs at even distances along the path, however the pointer's events cut it up."""

    spacing = 1.0
    """In radii."""
    _travelled = 0.0

    def dab(self, at: Point) -> None:
        raise NotImplementedError

    def press(self) -> None:
        self.dab(self.point)

    def sweep(self, start: Point, end: Point) -> None:
        length, gap = math.dist(start, end), self.radius * self.spacing
        self._travelled += length
        while self._travelled >= gap:
            self._travelled -= gap
            self.dab(between(start, end, 1 - self._travelled / length))


class TimedDabStroke(DabStroke):
    """Also dabs at an even rate while the pointer is held."""

    rate = 30
    _waited = 0.0

    def hold(self, seconds: float) -> bool:
        self._waited += seconds * self.rate
        while self._waited >= 1 - 1e-6:
            self._waited -= 1
            self.dab(self.point)
        return True
