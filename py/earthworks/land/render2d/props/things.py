"""The smaller things of a village and a camp."""

from earthworks.core.colour import WHITE, mix, rgb
from earthworks.core.raster import Drawing, ShapeFill, placed
from earthworks.core.shapes import Clipped, Disc, Line, Oval, Polygon, Shape, box
from earthworks.land.render2d.decorations.forms import Blade, Facet, Slab, Without, dome
from earthworks.land.render2d.decorations.parts import discs, pebbles, shadow
from earthworks.land.render2d.decorations.tones import (
    BARK,
    CREAM,
    DARK,
    ORANGE,
    RED,
    SNOW_SHADE,
    TIMBER,
    shaded,
    sunlit,
)
from earthworks.land.render2d.props.parts import GOLD, IRON, STRAW, WOOD, Row, across, roof, shade, snow_on
from earthworks.land.render2d.props.prop import Prop, base
from earthworks.land.themes import LandStyle

_WATER = rgb("#3f8fc9")


def _well(style: LandStyle) -> Drawing:
    stone = style.season.stone
    side: list[Shape] = [Oval(0, -8, 23, 10), Slab(-23, -21, 23, -8)]
    blocks = [
        Line((x - 3, y), (x + 3, y), 2.4) for x, y in ((-15, -8.5), (-1, -7), (13, -8), (-8, -2.5), (6, -2.2))
    ]
    return [
        shadow(28, -3, 3),
        ShapeFill(shaded(stone, 0.25), side),
        ShapeFill(stone, blocks),
        ShapeFill(WHITE if style.season.frozen else mix(stone, WHITE, 0.45), [Oval(0, -21, 24, 10.5)]),
        ShapeFill(shaded(stone, 0.7), [Oval(0, -21.5, 17, 6.5)]),
        ShapeFill(_WATER, [Clipped(Oval(0, -18, 15, 5.5), Oval(0, -21.5, 17, 6.5))]),
        ShapeFill(
            BARK,
            [
                Row(Line((0, -20), (0, -56), 2.6), -20, 40, 2),
                Line((-20, -44), (27, -44), 1.8),
                Line((27, -44), (27, -37), 1.4),
            ],
        ),
        ShapeFill(CREAM, [Line((-3, -44), (3, -44), 2.8), Line((0, -44), (0, -35), 0.8)]),
        ShapeFill(WOOD, [Polygon([(-4.5, -35), (4.5, -35), (3.3, -28), (-3.3, -28)], 1)]),
        *roof(style, -30, 30, -54, -78, RED)[1:],
    ]


def _stall(style: LandStyle) -> Drawing:
    def stripe(number: int) -> list[Shape]:
        left = -56 + number * 16
        cloth = Facet([(left * 0.84, -92), ((left + 16.4) * 0.84, -92), (left + 16.4, -62), (left, -62)])
        return [cloth, Disc(left + 8, -62, 8)]

    def heap(x: float) -> list[Shape]:
        return [Row(Disc(0, -31, 3.8), x - 7.5, 7.5, 3), Row(Disc(0, -36, 3.8), x - 3.7, 7.5, 2)]

    return [
        shade(box(-52, -36, 60, 6, 8)),
        ShapeFill(shaded(BARK), [Row(Slab(-2, -70, 2, -26), -42, 84, 2)]),
        ShapeFill(WOOD, [Slab(-48, -24, 48, -1)]),
        ShapeFill(shaded(WOOD), [across(Slab(-0.6, -24, 0.6, -1), -42, 42, 12), Slab(-48, -24, 48, -18)]),
        ShapeFill(TIMBER, [box(-51, -36, 51, -21, 2)]),
        *(ShapeFill(colour, heap(x)) for x, colour in ((-29, RED), (0, rgb("#8fce4f")), (29, ORANGE))),
        ShapeFill(WHITE, [Row(Disc(0, -37.4, 1.1), -34, 29, 3), Row(Disc(0, -37.4, 1.1), -26.5, 29, 3)], 0.6),
        ShapeFill(
            BARK,
            [Row(Slab(-12.5, -30, 12.5, -23.5), -29, 29, 3), Row(Line((0, -1), (0, -62), 2.4), -49, 98, 2)],
        ),
        ShapeFill(CREAM, [shape for number in (1, 3, 5) for shape in stripe(number)]),
        ShapeFill(RED, [shape for number in (0, 2, 4, 6) for shape in stripe(number)]),
        shade(Clipped(Row(Disc(0, -62, 8), -48, 16, 7), Slab(-57, -63, 57, -50)), opacity=0.15),
        *snow_on(style, Line((-44, -88), (44, -88), 6.5), across(Oval(0, -81, 11, 7), -50, 50, 20)),
    ]


def _signpost(style: LandStyle) -> Drawing:
    def board(y: float, way: int) -> Shape:
        return Polygon(
            [
                (-12 * way, y - 4.5),
                (13 * way, y - 4.5),
                (19 * way, y),
                (13 * way, y + 4.5),
                (-12 * way, y + 4.5),
            ],
            1.2,
        )

    return [
        shadow(10, 0),
        ShapeFill(BARK, [Line((0, -1), (0, -47), 3)]),
        ShapeFill(shaded(WOOD), [board(-36, 1), board(-21, -1)]),
        ShapeFill(mix(TIMBER, CREAM, 0.3), [board(-38, 1), board(-23, -1)]),
        ShapeFill(
            BARK, [Line((-7, -38), (1, -38), 1), Line((5, -38), (11, -38), 1), Line((-10, -23), (6, -23), 1)]
        ),
        *snow_on(style, Line((-11, -44.5), (12, -44.5), 2.4), Disc(0, -49, 3.4)),
    ]


def _lamp(style: LandStyle) -> Drawing:
    cap = Polygon([(0, -70), (9, -63), (-9, -63)], 1.2)
    return [
        shadow(10, 0),
        *(ShapeFill(GOLD, [Disc(0, -54, radius)], 0.17) for radius in (21, 15)),
        ShapeFill(
            IRON, [Line((0, -2), (0, -46), 2.4, 1.7), dome(0, 1, 6.5, 9), Line((-3, -38), (3, -38), 1.4)]
        ),
        ShapeFill(IRON, [Polygon([(-7, -63), (7, -63), (4.5, -46), (-4.5, -46)], 1), cap, Disc(0, -72, 2)]),
        ShapeFill(GOLD, [Facet([(-5.8, -61.5), (5.8, -61.5), (3.7, -47.5), (-3.7, -47.5)])]),
        ShapeFill(WHITE, [Oval(0, -53.5, 2.2, 3.8)], 0.9),
        *snow_on(style, dome(0, -64.5, 9, 7)),
    ]


def _chest(style: LandStyle) -> Drawing:
    wood = rgb("#b5643a")
    lid = Clipped(box(-18, -31, 18, 0, 7), Slab(-19, -32, 19, -15))
    return [
        shadow(21, -1, 2),
        ShapeFill(shaded(wood, 0.25), [box(-17, -18, 17, 0, 2)]),
        ShapeFill(wood, [lid]),
        ShapeFill(sunlit(wood, 0.22), [Line((-13, -26), (13, -26), 2.4)]),
        ShapeFill(shaded(wood, 0.8), [Slab(-17.5, -15.5, 17.5, -13.5)]),
        ShapeFill(GOLD, [Row(Slab(-2, -31, 2, 0), -11, 22, 2), box(-4, -19, 4, -9, 2)]),
        ShapeFill(DARK, [Line((0, -15), (0, -12.5), 1.3, 0.7)]),
        *snow_on(style, Line((-12, -29.5), (12, -29.5), 3.8)),
    ]


def _barrel(style: LandStyle) -> Drawing:
    body = Clipped(Oval(0, -15, 14.5, 27), Oval(0, -14, 26, 16))
    hoops = [Clipped(Without(Oval(0, y, 16, 6), Oval(0, y - 3, 17, 6)), body) for y in (-19, -9)]
    return [
        shadow(16, -1, 2),
        ShapeFill(shaded(WOOD, 0.25), [body]),
        ShapeFill(WOOD, [Clipped(Oval(-4, -15, 11, 27), body)]),
        ShapeFill(BARK, [Row(Slab(-0.5, -26, 0.5, 0), -7, 7, 3)], 0.45),
        ShapeFill(IRON, hoops),
        ShapeFill(BARK, [Oval(0, -28, 12.8, 5.6)]),
        ShapeFill(TIMBER, [Oval(0, -28, 10.6, 4.1)]),
        *snow_on(style, Oval(0, -29.5, 12.8, 5.8)),
    ]


def _crate(style: LandStyle) -> Drawing:
    return [
        shade(box(-16, -16, 21, 4, 4)),
        ShapeFill(mix(TIMBER, BARK, 0.15), [box(-15, -30, 15, 0, 1.5)]),
        ShapeFill(shaded(WOOD, 0.25), [Slab(-11, -20, 11, -4)]),
        ShapeFill(mix(TIMBER, BARK, 0.15), [Line((-11, -4), (11, -20), 2.2)]),
        ShapeFill(mix(TIMBER, CREAM, 0.35), [box(-15, -36, 15, -24, 1.5)]),
        ShapeFill(WOOD, [Row(Slab(-0.5, -36, 0.5, -24), -7.5, 7.5, 3)], 0.7),
        ShapeFill(BARK, [Row(Disc(0, y, 0.9), -13, 26, 2) for y in (-21.5, -2.5)]),
        *snow_on(style, box(-16, -38, 16, -25, 4)),
    ]


def _haystack(style: LandStyle) -> Drawing:
    def tier(foot: float, half: float, tall: float, x: float = 0) -> list[Shape]:
        return [dome(x, foot, half, tall), across(Oval(0, foot - 0.5, 4.6, 4), x - half, x + half, 8)]

    wisps = ((-17, -7), (-5, -4), (9, -6), (19, -8), (-10, -21), (4, -19), (13, -23))
    return [
        shadow(30, -2, 3),
        ShapeFill(BARK, [Line((0, -40), (1, -53), 1.6)]),
        ShapeFill(shaded(STRAW, 0.26), tier(-3, 27, 42)),
        ShapeFill(STRAW, tier(-16, 23.5, 29, -1.5)),
        ShapeFill(sunlit(STRAW, 0.45), tier(-31, 16, 14.5, -2)),
        ShapeFill(shaded(STRAW, 0.5), [Line((x * 0.9, y - 5), (x, y), 0.4, 0.9) for x, y in wisps], 0.7),
        *snow_on(style, *tier(-28, 20, 19, -0.5)),
    ]


def _tent(style: LandStyle) -> Drawing:
    cloth, frozen = rgb("#f2a24a"), style.season.frozen
    return [
        shade(Polygon([(-40, -1), (-36, -24), (46, -24), (46, -1)], 5)),
        ShapeFill(CREAM, [Line((side * 24, -34), (side * 47, -4), 0.7) for side in (-1, 1)]),
        ShapeFill(
            BARK,
            [
                *(Line((side * 46, -2), (side * 48, -8), 1.4) for side in (-1, 1)),
                Line((0, -68), (0, -77), 1.6),
            ],
        ),
        ShapeFill(
            WHITE if frozen else sunlit(cloth, 0.2), [Facet([(0.5, -72), (0.5, -48), (-40, 0), (-37, -24)])]
        ),
        ShapeFill(
            SNOW_SHADE if frozen else shaded(cloth, 0.3), [Facet([(0, -72), (37, -24), (40, 0), (0, -48)])]
        ),
        ShapeFill(cloth if frozen else shaded(cloth, 0.08), [Facet([(0, -49), (40, 0), (-40, 0)])]),
        ShapeFill(shaded(BARK, 0.6), [Facet([(0, -42), (15, 0), (-15, 0)])]),
        ShapeFill(CREAM, [Facet([(0, -43), (-14, 0), (-22, -10)]), Facet([(0, -43), (22, -10), (14, 0)])]),
        ShapeFill(BARK, [Line((0, -46), (0, -55), 1.6)]),
    ]


def _campfire(style: LandStyle) -> Drawing:
    def flame(x: float, size: float, lean: float) -> Shape:
        return Line((x, -8 - size * 0.8), (x + lean, -8 - size * 3.4), size, 0.3)

    stone = style.season.stone
    return [
        ShapeFill(GOLD, [Oval(0, -8, 29, 16)], 0.25),
        ShapeFill(shaded(BARK, 0.5), [Oval(0, -7, 17, 8)]),
        *pebbles(stone, [(-8, -14, 4.6), (8, -14, 4.6), (-17, -9, 5), (17, -9, 5)]),
        ShapeFill(WOOD, [Line((-11, -4), (9, -11), 2.8), Line((11, -4), (-9, -11), 2.8)]),
        ShapeFill(RED, [flame(0, 8.6, 1.5), flame(-5, 5.4, -5), flame(5.5, 4.8, 5)]),
        ShapeFill(ORANGE, [flame(0, 6.4, -1), *discs((-6, -38, 1.2), (7, -42, 1))]),
        ShapeFill(sunlit(GOLD, 0.5), [flame(0, 3.8, 0.5)]),
        *pebbles(stone, [(-13, -2, 5), (13, -2, 5), (-4.5, 0.5, 4.8), (4.5, 0.5, 4.8)]),
    ]


def _boat(style: LandStyle) -> Drawing:
    def hull(y: float, half: float, wide: float) -> Shape:
        return Clipped(
            Blade((-half - 16, y), (half, y), wide, wide * 2), Slab(4 - half, y - 30, half, y + 30)
        )

    paint, inside = rgb("#d5544a"), hull(-19, 35, 10.5)
    return [
        ShapeFill(WHITE, [Oval(-3, -8, 46, 12)], 0.4),
        ShapeFill(shaded(paint, 0.3), [hull(-12, 38, 13)]),
        ShapeFill(paint, [hull(-15.5, 40, 13.5)]),
        ShapeFill(CREAM, [hull(-19.5, 42, 13.5)]),
        ShapeFill(BARK, [hull(-19.5, 37, 10.5)]),
        ShapeFill(WOOD, [Clipped(hull(-15, 35, 9), inside)]),
        ShapeFill(
            WHITE if style.season.frozen else TIMBER,
            [Clipped(Row(Slab(-3.6, -31, 3.6, -8), -21, 26, 2), hull(-19.5, 37, 10.5))],
        ),
        ShapeFill(
            mix(TIMBER, CREAM, 0.4), [Line((-2, -22), (-16, -2), 1.3), Line((-16, -2), (-21, 5), 2, 3.2)]
        ),
    ]


def _cart(style: LandStyle) -> Drawing:
    spokes = [Line((-6 - x, -11 - y), (-6 + x, -11 + y), 1) for x, y in ((10, 0), (0, 10), (7, 7), (7, -7))]
    return [
        shadow(31, -2, 0),
        ShapeFill(BARK, [Line((14, -17), (38, -9), 1.8), Line((17, -14), (17, -2), 1.8)]),
        *placed(_haystack(style)[2:], -6, -24, 0.55),
        ShapeFill(shaded(STRAW, 0.1), [across(Disc(0, -29, 6), -29, 17, 9)]),
        ShapeFill(shaded(WOOD, 0.3), [Facet([(-31, -29), (21, -29), (18, -12), (-28, -12)])]),
        ShapeFill(TIMBER, [Line((-30, -28), (20, -28), 2.2)]),
        ShapeFill(WOOD, [Line((-28, -21.5), (18, -21.5), 2.2), Line((-27, -15), (17, -15), 2.2)]),
        ShapeFill(mix(TIMBER, CREAM, 0.4), spokes),
        ShapeFill(BARK, [Without(Disc(-6, -11, 12.5), Disc(-6, -11, 9.3)), Disc(-6, -11, 2.8)]),
    ]


_POST = base(0.1875, 0.1875, 0.0625)
THINGS = (
    Prop("well", _well, (1, 1.25), base(0.75, 0.5)),
    Prop("market stall", _stall, (2, 1.5), base(1.5, 0.625)),
    Prop("signpost", _signpost, (0.625, 0.8125), _POST),
    Prop("lamp", _lamp, (0.5, 1.1875), _POST),
    Prop("chest", _chest, (0.625, 0.5), base(0.5625, 0.3125)),
    Prop("barrel", _barrel, (0.5, 0.5625), base(0.4375, 0.3125)),
    Prop("crate", _crate, (0.5, 0.5625), base(0.5, 0.3125)),
    Prop("haystack", _haystack, (0.875, 0.8125), base(0.75, 0.4375)),
    Prop("cart", _cart, (1.125, 0.8125), base(0.875, 0.375)),
    Prop("tent", _tent, (1.5, 1.25), base(1.25, 0.625)),
    Prop("campfire", _campfire, (0.75, 0.625), base(0.625, 0.3125)),
    Prop("rowing boat", _boat, (1.375, 0.5625), base(1.125, 0.4375)),
)
