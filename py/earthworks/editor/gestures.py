"""Sorts the pointer's events into moves of the camera and presses for a tool or a game."""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

from earthworks.core.camera import Camera, TurningCamera
from earthworks.core.rect import Point

LEFT, RIGHT, MIDDLE = 1, 2, 4
_LONGEST_TAP = 0.35


class Pointer(NamedTuple):
    """A mouse, pen or finger, in the stage's CSS pixels, with the buttons that are down."""

    x: float
    y: float
    buttons: int = 0
    id: int = 0
    touch: bool = False
    shift: bool = False
    pressure: float = 1
    """A pen's pressure, from 0 to 1."""


class PointerHandler(ABC):
    """An editor or a game that the pointer drives, in world coordinates."""

    shift = False
    """Whether the Shift key is down."""
    pressure = 1.0

    @property
    def pans(self) -> bool:
        """Whether it leaves every drag to the camera."""
        return False

    @abstractmethod
    def press(self, point: Point, opposite: bool) -> None:
        """Begin a press. `opposite` is true for the right button."""

    @abstractmethod
    def move(self, point: Point | None) -> None:
        """Follow the pointer, pressed or not. None says that it is not over the world's view."""

    @abstractmethod
    def release(self) -> None: ...

    @abstractmethod
    def cancel(self) -> None:
        """Abandon the press, and take back what it did."""


class Gestures:
    """Pans, zooms and orbits a camera, and passes every other use of the pointer to a handler."""

    def __init__(self, camera: Camera, handler: PointerHandler) -> None:
        self.camera = camera
        self.hover: Pointer | None = None
        self._handler = handler
        self._down: dict[int, Pointer] = {}
        self._pressing = False
        self._panning = False
        self._space_since: float | None = None

    @property
    def grabbing(self) -> bool:
        """Whether a drag would move the camera now."""
        return self._panning or self._space_since is not None or self._handler.pans

    @property
    def pressed(self) -> bool:
        return bool(self._down)

    def down(self, pointer: Pointer) -> None:
        self._down[pointer.id] = self.hover = pointer
        self._handler.shift, self._handler.pressure = pointer.shift, pointer.pressure
        if len(self._down) > 1:
            self.cancel()
            self._panning = True
        elif pointer.buttons & MIDDLE or self.grabbing or self._orbits(pointer):
            self._pan_from_here()
        elif pointer.buttons in (LEFT, RIGHT):
            self._pressing = True
            self._handler.press(self.camera.pick(pointer.x, pointer.y), pointer.buttons == RIGHT)

    def move(self, pointer: Pointer) -> None:
        before, self.hover = self._down.get(pointer.id), pointer
        self._handler.shift, self._handler.pressure = pointer.shift, pointer.pressure
        if before and not pointer.buttons:
            self.up(pointer)
        elif before and self._panning:
            self._drag_camera(before, pointer)
        elif before and before.buttons != pointer.buttons:
            self._end_press()
            self._panning = bool(pointer.buttons & MIDDLE)
        if pointer.id in self._down:
            self._down[pointer.id] = pointer
        self.update_hover()

    def up(self, pointer: Pointer) -> None:
        if self._down.pop(pointer.id, None):
            self._end_press()
        # The finger that stays after a pinch goes on panning, and never paints.
        self._panning &= bool(self._down)
        if pointer.touch:
            self.leave()

    def leave(self) -> None:
        if not self._down:
            self.hover = None
            self.update_hover()

    def update_hover(self) -> None:
        """Tell the handler what is under the pointer, which a move of the camera changes too."""
        over = self.hover and not self.grabbing
        self._handler.move(self.camera.pick(self.hover.x, self.hover.y) if self.hover and over else None)

    def hold_shift(self, down: bool) -> None:
        if down != self._handler.shift:
            self._handler.shift = down
            self.update_hover()

    def zoom(self, x: float, y: float, factor: float) -> None:
        self.camera.zoom_at(x, y, factor)
        self.update_hover()

    def pan(self, right: float, down: float) -> None:
        self.camera.pan(right, down)
        self.update_hover()

    def space_down(self, time: float) -> None:
        """Make drags pan for as long as Space is held."""
        if self._space_since is None:
            self._space_since = time
            if self._down:
                self._pan_from_here()
            self.update_hover()

    def space_up(self, time: float) -> bool:
        """End the hold of Space, and return whether it was only a tap."""
        since, self._space_since = self._space_since, None
        self.update_hover()
        return since is not None and time - since < _LONGEST_TAP

    def cancel(self) -> None:
        self._pressing = False
        self._handler.cancel()

    def release_all(self) -> None:
        """Release every button and key, as a window that has lost the focus will not hear them come up."""
        self._end_press()
        self._down.clear()
        self._panning, self._space_since = False, None
        self._handler.shift = False
        self.leave()

    def _pan_from_here(self) -> None:
        """End any press, and pan with the rest of this drag. Space then no longer counts as tapped."""
        self._end_press()
        self._panning = True
        if self._space_since is not None:
            self._space_since = -math.inf

    def _end_press(self) -> None:
        if self._pressing:
            self._pressing = False
            self._handler.release()

    def _orbits(self, pointer: Pointer) -> bool:
        return pointer.buttons == RIGHT and isinstance(self.camera, TurningCamera)

    def _drag_camera(self, before: Pointer, now: Pointer) -> None:
        """Orbit with the right button, pan with one pointer, or pan, pinch and twist with two fingers."""
        if isinstance(self.camera, TurningCamera) and now.buttons == RIGHT:
            self.camera.swing(now.x - before.x, now.y - before.y, shift=now.shift)
            return
        other = next((finger for finger in self._down.values() if finger.id != now.id), None)
        share = 0.5 if other else 1
        self.camera.pan((now.x - before.x) * share, (now.y - before.y) * share)
        if other:
            spans = [max(math.dist(finger[:2], other[:2]), 1) for finger in (before, now)]
            self.camera.pinch_at((now.x + other.x) / 2, (now.y + other.y) / 2, spans[1] / spans[0])
            if isinstance(self.camera, TurningCamera):
                old, new = (math.atan2(finger.y - other.y, finger.x - other.x) for finger in (before, now))
                self.camera.turn(math.degrees(math.remainder(new - old, math.tau)))
