"""Pieces that the drawings of several habitats share."""

from collections.abc import Sequence

from earthworks.core.colour import WHITE, Colour, mix
from earthworks.core.raster import Drawing, ShapeFill
from earthworks.core.rect import Point
from earthworks.core.shapes import Disc, Oval, Polygon
from earthworks.land.render2d.decorations.forms import Blade, Facet
from earthworks.land.render2d.decorations.habitat import Design
from earthworks.land.render2d.decorations.tones import SHADOW, SNOW_CAP, shaded
from earthworks.land.themes import LandStyle

Circle = tuple[float, float, float]


def shadow(across: float, y: float = 12, x: float = 1) -> ShapeFill:
    return ShapeFill(SHADOW, [Oval(x, y, across, 2 + across / 4)], 0.2)


def seasonal(usual: Design, **by_theme: Design) -> Design:
    """Make a design that gives way to other designs in the named themes."""
    return lambda style: by_theme.get(style.theme, usual)(style)


def tuft(colour: Colour, x: float, y: float, tall: float) -> ShapeFill:
    leaning = ((-0.14, -0.56, 0.7, -0.15), (0, 0.06, 1, 0.14), (0.16, 0.62, 0.66, 0.15))
    return ShapeFill(
        colour,
        [
            Blade((x + root * tall, y), (x + tip * tall, y - top * tall), bow * tall, tall * 0.23)
            for root, tip, top, bow in leaning
        ],
    )


def boulder(style: LandStyle, x: float, foot: float, size: float) -> Drawing:
    """Draw a faceted rock that is twice `size` wide."""

    def scaled(*points: Point) -> list[Point]:
        return [(x + across * size, foot + down * size) for across, down in points]

    stone = style.season.stone
    body = Polygon(scaled((-0.8, -0.2), (-0.55, -0.9), (0.1, -1.12), (0.62, -0.78), (0.82, -0.2)), size / 5)
    top = SNOW_CAP if style.season.frozen else mix(stone, WHITE, 0.42)
    return [
        ShapeFill(shaded(stone, 0.26), [body]),
        ShapeFill(
            stone, [Facet(scaled((-0.97, -0.25), (-0.7, -1), (0.35, -0.75), (0.2, -0.08), (-0.8, -0.05)))]
        ),
        ShapeFill(top, [Oval(x - size * 0.06, foot - size * 0.98, size * 0.66, size * 0.31, -6)]),
    ]


def pebbles(colour: Colour, places: Sequence[Circle]) -> Drawing:
    return [
        ShapeFill(shaded(colour, 0.25), [Oval(x, y, size, size * 0.74) for x, y, size in places]),
        ShapeFill(
            colour, [Oval(x - size * 0.1, y - size * 0.2, size * 0.82, size * 0.54) for x, y, size in places]
        ),
    ]


def discs(*circles: Circle) -> list[Disc]:
    return [Disc(*circle) for circle in circles]
