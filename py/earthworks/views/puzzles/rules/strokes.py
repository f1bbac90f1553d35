"""A player's strokes: as they are recorded, and as a level's author writes them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from earthworks.core.rect import Point, between
from earthworks.ground.flow.simulation import TICKS_A_SECOND

Tool = Literal["dig", "build"]
RADII: dict[Tool, int] = {"dig": 22, "build": 14}
LEAST_STEP = 7
"""The brush follows the pointer in steps of at least this many pixels, which keeps links short."""
MOST_STROKES, MOST_SAMPLES, MOST_MINUTES, MOST_TRAVEL = 250, 20_000, 15, 250_000
"""The limits of a stored solution. Travel is in pixels."""
_DRAG_STEP = 10


class Sample(NamedTuple):
    """A pixel that the brush moved to, just before a tick."""

    x: int
    y: int
    tick: int


class Stroke(NamedTuple):
    """One press of the pointer, from its first sample to its last."""

    tool: Tool
    samples: tuple[Sample, ...]

    @property
    def metadata(self) -> dict[str, Any]:
        return {"tool": self.tool, "samples": [list(sample) for sample in self.samples]}


class Drag(NamedTuple):
    """A stroke as an author writes it: straight lines through some points, at a steady speed."""

    points: Sequence[Point]
    wait: float = 0.6
    """Seconds since the end of the stroke before. Time starts with the first stroke, so that has none."""
    speed: float = 400
    """Pixels a second."""
    tool: Tool = "dig"


def timed(drags: Iterable[Drag]) -> tuple[Stroke, ...]:
    """Record the strokes that a hand would make for some drags, one after another."""
    strokes: list[Stroke] = []
    seconds = 0.0
    for drag in drags:
        seconds += drag.wait if strokes else 0
        samples = [_sample(drag.points[0], seconds)]
        for start, end in pairwise(drag.points):
            across, down = end[0] - start[0], end[1] - start[1]
            length = math.sqrt(across * across + down * down)
            steps = max(1, int(length / _DRAG_STEP))
            for step in range(1, steps + 1):
                seconds += length / steps / drag.speed
                samples.append(_sample(between(start, end, step / steps), seconds))
        strokes.append(Stroke(drag.tool, tuple(samples)))
    return tuple(strokes)


def excess(strokes: Sequence[Stroke]) -> str:
    """Name the first limit that some strokes pass, if any. The text goes on from "The solution "."""
    return next(_limits_passed(strokes), (0, 0, ""))[2]


def within_limits(strokes: Sequence[Stroke]) -> Sequence[Stroke]:
    """Cut some strokes off where they first pass a limit."""
    for number, index, _ in _limits_passed(strokes):
        tool, samples = strokes[number]
        return (*strokes[:number], Stroke(tool, samples[:index])) if index else strokes[:number]
    return strokes


def _limits_passed(strokes: Sequence[Stroke]) -> Iterator[tuple[int, int, str]]:
    """Yield the index of each stroke and sample that is past a limit, with the cause."""
    count = travel = 0
    for number, (_, samples) in enumerate(strokes):
        if number >= MOST_STROKES:
            yield number, 0, f"has more than {MOST_STROKES} strokes"
        for index, (before, sample) in enumerate(pairwise((*samples[:1], *samples))):
            count, travel = count + 1, travel + max(abs(sample.x - before.x), abs(sample.y - before.y))
            if sample.tick > MOST_MINUTES * 60 * TICKS_A_SECOND:
                yield number, index, f"takes more than {MOST_MINUTES} minutes"
            if travel > MOST_TRAVEL:
                yield number, index, f"moves the brush more than {MOST_TRAVEL:,} pixels"
            if count > MOST_SAMPLES:
                yield number, index, f"has more than {MOST_SAMPLES:,} samples"


def _sample(point: Point, seconds: float) -> Sample:
    return Sample(round(point[0]), round(point[1]), round(seconds * TICKS_A_SECOND))
