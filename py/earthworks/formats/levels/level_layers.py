"""A Ground's picture taken apart for a game: a PNG each for the sky, water, plants, back wall and earth."""

import json
from functools import partial

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.params import Settings
from earthworks.core.work import Work
from earthworks.formats.format import PREVIEW_SIDE, STEM, Bundle, Format
from earthworks.formats.images.ground_picture import SCALE, reduced_view, size_at
from earthworks.formats.images.png_writer import write_png
from earthworks.ground.model import Ground
from earthworks.ground.render import Picture, picture_layers

_GAP = 6


def summary(ground: Ground, settings: Settings) -> str:
    width, height = size_at(ground, settings[SCALE.name])
    return (
        f"{width} × {height} pixels\n"
        "A PNG each for the sky, water, plants, back wall and earth, and a list of them in that order"
    )


def preview(ground: Ground, _: Settings) -> Pixels:
    """Paint the five layers and the whole picture side by side."""
    view = reduced_view(ground, PREVIEW_SIDE // 2 - _GAP)
    painters = [*picture_layers(ground).values(), Picture(ground).paint]
    panes = [np.pad(paint(*view), _GAP // 2) for paint in painters]
    if 3 * panes[0].shape[0] > PREVIEW_SIDE:
        panes = [pane[::2, ::2] for pane in panes]
    return np.block([panes[:2], panes[2:4], panes[4:]])


def write(ground: Ground, settings: Settings) -> Work[Bundle]:
    scale, layers = settings[SCALE.name], picture_layers(ground)
    width, height = size_at(ground, scale)
    pictures, listed = {}, []
    for name, paint in layers.items():
        suffix = f"-{name}.png"
        work = write_png(ground.bounds, partial(paint, scale=scale), scale=scale, opaque=False)
        pictures[suffix] = yield from work
        listed.append({"name": name, "file": settings[STEM] + suffix})
    metadata = {"name": ground.name, "width": width, "height": height, "scale": scale, "layers": listed}
    return {".json": json.dumps(metadata, indent=1).encode() + b"\n", **pictures}


FORMAT = Format(
    "layers",
    "Level layers",
    "The picture taken apart into transparent layers. Stacked in order, they give it back.",
    ".json",
    "application/json",
    kinds=("ground",),
    write=write,
    params=(SCALE,),
    preview=preview,
    resolution=SCALE,
    summary=summary,
)
