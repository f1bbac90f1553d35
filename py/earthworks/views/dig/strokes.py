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


class GroundStroke(Stroke[Ground]):
    """Works along the pointer's path, and sees the loose earth down afterwards."""

    loose = False
    """Whether earth with nothing under it falls."""

    def __init__(self, context: StrokeContext[Ground]) -> None:
        super().__init__(context)
        self.ground, self._settling = self.edit.world, Settling(self.edit)

    def hold(self, seconds: float) -> bool:
        """The pointer has been down for this much longer. Says whether holding on will do more."""
        return False

    def tick(self, seconds: float) -> bool:
        working = self.held and self.hold(seconds)
        for area in self._settling.step(seconds * 60) if self._settling and seconds else ():
            self.effects.dust(((area.left + area.right) / 2, area.bottom), area.width / 2, 1)
            self.effects.sound("thud", 0.3 + area.height / 600)
        return working or bool(self._settling)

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
            finds = materials[looked_up(self.ground.has_flag(flag), materials)]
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

    def dab(self, at: Point) -> None:
        raise NotImplementedError

    def press(self) -> None:
        self.dab(self.point)

    def sweep(self, start: Point, end: Point) -> None:
        for point in self.spaced_points(start, end, self.spacing):
            self.dab(point)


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
