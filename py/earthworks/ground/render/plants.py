"""Drawings of what grows on the turf. Each stands on the origin, with up negative."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from earthworks.core.colour import WHITE, Colour, mix, rgb
from earthworks.core.raster import Drawing, ShapeFill
from earthworks.core.rng import Rng
from earthworks.core.shapes import Clipped, Disc, Line, Oval, Polygon, Shape, box, path
from earthworks.ground.render import seaside

_SHADE = rgb("#14283c")
_SUNLIGHT = rgb("#fff7a8")


def _tree(leaves: Colour, bark: Colour, fruit: Colour | None, rng: Rng) -> Drawing:
    tall = rng.between(62, 82)
    puffs = [(-29, 8, 24), (29, 9, 23), (-16, -20, 27), (17, -17, 27), (0, 6, 28)]
    crown = [Disc(x + rng.between(-3, 3), y - tall + rng.between(-3, 3), r) for x, y, r in puffs]
    lit = [Disc(puff.x + 2, puff.y - 5, puff.radius - 4) for puff in crown]
    glints = [
        Oval(22, -tall - 28, 11, 6, 30),
        Oval(-14, -tall - 33, 8, 4.5, -15),
        Oval(37, -tall + 1, 6, 4, 40),
    ]
    drawing = [
        ShapeFill(bark, [Line((0, 12), (1, -tall), 8, 4.5), Line((0, -26), (-17, -tall + 18), 4, 3)]),
        ShapeFill(mix(leaves, _SHADE, 0.28), crown),
        ShapeFill(leaves, lit),
        ShapeFill(mix(leaves, _SUNLIGHT, 0.3), glints),
    ]
    if fruit and rng.chance(0.5):
        drawing.append(
            ShapeFill(fruit, [Disc(x, y - tall, 4) for x, y in ((-28, 2), (-6, -14), (8, 10), (27, -8))])
        )
    return drawing


def _pine(needles: Colour, snow: Colour | None, rng: Rng) -> Drawing:
    size = rng.between(0.85, 1.2)
    drawing = [ShapeFill(mix(rgb("#6d452c"), needles, 0.2), [Line((0, 12), (0, -30), 5.5)])]
    for foot, half, tall in ((-20.0, 33.0, 54), (-48, 26, 46), (-74, 18, 40)):
        foot, half, tip = foot * size, half * size, (foot - tall) * size
        tier = Polygon([(-half, foot), (0, tip), (half, foot), (0, foot + 4)], 3)
        drawing += [
            ShapeFill(mix(needles, _SHADE, 0.26), [tier]),
            ShapeFill(needles, [Clipped(tier, box(-3, tip - 9, half + 9, foot + 9))]),
        ]
        if snow:
            drifts = [Disc(x * half, foot - tall * size * 0.5, half * 0.42) for x in (-0.5, 0, 0.5)]
            drawing.append(
                ShapeFill(snow, [Clipped(tier, drift) for drift in [*drifts, Disc(0, tip, tall * 0.5)]])
            )
    return drawing


def _bush(leaves: Colour, berries: Colour, rng: Rng) -> Drawing:
    puffs = [Disc(x, y, r * rng.between(0.85, 1.15)) for x, y, r in ((-17, 0, 14), (0, -8, 18), (18, 0, 13))]
    return [
        ShapeFill(mix(leaves, _SHADE, 0.22), puffs),
        ShapeFill(leaves, [Disc(puff.x + 1.5, puff.y - 2, puff.radius - 3) for puff in puffs]),
        ShapeFill(
            berries, [Disc(x + rng.between(-3, 3), y, 2.4) for x, y in ((-15, -6), (-1, -16), (12, -8))]
        ),
    ]


def _tuft(blades: Colour, rng: Rng) -> Drawing:
    leaning = [(x, x * 1.2 + rng.between(-3, 3), -rng.between(9, 17)) for x in (-5, 0, 5)]
    return [ShapeFill(blades, [Line((x, 5), (x + lean, tall), 2.8, 0.7) for x, lean, tall in leaning])]


def _flower(stem: Colour, colours: tuple[str, ...], rng: Rng) -> Drawing:
    x, y = rng.between(-4, 4), -rng.between(16, 25)
    petals = [Disc(x + dx, y + dy, 3.6) for dx, dy in ((0, -5), (4.8, -1.5), (3, 4), (-3, 4), (-4.8, -1.5))]
    return [
        ShapeFill(stem, [Line((0, 5), (x, y), 1.4), Oval(4, -5, 5, 2, -35)]),
        ShapeFill(rgb(rng.pick(colours)), petals),
        ShapeFill(rgb("#ffb930"), [Disc(x, y, 2.8)]),
    ]


def _boulder(colour: Colour, rng: Rng) -> Drawing:
    s = rng.between(0.6, 1.15)
    body = Polygon([(-20 * s, 9), (-15 * s, -9 * s), (0, -17 * s), (15 * s, -10 * s), (21 * s, 9)], 3)
    return [
        ShapeFill(mix(colour, _SHADE, 0.25), [body]),
        ShapeFill(colour, [Clipped(body, Disc(11 * s, -12 * s, 21 * s))]),
    ]


def _cactus(rng: Rng) -> Drawing:
    green, tall = rgb("#4ba567"), rng.between(66, 100)
    limbs = [Line((0, 10), (0, -tall), 11)]
    for side, share in ((-1, rng.between(0.3, 0.42)), (1, rng.between(0.48, 0.6))):
        y = -tall * share
        limbs += path([(0, y), (side * 19, y - 1), (side * 26, y - 9), (side * 26, y - 30)], 7)
    ribs = [Line((x, -2), (x, -tall - 1), 1) for x in (-4, 3)]
    return [
        ShapeFill(mix(green, _SHADE, 0.25), limbs),
        ShapeFill(green, [Line((a + 2, b - 1), (c + 2, d - 1), r - 2.5) for (a, b), (c, d), r, _ in limbs]),
        ShapeFill(mix(green, _SUNLIGHT, 0.35), ribs),
        ShapeFill(rgb("#ff6f91"), [Disc(2, -tall - 11, 4.5)]),
    ]


def _prickly_pear(rng: Rng) -> Drawing:
    green, lean = rgb("#68b264"), rng.integer(25, 40)
    return [
        ShapeFill(mix(green, _SHADE, 0.2), [Oval(-11, -23, 7, 10, -lean), Oval(11, -25, 7, 10, lean)]),
        ShapeFill(green, [Oval(0, -7, 11, 15)]),
        ShapeFill(rgb("#ff5f7e"), [Disc(17, -34, 3), Disc(-17, -31, 2.6)]),
    ]


def _branches(colour: Colour, tall: float, tip: float, rng: Rng) -> Drawing:
    """Draw dead wood or coral, by its colour and the thickness of its tips."""
    limbs: list[Shape] = [*path([(0, 10), (-2, -tall * 0.5), (3, -tall)], tall / 16 + 2, tip)]
    for side, share in ((-1, 0.25), (1, 0.4), (-1, 0.6)):
        y, reach = -tall * share, side * tall * rng.between(0.26, 0.4)
        limbs += path([(0, y), (reach * 0.8, y - tall * 0.13), (reach, y - tall * 0.38)], tall / 30 + 2, tip)
    return [ShapeFill(colour, limbs)]


def _shards(colour: Colour, rng: Rng) -> Drawing:
    drawing = []
    for x, lean, tall in ((-11, -9, 24), (12, 9, 28), (0, 0, 44)):
        tip = (x + lean, -tall * rng.between(0.8, 1.2))
        drawing += [
            ShapeFill(mix(colour, _SHADE, 0.2), [Polygon([(x - 9, 9), tip, (x + 9, 9)], 1)]),
            ShapeFill(mix(colour, WHITE, 0.25), [Polygon([(x + 1, 9), tip, (x + 9, 9)], 1)]),
        ]
    return drawing


def _snowman(rng: Rng) -> Drawing:
    return [
        ShapeFill(
            rgb("#5d4032"),
            [Line((-12, -22), (-30, -34), 1.6), Line((12, -22), (30, -rng.between(22, 40)), 1.6)],
        ),
        ShapeFill(rgb("#cfe0f5"), [Disc(0, -12, 19), Disc(0, -39, 13)]),
        ShapeFill(WHITE, [Disc(2, -13, 17), Disc(1.5, -40, 11.5)]),
        ShapeFill(rgb("#ee5560"), [Line((-10, -28), (10, -28), 3), Line((-6, -28), (-9, -16), 2.6)]),
        ShapeFill(rgb("#ff9636"), [Line((4, -38), (17, -36), 2.4, 0.6)]),
        ShapeFill(_SHADE, [Disc(-1, -43, 1.6), Disc(7, -43, 1.6), Disc(3, -17, 1.7), Disc(3, -9, 1.7)]),
    ]


def _kelp(rng: Rng) -> Drawing:
    drawing = []
    for x, green in ((-9, "#1f9a7c"), (8, "#3cc48a")):
        sways = (0, 5, 7, 4, -2, -7, -6, 0, 6, 8, 4, -2)[: rng.integer(7, 12)]
        drawing.append(
            ShapeFill(rgb(green), path([(x + sway, 10 - 14 * i) for i, sway in enumerate(sways)], 6.5, 2.5))
        )
    return drawing


def _mushroom(cap: Colour, rng: Rng) -> Drawing:
    tall = rng.between(13, 24)
    return [
        ShapeFill(cap, [Disc(0, -tall - 3, 21)], 0.14),
        ShapeFill(rgb("#e6e1f5"), [Line((0, 5), (0, -tall), 3.4, 2.6)]),
        ShapeFill(cap, [Clipped(Oval(0, -tall + 1, 13, 12), box(-15, -tall - 14, 15, -tall + 1))]),
        ShapeFill(WHITE, [Disc(-5, -tall - 4, 2), Disc(4, -tall - 6, 1.6)]),
    ]


def _toadstool(rng: Rng) -> Drawing:
    """Draw a mushroom by day, without its glow."""
    return _mushroom(rgb("#e2483a"), rng)[1:]


class Plant(NamedTuple):
    """A kind of plant or ornament: how to draw it, and where it can stand."""

    design: Callable[[Rng], Drawing]
    share: int
    """How often it grows, against the others."""
    footing: int = 3
    """How far to each side it needs ground."""


_GRASS = rgb("#6cc244")
FLORA = {
    "woodland": (
        Plant(partial(_tree, rgb("#55b649"), rgb("#7d4e2d"), rgb("#ff6459")), 3, 9),
        Plant(partial(_pine, rgb("#2f9a5d"), None), 2, 7),
        Plant(partial(_bush, rgb("#5cba4c"), rgb("#fff3f0")), 3, 16),
        Plant(partial(_flower, rgb("#45983d"), ("#ffffff", "#ff8fb0", "#ffe45e")), 7),
        Plant(partial(_boulder, rgb("#b9b5b8")), 1, 16),
        Plant(partial(_tuft, _GRASS), 14),
    ),
    "cactus": (
        Plant(_cactus, 3, 10),
        Plant(_prickly_pear, 3, 8),
        Plant(partial(_boulder, rgb("#d58f66")), 2, 16),
        Plant(partial(_branches, rgb("#96623f"), 30, 0.8), 2),
        Plant(partial(_tuft, rgb("#c9a652")), 9),
    ),
    "taiga": (
        Plant(partial(_pine, rgb("#2c7f7a"), WHITE), 4, 7),
        Plant(partial(_shards, rgb("#a5e3fb")), 3, 14),
        Plant(partial(_boulder, rgb("#dce9fa")), 3, 16),
        Plant(_snowman, 1, 14),
        Plant(partial(_tuft, rgb("#dcecfb")), 26),
    ),
    "reef": (
        Plant(_kelp, 5, 8),
        Plant(partial(_branches, rgb("#ff7d8c"), 52, 3.6), 3, 5),
        Plant(partial(_branches, rgb("#ffb45e"), 34, 3), 3),
        Plant(partial(_bush, rgb("#b37be6"), rgb("#ffe3fb")), 2, 16),
        Plant(partial(_tuft, rgb("#56d6ad")), 8),
    ),
    "burnt": (
        Plant(partial(_branches, rgb("#2a1c2b"), 96, 1.2), 3, 7),
        Plant(partial(_shards, rgb("#3a2c48")), 3, 14),
        Plant(partial(_boulder, rgb("#54424f")), 3, 16),
        Plant(partial(_flower, rgb("#2a1c2b"), ("#ff6a33",)), 2),
        Plant(partial(_tuft, rgb("#40343f")), 10),
    ),
    "moonlit": (
        Plant(partial(_tree, rgb("#2c8f89"), rgb("#3d3357"), rgb("#ffe98a")), 2, 9),
        Plant(partial(_pine, rgb("#226f78"), None), 3, 7),
        Plant(partial(_mushroom, rgb("#69e6ff")), 3),
        Plant(partial(_mushroom, rgb("#ff8ad8")), 2),
        Plant(partial(_tuft, rgb("#3aa38f")), 14),
    ),
    "blossom": (
        Plant(partial(_tree, rgb("#ffb3cf"), rgb("#7d5040"), WHITE), 2, 9),
        Plant(partial(_tree, rgb("#86d05a"), rgb("#7d4e2d"), rgb("#fff3f0")), 2, 9),
        Plant(partial(_pine, rgb("#3aa870"), None), 1, 7),
        Plant(partial(_bush, rgb("#7bcb55"), rgb("#ff9cc2")), 3, 16),
        Plant(partial(_flower, rgb("#4fa544"), ("#ffffff", "#ff8fb0", "#a996f5")), 12),
        Plant(partial(_tuft, rgb("#8ad253")), 10),
    ),
    "russet": (
        Plant(partial(_tree, rgb("#f2902e"), rgb("#6d452c"), None), 2, 9),
        Plant(partial(_tree, rgb("#dd5638"), rgb("#6d452c"), None), 1, 9),
        Plant(partial(_tree, rgb("#f7c53c"), rgb("#6d452c"), rgb("#cf3434")), 1, 9),
        Plant(partial(_pine, rgb("#3d8a63"), None), 1, 7),
        Plant(partial(_bush, rgb("#d9772f"), rgb("#a8242f")), 3, 16),
        Plant(_toadstool, 3),
        Plant(partial(_boulder, rgb("#b5aeae")), 1, 16),
        Plant(partial(_tuft, rgb("#c2ae45")), 16),
    ),
}
"""The plants of each theme. Each flora ends with its grass."""

_WHITE, _PINK, _YELLOW, _VIOLET, _BLUE = "#ffffff", "#ff8fb0", "#ffe45e", "#a996f5", "#62b8ff"


def _flowers(stem: str, *petals: str) -> tuple[Plant, ...]:
    return tuple(Plant(partial(_flower, rgb(stem), (colour,)), 1) for colour in petals)


FLOWERS = {
    "woodland": _flowers("#45983d", _PINK, _YELLOW, _WHITE, _BLUE),
    "cactus": _flowers("#68a05a", "#ff6f91", _YELLOW, _VIOLET),
    "taiga": _flowers("#4f9a94", _VIOLET, _BLUE, _YELLOW),
    "reef": _flowers("#1f9a7c", _PINK, _YELLOW, _VIOLET),
    "burnt": _flowers("#2a1c2b", "#ff6a33", "#e8384f", _YELLOW),
    "moonlit": _flowers("#3aa38f", "#c9f6ff", "#ff8ad8", _VIOLET),
    "blossom": _flowers("#4fa544", _PINK, _VIOLET, _WHITE, _YELLOW),
    "russet": _flowers("#8a8f35", "#dd5638", _VIOLET, _YELLOW),
}
"""What comes up on watered earth, for each flora."""

# What a cut has besides, whatever its theme.
SNOWFIELD = (
    Plant(partial(_pine, rgb("#2c7f7a"), WHITE), 12, 4),
    Plant(partial(_boulder, rgb("#dce9fa")), 3, 12),
    Plant(_snowman, 1, 14),
)
STRAND = (
    Plant(partial(_tuft, rgb("#b9bd62")), 5),
    Plant(partial(_boulder, rgb("#cfc3b6")), 1, 16),
    Plant(partial(_branches, rgb("#a88462"), 26, 1), 1),
    Plant(seaside.starfish, 2, 6),
    Plant(seaside.scallop, 2, 6),
)
RESORT = (Plant(seaside.palm, 3, 5), Plant(seaside.parasol, 2, 5), Plant(seaside.sandcastle, 2, 16))
SEA_BED = (*FLORA["reef"], Plant(seaside.starfish, 2, 6), Plant(partial(_boulder, rgb("#6f9db8")), 2, 14))
POND_BED = (Plant(seaside.reeds, 3), Plant(partial(_tuft, rgb("#3fae8c")), 3))
LAKE_BED = (*POND_BED, Plant(seaside.scallop, 1, 6), Plant(partial(_boulder, rgb("#9db0b8")), 1, 14))
