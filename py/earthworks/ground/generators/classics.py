"""The three classic terrains. With their default settings and sizes, the numbers are the originals'."""

import numpy as np

from earthworks.core.arrays import Floats, indices
from earthworks.core.params import BoolParam, IntParam, Settings
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.ground.generators.builder import RIM_THICKNESS, GroundBuilder, rows_of
from earthworks.ground.generators.buried_objects import bury_objects
from earthworks.ground.generators.generator import GroundGenerator
from earthworks.ground.materials import BARE_RIM, CRUST, RIM
from earthworks.ground.themes import PALETTES, GroundStyle, Tint

_NO_TREASURE = IntParam("finds", "Treasure", 0, 0, 200, "%")
_CRUST_THICKNESS = 6


def bezier_chain(rng: Rng, x: Floats, swing: int, equal: bool) -> Floats:
    """Compute how far a random chain of quadratic Béziers lies off its baseline.

    A control point midway makes x linear in t, so each link is the parabola 2t(1 - t) times its offset.
    """
    starts, offsets = [0], []
    while starts[-1] <= x[-1]:
        width = rng.integer(50, 249)
        starts.append(starts[-1] + (150 if equal else width))
        offsets.append(rng.integer(-75, 74) * swing / 75)
    joints = np.array(starts, np.float32)
    link = joints.searchsorted(x, side="right") - 1
    t = (x - joints[link]) / (joints[link + 1] - joints[link])
    chain: Floats = 2 * t * (1 - t) * np.array(offsets, np.float32)[link]
    return chain


def _layers(builder: GroundBuilder, settings: Settings) -> Work[None]:
    steps, top = settings["layers"], builder.height * settings["top"] / 100
    curves = [
        bezier_chain(builder.rng(f"band {step}"), builder.x, settings["swing"], settings["equal"])
        + (top + (builder.height - top) * step / steps)
        for step in range(steps + 1)
    ]
    yield from builder.lay_bands(np.stack(curves))
    builder.horizon = int(top)
    yield from builder.copy_to_wall()
    surface = rows_of(builder.curves.min(axis=0)).clip(0, builder.height - 1)
    rims = builder.cells[surface, indices(0, builder.width)]
    open_to_sky = (rims % 4 == RIM).astype(np.intp)
    builder.line(surface, open_to_sky * RIM_THICKNESS, rims + np.uint8(BARE_RIM - RIM))
    yield from bury_objects(builder, settings["finds"])


def polygon_vertices(builder: GroundBuilder, spacing: int, swing: int) -> tuple[Floats, Floats]:
    """Draw the x and y of the classic battlefield's corners, from one bottom corner to the other."""
    rng, scale = builder.rng("vertices"), builder.height / 450
    xs = range(10, builder.width, spacing)
    ys = [(250 + rng.integer(-100, 100) * swing / 100) * scale for _ in xs]
    return np.array([0, *xs, builder.width], np.float32), np.array(
        [builder.height, *ys, builder.height], np.float32
    )


def _hills(builder: GroundBuilder, settings: Settings) -> Work[None]:
    xs, ys = polygon_vertices(builder, settings["spacing"], settings["swing"])
    side = xs.searchsorted(builder.x) - 1
    surface = ys[side] + (ys[side + 1] - ys[side]) * ((builder.x - xs[side]) / (xs[side + 1] - xs[side]))
    top = np.full_like(surface, float(surface.min()) - RIM_THICKNESS - 1)
    yield from builder.lay_bands(builder.wavy_bands(top, settings["layers"] + 1))
    yield from builder.clear_above(surface)
    builder.horizon = builder.height * 9 // 10
    yield from builder.copy_to_wall()
    if not settings["layers"]:
        # A steep side needs a deep crust to be thick enough sideways.
        beside = np.stack(
            [np.roll(surface, shift) for shift in range(-_CRUST_THICKNESS, _CRUST_THICKNESS + 1)]
        )
        yield from builder.fill_across(surface, beside.max(axis=0) + _CRUST_THICKNESS, CRUST)
    yield from bury_objects(builder, settings["finds"])


def _flat(builder: GroundBuilder, settings: Settings) -> Work[None]:
    surface = np.full_like(builder.x, builder.height * settings["top"] // 100)
    yield from builder.lay_bands(builder.wavy_bands(surface, settings["layers"] + 1))
    yield from builder.clear_above(surface)
    yield from builder.copy_to_wall()
    builder.lay_turf(surface, depth=0.7)
    yield from bury_objects(builder, settings["finds"])


GENERATORS = (
    GroundGenerator(
        "layers",
        "Layers",
        "The classic cartoon layers: wavy bands that darken with depth.",
        "Layers",
        (
            IntParam("layers", "Layers", 15, 1, 40),
            IntParam("top", "Sky", 35, 0, 90, "%"),
            IntParam("swing", "Waviness", 75, 0, 200, " px"),
            _NO_TREASURE,
            BoolParam("equal", "Equal waves", False),
        ),
        _layers,
        GroundStyle("meadow", PALETTES["clay"], classic=True),
        icon_path="M-3 10q9-5 18 0t18 0t18 0V36H-3zM-3 21q9 5 18 0t18 0t18 0q-9 5-18 0t-18 0t-18 0",
        classic=True,
    ),
    GroundGenerator(
        "hills",
        "Hills",
        "The classic battlefield: a polygon with a random height every 20 pixels.",
        "Spikes",
        (
            IntParam("spacing", "Spacing", 20, 10, 200, " px"),
            IntParam("swing", "Rise", 100, 0, 180, "%"),
            IntParam("layers", "Layers", 0, 0, 40),
            _NO_TREASURE,
        ),
        _hills,
        GroundStyle("meadow", Tint(98, 61, 164), classic=True),
        icon_path="M0 36L5 12L10 21L15 9L20 23L25 15L30 20L35 10L40 22L44 14L48 36z",
        size=(700, 450),
        classic=True,
    ),
    GroundGenerator(
        "flat",
        "Flat",
        "The classic level field, made for the Melt tool.",
        "Flats",
        (IntParam("top", "Sky", 60, 0, 95, "%"), IntParam("layers", "Layers", 5, 0, 40), _NO_TREASURE),
        _flat,
        GroundStyle.of("meadow"),
        icon_path="M-3 19H52V36H-3z",
        size=(550, 500),
        classic=True,
    ),
)
