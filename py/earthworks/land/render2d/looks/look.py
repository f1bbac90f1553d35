"""The types that declare how a kind is drawn. Lengths are in cells."""

from typing import NamedTuple

from earthworks.core.colour import Colour


class Edge(NamedTuple):
    """The line along which a kind meets lower ones."""

    bumps: int
    """How many scallops there are to a cell."""
    bumpiness: float
    phase: int = 0
    """The variant that it starts from, so that neighbouring edges do not run in step."""


class Raised(NamedTuple):
    """A kind that stands above its neighbours, with a lit rim, a side towards the south and a shadow."""

    thickness: float
    side: Colour
    """The colour that the kind's own is mixed with on its side."""


class Liquid(NamedTuple):
    """A kind that has a shore wherever it meets another, lower or higher."""


class Deck(NamedTuple):
    """A kind that is carried over water, and has a direction."""


class Look(NamedTuple):
    """All that the drawing code knows about a kind, but for its colour."""

    edge: Edge
    relief: Raised | Liquid | Deck
    surface: None = None
