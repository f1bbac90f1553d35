"""Tells the second half of a double click, double tap or double key press from a new press."""

import math
from typing import Literal, NamedTuple

Target = Literal["button", "repeating", "backdrop", "other"]
"""A button that acts once, one that is meant for quick repeats, a dialog's backdrop, or anything else."""

_DOUBLE_SECONDS = 0.5
_MOUSE_REACH, _FINGER_REACH = 8, 32  # CSS pixels


class Press(NamedTuple):
    """A pointer going down: on what, when and where."""

    target: Target
    time: float
    x: float
    y: float
    mouse: bool


class PointerPresses:
    """Picks out the second press of a double click or tap, which must not act again.

    It decides by time and place, because the first press may put another element under the pointer.
    """

    def __init__(self) -> None:
        self._last = Press("other", -math.inf, 0, 0, True)
        self._risky = self._ignored = False

    def ignores_down(self, press: Press) -> bool:
        """Record a pointer going down, and say whether to ignore it."""
        last = self._last
        reach = _MOUSE_REACH if press.mouse else _FINGER_REACH
        close = press.time - last.time < _DOUBLE_SECONDS
        close &= math.hypot(press.x - last.x, press.y - last.y) <= reach
        self._risky = self._ignored or press.target == "button" or press.target != last.target
        # A button can wait for the mouse's click count, which follows the user's double-click speed.
        counted = press.mouse and press.target in ("button", "repeating")
        self._last, self._ignored = press, self._risky and close and not counted
        return self._ignored

    def ignores_click(self, count: int) -> bool:
        """Say whether to ignore the last press's click. `count` is 0 if no pointer made it."""
        self._ignored |= self._risky and count > 1
        return self._ignored and count > 0


class KeyPresses:
    """Picks out a key press that only repeats the one before."""

    def __init__(self) -> None:
        self._key, self._time = "", -math.inf
        self.repeated = False
        """Whether the last key was held down, or was also pressed just before."""

    def record(self, key: str, time: float, *, held: bool) -> None:
        self.repeated = held or (key == self._key and time - self._time < _DOUBLE_SECONDS)
        self._key, self._time = key, time

    def reset(self) -> None:
        """Count the next key as a first press."""
        self._key = ""
