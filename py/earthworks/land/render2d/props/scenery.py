"""The decorations as props, under their own names."""

from functools import partial

from earthworks.core.raster import Drawing, placed
from earthworks.land.render2d.decorations import NAMED, Decoration
from earthworks.land.render2d.props.prop import Outline, Prop, base
from earthworks.land.themes import LandStyle

FOOT = 12
"""How far below the origin of its drawing a decoration meets the ground."""

_TRUNK = base(0.3, 0.24, 0.06)
_SMALL = (0.625, 0.5)
_LOW = base(0.5, 0.25, 0.03)
# The size and footprint of those that block the way. The rest are small, and can be walked over.
_OBSTACLES: dict[str, tuple[tuple[float, float], Outline]] = {
    **dict.fromkeys(("oak", "beech", "tall fir", "palm"), ((1, 1.25), _TRUNK)),
    **dict.fromkeys(("fruit tree", "lone tree", "young fir", "snowy fir"), ((0.875, 1.0625), _TRUNK)),
    **dict.fromkeys(("bush", "thicket", "stones", "stump", "sheep"), (_SMALL, _LOW)),
    **dict.fromkeys(("beach rock", "snowy rock", "sea rock"), (_SMALL, _LOW)),
    **dict.fromkeys(("snowy sapling", "snowman"), ((0.625, 0.75), _TRUNK)),
    **dict.fromkeys(("mountain", "twin peaks"), ((1, 1), base(0.9, 0.4))),
    **dict.fromkeys(("boulders", "crystals", "hayrick", "sunken log"), ((0.75, 0.625), _LOW)),
    **dict.fromkeys(("dead tree", "scarecrow", "dwarf fir"), ((0.75, 0.9375), _TRUNK)),
    "crag": ((0.875, 0.75), base(0.75, 0.3)),
    "birch": ((0.75, 1.25), _TRUNK),
    "cottage": ((0.75, 0.75), base(0.7, 0.35)),
}


def _standing(decoration: Decoration, style: LandStyle) -> Drawing:
    return placed(decoration.draw(style), y=-FOOT)


def _prop(decoration: Decoration) -> Prop:
    size, footprint = _OBSTACLES.get(decoration.name, (_SMALL, _LOW))
    return Prop(
        decoration.name, partial(_standing, decoration), size, footprint, decoration.name in _OBSTACLES
    )


SCENERY = tuple(map(_prop, NAMED.values()))
