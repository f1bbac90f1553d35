"""The decorations of farmland. They are few, since its crops are part of its surface."""

from earthworks.core.colour import mix, rgb
from earthworks.core.raster import Drawing, ShapeFill
from earthworks.core.shapes import Clipped, Disc, Line, Oval
from earthworks.land.render2d.decorations.forms import Blade, Facet, Slab, dome
from earthworks.land.render2d.decorations.habitat import Decoration, Habitat
from earthworks.land.render2d.decorations.parts import discs, shadow
from earthworks.land.render2d.decorations.tones import (
    BARK,
    CREAM,
    DARK,
    ORANGE,
    RED,
    SNOW_CAP,
    shaded,
    sunlit,
)
from earthworks.land.themes import LandStyle

_STRAW, _DENIM = rgb("#f3cd62"), rgb("#4f8fd0")


def _scarecrow(style: LandStyle) -> Drawing:
    straws = [Line((side * 14, -16), (side * 21, y), 1.6, 0.6) for side in (-1, 1) for y in (-19, -15.5, -12)]
    return [
        shadow(11, 12),
        ShapeFill(shaded(BARK), [Line((0, 12), (0, -10), 1.9)]),
        ShapeFill(_STRAW, [*straws, *(Line((x, -3), (x * 1.4, 4), 1.6, 0.6) for x in (-4, 0, 4))]),
        ShapeFill(
            _DENIM,
            [Line((-13, -16), (13, -16), 3.4), Facet([(-5.5, -18), (5.5, -18), (7.5, -1), (-7.5, -1)])],
        ),
        ShapeFill(RED, [Slab(1, -9, 5, -5), Oval(0, -19, 5.4, 2.2)]),
        ShapeFill(CREAM, [Disc(0, -25, 6)]),
        ShapeFill(DARK, discs((-2.2, -24.6, 0.9), (2.2, -24.6, 0.9))),
        ShapeFill(shaded(_STRAW, 0.2), [Oval(0, -29, 11.5, 2.6, -6)]),
        ShapeFill(SNOW_CAP if style.season.frozen else _STRAW, [dome(-0.4, -29.5, 6, 7.5)]),
    ]


def _hayrick(style: LandStyle) -> Drawing:
    body = Clipped(Oval(0, 6, 17, 29), Oval(0, -8, 26, 21))
    top = SNOW_CAP if style.season.frozen else sunlit(_STRAW, 0.6)
    wisps = [Line((x, y), (x * 1.15, y + 5), 0.8) for x, y in ((-10, 1), (-4, 4), (3, 2), (-5, -6), (4, -7))]
    return [
        shadow(20, 11),
        ShapeFill(BARK, [Line((0, -20), (1, -29), 1.3)]),
        ShapeFill(shaded(_STRAW, 0.26), [body]),
        ShapeFill(_STRAW, [Clipped(body, Oval(-5, -4, 15, 22))]),
        ShapeFill(top, [Clipped(body, Oval(-2, -21, 13, 9))]),
        ShapeFill(shaded(_STRAW, 0.3), wisps),
    ]


def _crow(style: LandStyle) -> Drawing:
    return [
        shadow(9, 9),
        ShapeFill(
            ORANGE,
            [Line((-8, -6), (-14, -4.6), 1.8, 0.5), Line((-1, 4), (-1.5, 9), 0.7), Line((2, 4), (2, 9), 0.7)],
        ),
        ShapeFill(DARK, [Oval(0, 0, 7.5, 5, 20), Disc(-6, -6, 4), Line((4, 1), (13, 3), 2.6, 1.2)]),
        ShapeFill(mix(DARK, _DENIM, 0.3), [Blade((-3, -2), (8, 2), -2.6, 4)]),
        ShapeFill(CREAM, [Disc(-7, -6.8, 1)]),
    ]


def _rabbit(style: LandStyle) -> Drawing:
    return [
        shadow(11, 9),
        ShapeFill(shaded(CREAM, 0.25), [Oval(-3, -13, 2, 6, 18), Oval(3, 3, 8.5, 7)]),
        ShapeFill(
            CREAM,
            [Oval(1.5, 1.5, 8, 6.4), Oval(-7, -4, 5.4, 4.6), Oval(-7, -13, 2.2, 6.4, -6), Disc(11, 4, 3)],
        ),
        ShapeFill(RED, [Oval(-7, -13, 0.9, 4, -6), Disc(-12, -3.4, 1)], 0.55),
        ShapeFill(DARK, [Disc(-8.6, -5, 1)]),
    ]


def _basket(style: LandStyle) -> Drawing:
    weave = [Line((-9, y), (9, y), 0.6) for y in (2, 6)]
    return [
        shadow(14, 10),
        ShapeFill(
            SNOW_CAP if style.season.frozen else style.season.fruit,
            discs((-6, -4, 4.4), (6, -4, 4.4), (0, -6.5, 4.6)),
        ),
        ShapeFill(CREAM, discs((-7.4, -5.6, 1.2), (-1, -8.4, 1.2), (5.6, -6, 1.2)), 0.7),
        ShapeFill(_STRAW, [Facet([(-12, -2), (12, -2), (9, 10), (-9, 10)])]),
        ShapeFill(shaded(_STRAW, 0.36), [Line((-11.5, -2), (11.5, -2), 1.7), *weave]),
    ]


HABITAT = Habitat(
    6,
    (
        Decoration("scarecrow", 3, _scarecrow),
        Decoration("hayrick", 3, _hayrick),
        Decoration("crow", 3, _crow),
        Decoration("rabbit", 1, _rabbit),
        Decoration("basket", 2, _basket),
    ),
)
