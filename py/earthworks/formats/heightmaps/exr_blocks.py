"""Unpacks and packs the pixels of an OpenEXR file, a block at a time."""

import itertools
import struct
import zlib

import numpy as np

from earthworks.core.arrays import Array, Bytes, Floats
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.heightmaps.exr_header import ZIP_ROWS, ExrHeader

_OFFSET = struct.Struct("<Q")
_BIAS = 128
_LEVEL = 4


def read_channels(data: bytes, header: ExrHeader) -> Work[dict[str, Array]]:
    """Return every channel as rows by columns, top row first. Smaller mipmap levels are left out."""
    window, (across, down) = header.window, header.block
    bounds = Rect(0, 0, window.width, window.height)
    tops, lefts = range(0, bounds.height, down), range(0, bounds.width, across)
    if header.length + _OFFSET.size * len(tops) * len(lefts) > len(data):
        raise UserError("it is cut off before its first row.")
    channels = {name: np.empty((bounds.height, bounds.width), kind) for name, kind in header.channels.items()}
    pixel_length = sum(dtype.itemsize for dtype in header.channels.values())
    # The table is in this order whichever order the blocks themselves are in.
    for number, (top, left) in enumerate(itertools.product(tops, lefts)):
        block = Rect(left, top, left + across, top + down) & bounds
        place = (left // across, top // down, 0, 0) if header.tiled else (window.top + top,)
        [offset] = _OFFSET.unpack_from(data, header.length + _OFFSET.size * number)
        packed = _block_at(data, offset, (0,) * header.multi_part + place)
        plain = _unpack(packed, block.area * pixel_length)
        if plain is None:
            raise UserError(f"it is cut off or damaged, from row {top + 1}.")
        rows, start = plain.reshape(block.height, -1), 0
        for samples in channels.values():
            end = start + block.width * samples.itemsize
            samples[block.slices], start = rows[:, start:end].view(samples.dtype), end
        yield block.bottom / bounds.height
    return channels


def write_channel(header: bytes, samples: Floats) -> Work[bytes]:
    """Return a whole file of one channel, under a header from `header_for`."""
    blocks = []
    for top in range(0, len(samples), ZIP_ROWS):
        packed = _pack(np.ascontiguousarray(samples[top : top + ZIP_ROWS], "<f4").view(np.uint8).ravel())
        blocks.append(struct.pack("<2i", top, len(packed)) + packed)
        yield top / len(samples)
    offsets = itertools.accumulate(map(len, blocks[:-1]), initial=len(header) + _OFFSET.size * len(blocks))
    return b"".join([header, *map(_OFFSET.pack, offsets), *blocks])


def _block_at(data: bytes, offset: int, place: tuple[int, ...]) -> bytes:
    """Return a block's bytes, or none unless it begins with the place that it should have."""
    label = struct.pack(f"<{len(place)}i", *place)
    start = offset + len(label) + 4
    if start > len(data) or not data.startswith(label, offset):
        return b""
    return data[start : start + int.from_bytes(data[start - 4 : start], "little")]


def _unpack(packed: bytes, length: int) -> Bytes | None:
    """Undo `_pack`. Return None if the block is damaged."""
    if len(packed) == length:
        return np.frombuffer(packed, np.uint8)
    stream = zlib.decompressobj()
    try:
        steps = np.frombuffer(stream.decompress(packed, length + 1), np.uint8)
    except zlib.error:
        return None
    if len(steps) != length or not stream.eof:
        return None
    halves = np.cumsum(steps ^ _BIAS, dtype=np.uint8) ^ _BIAS
    plain = np.empty(length, np.uint8)
    plain[0::2], plain[1::2] = halves.reshape(2, -1)
    return plain


def _pack(plain: Bytes) -> bytes:
    """Deflate the even bytes and then the odd ones, as differences. A block that would grow stays plain."""
    steps = np.diff(np.concatenate([plain[0::2], plain[1::2]]), prepend=np.uint8(_BIAS)) ^ _BIAS
    packed = zlib.compress(steps.tobytes(), _LEVEL)
    return packed if len(packed) < len(plain) else plain.tobytes()
