"""The decorations of sand, whether it is a shore or a desert."""

from functools import partial

from earthworks.core.angles import cos, sin
from earthworks.core.colour import WHITE, mix, rgb
from earthworks.core.raster import Drawing, ShapeFill
from earthworks.core.shapes import Clipped, Disc, Line, Oval, path
from earthworks.land.kinds.natural import SAND
from earthworks.land.render2d.decorations.forms import Blade, Without
from earthworks.land.render2d.decorations.habitat import Decoration, Habitat
from earthworks.land.render2d.decorations.parts import boulder, discs, pebbles, seasonal, shadow, tuft
from earthworks.land.render2d.decorations.snowfield import drift
from earthworks.land.render2d.decorations.tones import BARK, CREAM, DARK, RED, TIMBER, shaded, sunlit
from earthworks.land.themes import LandStyle

_OCHRE = rgb("#b9773a")
_CORAL = rgb("#fb8a66")
_SHELL = rgb("#f5a9a6")
_FRONDS = rgb("#52b552")


def _ripples(style: LandStyle) -> Drawing:
    crests = [Blade((-17, -1), (7, -3), 5, 3.8), Blade((-5, 8), (17, 7), 4.4, 3.4)]
    return [ShapeFill(mix(style.colour(SAND), _OCHRE, 0.3), crests)]


def _grains(style: LandStyle) -> Drawing:
    return pebbles(mix(style.colour(SAND), _OCHRE, 0.2), [(-8, 3, 4.6), (5, -5, 3.2), (8, 7, 2.6)])


def _marram(style: LandStyle) -> Drawing:
    sand = style.colour(SAND)
    return [
        ShapeFill(mix(sand, _OCHRE, 0.2), [Oval(0, 8, 12, 3.5)]),
        tuft(mix(sand, style.season.needles[1], 0.62), 0, 9, 21),
    ]


def _rock(style: LandStyle) -> Drawing:
    return [shadow(15, 8), *boulder(style, 3, 8, 11), *pebbles(style.season.stone, [(-11, 9, 5)])]


def _shell(style: LandStyle) -> Drawing:
    lobes = [Line((0, 7), (x, y), 1.5, 3.8) for x, y in ((-8, -1), (-4.6, -5), (0, -6.5), (4.6, -5), (8, -1))]
    return [
        shadow(10, 7),
        ShapeFill(_SHELL, [*lobes, Line((-3.5, 7.5), (3.5, 7.5), 1.8)]),
        ShapeFill(CREAM, [Line((x * 0.2, 4), (x, y), 0.5, 1.3) for x, y in ((-6, -3.5), (0, -7), (6, -3.5))]),
    ]


def _starfish(style: LandStyle) -> Drawing:
    def arms(y: float) -> list[Line]:
        return [Line((0, y), (11 * sin(turn), y - 10 * cos(turn)), 4.4, 1.7) for turn in range(14, 360, 72)]

    return [
        ShapeFill(shaded(_CORAL, 0.25), arms(1.6)),
        ShapeFill(_CORAL, arms(0)),
        ShapeFill(CREAM, discs((0, 0, 1.4), (1.2, -5, 1), (5.2, -0.4, 1), (-4.6, -2.2, 1))),
    ]


def _crab(style: LandStyle) -> Drawing:
    sides = (-1, 1)
    legs = [
        Line((side * 6, 3), (side * x, y), 1.3) for side in sides for x, y in ((14, 6), (11, 10), (13, -4))
    ]
    claws = [
        Without(Disc(side * 13, -7, 4.6), Line((side * 13, -7), (side * 11, -13), 0.4, 2.4)) for side in sides
    ]
    return [
        shadow(13, 8),
        ShapeFill(shaded(RED, 0.2), legs),
        ShapeFill(RED, [Oval(0, 2, 9.5, 6.5), *claws]),
        ShapeFill(WHITE, [Disc(side * 3.3, -4.5, 2.6) for side in sides]),
        ShapeFill(DARK, [Disc(side * 3.1, -4.5, 1.3) for side in sides]),
    ]


def _driftwood(style: LandStyle) -> Drawing:
    wood = mix(TIMBER, BARK, 0.4)
    return [
        shadow(17, 6),
        ShapeFill(wood, [Line((-13, 4), (14, 0), 4.6, 3.2), Line((1, 1), (8, -9), 2.4, 1.5)]),
        ShapeFill(WHITE if style.season.frozen else TIMBER, [Line((-11, 1.2), (13, -1.6), 2, 1.3)]),
        ShapeFill(mix(TIMBER, CREAM, 0.55), [Oval(-14.5, 4.2, 2.8, 4, -8)]),
    ]


def _palm(style: LandStyle) -> Drawing:
    green, top = mix(_FRONDS, style.season.leaves[0], 0.3), (4, -40)
    behind = [Blade(top, (-20, -19), -8, 9), Blade(top, (26, -18), 8, 9), Blade(top, (8, -63), 5, 8)]
    before = [
        Blade(top, (-27, -36), -10, 9),
        Blade(top, (31, -37), 9, 8),
        Blade(top, (-16, -58), -6, 8.5),
        Blade(top, (26, -56), 6, 8.5),
    ]
    return [
        shadow(18),
        ShapeFill(mix(TIMBER, BARK, 0.5), path([(-3, 10), (-3, -6), (-1, -23), top], 4.6, 2.8)),
        ShapeFill(
            BARK,
            [Line((-6, 2), (-1, 3), 0.8), Line((-5.6, -8), (-1, -7), 0.8), Line((-4, -18), (0, -17), 0.8)],
        ),
        ShapeFill(shaded(green), behind),
        ShapeFill(sunlit(green, 0.08), before),
        ShapeFill(BARK, discs((0.5, -36, 3.5), (7, -35.5, 3.5))),
    ]


def _seal(style: LandStyle) -> Drawing:
    coat = rgb("#8794ab")
    return [
        shadow(17, 9),
        ShapeFill(shaded(coat, 0.2), [Line((12, 5), (17, -3), 2, 3), Line((-9, 6), (-15, 10), 2.6, 1.6)]),
        ShapeFill(coat, [Line((-4, 2), (12, 6), 8, 3), Line((-5, 1), (-8, -8), 7.5, 6.4)]),
        ShapeFill(
            mix(coat, WHITE, 0.6), [Oval(-9.5, -5.4, 3.8, 2.6), Clipped(Oval(-7, 4, 4.5, 5), Disc(-4, 2, 8))]
        ),
        ShapeFill(DARK, discs((-12, -9.6, 1.1), (-6.4, -9.6, 1.1), (-9.5, -6.6, 1.2))),
    ]


HABITAT = Habitat(
    22,
    (
        Decoration("sand ripples", 36, _ripples),
        Decoration("pebbles", 26, _grains),
        Decoration("marram", 12, _marram),
        Decoration("beach rock", 4, _rock),
        Decoration("shell", 6, _shell),
        Decoration("starfish", 5, seasonal(_starfish, winter=_grains)),
        Decoration("crab", 2, seasonal(_crab, winter=_seal)),
        Decoration("driftwood", 3, _driftwood),
        Decoration("palm", 8, seasonal(_palm, winter=partial(drift, kind=SAND))),
    ),
    ("starfish", 0.56, 1.15),
)
