"""Burying stones, fossils and gems. Some lie only in the back wall, where digging uncovers them."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Bytes, Floats, Indices, Mask
from earthworks.core.params import IntParam
from earthworks.core.raster import bounds_of, nearest
from earthworks.core.rect import Rect, bounding
from earthworks.core.rng import Rng
from earthworks.core.shapes import Oval, Placed, covered
from earthworks.core.work import Work
from earthworks.ground.generators import buried_shapes
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.materials import FIRST_BAND, GEMS, PEBBLE

TREASURE = IntParam("finds", "Treasure", 100, 0, 200, "%")
_CLEARANCE = 9
_TRIES = 18
_GEM_COLOURS = 4
"""How many of `GEMS` are buried. More would change what every generator makes."""
PEBBLES_A_MEGAPIXEL = 330
PEBBLE_OVALS = ((3, 2.5, 0), (4, 3, 20), (5, 3.2, -15), (3.6, 3, 60), (7, 4.2, 10), (9, 5.5, -20))


class BuriedObject(NamedTuple):
    """A kind of stone, fossil or gem, and how common it is."""

    stream: str
    """Names its streams of random numbers, so it never changes."""
    design: buried_shapes.Design
    variants: int
    tilt: int
    """The most that it leans either way."""
    in_sight: float
    """How many show in a megapixel of earth."""
    hidden: float = 0
    imprint: bool = False
    """Whether one in sight stays on the back wall when it is dug away."""


_CRYSTALS = BuriedObject("crystals", buried_shapes.crystals, 4, 25, in_sight=1.5, hidden=6)
BURIED = (
    BuriedObject("dinosaur", buried_shapes.dinosaur, 2, 12, in_sight=0.9, hidden=0.5, imprint=True),
    BuriedObject("fish", buried_shapes.fish, 2, 30, in_sight=1.3, hidden=2, imprint=True),
    BuriedObject("ammonite", buried_shapes.ammonite, 2, 180, in_sight=2, hidden=3, imprint=True),
    BuriedObject("trilobite", buried_shapes.trilobite, 2, 80, in_sight=1, hidden=3, imprint=True),
    BuriedObject("bone", buried_shapes.bone, 3, 70, in_sight=2, hidden=3, imprint=True),
    _CRYSTALS,
    BuriedObject("gem", buried_shapes.gem, 8, 28, in_sight=7, hidden=9),
    BuriedObject("stone", buried_shapes.stone, 9, 0, in_sight=30),
)


def bury_objects(
    builder: GroundBuilder, percent: int, items: Sequence[BuriedObject] = BURIED, clear: Sequence[Rect] = ()
) -> Work[None]:
    """Scatter stones, fossils, gems and pebbles through the bands, at a percentage of their usual number."""
    megapixels = builder.width * builder.height / 1e6 * percent / 100
    earth = np.count_nonzero(builder.cells[::8, ::8]) / builder.cells[::8, ::8].size
    for number, item in enumerate(items):
        for hidden, density in ((0, item.in_sight), (1, item.hidden)):
            rng = builder.rng(f"{item.stream} {hidden}")
            for _ in range(round(megapixels * earth * density)):
                _bury(builder, Rng(rng.word()), item, clear, hidden=bool(hidden))
                yield number / len(items)
    yield from _scatter_pebbles(builder, round(megapixels * PEBBLES_A_MEGAPIXEL))


def grow_crystals(builder: GroundBuilder, rng: Rng, floor: Floats, roomy: Mask, percent: int) -> None:
    """Stand crystals on the back wall, along the floor of a cave."""
    for _ in range(builder.width * percent // 26000):
        x = rng.integer(0, builder.width - 1)
        stamp, rect = stamp_of(_CRYSTALS, rng.integer(0, _CRYSTALS.variants - 1))
        rect = rect.moved(x, int(floor[x]))
        if roomy[x] and rect & builder.bounds == rect:
            np.copyto(builder.wall[rect.slices], stamp, where=stamp != 0)


def _bury(
    builder: GroundBuilder, rng: Rng, item: BuriedObject, clear: Sequence[Rect], *, hidden: bool
) -> None:
    """Stamp one object at a random place that is clear of others and of air, if a few tries find one."""
    stamp, shape = stamp_of(item, rng.integer(0, item.variants - 1))
    layers = [builder.wall] if hidden else [builder.cells, builder.wall] if item.imprint else [builder.cells]
    for _ in range(_TRIES):
        rect = shape.moved(rng.integer(0, builder.width), rng.integer(0, builder.height))
        room = rect.grown(_CLEARANCE)
        if any(room & other for other in clear):
            continue
        if room & builder.bounds == room and all(
            _is_plain_band(layer, room) for layer in (builder.cells, builder.wall)
        ):
            for layer in layers:
                np.copyto(layer[rect.slices], stamp, where=stamp != 0)
            return


def _is_plain_band(layer: Bytes, rect: Rect) -> bool:
    return bool(layer[rect.top, rect.left] >= FIRST_BAND and layer[rect.slices].min() >= FIRST_BAND)


def parts_of(item: BuriedObject, variant: int) -> buried_shapes.Parts:
    """Design one variant of a buried object, with its tilt and its colour."""
    rng = Rng(variant, item.stream)
    tilt, mirrored = rng.integer(-item.tilt, item.tilt), bool(item.tilt and variant % 2)
    # Gems are drawn in the first colour, and their variants take the colours in turn.
    recolouring = GEMS[variant % _GEM_COLOURS] - GEMS[0]
    return [
        (
            material + recolouring * (GEMS[0] <= material < GEMS[1]),
            [Placed(shape, tilt=tilt, mirrored=mirrored) for shape in shapes],
        )
        for material, shapes in item.design(rng)
    ]


@cache
def stamp_of(item: BuriedObject, variant: int) -> tuple[Bytes, Rect]:
    """Rasterise one variant of an object into materials, with its bounds about its origin."""
    parts = parts_of(item, variant)
    boxes = [bounds_of(shapes) for _, shapes in parts]
    whole = bounding(boxes)
    stamp = np.zeros((whole.height, whole.width), np.uint8)
    for (material, shapes), area in zip(parts, boxes, strict=True):
        stamp[area.within(whole)][nearest(shapes, area) < 0] = material
    used = Rect.of(stamp != 0)
    return stamp[used.slices], used.moved(whole.left, whole.top)


def _scatter_pebbles(builder: GroundBuilder, count: int) -> Work[None]:
    """Scatter pebbles, each a darker patch of the band it lies in. All of one shape are placed at once."""
    rng = builder.rng("pebbles")
    for done, (down, across) in enumerate(_pebbles(), 1):
        share = count // len(_pebbles())
        rows = rng.array(share, 0, builder.height).astype(np.intp)[:, None] + down
        columns = rng.array(share, 0, builder.width).astype(np.intp)[:, None] + across
        places = rows.clip(0, builder.height - 1) * builder.width + columns.clip(0, builder.width - 1)
        for layer in (builder.cells.reshape(-1), builder.wall.reshape(-1)):
            under = layer[places]
            alone = (under == under[:, :1]).all(axis=1) & (under[:, 0] >= FIRST_BAND) & (under[:, 0] % 4 == 0)
            layer[places[alone]] = under[alone] + np.uint8(PEBBLE)
        yield done / len(_pebbles())


@cache
def _pebbles() -> list[tuple[Indices, ...]]:
    """List the rows and columns that each shape of pebble covers."""
    return [covered(Oval(10, 10, *oval), Rect(0, 0, 20, 20)).nonzero() for oval in PEBBLE_OVALS]
