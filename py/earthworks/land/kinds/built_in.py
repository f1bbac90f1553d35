"""The kinds that every Land can be painted with, from the lowest rank up.

A new one is a row here. It may share the look of another, in a colour of its own.
"""

from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import FOREST, GRASS, SAND, SNOW, WATER

# A kind that is not natural gets its number when a table takes it in.
BUILT_IN = {
    kind.name: kind
    for kind in (
        Kind(SAND, "sand", "sand", decorations="sand", acts_as=SAND),
        Kind(0, "dirt", "dirt", decorations="dirt", acts_as=SAND),
        Kind(WATER, "water", "water", decorations="shallows", solid=True, acts_as=WATER),
        Kind(0, "lava", "lava", decorations="lava", solid=True, acts_as=SAND),
        Kind(0, "swamp", "swamp", decorations="swamp", cost=3),
        Kind(GRASS, "grass", "grass", decorations="grass"),
        Kind(0, "farmland", "farmland", decorations="farmland", cost=1.5),
        Kind(FOREST, "forest", "forest", decorations="forest", cost=2, acts_as=FOREST),
        Kind(0, "rock", "rock", decorations="rock", cost=2, acts_as=SAND),
        Kind(SNOW, "snow", "snow", decorations="snow", cost=2, acts_as=SNOW),
        Kind(0, "cliff", "cliff", decorations="cliff", solid=True, acts_as=SAND),
        Kind(0, "road", "road", cost=0.5, acts_as=SAND, over_water="bridge"),
        Kind(0, "bridge", "bridge", cost=0.5, acts_as=SAND),
        Kind(0, "paving", "paving", cost=0.5, acts_as=SAND, over_water="bridge"),
        Kind(0, "wall", "wall", solid=True, acts_as=SAND),
    )
}


def built_in_name(kind: Kind) -> str:
    """Name the built-in kind that a kind is a copy of, even if it has been renamed, or return ""."""
    for row in BUILT_IN.values():
        same_colour = row.colour and row.colour == kind.colour
        if row.look == kind.look and (row.name == kind.name.casefold() or same_colour):
            return row.name
    return kind.look if kind.look in BUILT_IN else ""
