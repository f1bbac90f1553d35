"""Masks of a Land's slope, flow, sediment and wetness, as 16-bit grey PNGs."""

import math
from collections.abc import Sequence

import numpy as np

from earthworks.core.arrays import Array, Floats, Pixels
from earthworks.core.colour import pack
from earthworks.core.params import ChoiceParam, Settings
from earthworks.core.work import Work, finish
from earthworks.formats.format import Bundle
from earthworks.formats.heightmaps import export_grid
from earthworks.formats.heightmaps.engines import ExportGrid
from earthworks.formats.images.png_writer import have_same_header, write_grey16
from earthworks.formats.meshes.preview_grid import preview_grid, stretch_to_grid
from earthworks.formats.sampling import heights_at
from earthworks.land.grids.resampling import resample
from earthworks.land.grids.strips import strips_of
from earthworks.land.masks.fields import MASKS, WHITE, MaskInput, compute_masks
from earthworks.land.model import Land

MASK = ChoiceParam(
    "mask", "Mask", "all", {"all": "All four"} | {name: each.label for name, each in MASKS.items()}
)
_PREVIEW_CELLS = 260
_GAP = 6


def _names(settings: Settings) -> list[str]:
    return [name for name in MASKS if settings[MASK.name] in (name, "all")]


def masks_on(land: Land, grid: ExportGrid, names: Sequence[str]) -> Work[dict[str, Array]]:
    """Compute masks from the very heights that an export on this grid has."""
    heights, sea = (yield from heights_at(land, grid.filled)), land.climate.sea_level
    water: Array = np.empty_like(land.paint)
    for rows, progress in strips_of(water):
        # The coast is left to the heights, which give it finer than the cells do.
        water[rows] = land.wet(land.kinds(rows)) & (land.height[rows] >= sea)
        yield progress
    if grid.filled != land.size:
        water = yield from resample(water, grid.filled)
    masks = yield from compute_masks(MaskInput(heights, grid.spacing, sea, water), names)
    return {name: export_grid.padded(mask, grid) for name, mask in masks.items()}


def summary(land: Land, settings: Settings) -> str:
    grid = export_grid.grid_for(land, settings)
    count, area = math.prod(grid.filled), math.prod(grid.spacing)
    scales = (f"{MASKS[name].label}\t{MASKS[name].scale(count, area)}" for name in _names(settings))
    return "\n".join([*export_grid.describe_grid(land, grid), "16-bit grey, from black to white:", *scales])


def preview(land: Land, settings: Settings) -> Pixels:
    """Compute the masks on a few of the cells. All four are shown in reading order."""
    where, (bed, _), spacing = preview_grid(land, _PREVIEW_CELLS)
    terrain = MaskInput(bed, spacing, land.climate.sea_level, land.wet(land.kinds(where)))
    masks: Floats = np.dstack([*finish(compute_masks(terrain, _names(settings))).values()]).astype(np.float32)
    greys = stretch_to_grid(
        masks * (255 / WHITE), export_grid.grid_for(land, settings), 560 if masks.shape[2] == 1 else 320
    )
    pictures = [pack(np.dstack([greys[..., at]] * 3)) for at in range(greys.shape[2])]
    if len(pictures) == 1:
        return pictures[0]
    rows, columns = pictures[0].shape
    sheet = np.zeros((2 * rows + _GAP, 2 * columns + _GAP), np.uint32)
    for at, picture in enumerate(pictures):
        top, left = at // 2 * (rows + _GAP), at % 2 * (columns + _GAP)
        sheet[top : top + rows, left : left + columns] = picture
    return sheet


def write(land: Land, settings: Settings) -> Work[Bundle]:
    masks, files = (yield from masks_on(land, export_grid.grid_for(land, settings), _names(settings))), {}
    for name, mask in masks.items():
        files[f"-{name}.png"] = yield from write_grey16(mask, {})
    return files


FORMAT = export_grid.grid_format(
    "masks",
    "Masks",
    "Slope, flow, sediment and wetness, to place textures and plants.",
    ".png",
    "image/png",
    write=write,
    params=(*export_grid.GRID_PARAMS, MASK),
    preview=preview,
    resolution=export_grid.POINTS,
    summary=summary,
    owns=have_same_header,
)
