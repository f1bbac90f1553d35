"""What it takes to declare a field that is built round a hazard."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from earthworks.core.rect import Point
from earthworks.core.work import Work
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.buried_objects import bury_objects
from earthworks.ground.model import DEFAULT_SIZE, Ground
from earthworks.ground.themes import GroundStyle
from earthworks.views.battle.rules.fields.rising_water import Tide


class Layout(NamedTuple):
    """Where the tanks start on a field, and where to shoot."""

    places: list[int]
    """The column of each tank, from left to right."""
    weak_points: list[Point]
    """The points at which a blast sets off a hazard, from left to right."""


@dataclass(frozen=True)
class HazardField:
    """A field whose two halves give the tanks the same places and the same dangers.

    A replay makes its field again, so what a released one makes never changes.
    """

    name: str
    label: str
    hint: str
    """Its trick, in one line."""
    build: Callable[[GroundBuilder, int], Work[Layout]]
    """Paints it for a number of tanks."""
    styles: tuple[GroundStyle, ...]
    tide: Tide | None = None

    def make(self, seed: int, tanks: int) -> Work[tuple[Ground, Layout]]:
        builder = GroundBuilder(DEFAULT_SIZE, seed)
        layout = yield from self.build(builder, tanks)
        yield from bury_objects(builder, 80)
        return builder.to_ground(self.label, builder.rng("style").pick(self.styles)), layout
