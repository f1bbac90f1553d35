"""The shapes of what lies buried. Each lists materials with their shapes, from the back to the front."""

from collections.abc import Callable, Sequence

from earthworks.core.angles import cos, sin
from earthworks.core.rect import Point
from earthworks.core.rng import Rng
from earthworks.core.shapes import Clipped, Disc, Line, Oval, Placed, Polygon, Shape, path
from earthworks.ground.materials import BONE, BONE_SHADE, GEMS, GLINT, STONE, STONE_LIGHT, STONE_SHADE

Parts = list[tuple[int, Sequence[Shape]]]
Design = Callable[[Rng], Parts]


def stone(rng: Rng) -> Parts:
    size = rng.between(7, 21)
    corners = [
        (cos(angle) * size * rng.between(0.8, 1.2), sin(angle) * size * rng.between(0.45, 0.8))
        for angle in range(rng.integer(0, 59), 360, 60)
    ]
    body = Polygon(corners, 2 + size / 4)
    return [
        (STONE_SHADE, [body]),
        (STONE, [Clipped(body, Placed(body, -size * 0.12, -size * 0.24))]),
        (STONE_LIGHT, [Oval(-size * 0.35, -size * 0.36, size * 0.4, size * 0.19, -18)]),
    ]


def gem(rng: Rng) -> Parts:
    colour, s = GEMS[0], rng.between(12, 17)
    girdle, crown = -0.25 * s, -0.8 * s
    outline = [(-0.55 * s, crown), (0.55 * s, crown), (s, girdle), (0, s), (-s, girdle)]
    return [
        (colour + 2, [Polygon(outline, 1.2)]),
        (colour, [Polygon([(-s, girdle), (0.38 * s, girdle), (0, s)]), Polygon(outline[:3] + outline[4:])]),
        (colour + 1, [Polygon([outline[0], (0.2 * s, crown), (-0.3 * s, girdle), outline[4]])]),
        (GLINT, [Disc(-0.38 * s, -0.52 * s, 1.9)]),
    ]


def crystals(rng: Rng) -> Parts:
    """Design three crystals that stand on the origin."""
    colour, parts = GEMS[0], Parts()
    for tilt, length in ((-38, 26), (34, 30), (-4, 44)):
        tilt, tall = tilt + rng.integer(-7, 7), length * rng.between(0.85, 1.15)
        half = 3.5 + tall / 10
        for material, left, right in ((colour + 2, -1, 1), (colour, -1, 0.35), (colour + 1, -1, -0.35)):
            prism = [(left * half * 0.7, 6), (left * half, half - tall), (0, -tall - 3)]
            prism += [(right * half, half - tall), (right * half * 0.7, 6)]
            parts.append((material, [Placed(Polygon(prism), tilt=tilt)]))
    return parts


def ammonite(rng: Rng) -> Parts:
    size, parts = rng.between(15, 19), Parts()
    whorl = []
    for angle in range(0, -780, -30):
        whorl.append((cos(angle) * size, sin(angle) * size, size * 0.56))
        size *= 0.935
    for x, y, radius in reversed(whorl):
        parts += [(BONE_SHADE, [Disc(x, y, radius + 1.7)]), (BONE, [Disc(x, y, radius)])]
    return parts


def bone(rng: Rng) -> Parts:
    half = rng.between(14, 23)
    return _embossed(
        [Line((-half, 0), (half, 0), 4), *(Disc(x, y, 5.6) for x in (-half, half) for y in (-4.4, 4.4))]
    )


def fish(rng: Rng) -> Parts:
    ribs = [
        Line((x, 0), (x - 5, side * (length + rng.between(-1, 1))), 2, 1.4)
        for x, length in ((8, 13), (-1, 13), (-10, 10), (-19, 7))
        for side in (-1, 1)
    ]
    head = Polygon([(17, -11), (28, -7), (36, 1), (28, 8), (17, 11)], 2)
    tail = Polygon([(-29, 0), (-42, -11), (-38, 0), (-42, 11)], 1.5)
    return [*_embossed([Line((-30, 0), (18, 0), 2.2), *ribs, head, tail]), (BONE_SHADE, [Disc(25, -2, 3)])]


def trilobite(rng: Rng) -> Parts:
    segments = rng.integer(5, 6)
    plates: list[Shape] = [Oval(0, -4 + 6.5 * i, 16 - 1.9 * i, 2.3) for i in range(segments)]
    head = Clipped(Oval(0, -8, 18, 14), Polygon([(-20, -24), (20, -24), (20, -8), (-20, -8)]))
    return [
        (BONE_SHADE, [Oval(0, 3, 17, 6.5 * segments - 6)]),
        (BONE, [head, *plates, Line((0, -8), (0, 6.5 * segments - 9), 3.4, 2)]),
        (BONE_SHADE, [Disc(-7, -14, 2.3), Disc(7, -14, 2.3)]),
    ]


def dinosaur(rng: Rng) -> Parts:
    lift = rng.between(-10, 8)
    spine: list[Point] = [
        (66, -34),
        (52, -25),
        (38, -19),
        (22, -21),
        (6, -23),
        (-10, -22),
        (-26, -18),
        (-42, -12),
    ]
    spine += [(-57, -6), (-71, -2 + lift * 0.2), (-84, lift * 0.5), (-96, lift - 2), (-107, lift * 1.5 - 6)]
    bones: list[Shape] = [*path(spine[::2], 2.6, 1.4)]
    bones += [Oval(x, y, 5.2 - i * 0.2, 7.4 - i * 0.4) for i, (x, y) in enumerate(spine)]
    for x, length in ((36, 24), (24, 33), (12, 35), (0, 29)):
        bones += path([(x, -20), (x - 5, length * 0.5 - 20), (x - 1, length - 18)], 2.8, 1.8)
    bones += [Oval(-25, -10, 12, 8, 25), *path([(-24, -8), (-10, 18), (-27, 37), (-22, 48)], 5, 3)]
    bones += [Line((-22, 48), (-6, 49), 3, 1.8), *path([(42, -12), (49, 3), (59, 1)], 2.6, 1.8)]
    bones += [Polygon([(72, -50), (88, -54), (120, -44), (121, -35), (74, -33)], 5)]
    bones += [Line((74, -28), (112, -13), 4.4, 2.8)]
    bones += [Line((x, -31), (x, -24), 2.6, 0.9) for x in (98, 107, 116)]
    return [*_embossed(bones), (BONE_SHADE, [Disc(84, -45, 5), Oval(100, -41, 5, 3), Disc(117, -42, 2)])]


def _embossed(shapes: Sequence[Shape]) -> Parts:
    """Paint shapes as bone, over their own shadow."""
    return [(BONE_SHADE, [Placed(shape, 1, 2.5) for shape in shapes]), (BONE, shapes)]
