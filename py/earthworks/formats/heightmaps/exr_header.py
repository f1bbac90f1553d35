"""Reads and writes the header of an OpenEXR file."""

import re
import struct
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from earthworks.core.errors import UserError
from earthworks.core.rect import Rect, Size
from earthworks.core.world import LARGEST_FILE
from earthworks.formats.limits import check_cells

SIGNATURE = b"\x76\x2f\x31\x01"
MOST_CHANNELS = 256
ZIP_ROWS = 16

Attributes = Mapping[str, tuple[str, bytes]]
"""The name of each attribute's type, and its value, by the attribute's name."""

_VERSION = 2
_TILED, _DEEP, _MULTI_PART = 1 << 9, 1 << 11, 1 << 12
_COMPRESSIONS = "none", "RLE", "ZIPS", "ZIP", "PIZ", "PXR24", "B44", "B44A", "DWAA", "DWAB", "HTJ2K", "HTJ2K"
_ROWS_IN_A_BLOCK = {"none": 1, "ZIPS": 1, "ZIP": ZIP_ROWS}
_DTYPES = "<u4", "<f2", "<f4"
_STRUCT_FORMATS = {
    "box2i": "<4i",
    "compression": "B",
    "double": "<d",
    "float": "<f",
    "lineOrder": "B",
    "tiledesc": "<2IB",
    "v2d": "<2d",
    "v2f": "<2f",
    "v2i": "<2i",
}
_ATTRIBUTE = re.compile(rb"([^\0]{1,255})\0([^\0]{1,255})\0(.{4})", re.DOTALL)
_CHANNEL = re.compile(rb"([^\0]{1,255})\0(.{16})", re.DOTALL)
_CHANNEL_FORMAT = "<I4x2i"
"""A channel's entry: its type, and how many pixels across and down share a sample."""
_MOST_ATTRIBUTES = 4096
_DAMAGED = "its header is damaged or cut off."


class ExrHeader(NamedTuple):
    """What an EXR's header says about its pixels and how they are stored."""

    attributes: Attributes
    channels: dict[str, np.dtype[Any]]
    """The type of each channel, in the order in which each row holds them."""
    window: Rect
    """The pixels that it holds. It may start anywhere."""
    block: Size
    """The size of what is compressed as one: a tile, or some whole rows."""
    tiled: bool
    multi_part: bool
    length: int
    """The header's length in bytes. The table of the blocks' offsets follows."""


def numbers(attributes: Attributes, name: str, kind: str) -> tuple[Any, ...]:
    """Return the numbers in an attribute, or none if it is missing or not of that type."""
    found, value = attributes.get(name, ("", b""))
    packing = struct.Struct(_STRUCT_FORMATS[kind])
    return packing.unpack(value) if (found, len(value)) == (kind, packing.size) else ()


def attribute(kind: str, *values: float) -> tuple[str, bytes]:
    return kind, struct.pack(_STRUCT_FORMATS[kind], *values)


def read_header(data: bytes) -> ExrHeader:
    """Parse the header, and refuse whatever can be refused without unpacking."""
    if not data.startswith(SIGNATURE):
        raise UserError("it does not begin as an EXR does.")
    flags = int.from_bytes(data[4:8], "little")
    attributes, length = _read_attributes(data)
    if flags & _DEEP:
        raise UserError("it is a deep EXR, with many samples to a pixel. Save it as a flat one.")
    if multi_part := bool(flags & _MULTI_PART):
        if not data.startswith(b"\0", length):
            raise UserError("it is an EXR of several parts. Save the heights as a file of their own.")
        length += 1
    box, code = numbers(attributes, "dataWindow", "box2i"), numbers(attributes, "compression", "compression")
    if not box or not code:
        raise UserError(_DAMAGED)
    compression = dict(enumerate(_COMPRESSIONS)).get(code[0], f"method {code[0]}")
    if compression not in _ROWS_IN_A_BLOCK:
        raise UserError(f"it is compressed with {compression}. Save it with ZIP, ZIPS or no compression.")
    window = Rect(box[0], box[1], box[2] + 1, box[3] + 1)
    check_cells(window.width, window.height)
    channels = _read_channels(attributes)
    if window.area * sum(dtype.itemsize for dtype in channels.values()) > LARGEST_FILE:
        raise UserError(f"it would unpack to more than the limit of {LARGEST_FILE >> 20} MB.")
    block = window.width, _ROWS_IN_A_BLOCK[compression]
    if tiled := bool(flags & _TILED) or attributes.get("type") == ("string", b"tiledimage"):
        tile = numbers(attributes, "tiles", "tiledesc")
        if not tile or 0 in tile[:2]:
            raise UserError(_DAMAGED)
        block = tile[0], tile[1]
    return ExrHeader(attributes, channels, window, block, tiled, multi_part, length)


def header_for(size: Size, channel: str, extra: Attributes) -> bytes:
    """Return the header of one channel of floats, in ZIP-compressed rows from the top."""
    window = attribute("box2i", 0, 0, size[0] - 1, size[1] - 1)
    description = struct.pack(_CHANNEL_FORMAT, _DTYPES.index("<f4"), 1, 1)
    attributes = {
        "channels": ("chlist", b"%b\0%b\0" % (channel.encode(), description)),
        "compression": attribute("compression", _COMPRESSIONS.index("ZIP")),
        "dataWindow": window,
        "displayWindow": window,
        "lineOrder": attribute("lineOrder", 0),
        "pixelAspectRatio": attribute("float", 1),
        "screenWindowCenter": attribute("v2f", 0, 0),
        "screenWindowWidth": attribute("float", 1),
        **extra,
    }
    entries = (
        f"{name}\0{kind}\0".encode() + struct.pack("<I", len(value)) + value
        for name, (kind, value) in attributes.items()
    )
    return b"".join([SIGNATURE, struct.pack("<I", _VERSION), *entries, b"\0"])


def _read_attributes(data: bytes) -> tuple[Attributes, int]:
    """Return the first part's attributes, and where they end."""
    attributes: dict[str, tuple[str, bytes]] = {}
    at = len(SIGNATURE) + 4
    for _ in range(_MOST_ATTRIBUTES):
        if data.startswith(b"\0", at):
            return attributes, at + 1
        if at > len(data) or not (entry := _ATTRIBUTE.match(data, at)):
            break
        at = entry.end() + int.from_bytes(entry[3], "little")
        name, kind = (word.decode(errors="replace") for word in entry.groups()[:2])
        attributes[name] = kind, data[entry.end() : at]
    raise UserError(_DAMAGED)


def _read_channels(attributes: Attributes) -> dict[str, np.dtype[Any]]:
    """Parse the list of channels, and refuse any that are subsampled."""
    _, listed = attributes.get("channels", ("", b""))
    channels: dict[str, np.dtype[Any]] = {}
    at = 0
    while entry := _CHANNEL.match(listed, at):
        name, at = entry[1].decode(errors="replace"), entry.end()
        kind, *sampling = struct.unpack(_CHANNEL_FORMAT, entry[2])
        if kind >= len(_DTYPES) or name in channels:
            raise UserError(_DAMAGED)
        if sampling != [1, 1]:
            raise UserError(f"its channel {name[:40]!r} is subsampled. Save it as RGB or grey.")
        if len(channels) == MOST_CHANNELS:
            raise UserError(f"it has more than the limit of {MOST_CHANNELS} channels.")
        channels[name] = np.dtype(_DTYPES[kind])
    if not channels or listed[at:] != b"\0":
        raise UserError(_DAMAGED)
    return channels
