"""What the buttons and keys do to the 3D camera."""

import math
from typing import Any

from earthworks.core.params import IntParam
from earthworks.core.rect import Point
from earthworks.land.render3d.camera import OrbitCamera
from earthworks.land.render3d.view_settings import CLASSIC, CLASSIC_SQUARE, ViewSettings, step_scale

PAN = 50
"""How far one step pans, in pixels."""
_ZOOM = 1.25
_DEGREES_A_SECOND = 360
_KEPT_FROM_THE_EDGE = 0.2  # of the window
_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))


class CameraControls:
    """Moves an `OrbitCamera` in the steps of buttons and keys, and animates its turns."""

    def __init__(self, camera: OrbitCamera) -> None:
        self.camera = camera
        self._still_to_turn = 0.0

    def change(self, **changes: Any) -> None:
        """Change some of the view's settings. A land that fitted the window still does."""
        self.camera.change_settings(**changes)
        self._refit()

    def step(self, scale: IntParam, direction: int) -> None:
        """Move the height scale or the skew one step up (1) or down (-1)."""
        self.camera.change_settings(
            **{scale.name: step_scale(scale, getattr(self.camera.settings, scale.name), direction)}
        )

    def pan(self, right: int, down: int) -> None:
        """Move the land one step, as if it were dragged that way."""
        self.camera.pan(right * PAN, down * PAN)

    def zoom(self, direction: int) -> None:
        self.camera.zoom_at(self.camera.width / 2, self.camera.height / 2, _ZOOM**direction)

    def quarter_turn(self, direction: int) -> None:
        self._still_to_turn += 90 * direction

    def reset_turn(self) -> None:
        """Start turning back to 0°, the shorter way round."""
        self._still_to_turn = math.remainder(-self.camera.settings.turn, 360)

    def apply_preset(self, settings: ViewSettings) -> None:
        """Replace all of the view's settings and fit the land.

        The classic view gets its own zoom if there is room.
        """
        camera, self._still_to_turn = self.camera, 0
        camera.settings = settings
        camera.fit()
        if settings == CLASSIC and camera.zoom > CLASSIC_SQUARE * 0.8:
            camera.zoom_at(*camera.to_screen(0, 0), CLASSIC_SQUARE / camera.zoom)

    def scroll_into_view(self, point: Point) -> None:
        """Pan as little as it takes to bring a point of the window away from its edges."""
        camera = self.camera
        right, down = (
            min(max(place, side * _KEPT_FROM_THE_EDGE), side * (1 - _KEPT_FROM_THE_EDGE)) - place
            for place, side in zip(point, (camera.width, camera.height), strict=True)
        )
        if (right or down) and not camera.fitted:
            camera.pan(right, down)

    def tick(self, seconds: float) -> bool:
        """Advance a turn, and return whether the camera moved."""
        if not self._still_to_turn:
            return False
        most = _DEGREES_A_SECOND * seconds
        degrees = min(max(self._still_to_turn, -most), most)
        self._still_to_turn -= degrees
        self.camera.turn(degrees)
        if not self._still_to_turn:
            self.change(turn=round(self.camera.settings.turn, 6) % 360)
        return True

    def _refit(self) -> None:
        if self.camera.fitted:
            self.camera.fit()


def grid_step(camera: OrbitCamera, right: int, down: int) -> tuple[int, int]:
    """Return the step on the grid that goes most nearly in this direction in the window."""
    heading = math.atan2(down * math.copysign(1, camera.settings.skew), right)
    # The centre projection turns the map by an eighth, so that the grid lies along the diagonals.
    turn = camera.settings.turn - 44 * (camera.settings.projection == "centre")
    quarters = round((math.degrees(heading) - turn) / 90)
    return _STEPS[quarters % 4]
