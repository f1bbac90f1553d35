"""Heights in a TIFF, with or without GeoTIFF's tags."""

from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.elevation import HEIGHT_PARAMS, land_of
from earthworks.formats.elevation.settings import DEPTHS_AS_HEIGHTS, FORCE_Z_SCALE
from earthworks.formats.format import Format
from earthworks.formats.source import Source
from earthworks.land.model import Land

_SIGNATURES = b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"


def read(source: Source) -> Work[Land]:
    if not source.data.startswith(_SIGNATURES):
        raise UserError("it does not begin as a TIFF does.")
    from earthworks.formats.tiff.reader import read_grid  # lazy

    grid = yield from read_grid(source)
    return (yield from land_of(source, grid))


FORMAT = Format(
    "geotiff",
    "GeoTIFF",
    "Heights in a TIFF: plain, Deflate, LZW or PackBits.",
    ".tif",
    "image/tiff",
    read=read,
    read_params=(*HEIGHT_PARAMS, DEPTHS_AS_HEIGHTS, FORCE_Z_SCALE),
    signatures=_SIGNATURES,
    other_extensions=(".tiff",),
    lazy_module="earthworks.formats.tiff.reader",
)
