"""Makes a Land of a file's samples."""

from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.elevation import spikes
from earthworks.formats.elevation.cells import cell_size_of
from earthworks.formats.elevation.grid import HeightGrid
from earthworks.formats.elevation.heights import encoding_of, to_metres
from earthworks.formats.elevation.placement import warped
from earthworks.formats.elevation.sea import flood_voids, sea_level_of
from earthworks.formats.elevation.settings import REMOVE_SPIKES
from earthworks.formats.elevation.sidecars import with_sidecars
from earthworks.formats.elevation.sign_and_size import with_joined_rows, with_right_sign
from earthworks.formats.elevation.voids import values_of, voids_and_range
from earthworks.formats.limits import check_cells
from earthworks.formats.source import Source
from earthworks.land.importing.from_heights import infer_climate, infer_moisture, plausible_cell_size
from earthworks.land.importing.spikes import find_spikes
from earthworks.land.importing.voids import fill_voids
from earthworks.land.model import Encoding, Land
from earthworks.land.serialization import restore

_WHITE = 65535


def land_of(source: Source, grid: HeightGrid) -> Work[Land]:
    """Make a Land of a file's samples, by the settings and what the file states.

    It checks the result, and may raise a `Question`.
    """
    check_cells(grid.samples.shape[1], len(grid.samples))
    grid = with_joined_rows(source, with_right_sign(source, with_sidecars(source, grid)))
    height = yield from values_of(source, grid)
    encoding = yield from encoding_of(source, grid, height)
    yield from to_metres(grid, height, encoding)
    if grid.warp:
        height = yield from warped(height, grid.warp)
        source.note("Its grid is rotated or sheared. It was resampled with north up, with voids around it.")
    cell_size = cell_size_of(source, grid, height)
    sea_level = sea_level_of(source, height, _stated_sea_level(grid, encoding))
    if flooded := (yield from flood_voids(height, sea_level or 0)):
        source.note(f"{flooded:,} voids reach the border beside ground at sea level, and became sea.")
    land = yield from land_of_heights(source, height, cell_size, sea_level)
    if (grid.white or grid.samples.dtype.newbyteorder("=") == np.uint16) and encoding.scale > 0:
        # In 16 bits, a shallower file's white is white still.
        in_16_bits = Encoding(encoding.scale * ((grid.white or _WHITE) / _WHITE), encoding.offset)
        return replace(land, encoding=_checked_land(0, 0, {"encoding": in_16_bits._asdict()}).encoding)
    return land


def land_of_heights(
    source: Source, height: Floats, cell_size: tuple[float, float] | None, sea_level: float | None = None
) -> Work[Land]:
    """Fill the voids (NaN) of heights in metres, and add a climate. The Land takes the array over."""
    voids, low, high = yield from voids_and_range(height)
    land = _checked_land(low, high, {"name": source.name, "cell_size": cell_size or Land.cell_size})

    # The spikes are set aside, so that they shape neither the filled voids nor the climate.
    found = (yield from find_spikes(height))[: height.size - voids - 1]
    cells, tips = height.reshape(-1), height.take(found)
    if len(found):
        cells[found] = np.nan
        _, low, high = yield from voids_and_range(height)
    if voids or len(found):
        yield from fill_voids(height)
    climate, driest = infer_climate(height, low, high, sea_level)
    if not cell_size:
        side = plausible_cell_size(height, climate.sea_level)
        land = replace(land, cell_size=(side, side))
    yield 1
    moisture = yield from infer_moisture(height, climate, driest, meadows=True)

    if voids:
        source.note(_describe_voids(voids, height.size))
    if source.settings.get(REMOVE_SPIKES.name):
        yield from spikes.note_removed(source, len(found), height)
    elif len(found):
        spikes.note_kept(source, found, tips, height)
        cells[found] = tips
    source.view = "relief"
    water = np.zeros(height.shape, np.uint16)
    yield 1
    paint = np.zeros(height.shape, np.uint8)
    return replace(land, height=height, moisture=moisture, water=water, paint=paint, climate=climate)


def check_exportable(low: float, high: float, cell_size: tuple[float, float]) -> None:
    """Refuse to write heights and a cell size that `land_of` would refuse to read."""
    try:
        _checked_land(low, high, {"cell_size": cell_size})
    except UserError as error:
        raise UserError(f"The file could not be opened again: {error}") from error


def _stated_sea_level(grid: HeightGrid, encoding: Encoding) -> float | None:
    """Return the file's sea level in metres, moved with the heights if the user set their range or unit."""
    if grid.sea_level is None:
        return None
    if encoding == (grid.scale or 1, grid.offset):
        return grid.sea_level
    return encoding.offset + encoding.scale * (grid.sea_level - grid.offset) / (grid.scale or 1)


def _checked_land(low: float, high: float, metadata: dict[str, object]) -> Land:
    """Make a tiny Land with this metadata, which fails unless such a Land can be stored and opened."""
    return restore(metadata, {"height": np.array([[low, high]] * 2, np.float32)})


def _describe_voids(voids: int, cells: int) -> str:
    share = f" ({voids * 100 // cells}% of the map)" if voids * 100 >= cells else ""
    if voids == 1:
        return f"1 void{share}, a cell with no height, was filled from its neighbours."
    return f"{voids:,} voids{share}, cells with no height, were filled from their neighbours."
