"""A volcano: a cone with a crater, joined by a vent to a chamber of magma."""

import numpy as np

from earthworks.core.arrays import Floats, floats
from earthworks.core.noise import fractal_noise_1d, smoothstep, spline_noise
from earthworks.core.params import IntParam, Settings
from earthworks.core.rect import Point, Rect
from earthworks.core.rng import Rng
from earthworks.core.shapes import Line, path
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.buried_objects import TREASURE, bury_objects
from earthworks.ground.generators.columns import blur_columns
from earthworks.ground.generators.generator import GroundGenerator
from earthworks.ground.generators.lakes import add_lakes, lakes_param
from earthworks.ground.generators.landscapes import layers_param, undulate
from earthworks.ground.generators.pockets import add_pockets, carve_cave, pocket_params
from earthworks.ground.generators.pools import fill_pool
from earthworks.ground.generators.soil_layers import coverage
from earthworks.ground.generators.timber import stack_logs
from earthworks.ground.materials import AIR
from earthworks.ground.themes import GroundStyle, Tint

_STONE = MATERIALS["stone"]
_PLAIN = 0.66
"""The row of the land around the cone, as a share of the height."""


def _volcano(builder: GroundBuilder, settings: Settings) -> Work[None]:
    rng, unit = builder.rng("volcano"), min(builder.height, builder.width / 1.5)
    middle, plain = builder.width * rng.between(0.5, 0.54), builder.height * _PLAIN
    tall, crater = unit * (0.2 + settings["height"] / 280), unit * (0.055 + settings["crater"] / 1200)
    away = np.abs(builder.x - middle)
    flank = np.clip(1 - (away - crater) / (unit * 0.2 + tall * 0.72), 0, 1)
    rise = flank * flank * (0.75 + 0.25 * flank) * 0.7 + flank * 0.3
    hills = undulate(builder, "hills", 3.4) * (unit * 0.035) * (1 - flank)
    crags = fractal_noise_1d(rng.word(), builder.x / unit * 22, 2) * (unit * 0.014) * flank
    cone = blur_columns(plain - rise * tall + hills, max(int(unit / 150), 1))
    bowl = np.maximum(1 - away * away / (crater * crater), 0)
    surface = blur_columns(cone + crags + bowl * (1.6 - 0.6 * bowl) * crater * 0.72, max(int(unit / 400), 1))

    # Each eruption has laid its ash on the last, so the strata slope with the cone.
    yield from builder.lay_bands(builder.wavy_bands(cone - unit * 0.025, settings["layers"], 0.7))
    yield from builder.clear_above(surface)
    builder.horizon = int(plain - unit * 0.03)
    yield from builder.copy_to_wall()
    turf = coverage(flank < 0.5)
    builder.lay_turf(surface, depth=turf)
    runs = 0.6 + 0.45 * spline_noise(rng.word(), builder.x / unit * 30)
    cap = smoothstep((flank - 0.52) / 0.4) * np.where(bowl > 0, 0.6 - 0.3 * bowl, runs) * unit * 0.11
    yield from builder.fill_across(surface, surface + cap, _STONE)

    x = min(int(middle), builder.width - 1)
    floor, rim = float(surface[x]), max(float(surface[: x + 1].min()), float(surface[x:].min()))
    half, top = unit * (0.1 + settings["magma"] / 600), plain + (builder.height - plain) * 0.14
    chamber = Rect.covering(middle - half, top, middle + half, top + half * 0.85)
    yield from _carve_vents(builder, rng, surface, (middle, floor), chamber, settings["vents"], unit)
    level = int(rim + (floor - rim) * 0.25 + unit * 0.006)
    area = Rect.covering(middle - unit, level, middle + unit, chamber.bottom + 8)
    yield from fill_pool(builder, area, Rect.around(middle, floor + 8, 8), MATERIALS["lava"])

    lakes = yield from add_lakes(builder, surface, settings["lakes"], turf * (flank < 0.22), size=0.8)
    side = -1 if lakes and lakes[0].left > middle else 1
    stack_logs(builder, middle + side * (crater + unit * 0.16 + tall * 0.72), 3)
    yield from add_pockets(builder, settings, size=0.85)
    yield from bury_objects(builder, settings["finds"])


def _carve_vents(
    builder: GroundBuilder, rng: Rng, surface: Floats, mouth: Point, chamber: Rect, vents: int, unit: float
) -> Work[None]:
    """Carve the chamber, the main vent and side vents that end just under the slopes, and line them."""
    radius, foot = (
        unit * 0.021,
        (mouth[0] + rng.between(-0.03, 0.03) * unit, chamber.top + chamber.height / 2),
    )
    main = winding(rng, foot, (mouth[0], mouth[1] - radius), unit * 0.045)
    lines = path(main, radius * 1.6, radius * 0.9)
    side = rng.pick((-1, 1))
    for vent in range(vents):
        start = main[3 + vent * 6 // max(vents, 2)]
        side, reach = -side, floats(0, 200) * (unit / 300)
        xs, ys = start[0] + side * reach, start[1] - reach * rng.between(0.45, 0.7)
        buried = ys - surface[xs.astype(np.intp).clip(0, builder.width - 1)] > unit * 0.06
        end = max(int(buried.argmin()) - 1, 0)
        if reach[end] > radius * 3:
            points = winding(rng, start, (float(xs[end]), float(ys[end])), float(reach[end]) * 0.1)
            lines += path(points, radius * 0.75, radius * 0.42)
    lining = unit * 0.011
    for done, line in enumerate(lines):
        if max(line.start[1], line.end[1]) > mouth[1] + radius * 2.5:
            builder.stamp(Line(line.start, line.end, line.radius + lining), _STONE)
        yield done / len(lines)
    yield from carve_cave(builder, chamber, rng, _STONE.name, stalactites=False)
    for done, line in enumerate(lines):
        builder.stamp(line, AIR)
        yield done / len(lines)


def winding(rng: Rng, start: Point, end: Point, sway: float) -> list[Point]:
    """List the points of a passage that sways to each side of a straight line."""
    t = floats(0, 15) / 14
    across, down = (spline_noise(rng.word(), t * 6) * (sway * 4) * t * (1 - t) for _ in range(2))
    xs, ys = start[0] + (end[0] - start[0]) * t + across, start[1] + (end[1] - start[1]) * t + down * 0.6
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


GENERATOR = GroundGenerator(
    "volcano",
    "Volcano",
    "A cone full of lava, with a lake at its foot. Tap a vent.",
    "Volcano",
    (
        IntParam("height", "Rise", 70, 0, 100, "%"),
        IntParam("crater", "Crater", 50, 0, 100, "%"),
        IntParam("magma", "Magma", 60, 0, 100, "%"),
        IntParam("vents", "Side vents", 2, 0, 4),
        layers_param(16),
        TREASURE,
        lakes_param(1),
        *pocket_params(lava=0, sand=0, gunpowder=2),
    ),
    _volcano,
    GroundStyle("meadow", Tint(8, 84, 176)),
    icon_path="M-3 26Q13 24 19 7L22 10H26L29 7Q35 24 52 26V36H-3z",
    icon_details={"lava": "M20 7H28L25.5 12V23Q32 24 32 27T24 30T16 27T22.5 23V12z"},
)
