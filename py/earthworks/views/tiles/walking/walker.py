"""The figure's movement, and the keys and the pointer that steer it."""

import math

from earthworks.core.errors import UserError
from earthworks.core.polygons import distance_to, nearest_on
from earthworks.core.rect import Point, Rect
from earthworks.editor.gestures import PointerHandler
from earthworks.land.model import Land
from earthworks.land.obstacles import LEAST_COST, MOST_COST, RADIUS, SPEED, Obstacles

KEYS = {
    **dict.fromkeys(("ArrowLeft", "KeyA"), (-1, 0)),
    **dict.fromkeys(("ArrowRight", "KeyD"), (1, 0)),
    **dict.fromkeys(("ArrowUp", "KeyW"), (0, -1)),
    **dict.fromkeys(("ArrowDown", "KeyS"), (0, 1)),
}
"""The direction of each key, by its position on the keyboard."""
_STEP = RADIUS / 2  # too short to pass through anything
_ARRIVED = 0.15
_SLACK = 1e-4


class Walker(PointerHandler):
    """A round body that slides along whatever is solid."""

    def __init__(self, land: Land, near: Point) -> None:
        """Stand on the free place that is nearest to a point."""
        self.land, self._obstacles = land, Obstacles(land)
        if not (place := self._obstacles.nearest_free(near)):
            raise UserError("There is nowhere to stand on this map. Paint some land first.")
        self.place = place
        self.facing = (0, 1)
        self.walked = 0.0
        """How far it has gone since it last stood still, in cells."""
        self.keys: set[str] = set()
        self._target: Point | None = None

    @property
    def steered(self) -> bool:
        return bool(self.keys or self._target)

    def press(self, point: Point, opposite: bool) -> None:
        self._target = point

    def move(self, point: Point | None) -> None:
        self._target = self._target and point

    def release(self) -> None:
        self._target = None

    def cancel(self) -> None:
        self._target = None

    def tick(self, seconds: float) -> None:
        start = self.place
        while seconds > 0 and (heading := self._heading()):
            x, y = heading
            self.facing = (
                (round(math.copysign(1, x)), 0) if abs(x) > abs(y) - 0.1 else (0, 1 if y > 0 else -1)
            )
            speed = self._speed()
            spent = min(seconds, _STEP / speed)
            self._step(x * speed * spent, y * speed * spent)
            seconds -= spent
        moved = math.dist(start, self.place)
        self.walked = self.walked + moved if moved > _SLACK else 0

    def _heading(self) -> Point | None:
        held = {KEYS[key] for key in self.keys}
        x, y = (float(sum(way[axis] for way in held)) for axis in (0, 1))
        if not held and self._target:
            x, y = self._target[0] - self.place[0], self._target[1] - self.place[1]
        length = math.hypot(x, y)
        return (x / length, y / length) if length > _ARRIVED else None

    def _speed(self) -> float:
        """Return the speed on the easiest cell under its feet, so that a diagonal road is quick all along."""
        land = self.land
        if not land.content.shows_kinds:
            return SPEED
        numbers = set(land.kinds((Rect.around(*self.place, RADIUS) & land.bounds).slices).ravel().tolist())
        kinds = [land.content.kinds[number] for number in numbers]
        cost = min((kind.cost for kind in kinds if not kind.solid), default=1)
        return SPEED / min(max(cost, LEAST_COST), MOST_COST)

    def _step(self, right: float, down: float) -> None:
        """Move, and be pushed out of the nearest walls. A step into too narrow a gap is dropped."""
        walls = self._obstacles.walls_near(self.place)
        place = self.place[0] + right, self.place[1] + down
        for _ in range(4):
            touched = [(math.dist(at := nearest_on(wall, place), place), at) for wall in walls]
            gap, (x, y) = min(touched, default=(RADIUS, place))
            if gap >= RADIUS - _SLACK:
                break
            place = x + (place[0] - x) * RADIUS / gap, y + (place[1] - y) * RADIUS / gap
        if distance_to(walls, place) >= RADIUS - _SLACK:
            self.place = place
