"""A small picture of any world, and the bytes that it is kept as."""

import struct
import zlib

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.world import World
from earthworks.formats.images import ground_picture
from earthworks.formats.world.kinds import own_module
from earthworks.ground.model import Ground
from earthworks.land.model import Land
from earthworks.land.render2d import thumbnail as land_thumbnail
from earthworks.turns.record import GameRecord

_SIDE = 400
_HEAD = struct.Struct("<dH")


def thumbnail(world: World) -> Pixels:
    """Draw a small picture of a world, or of the world that a game is played on."""
    if own := own_module(world.kind, "thumbnail"):
        pixels: Pixels = own.thumbnail(world, _SIDE)
        return pixels
    if isinstance(world, GameRecord):
        return thumbnail(world.scene)
    if isinstance(world, Land):
        return land_thumbnail(world, _SIDE)
    assert isinstance(world, Ground)
    return ground_picture.overview(world, _SIDE)


def encode(pixels: Pixels, revision: float) -> bytes:
    """Compress a thumbnail, marked with the revision of the world that it shows."""
    return _HEAD.pack(revision, pixels.shape[1]) + zlib.compress(pixels.tobytes(), 1)


def decode(data: bytes, revision: float) -> Pixels | None:
    """Unpack a thumbnail, or return None if it is damaged or shows another revision."""
    try:
        shown, width = _HEAD.unpack_from(data)
        pixels = np.frombuffer(zlib.decompress(data[_HEAD.size :]), np.uint32).reshape(-1, width)
    except (struct.error, zlib.error, ValueError):
        return None
    return pixels if shown == revision else None
