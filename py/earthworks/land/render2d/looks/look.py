"""The types that declare how a kind is drawn. Lengths are in cells."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from earthworks.core.colour import Colour, mix
from earthworks.core.raster import Drawing
from earthworks.land.themes import Theme

Texture = Callable[[Colour, Theme, int], Drawing]
"""Draws over one tile of a kind's colour, `CELL` units wide, in a season and a variant.

What crosses a side comes back at the other, so it must be the same in every variant.
"""


class Tone(NamedTuple):
    """A kind's own colour, mixed with a share of another."""

    colour: Colour
    share: float

    def of(self, own: Colour) -> Colour:
        return mix(own, self.colour, self.share)


class Edge(NamedTuple):
    """The line along which a kind meets lower ones."""

    bumps: int = 3
    """How many scallops there are to a cell."""
    bumpiness: float = 0
    phase: int = 0
    """The variant that it starts from, so that neighbouring edges do not run in step."""
    meander: float = 1
    corners: Literal["round", "bevelled"] = "round"
    """Bevelled corners make a straight line of a diagonal."""
    squareness: float = 0
    """How far its corners are made square, from 0 to 1."""
    overlap: float = 0.02
    """How far it reaches past its cells."""
    network: str = ""
    """Cells of the same network join where only their corners touch."""


class Raised(NamedTuple):
    """A kind that stands above its neighbours, with a lit rim, a side towards the south and a shadow."""

    thickness: float
    side: Tone
    shadow: float = 0.2
    rim: float = 0.06
    gloom: float = 0
    """How much darker it grows towards the south, if its whole surface is a face."""


class Upright(NamedTuple):
    """A kind that is built up from its cells, with a top and a face. Its corners must be square."""

    height: float
    overhang: float
    """How far its top hides the cell to the north."""
    side: Tone
    face: Texture


class Band(NamedTuple):
    """A colour that covers a kind from some depth inside its edge."""

    depth: float
    tone: Tone
    drop: float = 0
    """How much further in it starts on the north, or on the south if negative."""


class Laid(NamedTuple):
    """A kind that is level with its neighbours, and has a bank only towards a liquid."""

    border: tuple[Band, ...]
    """From the outside in."""
    margin: float
    """The depth at which its surface begins."""
    side: Tone


class Crust(NamedTuple):
    """What floats along a shore: plates that shrink away from it, or one sheet with a lobed edge."""

    reach: float
    tone: Tone
    lit: Tone
    pieces: int
    """How many plates or lobes there are to a cell."""
    cracked: bool = False


class Liquid(NamedTuple):
    """A kind that has a shore wherever it meets another, lower or higher."""

    stain: Colour
    """What it leaves on lower kinds."""
    shallows: Tone
    foam: Tone
    shallows_width: float = 0.36
    foam_width: float = 0.08
    ripple: float = 0
    """The opacity of a line that follows the shore."""
    crust: Crust | None = None
    glow: float = 0
    """How strongly it lights the kinds around it."""


class Deck(NamedTuple):
    """A kind that is carried over water, with planks across its direction and rails along it."""

    rail: Tone


class Look(NamedTuple):
    """All that the drawing code knows about a kind, but for its colour."""

    edge: Edge
    relief: Raised | Upright | Laid | Liquid | Deck
    surface: Texture | None = None
    setting: str = ""
    """If it is best known as a line, the look that it crosses on a swatch."""
