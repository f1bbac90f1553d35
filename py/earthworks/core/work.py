"""Long work, written as a generator that can pause at each yield.

It yields how far its current loop has come, from 0 to 1. Stages are joined with plain `yield from`.
"""

import time
from collections.abc import Callable, Generator
from typing import Any, TypeVar

T = TypeVar("T")
Work = Generator[float, None, T]
_LATER_STAGES_SECONDS = 1.5
"""What the stages that have not begun are assumed to take."""
_LEAST_SHARE = 0.02


def finish(work: Work[T]) -> T:
    """Run work to its end, and return its result."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


class Job:
    """Work that runs in slices between frames. Dropping a job cancels it."""

    def __init__(self, title: str, work: Work[T], done: Callable[[T], object]) -> None:
        self.title = title
        self.progress = 0.0
        self.started = time.perf_counter()
        self._work: Work[Any] = work
        self._done: Callable[[Any], object] = done
        self.over = False
        self._seconds = self._stage_began = self._share = 0.0

    def advance(self, seconds: float) -> None:
        """Work for about this long. A job that raises is over."""
        began, self.over = time.perf_counter(), True
        try:
            while True:
                share, spent = next(self._work), time.perf_counter() - began
                if share < self._share:
                    self._stage_began = self._seconds + spent
                self._share = share
                if spent >= seconds:
                    self._seconds, self.over = self._seconds + spent, False
                    self.progress = max(self.progress, self._estimate())
                    return
        except StopIteration as end:
            result = end.value
        self._done(result)

    def _estimate(self) -> float:
        """Estimate the share of the whole time that has passed, from the pace of the current stage."""
        in_stage, share = self._seconds - self._stage_began, max(self._share, _LEAST_SHARE)
        return self._seconds / (self._seconds + in_stage * (1 - share) / share + _LATER_STAGES_SECONDS)
