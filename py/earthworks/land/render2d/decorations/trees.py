"""The drawings of trees and bushes. Each tree stands on (0, 12)."""

from collections.abc import Sequence

from earthworks.core.colour import WHITE, Colour, mix
from earthworks.core.raster import Drawing, ShapeFill
from earthworks.core.shapes import Clipped, Disc, Line, Oval, Shape
from earthworks.land.render2d.decorations.forms import Blade, Facet, Without
from earthworks.land.render2d.decorations.parts import discs, shadow
from earthworks.land.render2d.decorations.tones import BARK, CREAM, DARK, SNOW_CAP, SNOW_SHADE, shaded, sunlit
from earthworks.land.themes import LandStyle


def _trunk(radius: float, bark: Colour = BARK) -> ShapeFill:
    return ShapeFill(bark, [Clipped(Line((0, 12), (0, -16), radius, radius * 0.55), Oval(0, -4, 14, 18))])


def _foliage(
    style: LandStyle, leaves: Colour, mass: Sequence[Disc], lit: Sequence[Disc], tops: Sequence[Shape]
) -> Drawing:
    """Draw a crown as three layers of puffs, each higher and nearer the light. In winter the last is snow."""
    return [
        ShapeFill(shaded(leaves, 0.27), mass),
        ShapeFill(leaves, lit),
        ShapeFill(WHITE if style.season.frozen else sunlit(leaves, 0.3), tops),
    ]


def _sprigs(x: float, y: float) -> list[Oval]:
    """Make two leaves that catch the light. They are staggered, since a level pair looks like eyes."""
    return [Oval(x - 3, y - 2, 3.8, 2.3, -30), Oval(x + 2, y + 3.5, 2.6, 1.6, -30)]


def oak(style: LandStyle) -> Drawing:
    return [
        shadow(26),
        _trunk(6.5),
        *_foliage(
            style,
            style.season.leaves[0],
            discs((-19, -16, 15), (19, -16, 15), (0, -14, 16), (17, -36, 16)),
            discs((-22, -23, 13), (-3, -26, 17), (17, -29, 11), (-16, -38, 15), (8, -44, 16)),
            [*discs((-18, -42, 11), (-2, -50, 14), (12, -50, 9)), *_sprigs(-9, -26)],
        ),
    ]


def beech(style: LandStyle) -> Drawing:
    return [
        shadow(24),
        _trunk(5.5),
        *_foliage(
            style,
            style.season.leaves[1],
            discs((-15, -13, 15), (15, -13, 15), (12, -33, 16), (3, -52, 15)),
            discs((-19, -19, 12), (1, -22, 14), (-12, -35, 16), (9, -38, 14)),
            [*discs((-1, -55, 13), (-14, -43, 10), (-2, -44, 7)), *_sprigs(-14, -25)],
        ),
    ]


def birch(style: LandStyle) -> Drawing:
    return [
        shadow(19),
        _trunk(4.4, CREAM),
        ShapeFill(DARK, [Line((-3.4, 8), (0, 8), 0.9), Line((0.5, 3), (3, 3), 0.9)], 0.75),
        *_foliage(
            style,
            style.season.leaves[2],
            discs((-11, -15, 13), (11, -16, 13), (7, -35, 15), (2, -53, 12)),
            discs((-14, -21, 10), (2, -25, 12), (-8, -36, 14), (5, -42, 11)),
            [*discs((-1, -56, 10.5), (-10, -44, 8)), *_sprigs(-9, -29)],
        ),
    ]


def fruit_tree(style: LandStyle) -> Drawing:
    return [
        shadow(22),
        _trunk(5.5),
        *_foliage(
            style,
            style.season.leaves[3],
            discs((-15, -15, 14), (15, -15, 14), (0, -13, 13), (12, -33, 15)),
            discs((-18, -21, 11.5), (1, -26, 15), (-13, -34, 14), (11, -35, 12)),
            discs((-1, -44, 11.5), (-15, -38, 9.5)),
        ),
        ShapeFill(style.season.fruit, discs((-17, -19, 3.5), (-2, -27, 3.5), (15, -34, 3.5), (12, -13, 3.5))),
    ]


def bare_tree(style: LandStyle) -> Drawing:
    boughs: list[Shape] = [
        Blade((0, 6), (-25, -36), 7, 5.6),
        Blade((0, -2), (25, -41), -7, 5.6),
        Blade((1, -14), (-13, -54), 5, 4.4),
        Line((0, -12), (5, -58), 3.4, 0.9),
        Line((-16, -12), (-12, -32), 1.8, 0.7),
        Line((16, -18), (14, -42), 1.8, 0.7),
        Line((-20, -20), (-31, -24), 1.6, 0.7),
        Line((20, -25), (31, -29), 1.6, 0.7),
    ]
    bark = mix(BARK, style.season.stone, 0.2)
    return [
        shadow(18),
        _trunk(5, bark),
        ShapeFill(bark, boughs),
        ShapeFill(WHITE, [Oval(-4, 12, 8, 3.6), Oval(5, 13, 7, 2.6)]),
    ]


def fir(style: LandStyle, tone: int, size: float = 1, snowy: bool = False) -> Drawing:
    needles, snowy = style.season.needles[tone], snowy or style.season.frozen
    tiers: list[Shape] = []
    lit: list[Shape] = []
    snow: list[Shape] = []
    above: Oval | None = None
    for top, bottom, wide in ((81, 48, 19), (70, 27, 26), (53, 7, 32)):
        tip, foot, half = 12 - top * size, 12 - bottom * size, wide * size
        hem = Oval(0, (tip + foot) / 2, half * 1.15, (foot - tip) / 2)
        tiers.append(Clipped(Facet([(0, tip), (half * 1.08, foot), (-half * 1.08, foot)]), hem))
        face: Shape = Clipped(Facet([(0, tip), (half * 0.3, foot), (-half * 1.08, foot)]), hem)
        # The tier above casts a band of shade.
        lit.append(Without(face, above._replace(y=above.y + 3 * size)) if above else face)
        slope = Facet([(0, tip + 3), (half * 0.9, foot), (-half * 0.98, foot)])
        cap: Shape = Clipped(slope, Oval(-3 * size, hem.y - 9 * size, half * 0.9, hem.down))
        snow.append(Without(cap, above) if above else cap)
        above = hem
    drawing = [
        shadow(23 * size),
        _trunk(4.6 * size),
        ShapeFill(shaded(needles, 0.36), tiers),
        ShapeFill(needles, lit),
    ]
    return [*drawing, ShapeFill(SNOW_CAP, snow)] if snowy else drawing


def bush(style: LandStyle, berries: bool = False) -> Drawing:
    season = style.season
    drawing = [
        shadow(20, 9),
        *_foliage(
            style,
            mix(season.needles[1], SNOW_SHADE, 0.35) if season.frozen else shaded(season.leaves[0], 0.16),
            discs((-11, 2, 9), (12, 2, 9), (0, 3, 9), (7, -8, 10)),
            discs((-13, -1, 7.5), (-5, -7, 10.5), (7, -9, 8)),
            discs((-6, -12, 6.5), (-13, -5, 4.5), (6, -13.5, 4.5)),
        ),
    ]
    if berries:
        drawing.append(ShapeFill(season.fruit, discs((-9, 4, 2.6), (1, 1, 2.6), (11, 3, 2.6))))
    return drawing
