"""The surfaces of the looks. Each is a `Texture`, whose tile has a cell's middle at each corner."""

from collections.abc import Sequence

from earthworks.core.colour import WHITE, Colour, mix, rgb
from earthworks.core.raster import Drawing, ShapeFill
from earthworks.core.rect import Point
from earthworks.core.rng import Rng
from earthworks.core.shapes import Disc, Line, Oval, Shape
from earthworks.land.render2d.decorations import CELL
from earthworks.land.render2d.decorations.forms import Blade, Slab
from earthworks.land.render2d.decorations.parts import pebbles
from earthworks.land.render2d.decorations.tones import DARK, SNOW_CAP, shaded, sunlit
from earthworks.land.render2d.looks.stones import Block, Stone, voronoi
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
        for step, ((ax, ay), (bx, by)) in enumerate(zip(points, points[1:], strict=False))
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
        ShapeFill(mix(colour, _SOIL, 0.14), stripes(5, 14)),
        ShapeFill(mix(colour, _SOIL, 0.34), stripes(8.5, 12.8)),
        ShapeFill(
            SNOW_CAP if season.frozen else sunlit(colour, 0.16), stripes(-6.5, 1.5 if season.frozen else -3)
        ),
    ]
    plants = [
        (x, y + 2, season.crop_size * (rng.between(0.8, 1.08) if x and y else 0.96))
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
    [(10, 18), (17, 11), (33, 10), (39, 17), (31, 24), (15, 25)],
    [(31, 43), (39, 36), (53, 38), (57, 46), (46, 52), (35, 50)],
    [(8, 46), (13, 40), (25, 41), (27, 48), (15, 52)],
    [(38, 16), (45, 11), (56, 14), (55, 21), (43, 23)],
)
_CRACKS = (
    [(56, 40), (48, 45), (46, 52), (37, 56)],
    [(7, 12), (15, 15), (18, 23), (27, 25)],
    [(31, 8), (35, 17), (44, 19), (47, 28)],
    [(9, 38), (18, 36), (23, 43), (33, 44)],
)


def rock(colour: Colour, season: Theme, variant: int) -> Drawing:
    ledge, crack = _LEDGES[variant], _CRACKS[variant]
    chips = [Oval(x, y, 1.8, 1.1) for x, y in _spots(Rng(variant, "rock"), 3)]
    return [
        ShapeFill(mix(colour, DARK, 0.14), [Stone(ledge, 0, 2, (0.6, 2.6)), *chips]),
        ShapeFill(mix(colour, WHITE, 0.6 if season.frozen else 0.16), [Stone(ledge, 0, 2)]),
        ShapeFill(mix(colour, WHITE, 0.22), _path(crack, 1.2, 1.3)),
        ShapeFill(mix(colour, DARK, 0.24), _path(crack, 1.2)),
    ]


# The left, the right and the top of each column of rock. The later stand in front.
_COLUMNS = (
    ((-9, 10, 0), (9, 24, 9), (23, 42, -3), (41, 56, 6)),
    ((-4, 15, 33), (14, 33, 27), (32, 47, 39), (46, 61, 29)),
)


def cliff(colour: Colour, season: Theme, variant: int) -> Drawing:
    """Draw two tiers of columns, each with a lit ledge, a lit side and a side in shade."""
    rng, drawing = (
        Rng(variant, "cliff"),
        [ShapeFill(mix(colour, DARK, 0.55), [Slab(-2, -2, CELL + 2, CELL + 2)])],
    )
    ledge = SNOW_CAP if season.frozen else sunlit(mix(colour, WHITE, 0.22), 0.12)
    upper, lower = _COLUMNS
    # A tier's feet are hidden by the next, so the upper one comes again at the bottom.
    for tier, drop in ((lower, -CELL), (upper, 0), (lower, 0), (upper, CELL)):
        bodies, fronts, tops, feet = [], [], [], []
        for left, right, top in tier:
            inner = tier is lower and left > 0 and right < 50
            y, ridge = (
                top + drop + (rng.between(-7, 5) if inner and not drop else 0),
                left + (right - left) * 0.6,
            )
            foot = top + drop + 50
            bodies.append(
                Stone(
                    [(left, y + 2), (ridge - 4, y - 3), (right, y + 1), (right, foot), (left, foot)], 0.5, 2
                )
            )
            fronts.append(Stone([(left, y + 2), (ridge, y + 2), (ridge - 3, foot), (left, foot)], 0.5, 1))
            tops.append(
                Stone(
                    [(left - 0.5, y + 2), (ridge - 4, y - 3.5), (right + 0.5, y + 1), (ridge, y + 7)],
                    0.3,
                    1.5,
                )
            )
            feet.append(Stone([(left, y + 25), (right, y + 19), (right, foot), (left, foot)], 0.5, 1))
        drawing += [
            ShapeFill(mix(colour, DARK, 0.28), bodies),
            ShapeFill(mix(colour, DARK, 0.04), fronts),
            ShapeFill(DARK, feet, 0.13),
            ShapeFill(ledge, tops),
        ]
    return drawing


def lava(colour: Colour, season: Theme, variant: int) -> Drawing:
    """Draw cooler cells with bright seams between them."""
    cells = voronoi(((6, 10), (36, 4), (22, 36), (52, 40)), CELL)
    spots = _spots(Rng(variant, "lava"), 2, 9)
    return [
        ShapeFill(mix(colour, _HOT, 0.55), [Slab(-2, -2, CELL + 2, CELL + 2)]),
        ShapeFill(mix(colour, _HOT, 0.2), [Stone(cell, 0.7, 9) for cell in cells]),
        ShapeFill(colour, [Stone(cell, 3, 8) for cell in cells]),
        ShapeFill(
            mix(colour, _EMBER, 0.45),
            [Stone(cell, 7, 5) for number, cell in enumerate(cells) if number != 2 or variant % 2],
        ),
        ShapeFill(_HOT, [Disc(x, y, 1.3) for x, y in spots]),
    ]


def swamp(colour: Colour, season: Theme, variant: int) -> Drawing:
    rng = Rng(variant, "swamp")
    weed = mix(colour, SNOW_CAP if season.frozen else _DUCKWEED, 0.5)
    (x, y), (other_x, other_y) = _spots(rng, 2, 15)
    if variant % 2:
        (x, y), (other_x, other_y) = (other_x, other_y), (x, y)
    murk = [Line((x - 9, y - 3), (x + 4, y - 3), 4), Line((x - 3, y + 3), (x + 9, y + 3), 4)]
    specks = [
        Oval(other_x + rng.between(-10, 10), other_y + rng.between(-7, 7), size, size * 0.66)
        for size in (4, 3, 2.4, 2, 1.6, 1.4)
    ]
    return [ShapeFill(mix(colour, DARK, 0.12), murk), ShapeFill(weed, specks)]
