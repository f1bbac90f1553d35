"""The decorations of snow, which is mostly found on high ground."""

from functools import partial

from earthworks.core.colour import WHITE, Colour, mix, rgb
from earthworks.core.raster import Drawing, ShapeFill
from earthworks.core.rect import Point
from earthworks.core.shapes import Clipped, Disc, Line, Oval, Shape
from earthworks.land.kinds.natural import SNOW
from earthworks.land.render2d.decorations.forms import Blade, Facet, Slab, dome
from earthworks.land.render2d.decorations.habitat import Decoration, Habitat
from earthworks.land.render2d.decorations.parts import boulder, discs, shadow
from earthworks.land.render2d.decorations.tones import BARK, DARK, ORANGE, RED, SNOW_CAP, SNOW_SHADE, shaded
from earthworks.land.render2d.decorations.trees import fir
from earthworks.land.themes import LandStyle

_BLUE = rgb("#5688cf")
_ICE = rgb("#aee0f7")


def _hollow(style: LandStyle, kind: int = SNOW) -> Colour:
    return mix(style.colour(kind), _BLUE, 0.28)


def drift(style: LandStyle, kind: int = SNOW) -> Drawing:
    return [
        ShapeFill(_hollow(style, kind), [dome(-3, 5, 14, 10), dome(9, 7, 9, 7), Oval(1, 5.5, 17, 2.6)]),
        ShapeFill(mix(style.colour(kind), WHITE, 0.85), [dome(-5, 4.5, 12, 8.6), dome(7.5, 6, 7.5, 5)]),
    ]


def _ridges(style: LandStyle) -> Drawing:
    return [ShapeFill(_hollow(style), [Blade((-17, 0), (8, -2), 5, 3.2), Blade((-3, 9), (17, 8), 3.6, 2.6)])]


def tracks(style: LandStyle, kind: int = SNOW) -> Drawing:
    steps = ((-13, 9), (-5, 8), (-4, 0), (4, -1), (5, -9), (13, -10))
    return [ShapeFill(_hollow(style, kind), [Oval(x, y, 3.2, 2.1, -40) for x, y in steps])]


def _peak(style: LandStyle, x: float, foot: float, half: float, tall: float) -> Drawing:
    rock, tip = mix(style.season.stone, _BLUE, 0.2), foot - tall
    base = Oval(x, foot - tall * 0.45, half * 1.7, tall * 0.52)
    body = Clipped(
        Facet([(x, tip), (x + half * 1.1, foot + tall * 0.1), (x - half * 1.1, foot + tall * 0.1)]), base
    )
    face = Clipped(
        Facet([(x, tip), (x + half * 0.26, foot + tall * 0.1), (x - half * 1.1, foot + tall * 0.1)]), base
    )

    def snow(*points: Point) -> Shape:
        return Facet([(x + across * half, tip + down * tall) for across, down in points])

    return [
        ShapeFill(shaded(rock, 0.3), [body]),
        ShapeFill(rock, [face]),
        ShapeFill(
            mix(SNOW_SHADE, _BLUE, 0.18),
            [snow((0, 0), (0.4, 0.4), (0.3, 0.52), (0.05, 0.38)), snow((0, 0), (0, 0.3), (-0.42, 0.42))],
        ),
        ShapeFill(
            SNOW_CAP,
            [
                snow((0, 0.02), (0.1, 0.42), (-0.04, 0.54), (-0.18, 0.36)),
                snow((0, 0.03), (-0.1, 0.36), (-0.4, 0.5), (-0.35, 0.38)),
            ],
        ),
    ]


def _mountain(style: LandStyle) -> Drawing:
    return [shadow(31, 9), *_peak(style, 1, 11, 34, 64), *boulder(style, -19, 14, 8)]


def _twin_peaks(style: LandStyle) -> Drawing:
    return [shadow(31, 9), *_peak(style, 9, 8, 26, 51), *_peak(style, -13, 13, 21, 35)]


def snowy_rock(style: LandStyle) -> Drawing:
    return [shadow(14, 8), *boulder(style, 0, 9, 13)]


def _ice(style: LandStyle) -> Drawing:
    return [
        ShapeFill(mix(_ICE, _BLUE, 0.3), [Oval(-3, -1, 14, 8), Oval(6, 4, 11, 6.5)]),
        ShapeFill(_ICE, [Oval(-3, 0.2, 13.2, 6.8), Oval(6, 4.8, 10.4, 5.7)]),
        ShapeFill(WHITE, [Line((-8, 3), (-2, -3), 1.2), Line((0, 5), (5, 0), 0.8)], 0.85),
    ]


def _snowman(style: LandStyle) -> Drawing:
    return [
        shadow(15),
        ShapeFill(BARK, [Line((-8, -3), (-20, -12), 1.2), Line((8, -3), (20, -9), 1.2)]),
        ShapeFill(mix(SNOW_SHADE, _BLUE, 0.15), discs((0, 2, 12.5), (0, -15, 9))),
        ShapeFill(WHITE, discs((-1, 1, 10.5), (-0.7, -15.6, 7.4))),
        ShapeFill(RED, [Line((-6.5, -8), (6.5, -8), 2.3), Line((4, -8), (6, 0), 2)]),
        ShapeFill(
            DARK,
            [
                Slab(-5.5, -32, 5.5, -22),
                Line((-8.5, -22), (8.5, -22), 1.3),
                Disc(-3.4, -17, 1.1),
                Disc(2.4, -17, 1.1),
                Disc(-1, 1, 1.3),
            ],
        ),
        ShapeFill(ORANGE, [Line((-1, -14), (-10, -12.6), 1.7, 0.5)]),
    ]


HABITAT = Habitat(
    44,
    (
        Decoration("ridges", 24, _ridges),
        Decoration("drift", 16, drift),
        Decoration("snowy fir", 10, partial(fir, tone=0, size=0.88, snowy=True)),
        Decoration("snowy sapling", 10, partial(fir, tone=1, size=0.62, snowy=True)),
        Decoration("mountain", 14, _mountain),
        Decoration("twin peaks", 13, _twin_peaks),
        Decoration("snowy rock", 5, snowy_rock),
        Decoration("ice", 3, _ice),
        Decoration("tracks", 4, tracks),
        Decoration("snowman", 1, _snowman),
    ),
    ("twin peaks", 0.66, 0.8),
)
