"""Keeps the action in the window, by moving the camera as little as it can."""

from earthworks.core.camera import Camera
from earthworks.core.rect import Point
from earthworks.views.battle.aim_state import AimState

_TOP, _BOTTOM = 70, 125
"""The margins to keep above and below the action, in screen pixels."""
_DOCK_WIDTH = 920
"""The width of window below which the dock takes several rows."""
_LOW_WINDOW = 420
"""The height of window below which a tank near the top would stand behind the wind gauge."""
_MOST_LIFT = 0.2
_PHONE_WIDTH, _PHONE_DOCK = 620, 146
"""The width up to which the dock spans the window, and its height there."""


class CameraFollow:
    """Moves a camera after the flying shell, or else the tank whose turn it is."""

    def __init__(self, camera: Camera, side: float = 0.25, smallest_tank: float = 0.4) -> None:
        """`side` is the share of the width that it keeps between the action and either edge."""
        self._camera, self._side, self._smallest_tank = camera, side, smallest_tank
        self._left_at: object = None
        self._home: Point = 0, 0
        self._field: object = None
        self._overruled_at: object = None
        """The `state_key` at which the user moved the camera. It stays theirs until the key changes."""

    def follow(
        self, aim_state: AimState, seconds: float, *, reduced_motion: bool, whole: bool = False
    ) -> bool:
        """Ease the camera towards the action for one frame, and return whether it is still moving.

        With `whole`, a new field opens in full, however small that makes the tanks.
        """
        camera, field = self._camera, aim_state.field
        state_key = aim_state.state_key
        if self._left_at != (camera.x, camera.y, camera.zoom):
            self._home, self._overruled_at = (camera.x, camera.y), None if camera.fitted else state_key
        if field is not self._field:
            self._field, self._overruled_at = field, None
            camera.fit()
            if not whole and camera.zoom * field.size < self._smallest_tank:
                camera.zoom_at(
                    camera.width / 2, camera.height, 1.25 * self._smallest_tank / field.size / camera.zoom
                )
            self._home = camera.x, camera.y
        x, y = camera.x, camera.y
        if state_key != self._overruled_at:
            if (focus := _focus(aim_state)) and not (reduced_motion and field.shells):
                x, y = self._position_for(focus)
            elif not aim_state.fighting:
                y = self._home[1]
        moving = abs(x - camera.x) + abs(y - camera.y) > 1
        share = 1 - 0.004**seconds if moving and not reduced_motion else 1
        camera.x, camera.y = camera.x + (x - camera.x) * share, camera.y + (y - camera.y) * share
        self._left_at = camera.x, camera.y, camera.zoom
        return moving

    def _position_for(self, focus: Point) -> Point:
        """Return the camera position nearest to its resting one that shows `focus` clear of the panels."""
        camera, (x, y) = self._camera, self._home
        across, down = focus[0] * camera.zoom, focus[1] * camera.zoom
        if (spare := camera.width - camera.world.width * camera.zoom) < -1:
            x = min(
                max(camera.x, camera.width * self._side - across), camera.width * (1 - self._side) - across
            )
            x = min(max(x, spare), 0)
        dock = min(_BOTTOM * (2 if camera.width < _DOCK_WIDTH else 1), camera.height / 3)
        top = _TOP * (2 if camera.height < _LOW_WINDOW else 1)
        highest = max(y, 0) + camera.height * _MOST_LIFT
        # The floor stays behind the dock.
        lowest = camera.height - dock * 0.7 - camera.world.height * camera.zoom
        # A field that fits above a phone's dock stands on it, wherever the shell is.
        standing = camera.height - _PHONE_DOCK - camera.world.height * camera.zoom
        if camera.width <= _PHONE_WIDTH and standing > 0:
            y = lowest = min(y, standing)
        return x, max(min(max(y, top - down), camera.height - dock - down, highest), min(lowest, y))


def _focus(aim_state: AimState) -> Point | None:
    """Return the point to keep in the window, or None to leave the camera alone."""
    if aim_state.field.shells:
        return aim_state.field.shells[0].at
    return None if aim_state.firing or not aim_state.fighting else (aim_state.tank.x, aim_state.tank.y)
