"""Drawings for any water. Foam and shade are translucent, so that they suit every depth and colour."""

from earthworks.core.colour import WHITE, rgb
from earthworks.core.raster import Drawing, ShapeFill
from earthworks.core.shapes import Oval, Polygon, Shape
from earthworks.land.render2d.decorations.forms import Blade, Facet, Without
from earthworks.land.render2d.decorations.parts import boulder
from earthworks.land.themes import LandStyle

DEPTHS = rgb("#0f4678")
ICE_SHADE = rgb("#b2d8f0")


def ring(x: float, y: float, across: float, thickness: float = 2) -> Shape:
    down = across * 0.45
    return Without(
        Oval(x, y, across, down), Oval(x, y - 0.3, across - thickness * 1.3, down - thickness * 0.8)
    )


def wake(across: float, y: float) -> ShapeFill:
    return ShapeFill(WHITE, [Oval(0, y, across, 2 + across / 5)], 0.5)


def swell(x: float, y: float, half: float) -> list[Shape]:
    """Make the shapes of a wave: three troughs, with a crest between each two."""
    width = half * 2 / 3
    lefts = (x - half + width * trough for trough in range(3))
    return [
        Blade((left - 0.9, y - 2), (left + width + 0.9, y - 2), -width * 0.46, width * 0.32) for left in lefts
    ]


def wave(style: LandStyle) -> Drawing:
    return [ShapeFill(WHITE, swell(0, -1, 17), 0.6)]


def wavelets(style: LandStyle) -> Drawing:
    return [ShapeFill(WHITE, [Blade((-17, -2), (7, -2), 6, 3.8), Blade((-2, 8), (17, 8), 5, 3.2)], 0.45)]


def ripples(style: LandStyle) -> Drawing:
    return [ShapeFill(WHITE, [ring(0, 0, 16, 2.4), ring(0, 0, 8, 2)], 0.45)]


def fish(style: LandStyle) -> Drawing:
    shapes: list[Shape] = []
    for x, y, size in ((-6, -6, 7), (6, 2, 6), (-5, 9, 4.6)):
        fork = x + size * 1.65
        tail = Facet([(x + size * 0.6, y), (fork, y - size * 0.55), (fork, y + size * 0.55)])
        shapes += [Oval(x, y, size, size * 0.46), tail]
    return [ShapeFill(DEPTHS, shapes, 0.3)]


def rock(style: LandStyle) -> Drawing:
    return [
        ShapeFill(WHITE, [ring(0, 5, 18, 1.6)], 0.4),
        ShapeFill(WHITE, [Oval(0, 4.5, 13.5, 5)], 0.8),
        *boulder(style, 0, 6, 11),
    ]


def floe(style: LandStyle) -> Drawing:
    def sheets(drop: float) -> list[Shape]:
        outline = [(-14, -2), (-7, -8), (5, -7), (8, 0), (-4, 4)]
        return [Polygon([(x, y + drop) for x, y in outline], 1.5), Oval(12, 8 + drop * 0.7, 4.6, 2.8)]

    return [ShapeFill(ICE_SHADE, sheets(3.2)), ShapeFill(rgb("#f3f9ff"), sheets(0))]
