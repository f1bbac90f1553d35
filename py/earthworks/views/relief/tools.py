"""What each sculpting tool does. The toolbar, the keys, the help and the baseline tests come from `TOOLS`."""

from collections.abc import Callable
from functools import partial

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.masks import window
from earthworks.core.noise import smoothstep
from earthworks.core.params import IntParam
from earthworks.core.rect import NOWHERE, Point, Rect
from earthworks.editor.tool import HAND, Stroke, StrokeContext, Tool, size
from earthworks.land.edit.painting.patches import Patch
from earthworks.land.edit.painting.wang_brush import follow_paint
from earthworks.land.edit.sculpting.brushes import Brush, BrushContext, sculpt
from earthworks.land.edit.sculpting.gullies import Gullies
from earthworks.land.edit.sculpting.ramp import lay_ramp
from earthworks.land.grids.filters import blur
from earthworks.land.kinds.natural import UNPAINTED
from earthworks.land.model import Land
from earthworks.land.surface import surface
from earthworks.views.land.cut_tool import CUT
from earthworks.views.relief.strokes import USUAL_STRENGTH, HeightStroke, SculptDabStroke, SculptStroke

SIZE = size(5, 1, 128)

_RAISING = 2.4  # radii a second
_TALL = 1.0  # radii
_TERRACES = 11  # over the climate's span
_TREAD_BLUR = 2  # cells
_LARGEST_LIVE_RAMP = 60_000  # cells


def _heap_height(context: BrushContext) -> Floats:
    """Compute how many metres Raise or Lower moves each cell.

    A tall heap slows down and turns uneven, so that holding still makes a hill and not a spike.
    """
    climb = context.climb
    so_far = np.abs(context.height - context.edit.original("height", context.rect))
    if so_far.max() <= _TALL * climb:
        return context.amount * (climb * _RAISING)
    tall = np.maximum(so_far / climb - _TALL, 0)
    pace = (1 + context.noise.over(context.rect) * np.minimum(tall * 3, 0.9)) / (1 + tall * tall * 8)
    heap: Floats = context.amount * np.maximum(pace, 0) * (climb * _RAISING)
    return heap


def raise_land(context: BrushContext) -> Floats:
    if not context.land.paint[context.rect.slices].any():
        return context.height + _heap_height(context)
    # Painted land shows above its true height, and must rise from where it shows.
    start = np.maximum(context.height, surface(context.land, context.rect.slices).bed)
    return np.where(context.amount > 0, start + _heap_height(context), context.height)


def lower_land(context: BrushContext) -> Floats:
    return context.height - _heap_height(context)


def smooth(context: BrushContext) -> Floats:
    """Move heights towards their box blur, which a summed-area table makes equally quick at any width."""
    reach = max(1, round(context.radius / 6))
    around = window(context.land.height, *context.rect.grown(reach))
    low, high, side = around.min(), around.max(), 2 * reach + 1
    sums = np.zeros((len(around) + 1, around.shape[1] + 1), np.float64)
    sums[1:, 1:] = (around - low).cumsum(axis=0, dtype=np.float64).cumsum(axis=1)
    sums = sums[side:] - sums[:-side]
    mean = ((sums[:, side:] - sums[:, :-side]) / (side * side)).astype(np.float32) + low
    return context.towards(mean, 9).clip(low, high)


def flatten(context: BrushContext) -> Floats:
    """Move heights towards the one at which the stroke began."""
    return context.towards(context.level, 12)


def roughen(context: BrushContext) -> Floats:
    """Add the stroke's noise to the heights."""
    return context.height + context.amount * context.noise.over(context.rect) * (context.climb * 1.2)


def terrace(context: BrushContext) -> Floats:
    """Move heights towards a staircase of evenly spaced levels."""
    climate = context.land.climate
    step = climate.span / _TERRACES
    # No tread lies at the sea's own level, where it would be neither land nor water.
    foot = climate.sea_level + step * 0.4
    # Crags would break the treads up.
    around = context.rect.grown(_TREAD_BLUR) & context.land.bounds
    slope = blur(context.edit.original("height", around), _TREAD_BLUR)[context.rect.within(around)]
    steps = (slope - foot) / step
    whole = np.floor(steps)
    return context.towards((whole + smoothstep((steps - whole) * 4 - 1.5)) * step + foot, 12)


class ErodeStroke(SculptDabStroke):
    """Deepens gullies, up to a limit for each stroke."""

    def press(self) -> None:
        super().press()
        self._gullies = Gullies(self.edit, self.radius)

    def apply(self, context: BrushContext) -> None:
        sculpt(self.edit, context.rect, context.towards(self._gullies.over(context.rect), 5))


class PaintStroke(SculptDabStroke):
    """Paints a tile kind, or erases with Shift.

    At the rim, or under light pressure, it takes only in patches.
    """

    def weigh(self, rect: Rect, dabs: list[tuple[Point, float]]) -> Floats:
        """Give each cell its strongest dab, so that paint does not build up with time."""
        weights = [self.tip.accumulate(self.land, rect, [(point, self.force / 2)]) for point, _ in dabs]
        greatest: Floats = np.max(weights, axis=0)
        return greatest

    def apply(self, context: BrushContext) -> None:
        taken = context.amount > 0.4 + context.noise.over(context.rect).clip(-0.35, 0.55)
        kind = UNPAINTED if self.settings.handler.shift else self.settings.kind
        paint = self.land.paint[context.rect.slices]
        if changed := Rect.of(taken & (paint != kind)):
            self.edit.touch(changed.moved(*context.rect[:2]), "paint")
            paint[taken] = kind
            follow_paint(self.edit, Patch(context.rect, taken))


class RampStroke(SculptStroke):
    """Lays an even slope from the press to the pointer: live if it is small, and otherwise on release."""

    _laid: Rect = NOWHERE
    _shown_to: Point | None = None

    def tick(self, seconds: float) -> bool:
        if self.tip.reach(self.land, (self.start, self.point)).area <= _LARGEST_LIVE_RAMP:
            self.release()
        return False

    def release(self) -> None:
        if self.point != (self._shown_to or self.start):
            self._shown_to, ends = self.point, (self.start, self.point)
            self._laid = lay_ramp(self.edit, self.tip, ends, self.settings.strength / 100, self._laid)


def _tool(
    label: str,
    start: Callable[[StrokeContext[Land]], Stroke[Land]],
    help: str,
    *,
    icon: str,
    key: str,
    strength: int = USUAL_STRENGTH,
    falloff: int = 100,
) -> Tool[Land]:
    """Declare a sculpting tool, with the shared size and its own strength and falloff."""
    params = (
        IntParam("strength", "Strength", strength, 5, 100, "%", 5),
        IntParam("falloff", "Falloff", falloff, 0, 100, "%", 5),
    )
    return Tool(label, icon, key, help, start, SIZE, params)


def _height_stroke(
    brush: Brush, with_shift: Brush | None = None
) -> Callable[[StrokeContext[Land]], Stroke[Land]]:
    return partial(HeightStroke, brush, with_shift)


RAMP = _tool(
    "Ramp",
    RampStroke,
    "Drag an even slope between two points.",
    icon="triangle-right",
    key="a",
    strength=100,
    falloff=50,
)
PAINT = _tool(
    "Paint",
    PaintStroke,
    "Paints grass, sand, water, forest or snow. Shift erases.",
    icon="brush",
    key="b",
    strength=100,
    falloff=30,
)
TOOLS: tuple[Tool[Land], ...] = (
    _tool(
        "Raise",
        _height_stroke(raise_land, lower_land),
        "Drag or hold to push up land. Shift lowers.",
        icon="arrow-up-from-line",
        key="r",
    ),
    _tool(
        "Lower",
        _height_stroke(lower_land, raise_land),
        "Drag or hold to sink land. Shift raises.",
        icon="arrow-down-to-line",
        key="l",
    ),
    _tool(
        "Smooth",
        _height_stroke(smooth),
        "Rounds off ridges and fills dents.",
        icon="waves-horizontal",
        key="s",
        falloff=70,
    ),
    _tool(
        "Flatten",
        _height_stroke(flatten),
        "Levels land to the height where you pressed.",
        icon="fold-vertical",
        key="f",
        falloff=50,
    ),
    RAMP,
    _tool(
        "Roughen",
        _height_stroke(roughen),
        "Adds crags and hollows.",
        icon="activity",
        key="n",
        falloff=70,
    ),
    _tool("Terrace", _height_stroke(terrace), "Cuts slopes into steps.", icon="layers", key="t", falloff=50),
    _tool(
        "Erode",
        ErodeStroke,
        "Rain carves gullies down the slopes.",
        icon="cloud-rain",
        key="e",
        falloff=70,
    ),
    PAINT,
    CUT,
    HAND,
)
