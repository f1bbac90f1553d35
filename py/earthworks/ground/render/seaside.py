"""Drawings of what stands by the water. Each is on the origin, with up negative."""

from earthworks.core import angles
from earthworks.core.colour import WHITE, rgb
from earthworks.core.raster import Drawing, ShapeFill, placed
from earthworks.core.rect import Point
from earthworks.core.rng import Rng
from earthworks.core.shapes import Clipped, Disc, Line, Oval, Polygon, Shape, box, path


def _towards(start: Point, degrees: int, length: float) -> Point:
    """Step from a point in a direction, where 0 degrees is straight up."""
    return start[0] + angles.sin(degrees) * length, start[1] - angles.cos(degrees) * length


def _frond(root: Point, degrees: int, length: float) -> list[Line]:
    """Make a palm leaf that droops more with each joint."""
    joints, droop = [root], 17 if degrees > 0 else -17
    for joint in range(4):
        joints.append(_towards(joints[-1], degrees + droop * joint, length / 4))
    return [*path(joints[:3], 2.5, 6.5), *path(joints[2:], 6.5, 0.8)]


def palm(rng: Rng) -> Drawing:
    tall, lean = rng.between(72, 94), rng.between(10, 20)
    trunk = [(lean * step * step / 25, 10 - (tall + 10) * step / 5) for step in range(6)]
    x, y = crown = trunk[-1]

    def fronds(*headings: int) -> list[Shape]:
        return [line for heading in headings for line in _frond(crown, heading, rng.between(42, 50))]

    drawing = [
        ShapeFill(rgb("#2c8f55"), fronds(-92, -22, 48, 100)),
        ShapeFill(rgb("#b07d4a"), path(trunk, 6.5, 4)),
        ShapeFill(rgb("#8a5a34"), [Line((a - 3.5, b), (a + 3.5, b + 1), 1.1) for a, b in trunk[1:-1]]),
        ShapeFill(rgb("#55bf58"), fronds(-58, 12, 72)),
        ShapeFill(rgb("#6d452c"), [Disc(x - 5, y + 6, 4.6), Disc(x + 4, y + 7, 4.6)]),
    ]
    return placed(drawing, mirrored=rng.chance(0.5))


def parasol(rng: Rng) -> Drawing:
    colour, above_hem = rgb(rng.pick(("#ff6459", "#ff9f3d", "#3f9be8"))), box(-34, -66, 34, -40)

    def panel(half: float) -> list[Shape]:
        return [Clipped(Oval(0, -40, half, 20), above_hem)]

    return [
        ShapeFill(rgb("#8a6a52"), [Line((0, 8), (0, -63), 1.8)]),
        ShapeFill(colour, [*panel(30), *(Oval(x, -40, 6, 3.4) for x in (-24, 24))]),
        ShapeFill(WHITE, [*panel(18), *(Oval(x, -40, 6, 3.4) for x in (-12, 12))]),
        ShapeFill(colour, [*panel(6), Oval(0, -40, 6, 3.4)]),
    ]


def sandcastle(rng: Rng) -> Drawing:
    keep = rng.between(28, 34)

    def tower(x: float, tall: float) -> list[Shape]:
        merlons = [box(x + side - 1.7, -tall - 4, x + side + 1.7, -tall + 1) for side in (-4.6, 0, 4.6)]
        return [Polygon([(x - 8, 8), (x - 6.3, -tall), (x + 6.3, -tall), (x + 8, 8)]), *merlons]

    return [
        ShapeFill(rgb("#8a6a52"), [Line((0, -keep), (0, -keep - 17), 0.9)]),
        ShapeFill(rgb("#ff6459"), [Polygon([(1, -keep - 17), (12, -keep - 13), (1, -keep - 9)], 0.5)]),
        ShapeFill(rgb("#d9ab62"), tower(0, keep)),
        ShapeFill(rgb("#efc87f"), [*tower(-14, 17), *tower(14, 17), box(-14, -11, 14, 8)]),
        ShapeFill(rgb("#9a6b3c"), [Line((0, 4), (0, -4), 3.6), Line((0, -keep + 7), (0, -keep + 10), 1.6)]),
    ]


def starfish(rng: Rng) -> Drawing:
    middle, turn = (0, -7), rng.integer(-14, 14)
    headings = range(turn, turn + 360, 72)
    return [
        ShapeFill(rgb("#ff7a5c"), [Line(middle, _towards(middle, arm, 10), 3.8, 1.6) for arm in headings]),
        ShapeFill(rgb("#ffd9b8"), [Disc(*_towards(middle, arm, 5), 1) for arm in headings]),
    ]


def scallop(rng: Rng) -> Drawing:
    hinge, turn = (0, 2), rng.integer(-15, 15)
    tips = [_towards(hinge, turn + rib, 13) for rib in range(-52, 53, 26)]
    return [
        ShapeFill(rgb("#ee8fa0"), [Line(hinge, tip, 2.4, 3.8) for tip in tips]),
        ShapeFill(rgb("#ffe0e0"), [Line(hinge, tip, 0.4, 2) for tip in tips]),
    ]


def reeds(rng: Rng) -> Drawing:
    tips = [(x * 1.9 + rng.between(-2, 2), -rng.between(34, 54)) for x in (-4, 0, 4)]
    blades = [Line((side * 3, 6), (side * 15, -rng.between(20, 30)), 2.2, 0.6) for side in (-1, 1)]
    return [
        ShapeFill(rgb("#3f9a58"), [*blades, *(Line((x / 2, 6), (x, y), 1.5, 1) for x, y in tips)]),
        ShapeFill(rgb("#7d4e2d"), [Line((x, y + 4), (x * 0.92, y + 12), 2.8) for x, y in tips]),
    ]
