"""A Ground as a collision mask: white wherever a thing would hit it."""

from functools import partial

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.colour import BLACK, WHITE, pack
from earthworks.core.params import ChoiceParam, Settings
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.format import Bundle, Format, preview_step
from earthworks.formats.images.png_writer import have_same_header, write_png
from earthworks.ground.model import Ground

AIR = ChoiceParam("air-colour", "Air", "black", {"black": "Black", "clear": "Transparent"})
ROCK = ChoiceParam("rock", "Rock", "file", {"file": "Second mask", "grey": "Grey", "white": "White"})
_ROCK_FILE = "-rock.png"
_GREY = (160, 160, 160)
"""Over half, so that a program which cuts at the middle finds it solid."""


def _colours(ground: Ground, settings: Settings) -> dict[str, Pixels]:
    """Return the colour of each material, for each of the files."""
    materials = np.arange(256, dtype=np.uint8)
    air = pack(BLACK) if settings[AIR.name] == "black" else np.uint32(0)
    solid, rock = np.where(materials, pack(WHITE), air), ground.rock(materials)
    if settings[ROCK.name] == "file" and ground.has_rock():
        return {".png": solid, _ROCK_FILE: np.where(rock, pack(WHITE), air)}
    return {".png": np.where(rock & (settings[ROCK.name] == "grey"), pack(_GREY), solid)}


def summary(ground: Ground, settings: Settings) -> str:
    air = AIR.options[settings[AIR.name]].lower()
    white = "white is earth, grey is rock" if settings[ROCK.name] == "grey" else "white is solid"
    second = "\nA second mask is white only where the rock is" * (_ROCK_FILE in _colours(ground, settings))
    return f"{ground.size[0]} × {ground.size[1]} pixels: {white}, and air is {air}{second}"


def preview(ground: Ground, settings: Settings) -> Pixels:
    step = preview_step(ground.size)
    return _colours(ground, settings)[".png"][ground.cells[::step, ::step]]


def write(ground: Ground, settings: Settings) -> Work[Bundle]:
    tables, files = _colours(ground, settings), {}
    for suffix, colours in tables.items():
        work = write_png(
            ground.bounds, partial(_paint, ground, colours), opaque=settings[AIR.name] == "black"
        )
        files[suffix] = yield from work
    return files


def _paint(ground: Ground, colours: Pixels, piece: Rect) -> Pixels:
    return colours[ground.cells[piece.slices]]


FORMAT = Format(
    "mask",
    "Collision mask",
    "White where the world is solid, pixel for pixel.",
    ".png",
    "image/png",
    kinds=("ground",),
    write=write,
    params=(AIR, ROCK),
    preview=preview,
    summary=summary,
    owns=have_same_header,
    optional_files=(_ROCK_FILE,),
)
