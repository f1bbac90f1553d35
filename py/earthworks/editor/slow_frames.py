"""Detects that a picture moves faster than the browser can smooth it."""

import math

_LATE, _AT_REST = 0.028, 0.12  # seconds
_LATE_FRAMES_ALLOWED = 2


class SlowFrameDetector:
    """Counts the late frames during one movement of the picture."""

    def __init__(self) -> None:
        self.moving = False
        """Whether it just moved. Frames must go on meanwhile, or a slow pointer passes for a slow browser."""
        self._last_frame = self._last_move = -math.inf
        self._late_frames = 0

    @property
    def too_slow(self) -> bool:
        return self._late_frames > _LATE_FRAMES_ALLOWED

    def record_frame(self, now: float, *, moved: bool) -> None:
        """Record a frame's time, and whether the picture moved in it. Call it in every frame."""
        self._late_frames += self.moving and now - self._last_frame > _LATE
        self._last_frame, self._last_move = now, now if moved else self._last_move
        self.moving = now - self._last_move < _AT_REST
        if not self.moving:
            self._late_frames = 0
