"""The uniforms that all the shaders share, each a `vec4` of that name."""

import math
from collections.abc import Mapping

from earthworks.core.colour import Colour
from earthworks.core.rect import Rect
from earthworks.ground.materials import band_colours
from earthworks.ground.themes import GroundStyle
from earthworks.land.kinds.natural import SURFACE_LAYERS
from earthworks.land.masks.thresholds import ROCK, ROCK_IN_SNOW, SCREE
from earthworks.land.render3d.frame import RenderFrame
from earthworks.land.render3d.height_bounds import PATCH
from earthworks.land.render3d.projection import UPRIGHT, cells_per_metre
from earthworks.land.render3d.sunlight import towards_sun
from earthworks.land.render3d.trees import tree_spacing

Vector = tuple[float, float, float, float]
_BANDS = 9
_STRATA = [band_colours(GroundStyle.of("meadow"), band, _BANDS + 1)[0] for band in range(_BANDS)]
_CONTOURS = 25  # about, over the climate's span


def contour_interval(span: float) -> float:
    """Choose a round number of metres between contour lines, for a climate's span."""
    power = 10.0 ** math.floor(math.log10(span / _CONTOURS))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= span / _CONTOURS * 0.8)


def uniforms(frame: RenderFrame, window: Rect) -> dict[str, list[Vector]]:
    """Compute every uniform, for drawing into a buffer that covers `window` of the picture."""
    model, land, settings, zoom = frame.model, frame.model.land, frame.model.settings, frame.zoom
    projection, climate, season = model.projection, land.climate, land.style.season
    (x, y), skew = projection.project(0, 0, climate.sea_level), projection.skew
    to_x, to_y = 2 * zoom / window.width, -2 * zoom / window.height
    left = 2 * (x * zoom + frame.origin[0] - window.left) / window.width - 1
    top = 1 - 2 * (y * zoom + frame.origin[1] - window.top) / window.height
    near_x, near_z = (part / math.hypot(*projection.nearer) for part in projection.nearer)
    depth = 1 / (sum(land.size) + 4 * frame.step)
    middle = projection.middle[0] * near_x + projection.middle[1] * near_z
    sun, steepening = towards_sun(settings), settings.height / 100 / UPRIGHT
    sun_right, sun_down = (
        sum(sun[axis] / projection.cell[axis] * row[axis] for axis in (0, 1))
        for row in (projection.across, projection.down)
    )
    vectors: dict[str, Vector] = {
        # These three take a place, its height above the sea and 1 to clip space.
        "toRight": (projection.across[0] * to_x, projection.across[1] * to_x, 0, left),
        "toTop": (
            projection.down[0] * skew * to_y,
            projection.down[1] * skew * to_y,
            -projection.rise * skew * to_y,
            top,
        ),
        "toBack": (-near_x * depth, -near_z * depth, 0, middle * depth),
        # From clip space to shares of the picture's height, measured from its middle.
        "frame": (
            window.width / frame.bounds.height / 2,
            window.height / frame.bounds.height / 2,
            (window.left + window.right - frame.bounds.width) / frame.bounds.height / 2,
            (frame.bounds.height - window.top - window.bottom) / frame.bounds.height / 2,
        ),
        "plane": (to_x, -to_y * math.copysign(1, skew), 1 / zoom, depth),
        "map": (*land.size, model.breadth, frame.step),
        "levels": (
            climate.span,
            model.floor - climate.sea_level,
            (climate.highest - climate.sea_level) / climate.span,
            climate.sea_level,
        ),
        "scales": (
            projection.rise,
            abs(skew),
            tree_spacing(land) * settings.tree_size,
            cells_per_metre(land),
        ),
        "tilt": (steepening / projection.cell[0], steepening / projection.cell[1], near_x, near_z),
        "rockSlopes": (ROCK[0] * settings.soil_hold, ROCK[1] * settings.soil_hold, *ROCK_IN_SNOW),
        "terrain": (
            SCREE[0] * settings.soil_hold,
            SCREE[1] * settings.soil_hold,
            1 / (cells_per_metre(land) * math.sqrt(land.cell_size[0] * land.cell_size[1])),
            (climate.snow_line - climate.sea_level) / climate.span,
        ),
        "sun": (*sun, 0),
        "sunOnScreen": (sun_right, sun_down, 0, 0),
        "options": (
            settings.wet,
            settings.contours * contour_interval(climate.span),
            season.frozen,
            model.block_height * frame.step / max(model.block, 1),
        ),
        **{f"{layer}Colour": _vector(land.style.colour(kind)) for layer, kind in SURFACE_LAYERS.items()},
        "stoneColour": _vector(season.stone),
    }
    return {
        **{name: [vector] for name, vector in vectors.items()},
        "foliage": [_vector(colour) for colour in (*season.leaves, *season.needles)],
        "strata": [_vector(colour) for colour in _STRATA],
    }


def overhead(
    shared: Mapping[str, list[Vector]], size: tuple[int, int], zoom: float
) -> dict[str, list[Vector]]:
    """Replace the camera in a frame's uniforms by one that looks straight down on the whole map.

    The outermost cells' centres lie on the buffer's edges, and one patch of the mesh covers them all.
    """
    to_x, to_y = (2 / max(side - 1, 1) for side in size)
    vectors: dict[str, Vector] = {
        "toRight": (to_x, 0, 0, -1 - to_x / 2),
        "toTop": (0, to_y, 0, -1 - to_y / 2),
        **dict.fromkeys(("toBack", "frame", "sunOnScreen"), (0, 0, 0, 0)),
        "plane": (0, 0, 1 / zoom, 0),
        "map": (*shared["map"][0][:3], math.ceil(max(size) / PATCH)),
        "scales": (1, 1, *shared["scales"][0][2:]),
        "tilt": (*shared["tilt"][0][:2], 0, 1),
    }
    return {**shared, **{name: [vector] for name, vector in vectors.items()}}


def _vector(colour: Colour) -> Vector:
    return colour[0] / 255, colour[1] / 255, colour[2] / 255, 1
