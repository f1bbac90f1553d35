"""Decodes a picture of any type to its samples."""

from earthworks.core.colour import channels
from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.images import png_reader
from earthworks.formats.images.raster import Raster
from earthworks.formats.limits import check_cells, check_pixels
from earthworks.formats.source import Source

PICTURE_EXTENSIONS = ".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp"
_BMP_HEADERS = {length.to_bytes(4, "little") for length in (12, 40, 52, 56, 64, 108, 124)}


def picture_type(data: bytes) -> str:
    """Name a picture's type by its signature, or return "" for what is no picture."""
    if data.startswith(png_reader.SIGNATURE):
        return "PNG"
    if data.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    if data.startswith((b"GIF87a", b"GIF89a")):
        return "GIF"
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "WebP"
    return "BMP" if data.startswith(b"BM") and data[14:18] in _BMP_HEADERS else ""


def decode_picture(source: Source) -> Work[Raster]:
    """Decode a PNG here, and any other picture with the host's decoder. Call it through `Source.once`."""
    kind = picture_type(source.data)
    if kind == "PNG":
        return (yield from png_reader.read_png(source.data))
    if not kind:
        raise UserError("it is not a picture: it does not begin as a PNG, JPEG, GIF, WebP or BMP does.")
    if source.decode is None:
        raise UserError(f"it is a {kind}, and there is no decoder for that here. Save it as a PNG.")
    pixels = source.decode()
    check_pixels(pixels.shape[1], pixels.shape[0])
    return Raster(channels(pixels))


def decode_heightmap(source: Source) -> Work[Raster]:
    """Decode a picture of heights, which must be exact and of a size that a Land can have."""
    if picture_type(source.data) == "PNG":
        check_cells(*png_reader.read_header(source.data)[:2])
    elif not source.decodes_exactly:
        raise UserError(
            f"this browser adds noise to a {picture_type(source.data)} against fingerprinting, which would "
            "spoil the heights. Save it as a PNG, or turn that protection off for this site."
        )
    raster = yield from source.once(decode_picture)
    check_cells(*raster.size)
    return raster
