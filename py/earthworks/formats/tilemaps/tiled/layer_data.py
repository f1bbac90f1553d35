"""Decodes a tile layer's gids, from any of the ways in which Tiled stores them."""

import base64
import sys
import zlib
from array import array

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.text import listed_values
from earthworks.formats.tilemaps.tiled.nodes import Node

_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


def gids_in(layer: Node, data: object, count: int) -> Work[Array]:
    """Decode exactly `count` gids from the `data` of a layer, or of one of its chunks.

    The text of its errors follows the layer's name.
    """
    if isinstance(data, str) and layer.get("encoding") == "base64":
        yield 0
        raw = _unpack(data, str(layer.get("compression") or ""), count * 4)
        gids = np.frombuffer(raw, "<u4", len(raw) // 4)
    elif isinstance(data, str):
        gids = yield from _parse_csv(data, count)
    elif isinstance(data, array):
        gids = np.frombuffer(data, np.uint32)
    else:
        raise UserError("has no list of tiles.")
    if len(gids) != count:
        found = "more than" if len(gids) > count else f"only {len(gids):,} of"
        raise UserError(f"has {found} the {count:,} tiles that its size needs.")
    return gids


def _parse_csv(text: str, count: int) -> Work[Array]:
    """Parse gids between commas. They are read as floats, because some scripts' JSON has no other numbers."""
    slices, found = [np.zeros(0, np.uint32)], 0
    for values, progress in listed_values(text, 0, len(text)):
        numbers = array("d")
        try:
            numbers.extend(map(float, values))
        except ValueError:
            numbers.append(-1)
        gids = np.frombuffer(numbers, np.float64)
        if (wrong := gids != np.floor(gids).clip(0, 2**32 - 1)).any():
            raise UserError(
                f"has something other than a gid as its tile number {found + wrong.argmax() + 1:,}."
            )
        slices.append(gids.astype(np.uint32))
        if (found := found + len(gids)) > count:
            break
        yield progress
    return np.concatenate(slices)


def _unpack(text: str, compression: str, length: int) -> bytes:
    """Decode base64, and decompress no more than it takes to see that there is over `length` bytes."""
    try:
        packed = base64.b64decode(text)
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, length + 4)
    except (ValueError, zlib.error) as error:
        raise UserError("is damaged.") from error
    if compression == "zstd":
        return _from_zstd(packed, length + 4)
    if compression:
        raise UserError(f"is compressed with {compression[:20]!r}, and Tiled has only zlib, gzip and zstd.")
    return packed


def _from_zstd(packed: bytes, most: int) -> bytes:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    try:
        return zstd.ZstdDecompressor().decompress(packed, most)
    except zstd.ZstdError as error:
        raise UserError("is damaged.") from error
