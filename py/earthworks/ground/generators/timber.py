"""Things of wood that stand on a generated surface."""

from itertools import pairwise

from earthworks.core.rect import Rect
from earthworks.core.shapes import Disc
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.model import skyline
from earthworks.ground.squares import SIDE

_MAIN, _LIGHT, _DARK = MATERIALS["wood"].numbers
_RINGS = ((1.12, _DARK), (0.86, _LIGHT), (0.6, _MAIN), (0.44, _LIGHT), (0.18, _MAIN))


def stack_logs(builder: GroundBuilder, near: float, count: int) -> None:
    """Stack logs, seen from their ends, on the most level dry ground near a column, if there is any.

    The bottom row has `count` of them.
    """
    radius = int(builder.unit * 0.015)
    span = Rect.around(near, 0, radius * (count + 10))._replace(bottom=builder.height) & builder.bounds
    tops, reach = skyline(builder.cells[span.slices]).tolist() if span else [], radius * (count + 1)
    sites = []
    for x in range(reach, len(tops) - reach, radius):
        under = tops[x - reach : x + reach]
        room = Rect(x - reach, min(under) - 2 * reach, x + reach, max(under) + 2 * radius).moved(span.left, 0)
        if not builder.flow[(room.grown(SIDE) & builder.bounds).slices].any():
            sites.append((max(under) - min(under), x))
    if not sites or min(sites)[0] > reach:
        return
    xs = range(min(sites)[1] - radius * (count - 1), min(sites)[1] + radius * count, 2 * radius)
    logs = [(float(span.left + x), tops[x] - radius * 0.6) for x in xs]
    while logs:
        for centre in logs:
            for share, number in _RINGS:
                builder.stamp(Disc(*centre, radius * share), number)
        # Each log above lies on two, square to the line between them.
        logs = [
            ((x + x2) / 2 + (y2 - y) * 0.85, (y + y2) / 2 - (x2 - x) * 0.85)
            for (x, y), (x2, y2) in pairwise(logs)
        ]
