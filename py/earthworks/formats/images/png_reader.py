"""Reads any PNG to its exact samples. Gamma and colour profiles are ignored, because heights have none."""

import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import png

from earthworks.core.arrays import Array, Bytes
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.images.raster import Raster
from earthworks.formats.images.unfiltering import PAETH, unfilter
from earthworks.formats.limits import check_pixels

SIGNATURE = b"\x89PNG"
LARGEST_UNPACKED = 256 << 20

GREY, RGB, _PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
_CHANNELS = {GREY: 1, RGB: 3, _PALETTE: 1, GREY_ALPHA: 2, RGBA: 4}
_DEPTHS = {GREY: (1, 2, 4, 8, 16), _PALETTE: (1, 2, 4, 8)}
_PASSES = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2))
"""Adam7's passes: the first column and row of each, and its steps across and down."""
_BAND_BYTES, _BAND_ROWS = 12 << 20, 512
_BYTES_AT_ONCE = 1 << 18
_BEST_PACKING = 1032
"""The greatest factor by which Deflate can shrink anything."""
_SLACK = 1 << 16
"""The bytes allowed after the last row, where some programs leave a few."""
_MOST_CHUNKS = 1 << 17
_CUT_OFF = "it is a PNG that is cut off."


class PngHeader(NamedTuple):
    """The fields of a PNG's IHDR chunk."""

    width: int
    height: int
    bits: int
    colour_type: int
    interlaced: int

    @property
    def channels(self) -> int:
        return _CHANNELS[self.colour_type]

    def row_bytes(self, width: int) -> int:
        return -(-width * self.channels * self.bits // 8)


def read_header(data: bytes) -> PngHeader:
    """Parse a PNG's header, and refuse a picture that is too large before anything is unpacked."""
    name, body = next(_chunks(data))
    if name == b"CgBI":
        raise UserError("it is Apple's own kind of PNG, from an iOS app. Save it again as a plain PNG.")
    if name != b"IHDR" or len(body) != 13:
        raise UserError("it is a damaged PNG, with no header.")
    width, height, bits, colour_type, packing, filtering, interlaced = struct.unpack(">2I5B", body)
    known = colour_type in _CHANNELS and bits in _DEPTHS.get(colour_type, (8, 16))
    if not known or packing or filtering or interlaced > 1:
        raise UserError("it is a damaged PNG, whose header names no known kind of picture.")
    check_pixels(width, height)
    header = PngHeader(width, height, bits, colour_type, interlaced)
    if (length := header.row_bytes(width) * height) > LARGEST_UNPACKED:
        raise UserError(
            f"it unpacks to {-(-length >> 20)} MB, and a picture's limit is {LARGEST_UNPACKED >> 20} MB."
        )
    return header


def read_png(data: bytes) -> Work[Raster]:
    """Decode a PNG of any colour type and depth, with its palette, transparency and text chunks."""
    header = read_header(data)
    packed, others, texts = [], {}, {}
    for number, (name, body) in enumerate(_chunks(data)):
        if number > _MOST_CHUNKS:
            raise UserError(f"it is a PNG in more than {_MOST_CHUNKS:,} pieces.")
        if name == b"IDAT":
            packed.append(body)
        elif name == b"tEXt":
            keyword, _, texts[keyword] = body.decode("latin-1").partition("\0")
        elif name in (b"PLTE", b"tRNS"):
            others[name] = body
        if number % 64 == 0:
            yield 0
    if sum(map(len, packed)) * _BEST_PACKING < header.row_bytes(header.width) * header.height:
        raise UserError(
            f"it claims {header.width}x{header.height} pixels, and holds too little data for them."
        )
    clear = others.get(b"tRNS", b"")
    palette = _palette(others.get(b"PLTE", b""), clear) if header.colour_type == _PALETTE else None
    keyed = header.colour_type in (GREY, RGB) and len(clear) == 2 * header.channels
    key = struct.unpack(f">{header.channels}H", clear) if keyed else ()
    samples = yield from _samples(header, _Inflater(packed))
    return Raster(samples, header.bits, palette, key, texts)


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yield each chunk's name and body, with their checksums verified."""
    try:
        yield from png.Reader(bytes=data).chunks()
    except png.Error as error:
        if not data.endswith(b"IEND\xaeB`\x82") and "Checksum error" not in str(error):
            raise UserError(_CUT_OFF) from error
        raise UserError(
            "it is a damaged PNG, whose parts do not match their lengths or checksums."
        ) from error


def _palette(colours: bytes, alphas: bytes) -> Bytes:
    """Join the PLTE and tRNS chunks into 256 rows of red, green, blue and alpha."""
    if not 0 < len(colours) <= 3 * 256 or len(colours) % 3:
        raise UserError("it is a damaged PNG, which needs a palette and has none.")
    table = np.frombuffer(colours.ljust(3 * 256, b"\0"), np.uint8).reshape(256, 3)
    return np.column_stack([table, np.frombuffer(alphas[:256].ljust(256, b"\xff"), np.uint8)])


class _Inflater:
    """Inflates a PNG's pixel data on demand, and never more than was asked for."""

    def __init__(self, packed: list[bytes]) -> None:
        self._unpacker = zlib.decompressobj()
        # zlib copies whatever it has not used, so it is fed in small pieces.
        self._pieces = (
            body[start : start + _BYTES_AT_ONCE]
            for body in packed
            for start in range(0, len(body), _BYTES_AT_ONCE)
        )

    def take(self, length: int) -> Work[Bytes]:
        """Return the next `length` bytes, or fewer at the end of the data."""
        taken, count = np.empty(length, np.uint8), 0
        while count < length and not self._unpacker.eof:
            piece = self._unpacker.unconsumed_tail or next(self._pieces, b"")
            try:
                more = self._unpacker.decompress(piece, min(length - count, _BYTES_AT_ONCE))
            except zlib.error as error:
                raise UserError("it is a damaged PNG, whose pixels cannot be unpacked.") from error
            if not (piece or more):
                break
            taken[count : count + len(more)] = np.frombuffer(more, np.uint8)
            count += len(more)
            yield count / length
        return taken[:count]


def _samples(header: PngHeader, stream: _Inflater) -> Work[Array]:
    """Decode all the rows, of each pass if the picture is interlaced."""
    dtype = np.uint16 if header.bits == 16 else np.uint8
    samples = np.empty((header.height, header.width, header.channels), dtype)
    for left, top, across, down in _PASSES if header.interlaced else [(0, 0, 1, 1)]:
        if (target := samples[top::down, left::across]).size:
            yield from _fill(target, header, stream)
    if len((yield from stream.take(_SLACK))) == _SLACK:
        raise UserError(f"it unpacks to far more than its {header.width}x{header.height} pixels.")
    return samples


def _fill(target: Array, header: PngHeader, stream: _Inflater) -> Work[None]:
    """Inflate and unfilter the rows of one pass into `target`, a band at a time."""
    height, width = target.shape[:2]
    length, depth = header.row_bytes(width), header.row_bytes(1)
    above = np.zeros((length // depth, depth), np.uint8)
    bands = max(-(-height // _BAND_ROWS), -(-height * length // _BAND_BYTES))
    for band in Rect(0, 0, 1, height).strips(-(-height // bands)):
        lines = yield from stream.take(band.height * (1 + length))
        if len(lines) < band.height * (1 + length):
            raise UserError(_CUT_OFF)
        lines = lines.reshape(band.height, 1 + length)
        filters, rows = lines[:, 0], lines[:, 1:].reshape(band.height, -1, depth)
        if filters.max() > PAETH:
            raise UserError("it is a damaged PNG, with a row whose filter does not exist.")
        yield from unfilter(rows, filters, above)
        above = rows[-1].copy()
        for strip in Rect(0, 0, width, band.height).strips(_BYTES_AT_ONCE):
            some = slice(strip.top, strip.bottom)
            target[band.top :][some] = _unpack_bits(rows[some], header.bits)[:, :width]
            yield band.bottom / height


def _unpack_bits(rows: Bytes, bits: int) -> Array:
    """Turn rows of bytes into rows of samples of this many bits."""
    if bits >= 8:
        return rows.view(">u2") if bits == 16 else rows
    shifts = np.arange(8 - bits, -1, -bits, dtype=np.int8).astype(np.uint8)
    return (rows >> shifts & np.uint8((1 << bits) - 1)).reshape(len(rows), -1, 1)
