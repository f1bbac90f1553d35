"""Shares each frame between the rules, the picture and the sprites."""

from collections import deque

_PERIOD = 1 / 60
_FRAMES_REMEMBERED = 20
_LEAST_FOR_RULES, _FOR_RULES, _FOR_HURRIED_RULES, _FOR_ALL = 0.1, 0.5, 0.68, 0.78
"""Shares of a frame. The browser needs the rest."""
_HEAD_START = 0.0015
"""A picture stops early by itself, to leave time for what this budget has already counted."""


class Pacing:
    """Keeps one budget for a frame. The rules go first, then the picture, and the rules have what is left.

    Time counts from when the frame was due, so a frame that follows a long one does less and catches up.
    The budget grows if no recent frame was on time, or a slow machine would play in slow motion.
    """

    def __init__(self) -> None:
        self._period, self._reserved = _PERIOD, 0.0
        self._lengths: deque[float] = deque([_PERIOD], _FRAMES_REMEMBERED)

    def record_frame(self, seconds: float, on_sprites: float) -> None:
        """Note a frame's length, and how long its sprites and particles took. The next keeps that free."""
        self._lengths.append(seconds)
        self._period = max(min(self._lengths), _PERIOD)
        self._reserved += (on_sprites - self._reserved) / 4

    def play_slice(self, elapsed: float, *, hurried: bool) -> float:
        """Return the seconds that the rules may take first, in a frame that was due `elapsed` seconds ago."""
        share = _FOR_HURRIED_RULES if hurried else _FOR_RULES
        return max(self._period * share - elapsed - self._reserved, self._period * _LEAST_FOR_RULES)

    def spent(self, elapsed: float) -> float:
        """Return how many seconds of a frame at 60 a second the picture should count as gone."""
        return (elapsed + self._reserved) * _PERIOD / self._period - _HEAD_START

    def left(self, elapsed: float) -> float:
        """Return the seconds in which the rules may catch up, once all is drawn."""
        return self._period * _FOR_ALL - elapsed
