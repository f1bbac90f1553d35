"""Which part of a flat world the window shows."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from earthworks.core.rect import Point, Rect

_ALWAYS_IN_SIGHT = 320  # screen pixels of the world that no pan can push away
_MOST_CROPPED = 3


@dataclass
class Camera:
    """A pan and a zoom: a world point lands at `point * zoom + (x, y)`, in the window's CSS pixels."""

    world: Rect
    width: float = 1280
    height: float = 720
    spare_top: float = 0
    """The share of the world's height that fitting may crop, in order to fill the window's width."""
    anchor_y: float = 1
    """Where a fitted world lies in the window's height: 1 stands it on the bottom, and 0.5 centres it."""
    least_height: float = 0
    """The share of an upright window that fitting fills, even if it must crop the world's sides."""
    closest: float = 8
    farthest: float = 0.5
    """The least zoom, as a share of the one that shows the whole world."""
    zoom: float = 1
    x: float = 0
    y: float = 0
    fitted: bool = True
    stretch: float = 1
    """How many times taller than wide a unit of the world is."""

    @property
    def visible(self) -> Rect:
        return Rect.covering(*self.to_world(0, 0), *self.to_world(self.width, self.height))

    @property
    def centre(self) -> Point:
        """The point of the world in the middle of the window."""
        return self.to_world(self.width / 2, self.height / 2)

    @property
    def fitting_zoom(self) -> float:
        across, down = self.width / self.world.width, self.height / (self.world.height * self.stretch)
        return across if across * (1 - self.spare_top) <= down else down

    def to_world(self, x: float, y: float) -> Point:
        return (x - self.x) / self.zoom, (y - self.y) / (self.zoom * self.stretch)

    def pick(self, x: float, y: float) -> Point:
        """Return the world point that a tool gets for a point of the screen."""
        return self.to_world(x, y)

    def to_screen(self, x: float, y: float) -> Point:
        return x * self.zoom + self.x, y * self.zoom * self.stretch + self.y

    def fit(self) -> None:
        """Zoom and pan to show the world, cropped as far as `spare_top` and `least_height` allow."""
        filling = self.least_height * self.height / self.world.height * (self.height > self.width)
        self.zoom = max(self.fitting_zoom, min(filling, _MOST_CROPPED * self.fitting_zoom))
        self.x = (self.width - self.world.width * self.zoom) / 2
        self.y = (self.height - self.world.height * self.zoom) * self.anchor_y
        self.fitted = True

    def show_all(self) -> None:
        """Fit the world without cropping its sides, from now on."""
        self.least_height = 0
        self.fit()

    def frame(self, world: Rect) -> None:
        """Fit a world with other bounds."""
        self.world = world
        self.fit()

    def resize(self, width: float, height: float) -> None:
        self.x += (width - self.width) / 2
        self.y += (height - self.height) / 2
        self.width, self.height = max(1, width), max(1, height)
        if self.fitted:
            self.fit()

    def pan(self, right: float, down: float) -> None:
        self.x = keep_in_sight(self.x + right, self.world.width * self.zoom, self.width)
        self.y = keep_in_sight(self.y + down, self.world.height * self.zoom * self.stretch, self.height)
        self.fitted = False

    def centre_on(self, x: float, y: float) -> None:
        left, top = self.to_screen(x, y)
        self.pan(self.width / 2 - left, self.height / 2 - top)

    def reveal(self, x: float, y: float) -> None:
        """Centre on a point of the world, if it is out of sight."""
        if not self.visible.holds(x, y):
            self.centre_on(x, y)

    def zoom_at(self, x: float, y: float, factor: float) -> None:
        """Zoom so that whatever is at this screen point stays there."""
        world_x, world_y = self.to_world(x, y)
        fitting = self.fitting_zoom
        self.zoom = min(max(self.zoom * factor, fitting * self.farthest), max(self.closest, fitting))
        self.x, self.y = x - world_x * self.zoom, y - world_y * self.zoom * self.stretch
        self.fitted = False

    def pinch_at(self, x: float, y: float, factor: float) -> None:
        """Zoom by one of the many steps in which two fingers move."""
        self.zoom_at(x, y, factor)


class TurningCamera(Camera, ABC):
    """A camera that the right button and two fingers can turn."""

    @abstractmethod
    def swing(self, right: float, down: float, *, shift: bool) -> None:
        """Orbit the world by a drag of so many pixels."""

    @abstractmethod
    def turn(self, degrees: float) -> None:
        """Rotate the view clockwise."""


def keep_in_sight(start: float, length: float, window: float) -> float:
    """Clamp where the world starts along one axis, so that some of it stays in the window."""
    margin = min(_ALWAYS_IN_SIGHT, length, window)
    return min(max(start, margin - length), window - margin)
