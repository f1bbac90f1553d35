"""The walls, roofs, doors and windows that buildings share. The light comes from the top left."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.colour import WHITE, Colour, mix, rgb
from earthworks.core.raster import Drawing, ShapeFill
from earthworks.core.rect import Rect
from earthworks.core.shapes import Clipped, Disc, Line, Oval, Polygon, Shape, box
from earthworks.land.render2d.decorations.forms import Facet, Slab
from earthworks.land.render2d.decorations.tones import (
    BARK,
    CREAM,
    DARK,
    SHADOW,
    SNOW_SHADE,
    TIMBER,
    shaded,
    sunlit,
)
from earthworks.land.themes import LandStyle

WOOD = mix(TIMBER, BARK, 0.38)
STRAW = rgb("#f0c565")
GOLD = rgb("#ffd45e")
IRON = rgb("#565470")
SNOW = rgb("#f6faff")
_GLASS = rgb("#6fb4e0")


class Row(NamedTuple):
    """Copies of a shape that is centred on x = 0, the first at `left` and the rest each `step` further."""

    shape: Shape
    left: float
    step: float
    copies: int

    @property
    def bounds(self) -> Rect:
        one, last = self.shape.bounds, self.left + self.step * (self.copies - 1)
        return Rect.covering(one.left + self.left, one.top, one.right + last, one.bottom)

    def distance(self, x: Floats, y: Floats) -> Floats:
        nearest = np.minimum(np.maximum(np.rint((x - self.left) / self.step), 0), self.copies - 1)
        return self.shape.distance(x - self.left - nearest * self.step, y)


def across(shape: Shape, left: float, right: float, step: float) -> Row:
    """Repeat a shape between two sides, about `step` apart and with half a step at each end."""
    copies = max(1, round((right - left) / step))
    step = (right - left) / copies
    return Row(shape, left + step / 2, step, copies)


def shade(*shapes: Shape, opacity: float = 0.2) -> ShapeFill:
    return ShapeFill(SHADOW, shapes, opacity)


def snow_on(style: LandStyle, *shapes: Shape) -> Drawing:
    return [ShapeFill(SNOW, shapes)] if style.season.frozen else []


def wall(style: LandStyle, left: float, right: float, tall: float, colour: Colour) -> Drawing:
    """Draw a front wall on a plinth of stones, with the building's shadow."""
    stone = style.season.stone
    return [
        shade(box(left - 4, -tall - 12, right + 13, 7, 9)),
        ShapeFill(colour, [Slab(left, -tall, right, -2)]),
        ShapeFill(shaded(stone, 0.25), [box(left - 1.5, -8, right + 1.5, 1, 2)]),
        ShapeFill(stone, [across(Line((-3, -4.4), (3, -4.4), 2.8), left - 1, right + 1, 14)]),
    ]


def masonry(colour: Colour, inside: Shape, step: float = 24) -> ShapeFill:
    """Draw some staggered stones of a wall."""
    left, top, right, bottom = inside.bounds
    rows = [
        Row(Line((-3.6, y), (3.6, y), 2.6), left + 4 + (number * 0.41 % 1) * step, step, (right - left) // 12)
        for number, y in enumerate(range(bottom - 14, top, -10))
    ]
    return ShapeFill(colour, [Clipped(row, inside) for row in rows])


def roof(style: LandStyle, left: float, right: float, eave: float, ridge: float, colour: Colour) -> Drawing:
    """Draw a tiled roof whose ridge runs from side to side."""
    inset, rows = (eave - ridge) * 0.2, max(2, round((eave - ridge) / 14))
    slope = Polygon(
        [
            (left + inset + 3, ridge + 3),
            (right - inset - 3, ridge + 3),
            (right - 3, eave - 3),
            (left + 3, eave - 3),
        ],
        3,
    )
    drawing = [
        shade(Slab(left + 8, eave - 2, right - 8, eave + 8)),
        ShapeFill(shaded(colour, 0.42), [Line((left + 2, eave), (right - 2, eave), 3)]),
        ShapeFill(shaded(colour, 0.16), [slope]),
    ]
    # Each course of tiles is lighter than the one that it overlaps.
    for row in range(1, rows):
        y, shift = eave - (eave - ridge) * row / rows - 4, row % 2 * 7
        course = Row(Disc(0, y, 7.6), left - shift, 14, int(right - left) // 14 + 3)
        tone = mix(shaded(colour, 0.1), sunlit(colour, 0.16), row / (rows - 1))
        edge = course._replace(shape=Disc(0, y + 1.8, 7.6))
        drawing.append(ShapeFill(shaded(colour, 0.36), [Clipped(edge, slope)], 0.7))
        drawing.append(ShapeFill(tone, [Clipped(course, slope), Clipped(Slab(left, ridge, right, y), slope)]))
    top = Line((left + inset + 1, ridge + 1), (right - inset - 1, ridge + 1), 3.4)
    drawing.append(ShapeFill(shaded(colour, 0.25), [top]))
    if style.season.frozen:
        for tone, hem in ((SNOW_SHADE, eave - 13), (SNOW, eave - 17)):
            cap = Polygon(
                [
                    (left + inset + 3, ridge + 1),
                    (right - inset - 3, ridge + 1),
                    (right - 6, hem - 3),
                    (left + 6, hem - 3),
                ],
                5,
            )
            drawing.append(ShapeFill(tone, [cap, across(Oval(0, hem, 12, 7), left + 2, right - 2, 22)]))
    return drawing


def gable(
    style: LandStyle,
    x: float,
    half: float,
    eave: float,
    rise: float,
    depth: float,
    colour: Colour,
    front: Colour,
) -> Drawing:
    """Draw a roof whose ridge runs away from us, over the triangle of wall beneath it."""
    peak, left, right = eave - rise, x - half, x + half
    lit = Facet([(left, eave - depth), (x + 0.5, peak - depth), (x + 0.5, peak), (left, eave)])
    dark = Facet([(x, peak - depth), (right, eave - depth), (right, eave), (x, peak)])

    def chevron(up: float, radius: float, inset: float = 0) -> list[Line]:
        end = eave - up - rise * inset / half
        return [Line((side, end), (x, peak - up), radius) for side in (left + inset, right - inset)]

    triangle = Facet(
        [
            (x, peak),
            (right - 8, eave - rise * 8 / half),
            (right - 8, eave + 1),
            (left + 8, eave + 1),
            (left + 8, eave - rise * 8 / half),
        ]
    )
    frozen = style.season.frozen
    courses = [line for up in range(12, int(depth) - 3, 12) for line in chevron(up, 1, 2)]
    return [
        ShapeFill(front, [triangle]),
        shade(*chevron(-5, 4, 12)),
        ShapeFill(SNOW if frozen else sunlit(colour, 0.12), [lit]),
        ShapeFill(SNOW_SHADE if frozen else shaded(colour, 0.2), [dark]),
        *([] if frozen or not courses else [ShapeFill(shaded(colour, 0.6), courses, 0.3)]),
        ShapeFill(shaded(colour, 0.42), chevron(0, 3.4)),
        *snow_on(style, *chevron(4, 3.6)),
    ]


def arch(x: float, foot: float, half: float, tall: float) -> list[Shape]:
    return [Slab(x - half, foot - tall + half, x + half, foot), Disc(x, foot - tall + half, half)]


def door(style: LandStyle, x: float, colour: Colour = WOOD) -> Drawing:
    return [
        ShapeFill(BARK, arch(x, 0, 12.5, 37)),
        ShapeFill(colour, arch(x, 0, 9.5, 34)),
        ShapeFill(shaded(colour, 0.35), [Row(Slab(-0.5, -32, 0.5, 0), x - 3.2, 6.4, 2)]),
        ShapeFill(GOLD, [Disc(x + 6, -15, 1.8)]),
        ShapeFill(mix(style.season.stone, WHITE, 0.45), [Line((x - 12, 1.5), (x + 12, 1.5), 3)]),
    ]


def glass(style: LandStyle) -> Colour:
    """Return the colour of a pane. In winter the lamps are lit."""
    return GOLD if style.season.frozen else _GLASS


def windows(
    style: LandStyle, y: float, *xs: float, shutters: Colour | None = None, flowers: bool = False
) -> Drawing:
    season = style.season
    drawing = [ShapeFill(shutters, [box(x - 14, y - 8, x + 14, y + 8, 1.5) for x in xs])] if shutters else []
    drawing += [
        ShapeFill(BARK, [Slab(x - 8.5, y - 9, x + 8.5, y + 9) for x in xs]),
        ShapeFill(glass(style), [Row(Slab(-2.8, y - 7, 2.8, y + 7), x - 3.7, 7.4, 2) for x in xs]),
        ShapeFill(WHITE, [Row(Slab(-2.8, y - 7, 2.8, y - 1), x - 3.7, 7.4, 2) for x in xs], 0.35),
        ShapeFill(BARK, [Slab(x - 8, y - 0.8, x + 8, y + 0.8) for x in xs]),
        ShapeFill(WOOD, [Line((x - 9, y + 11), (x + 9, y + 11), 2.6) for x in xs]),
        *snow_on(style, *(Line((x - 9, y + 8.5), (x + 9, y + 8.5), 2.2) for x in xs)),
    ]
    if flowers and not season.frozen:
        drawing += [
            ShapeFill(season.needles[1], [Row(Disc(0, y + 8, 3.4), x - 7.5, 5, 4) for x in xs]),
            ShapeFill(season.flowers[2], [Row(Disc(0, y + 6.5, 2.1), x - 6.5, 6.5, 3) for x in xs]),
        ]
    return drawing


def porthole(style: LandStyle, x: float, y: float) -> Drawing:
    return [
        ShapeFill(BARK, [Disc(x, y, 7.5)]),
        ShapeFill(glass(style), [Disc(x, y, 5.5)]),
        ShapeFill(BARK, [Slab(x - 6, y - 0.7, x + 6, y + 0.7), Slab(x - 0.7, y - 6, x + 0.7, y + 6)]),
    ]


def chimney(style: LandStyle, x: float, foot: float) -> Drawing:
    stone, top = mix(style.season.stone, CREAM, 0.25), foot - 24
    return [
        shade(Facet([(x, foot - 12), (x + 13, foot - 9), (x + 13, foot + 3), (x - 4, foot + 3)])),
        ShapeFill(shaded(stone, 0.25), [Slab(x - 7, top, x + 7, foot)]),
        ShapeFill(stone, [Slab(x - 7, top + 5, x + 2.5, foot)]),
        ShapeFill(
            SNOW if style.season.frozen else mix(stone, WHITE, 0.4),
            [box(x - 9, top - 6, x + 9, top + 3, 2.5)],
        ),
        ShapeFill(DARK, [Line((x - 4, top - 2.4), (x + 4, top - 2.4), 1.5)]),
        ShapeFill(
            WHITE, [Disc(x + 1, top - 12, 3.6), Disc(x + 6, top - 21, 5), Disc(x + 11, top - 23, 4)], 0.7
        ),
    ]
