"""The decorations of swamp."""

from earthworks.core.colour import WHITE, Colour, mix, rgb
from earthworks.core.raster import Drawing, ShapeFill, placed
from earthworks.core.shapes import Disc, Line, Oval
from earthworks.land.render2d.decorations import freshwater, water
from earthworks.land.render2d.decorations.forms import Blade, dome
from earthworks.land.render2d.decorations.habitat import Decoration, Habitat
from earthworks.land.render2d.decorations.parts import discs, seasonal, tuft
from earthworks.land.render2d.decorations.tones import BARK, CREAM, DARK, SNOW_CAP, TIMBER, shaded, sunlit
from earthworks.land.themes import LandStyle

_MOSS, _MUD, _FROG = rgb("#93b85c"), rgb("#3c5440"), rgb("#b4e04e")


def _moss(style: LandStyle) -> Colour:
    return SNOW_CAP if style.season.frozen else mix(_MOSS, style.season.leaves[0], 0.2)


def _mound(style: LandStyle, y: float) -> Drawing:
    return [
        ShapeFill(_MUD, [Oval(-3, y + 2, 15, 6.5), Oval(8, y + 5, 11, 5)], 0.7),
        ShapeFill(_moss(style), [Oval(-3, y - 0.5, 14, 6.4), Oval(8, y + 3, 10, 4.6)]),
    ]


def _sedge(style: LandStyle) -> Drawing:
    blades = TIMBER if style.season.frozen else _moss(style)
    return [*_mound(style, 4), tuft(shaded(blades, 0.4), -4, 5, 24), tuft(shaded(blades, 0.24), 8, 9, 15)]


def _dead_tree(style: LandStyle) -> Drawing:
    bark = mix(BARK, DARK, 0.35)
    boughs = [
        Line((0, 8), (-3, -14), 5.4, 3.8),
        Line((-3, -14), (4, -32), 3.8, 2.4),
        Line((4, -32), (1, -46), 2.4, 0.9),
        Line((-3, -13), (-16, -24), 2.8, 1.8),
        Line((-16, -24), (-19, -36), 1.8, 0.7),
        Line((2, -26), (16, -31), 2.2, 1.5),
        Line((16, -31), (22, -40), 1.5, 0.7),
        Line((0, 5), (-10, 11), 3.4, 1.4),
        Line((0, 5), (10, 12), 3.4, 1.4),
    ]
    hanging = [
        Line((x, y), (x, y + drop), 2.2, 0.8)
        for x, y, drop in ((-15, -23, 13), (-11, -19, 8), (11, -29, 9), (15, -30, 14))
    ]
    return [
        *_mound(style, 9),
        ShapeFill(bark, boughs),
        ShapeFill(
            mix(bark, TIMBER, 0.35),
            [Line((-2.4, 6), (-4.6, -12), 1.6, 1.1), Line((-3, -17), (2, -30), 1, 0.7)],
        ),
        ShapeFill(sunlit(_moss(style), 0.15), hanging),
    ]


def _sunken_log(style: LandStyle) -> Drawing:
    return [
        ShapeFill(WHITE, [water.ring(0, 5, 21, 1.4)], 0.3),
        ShapeFill(shaded(BARK, 0.15), [Line((-13, 4), (12, -1), 4, 5.6), Line((-2, 0), (-6, -9), 2, 1.3)]),
        ShapeFill(TIMBER, [Oval(13.5, -1.2, 3.6, 5.2, -10)]),
        ShapeFill(BARK, [Oval(13.7, -1.2, 1.5, 2.4, -10)]),
        ShapeFill(_moss(style), [Line((-12, 1.4), (-7, 0.6), 1.8), Line((0, -2), (7, -4), 2.2)]),
    ]


def _marsh_gas(style: LandStyle) -> Drawing:
    return [
        ShapeFill(WHITE, [water.ring(-3, 3, 11, 1.4)], 0.3),
        ShapeFill(CREAM, [dome(-3, 3.5, 5.4, 6.5), dome(11, -3, 3, 3.6), dome(9, 10, 2.2, 2.6)], 0.4),
        ShapeFill(WHITE, [Disc(-5, -0.4, 1.2)], 0.8),
    ]


def _frog(style: LandStyle) -> Drawing:
    return [
        *placed(freshwater.lily_pads(style), 6, 8, 1.3),
        ShapeFill(shaded(_FROG, 0.3), [Oval(-6.5, 3, 3, 4, -25), Oval(6.5, 3, 3, 4, 25)]),
        ShapeFill(_FROG, [Oval(0, 0, 6.6, 6.4), *discs((-3.8, -6, 3), (3.8, -6, 3))]),
        ShapeFill(CREAM, [Oval(0, 3, 3.8, 3), *discs((-3.8, -6.2, 1.9), (3.8, -6.2, 1.9))]),
        ShapeFill(DARK, [Blade((-3.6, -2.4), (3.6, -2.4), -1.6, 1), *discs((-3.6, -6.2, 1), (3.6, -6.2, 1))]),
    ]


HABITAT = Habitat(
    52,
    (
        Decoration("sedge", 20, _sedge),
        *freshwater.HABITAT.reweighted({"reeds": 18, "lily pads": 8}),
        Decoration("marsh gas", 8, _marsh_gas),
        Decoration("dead tree", 7, _dead_tree),
        Decoration("sunken log", 4, _sunken_log),
        Decoration("frog", 2, seasonal(_frog, winter=_sedge)),
    ),
    ("sedge", 0.6, 1.1),
)
