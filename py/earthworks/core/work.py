"""Long work, written as a generator that yields how far it has come, from 0 to 1."""

import time
from collections.abc import Callable, Generator
from typing import Any, TypeVar

T = TypeVar("T")
Work = Generator[float, None, T]


def finish(work: Work[T]) -> T:
    """Do it all now."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def part(work: Work[T], start: float, end: float) -> Work[T]:
    """Run `work` as the stretch from `start` to `end` of something larger."""
    try:
        while True:
            yield start + (end - start) * next(work)
    except StopIteration as stop:
        result: T = stop.value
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

    def advance(self, seconds: float) -> None:
        """Work for about this long. A job that raises is over."""
        deadline = time.perf_counter() + seconds
        self.over = True
        try:
            while True:
                self.progress = next(self._work)
                if time.perf_counter() >= deadline:
                    self.over = False
                    return
        except StopIteration as end:
            result = end.value
        self._done(result)
