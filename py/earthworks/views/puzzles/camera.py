"""The camera of a puzzle, which keeps its area in the room that the controls leave."""

from dataclasses import dataclass
from typing import Literal

from earthworks.core.camera import Camera
from earthworks.core.rect import NOWHERE, Rect

_SIDE, _TOP = 216, 64
"""The room that the controls need beside the area, or above it."""
_BOTTOM, _NARROW_BOTTOM, _NARROW = 80, 128, 620
_SPARE_BELOW = 0.3
"""The share of an upright window's spare height that goes to the controls below. The sky has the rest."""


@dataclass
class AreaCamera(Camera):
    """Fits a part of the world. It can zoom in on that part, and never leaves it."""

    area: Rect = NOWHERE
    farthest: float = 1
    closest: float = 3

    @property
    def layout(self) -> Literal["beside", "around"]:
        """Where the controls go: on both sides of the area, or above and below it."""
        return "beside" if self._zoom_in(self._beside) >= self._zoom_in(self._around) else "around"

    @property
    def room(self) -> Rect:
        """The part of the window that no control covers."""
        if self.layout == "beside":
            return self._beside
        room = self._around
        spare = room.height - self.area.height * self._zoom_in(room)
        bottom = room.bottom - round(spare * _SPARE_BELOW)
        return room._replace(top=bottom - round(room.height - spare), bottom=bottom)

    @property
    def fitting_zoom(self) -> float:
        return max(self._zoom_in(self._beside), self._zoom_in(self._around))

    def fit(self) -> None:
        self.zoom = self.fitting_zoom
        self._confine()

    def pan(self, right: float, down: float) -> None:
        self.x, self.y = self.x + right, self.y + down
        self._confine()

    def zoom_at(self, x: float, y: float, factor: float) -> None:
        super().zoom_at(x, y, factor)
        self._confine()

    def resize(self, width: float, height: float) -> None:
        super().resize(width, height)
        self.fit()

    @property
    def _beside(self) -> Rect:
        return Rect.covering(_SIDE, 0, self.width - _SIDE, self.height)

    @property
    def _around(self) -> Rect:
        bottom = _BOTTOM if self.width > _NARROW else _NARROW_BOTTOM
        return Rect.covering(0, _TOP, self.width, self.height - bottom)

    def _zoom_in(self, room: Rect) -> float:
        return min(max(room.width, 1) / self.area.width, max(room.height, 1) / self.area.height)

    def _confine(self) -> None:
        area, room, zoom = self.area, self.room, self.zoom
        self.x = _confined(self.x, room.left - area.left * zoom, room.right - area.right * zoom)
        self.y = _confined(self.y, room.top - area.top * zoom, room.bottom - area.bottom * zoom)
        self.fitted = zoom <= self.fitting_zoom


def _confined(offset: float, most: float, least: float) -> float:
    """Clamp an offset so that the area covers the room, or centre an area that is too small for that."""
    return (most + least) / 2 if least > most else min(max(offset, least), most)
