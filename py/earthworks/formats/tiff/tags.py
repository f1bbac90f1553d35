"""Reads the tags of a TIFF's first image and of its mask. Only this module knows tifffile."""

import io
import logging
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Any

import numpy as np
import tifffile

from earthworks.core.errors import UserError
from earthworks.core.rect import Size

PIXEL_SCALE, TIE_POINTS, TRANSFORMATION = 33550, 33922, 34264
GEO_KEYS, GEO_DOUBLES, GEO_TEXTS = 34735, 34736, 34737
GDAL_METADATA, NO_DATA = 42112, 42113
WHITE_IS_ZERO, BLACK_IS_ZERO, RGB = 0, 1, 2
_ALPHAS, _MASK = (1, 2), 4
_MOST_NUMBERS, _LONGEST_TEXT, _MOST_BLOCKS, _MOST_IMAGES = 1 << 12, 1 << 20, 1 << 19, 32

# Or else Python prints its complaints, which concern tags that are no use to us.
tifffile.logger().addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Image:
    """How one image's samples are stored."""

    size: Size
    dtype: np.dtype[Any] | None
    """The samples' type, in the file's byte order. It is bool for single bits, and None if numpy has none."""
    bits: str
    photometric: int
    bands: int
    alpha: int | None
    """The index of the band that holds opacity."""
    interleaved: int
    """How many samples of each cell lie side by side."""
    compression: int
    compression_name: str
    predictor: int
    block: Size
    """The size of a strip or a tile."""
    offsets: list[int]
    lengths: list[int]


@dataclass(frozen=True)
class Tags:
    """A TIFF's first image, its mask, and the GeoTIFF and GDAL tags by their codes."""

    image: Image
    mask: Image | None
    numbers: Mapping[int, list[float]]
    texts: Mapping[int, str]


def read_tags(data: bytes) -> Tags:
    """Parse a TIFF's tags, without unpacking any samples."""
    try:
        with tifffile.TiffFile(io.BytesIO(data), is_lsm=False, is_scanimage=False, is_ndpi=False) as file:
            return _tags(file, data)
    except Exception as error:  # a tag of the wrong type can raise anything
        raise UserError("it is cut off, or its header is damaged.") from error


def _tags(file: Any, data: bytes) -> Tags:
    def numbers(code: int) -> list[float]:
        return [float(number) for number in np.ravel(first.tags.valueof(code, ()))[:_MOST_NUMBERS]]

    def text(code: int) -> str:
        # tifffile strips and decodes a text, which would shift the places that the geo keys point to.
        tag = first.tags.get(code)
        start, length = (tag.valueoffset, min(tag.count, _LONGEST_TEXT)) if tag else (0, 0)
        return data[start : start + length].decode("latin-1")

    first = file.pages.first
    # An image's overviews and masks follow it, and have a subfile type that is not 0.
    parts = takewhile(lambda page: page.subfiletype, islice(file.pages, 1, _MOST_IMAGES))
    masks = (_image(page, file.byteorder) for page in parts if page.subfiletype == _MASK)
    image = _image(first, file.byteorder)
    return Tags(
        image,
        mask=next((mask for mask in masks if mask.size == image.size), None),
        numbers={
            code: numbers(code) for code in (PIXEL_SCALE, TIE_POINTS, TRANSFORMATION, GEO_KEYS, GEO_DOUBLES)
        },
        texts={code: text(code).rstrip("\0") for code in (GEO_TEXTS, GDAL_METADATA, NO_DATA)},
    )


def _image(page: Any, byte_order: Any) -> Image:
    if not len(page.dataoffsets):
        raise ValueError
    block = (page.tilewidth, page.tilelength) if page.is_tiled else (page.imagewidth, page.rowsperstrip)
    has_type = page.dtype is not None and page.bitspersample in (1, page.dtype.itemsize * 8)
    bands = int(page.samplesperpixel)
    extras = enumerate(page.extrasamples, bands - len(page.extrasamples))
    return Image(
        size=(int(page.imagewidth), int(page.imagelength)),
        dtype=page.dtype.newbyteorder(byte_order) if has_type else None,
        bits=str(page.bitspersample)[:20],
        photometric=int(page.photometric),
        bands=bands,
        alpha=next((band for band, extra in extras if extra in _ALPHAS and band > 0), None),
        interleaved=bands if page.planarconfig == 1 else 1,
        compression=int(page.compression),
        compression_name=getattr(page.compression, "name", f"method {page.compression}"),
        predictor=int(page.predictor),
        block=(int(block[0]), int(block[1])),
        offsets=list(map(int, page.dataoffsets[:_MOST_BLOCKS])),
        lengths=list(map(int, page.databytecounts[:_MOST_BLOCKS])),
    )
