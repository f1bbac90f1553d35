"""Fences and gates. Each piece fills one cell, with rails that reach the sides where it has neighbours."""

from functools import partial
from itertools import combinations

from earthworks.core.colour import mix
from earthworks.core.raster import Drawing, ShapeFill
from earthworks.core.rect import Point
from earthworks.core.shapes import Disc, Line, Oval, Shape
from earthworks.land.render2d.decorations.forms import Slab
from earthworks.land.render2d.decorations.tones import CREAM, TIMBER, shaded
from earthworks.land.render2d.props.parts import IRON, SNOW, WOOD, shade, snow_on
from earthworks.land.render2d.props.prop import Outline, Prop
from earthworks.land.themes import LandStyle

SIDES = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
FENCE, GATE, SIDE_GATE = "fence:ew", "gate:ew", "gate:ns"
_HALF = 1 / 16  # of the thickness that it blocks
_RAIL_HEIGHTS = (-21, -10)


def fence_name(sides: str) -> str:
    """Name the piece of fence that joins its neighbours on some of the sides `nesw`."""
    return "fence:" + "".join(side for side in SIDES if side in sides)


def _post(style: LandStyle, x: float, y: float, tall: float = 28) -> Drawing:
    return [
        ShapeFill(shaded(WOOD, 0.2), [Slab(x - 4.5, y - tall, x + 4.5, y), Oval(x, y, 4.5, 2.4)]),
        ShapeFill(WOOD, [Slab(x - 4.5, y - tall, x + 1.5, y + 0.5)]),
        ShapeFill(mix(TIMBER, CREAM, 0.4), [Oval(x, y - tall, 4.5, 3)]),
        *snow_on(style, Oval(x, y - tall - 1, 5.6, 4)),
    ]


def _rails_across(style: LandStyle, left: float, right: float) -> Drawing:
    return [
        ShapeFill(shaded(WOOD, 0.15), [Slab(left, y - 2.5, right, y + 3.5) for y in _RAIL_HEIGHTS]),
        ShapeFill(
            SNOW if style.season.frozen else TIMBER, [Slab(left, y - 3, right, y + 1) for y in _RAIL_HEIGHTS]
        ),
    ]


def _rail_away(style: LandStyle, top: float, bottom: float) -> Drawing:
    return [
        ShapeFill(shaded(WOOD, 0.15), [Slab(-3, top - 21, 3, bottom - 21)]),
        ShapeFill(SNOW if style.season.frozen else TIMBER, [Slab(-3, top - 21, 1, bottom - 21)]),
    ]


def _fence(sides: str, style: LandStyle) -> Drawing:
    # Rails overlap their neighbours' a little, so that no seam shows at any zoom.
    left, right = -33 * ("w" in sides), 33 * ("e" in sides)
    top, bottom = -33 * ("n" in sides), 33 * ("s" in sides)
    shadows: list[Shape] = [Oval(2, 1, 8, 4)]
    shadows += [Slab(max(left, -32), -1, min(right, 32), 3)] * (left != right)
    shadows += [Slab(3, max(top, -32), 7, min(bottom, 32))] * (top != bottom)
    return [
        shade(*shadows, opacity=0.16),
        *(_rail_away(style, top, 0) if top else ()),
        *(_rails_across(style, left, right) if left != right else ()),
        *_post(style, 0, 0),
        *(_rail_away(style, 0, bottom) if bottom else ()),
    ]


def _gate(style: LandStyle) -> Drawing:
    paint = mix(TIMBER, CREAM, 0.75)
    pickets = [Line((x, -4), (x, -30 + abs(x) / 3), 3) for x in (-16, -8, 0, 8, 16)]
    return [
        shade(Slab(-32, -1, 32, 3), opacity=0.16),
        *_rails_across(style, -33, -26),
        *_rails_across(style, 26, 33),
        ShapeFill(shaded(paint, 0.35), [Slab(-22, y - 2, 22, y + 2) for y in _RAIL_HEIGHTS]),
        ShapeFill(paint, pickets),
        *_post(style, -26, 0, 34),
        *_post(style, 26, 0, 34),
        ShapeFill(IRON, [*(Line((-24, y), (-16, y), 1.2) for y in _RAIL_HEIGHTS), Disc(16, -16, 1.8)]),
    ]


def _side_gate(style: LandStyle) -> Drawing:
    """Draw a gate in a fence that runs away from us. It stands open, or it would look like a rail."""
    paint = mix(TIMBER, CREAM, 0.75)
    return [
        shade(Line((2, -24), (30, -22), 2.5), Oval(2, 27, 8, 4), opacity=0.16),
        *_rail_away(style, -33, -26),
        ShapeFill(shaded(paint, 0.35), [Line((0, y - 26), (30, y - 22), 2) for y in _RAIL_HEIGHTS]),
        ShapeFill(paint, [Line((x, -30 + x / 8), (x, -54 + x / 8), 2.8) for x in (10, 18.5, 27)]),
        *_post(style, 0, -26, 34),
        *_post(style, 0, 26, 34),
        *_rail_away(style, 26, 33),
    ]


def _footprint(sides: str) -> Outline:
    """Trace the post and each arm, clockwise."""
    points: list[Point] = []
    for side, (x, y) in SIDES.items():
        # (y, -x) is to the left of the arm.
        points.append(((x + y) * _HALF, (y - x) * _HALF))
        if side in sides:
            points += [(x / 2 + y * turn, y / 2 - x * turn) for turn in (_HALF, -_HALF)]
    ring = zip([points[-1], *points], points, [*points[1:], points[0]], strict=False)
    return tuple(b for a, b, c in ring if not (a[0] == b[0] == c[0] or a[1] == b[1] == c[1]))


_JOINS = ["".join(sides) for count in range(5) for sides in combinations(SIDES, count)]
FENCES = (
    *(Prop(fence_name(sides), partial(_fence, sides), (1, 0.625), _footprint(sides)) for sides in _JOINS),
    Prop(GATE, _gate, (1, 0.625), _footprint("ew"), solid=False),
    Prop(SIDE_GATE, _side_gate, (1, 0.625), _footprint("ns"), solid=False),
)
