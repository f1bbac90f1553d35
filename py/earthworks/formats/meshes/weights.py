"""Weight maps for an engine's terrain layers: how much of each tile kind there is at each point."""

import numpy as np

from earthworks.core.arrays import Bytes, Pixels, looked_up
from earthworks.core.colour import pack
from earthworks.core.masks import window
from earthworks.core.params import ChoiceParam, IntParam, Settings
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.format import Bundle, safe_stem
from earthworks.formats.heightmaps import export_grid
from earthworks.formats.heightmaps.engines import ENGINE, ExportGrid
from earthworks.formats.images.png_writer import have_same_header, write_grey8, write_png
from earthworks.formats.meshes.preview_grid import preview_grid, stretch_to_grid
from earthworks.land.grids.filters import blur
from earthworks.land.grids.resampling import resample
from earthworks.land.kinds.natural import FOREST, GRASS, SAND, SNOW, WATER
from earthworks.land.model import Land

LAYOUT = ChoiceParam(
    "layout",
    "Layout",
    "auto",
    {
        "auto": "To suit the engine",
        "splat": "RGBA splat maps, of four kinds each",
        "four": "One RGBA splat map, with water as sand",
        "grey": "A grey picture for each kind",
    },
)
FEATHER = IntParam("feather", "Feather", 0, 0, 8)
_PIECE = 256

Channel = tuple[int, ...]
"""The kinds whose weights one channel of a picture adds up."""
_FOUR = (GRASS,), (SAND, WATER), (FOREST,), (SNOW,)
"""The natural kinds of each channel in a single splat map. Other kinds count as the one that they act as."""


def _layout_name(settings: Settings) -> str:
    usual = "grey" if settings[ENGINE.name] == "unreal" else "splat"
    return usual if settings[LAYOUT.name] == "auto" else str(settings[LAYOUT.name])


def _layout(land: Land, settings: Settings) -> dict[str, tuple[Channel, ...]]:
    """Return the channels of each file, by what follows the stem in its name."""
    table, name = land.content.kinds, _layout_name(settings)
    if name == "four":
        return {".png": tuple(tuple(kind.number for kind in table if kind.acts_as in each) for each in _FOUR)}
    if name == "splat":
        channels = [*((number,) for number in table.names), (), (), ()]
        return {f"-splat{at // 4}.png": tuple(channels[at : at + 4]) for at in range(0, len(table), 4)}
    stems = {number: safe_stem(name) for number, name in table.names.items()}
    if len({stem.casefold() for stem in stems.values()}) < len(stems):
        stems = {number: f"{number}-{stem}" for number, stem in stems.items()}
    return {f"-{stem}.png": ((number,),) for number, stem in stems.items()}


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
    names = land.content.kinds.names
    if _layout_name(settings) == "grey":
        return f"{lines[0]}\nA grey PNG each for {', '.join(names.values())}."
    for suffix, channels in layout.items():
        named = (" and ".join(names[kind] for kind in channel) for channel in channels)
        held = ", ".join(f"{letter} {name}" for letter, name in zip("RGBA", named, strict=True) if name)
        lines.append(f"{suffix.removesuffix('.png').lstrip('-') or 'Channels'}: {held}.")
    return "\n".join(lines)


def preview(land: Land, settings: Settings) -> Pixels:
    """Paint the kinds in their colours, because a splat map itself is mostly transparent."""
    kinds = land.kinds(preview_grid(land, 400).where)
    if _layout_name(settings) == "four":
        kinds = looked_up(land.content.kinds.natural, kinds)
        kinds = np.where(kinds == WATER, np.uint8(SAND), kinds)
    numbers, colours = list(land.content.kinds.names), np.zeros((256, 3), np.float32)
    colours[numbers] = [land.colour(number) for number in numbers]
    return pack(stretch_to_grid(colours[kinds], _grid(land, settings)) + 0.5)


def _running_totals(land: Land, grid: ExportGrid, feather: int) -> Work[list[Bytes]]:
    """Return, for each kind, the weight of all the kinds up to it, starting from none.

    However these totals round, the steps between them add up to 255.
    """
    kinds, bounds = (yield from land.all_kinds()), Rect(0, 0, *grid.size)
    totals = [np.broadcast_to(np.uint8(0), grid.size[::-1])]
    for kind in range(1, max(land.content.kinds.names)):
        if kind not in land.content.kinds:
            totals.append(totals[-1])
            continue
        shares = (kinds <= kind).view(np.uint8)
        fine = shares if grid.filled == land.size else (yield from resample(shares, grid.filled))
        total = np.empty(grid.size[::-1], np.uint8)
        for piece in bounds.chunks(_PIECE):
            piece &= bounds
            near = piece.grown(feather)
            soft = blur(window(fine, *near), feather)[piece.within(near)]
            total[piece.slices] = np.maximum(soft * 255 + 0.5, totals[-1][piece.slices])
            yield piece.top / bounds.height
        totals.append(total)
    return [*totals, np.broadcast_to(np.uint8(255), grid.size[::-1])]


def _picture(totals: list[Bytes], channels: tuple[Channel, ...], bounds: Rect) -> Work[bytes]:
    """Write one weight map: a grey PNG for one channel, or else RGBA."""

    def weight(kind: int, area: Rect) -> Bytes:
        return totals[kind][area.slices] - totals[kind - 1][area.slices]

    def paint(piece: Rect) -> Pixels:
        pixels = np.zeros((piece.height, piece.width, 4), np.uint8)
        for place, channel in enumerate(channels):
            for kind in channel:
                pixels[..., place] += weight(kind, piece)
        return pixels.view(np.uint32)[..., 0]

    if len(channels) == 1:
        return write_grey8(weight(channels[0][0], bounds))
    return write_png(bounds, paint, opaque=False)


def write(land: Land, settings: Settings) -> Work[Bundle]:
    grid, layout, files = _grid(land, settings), _layout(land, settings), {}
    totals = yield from _running_totals(land, grid, settings[FEATHER.name])
    for suffix, channels in layout.items():
        files[suffix] = yield from _picture(totals, channels, Rect(0, 0, *grid.size))
    return files


FORMAT = export_grid.grid_format(
    "weights",
    "Weight maps",
    "Where each kind of tile lies, to paint an engine's terrain.",
    ".png",
    "image/png",
    write=write,
    params=(*export_grid.GRID_PARAMS, LAYOUT, FEATHER),
    preview=preview,
    summary=summary,
    owns=have_same_header,
)
