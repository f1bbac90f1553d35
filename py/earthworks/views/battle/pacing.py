"""Shares each frame between the rules and the picture."""

_PERIOD = 1 / 60
_FOR_TICKS, _HEAVY = 0.2, 0.33
"""Shares of a frame: in which further ticks may start, and beyond which the picture waits for the next."""
_MOST_HASTE = 2.5


class Pacing:
    """Gives heavy ticks and their repainting a frame each, so that no frame has to hold both.

    Its limits follow the usual length of a frame, or a slow machine would play at half of its speed.
    """

    def __init__(self) -> None:
        self.repaint_due = False
        """Whether the last frame left its repainting to this one."""
        self._period, self._owed = _PERIOD, 0.0

    def time_to_play(self, seconds: float) -> float:
        """Return the seconds that the rules are to play in a frame of this length, which may be 0."""
        self._period += (max(seconds, _PERIOD) - self._period) / 30
        self._owed += seconds
        if self.repaint_due:
            return 0
        owed, self._owed = self._owed, 0
        return owed

    def play_slice(self, speed: int) -> float:
        """Return the seconds of a frame after which no further tick may start."""
        return self._period * _FOR_TICKS * min(speed, _MOST_HASTE)

    def played(self, spent: float, *, hurried: bool) -> None:
        """Note how long the rules took. When the user is `hurried`, speed matters more than smoothness."""
        self.repaint_due = not hurried and not self.repaint_due and spent > self._period * _HEAVY
