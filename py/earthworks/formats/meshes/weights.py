"""Weight maps for an engine's terrain layers: how much of each tile kind there is at each point."""

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.colour import Colour, pack
from earthworks.core.params import ChoiceParam, Settings
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.format import Bundle
from earthworks.formats.heightmaps import export_grid
from earthworks.formats.heightmaps.engines import ENGINE, ExportGrid
from earthworks.formats.images.png_writer import have_same_header, write_grey8, write_png
from earthworks.formats.meshes.kind_weights import (
    FEATHER,
    ROCK,
    KindWeights,
    file_stems,
    sample_colours,
    weighted_kinds,
    weights_on,
)
from earthworks.formats.meshes.preview_grid import preview_grid, stretch_to_grid
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import FOREST, GRASS, SAND, SNOW, WATER
from earthworks.land.model import Land

LAYOUT = ChoiceParam(
    "layout",
    "Layout",
    "auto",
    {
        "auto": "To suit the engine",
        "splat": "RGBA splat maps, of four kinds each",
        "four": "One RGBA splat map, with water and rock as sand",
        "grey": "A grey picture for each kind",
    },
)

Channel = tuple[int, ...]
"""The kinds whose weights one channel of a picture adds up."""
_FOUR = (GRASS,), (SAND, WATER), (FOREST,), (SNOW,)
"""The natural kinds of each channel in a single splat map. Other kinds count as the one that they act as."""


def _layout_name(settings: Settings) -> str:
    usual = "grey" if settings[ENGINE.name] == "unreal" else "splat"
    return usual if settings[LAYOUT.name] == "auto" else str(settings[LAYOUT.name])


def _layout(land: Land, settings: Settings) -> dict[str, tuple[Channel, ...]]:
    """Return the channels of each file, by what follows the stem in its name."""
    kinds, name = weighted_kinds(land, settings), _layout_name(settings)
    if name == "four":
        return {".png": tuple(tuple(kind.number for kind in kinds if kind.acts_as in each) for each in _FOUR)}
    if name == "splat":
        channels = [*((kind.number,) for kind in kinds), (), (), ()]
        return {f"-splat{at // 4}.png": tuple(channels[at : at + 4]) for at in range(0, len(kinds), 4)}
    return {f"-{stem}.png": ((number,),) for number, stem in file_stems(kinds).items()}


def _grid(land: Land, settings: Settings) -> ExportGrid:
    """Return the grid of the heights, or for Unity's control texture, one point less: a power of two."""
    grid = export_grid.grid_for(land, settings)
    if settings[ENGINE.name] != "unity":
        return grid
    side = grid.size[0] - 1
    return grid._replace(size=(side, side), filled=(side, side))


def summary(land: Land, settings: Settings) -> str:
    (width, height), layout = _grid(land, settings).size, _layout(land, settings)
    lines = [f"{width} × {height} pixels. The weights of each add up to 255."]
    names = {kind.number: kind.name for kind in weighted_kinds(land, settings)}
    if _layout_name(settings) == "grey":
        return f"{lines[0]}\nA grey PNG each for {', '.join(names.values())}."
    for suffix, channels in layout.items():
        named = (" and ".join(names[kind] for kind in channel) for channel in channels)
        held = ", ".join(f"{letter} {name}" for letter, name in zip("RGBA", named, strict=True) if name)
        lines.append(f"{suffix.removesuffix('.png').lstrip('-') or 'Channels'}: {held}.")
    return "\n".join(lines)


def preview(land: Land, settings: Settings) -> Pixels:
    """Paint the kinds in their colours, because a splat map itself is mostly transparent."""

    def colour_of(kind: Kind) -> Colour:
        if _layout_name(settings) == "four":
            return land.colour(next(each[0] for each in _FOUR if kind.acts_as in each))
        return land.colour_of(kind)

    colours = sample_colours(land, settings, preview_grid(land, 400).where, colour_of)
    return pack(stretch_to_grid(colours, _grid(land, settings)) + 0.5)


def _picture(weights: KindWeights, channels: tuple[Channel, ...], bounds: Rect) -> Work[bytes]:
    """Write one weight map: a grey PNG for one channel, or else RGBA."""

    def paint(piece: Rect) -> Pixels:
        pixels = np.zeros((piece.height, piece.width, 4), np.uint8)
        for place, channel in enumerate(channels):
            for kind in channel:
                pixels[..., place] += weights.of(kind, piece)
        return pixels.view(np.uint32)[..., 0]

    if len(channels) == 1:
        return write_grey8(weights.of(channels[0][0], bounds))
    return write_png(bounds, paint, opaque=False)


def write(land: Land, settings: Settings) -> Work[Bundle]:
    grid, layout, files = _grid(land, settings), _layout(land, settings), {}
    weights = yield from weights_on(land, grid, settings)
    for suffix, channels in layout.items():
        files[suffix] = yield from _picture(weights, channels, Rect(0, 0, *grid.size))
    return files


FORMAT = export_grid.grid_format(
    "weights",
    "Weight maps",
    "Where each kind of tile lies, with rock on steep ground, to paint an engine's terrain.",
    ".png",
    "image/png",
    write=write,
    params=(*export_grid.GRID_PARAMS, LAYOUT, FEATHER, ROCK),
    preview=preview,
    summary=summary,
    owns=have_same_header,
)
