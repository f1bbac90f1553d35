"""From the whole numbers of a grey picture or a RAW file to a Land."""

import numpy as np

from earthworks.core.arrays import Array, Mask
from earthworks.core.errors import UserError
from earthworks.core.params import Amount, Switch
from earthworks.core.work import Work, part
from earthworks.formats.heightmaps.engines import WHITE
from earthworks.formats.heights import HEIGHT_PARAMS, surveyed
from earthworks.formats.pictures.rgb_heights import TALLEST
from earthworks.formats.source import Remedy, Source
from earthworks.land.model import Encoding, Land
from earthworks.land.reshaping.grids import strips_of

LOWEST = Amount("lowest", "Lowest point", 0, -1_000_000, 1_000_000, " m")
HIGHEST = Amount("highest", "Highest point (0 is automatic)", 0, -1_000_000, 1_000_000, " m")
WHOLE_RANGE = Switch("whole-range", "Black is lowest, and white highest", False)
RANGE_PARAMS = (LOWEST, HIGHEST, WHOLE_RANGE, *HEIGHT_PARAMS)

_LIKELY_RELIEF = 1000
_LEAST_RELIEF = 0.001


def land_of_samples(
    source: Source,
    samples: Array,
    white: int = WHITE,
    *,
    voids: Mask | None = None,
    encoding: Encoding | None = None,
    cell_size: tuple[float, float] | None = None,
) -> Work[Land]:
    """A sample is a metre, unless the user's settings or the file's own `encoding` say otherwise."""
    least, most = white, 0
    for rows, progress in strips_of(samples):
        known = samples[rows] if voids is None else samples[rows][~voids[rows]]
        least, most = int(known.min(initial=least)), int(known.max(initial=most))
        yield 0.05 * progress
    encoding = (
        _as_set(source, *((0, white) if source.settings[WHOLE_RANGE.name] else (least, most))) or encoding
    )
    if encoding is None and most > TALLEST:
        source.note(
            f"Its samples run from {least:,} to {most:,}. The file does not say how high that is, "
            "so each step was read as a metre.",
            Remedy("Set the real heights", {LOWEST.name: 0, HIGHEST.name: _LIKELY_RELIEF}, is_example=True),
        )
    scale, offset = encoding or Encoding(1, 0)
    levels = (offset + scale * np.arange(white + 1, dtype=np.float64)).astype(np.float32)
    if not np.diff(levels[least : most + 1]).all():
        source.note("That range is so narrow, for its height, that some of the file's levels have merged.")
    height = np.empty(samples.shape, np.float32)
    for rows, progress in strips_of(samples):
        height[rows] = levels[samples[rows]]
        if voids is not None:
            height[rows][voids[rows]] = np.nan
        yield 0.05 + 0.1 * progress
    # In 16 bits, a shallower file's white is white still.
    return (
        yield from part(
            surveyed(source, height, cell_size, Encoding(scale * (white / WHITE), offset)), 0.15, 1
        )
    )


def _as_set(source: Source, least: int, most: int) -> Encoding | None:
    """What puts these two samples at the heights that the user gave."""
    lowest, highest = source.settings[LOWEST.name], source.settings[HIGHEST.name]
    if lowest == highest == 0:
        return None
    if highest - lowest < _LEAST_RELIEF:
        raise UserError(f"highest, {highest:g} m, must be above lowest, {lowest:g} m.")
    scale = (highest - lowest) / (most - least) if most > least else 1
    return Encoding(scale, lowest - scale * least)
