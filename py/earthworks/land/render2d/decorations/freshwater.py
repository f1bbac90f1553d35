"""The decorations of rivers and lakes. A river may be one cell wide, so everything here is small."""

from earthworks.core.colour import WHITE, Colour, mix, rgb
from earthworks.core.raster import Drawing, ShapeFill
from earthworks.core.shapes import Disc, Line, Oval
from earthworks.land.render2d.decorations import water
from earthworks.land.render2d.decorations.forms import Blade, Without
from earthworks.land.render2d.decorations.habitat import Decoration, Habitat
from earthworks.land.render2d.decorations.parts import seasonal
from earthworks.land.render2d.decorations.tones import BARK, DARK, ORANGE, SNOW_SHADE, TIMBER, shaded, sunlit
from earthworks.land.themes import LandStyle

_LILY = rgb("#ffa9c8")


def _green(style: LandStyle) -> Colour:
    season = style.season
    return TIMBER if season.frozen else mix(season.needles[1], season.leaves[2], 0.35)


def _reeds(style: LandStyle) -> Drawing:
    green = _green(style)
    return [
        ShapeFill(WHITE, [water.ring(0, 8, 12, 1.7)], 0.5),
        ShapeFill(shaded(green), [Line((-2, 8), (-5, -22), 1.2, 0.8), Line((3, 8), (6, -16), 1.2, 0.8)]),
        ShapeFill(
            green,
            [
                Blade((-3, 10), (-14, -9), -4, 4.2),
                Blade((3, 10), (15, -5), 4, 4.2),
                Blade((0, 10), (1, -12), 2, 3.8),
            ],
        ),
        ShapeFill(BARK, [Line((-4, -11), (-4.7, -18), 2.6), Line((5, -6), (5.7, -12), 2.4)]),
    ]


def lily_pads(style: LandStyle) -> Drawing:
    pads = ((-5, -2, 10), (9, 7, 6.5))
    return [
        ShapeFill(water.DEPTHS, [Oval(x + 0.5, y + 1.8, size, size * 0.66) for x, y, size in pads], 0.2),
        ShapeFill(
            sunlit(_green(style), 0.1),
            [
                Without(Oval(x, y, size, size * 0.66), Line((x, y), (x - size, y + size * 0.6), 0, size / 3))
                for x, y, size in pads
            ],
        ),
    ]


def _water_lily(style: LandStyle) -> Drawing:
    return [
        *lily_pads(style),
        ShapeFill(_LILY, [Blade((-3, -2), (-3 + x, y), 2.6, 5.2) for x, y in ((-9, -7), (9, -7), (0, -14))]),
        ShapeFill(mix(_LILY, WHITE, 0.7), [Blade((-3, -1), (-3 + x, -11), 2.4, 4.8) for x in (-5, 5)]),
        ShapeFill(ORANGE, [Disc(-3, -4, 1.7)]),
    ]


def _duck(style: LandStyle) -> Drawing:
    return [
        ShapeFill(WHITE, [water.ring(1, 6, 16, 1.7)], 0.5),
        ShapeFill(ORANGE, [Line((-9, -7), (-14, -6), 2, 1.4)]),
        ShapeFill(
            WHITE,
            [
                Oval(1, 2.5, 10, 6),
                Line((7, 2), (13, -3), 3.6, 1),
                Line((-5, 0), (-6, -7), 3),
                Disc(-6, -8, 4.8),
            ],
        ),
        ShapeFill(SNOW_SHADE, [Blade((-2, 1.5), (9, 0.5), -3.8, 5)]),
        ShapeFill(DARK, [Disc(-7.4, -9, 1)]),
    ]


HABITAT = Habitat(
    20,
    (
        Decoration("ripples", 22, water.ripples),
        Decoration("wavelets", 26, water.wavelets),
        Decoration("reeds", 14, _reeds),
        Decoration("lily pads", 14, seasonal(lily_pads, winter=water.floe)),
        Decoration("water lily", 7, seasonal(_water_lily, winter=water.floe)),
        Decoration("fish", 6, water.fish),
        Decoration("duck", 4, _duck),
    ),
)
