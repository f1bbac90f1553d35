"""The decorations of open grass, and the farms on it."""

from functools import partial

from earthworks.core.colour import WHITE, Colour, mix, rgb
from earthworks.core.raster import Drawing, ShapeFill
from earthworks.core.shapes import Disc, Line, Oval
from earthworks.land.kinds.natural import GRASS
from earthworks.land.render2d.decorations.forms import Blade, Facet, Slab
from earthworks.land.render2d.decorations.habitat import Decoration, Habitat
from earthworks.land.render2d.decorations.parts import boulder, discs, pebbles, seasonal, shadow, tuft
from earthworks.land.render2d.decorations.snowfield import drift, tracks
from earthworks.land.render2d.decorations.tones import (
    BARK,
    CREAM,
    DARK,
    ORANGE,
    RED,
    SNOW_CAP,
    SNOW_SHADE,
    shaded,
    sunlit,
)
from earthworks.land.render2d.decorations.trees import bare_tree, bush, fir, fruit_tree
from earthworks.land.themes import LandStyle

_PETALS = ((0, -1), (0.95, -0.31), (0.59, 0.81), (-0.59, 0.81), (-0.95, -0.31))


def _blades(style: LandStyle) -> Colour:
    return shaded(style.colour(GRASS), 0.3)


def _tuft(style: LandStyle) -> Drawing:
    return [tuft(_blades(style), 0, 10, 22)]


def _tussocks(style: LandStyle) -> Drawing:
    blades = mix(_blades(style), style.colour(GRASS), 0.2)
    return [tuft(blades, -7, 3, 17), tuft(blades, 9, 14, 13)]


def _patch(style: LandStyle) -> Drawing:
    dabs = [Line((-13, -4), (5, -4), 4), Line((-4, 3), (13, 3), 4), Line((-14, 10), (-9, 10), 2.6)]
    return [ShapeFill(sunlit(style.colour(GRASS), 0.24), dabs)]


def _fallen_leaves(style: LandStyle) -> Drawing:
    ends = (((-16, 3), (-3, -5)), ((3, -10), (15, -3)), ((0, 11), (13, 7)))
    return [
        ShapeFill(colour, [Blade(*leaf, 3.6, 7)])
        for colour, leaf in zip(style.season.leaves, ends, strict=False)
    ]


def _pumpkin(style: LandStyle) -> Drawing:
    return [
        shadow(15, 9),
        ShapeFill(
            style.season.needles[1], [Line((0, -7), (2, -14), 2.2, 1.6), Blade((1, -9), (15, -11), 4, 6)]
        ),
        ShapeFill(shaded(ORANGE, 0.34), [Oval(-5, 1, 9, 10), Oval(5, 1, 9, 10)]),
        ShapeFill(
            ORANGE,
            [Oval(-0.5, 1, 4.8, 9.8), Blade((-6, 10), (-6, -8.5), 7.4, 6.4), Blade((5, 9), (5, -8), -6, 4.6)],
        ),
    ]


def _daisies(style: LandStyle, tone: int) -> Drawing:
    heads = ((-7, -6, 5.2), (10, 5, 3.9))
    petals = [Disc(x + dx * size, y + dy * size, size * 0.74) for x, y, size in heads for dx, dy in _PETALS]
    return [
        ShapeFill(
            _blades(style),
            [Line((-5, 9), (-6, -3), 1.2), Oval(-9, 6, 4.5, 2, 30), Line((8, 14), (9, 6), 1.1)],
        ),
        ShapeFill(style.season.flowers[tone], petals),
        ShapeFill(
            style.season.flowers[0] if tone else ORANGE, [Disc(x, y, size * 0.58) for x, y, size in heads]
        ),
    ]


def _tulips(style: LandStyle) -> Drawing:
    heads = ((-12, -2), (0, -10), (12, 0))
    petals = style.season.flowers[2]
    return [
        ShapeFill(_blades(style), [Line((x * 0.4, 11), (x, y), 1.2) for x, y in heads]),
        ShapeFill(shaded(petals, 0.18), [Oval(x + 1.6, y, 3.7, 6, 14) for x, y in heads]),
        ShapeFill(petals, [Oval(x - 1.4, y, 3.7, 6, -14) for x, y in heads]),
    ]


def _stones(style: LandStyle) -> Drawing:
    return [shadow(19, 8), *boulder(style, -3, 9, 14), *pebbles(style.season.stone, [(13, 9, 5.5)])]


def _sheep(style: LandStyle) -> Drawing:
    return [
        shadow(16, 11),
        ShapeFill(DARK, [Line((-5, 4), (-5, 11), 1.8), Line((8, 4), (8, 11), 1.8)]),
        ShapeFill(mix(SNOW_SHADE, CREAM, 0.3), discs((-6, 0, 7.5), (3, 1, 7.5), (11, -1, 7))),
        ShapeFill(WHITE, discs((-5, -5, 8), (4, -7, 7.5), (11, -4.5, 6), (2, -1, 6))),
        ShapeFill(DARK, [Oval(-13, -4, 4.8, 6.4, 20), Oval(-12, -8, 8.5, 2, 12)]),
        ShapeFill(WHITE, discs((-11.5, -11, 3.6), (-15.2, -4.6, 1), (-11.4, -3.8, 1))),
    ]


def _cottage(style: LandStyle) -> Drawing:
    frozen = style.season.frozen
    roof, walls = (WHITE, rgb("#d9604f")) if frozen else (RED, CREAM)
    return [
        shadow(26, 11),
        ShapeFill(shaded(walls, 0.22), [Slab(0, -10, 22, 12), Slab(9, -34, 15, -20)]),
        ShapeFill(walls, [Facet([(-22, -9), (-9, -26), (4, -9), (4, 12), (-22, 12)])]),
        ShapeFill(roof, [Facet([(-9, -29), (15, -29), (27, -7), (5, -7)])]),
        ShapeFill(
            SNOW_CAP if frozen else shaded(roof),
            [Line((-24, -8), (-9, -27.5), 2.2), Line((-9, -27.5), (5, -8.5), 2.2)],
        ),
        ShapeFill(BARK, [Slab(-13.5, 1, -4.5, 12), Disc(-9, 1, 4.5), Slab(8, -36, 16, -33)]),
        ShapeFill(rgb("#ffd45e" if frozen else "#5d9fcf"), [Slab(9, -2, 17, 5), Disc(-9, -13, 2.8)]),
    ]


_drift = partial(drift, kind=GRASS)
HABITAT = Habitat(
    29,
    (
        Decoration("tuft", 64, _tuft),
        Decoration("tussocks", 56, _tussocks),
        Decoration("patch", 44, seasonal(_patch, winter=_drift)),
        Decoration("daisies", 26, seasonal(partial(_daisies, tone=0), autumn=_fallen_leaves, winter=_drift)),
        Decoration("buttercups", 14, seasonal(partial(_daisies, tone=1), winter=partial(tracks, kind=GRASS))),
        Decoration("tulips", 9, seasonal(_tulips, autumn=_pumpkin, winter=partial(fir, tone=1, size=0.62))),
        Decoration("bush", 13, seasonal(bush, winter=partial(bush, berries=True))),
        Decoration("stones", 8, _stones),
        Decoration("lone tree", 7, seasonal(fruit_tree, winter=bare_tree)),
        Decoration("sheep", 4, _sheep),
        Decoration("cottage", 2, _cottage),
    ),
    ("daisies", 0.56, 1.15),
)
