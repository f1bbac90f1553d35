"""A Ground as a collision mask: white wherever a thing would hit it."""

import numpy as np

from earthworks.core.arrays import Bytes, Pixels
from earthworks.core.colour import BLACK, WHITE, pack
from earthworks.core.params import Choice, Settings
from earthworks.core.work import Work
from earthworks.formats.format import Format, preview_step
from earthworks.formats.png_writer import write_png
from earthworks.ground.model import Ground

AIR = Choice("air-colour", "Air", "black", {"black": "Black", "clear": "Transparent"})


def _pixels(cells: Bytes, options: Settings) -> Pixels:
    return np.where(cells, pack(WHITE), pack(BLACK) if options[AIR.name] == "black" else np.uint32(0))


def promise(ground: Ground, options: Settings) -> str:
    air = AIR.options[options[AIR.name]].lower()
    return f"{ground.size[0]} × {ground.size[1]} pixels: white is solid, and air is {air}"


def preview(ground: Ground, options: Settings) -> Pixels:
    step = preview_step(ground.size)
    return _pixels(ground.cells[::step, ::step], options)


def write(ground: Ground, options: Settings) -> Work[bytes]:
    opaque = options[AIR.name] == "black"
    return write_png(ground.bounds, lambda piece: _pixels(ground.cells[piece.slices], options), opaque=opaque)


FORMAT = Format(
    "mask",
    "Collision mask",
    "White where the world is solid, pixel for pixel.",
    ".png",
    "image/png",
    kinds=("ground",),
    write=write,
    params=(AIR,),
    preview=preview,
    promise=promise,
)
