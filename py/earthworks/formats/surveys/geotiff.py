"""Heights in a TIFF, with or without GeoTIFF's tags."""

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.errors import UserError
from earthworks.core.work import Work, part
from earthworks.formats.format import Format
from earthworks.formats.heights import HEIGHT_PARAMS, surveyed
from earthworks.formats.limits import check_cells
from earthworks.formats.source import Source
from earthworks.formats.surveys import geo_tags
from earthworks.formats.surveys.samples import mark_voids, narrowed
from earthworks.formats.surveys.tiff_blocks import first_band
from earthworks.formats.surveys.tiff_tags import SIGNATURES, tags_of
from earthworks.land.model import Encoding, Land
from earthworks.land.reshaping.grids import strips_of


def read(source: Source) -> Work[Land]:
    tags = tags_of(source.data)
    yield 0
    if not tags.grey:
        raise UserError(
            "it is a colour picture, not a grid of heights. Save it as a PNG to open it as a picture."
        )
    if tags.dtype is None or tags.dtype.kind not in "iuf":
        what = f"{tags.bits}-bit" if tags.dtype is None else tags.dtype.name
        raise UserError(
            f"its samples are {what}, and heights must be integers or floats of 8, 16, 32 or 64 bits."
        )
    check_cells(*tags.size)
    marker, (scale, offset) = geo_tags.no_data(tags), geo_tags.to_metres(tags)
    absent = 0 if marker is None else np.nan
    height = yield from part(first_band(source.data, tags, tags.dtype, absent), 0, 0.65)
    yield from part(mark_voids(height, marker), 0.65, 0.68)
    cell_size, south_first = geo_tags.placing(tags)
    if (scale, offset) != (1, 0) or south_first:
        height = yield from part(
            _in_metres(height[::-1] if south_first else height, scale, offset), 0.68, 0.7
        )
    if tags.bands > 1:
        source.note(f"It has {tags.bands} bands, and the heights are taken from the first.")
    sixteen_bits = tags.dtype.newbyteorder("=") == np.uint16 and scale > 0
    encoding = Encoding(scale, offset) if sixteen_bits else None
    return (yield from part(surveyed(source, height, cell_size, encoding), 0.7, 1))


def _in_metres(samples: Floats, scale: float, offset: float) -> Work[Floats]:
    height = np.empty(samples.shape, np.float32)
    for rows, progress in strips_of(samples):
        with np.errstate(over="ignore", invalid="ignore"):
            height[rows] = narrowed(samples[rows].astype(np.float64) * scale + offset)
        yield progress
    return height


FORMAT = Format(
    "geotiff",
    "GeoTIFF",
    "Heights in a TIFF: plain, Deflate or LZW.",
    ".tif",
    "image/tiff",
    read=read,
    read_params=HEIGHT_PARAMS,
    signatures=SIGNATURES,
    other_extensions=(".tiff",),
    archive="tifffile",
)
