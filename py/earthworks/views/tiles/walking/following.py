"""Where the camera belongs during a walk."""

from earthworks.core.camera import Camera
from earthworks.core.rect import Point

_BORDER = 80  # screen pixels that show past the map's edge, so that the figure stays clear of the bar


def way_to(camera: Camera, place: Point) -> Point:
    """Return the pan that centres a place, as far as the map then still fills the window."""

    def along(start: float, at: float, end: float, window: float) -> float:
        least, most = window - _BORDER - end, _BORDER - start
        return min(max(window / 2 - at, least), most) if least < most else (least + most) / 2

    corners = camera.to_screen(0, 0), camera.to_screen(*place), camera.to_screen(*camera.world[2:])
    (left, top), (x, y), (right, bottom) = corners
    return along(left, x, right, camera.width), along(top, y, bottom, camera.height)
