"""The surfaces of the looks. Each is a `Texture`, whose tile has a cell's middle at each corner."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

from earthworks.core.colour import WHITE, Colour, mix, rgb
from earthworks.core.raster import Drawing, ShapeFill
from earthworks.core.rect import Point
from earthworks.core.rng import Rng
from earthworks.core.shapes import Line, Oval, Polygon, Shape
from earthworks.land.render2d.decorations import CELL
from earthworks.land.render2d.decorations.forms import Blade, Block, Slab
from earthworks.land.render2d.decorations.parts import pebbles
from earthworks.land.render2d.decorations.tones import CREAM, DARK, SNOW_CAP, shaded, sunlit
from earthworks.land.themes import Theme

_HOT, _EMBER, _DUCKWEED, _SOIL = rgb("#ffe45c"), rgb("#e8401f"), rgb("#b0cc68"), rgb("#4e2a22")


def _spots(rng: Rng, count: int, margin: float = 6) -> list[Point]:
    """Choose places inside a tile, no two in the same column or row."""
    step, turn = (CELL - 2 * margin) / count, rng.integer(0, count - 1)
    rows = sorted(range(count), key=lambda row: (row + turn) * 0.618 % 1)
    return [
        (margin + (column + rng.between(0, 1)) * step, margin + (row + rng.between(0, 1)) * step)
        for column, row in enumerate(rows)
    ]


def _path(points: Sequence[Point], radius: float, drop: float = 0) -> list[Shape]:
    """Make a crack that tapers towards its end."""
    count = len(points)
    return [
        Line((ax, ay + drop), (bx, by + drop), radius * (1 - step / count), radius * (1 - (step + 1) / count))
        for step, ((ax, ay), (bx, by)) in enumerate(pairwise(points))
    ]


def dirt(colour: Colour, season: Theme, variant: int) -> Drawing:
    rng = Rng(variant, "dirt")
    dabs = [Line((x - 5, y), (x + 4, y), 2.6) for x, y in _spots(rng, 2, 10)]
    crumbs = [Oval(x, y, size := rng.between(1.2, 2.3), size * 0.7) for x, y in _spots(rng, 5, 4)]
    return [
        ShapeFill(mix(colour, WHITE, 0.4 if season.frozen else 0.1), dabs),
        ShapeFill(shaded(colour, 0.2), crumbs),
    ]


def road(colour: Colour, season: Theme, variant: int) -> Drawing:
    rng = Rng(variant, "road")
    grit = [Oval(x, y, size := rng.between(0.9, 1.7), size * 0.75) for x, y in _spots(rng, 6, 3)]
    worn = [Line((x - 4, y), (x + 4, y), 2) for x, y in _spots(rng, 3, 7)]
    stones = [(x, y, rng.between(2, 3)) for x, y in _spots(rng, 2, 5)]
    return [
        ShapeFill(mix(colour, WHITE, 0.2), worn),
        ShapeFill(mix(colour, _SOIL, 0.17), grit),
        *pebbles(mix(colour, WHITE, 0.3), stones[: variant % 3]),
    ]


def farmland(colour: Colour, season: Theme, variant: int) -> Drawing:
    """Draw three ridges with three plants on each, none of which lies where a field can end."""
    rows, rng = [CELL * row / 3 for row in range(3)], Rng(variant, "crops")

    def stripes(top: float, bottom: float) -> list[Shape]:
        return [Slab(-2, y + top, CELL + 2, y + bottom) for y in rows]

    soil = [
        ShapeFill(mix(colour, _SOIL, 0.1), stripes(5, 14)),
        ShapeFill(mix(colour, _SOIL, 0.24), stripes(8.5, 12.8)),
        ShapeFill(
            SNOW_CAP if season.frozen else sunlit(colour, 0.16), stripes(-6.5, 1.5 if season.frozen else -3)
        ),
    ]
    plants = [
        (x, y + 3.5, season.crop_size * (rng.between(0.8, 1.08) if x and y else 0.96))
        for y in rows
        for x in rows
    ]

    def leaves(*tips: tuple[float, float, float]) -> list[Shape]:
        return [
            Blade((x, y + 1.5), (x + across * size, y - up * size), bow * size, 5.2 * size)
            for x, y, size in plants
            for across, up, bow in tips
        ]

    return [
        *soil,
        ShapeFill(_SOIL, [Oval(x + 0.5, y + 1, 6 * size, 2.4 * size) for x, y, size in plants], 0.3),
        ShapeFill(shaded(season.crop, 0.22), leaves((-8, 5, -3), (8, 5, 3))),
        ShapeFill(season.crop, leaves((-3.4, 10, -2.8), (3.4, 10, 2.8))),
    ]


_COURSES = ((5, 27, 45), (16, 36, 58), (8, 24, 47), (14, 38, 57))
"""Where the joints are in each row of paving stones."""


def paving(colour: Colour, season: Theme, variant: int) -> Drawing:
    rng, tones = Rng(variant, "paving"), [colour, mix(colour, WHITE, 0.22), mix(colour, DARK, 0.07)]
    stones: list[tuple[Block, int]] = []
    for row, joints in enumerate(_COURSES):
        for number, (left, right) in enumerate(zip(joints, (*joints[1:], joints[0] + CELL), strict=True)):
            tone = rng.integer(0, 2) if right < CELL else (row + number) % 3
            stones.append((Block(left + 0.8, row * 16 + 0.8, right - 0.8, row * 16 + 15.2, 4), tone))
    joint = SNOW_CAP if season.frozen else mix(colour, DARK, 0.2)
    return [
        ShapeFill(joint, [Slab(-2, -2, CELL + 2, CELL + 2)]),
        ShapeFill(mix(colour, DARK, 0.13), [stone for stone, _ in stones]),
        *(
            ShapeFill(
                tone, [stone._replace(bottom=stone.bottom - 1.6) for stone, its in stones if its == number]
            )
            for number, tone in enumerate(tones)
        ),
    ]


def masonry(colour: Colour, season: Theme, variant: int) -> Drawing:
    """Draw eight courses of blocks, in a running bond."""
    rng, width = Rng(variant, "masonry"), CELL / 4
    lefts = [(column * width + row % 2 * width / 2, row * 8) for row in range(8) for column in range(4)]
    blocks = [Block(x + 0.6, y + 0.7, x + width - 0.6, y + 7.5, 1.6) for x, y in lefts]
    return [
        ShapeFill(mix(colour, DARK, 0.4), [Slab(-2, -2, CELL + 2, CELL + 2)]),
        ShapeFill(colour, blocks),
        ShapeFill(
            mix(colour, WHITE, 0.14), [each for each in blocks if each.right < CELL and rng.chance(0.3)]
        ),
    ]


def coping(colour: Colour, season: Theme, variant: int) -> Drawing:
    """Draw the broad slabs on top of a wall, or the snow on them."""
    if season.frozen:
        drifts = [Blade((x - 8, y), (x + 8, y), 3, 2) for x, y in _spots(Rng(variant, "drifts"), 2, 12)]
        return [ShapeFill(SNOW_CAP, [Slab(-2, -2, CELL + 2, CELL + 2)]), ShapeFill(colour, drifts, 0.35)]
    rng, height = Rng(variant, "coping"), CELL / 3
    lefts = [(x + shift, row * height - 7) for row, shift in enumerate((0, 16, 8)) for x in (8, 40)]
    slabs = [Block(x + 0.6, y + 0.6, x + 31.4, y + height - 0.6, 2.5) for x, y in lefts]
    inner = [each for each in slabs if each.right < CELL and each.top > 0 and rng.chance(0.5)]
    return [
        ShapeFill(mix(colour, DARK, 0.15), [Slab(-2, -2, CELL + 2, CELL + 2)]),
        ShapeFill(colour, slabs),
        ShapeFill(mix(colour, WHITE, 0.14), inner),
    ]


_LEDGES = (
    [(6, 22), (15, 12), (37, 10), (46, 19), (36, 29), (13, 30)],
    [(29, 45), (37, 38), (53, 39), (58, 47), (47, 54), (34, 53)],
)
_CRACKS = (
    [(58, 34), (48, 41), (45, 51), (33, 57)],
    [(5, 9), (15, 13), (19, 23), (31, 26)],
)


def rock(colour: Colour, season: Theme, variant: int) -> Drawing:
    """Draw a few chips, with a ledge, a crack, both or neither."""
    ledges = _LEDGES[variant : variant + 1]
    crack = _CRACKS[variant % 2] if variant in (1, 2) else []
    chips = [Oval(x, y, 1.8, 1.1) for x, y in _spots(Rng(variant, "rock"), 3)]
    return [
        ShapeFill(
            mix(colour, DARK, 0.1),
            [*(Polygon([(x + 0.6, y + 2.6) for x, y in each]) for each in ledges), *chips],
        ),
        ShapeFill(mix(colour, WHITE, 0.4 if season.frozen else 0.1), [Polygon(each) for each in ledges]),
        ShapeFill(mix(colour, WHITE, 0.18), _path(crack, 1.2, 1.3)),
        ShapeFill(mix(colour, DARK, 0.18), _path(crack, 1.2)),
    ]


_KNOTS = (-2, 14, 32, 50, 66)
"""The heights at which a cliff's fissures bend."""
_FISSURE = (0.3, 1.5, 0.9, 0.2, 0.3)
"""Half their width at each of those."""
_LEDGE_HEIGHTS = (((20,), (47,), ()), ((44,), (), (22,)), ((), (19, 50), (38,)), ((30,), (), (51,)))
"""For each variant, where each of a cliff's three columns steps out."""


def cliff(colour: Colour, season: Theme, variant: int) -> Drawing:
    """Draw three columns of rock between fissures, each with a side in shade and a few lit ledges."""
    rng = Rng(variant, "cliff")
    fissures = [
        [4, 7, 2, 5.5, 4],
        *([x, *(x + rng.between(-4.5, 4.5) for _ in range(3)), x] for x in (29, 48)),
    ]
    sides, lines, lights, hollows, ledges = (list[Shape]() for _ in range(5))
    for xs, widths in zip(fissures, ((5, 9, 4, 7, 5), (10, 6, 13, 8, 10), (3, 8, 2, 7, 3)), strict=True):
        points = list(zip(xs, _KNOTS, strict=True))
        sides.append(_strip(points, [-width for width in widths], [0] * len(points)))
        lines.append(_strip(points, [-radius for radius in _FISSURE], _FISSURE))
        lights.append(_strip(points, _FISSURE, [2.8] * len(points)))
    borders = [*fissures, [x + CELL for x in fissures[0]]]
    for (lefts, rights), heights in zip(pairwise(borders), _LEDGE_HEIGHTS[variant], strict=True):
        for y in heights:
            left, right = _across(lefts, y), min(_across(rights, y), CELL - 2)
            peak, lip = left + (right - left) * 0.35, left + (right - left) * 0.62
            hollows.append(Polygon([(left, y - 6), (peak, y - 10), (right, y - 9), (right, y), (left, y)]))
            ledges.append(Polygon([(left + 1, y), (peak, y - 4), (right - 1, y - 2), (lip, y + 4)], 1.2))
    return [
        ShapeFill(mix(colour, DARK, 0.22), sides),
        ShapeFill(mix(colour, WHITE, 0.13), lights),
        ShapeFill(DARK, hollows, 0.24),
        ShapeFill(mix(colour, DARK, 0.5), lines),
        ShapeFill(SNOW_CAP if season.frozen else mix(colour, CREAM, 0.42), ledges),
    ]


def _strip(points: Sequence[Point], lefts: Sequence[float], rights: Sequence[float]) -> Shape:
    """Make the band beside a line that runs down, between two offsets at each point."""
    left, right = (
        [(x + step, y) for (x, y), step in zip(points, steps, strict=True)] for steps in (lefts, rights)
    )
    return Polygon([*left, *right[::-1]])


def _across(xs: Sequence[float], y: float) -> float:
    """Find where a fissure is at some height."""
    index = bisect(_KNOTS, y) - 1
    return xs[index] + (xs[index + 1] - xs[index]) * (y - _KNOTS[index]) / (_KNOTS[index + 1] - _KNOTS[index])


def lava(colour: Colour, season: Theme, variant: int) -> Drawing:
    """Draw streaks that are hotter and cooler than the rest."""
    (x, y), (other_x, other_y) = _spots(Rng(variant, "lava"), 2, 16)[:: variant % 2 * 2 - 1]

    def pool(x: float, y: float, grown: float) -> list[Shape]:
        return [Line((x - 8, y - 3), (x + 3, y - 3), grown), Line((x - 2, y + 3), (x + 8, y + 3), grown)]

    return [
        ShapeFill(mix(colour, _EMBER, 0.3), [*pool(other_x, other_y, 4.4), *pool(4, 2, 3.6)]),
        ShapeFill(mix(colour, _HOT, 0.16), [*pool(x, y, 7.5), Line((55, 38), (68, 38), 3.4)]),
        ShapeFill(mix(colour, _HOT, 0.42), pool(x, y, 4.2)),
        ShapeFill(mix(colour, _HOT, 0.85), pool(x, y, 1.5)[: variant % 3]),
    ]


def swamp(colour: Colour, season: Theme, variant: int) -> Drawing:
    rng = Rng(variant, "swamp")
    weed = mix(colour, SNOW_CAP if season.frozen else _DUCKWEED, 0.5)
    (x, y), (other_x, other_y) = _spots(rng, 2, 15)[:: variant % 2 * 2 - 1]
    murk = [Line((x - 9, y - 3), (x + 4, y - 3), 4), Line((x - 3, y + 3), (x + 9, y + 3), 4)]
    specks = [
        Oval(other_x + rng.between(-10, 10), other_y + rng.between(-7, 7), size, size * 0.66)
        for size in (4, 3, 2.4, 2, 1.6, 1.4)
    ]
    return [ShapeFill(mix(colour, DARK, 0.08), murk), ShapeFill(weed, specks)]
