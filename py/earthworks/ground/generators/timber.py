"""Things of wood that stand on a generated surface."""

from itertools import pairwise

from earthworks.core.arrays import Floats, indices
from earthworks.core.rect import Rect
from earthworks.core.shapes import Disc
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.generators.builder import GroundBuilder

_MAIN, _LIGHT, _DARK = MATERIALS["wood"].numbers
_RINGS = ((1.12, _DARK), (0.86, _LIGHT), (0.6, _MAIN), (0.44, _LIGHT), (0.18, _MAIN))


def stack_logs(builder: GroundBuilder, surface: Floats, middle: float, count: int) -> None:
    """Stack logs, seen from their ends, with `count` in the bottom row. They need dry ground.

    The stack stands on the most level ground near `middle`.
    """
    radius = builder.unit * 0.015
    places = (indices(-16, 17) * int(radius / 2 + 1) + int(middle)).clip(0, builder.width - 1)
    under = surface[(places + indices(-count, count + 1)[:, None] * int(radius)).clip(0, builder.width - 1)]
    middle = int(places[(under.max(axis=0) - under.min(axis=0)).argmin()])
    xs = [middle + (2 * index + 1 - count) * radius for index in range(count)]
    span = Rect.covering(xs[0] - radius * 2, 0, xs[-1] + radius * 2, builder.height)
    if span & builder.bounds != span:
        return
    logs = [(x, float(surface[int(x)]) - radius * 0.6) for x in xs]
    stack = span._replace(top=int(logs[0][1] - radius * 2 * count), bottom=int(logs[0][1] + radius * 3))
    if builder.flow[(stack.grown(8) & builder.bounds).slices].any():
        return
    while logs:
        for x, y in logs:
            for share, number in _RINGS:
                builder.stamp(Disc(x, y, radius * share), number)
        # Each log above lies on two, square to the line between them.
        logs = [
            ((x + x2) / 2 + (y2 - y) * 0.85, (y + y2) / 2 - (x2 - x) * 0.85)
            for (x, y), (x2, y2) in pairwise(logs)
        ]
