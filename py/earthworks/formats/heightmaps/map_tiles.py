"""The elevation tiles of web maps: Terrarium, Mapbox Terrain-RGB, and those of Japan's GSI."""

from functools import partial

import numpy as np

from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.elevation import HEIGHT_PARAMS, HeightGrid, land_of
from earthworks.formats.format import Format
from earthworks.formats.images.decoding import decode_heightmap
from earthworks.formats.images.detect import guesser
from earthworks.formats.images.rgb_heights import SCHEMES, numbers
from earthworks.formats.source import Source
from earthworks.land.grids.strips import strips_of
from earthworks.land.model import Land


def read(name: str, source: Source) -> Work[Land]:
    raster = yield from decode_heightmap(source)
    label, scale, offset, no_data, _ = SCHEMES[name]
    if raster.white != 255 or raster.colours(np.s_[:1]).shape[-1] != 3:
        raise UserError(f"it is not in 8-bit colour, as a {label} tile is. Grey heights are png16.")
    samples = np.empty(raster.samples.shape[:2], np.int32)
    voids = np.empty(samples.shape, np.bool_)
    for rows, progress in strips_of(samples):
        samples[rows], voids[rows] = numbers(raster.colours(rows), SCHEMES[name]), raster.clear(rows)
        yield progress
    grid = HeightGrid(samples, voids, no_data, scale, offset, height_unit=1)
    return (yield from land_of(source, grid))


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
GSI = _format("gsi", "GSI heights (Japan)", "(R × 65536 + G × 256 + B) / 100, as a signed number")
