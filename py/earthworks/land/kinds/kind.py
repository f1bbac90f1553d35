"""One row of a table of kinds."""

from typing import NamedTuple

from earthworks.core.colour import Colour
from earthworks.land.kinds.art import Art
from earthworks.land.kinds.natural import GRASS, WATER
from earthworks.land.properties import Properties

MOST_KINDS = 64
LONGEST_KIND_NAME = 40
HIGHEST_COST = 99


class WangColour(NamedTuple):
    """One of Tiled's terrains, and the layer on which its tiles are laid."""

    first: int
    """The first gid of its tileset."""
    wang_set: int
    colour: int
    """Counted from 1."""
    layer: int


class Kind(NamedTuple):
    """What some cells are: how they look, and what they mean to a game."""

    number: int
    """Its value in `Land.paint`, from 1 to 64. It never changes."""
    name: str
    look: str = "plain"
    """How it is drawn if it has no art. An unknown look is drawn as `plain`."""
    colour: Colour | None = None
    """Without one, the theme decides. The natural kinds' colours are always in the style."""
    art: Art | None = None
    decorations: str = ""
    """The habitat whose decorations are scattered on it, if any."""
    solid: bool = False
    cost: float = 1
    """How much it takes to cross a cell."""
    acts_as: int = GRASS
    """The natural kind that stands for it where only those exist: as topsoil, in a map code, as water."""
    over_water: str = ""
    """The built-in kind that is painted in its place on water."""
    steeper_than: float = 0
    """If not 0, unpainted land with more rise than this over its run is of this kind."""
    properties: Properties = ()
    wang: WangColour | None = None
    """The terrain of a map from Tiled that painting this kind lays."""

    @property
    def wet(self) -> bool:
        return self.acts_as == WATER
