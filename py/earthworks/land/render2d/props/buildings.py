"""The houses and other buildings of a village."""

from earthworks.core.angles import cos, sin
from earthworks.core.colour import WHITE, Colour, mix, rgb
from earthworks.core.raster import Drawing, ShapeFill
from earthworks.core.rect import Point
from earthworks.core.shapes import Clipped, Disc, Line, Oval, Polygon, Shape, box, path
from earthworks.land.render2d.decorations.forms import Blade, Facet, Slab, Without, dome
from earthworks.land.render2d.decorations.tones import (
    BARK,
    CREAM,
    DARK,
    RED,
    SNOW_SHADE,
    TIMBER,
    shaded,
    sunlit,
)
from earthworks.land.render2d.props.parts import (
    GOLD,
    IRON,
    SNOW,
    STRAW,
    WOOD,
    Row,
    across,
    arch,
    chimney,
    door,
    gable,
    glass,
    masonry,
    porthole,
    roof,
    shade,
    snow_on,
    wall,
    windows,
)
from earthworks.land.render2d.props.prop import Prop, base
from earthworks.land.themes import LandStyle

_SLATE = rgb("#5f86c9")
_TEAL = rgb("#3fa59b")
_PLUM = rgb("#a8608f")
_TERRACOTTA = rgb("#ea7d4b")
_BARN_RED = rgb("#d5544a")
_PEACH = rgb("#fbdcb2")


def _house(style: LandStyle) -> Drawing:
    return [
        *wall(style, -54, 54, 54, CREAM),
        ShapeFill(WOOD, [Row(Slab(-2.5, -54, 2.5, -8), -51.5, 103, 2)]),
        *door(style, -22),
        *windows(style, -29, 22, shutters=_TEAL, flowers=True),
        *roof(style, -63, 63, -51, -108, RED),
        *chimney(style, 28, -94),
    ]


def _gabled_house(style: LandStyle) -> Drawing:
    return [
        *wall(style, -52, 52, 52, _PEACH),
        *gable(style, 0, 60, -48, 42, 46, _SLATE, _PEACH),
        *porthole(style, 0, -62),
        *door(style, 0, _SLATE),
        *windows(style, -27, -32, 32, flowers=True),
        *chimney(style, 33, -92),
    ]


def _thatched_house(style: LandStyle) -> Drawing:
    def thatch(hem: float, half: float) -> list[Shape]:
        slope = Polygon([(-36, -94), (36, -94), (half - 12, hem - 12), (12 - half, hem - 12)], 12)
        return [slope, across(Oval(0, hem - 2, 8, 5.5), 5 - half, half - 5, 13)]

    frozen = style.season.frozen
    wisps = ((-42, -58), (-20, -62), (6, -57), (27, -62), (45, -57), (-28, -80), (-4, -78), (22, -81))
    return [
        *wall(style, -52, 52, 50, WHITE if not frozen else CREAM),
        ShapeFill(BARK, [Row(Slab(-2, -50, 2, -8), -50, 100, 2)]),
        *door(style, 20, _TEAL),
        *windows(style, -25, -22, shutters=WOOD, flowers=True),
        shade(Slab(-52, -50, 52, -38)),
        ShapeFill(shaded(STRAW, 0.3), thatch(-45, 64)),
        ShapeFill(STRAW, thatch(-51, 62)),
        ShapeFill(
            SNOW_SHADE if frozen else sunlit(STRAW, 0.35), thatch(-58, 60) if frozen else thatch(-72, 54)
        ),
        ShapeFill(shaded(STRAW, 0.3), [Line((x * 0.95, y - 6), (x, y), 0.5, 1.1) for x, y in wisps], 0.7),
        ShapeFill(
            shaded(STRAW, 0.2), [Line((-38, -101), (38, -101), 6), across(Disc(0, -96, 4.6), -42, 42, 12)]
        ),
        *snow_on(style, *thatch(-62, 59), Line((-38, -102), (38, -102), 7)),
        *chimney(style, -24, -96),
    ]


def _log_cabin(style: LandStyle) -> Drawing:
    log, heights = mix(TIMBER, BARK, 0.25), (-5, -15, -25, -35, -45)
    return [
        shade(box(-54, -60, 64, 7, 9)),
        ShapeFill(BARK, [Slab(-48, -50, 48, -1)]),
        *gable(style, 0, 59, -46, 34, 46, rgb("#4f9a66"), mix(TIMBER, BARK, 0.1)),
        ShapeFill(
            log, [Line((-48, y), (48, y), 4.3) for y in heights[:-1]] + [Line((-38, -45), (38, -45), 4.3)]
        ),
        ShapeFill(BARK, [Row(Disc(0, y, 5.6), -47, 94, 2) for y in heights[:-1]]),
        ShapeFill(mix(TIMBER, CREAM, 0.5), [Row(Disc(0, y, 4), -47, 94, 2) for y in heights[:-1]]),
        ShapeFill(BARK, [Row(Slab(-1.2, -64, 1.2, -54), -5, 5, 3)]),
        *door(style, -17, _BARN_RED),
        *windows(style, -25, 20),
        *chimney(style, -32, -86),
    ]


def _farmhouse(style: LandStyle) -> Drawing:
    stone = mix(style.season.stone, CREAM, 0.6)
    return [
        *wall(style, -84, 84, 54, stone),
        masonry(shaded(stone, 0.13), Slab(-84, -54, 84, 0)),
        *roof(style, -93, 93, -51, -112, _TERRACOTTA),
        ShapeFill(CREAM, [Slab(-76, -62, -4, -8)]),
        shade(Slab(-4, -50, 3, -8)),
        *gable(style, -40, 44, -58, 32, 26, _TERRACOTTA, CREAM),
        ShapeFill(WOOD, [Row(Slab(-2, -56, 2, -8), -74, 68, 2), Slab(-74, -52, -6, -48)]),
        *porthole(style, -40, -66),
        *windows(style, -29, -40, shutters=_SLATE, flowers=True),
        *door(style, 24, _SLATE),
        *windows(style, -28, 61, flowers=True),
        *chimney(style, 52, -98),
    ]


def _inn(style: LandStyle) -> Drawing:
    stone = mix(style.season.stone, CREAM, 0.45)
    braces = [Line((side * 78, -54), (side * 66, -90), 1.8) for side in (-1, 1)]
    return [
        *wall(style, -78, 78, 96, stone),
        masonry(shaded(stone, 0.14), Slab(-78, -50, 78, 0)),
        shade(Slab(-78, -50, 78, -43)),
        ShapeFill(CREAM, [Slab(-83, -96, 83, -50)]),
        ShapeFill(
            BARK,
            [
                Line((-83, -51), (83, -51), 2.8),
                Row(Slab(-2, -96, 2, -50), -81, 162, 2),
                Row(Slab(-2, -96, 2, -50), -24, 48, 2),
                *braces,
            ],
        ),
        *windows(style, -73, -46, 0, 46, flowers=True),
        *windows(style, -27, -48, 48, shutters=_PLUM),
        *door(style, 0, _BARN_RED),
        *roof(style, -93, 93, -94, -156, _PLUM),
        *gable(style, 0, 27, -108, 22, 15, _PLUM, CREAM),
        ShapeFill(BARK, [Disc(0, -114, 5.4)]),
        ShapeFill(glass(style), [Disc(0, -114, 3.8)]),
        *chimney(style, -54, -142),
        # The sign, with a tankard on it.
        ShapeFill(IRON, [Line((78, -46), (106, -46), 1.6), Row(Slab(-0.8, -46, 0.8, -40), 88, 13, 2)]),
        ShapeFill(BARK, [box(82, -42, 107, -18, 4)]),
        ShapeFill(GOLD, [box(88, -34, 98, -22, 1.5), Without(Disc(99, -28, 4.2), Disc(99, -28, 2.2))]),
        ShapeFill(WHITE, [Row(Disc(0, -35, 2.7), 89.5, 3.5, 3)]),
    ]


def _barn(style: LandStyle) -> Drawing:
    edge = [(-88, -52), (-60, -100), (0, -124), (60, -100), (88, -52)]
    front = Facet([(-81, -54), (-58, -98), (0, -121), (58, -98), (81, -54), (81, -7), (-81, -7)])
    grey, frozen = rgb("#77809f"), style.season.frozen
    tones = (
        (SNOW, WHITE, mix(SNOW, SNOW_SHADE, 0.6), SNOW_SHADE)
        if frozen
        else (grey, sunlit(grey, 0.14), shaded(grey, 0.12), shaded(grey, 0.3))
    )
    slopes = [
        ShapeFill(tone, [Facet([(ax, ay - 44), (bx + 0.5, by - 44), (bx + 0.5, by), (ax, ay)])])
        for tone, (ax, ay), (bx, by) in zip(tones, edge, edge[1:], strict=False)
    ]
    seams = (
        []
        if frozen
        else [line for up in (15, 30) for line in path([(x * 0.99, y - up) for x, y in edge], 0.9)]
    )
    crosses = [Line((x, -4), (side * 28 - x, -50), 1.8) for side in (-1, 1) for x in (0, side * 28)]
    return [
        *wall(style, -81, 81, 60, _BARN_RED),
        ShapeFill(_BARN_RED, [front]),
        ShapeFill(shaded(_BARN_RED, 0.25), [Clipped(across(Slab(-0.7, -124, 0.7, -8), -81, 81, 12), front)]),
        shade(*(Clipped(line, front) for line in path(edge, 11))),
        *slopes,
        shade(*seams),
        ShapeFill(CREAM, [*path(edge, 3.4), Slab(-32, -54, 32, 0), *arch(0, -68, 14, 32)]),
        ShapeFill(shaded(_BARN_RED, 0.3), [Row(Slab(-13, -50, 13, -3), -15, 30, 2)]),
        ShapeFill(CREAM, [*crosses, Row(Slab(-9, -44, 9, -26), -57, 114, 2)]),
        ShapeFill(glass(style), [Row(Slab(-2.8, -41.5, 2.8, -28.5), x, 7.4, 2) for x in (-60.7, 53.3)]),
        ShapeFill(DARK, arch(0, -71, 10.5, 25.5)),
        ShapeFill(
            STRAW, [dome(0, -70, 11, 9), Blade((-4, -72), (-9, -62), 1, 3), Blade((3, -72), (6, -63), 1, 3)]
        ),
    ]


def _round_wall(half: float, top_half: float, tall: float) -> Shape:
    """Make the side of a round tower, whose foot curves towards us."""
    sides = Facet([(-top_half, -tall), (top_half, -tall), (half, -10), (half, 2), (-half, 2), (-half, -10)])
    return Without(sides, Without(Slab(-half - 2, -12, half + 2, 4), Oval(0, -13, half + 0.5, 14)))


def _cone(style: LandStyle, half: float, eave: float, tall: float, colour: Colour) -> Drawing:
    tip = eave - tall

    def side(right: float, hem: float) -> Shape:
        outline = Facet([(0, tip), (right, eave + tall / 5), (-half * 1.2, eave + tall / 5)])
        return Without(outline, Without(Slab(-half * 2, hem, half * 2, eave + tall), Oval(0, hem, half, 11)))

    frozen = style.season.frozen
    rings = [
        Blade((-half * share, tip + tall * share), (half * share, tip + tall * share), -11 * share, 2)
        for share in (0.45, 0.73)
    ]
    return [
        ShapeFill(shaded(colour, 0.28), [side(half * 1.2, eave)]),
        ShapeFill(colour, [side(half * 0.35, eave)]),
        ShapeFill(shaded(colour, 0.5), rings, 0.45),
        *([ShapeFill(SNOW_SHADE, [side(half * 1.2, eave - 7)])] if frozen else []),
        *snow_on(style, side(half * 0.35, eave - 7)),
    ]


def _tower(style: LandStyle) -> Drawing:
    stone, body = mix(style.season.stone, CREAM, 0.35), _round_wall(42, 36, 124)
    return [
        shade(Oval(7, -9, 52, 17)),
        ShapeFill(stone, [body]),
        masonry(shaded(stone, 0.15), body, 22),
        shade(
            Without(body, Facet([(-50, -130), (15, -130), (20, 5), (-50, 5)])),
            Clipped(Oval(0, -116, 44, 16), body),
        ),
        *door(style, 0),
        ShapeFill(mix(stone, WHITE, 0.5), arch(0, -62, 10.5, 31)),
        ShapeFill(BARK, arch(0, -64, 8, 26.5)),
        ShapeFill(glass(style), arch(0, -66, 6, 22.5)),
        ShapeFill(
            BARK, [Slab(-0.7, -89, 0.7, -66), Slab(-6, -78, 6, -76.6), Line((0, -176), (0, -204), 1.4)]
        ),
        *_cone(style, 49, -120, 64, _SLATE),
        ShapeFill(RED, [Polygon([(2, -203), (14, -201), (25, -195), (13, -193), (2, -192)], 0.6)]),
        ShapeFill(GOLD, [Disc(0, -205, 2.6), Disc(0, -182, 3)]),
    ]


def _windmill(style: LandStyle) -> Drawing:
    body = _round_wall(42, 27, 104)

    def at(turn: int, out: float, aside: float) -> Point:
        return out * cos(turn) - aside * sin(turn), -112 + out * sin(turn) + aside * cos(turn)

    turns = range(38, 360, 90)
    sails = [Facet([at(turn, 17, 0), at(turn, 74, 0), at(turn, 74, 21), at(turn, 17, 15)]) for turn in turns]
    laths = [
        Line(at(turn, out, 0), at(turn, out, 13 + out / 9), 0.9) for turn in turns for out in (17, 36, 55, 74)
    ]
    return [
        shade(Oval(7, -9, 52, 17)),
        ShapeFill(_PEACH, [body]),
        masonry(shaded(_PEACH, 0.12), body, 30),
        ShapeFill(style.season.stone, [Clipped(Without(Slab(-44, -24, 44, 4), Oval(0, -25, 43, 14)), body)]),
        shade(
            Without(body, Facet([(-50, -110), (11, -110), (21, 5), (-50, 5)])),
            Clipped(Oval(0, -98, 36, 15), body),
        ),
        *door(style, 0),
        *porthole(style, 0, -58),
        *_cone(style, 36, -102, 44, RED),
        ShapeFill(mix(CREAM, TIMBER, 0.3) if style.season.frozen else WHITE, sails),
        ShapeFill(WOOD, [*laths, *(Line(at(turn, 17, 15), at(turn, 74, 21), 0.9) for turn in turns)]),
        ShapeFill(BARK, [*(Line((0, -112), at(turn, 78, 0), 2.4, 1.8) for turn in turns), Disc(0, -112, 7)]),
        ShapeFill(TIMBER, [Disc(0, -112, 3)]),
    ]


_ROUND = (
    (-0.65, -0.55),
    (-0.35, -0.8),
    (0.35, -0.8),
    (0.65, -0.55),
    (0.65, -0.15),
    (0.35, 0),
    (-0.35, 0),
    (-0.65, -0.15),
)
BUILDINGS = (
    Prop("house", _house, (2, 1.875), base(1.75, 1.125)),
    Prop("gabled house", _gabled_house, (2, 2.125), base(1.625, 1.125)),
    Prop("thatched house", _thatched_house, (2, 1.875), base(1.625, 1.125)),
    Prop("log cabin", _log_cabin, (2, 2), base(1.625, 1.125)),
    Prop("farmhouse", _farmhouse, (3, 2), base(2.625, 1.125)),
    Prop("inn", _inn, (3, 2.625), base(2.5, 1.375)),
    Prop("barn", _barn, (3, 2.625), base(2.5, 1.375)),
    Prop("tower", _tower, (1.5, 3.25), _ROUND),
    Prop("windmill", _windmill, (2.5, 2.875), _ROUND),
)
