"""The stream in which Build pours a liquid, a powder or a gas."""

import math

from earthworks.core.edit import Edit
from earthworks.core.rect import Point, between
from earthworks.core.rng import Rng
from earthworks.core.shapes import Disc, Line
from earthworks.ground.catalogue import Material
from earthworks.ground.edit.pouring import pool_surface, pour, sprinkle
from earthworks.ground.model import Ground
from earthworks.ground.squares import SIDE

_WIDTH = {"liquid": 0.5, "powder": 0.7, "gas": 0.8}
"""The stream's radius, as a share of the brush's."""
_DENSITY = {"liquid": 1, "powder": 0.4, "gas": 0.9}
"""The share of the squares in the stream that are filled."""
_THINNEST = 0.75 * SIDE
"""The least radius that always holds the middle of a square."""


class Stream:
    """Pours a little before each tick of the flow, so that the frame rate cannot change how much."""

    def __init__(self, edit: Edit[Ground], material: Material, start: Point, brush: float) -> None:
        self._edit, self._material, self._source = edit, material, start
        self._radius = max(brush * _WIDTH[material.state], _THINNEST)
        self._rng, self._ticks = Rng(int(start[0]), "stream"), 0
        self._surface = 0.0

    def begin(self) -> None:
        """Pour the first drop, which is all that the shortest click gives."""
        self._pour(self._source, self._source, self._radius * 1.2, _DENSITY[self._material.state])

    def run(self, pointer: Point) -> None:
        """Pour one tick's worth. The source trails the pointer a little, which evens out its jumps."""
        self._ticks += 1
        start, end = self._source, between(self._source, pointer, 0.6)
        swell = 1 + 0.1 * math.sin(self._ticks * 0.55) + 0.07 * math.sin(self._ticks * 0.23)
        # A moving stream is thinner, as the same amount covers more ground.
        radius = max(self._radius * swell / (1 + math.dist(start, end) / (2 * self._radius)), _THINNEST)
        ticks_inside = 2 * radius / (max(self._material.speed, 1) * SIDE + math.dist(start, end))
        density = _DENSITY[self._material.state]
        sway = radius * 0.08 * math.sin(self._ticks * 0.37)
        self._source = end
        self._pour(
            start,
            (end[0] + sway, end[1]),
            radius,
            density if density == 1 else density / max(ticks_inside, 1),
        )

    def end(self, pointer: Point) -> None:
        """Catch up with the pointer."""
        if math.dist(self._source, pointer) > self._radius:
            self._pour(
                self._source, pointer, max(self._radius / 2, _THINNEST), _DENSITY[self._material.state]
            )

    def _pour(self, start: Point, end: Point, radius: float, share: float) -> None:
        surface = pool_surface(self._edit.world, end)
        if surface < min(start[1], end[1]) - 2 * self._radius:
            # There is no room in a pool. The source must not climb its own stream, so it rises slowly.
            self._surface = max(surface, self._surface - 1)
            start = end = end[0], self._surface - radius
        if share == 1:
            pour(self._edit, Line(start, end, radius), self._material)
            sprinkle(self._edit, Disc(*end, radius * 1.7), self._material, 0.006, self._rng)
        else:
            sprinkle(self._edit, Line(start, end, radius), self._material, share, self._rng)
