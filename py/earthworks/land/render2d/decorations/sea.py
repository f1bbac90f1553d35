"""The decorations of the sea, by the coast and far out."""

from earthworks.core.colour import WHITE, mix, rgb
from earthworks.core.raster import Drawing, ShapeFill
from earthworks.core.shapes import Clipped, Disc, Line, Oval, Shape
from earthworks.land.render2d.decorations import water
from earthworks.land.render2d.decorations.forms import Blade, Facet, Slab, dome
from earthworks.land.render2d.decorations.habitat import Decoration, Habitat
from earthworks.land.render2d.decorations.parts import seasonal
from earthworks.land.render2d.decorations.tones import BARK, CREAM, DARK, RED, TIMBER, shaded
from earthworks.land.themes import LandStyle

_WHALE = rgb("#3b5590")


def _glints(style: LandStyle) -> Drawing:
    return [
        ShapeFill(WHITE, [Line((-14, -4), (3, -4), 1.9), Line((-4, 4), (8, 4), 1.9), Disc(14, 4, 1.9)], 0.4)
    ]


def _trough(style: LandStyle) -> Drawing:
    return [ShapeFill(water.DEPTHS, water.swell(0, -1, 17), 0.2)]


def _boat(style: LandStyle) -> Drawing:
    hull = Clipped(Oval(0, -1, 20, 13), Slab(-21, 1, 21, 10))
    return [
        water.wake(22, 9),
        ShapeFill(BARK, [Line((-1, 2), (-1, -38), 1.2), hull]),
        ShapeFill(TIMBER, [Line((-19, 1.5), (19, 1.5), 1.6)]),
        ShapeFill(WHITE, [Clipped(Oval(-2, -1, 21, 36), Slab(1, -38, 20, -3))]),
        ShapeFill(mix(CREAM, TIMBER, 0.15), [Facet([(-3, -31), (-3, -3), (-19, -3)])]),
        ShapeFill(
            RED,
            [Clipped(Oval(-2, -1, 21, 36), Slab(1, -16, 20, -10)), Facet([(-1, -43), (-1, -36), (-11, -39)])],
        ),
    ]


def _whale(style: LandStyle) -> Drawing:
    tail: list[Shape] = [
        Line((9, 5), (19, -3), 4.6, 2.2),
        Blade((19, -2), (11, -11), 2.6, 5.4),
        Blade((19, -2), (28, -9), 2.6, 5.4),
    ]
    spout: list[Shape] = [
        Line((-8, -12), (-8, -21), 1, 1.8),
        Blade((-8, -18), (-19, -22), -5, 3.6),
        Blade((-8, -18), (3, -23), 5, 3.6),
    ]
    return [
        water.wake(25, 7),
        ShapeFill(_WHALE, [dome(-5, 8, 18, 19), *tail]),
        ShapeFill(mix(_WHALE, WHITE, 0.25), [Oval(-13, -6, 5, 1.8, -35)]),
        ShapeFill(water.ICE_SHADE, [Clipped(Oval(-17, 8, 13, 5), dome(-5, 8, 18, 19))]),
        ShapeFill(WHITE, [*spout, Disc(-6, 0, 2.3)], 0.9),
        ShapeFill(DARK, [Disc(-6.5, 0, 1.4)]),
    ]


def _gulls(style: LandStyle) -> Drawing:
    birds = ((-5, -12, 12), (9, -1, 8))
    wings = [
        Blade((x, y), (x + side * span, y - 3), side * span * 0.34, span * 0.27)
        for x, y, span in birds
        for side in (-1, 1)
    ]
    return [
        ShapeFill(water.DEPTHS, [Oval(x + 2, y + 16, span * 0.6, 1.6) for x, y, span in birds], 0.18),
        ShapeFill(WHITE, [*wings, *(Disc(x, y - 0.4, span / 7) for x, y, span in birds)]),
    ]


def _iceberg(style: LandStyle) -> Drawing:
    return [
        water.wake(21, 8),
        ShapeFill(
            shaded(water.ICE_SHADE, 0.08),
            [Facet([(-4, -22), (5, -14), (12, 9), (-10, 10)]), Facet([(11, -9), (18, 7), (4, 10)])],
        ),
        ShapeFill(
            WHITE,
            [Facet([(-4, -22), (0, -4), (-4, 10), (-17, 7), (-12, -9)]), Facet([(11, -9), (10, 9), (4, 6)])],
        ),
    ]


SHALLOWS = Habitat(
    13,
    (
        Decoration("wave", 34, water.wave),
        Decoration("wavelets", 24, water.wavelets),
        Decoration("glints", 20, seasonal(_glints, winter=water.floe)),
        Decoration("fish", 8, water.fish),
        Decoration("sea rock", 5, water.rock),
    ),
    ("wavelets", 0.56, 1.15),
)
DEEP = Habitat(
    10,
    (
        Decoration("wave", 60, water.wave),
        Decoration("wavelets", 70, water.wavelets),
        Decoration("trough", 60, _trough),
        Decoration("gulls", 5, seasonal(_gulls, winter=_iceberg)),
        Decoration("boat", 2, _boat),
        Decoration("whale", 1, _whale),
    ),
)
