"""Terrains that are one line between earth and sky."""

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.noise import fractal_noise_1d, smoothstep, spline_noise, value_noise
from earthworks.core.params import IntParam, Settings
from earthworks.core.work import Work
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.buried_objects import TREASURE, bury_objects
from earthworks.ground.generators.generator import GroundGenerator
from earthworks.ground.generators.lakes import add_lakes, lakes_param
from earthworks.ground.generators.pockets import add_pockets, pocket_params
from earthworks.ground.materials import SNOW, SNOW_SHADE
from earthworks.ground.themes import GroundStyle


def layers_param(default: int) -> IntParam:
    return IntParam("layers", "Layers", default, 2, 40)


def undulate(builder: GroundBuilder, purpose: str, bends: float) -> Floats:
    """Make a curve from -1 to 1 with crests and troughs in turn, so that no seed gives a plain."""
    rng = builder.rng(purpose)
    x = builder.span * bends + rng.between(0, 2)
    x = x + spline_noise(rng.word(), x * 0.9) * 0.42 + 1
    knots = np.floor(x).astype(np.intp)
    heights = rng.array(int(knots.max()) + 2, 0.25, 1)
    heights[::2] *= -1
    line: Floats = heights[knots] + (heights[knots + 1] - heights[knots]) * smoothstep(x - np.floor(x))
    return line


def _rolling_hills(builder: GroundBuilder, settings: Settings) -> Work[None]:
    hills = undulate(builder, "hills", settings["hills"] * 1.125)
    bumps = fractal_noise_1d(builder.noise_seed("bumps"), builder.span * 11, 2) * (settings["bumps"] / 2500)
    surface = (0.52 + hills * (settings["height"] / 420) + bumps) * builder.height
    yield from builder.lay_bands(builder.wavy_bands(surface, settings["layers"]))
    yield from builder.clear_above(surface)
    yield from builder.copy_to_wall()
    builder.lay_turf(surface)
    lakes = yield from add_lakes(builder, surface, settings["lakes"])
    yield from add_pockets(builder, settings, lakes)
    yield from bury_objects(builder, settings["finds"])


def _mountains(builder: GroundBuilder, settings: Settings) -> Work[None]:
    rng, rise = builder.rng("peaks"), np.zeros_like(builder.x)
    gap = 1.78 / settings["peaks"]
    for peak in range(int(builder.span[-1] / gap) + 2):
        middle = (peak + rng.between(0.15, 0.85)) * gap
        tall = rng.between(0.8, 1) if peak % 2 == builder.seed % 2 else rng.between(0.5, 0.78)
        away = np.sqrt((builder.span - middle) * (builder.span - middle) + 0.00012)
        flank = np.maximum(1 - away / (rng.between(0.5, 0.66) * tall), 0)
        rise = np.maximum(rise, tall * flank * (0.45 + 0.55 * flank))
    crags = 0.3 - np.abs(fractal_noise_1d(builder.noise_seed("crags"), builder.span * 9, 3, 0.42))
    rise = rise * (settings["height"] / 116)
    surface = (0.75 - rise - crags * (0.25 + rise * 1.6) * (settings["crags"] / 700)) * builder.height
    surface = np.maximum(surface, builder.height * 0.03)

    folds = (0.1 + undulate(builder, "folds", 2.2) * 0.04) * builder.height - rise * (builder.height * 0.22)
    folds = folds - max(0.0, float((folds - surface).max()))
    yield from builder.lay_bands(builder.wavy_bands(folds, settings["layers"]))
    yield from builder.clear_above(surface)
    yield from builder.copy_to_wall()
    above_snow = (0.75 - 0.62 * (1 - settings["snow"] / 100)) * builder.height - surface
    turf = (above_snow < 0).astype(np.float32)
    builder.lay_turf(surface, depth=turf)
    if settings["snow"]:
        drips = 0.62 + 0.2 * value_noise(builder.noise_seed("snow"), builder.x / 34)
        depth = np.where(above_snow > 0, np.minimum(above_snow, builder.height * 0.16) * drips + 16, 0)
        yield from builder.fill_across(surface, surface + depth + np.minimum(depth, 9), SNOW_SHADE)
        yield from builder.fill_across(surface, surface + depth, SNOW)
    lakes = yield from add_lakes(builder, surface, settings["lakes"], turf, size=0.75)
    yield from add_pockets(builder, settings, lakes)
    yield from bury_objects(builder, settings["finds"])


def _canyon(builder: GroundBuilder, settings: Settings) -> Work[None]:
    rng, ledges = builder.rng("gorge"), settings["ledges"]
    period = float(builder.span[-1]) / max(1, round(float(builder.span[-1]) / 1.78))
    drift = spline_noise(rng.word(), builder.span * 7) * 0.05 + rng.between(-0.16, 0.1)
    across = (builder.span + drift) % period - period / 2
    half_width = min(period, 1.78) * settings["width"] / 200
    inward = np.clip((1 - np.abs(across) / half_width) * 1.15, 0, 1)
    butte = np.clip(1.25 - np.abs(np.abs(across + half_width * 0.1) - half_width * 0.55) * 11, 0, 1)
    inward = inward * (1 - butte * (across * rng.pick((-1, 1)) > 0) * 0.75) * ledges
    # Each ledge is a short cliff and then a long, gentle slope.
    step = inward - np.floor(inward)
    sunk = (np.floor(inward) + 0.8 * smoothstep(step / 0.42) + 0.2 * step) / ledges
    wear = fractal_noise_1d(rng.word(), builder.span * 14, 2) * 0.009
    surface = (0.34 + sunk * (settings["depth"] / 165) + wear) * builder.height

    top = np.full_like(surface, builder.height * 0.31)
    yield from builder.lay_bands(builder.wavy_bands(top, settings["layers"], 0.5))
    yield from builder.clear_above(surface)
    builder.horizon = int(builder.height * 0.46)
    yield from builder.copy_to_wall()
    builder.lay_turf(surface, depth=0.75)
    # The river is the sea, so lakes keep to the heights.
    turf = (surface < builder.height * 0.58).astype(np.float32) * 0.75
    lakes = yield from add_lakes(builder, surface, settings["lakes"], turf, size=0.6)
    yield from add_pockets(builder, settings, lakes)
    yield from bury_objects(builder, settings["finds"])


GENERATORS = (
    GroundGenerator(
        "rolling-hills",
        "Rolling hills",
        "Soft hills over deep, wavy strata.",
        "Hills",
        (
            IntParam("height", "Rise", 45, 0, 100, "%"),
            IntParam("hills", "Hills", 3, 1, 8),
            IntParam("bumps", "Bumps", 20, 0, 100, "%"),
            layers_param(11),
            TREASURE,
            lakes_param(1),
            *pocket_params(),
        ),
        _rolling_hills,
        GroundStyle.of("meadow"),
        icon_path="M-3 19Q8 8 19 17T40 15T54 16V36H-3z",
        version=2,
    ),
    GroundGenerator(
        "mountains",
        "Mountains",
        "Snowy peaks of folded rock.",
        "Peaks",
        (
            IntParam("height", "Rise", 70, 10, 100, "%"),
            IntParam("peaks", "Peaks", 3, 1, 8),
            IntParam("crags", "Crags", 45, 0, 100, "%"),
            IntParam("snow", "Snow", 45, 0, 100, "%"),
            layers_param(18),
            TREASURE,
            lakes_param(1),
            *pocket_params(),
        ),
        _mountains,
        GroundStyle("meadow", GroundStyle.of("meadow").tint._replace(hue=238, saturation=48, brightness=200)),
        icon_path="M-3 27L8 13L14 19L26 5L36 19L41 15L52 26V36H-3z",
        version=2,
    ),
    GroundGenerator(
        "canyon",
        "Canyon",
        "A river gorge that steps down through level beds.",
        "Canyon",
        (
            IntParam("depth", "Depth", 80, 10, 100, "%"),
            IntParam("width", "Width", 66, 20, 95, "%"),
            IntParam("ledges", "Ledges", 4, 1, 8),
            layers_param(17),
            TREASURE,
            lakes_param(1),
            *pocket_params(sand=2, oil=2),
        ),
        _canyon,
        GroundStyle.of("desert"),
        icon_path="M-3 10H10L12 17H16L19 27H29L31 19H35L38 10H52V36H-3z",
        water=24,
        version=2,
    ),
)
