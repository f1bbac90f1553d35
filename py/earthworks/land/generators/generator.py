"""The class with which a generator of Land is declared."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Floats
from earthworks.core.generator import Generator, Origin
from earthworks.core.params import Settings
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.land.climate import Climate
from earthworks.land.generators.grid import LandGrid
from earthworks.land.model import DEFAULT_SIZE, Land, check_size
from earthworks.land.themes import THEMES, LandStyle


class Layers(NamedTuple):
    """The arrays that a generator builds: all of a Land's but its paint."""

    height: Floats
    moisture: Bytes
    water: Array


@dataclass(frozen=True)
class LandGenerator(Generator[Land]):
    """A named way to make a Land from a seed and settings."""

    build: Callable[[LandGrid, Climate, Settings], Work[Layers]]
    climate: Climate
    icon_path: str
    """The outline of its land for a button: an SVG path in a box of 48 by 32, filled even-odd over sea."""
    size: Size = field(default=DEFAULT_SIZE, kw_only=True)
    breadth: float | None = field(default=None, kw_only=True)
    """The side of a square of its area, in metres, if more cells show the same place in more detail."""
    cell_side: float = field(default=50, kw_only=True)
    """The side of a cell in metres, if more cells make a larger place instead."""
    theme: str = field(default=LandStyle.theme, kw_only=True)

    def check_size(self, size: Size) -> None:
        check_size(size)

    def create(self, origin: Origin, size: Size) -> Work[Land]:
        layers = yield from self.build(LandGrid(size, origin.seed), self.climate, origin.settings)
        side = _two_digits(self.breadth / math.sqrt(size[0] * size[1])) if self.breadth else self.cell_side
        return self.assemble(origin, layers, self.climate, side)

    def assemble(self, origin: Origin, layers: Layers, climate: Climate, side: float) -> Land:
        """Make the Land of some generated layers, whose cells are `side` metres square."""
        return Land(
            self.name_for(origin.seed),
            *layers,
            paint=np.zeros(layers.height.shape, np.uint8),
            climate=climate,
            cell_size=(side, side),
            style=LandStyle(self.theme, THEMES[self.theme].colours),
            origin=origin,
        )


def _two_digits(metres: float) -> float:
    return float(f"{metres:.2g}")
