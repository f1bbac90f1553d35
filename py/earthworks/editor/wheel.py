"""Tells a mouse's wheel, which zooms, from two fingers on a trackpad, which pan."""

import math
from typing import NamedTuple

NOTCH = 120
_GESTURE_GAP = 0.3  # seconds
_WHEEL_ZOOM, _PINCH_ZOOM = 0.0016, 0.01


class Scroll(NamedTuple):
    """One `wheel` event."""

    across: float
    down: float
    """The distance scrolled, in pixels, as is `across`."""
    notches: float
    """`wheelDeltaY` in device pixels. A wheel's click is 120, and fingers start slowly."""
    ctrl: bool
    time: float


class Wheel:
    """Decides for each `wheel` event whether it zooms or pans."""

    def __init__(self) -> None:
        self._panning, self._last = False, -math.inf

    def zoom_factor(self, scroll: Scroll) -> float | None:
        """Return the factor to zoom by, or None to pan. A gesture that began as a pan stays one."""
        fine = scroll.across != 0 or abs(scroll.notches) < NOTCH * 0.9
        going_on = scroll.time - self._last < _GESTURE_GAP
        # A trackpad's pinch arrives as a fine wheel with Ctrl.
        self._panning = not scroll.ctrl and (fine or (going_on and self._panning))
        self._last = scroll.time
        if self._panning:
            return None
        return math.exp(-min(max(scroll.down * (_PINCH_ZOOM if scroll.ctrl else _WHEEL_ZOOM), -0.5), 0.5))
