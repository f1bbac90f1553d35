"""The elevation tiles of web maps: Terrarium and Mapbox Terrain-RGB."""

from functools import partial

import numpy as np

from earthworks.core.errors import UserError
from earthworks.core.work import Work, part
from earthworks.formats.format import Format
from earthworks.formats.heights import HEIGHT_PARAMS, surveyed
from earthworks.formats.pictures.decoding import decoded_for_a_map
from earthworks.formats.pictures.meanings import guesser
from earthworks.formats.pictures.rgb_heights import DEEPEST, SCHEMES, TALLEST, metres
from earthworks.formats.source import Source
from earthworks.land.model import Land
from earthworks.land.reshaping.grids import strips_of


def read(name: str, source: Source) -> Work[Land]:
    raster = yield from part(decoded_for_a_map(source), 0, 0.3)
    if raster.white != 255 or raster.colours(np.s_[:1]).shape[-1] != 3:
        raise UserError(f"it is not in 8-bit colour, as a {name.title()} tile is. Grey heights are png16.")
    height, unearthly = np.empty(raster.samples.shape[:2], np.float32), 0
    for rows, progress in strips_of(height):
        heights = metres(raster.colours(rows), SCHEMES[name])
        # Black is what both leave where they have no data.
        heights[raster.clear(rows) | (heights == SCHEMES[name].offset)] = np.nan
        height[rows] = heights
        unearthly += int(np.count_nonzero((heights < DEEPEST) | (heights > TALLEST)))
        yield 0.3 + 0.1 * progress
    if unearthly > height.size // 50:
        source.note(
            f"Read as {name.title()}, it has heights that Earth has not. It may be in another encoding."
        )
    return (yield from part(surveyed(source, height), 0.4, 1))


def _format(name: str, label: str, formula: str) -> Format:
    return Format(
        name,
        label,
        f"A web map's elevation tile, in which metres = {formula}.",
        ".png",
        "image/png",
        read=partial(read, name),
        read_params=HEIGHT_PARAMS,
        guess=guesser(name, label),
    )


TERRARIUM = _format("terrarium", "Terrarium heights", "R × 256 + G + B / 256 − 32768")
MAPBOX = _format("mapbox", "Mapbox Terrain-RGB heights", "(R × 65536 + G × 256 + B) / 10 − 10000")
