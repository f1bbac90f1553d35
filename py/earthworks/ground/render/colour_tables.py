"""Turns a material's look and colours into a table of the pixel for each shape and tone."""

from functools import lru_cache

import numpy as np

from earthworks.core.arrays import Array, Floats, Pixels, floats
from earthworks.core.colour import OPAQUE, WHITE, Colour, blend, mix, pack
from earthworks.core.noise import smoothstep
from earthworks.ground.catalogue import Material
from earthworks.ground.render.fields import clamped
from earthworks.ground.render.looks import LOOKS, OUTLINE, Ramp

_SHALLOW: Colour = (170, 250, 255)
_DEEP: Colour = (8, 56, 170)
_SHAPE_SLOPE = 0.1
"""About how much a shape changes in a pixel, across an outline."""


@lru_cache(maxsize=32)
def colour_table(material: Material, water: Colour, scale: float) -> Pixels:
    """Tabulate a material's colours, with a row for each shape and a column for each tone."""
    look = LOOKS[material.look]
    main, light, dark = material.colours or (water, mix(water, _SHALLOW, 0.85), mix(water, _DEEP, 0.66))
    tones, shapes = floats(0, 256) / 255, floats(0, 256) / 255
    rim, body = (_colours(ramp, tones, material.opacity, scale) for ramp in look.ramps(main, light, dark))
    glow = pack(mix(main, WHITE, 0.08)) & ~OPAQUE | (
        (smoothstep(tones * 1.8) * material.glow * 115).astype(np.uint32) << 24
    )
    outside: Array = glow if material.glow else rim & ~OPAQUE
    width = _SHAPE_SLOPE / scale + look.softness
    inside, in_body = (clamped((shapes - edge) / width + 0.5) for edge in (OUTLINE, look.rim))
    # Most shapes are wholly in one part, so only the distinct rows are computed.
    weights = [(int(a), int(b)) for a, b in zip(inside * 256, in_body * 256, strict=True)]
    distinct = sorted(set(weights))
    columns = np.array(distinct, np.uint32)
    rows = blend(outside, blend(rim, body, columns[:, 1:]), columns[:, :1])
    rows *= rows > ~OPAQUE
    return rows.take(np.array([distinct.index(pair) for pair in weights], np.intp), axis=0)


def _colours(ramp: Ramp, tones: Floats, opacity: float, scale: float) -> Pixels:
    """Sample a ramp at some tones, with its sharp steps anti-aliased for a scale."""
    stops, half_step = [stop[0] for stop in ramp], max(0.014 / scale, 0.004)
    places = [
        stop + half_step * ((stop in stops[:index]) - (stop in stops[index + 1 :]))
        for index, stop in enumerate(stops)
    ]
    values = np.array([(*colour, min(alpha * opacity, 1) * 255) for _, colour, alpha in ramp]).T
    parts = np.stack([np.interp(tones, places, channel) + 0.5 for channel in values], axis=1)
    return parts.astype(np.uint8).view(np.uint32)[:, 0]
