"""The decorations of bare ground: dirt, rock, cliffs and lava.

Their kinds may have any colour, so shade and light on the ground are translucent.
"""

from functools import partial

from earthworks.core.colour import WHITE, mix, rgb
from earthworks.core.raster import Drawing, ShapeFill, placed
from earthworks.core.shapes import Disc, Line, Oval, Polygon, Shape
from earthworks.land.kinds.natural import GRASS
from earthworks.land.render2d.decorations.forms import Blade, Facet, dome
from earthworks.land.render2d.decorations.habitat import Decoration, Habitat
from earthworks.land.render2d.decorations.parts import boulder, discs, pebbles, shadow, tuft
from earthworks.land.render2d.decorations.tones import BARK, CREAM, DARK, SNOW_CAP, TIMBER, shaded
from earthworks.land.render2d.decorations.trees import fir
from earthworks.land.render2d.decorations.water import ring
from earthworks.land.themes import LandStyle

_SOIL, _PUDDLE, _AMETHYST = rgb("#5a3020"), rgb("#8fcfe6"), rgb("#a884ee")
_BASALT, _CINDER, _EMBER, _HOT = rgb("#40262f"), rgb("#74505a"), rgb("#e03a1e"), rgb("#ffe76a")


def _weed(style: LandStyle) -> ShapeFill:
    return tuft(TIMBER if style.season.frozen else shaded(style.colour(GRASS), 0.22), 0, 8, 19)


def _weeds(style: LandStyle) -> Drawing:
    return [_weed(style), *placed([_weed(style)], 13, 8, 0.6)]


def _gravel(style: LandStyle) -> Drawing:
    stone = mix(style.season.stone, WHITE, 0.25)
    return pebbles(stone, [(-8, -2, 5.6), (6, 5, 4), (9, -6, 2.6), (-4, 9, 2.4)])


def _dry_cracks(style: LandStyle) -> Drawing:
    ends = (
        ((-1, 0), (-9, -5)),
        ((-9, -5), (-18, -3)),
        ((-1, 0), (7, -3)),
        ((7, -3), (16, -9)),
        ((-1, 0), (2, 7)),
        ((2, 7), (11, 10)),
    )
    lines = [
        Line(*each, 0.9 if number % 2 else 1.3, 0.3 if number % 2 else 0.9)
        for number, each in enumerate(ends)
    ]
    return [ShapeFill(_SOIL, lines, 0.36)]


def _puddle(style: LandStyle) -> Drawing:
    water = mix(_PUDDLE, WHITE, 0.55) if style.season.frozen else _PUDDLE
    return [
        ShapeFill(_SOIL, [Oval(-3, -0.5, 16, 8.5), Oval(7, 4.5, 13, 7)], 0.3),
        ShapeFill(water, [Oval(-3, 0.5, 13, 5.6), Oval(7, 5, 10, 4.4)]),
        ShapeFill(WHITE, [Line((-9, 0), (-2, 0), 0.9), Line((5, 5), (10, 5), 0.8)], 0.8),
    ]


def _molehill(style: LandStyle) -> Drawing:
    top = SNOW_CAP if style.season.frozen else mix(BARK, TIMBER, 0.4)
    return [
        shadow(15, 7),
        ShapeFill(
            mix(BARK, TIMBER, 0.12),
            [dome(0, 6, 13, 13), Oval(0, 6, 13, 3.4), Disc(16, 8, 2), Disc(-16, 6, 1.6)],
        ),
        ShapeFill(top, discs((-3, -2, 5), (-7, 2, 3.6), (2, -3.5, 3.4))),
    ]


def _boulders(style: LandStyle) -> Drawing:
    return [shadow(27, 11), *boulder(style, -5, 10, 21), *boulder(style, 16, 15, 10)]


def _crag(style: LandStyle) -> Drawing:
    stone, drawing = style.season.stone, [shadow(26, 12)]
    for x, foot, half, tall in ((3, 11, 15, 46), (-14, 15, 11, 25), (18, 16, 8, 15)):
        left, right, top = x - half, x + half, foot - tall
        ridge, shoulder = x + half * 0.1, top + half * 0.3
        body = [
            (left, foot - 2),
            (x - half * 0.55, shoulder),
            (x + half * 0.4, top),
            (right, foot - 2),
            (ridge, foot),
        ]
        lit = [(left - 0.6, foot - 2), (x - half * 0.6, shoulder), (ridge, shoulder + 2), (ridge + 1, foot)]
        summit = [(x - half * 0.52, shoulder), (x + half * 0.36, top), (ridge + 1, shoulder + 2)]
        drawing += [
            ShapeFill(shaded(stone, 0.36), [Polygon(body, 1)]),
            ShapeFill(shaded(stone, 0.08), [Facet(lit)]),
            ShapeFill(SNOW_CAP if style.season.frozen else mix(stone, WHITE, 0.5), [Polygon(summit, 1.2)]),
        ]
    return drawing


def _crystals(style: LandStyle) -> Drawing:
    drawing = [shadow(15, 9)]
    for x, lean, tall, half in ((-5, -9, 17, 4), (6, 8, 20, 4.4), (0, -1, 30, 5.4)):
        tip, waist, middle = (x + lean, 9 - tall), 9 - tall * 0.72, x + lean * 0.72
        lit = [(x - half * 0.7, 9), (middle - half, waist), tip]
        drawing += [
            ShapeFill(shaded(_AMETHYST, 0.25), [Facet([*lit, (middle + half, waist), (x + half * 0.7, 9)])]),
            ShapeFill(mix(_AMETHYST, WHITE, 0.4), [Facet([*lit, (x, 9)])]),
        ]
    return [*drawing, *pebbles(style.season.stone, [(-7, 10, 4.6), (5, 11, 4)])]


def _lichen(style: LandStyle) -> Drawing:
    colour = SNOW_CAP if style.season.frozen else mix(style.colour(GRASS), style.season.stone, 0.25)
    return [
        ShapeFill(
            colour,
            [Oval(-5, -1, 9, 5), Oval(3, 3, 8, 4.4), Oval(14, -3, 3.2, 2), Oval(-13, 8, 2.6, 1.7)],
            0.8,
        )
    ]


def _floating_crust(style: LandStyle, plates: tuple[tuple[tuple[float, float], ...], ...]) -> Drawing:
    def shapes(drop: float, rounding: float) -> list[Shape]:
        return [Polygon([(x, y + drop) for x, y in plate], rounding) for plate in plates]

    return [
        ShapeFill(_EMBER, shapes(1.4, 5), 0.7),
        ShapeFill(_BASALT, shapes(2, 1.8)),
        ShapeFill(_CINDER, shapes(-0.4, 1)),
    ]


def _lava_bubble(style: LandStyle) -> Drawing:
    return [
        ShapeFill(_HOT, [ring(0, 4, 15, 1.8)], 0.7),
        ShapeFill(_EMBER, [Oval(0, 4, 9, 3.4)], 0.8),
        ShapeFill(rgb("#ffb238"), [dome(0, 3.5, 7.5, 9.5), Oval(0, 3.5, 7.5, 2.2)]),
        ShapeFill(_HOT, [Oval(-1.6, -1, 4, 3.6), *discs((11, -9, 1.7), (-9, -12, 1.3), (4, -15, 1))]),
        ShapeFill(CREAM, [Disc(-2.8, -2.4, 1.4)]),
    ]


def _lava_swirl(style: LandStyle) -> Drawing:
    return [ShapeFill(_HOT, [Blade((-18, -1), (6, -3), 6, 3.6), Blade((-4, 6), (18, 4), -5, 3)], 0.75)]


def _ledge_shrub(style: LandStyle) -> Drawing:
    green = SNOW_CAP if style.season.frozen else style.colour(GRASS)
    return [
        ShapeFill(DARK, [Oval(1, 6, 12, 4)], 0.25),
        ShapeFill(
            shaded(green, 0.36),
            [
                *discs((-7, 1, 5), (0, 1, 6), (7, 2, 4.4)),
                Line((-3, 4), (-3, 13), 1.8, 1),
                Line((4, 4), (4, 9), 1.6, 1),
            ],
        ),
        ShapeFill(shaded(green, 0.08), discs((-7, -1, 4), (-0.5, -2, 5), (6, 0.4, 3.2))),
    ]


def _nest(style: LandStyle) -> Drawing:
    twigs = [Line((-12, 1), (2, 7), 0.8), Line((12, 0), (0, 6), 0.8), Line((-7, 6), (10, 4), 0.8)]
    return [
        ShapeFill(DARK, [Oval(1, 7, 11, 4)], 0.25),
        ShapeFill(BARK, [Oval(0, 2, 10.5, 6)]),
        ShapeFill(
            SNOW_CAP if style.season.frozen else CREAM, [Oval(-3, -2, 3, 3.8, -15), Oval(3, -1.6, 3, 3.6, 20)]
        ),
        ShapeFill(TIMBER, [Blade((-11, 0), (11, 0), -5.5, 3.6), *twigs]),
    ]


def _vent(style: LandStyle) -> Drawing:
    return [
        ShapeFill(_EMBER, [Oval(0, 7, 18, 6.5)], 0.7),
        ShapeFill(_BASALT, [Polygon([(-13, 7), (-5, -9), (5, -9), (13, 7), (0, 10)], 1.2)]),
        ShapeFill(_CINDER, [Facet([(-13, 7), (-5.5, -9), (1, -9), (-1, 10)])]),
        ShapeFill(_HOT, [Oval(0, -9, 4.6, 1.9), Line((1, -8), (3, 0), 1.3, 0.7)]),
        ShapeFill(CREAM, discs((1, -17, 3), (5, -23, 4.2), (1, -28, 5)), 0.55),
    ]


_RAFT = (((-14, -2), (-8, -8), (1, -7), (-1, 3), (-9, 4)), ((7, -5), (14, -2), (13, 4), (5, 4)))
_CHIPS = (((-9, -3), (-3, -5), (0, 0), (-6, 2)), ((7, 6), (10, 5), (10, 8)))
_GRAVEL, _WEEDS = Decoration("gravel", 10, _gravel), Decoration("weeds", 10, _weeds)
_CRYSTALS = Decoration("crystals", 1, _crystals)

DIRT = Habitat(
    24,
    (
        _GRAVEL,
        _WEEDS,
        Decoration("dry cracks", 12, _dry_cracks),
        Decoration("puddle", 3, _puddle),
        Decoration("molehill", 2, _molehill),
    ),
    ("gravel", 0.56, 1.15),
)
ROCK = Habitat(
    30,
    (
        _GRAVEL,
        _WEEDS._replace(weight=5),
        Decoration("lichen", 9, _lichen),
        Decoration("boulders", 12, _boulders),
        Decoration("crag", 7, _crag),
        _CRYSTALS,
    ),
    ("boulders", 0.6, 0.9),
)
CLIFF = Habitat(
    13,
    (
        Decoration("ledge shrub", 24, _ledge_shrub),
        _WEEDS,
        _CRYSTALS,
        Decoration("nest", 2, _nest),
        Decoration("dwarf fir", 7, partial(fir, tone=1, size=0.5)),
    ),
)
LAVA = Habitat(
    42,
    (
        Decoration("lava swirl", 8, _lava_swirl),
        Decoration("lava bubble", 5, _lava_bubble),
        Decoration("lava crust", 5, partial(_floating_crust, plates=_RAFT)),
        Decoration("vent", 1, _vent),
        Decoration("cinders", 6, partial(_floating_crust, plates=_CHIPS)),
    ),
    ("lava crust", 0.54, 1.1),
)
