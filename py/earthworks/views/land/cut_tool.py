"""The Cut tool, which marks the line of a cross-section."""

import math
from collections.abc import Callable

from earthworks.core.rect import Point, Rect, between
from earthworks.editor.tool import Stroke, Tool
from earthworks.land.model import Land

Line = tuple[Point, Point]
_SHORTEST = 1  # cell
_HANDLE = 0.07  # of the line's length


class CutStroke(Stroke[Land]):
    """Drags out the line of a cut, or moves one end of the line that is there."""

    def begin(self, old: Line | None, mark: Callable[[Line | None], object]) -> None:
        """Take hold of the end of the `old` line that was pressed, or else clear that line."""
        self._mark, self._backwards = mark, False
        for end in (0, 1):
            if old and math.dist(old[end], self.point) < _HANDLE * math.dist(*old):
                self.start, self._backwards = old[1 - end], not end
                return
        mark(None)

    def drag(self, point: Point) -> None:
        ends = (point, self.start) if self._backwards else (self.start, point)
        line = clip_line(ends, self.edit.world.bounds)
        self._mark(line if line and math.dist(*line) >= _SHORTEST else None)


def clip_line(line: Line, bounds: Rect) -> Line | None:
    """Clip a line to the centres of the outermost cells (Liang-Barsky), or return None if it misses them."""
    (start, end), first, last = line, 0.0, 1.0
    for origin, goal, side in zip(start, end, (bounds.width, bounds.height), strict=True):
        if goal != origin:
            enters, leaves = sorted((edge - origin) / (goal - origin) for edge in (0.5, side - 0.5))
            first, last = max(first, enters), min(last, leaves)
        elif not 0 <= origin <= side:
            return None

    return (between(*line, first), between(*line, last)) if first < last else None


CUT = Tool[Land](
    "Cut",
    icon="scissors-line-dashed",
    key="c",
    help="Drag a line across the land, to dig or fight in its cross-section.",
    start=CutStroke,
)
