"""Unpacks a TIFF's strips or tiles. tifffile would do it in one long call, and has no LZW of its own."""

import zlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from earthworks.core.arrays import Array, Floats
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.core.world import LARGEST_FILE
from earthworks.formats.elevation.grid import narrowed
from earthworks.formats.surveys import lzw
from earthworks.formats.surveys.tiff_tags import Tags

_SLICE = 1 << 19
_LARGEST_TILE = 8192
_NO_PREDICTOR, _DIFFERENCES, _FLOAT_DIFFERENCES = 1, 2, 3
_REPACK = "gdal_translate -co COMPRESS=DEFLATE makes one that opens."


def _plain(data: memoryview) -> Iterator[memoryview]:
    return (data[start : start + _SLICE] for start in range(0, len(data), _SLICE))


def _inflated(data: memoryview) -> Iterator[memoryview]:
    stream = zlib.decompressobj()
    for packed in _plain(data):
        yield memoryview(stream.decompress(packed, _SLICE))
        while not stream.eof and (piece := stream.decompress(stream.unconsumed_tail, _SLICE)):
            yield memoryview(piece)
        if stream.eof:
            return


_UNPACKERS: dict[int, Callable[[memoryview], Iterator[memoryview]]] = {
    1: _plain,
    5: lzw.decoded,
    8: _inflated,
    32946: _inflated,
}


def first_band(data: bytes, tags: Tags, dtype: np.dtype[Any], absent: float) -> Work[Floats]:
    """A block that the file leaves out is filled with `absent`."""
    blocks, bounds = _blocks(tags, dtype, len(data)), Rect(0, 0, *tags.size)
    height, done = np.empty(tags.size[::-1], np.float32), 0
    row_length = tags.block[0] * tags.interleaved * dtype.itemsize
    for block, offset, length in zip(blocks, tags.offsets, tags.lengths, strict=False):
        shown, waiting = block & bounds, bytearray()
        place = height[shown.slices]
        if not length:
            place[...], done = absent, done + place.size
            continue
        try:
            for piece in _UNPACKERS[tags.compression](memoryview(data)[offset : offset + length]):
                waiting += piece
                if count := min(len(waiting) // row_length, len(place)):
                    rows = np.frombuffer(waiting[: count * row_length], np.uint8).reshape(count, row_length)
                    place[:count] = narrowed(_samples(rows, tags, dtype)[:, : shown.width, 0])
                    del waiting[: count * row_length]
                    place, done = place[count:], done + count * shown.width
                yield done / height.size
                # A little more may follow, such as Deflate's checksum. A bomb's excess is never unpacked.
                if not len(place) and waiting:
                    break
        except (zlib.error, lzw.LzwError) as error:
            raise UserError(f"its packed heights are damaged, from row {shown.top + 1}.") from error
        if len(place):
            raise UserError(f"it is cut off or damaged at row {shown.bottom - len(place) + 1}.")
    return height


def _blocks(tags: Tags, dtype: np.dtype[Any], file_length: int) -> list[Rect]:
    """Where each lies on the map. Whatever can be refused without unpacking is refused here."""
    if tags.compression not in _UNPACKERS:
        raise UserError(f"it is compressed with {tags.compression_name}, not Deflate or LZW. {_REPACK}")
    if tags.predictor not in (_NO_PREDICTOR, _DIFFERENCES, _FLOAT_DIFFERENCES):
        raise UserError(f"it uses predictor {tags.predictor}, not 1, 2 or 3. {_REPACK}")
    if not all(1 <= side <= _LARGEST_TILE for side in tags.block) or tags.interleaved < 1:
        raise UserError(f"its header is damaged: it claims blocks of {tags.block[0]}x{tags.block[1]} cells.")
    width, depth = tags.block
    lefts, tops = range(0, tags.size[0], width), range(0, tags.size[1], depth)
    if len(lefts) * width * tags.size[1] * tags.interleaved * dtype.itemsize > LARGEST_FILE:
        raise UserError(f"it would unpack to more than the limit of {LARGEST_FILE >> 20} MB.")
    if min(len(tags.offsets), len(tags.lengths)) < len(lefts) * len(tops):
        raise UserError(
            "it is cut off, or its header is damaged: some of its strips or tiles are not listed."
        )
    blocks = [Rect(left, top, left + width, top + depth) for top in tops for left in lefts]
    for block, offset, length in zip(blocks, tags.offsets, tags.lengths, strict=False):
        if offset + length > file_length:
            raise UserError(f"it is cut off, from row {block.top + 1}.")
    return blocks


def _samples(rows: Array, tags: Tags, dtype: np.dtype[Any]) -> Array:
    """Rows of bytes, as rows by cells by bands, with the predictor undone."""
    shape = len(rows), -1, tags.interleaved
    predictor = _NO_PREDICTOR if _UNPACKERS[tags.compression] is _plain else tags.predictor
    if predictor == _FLOAT_DIFFERENCES:
        # A row holds all of its samples' highest bytes, then all the next, each as a difference.
        planes = np.cumsum(rows.reshape(shape), axis=1, dtype=np.uint8).reshape(len(rows), dtype.itemsize, -1)
        return np.stack(list(planes.swapaxes(0, 1)), axis=2).view(dtype.newbyteorder(">")).reshape(shape)
    if predictor == _DIFFERENCES:
        words = np.dtype(f"u{dtype.itemsize}")
        steps = rows.view(words.newbyteorder(dtype.byteorder)).reshape(shape)
        return np.cumsum(steps, axis=1, dtype=words).view(dtype.newbyteorder("="))
    return rows.view(dtype).reshape(shape)
