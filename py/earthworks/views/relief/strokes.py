"""The ways in which the sculpting tools follow the pointer."""

from typing import NamedTuple

from earthworks.core.arrays import Floats
from earthworks.core.rect import Point, Rect
from earthworks.editor.gestures import PointerHandler
from earthworks.editor.tool import Stroke, StrokeContext
from earthworks.land.edit.sculpting.brushes import Brush, BrushContext, sculpt
from earthworks.land.edit.sculpting.dabs import BrushNoise, BrushTip
from earthworks.land.edit.sculpting.ramp import original_height
from earthworks.land.model import Land

USUAL_STRENGTH = 50
_SPACING = 0.25  # between dabs, in radii
# What a click and each dab on the way are worth, in seconds of holding still.
_CLICK, _DAB = 0.07, 0.03
_DABS_AT_ONCE = 6


class BrushSettings(NamedTuple):
    """The options of one sculpting stroke.

    `handler` gives Shift and the pen's pressure, which change during it.
    """

    handler: PointerHandler
    strength: int
    falloff: int
    kind: int
    seed: int


class SculptStroke(Stroke[Land]):
    """A stroke of a round brush that has a strength and a falloff."""

    settings: BrushSettings

    def press(self) -> None:
        self.land, self.tip = self.edit.world, BrushTip(self.radius, self.settings.falloff / 100)

    @property
    def force(self) -> float:
        """The strength times the pen's pressure, where the usual strength is 1."""
        return self.settings.strength / USUAL_STRENGTH * self.settings.handler.pressure


class SculptDabStroke(SculptStroke):
    """A sculpting stroke made of dabs, which each tick applies together.

    Dabs lie at even distances and share the time that passes, so the rate of events does not matter.
    """

    def press(self) -> None:
        super().press()
        self._level = original_height(self.edit, self.point)
        self._noise = BrushNoise(self.settings.seed, self.radius)
        self._dabs = [(self.point, _CLICK * self.force)]

    def weigh(self, rect: Rect, dabs: list[tuple[Point, float]]) -> Floats:
        """Compute how much of these dabs each cell of `rect` gets."""
        return self.tip.accumulate(self.land, rect, dabs)

    def apply(self, context: BrushContext) -> None:
        """Change the Land under a few dabs."""
        raise NotImplementedError

    def sweep(self, start: Point, end: Point) -> None:
        self._dabs += [(point, _DAB * self.force) for point in self.spaced_points(start, end, _SPACING)]

    def tick(self, seconds: float) -> bool:
        dabs, self._dabs = self._dabs or [(self.point, 0)], []
        each = seconds * self.force * self.held / len(dabs)
        for first in range(0, len(dabs), _DABS_AT_ONCE):
            some = [(point, amount + each) for point, amount in dabs[first : first + _DABS_AT_ONCE]]
            rect = self.tip.reach(self.land, [point for point, amount in some if amount])
            if rect:
                dose = self.weigh(rect, some)
                self.apply(BrushContext(self.edit, rect, dose, self.radius, self._level, self._noise))
        return self.held

    def release(self) -> None:
        self.tick(0)


class HeightStroke(SculptDabStroke):
    """Writes the heights that a brush function gives. Shift may choose a second function."""

    def __init__(self, brush: Brush, with_shift: Brush | None, context: StrokeContext[Land]) -> None:
        super().__init__(context)
        self._brush, self._with_shift = brush, with_shift or brush

    def apply(self, context: BrushContext) -> None:
        brush = self._with_shift if self.settings.handler.shift else self._brush
        sculpt(self.edit, context.rect, brush(context))
