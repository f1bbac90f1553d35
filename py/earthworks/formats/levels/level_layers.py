"""A Ground's picture taken apart for a game: a PNG each for the sky, water, plants, back wall and earth."""

import json
from functools import partial

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.colour import OPAQUE, blend, lay_over
from earthworks.core.params import BoolParam, Settings
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.format import PREVIEW_SIDE, STEM, Bundle, Format
from earthworks.formats.images.ground_picture import SCALE, reduced_view, size_at
from earthworks.formats.images.png_writer import write_png
from earthworks.ground.model import Ground
from earthworks.ground.render import Painter, Picture
from earthworks.ground.render.backdrop import Backdrop
from earthworks.ground.render.earth import Earth
from earthworks.ground.render.flow import FlowPainter

WATER_IN_FRONT = BoolParam("water-in-front", "Water in front", False)
_GAP = 6


def picture_layers(ground: Ground, *, water_in_front: bool = False) -> dict[str, Painter]:
    """Give a painter for each layer of a Ground's picture, by name, from the back to the front.

    Unless the water is in front it comes second, and tints the later layers as if it lay over them.
    """
    backdrop, earth, flow = Backdrop(ground), Earth(ground), FlowPainter(ground)

    def paint_earth(rect: Rect, scale: float) -> Pixels:
        pixels = earth.paint_apart(rect, scale)[1]
        lay_over(pixels, flow.paint_powders(rect, scale))
        return pixels

    def tinted(paint: Painter, rect: Rect, scale: float) -> Pixels:
        pixels = paint(rect, scale)
        if pixels.any():
            fluids = flow.paint_fluids(rect, scale)
            wet = ((fluids > ~OPAQUE) & (pixels > ~OPAQUE)).nonzero()
            under, over = pixels[wet], fluids[wet]
            pixels[wet] = under & OPAQUE | blend(under, over, (over >> 24) + (over >> 31)) & ~OPAQUE
        return pixels

    dry: dict[str, Painter] = {
        "plants": backdrop.paint_plants,
        "wall": lambda rect, scale: earth.paint_apart(rect, scale)[0],
        "earth": paint_earth,
    }
    if water_in_front:
        return {"sky": backdrop.paint_sky, **dry, "water": flow.paint_fluids}
    later = {name: partial(tinted, paint) for name, paint in dry.items()}
    return {"sky": backdrop.paint_sky, "water": flow.paint_fluids, **later}


def summary(ground: Ground, settings: Settings) -> str:
    width, height = size_at(ground, settings[SCALE.name])
    front = settings[WATER_IN_FRONT.name]
    order = "plants, back wall, earth and water" if front else "water, plants, back wall and earth"
    return f"{width} × {height} pixels\nA PNG each for the sky, {order}, and a list of them in that order"


def preview(ground: Ground, settings: Settings) -> Pixels:
    """Paint the five layers and the whole picture side by side."""
    view = reduced_view(ground, PREVIEW_SIDE // 2 - _GAP)
    layers = picture_layers(ground, water_in_front=settings[WATER_IN_FRONT.name])
    painters = [*layers.values(), Picture(ground).paint]
    panes = [np.pad(paint(*view), _GAP // 2) for paint in painters]
    if 3 * panes[0].shape[0] > PREVIEW_SIDE:
        panes = [pane[::2, ::2] for pane in panes]
    return np.block([panes[:2], panes[2:4], panes[4:]])


def write(ground: Ground, settings: Settings) -> Work[Bundle]:
    scale, layers = settings[SCALE.name], picture_layers(ground, water_in_front=settings[WATER_IN_FRONT.name])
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
    params=(SCALE, WATER_IN_FRONT),
    preview=preview,
    resolution=SCALE,
    summary=summary,
)
