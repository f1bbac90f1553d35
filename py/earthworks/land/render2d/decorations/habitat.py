"""The types that declare decorations, and group them by where they appear."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from earthworks.core.raster import Drawing
from earthworks.land.themes import LandStyle

CELL = 64
"""The width of a cell in a drawing, whose origin is the cell's centre, with y down."""
Design = Callable[[LandStyle], Drawing]
"""Draws something in a style's colours."""


class Decoration(NamedTuple):
    """One small drawing that can stand on a cell."""

    name: str
    weight: int
    """How often it appears, against the others of its habitat."""
    draw: Design


class Habitat(NamedTuple):
    """The decorations of one sort of cell, such as forest or deep sea."""

    cover: int
    """The percentage of its cells that are decorated at the usual density."""
    decorations: tuple[Decoration, ...]
    icon: tuple[str, float, float] | None = None
    """The decoration that stands for it on a swatch, how far down it is, and how large."""

    def reweighted(self, weights: Mapping[str, int]) -> tuple[Decoration, ...]:
        """Return some of its decorations by name, with the weights that they have in another habitat."""
        named = {each.name: each for each in self.decorations}
        return tuple(named[name]._replace(weight=weight) for name, weight in weights.items())
