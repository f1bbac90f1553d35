"""Decides how many ticks of a flow fall in a frame, and how long they may take."""

import time
from collections.abc import Callable

from earthworks.ground.flow.simulation import TICKS_A_SECOND

_SECONDS_A_FRAME = 0.005


class TickBudget:
    """Turns the time between frames into whole ticks."""

    def __init__(self) -> None:
        self.owed = 0.0
        """The ticks that are due."""

    def take(self, seconds: float) -> tuple[int, Callable[[], bool]]:
        """Return the ticks that are due after some more time, and a test of whether the frame is used up.

        Ticks that do not fit are dropped, so that a heavy flow slows down and the page does not.
        """
        self.owed += seconds * TICKS_A_SECOND
        # Frames come a little early or late, and rounding keeps that from skipping or doubling a tick.
        ticks = int(self.owed + 0.25)
        self.owed -= ticks
        deadline = time.perf_counter() + _SECONDS_A_FRAME
        return ticks, lambda: time.perf_counter() > deadline
