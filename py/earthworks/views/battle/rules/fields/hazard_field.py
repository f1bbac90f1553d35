"""What it takes to declare a field that is built round a hazard."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from earthworks.core.errors import NewerError
from earthworks.core.rect import Point
from earthworks.core.work import Work
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.buried_objects import bury_objects
from earthworks.ground.model import DEFAULT_SIZE, Ground
from earthworks.ground.themes import GroundStyle
from earthworks.views.battle.rules.fields.rising_water import Tide

_FEWEST_IN_A_CROWD = 5


class Tanks(NamedTuple):
    """The tanks that a field is made for."""

    number: int
    close: bool
    """Whether they stand close together, to leave room for the ridge or the hollow that the hazard needs."""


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
    build: Callable[[GroundBuilder, Tanks], Work[Layout]]
    """Paints it for some tanks."""
    styles: tuple[GroundStyle, ...]
    tide: Tide | None = None
    version: int = 2
    """The latest. In version 1, a crowd spreads over the whole field."""

    def make(self, seed: int, tanks: int, version: int | None = None) -> Work[tuple[Ground, Layout]]:
        if (version := version or self.version) > self.version:
            raise NewerError(f"it needs a field from a newer Earthworks: {self.name!r}, version {version}.")
        builder = GroundBuilder(DEFAULT_SIZE, seed)
        layout = yield from self.build(builder, Tanks(tanks, version > 1 and tanks >= _FEWEST_IN_A_CROWD))
        yield from bury_objects(builder, 80)
        return builder.to_ground(self.label, builder.rng("style").pick(self.styles)), layout
