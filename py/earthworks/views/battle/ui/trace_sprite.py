"""The dotted path of a shot."""

from collections.abc import Iterable

from earthworks.browser.bridge import Js
from earthworks.browser.dom import el
from earthworks.core.rect import Point

_DOTS_A_PIECE, _PIECES_AT_ONCE = 5, 10


def dots(points: Iterable[Point]) -> str:
    """Return an SVG path of zero-length lines, which round caps draw as dots."""
    return "".join([f"M{x:.0f} {y:.0f}h0" for x, y in points])


class TraceSprite:
    """Draws a growing list of points in short pieces, so that the browser never redraws a whole arc."""

    def __init__(self) -> None:
        self.element = el("g", "trace")
        self._pieces: list[tuple[Js, Js]] = []
        self._points: list[Point] = []
        self._drawn = 0

    def update(self, points: list[Point]) -> None:
        if points is not self._points:
            self._write(0, self._drawn, [])
            self._points, self._drawn = points, 0
        if self._drawn < len(points):
            while len(self._pieces) * _DOTS_A_PIECE < len(points):
                spare = [(el("path", "halo"), el("path")) for _ in range(_PIECES_AT_ONCE)]
                self.element.append(*(path for piece in spare for path in piece))
                self._pieces += spare
            self._write(self._drawn, len(points), points)
            self._drawn = len(points)

    def _write(self, start: int, end: int, points: list[Point]) -> None:
        """Draw the pieces that hold the dots from `start` to `end`."""
        for first in range(start - start % _DOTS_A_PIECE, end, _DOTS_A_PIECE):
            outline = dots(points[first : first + _DOTS_A_PIECE])
            for path in self._pieces[first // _DOTS_A_PIECE]:
                path.setAttribute("d", outline)
