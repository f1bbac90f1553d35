"""The decorations of forest: mostly trees, with a few small things in its clearings."""

from functools import partial

from earthworks.core.colour import WHITE
from earthworks.core.raster import Drawing, ShapeFill
from earthworks.core.shapes import Clipped, Line, Oval
from earthworks.land.render2d.decorations.forms import Without, dome
from earthworks.land.render2d.decorations.habitat import Decoration, Habitat
from earthworks.land.render2d.decorations.parts import discs, seasonal, shadow
from earthworks.land.render2d.decorations.snowfield import snowy_rock
from earthworks.land.render2d.decorations.tones import BARK, CREAM, RED, TIMBER, shaded
from earthworks.land.render2d.decorations.trees import bare_tree, beech, birch, bush, fir, fruit_tree, oak
from earthworks.land.themes import LandStyle


def _toadstools(style: LandStyle) -> Drawing:
    return [
        shadow(14, 10),
        ShapeFill(CREAM, [Line((-4, 8), (-4, -3), 3.6, 2.6), Line((10, 10), (10, 4), 2.4, 1.8)]),
        ShapeFill(shaded(RED), [Oval(-4, -3, 11.5, 2.6), Oval(10, 4, 7, 1.7)]),
        ShapeFill(RED, [dome(-4, -3, 11.5, 12), dome(10, 4, 7, 7.5)]),
        ShapeFill(WHITE, discs((-9, -7, 2.1), (-3, -11.3, 1.8), (2, -6.5, 1.7), (8.5, 0.5, 1.5))),
    ]


def _stump(style: LandStyle) -> Drawing:
    body = Clipped(Line((0, -2), (0, 12), 10, 12), Oval(0, 3, 20, 9.5))
    drawing = [
        shadow(16, 10),
        ShapeFill(shaded(BARK, 0.2), [body, Line((7, 6), (15, 11), 3.5, 1.6)]),
        ShapeFill(BARK, [Line((-5, -1), (-5.5, 7), 5), Line((-7, 6), (-15, 10), 3.5, 1.6)]),
    ]
    if style.season.frozen:
        return [*drawing, ShapeFill(WHITE, [Oval(0, -4, 11.5, 6)])]
    ring = Without(Oval(0, -3, 6, 2.9), Oval(0, -3, 4.2, 1.7))
    return [*drawing, ShapeFill(TIMBER, [Oval(0, -3, 10.3, 5.4)]), ShapeFill(BARK, [ring], 0.5)]


HABITAT = Habitat(
    88,
    (
        Decoration("oak", 24, oak),
        Decoration("beech", 18, seasonal(beech, winter=partial(fir, tone=1, size=0.94))),
        Decoration("birch", 9, birch),
        Decoration("fruit tree", 6, seasonal(fruit_tree, winter=bare_tree)),
        Decoration("tall fir", 18, partial(fir, tone=0)),
        Decoration("young fir", 11, partial(fir, tone=1, size=0.8)),
        Decoration("thicket", 3, partial(bush, berries=True)),
        Decoration("toadstools", 2, seasonal(_toadstools, winter=snowy_rock)),
        Decoration("stump", 1, _stump),
    ),
    ("oak", 0.76, 0.78),
)
