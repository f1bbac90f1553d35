"""Unpacks a TIFF's strips or tiles. tifffile would do it in one long call, and has no LZW of its own."""

import zlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.core.world import LARGEST_FILE
from earthworks.formats.tiff import lzw, packbits
from earthworks.formats.tiff.tags import Image

_SLICE = 1 << 19
_LARGEST_TILE = 8192
_NONE, _PACKBITS = 1, 32773
_NO_PREDICTOR, _DIFFERENCES, _FLOAT_DIFFERENCES = 1, 2, 3
_REPACK = "gdal_translate -co COMPRESS=DEFLATE makes one that opens."


def _plain(data: memoryview) -> Iterator[memoryview]:
    return (data[start : start + _SLICE] for start in range(0, len(data), _SLICE))


def _inflate(data: memoryview) -> Iterator[memoryview]:
    stream = zlib.decompressobj()
    for packed in _plain(data):
        yield memoryview(stream.decompress(packed, _SLICE))
        while not stream.eof and (piece := stream.decompress(stream.unconsumed_tail, _SLICE)):
            yield memoryview(piece)
        if stream.eof:
            return


_UNPACKERS: dict[int, Callable[[memoryview], Iterator[memoryview]]] = {
    _NONE: _plain,
    5: lzw.decode,
    8: _inflate,
    32946: _inflate,
    _PACKBITS: packbits.decode,
}


class Bands(NamedTuple):
    """The unpacked samples of some of an image's bands."""

    samples: dict[int, Array]
    """The samples of each band, by its index."""
    absent: list[Rect]
    """The blocks of the first band that a sparse file leaves out. Their samples are 0."""


def read_bands(data: bytes, image: Image, dtype: np.dtype[Any], wanted: list[int]) -> Work[Bands]:
    """Unpack the bands with these indices, each in native byte order."""
    blocks = _blocks(image, dtype)
    planes = sorted({band // image.interleaved for band in wanted})
    stored = {plane: _stored(data, image, blocks, plane) for plane in planes}
    arrays = {band: np.zeros(image.size[::-1], dtype.newbyteorder("=")) for band in wanted}
    for plane in planes:
        targets = {
            band % image.interleaved: arrays[band] for band in wanted if band // image.interleaved == plane
        }
        yield from _unpack(stored[plane], image, dtype, targets)
    return Bands(arrays, [block for block, packed in stored[planes[0]] if not len(packed)])


def _unpack(
    stored: list[tuple[Rect, memoryview]], image: Image, dtype: np.dtype[Any], targets: dict[int, Array]
) -> Work[None]:
    """Fill the targets, whose keys are the places of their samples among those of a cell."""
    bounds, row_length, done = Rect(0, 0, *image.size), _row_length(image, dtype), 0
    for block, packed in stored:
        row, waiting = block.top, bytearray()
        try:
            for piece in _UNPACKERS[image.compression](packed) if len(packed) else ():
                waiting += piece
                if count := min(len(waiting) // row_length, block.bottom - row):
                    rows = np.frombuffer(waiting[: count * row_length], np.uint8).reshape(count, row_length)
                    samples = _samples(rows, image, dtype)[:, : block.width]
                    for place, target in targets.items():
                        target[row : row + count, block.left : block.right] = samples[..., place]
                    del waiting[: count * row_length]
                    row, done = row + count, done + count * block.width
                yield done / bounds.area
                # A little more may follow, such as Deflate's checksum. A bomb's excess is never unpacked.
                if row == block.bottom and waiting:
                    break
        except (zlib.error, lzw.LzwError) as error:
            raise UserError(f"its packed heights are damaged, from row {block.top + 1}.") from error
        if len(packed) and row < block.bottom:
            raise UserError(f"it is cut off or damaged at row {row + 1}.")


def _blocks(image: Image, dtype: np.dtype[Any]) -> list[Rect]:
    """Check the layout, and give the part of the map that each strip or tile covers."""
    if image.compression not in _UNPACKERS:
        method = image.compression_name
        raise UserError(f"it is compressed with {method}, not Deflate, LZW or PackBits. {_REPACK}")
    if image.predictor not in (_NO_PREDICTOR, _DIFFERENCES, _FLOAT_DIFFERENCES):
        raise UserError(f"it uses predictor {image.predictor}, not 1, 2 or 3. {_REPACK}")
    (width, depth), (columns, rows) = image.block, image.size
    if not all(1 <= side <= _LARGEST_TILE for side in image.block) or image.interleaved < 1:
        raise UserError(f"its header is damaged: it claims blocks of {width}x{depth} cells.")
    lefts, tops = range(0, columns, width), range(0, rows, depth)
    if len(lefts) * rows * _row_length(image, dtype) > LARGEST_FILE:
        raise UserError(f"it would unpack to more than the limit of {LARGEST_FILE >> 20} MB.")
    _check_listed(image, len(lefts) * len(tops))
    return [Rect(x, y, min(x + width, columns), min(y + depth, rows)) for y in tops for x in lefts]


def _stored(data: bytes, image: Image, blocks: list[Rect], plane: int) -> list[tuple[Rect, memoryview]]:
    """Pair each block with its packed bytes. Bands that are not interleaved follow one another as planes."""
    start, stored, view = plane * len(blocks), [], memoryview(data)
    _check_listed(image, start + len(blocks))
    for block, offset, length in zip(blocks, image.offsets[start:], image.lengths[start:], strict=False):
        if not 0 <= offset <= offset + length <= len(data):
            raise UserError(f"it is cut off, from row {block.top + 1}.")
        stored.append((block, view[offset : offset + length]))
    if sum(len(packed) for _, packed in stored) > len(data) + LARGEST_FILE:
        raise UserError("its header is damaged: its strips or tiles overlap.")
    return stored


def _check_listed(image: Image, count: int) -> None:
    if min(len(image.offsets), len(image.lengths)) < count:
        raise UserError(
            "it is cut off, or its header is damaged: some of its strips or tiles are not listed."
        )


def _row_length(image: Image, dtype: np.dtype[Any]) -> int:
    samples = image.block[0] * image.interleaved
    return -(-samples // 8) if dtype.kind == "b" else samples * dtype.itemsize


def _samples(rows: Array, image: Image, dtype: np.dtype[Any]) -> Array:
    """Turn rows of bytes into rows by cells by bands, with the predictor undone."""
    shape = len(rows), -1, image.interleaved
    if dtype.kind == "b":
        return np.unpackbits(rows, axis=1, count=image.block[0] * image.interleaved).reshape(shape)
    predictor = image.predictor if image.compression not in (_NONE, _PACKBITS) else _NO_PREDICTOR
    if predictor == _FLOAT_DIFFERENCES:
        # A row holds all of its samples' highest bytes, then all the next, each as a difference.
        planes = np.cumsum(rows.reshape(shape), axis=1, dtype=np.uint8).reshape(len(rows), dtype.itemsize, -1)
        return np.stack(list(planes.swapaxes(0, 1)), axis=2).view(dtype.newbyteorder(">")).reshape(shape)
    if predictor == _DIFFERENCES:
        words = np.dtype(f"u{dtype.itemsize}")
        steps = rows.view(words.newbyteorder(dtype.byteorder)).reshape(shape)
        return np.cumsum(steps, axis=1, dtype=words).view(dtype.newbyteorder("="))
    return rows.view(dtype).reshape(shape)
