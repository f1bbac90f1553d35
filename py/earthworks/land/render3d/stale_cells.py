"""The cells whose texels are out of date."""

from earthworks.core.rect import Rect

_CALL_COST = 5000
"""About how many cells could be uploaded in the time that one more rectangle takes."""


class StaleCells:
    """Some rectangles, merged only where that saves time.

    A stroke and a river that it moves far away would otherwise cover most of the map between them.
    """

    def __init__(self, rect: Rect) -> None:
        self._rects = [rect] if rect else []

    def __bool__(self) -> bool:
        return bool(self._rects)

    def add(self, rect: Rect) -> None:
        for other in self._rects:
            if (rect | other).area <= rect.area + other.area + _CALL_COST:
                self._rects.remove(other)
                return self.add(rect | other)
        if rect:
            self._rects.append(rect)

    def take(self, area: int) -> Rect:
        """Remove and return a strip of at most about `area` cells."""
        rect = self._rects.pop()
        strip = next(rect.strips(area))
        if rest := rect._replace(top=strip.bottom):
            self._rects.append(rest)
        return strip
