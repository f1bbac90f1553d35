"""Aiming with the pointer: the direction from the tank is the angle, and the distance is the power."""

import math
from itertools import islice

from earthworks.core.angles import cos, sin
from earthworks.core.camera import Camera
from earthworks.core.rect import Point
from earthworks.editor.gestures import Gestures, PointerHandler
from earthworks.views.battle.aim_state import AimState
from earthworks.views.battle.rules.commands import ANGLE, POWER, Fire
from earthworks.views.battle.rules.flight import forecast, launch
from earthworks.views.battle.rules.weapons import WEAPONS

# In screen pixels, so that aiming feels the same at any zoom.
NO_POWER, FULL_POWER = 36, 216
_REACH_MARGIN = 40


class AimInput(PointerHandler):
    """Sets the angle and power of an `AimState` from a drag near its tank."""

    def __init__(self, camera: Camera) -> None:
        self.aim_state: AimState | None = None
        self._camera = camera
        self._before: Fire | None = None

    @property
    def held(self) -> bool:
        """Whether a drag is aiming now."""
        return self._before is not None

    def within_reach(self, point: Point) -> bool:
        """Return whether a press at this point of the world would start aiming."""
        aim_state = self.aim_state
        if not (aim_state and aim_state.persons_turn):
            return False
        return math.dist(point, aim_state.tank.pivot) * self._camera.zoom < FULL_POWER + _REACH_MARGIN

    def pointer_style(self, gestures: Gestures) -> str:
        """Return the scene's `data-pointer`, which shows whether a drag would pan or aim."""
        hover = gestures.hover
        near = hover and self.within_reach(self._camera.to_world(hover.x, hover.y))
        return "grab" if gestures.grabbing else "brush" if near else "away"

    def press(self, point: Point, opposite: bool) -> None:
        if self.aim_state and not opposite and self.within_reach(point):
            self._before = self.aim_state.aim
            self.move(point)

    def move(self, point: Point | None) -> None:
        if not (self.aim_state and self.aim_state.persons_turn):
            self._before = None
        elif self._before and point:
            x, y = self.aim_state.tank.pivot
            away = math.dist(point, (x, y)) * self._camera.zoom
            # A mere click on the tank changes nothing.
            if away > NO_POWER or self.aim_state.aim != self._before:
                angle = (math.degrees(math.atan2(y - point[1], point[0] - x)) + 90) % 360 - 90
                power = POWER.high * (away - NO_POWER) / (FULL_POWER - NO_POWER)
                self.aim_state.adjust(angle=round(angle), power=round(power))

    def release(self) -> None:
        self._before = None

    def cancel(self) -> None:
        if self.aim_state and self._before:
            self.aim_state.adjust(angle=self._before.angle, power=self._before.power)
        self._before = None


def handle_distance(power: int) -> float:
    """Return how far from the tank a drag gives this power, in screen pixels."""
    return NO_POWER + (FULL_POWER - NO_POWER) * power / POWER.high


def guide_points(aim_state: AimState) -> list[Point]:
    """Return the dots of the aiming guide, which follow the first part of the shot's flight."""
    field, tank, aim = aim_state.field, aim_state.tank, aim_state.aim
    if WEAPONS[aim.weapon].direct:
        (x, y), step = tank.pivot, 36 * field.size
        return [(x + cos(aim.angle) * step * dot, y - sin(aim.angle) * step * dot) for dot in range(2, 16)]
    flight = forecast(field, launch(field, tank, aim.angle, aim.power))
    return [shell.at for shell in islice(flight, 4, aim_state.guide_ticks, 3)]


def format_angle(angle: int) -> str:
    """Write an angle as an elevation and a side, such as "← 45°" for 135."""
    return f"{angle}{ANGLE.unit}" + " →" * (angle < 90) if angle <= 90 else f"← {180 - angle}{ANGLE.unit}"
