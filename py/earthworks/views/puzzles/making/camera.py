"""The camera of the puzzle editor."""

from dataclasses import dataclass

from earthworks.core.camera import Camera
from earthworks.core.rect import NOWHERE, Rect

_NARROW, _LOW = 620, 500


@dataclass
class FrameCamera(Camera):
    """Fits a puzzle's area between the editor's panels, and can leave it for the rest of the Ground."""

    area: Rect = NOWHERE

    @property
    def room(self) -> Rect:
        """The part of the window that no panel covers."""
        if self.width <= _NARROW:
            return Rect.covering(14, 120, self.width - 14, self.height - 140)
        if self.height <= _LOW:
            return Rect.covering(236, 12, self.width - 220, self.height - 72)
        return Rect.covering(90, 84, self.width - 284, self.height - 82)

    def fit(self) -> None:
        room, area = self.room, self.area or self.world
        self.zoom = min(max(room.width, 1) / area.width, max(room.height, 1) / area.height)
        self.x = (room.left + room.right - (area.left + area.right) * self.zoom) / 2
        if self.world.width * self.zoom >= self.width:
            # The Ground fills the window, as far as that leaves the area in the room.
            covering = min(max(self.x, self.width - self.world.width * self.zoom), 0)
            self.x = min(
                max(covering, room.left - area.left * self.zoom), room.right - area.right * self.zoom
            )
        self.y = (room.top + room.bottom - (area.top + area.bottom) * self.zoom) / 2
        self.fitted = True
