"""Decides which of a picture's ever-changing layers to repaint next, and for how much of a frame."""

import time
from collections.abc import Callable, Mapping

from earthworks.core.rect import Rect
from earthworks.core.work import Work

_OVERDUE = 4
"""A layer that has waited for more than so many of its periods is painted even in a frame that is full."""
_SECONDS_WHEN_OVERDUE = 0.003


class LiveEdits:
    """Holds the stale rectangles of each live layer, and repaints one layer at a time, in slices.

    A repaint may span frames. So when much moves, the layers take turns and no frame is late.
    """

    def __init__(
        self,
        periods: Mapping[int, int],
        repaint: Callable[[int, list[Rect]], Work[None]],
        catch_up: Callable[[], object],
    ) -> None:
        """`catch_up` runs before each repaint and never during one, and may `add` what has gone stale."""
        self._periods, self._repaint, self._catch_up = periods, repaint, catch_up
        self._stale: dict[int, list[Rect]] = {}
        self._since: dict[int, int] = {}
        """The last frame in which each stale layer was known to be up to date."""
        self._work: Work[None] | None = None
        self._frame = self._caught_up = 0

    def __bool__(self) -> bool:
        return bool(self._stale or self._work)

    @property
    def overdue(self) -> bool:
        """Whether the layers change faster than they are painted."""
        return self._frame - self._caught_up >= _OVERDUE or any(
            self._urgency(layer) > _OVERDUE for layer in self._stale
        )

    def add(self, layer: int, rect: Rect, spare: float) -> None:
        """Note a stale rectangle, joined with any to which that adds less than `spare` to the area."""
        self._since.setdefault(layer, self._caught_up)
        add_joined(self._stale.setdefault(layer, []), rect, 1, spare)

    def paint(self, deadline: float) -> None:
        """Work for one frame, until the deadline."""
        if self.overdue:
            deadline = max(deadline, time.perf_counter() + _SECONDS_WHEN_OVERDUE)
        self._frame += 1
        while time.perf_counter() < deadline:
            if self._work is None:
                self._catch_up()
                self._caught_up = self._frame
                if not self._stale:
                    return
                layer = max(self._stale, key=self._urgency)
                del self._since[layer]
                self._work = self._repaint(layer, self._stale.pop(layer))
            elif next(self._work, None) is None:
                self._work = None

    def _urgency(self, layer: int) -> float:
        return (self._frame - self._since[layer]) / self._periods[layer]


def add_joined(rects: list[Rect], rect: Rect, waste: float = 1.25, spare: float = 2000) -> None:
    """Add a rectangle to a list, joined with any that it costs little to paint along with it."""
    for other in rects[:]:
        if (rect | other).area < waste * (rect.area + other.area) + spare:
            rect |= other
            rects.remove(other)
    if rect:
        rects.append(rect)
