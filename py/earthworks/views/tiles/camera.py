"""The camera of the Tiles view."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from earthworks.core.camera import Camera
from earthworks.core.rect import NOWHERE, Point, Rect

_GAP = 8  # between a fitted map and a panel
_LEAST_ROOM = 0.12  # of the window, or else the panels are ignored
_LEAST_KEPT = 0.7  # of a fitted map's size, when it shrinks for even pixels
_MOST_CROPPED = 3
_NOTCH = 1.1
_CLOSE_UP = 16  # screen pixels to a cell


@dataclass
class TileCamera(Camera):
    """Fits the map between the panels, and stops at the zooms where all of the art's pixels have one size."""

    panels: Callable[[], Sequence[Rect]] = tuple
    """Measures what covers the window."""
    even_zoom: float = 0
    """The zoom at which a pixel of the art is one of the screen, if there is pixel art."""
    close_up: Point | None = None
    """A place that fitting shows from near enough to paint, instead of the whole map."""
    _carried: float = 1
    """The factor that small steps have added up to, and that rounding has held back."""

    def fit(self) -> None:
        window = Rect(0, 0, round(self.width), round(self.height))
        room = self._roomiest(window, [panel.grown(_GAP) for panel in self.panels()]) or window
        width, height, whole = self.world.width, self.world.height * self.stretch, self._zoom_in(room)
        filling = min(self.least_height * self.height, room.height) / height * (room.width == window.width)
        self.zoom = max(whole, min(filling * (self.height > self.width), _MOST_CROPPED * whole))
        if (
            self.even_zoom
            and (even := self.zoom // self.even_zoom * self.even_zoom) >= _LEAST_KEPT * self.zoom
        ):
            self.zoom = even
        middle = width / 2, height / 2
        if self.close_up and self.zoom < _CLOSE_UP:
            self.zoom, middle = _CLOSE_UP, (self.close_up[0], self.close_up[1] * self.stretch)
        self.x = room.left + room.width / 2 - middle[0] * self.zoom
        self.y = room.top + room.height / 2 - middle[1] * self.zoom
        self.fitted, self._carried = True, 1

    def show_all(self) -> None:
        self.close_up = None
        super().show_all()

    def end_close_up(self) -> None:
        """Go back to fitting the whole map, at once unless the user has moved the view."""
        if self.close_up:
            self.close_up = None
            if self.fitted:
                self.fit()

    def zoom_at(self, x: float, y: float, factor: float) -> None:
        asked, step = self.zoom * self._carried * factor, self.even_zoom
        if step and max(asked, self.zoom) >= step:
            steps = self.zoom / step
            if factor >= _NOTCH:  # each notch of a wheel must do something
                asked = max(asked, math.floor(steps + 1e-6) * step + step)
            elif factor <= 1 / _NOTCH and steps > 1 + 1e-6:
                asked = max(min(asked, math.ceil(steps - 1e-6) * step - step), step)
        self._zoom_evenly(x, y, asked)

    def pinch_at(self, x: float, y: float, factor: float) -> None:
        self._zoom_evenly(x, y, self.zoom * self._carried * factor)

    def _zoom_evenly(self, x: float, y: float, asked: float) -> None:
        """Go to the even zoom that is nearest to the one asked for, and carry the difference."""
        before, step, wanted = self.zoom, self.even_zoom, asked
        if step and max(asked, before) >= step:
            wanted = round(asked / step) * step if asked >= step else asked
            wanted = min(wanted, max(self.closest // step, 1) * step)
        super().zoom_at(x, y, wanted / before)
        rounded = step and math.isclose(self.zoom, wanted) and abs(asked - wanted) <= step / 2
        self._carried = asked / self.zoom if rounded else 1

    def _zoom_in(self, room: Rect) -> float:
        return min(room.width / self.world.width, room.height / (self.world.height * self.stretch))

    def _roomiest(self, room: Rect, panels: Sequence[Rect]) -> Rect:
        """Find the part of a rectangle that no panel covers and that shows the map largest."""
        if not (panel := next((panel for panel in panels if panel & room), None)):
            return room
        sides = (
            room._replace(left=panel.right),
            room._replace(right=panel.left),
            room._replace(top=panel.bottom),
            room._replace(bottom=panel.top),
        )
        least = _LEAST_ROOM * self.width * self.height
        rooms = [self._roomiest(side, panels) for side in sides if side.area >= least]
        return max(rooms, key=lambda each: (self._zoom_in(each), each.area), default=NOWHERE)
