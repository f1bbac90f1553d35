"""Heights as a grey PNG: read at any depth, and written with 16 bits."""

import json

import numpy as np

from earthworks.core.errors import UserError
from earthworks.core.json_text import parse_json
from earthworks.core.params import BoolParam, Settings
from earthworks.core.work import Work, finish
from earthworks.formats.elevation import HEIGHT_PARAMS, HeightGrid, land_of
from earthworks.formats.elevation.land import check_exportable
from earthworks.formats.heightmaps import export_grid
from earthworks.formats.heightmaps.engines import ENGINE, ENGINES, WHITE
from earthworks.formats.heightmaps.export_samples import SAMPLE_PARAMS, describe_samples, samples_of
from earthworks.formats.images import png_reader
from earthworks.formats.images.decoding import decode_heightmap
from earthworks.formats.images.detect import GREY_HEIGHTS, KEYWORD, guesser, traits
from earthworks.formats.images.png_writer import write_grey16
from earthworks.formats.images.raster import Raster
from earthworks.formats.source import RetryOption, Source
from earthworks.land.grids.strips import strips_of
from earthworks.land.model import Land

CLEAR_IS_VOID = BoolParam("clear-is-void", "Transparent pixels are voids", True)

_LUMA = (0.299, 0.587, 0.114)
_LONGEST_TEXT = 400
"""The most characters of our text chunk that are read."""


def read(source: Source) -> Work[Land]:
    raster = yield from decode_heightmap(source)
    grey, clear = yield from source.once(traits)
    samples = np.empty(raster.samples.shape[:2], np.uint16)
    voids = np.empty(samples.shape, np.bool_) if clear and source.settings[CLEAR_IS_VOID.name] else None
    for rows, progress in strips_of(samples):
        colours = raster.colours(rows)
        if grey:
            samples[rows] = colours[..., colours.shape[-1] // 2]
        else:
            samples[rows] = np.rint(sum(colours[..., channel] * share for channel, share in enumerate(_LUMA)))
        if voids is not None:
            voids[rows] = raster.clear(rows)
        yield progress
    if not grey:
        source.note("It is in colour, so its brightness became height. It may be Terrarium or Mapbox.")
    if voids is not None:
        retry_option = RetryOption("Use their grey", {CLEAR_IS_VOID.name: "no"})
        source.note(f"Its {clear:,} transparent pixels were taken as voids.", retry_option)
    grid = _with_our_metadata(source, raster, HeightGrid(samples, voids, white=raster.white))
    return (yield from land_of(source, grid))


def _with_our_metadata(source: Source, raster: Raster, grid: HeightGrid) -> HeightGrid:
    """Add the scale, cell size and sea level that our export wrote.

    An editor may have kept them, and changed the picture's size or depth.
    """
    if KEYWORD not in raster.texts:
        return grid
    try:
        metadata = parse_json(raster.texts[KEYWORD][:_LONGEST_TEXT])
        scale, offset, across, down, width, height = map(
            float, (metadata["scale"], metadata["offset"], *metadata["cell_size"], *metadata["size"])
        )
        sea_level = float(metadata["sea_level"]) if "sea_level" in metadata else None
        sound = abs(offset) < 1e8 and all(1e-9 < each < 1e8 for each in (scale, across, down, width, height))
    except (ValueError, TypeError, KeyError, OverflowError, UserError):
        sound = False
    if not sound:
        source.note("Its own record of heights and cell size is damaged, and was left aside.")
        return grid
    cell_size = across * (width / raster.size[0]), down * (height / raster.size[1])
    scale *= WHITE / raster.white
    return grid._replace(
        scale=scale, offset=offset, height_unit=1, cell=cell_size, cell_unit=1, sea_level=sea_level
    )


def summary(land: Land, settings: Settings) -> str:
    return "\n".join(
        filter(None, [ENGINES[settings[ENGINE.name]].raw_only, *describe_samples(land, settings)])
    )


def write(land: Land, settings: Settings) -> Work[bytes]:
    samples, plan = yield from samples_of(land, settings)
    scale, offset = plan.encoding
    low, high = (offset + scale * int(sample) for sample in (samples.min(), samples.max()))
    check_exportable(low, high, plan.grid.spacing)
    metadata = {
        **plan.encoding._asdict(),
        "cell_size": plan.grid.spacing,
        "size": plan.grid.size,
        "sea_level": land.climate.sea_level,
    }
    return (yield from write_grey16(samples, {KEYWORD: json.dumps(metadata)}))


def preserves(old: bytes, new: bytes) -> bool:
    """Whether the old file is an opaque grey PNG with the same levels, at any depth."""
    if not old.startswith(png_reader.SIGNATURE):
        return False
    before, after = (finish(png_reader.read_png(data)) for data in (old, new))
    levels = before.colours(...).astype(np.uint16) * (WHITE // before.white)
    return before.size == after.size and not before.clear(...).any() and bool((levels == after.samples).all())


FORMAT = export_grid.grid_format(
    GREY_HEIGHTS,
    "16-bit PNG heights",
    "A grey heightmap, for Unreal and most terrain tools. Grey pictures of any depth are read.",
    ".png",
    "image/png",
    write=write,
    params=SAMPLE_PARAMS,
    summary=summary,
    preserves=preserves,
    read=read,
    read_params=(*HEIGHT_PARAMS, CLEAR_IS_VOID),
    guess=guesser(GREY_HEIGHTS, "Heights, seen from above"),
)
