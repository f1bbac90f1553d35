"""A world's picture as a PNG, the same from the page and from the command."""

import io
import struct
import zlib

import numpy as np
import png

from earthworks.core.arrays import Pixels
from earthworks.core.colour import channels
from earthworks.core.errors import UserError
from earthworks.core.params import Number, Settings, Switch
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.formats.format import Format
from earthworks.ground.model import Ground
from earthworks.ground.picture import Picture

LONGEST_SIDE = 8192
SCALE = Number("scale", "Scale", 1, 1, 4, "x")
SKY = Switch("sky", "Sky and scenery", True)
_TILE = 384
_PREVIEW_SIDE = 700
_RGB, _RGBA = 2, 6


def size_at(ground: Ground, scale: int) -> Size:
    width, height = ground.size
    if max(width, height) * scale > LONGEST_SIDE:
        raise UserError(
            f"At {scale}x the picture would be {width * scale}x{height * scale} pixels, and the limit is "
            f"{LONGEST_SIDE} a side. Choose {LONGEST_SIDE // max(width, height)}x."
        )
    return width * scale, height * scale


def promise(ground: Ground, options: Settings) -> str:
    width, height = size_at(ground, options["scale"])
    return f"{width} \u00d7 {height} pixels" + ("" if options["sky"] else ", with a transparent sky")


def preview(ground: Ground, options: Settings) -> Pixels:
    step = 1 << max(0, (max(ground.size) - 1) // _PREVIEW_SIDE).bit_length()
    return Picture(ground, sky=options["sky"]).paint(ground.bounds.scaled(1 / step).scaled(step), 1 / step)


def write(ground: Ground, options: Settings) -> Work[bytes]:
    """A row of tiles at a time, so that the whole picture is never in memory."""
    scale, sky = options["scale"], options["sky"]
    width, height = size_at(ground, scale)
    picture, side, depth = Picture(ground, sky=sky), _TILE // scale, 3 if sky else 4
    packer, packed = zlib.compressobj(4), []
    for top in range(0, ground.bounds.height, side):
        band = Rect(0, top, ground.bounds.width, top + side) & ground.bounds
        rows = np.zeros((band.height * scale, 1 + width * depth), np.uint8)  # each begins with its filter, 0
        for tile in band.chunks(side):
            tile &= band
            pixels = channels(picture.paint(tile, scale))[..., :depth]
            rows[:, 1 + tile.left * scale * depth : 1 + tile.right * scale * depth] = pixels.reshape(
                len(rows), -1
            )
            yield (top + band.height * tile.right / band.width) / ground.bounds.height
        for start in range(0, len(rows), 16):
            packed.append(packer.compress(rows[start : start + 16].tobytes()))
            yield band.bottom / ground.bounds.height
    # pypng's own writer takes the rows in one call, which could not be cut into slices.
    file = io.BytesIO()
    head = struct.pack(">2I5B", width, height, 8, _RGB if sky else _RGBA, 0, 0, 0)
    png.write_chunks(file, [(b"IHDR", head), (b"IDAT", b"".join([*packed, packer.flush()])), (b"IEND", b"")])
    return file.getvalue()


FORMAT = Format(
    "png",
    "PNG picture",
    "The world as it looks. Without the sky, all that is not earth is transparent.",
    ".png",
    "image/png",
    kinds=("ground",),
    write=write,
    params=(SCALE, SKY),
    signature=b"\x89PNG",
    preview=preview,
    promise=promise,
)
