"""Writes PNGs a band at a time, so that the whole of a painted picture is never in memory."""

import io
import struct
import zlib
from collections.abc import Callable

import numpy as np
import png

from earthworks.core.arrays import Array, Pixels
from earthworks.core.colour import channels
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.formats.images.png_reader import GREY, RGB, RGBA
from earthworks.formats.images.unfiltering import UP

LONGEST_SIDE = 8192
_PIECE = 384
"""The side, in pixels, of what is painted at once."""
_ROWS_AT_ONCE = 16
_SAMPLES_AT_ONCE = 1 << 16
_LEVEL = 4
_HEAD_LENGTH = 33
"""The length of the signature and the IHDR chunk, which holds the size and the type of the pixels."""
_DATA_START = b"IDAT\x78\x5e"
"""How our pixel data begins: with zlib's header for the levels 2 to 5.

Editors use 6 or 9, and most put other chunks first.
"""


def write_png(
    bounds: Rect, paint: Callable[[Rect], Pixels], *, scale: int = 1, opaque: bool = True
) -> Work[bytes]:
    """Write an RGB or RGBA PNG of `bounds`, at `scale` pixels to each of its units.

    `paint` gives the pixels of any part of `bounds`.
    """
    width, height = bounds.width * scale, bounds.height * scale
    side, depth = _PIECE // scale, 3 if opaque else 4
    packer, packed = zlib.compressobj(_LEVEL), []
    for top in range(0, bounds.height, side):
        band = Rect(0, top, bounds.width, top + side) & bounds
        rows = np.zeros((band.height * scale, 1 + width * depth), np.uint8)  # each begins with its filter, 0
        for piece in band.chunks(side):
            piece &= band
            pixels = channels(paint(piece))[..., :depth].reshape(len(rows), -1)
            rows[:, 1 + piece.left * scale * depth : 1 + piece.right * scale * depth] = pixels
            yield (top + band.height * (piece.right / band.width)) / bounds.height
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            packed.append(packer.compress(rows[start : start + _ROWS_AT_ONCE].tobytes()))
            yield band.bottom / bounds.height
    return (yield from _assemble((width, height), 8, RGB if opaque else RGBA, [*packed, packer.flush()]))


def write_grey16(samples: Array, texts: dict[str, str]) -> Work[bytes]:
    """Write a 16-bit grey PNG, with each of `texts` in a text chunk under its keyword."""
    return _write_grey(samples, 2, texts)


def write_grey8(samples: Array) -> Work[bytes]:
    return _write_grey(samples, 1, {})


def is_unedited(data: bytes) -> bool:
    """Whether a file is a PNG without text that this module wrote, and no other program has saved since."""
    return data.startswith(png.signature) and data.startswith(_DATA_START, _HEAD_LENGTH + 4)


def have_same_header(main: bytes, _name: str, side: bytes) -> bool:
    """Whether two PNGs have one size and type of pixel. It is `Format.owns` where no file lists the rest."""
    return main[:_HEAD_LENGTH] == side[:_HEAD_LENGTH]


def _write_grey(samples: Array, depth: int, texts: dict[str, str]) -> Work[bytes]:
    """Write a grey PNG of `depth` bytes a sample, with the Up filter on every row."""
    height, width = samples.shape
    packer, packed, above = zlib.compressobj(_LEVEL), [], np.zeros((1, depth * width), np.uint8)
    for strip in Rect(0, 0, width, height).strips(_SAMPLES_AT_ONCE):
        plain = np.ascontiguousarray(samples[strip.slices], f">u{depth}").view(np.uint8)
        rows = np.full((strip.height, 1 + depth * width), UP, np.uint8)
        rows[:, 1:], above = np.diff(plain, axis=0, prepend=above), plain[-1:]
        packed.append(packer.compress(rows.tobytes()))
        yield strip.bottom / height
    notes = [(b"tEXt", f"{keyword}\0{text}".encode("latin-1")) for keyword, text in texts.items()]
    return (yield from _assemble((width, height), 8 * depth, GREY, [*packed, packer.flush()], *notes))


def _assemble(
    size: Size, depth: int, colour_type: int, packed: list[bytes], *others: tuple[bytes, bytes]
) -> Work[bytes]:
    """Put the header, any other chunks and the deflated rows together as a file."""
    # pypng's own writer takes the rows in one call, which could not be cut into slices.
    file = io.BytesIO()
    head = struct.pack(">2I5B", *size, depth, colour_type, 0, 0, 0)
    png.write_chunks(file, [(b"IHDR", head), *others])
    for piece in filter(None, packed):
        png.write_chunk(file, b"IDAT", piece)
        yield 1
    png.write_chunk(file, b"IEND")
    return file.getvalue()
