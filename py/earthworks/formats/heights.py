"""What every reader of heights ends with."""

import math
from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Floats, Indices
from earthworks.core.errors import UserError
from earthworks.core.params import Amount, Param, Switch
from earthworks.core.rect import Rect
from earthworks.core.work import Work, part
from earthworks.formats.limits import check_cells
from earthworks.formats.source import Remedy, Source
from earthworks.land.from_heights import believable_cell, climate_of, moisture_of
from earthworks.land.model import CELLS_AT_ONCE, Encoding, Land
from earthworks.land.spikes import find_spikes
from earthworks.land.stored import restore
from earthworks.land.voids import fill_voids

CELL_SIZE = Amount("cell-size", "Cell size (0 is automatic)", 0, 0, 1_000_000, " m")
REMOVE_SPIKES = Switch("remove-spikes", "Remove spikes", False)
HEIGHT_PARAMS: tuple[Param, ...] = (CELL_SIZE, REMOVE_SPIKES)
"""Among the `read_params` of every format that calls `surveyed`."""

_NO_HEIGHT = 1e30
"""Programs mark a void with the largest float32, rounded in many ways."""


def surveyed(
    source: Source,
    height: Floats,
    cell_size: tuple[float, float] | None = None,
    encoding: Encoding | None = None,
) -> Work[Land]:
    """`height` is in metres, north row first, and is taken over. Whatever is not finite is a void."""
    check_cells(height.shape[1], height.shape[0])
    height = np.require(height, np.float32, ["C", "W"])
    voids, low, high = yield from part(_measured(height), 0, 0.1)
    if voids == height.size:
        raise UserError("it holds no heights: every cell is marked as having no data.")
    if side := source.settings.get(CELL_SIZE.name):
        cell_size = side, side
    # Whatever passes here can be stored and opened again.
    facts = {"name": source.name, "cell_size": cell_size or Land.cell_size}
    corners = np.array([[low, high]] * 2, np.float32)
    land = restore(facts | {"encoding": encoding and encoding._asdict()}, {"height": corners})

    # The spikes are set aside, so that they shape neither the filled voids nor the climate.
    spikes = yield from part(find_spikes(height), 0.1, 0.25)
    spikes = spikes[: height.size - voids - 1]
    cells, tips = height.reshape(-1), height.take(spikes)
    if len(spikes):
        cells[spikes] = np.nan
        _, low, high = yield from part(_measured(height), 0.25, 0.3)
    if voids or len(spikes):
        yield from part(fill_voids(height), 0.3, 0.6)
    climate, driest = climate_of(height, low, high)
    if not cell_size:
        side = believable_cell(height, climate.sea_level)
        land = replace(land, cell_size=(side, side))
    yield 0.6
    moisture = yield from part(moisture_of(height, climate, driest, meadows=True), 0.6, 1)

    if voids:
        source.note(_about_voids(voids, height.size))
    if len(spikes) and source.settings.get(REMOVE_SPIKES.name):
        source.note(f"{_counted(len(spikes), 'spike was', 'spikes were')} removed.")
    elif len(spikes):
        remedy = Remedy(REMOVE_SPIKES.label, {REMOVE_SPIKES.name: "yes"})
        source.note(_about_spikes(spikes, tips, height), remedy)
        cells[spikes] = tips
    source.view = "relief"
    water = np.zeros(height.shape, np.uint16)
    yield 1
    paint = np.zeros(height.shape, np.uint8)
    return replace(land, height=height, moisture=moisture, water=water, paint=paint, climate=climate)


def check_exportable(low: float, high: float, cell_size: tuple[float, float]) -> None:
    """Refuse to write heights and a cell size that `surveyed` would refuse to read."""
    try:
        restore({"cell_size": cell_size}, {"height": np.array([[low, high]] * 2, np.float32)})
    except UserError as error:
        raise UserError(f"The file could not be opened again: {error}") from error


def _measured(height: Floats) -> Work[tuple[int, float, float]]:
    """The number of voids, which all become NaN, and the ends of the other heights."""
    voids, low, high = 0, math.inf, -math.inf
    for strip in Rect(0, 0, height.shape[1], len(height)).strips(CELLS_AT_ONCE):
        known = height[strip.slices]
        with np.errstate(invalid="ignore"):
            sound = np.abs(known) < _NO_HEIGHT
        if not sound.all():
            np.copyto(known, np.float32("nan"), where=~sound)
            known = known[sound]
        voids += strip.area - known.size
        low, high = float(known.min(initial=low)), float(known.max(initial=high))
        yield strip.bottom / len(height)
    return voids, low, high


def _about_voids(voids: int, cells: int) -> str:
    share = f" ({voids * 100 // cells}% of the map)" if voids * 100 >= cells else ""
    if voids == 1:
        return f"1 void{share}, a cell with no height, was filled from its neighbours."
    return f"{voids:,} voids{share}, cells with no height, were filled from their neighbours."


def _about_spikes(spikes: Indices, tips: Floats, smooth: Floats) -> str:
    around = smooth.take(spikes)
    worst = int(np.abs(tips - around).argmax())
    row, column = divmod(int(spikes[worst]), smooth.shape[1])
    count, which = _counted(len(spikes), "spike", "spikes"), "The worst" if len(spikes) > 1 else "It"
    return (
        f"The heights have {count}, which will stretch the range of an export. {which} is at row {row + 1}, "
        f"column {column + 1}: {tips[worst]:,.0f} m, among ground at {around[worst]:,.0f} m."
    )


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"
