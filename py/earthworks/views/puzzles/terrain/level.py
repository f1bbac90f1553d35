"""A level as its author writes it, and the puzzle that it makes."""

from collections.abc import Sequence
from typing import NamedTuple

from earthworks.core.rect import Point
from earthworks.core.work import Work
from earthworks.views.puzzles.rules.puzzle import Gem, Puzzle, Seedling
from earthworks.views.puzzles.rules.strokes import Drag, Stroke, timed
from earthworks.views.puzzles.terrain.painting import AREA, paint_level
from earthworks.views.puzzles.terrain.parts import Part


class Level(NamedTuple):
    """A built-in puzzle. Its places are in pixels from the top left of `AREA`, which is 800 by 880."""

    name: str
    """Its stored id, which never changes."""
    title: str
    idea: str
    """The one thing that it is about."""
    surface: Sequence[Point]
    """Points on the skyline, from left to right."""
    parts: Sequence[Part]
    seedlings: Sequence[Seedling]
    """Each gets a ledge of rock under its foot."""
    gems: Sequence[Point]
    solution: Sequence[Drag]
    par: int
    earth: int = 0
    lifts_water: bool = False


class Chapter(NamedTuple):
    """Some levels about the same materials, in the same theme."""

    name: str
    title: str
    theme: str
    levels: Sequence[Level]

    def puzzle(self, level: Level) -> Work[Puzzle]:
        """Make the puzzle of one of its levels."""
        ground = yield from paint_level(
            level.name, self.theme, level.surface, level.parts, level.seedlings, level.gems
        )
        return Puzzle(
            level.title,
            ground,
            AREA,
            tuple(seedling._replace(x=seedling.x + AREA.left) for seedling in level.seedlings),
            tuple(Gem(round(x) + AREA.left, round(y)) for x, y in level.gems),
            level.earth,
            level.par,
            strokes_of(level.solution),
            level.lifts_water,
        )


def strokes_of(drags: Sequence[Drag]) -> tuple[Stroke, ...]:
    """Turn drags in a level's own places into strokes on its Ground."""
    return timed(drag._replace(points=[(x + AREA.left, y) for x, y in drag.points]) for drag in drags)
