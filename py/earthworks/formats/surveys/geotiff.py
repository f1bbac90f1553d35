"""Heights in a TIFF, with or without GeoTIFF's tags."""

import numpy as np

from earthworks.core.errors import UserError
from earthworks.core.work import Work, part
from earthworks.formats.elevation import HEIGHT_PARAMS, Grid, land_of
from earthworks.formats.format import Format
from earthworks.formats.limits import check_cells
from earthworks.formats.source import Source
from earthworks.formats.surveys import geo_tags
from earthworks.formats.surveys.tiff_blocks import first_band
from earthworks.formats.surveys.tiff_tags import SIGNATURES, tags_of
from earthworks.land.model import Land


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
    if tags.bands > 1:
        source.note(f"It has {tags.bands} bands, and the heights are taken from the first.")
    grid = Grid(height, no_data=marker, scale=scale, offset=offset, height_unit=1)
    return (yield from part(land_of(source, geo_tags.placed(tags, grid)), 0.7, 1))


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
