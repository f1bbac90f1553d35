"""Reads a TIFF's first image as a `HeightGrid`."""

import numpy as np

from earthworks.core.arrays import Array, Mask
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.elevation import HeightGrid
from earthworks.formats.elevation.sidecars import MASK
from earthworks.formats.limits import check_cells
from earthworks.formats.source import Source
from earthworks.formats.text import number_in
from earthworks.formats.tiff.blocks import read_bands
from earthworks.formats.tiff.geo_keys import read_geo_keys
from earthworks.formats.tiff.horizontal import with_cells
from earthworks.formats.tiff.tags import BLACK_IS_ZERO, NO_DATA, RGB, WHITE_IS_ZERO, Tags, read_tags
from earthworks.formats.tiff.vertical import with_heights
from earthworks.land.grids.strips import strips_of

_IN_COLOUR = "it is a colour picture, not a grid of heights. Save it as a PNG to open it as a picture."


def read_grid(source: Source) -> Work[HeightGrid]:
    """Unpack the samples and the voids, and add all that the tags state about them."""
    tags = read_tags(source.data)
    yield 0
    image, is_rgb = tags.image, tags.image.photometric == RGB
    if image.photometric not in (WHITE_IS_ZERO, BLACK_IS_ZERO, RGB):
        raise UserError(_IN_COLOUR)
    if image.dtype is None or image.dtype.kind not in "iuf":
        what = f"{image.bits}-bit" if image.dtype is None or image.dtype.kind == "b" else image.dtype.name
        raise UserError(
            f"its samples are {what}, and heights must be integers or floats of 8, 16, 32 or 64 bits."
        )
    check_cells(*image.size)
    channels, alphas = [0, 1, 2] if is_rgb else [0], [image.alpha] if image.alpha else []
    bands, absent = yield from read_bands(source.data, image, image.dtype, channels + alphas)
    samples, no_data = bands[0], number_in(tags.texts[NO_DATA])
    for rows, _ in strips_of(samples) if is_rgb else ():
        if not all(np.array_equal(samples[rows], bands[each][rows], equal_nan=True) for each in (1, 2)):
            raise UserError(_IN_COLOUR)
        yield 1
    if image.bands > len(channels + alphas):
        source.note(f"It has {image.bands - len(alphas)} bands, and the heights are taken from the first.")
    # As in GDAL, a block that is left out holds the no-data value, or else 0.
    work = _voids(source, tags, [bands[each] for each in alphas], [] if no_data is None else absent)
    grid, keys = HeightGrid(samples, (yield from work), no_data), read_geo_keys(tags)
    grid = with_heights(source, with_cells(source, grid, tags, keys), tags, keys)

    is_measured = grid.scale or grid.height_unit or ((grid.cell or any(tags.numbers.values())) and not is_rgb)
    if is_measured or samples.dtype not in (np.uint8, np.uint16):
        return grid
    white = int(np.iinfo(samples.dtype).max)
    if image.photometric == WHITE_IS_ZERO:
        grid = grid._replace(samples=~grid.samples, no_data=None if no_data is None else white - no_data)
    return grid._replace(white=white)


def _voids(source: Source, tags: Tags, opacities: list[Array], absent: list[Rect]) -> Work[Mask | None]:
    """Mark the cells that the mask or an alpha band makes wholly transparent, and the absent blocks."""
    data, image = source.data, tags.mask
    if not image and (file := source.beside(source.file + MASK)):
        data, image = file.data, read_tags(file.data).image
        if image.size != tags.image.size:
            raise UserError(f"its mask, {source.file}{MASK}, has another size. Mend it, or take it away.")
    if image:
        if image.dtype is None:
            raise UserError(f"its mask has {image.bits} bits a cell, not 1 or 8.")
        mask = yield from read_bands(data, image, image.dtype, [0])
        opacities = [*opacities, mask.samples[0]]
    if not opacities and not absent:
        return None
    voids = np.zeros(tags.image.size[::-1], np.bool_)
    for rows, progress in strips_of(voids):
        for opacity in opacities:
            voids[rows] |= opacity[rows] == 0
        yield progress
    for block in absent:
        voids[block.slices] = True
    return voids
