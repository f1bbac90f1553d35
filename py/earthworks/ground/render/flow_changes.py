"""Works out which parts of the flow's picture are stale, by comparing squares with how they last were."""

from collections.abc import Iterable

from earthworks.core.rect import Rect
from earthworks.ground.model import Ground
from earthworks.ground.render.flow import REACHES, FlowPainter
from earthworks.ground.squares import SIDE, pixels_of, whole_squares

_SPARE_SQUARES = 900
"""Painting this many squares takes about as long as starting on another rectangle."""
_SOLID_REACH = 9


class FlowChanges:
    """Remembers the material that was last seen in each square of a Ground."""

    def __init__(self, ground: Ground) -> None:
        self._painter, self._bounds = FlowPainter(ground), whole_squares(ground.bounds)
        self._codes = self._painter.codes(self._bounds)

    def moved(self, rects: Iterable[Rect]) -> list[Rect]:
        """Catch up with pixels where only moving materials changed, and return the stale ones."""
        stale = []
        for squares in _joined(rect.divided(SIDE) & self._bounds for rect in rects):
            before, now = self._codes[squares.slices], self._painter.codes(squares)
            differs = before != now
            if changed := Rect.of(differs):
                involved = (before * differs).tobytes() + (now * differs).tobytes()
                reach = map(max, (0, 0, 0), *(REACHES[code] for code in REACHES if code in involved))
                stale.append(changed.moved(squares.left, squares.top).widened(*reach))
                before[...] = now
        return [pixels_of(squares) for squares in stale]

    def edited(self, rect: Rect) -> list[Rect]:
        """Catch up with pixels where anything may have changed, and return the stale ones."""
        stale, near = self.moved([rect]), rect.divided(SIDE).grown(_SOLID_REACH)
        around = near.grown(_SOLID_REACH) & self._bounds
        if found := around and Rect.of(self._codes[around.slices] != 0):
            stale.append(pixels_of(found.moved(around.left, around.top).grown(_SOLID_REACH) & near))
        return stale


def _joined(rects: Iterable[Rect]) -> list[Rect]:
    """Join the rectangles that cost less to paint together."""
    joined: list[Rect] = []
    for rect in filter(None, rects):
        left, top, right, bottom = rect
        for index, other in enumerate(joined):
            both = min(left, other[0]), min(top, other[1]), max(right, other[2]), max(bottom, other[3])
            if _cost(*both) <= _cost(*rect) + _cost(*other):
                joined[index] = Rect(*both)
                break
        else:
            joined.append(rect)
    return joined


def _cost(left: int, top: int, right: int, bottom: int) -> int:
    return (right - left + 16) * (bottom - top + 12) + _SPARE_SQUARES
