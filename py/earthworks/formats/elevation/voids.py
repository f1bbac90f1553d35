"""Finds the cells that hold no height: those that the file marks, and those that it leaves unexplained."""

import math

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.elevation.grid import DEEPEST, TALLEST, HeightGrid
from earthworks.formats.elevation.settings import AUTO, NO_DATA, NONE, REMOVE_SPIKES
from earthworks.formats.elevation.statistics import known, quantiles, subsample, usual_step
from earthworks.formats.source import Question, RetryOption, Source
from earthworks.land.grids.strips import strips_of

USUAL_MARKERS = -9999, -32767, -32768, -99999, -999999
_APART = 500
"""A marker that real heights come within so many metres of is a height like them."""
NO_HEIGHT = 1e30
"""The size from which a sample is a void. Programs write the largest float32, rounded in many ways."""
_FEWEST_LEVELS, _FEWEST_CELLS, _MOST_COLLAR = 8, 9, 0.85
_LEAST_GAP, _STEPS_IN_A_GAP = 5, 8


def values_of(source: Source, grid: HeightGrid) -> Work[Floats]:
    """Copy the samples as float32, with NaN for each void."""
    chosen, values = source.settings[NO_DATA.name], np.empty(grid.samples.shape, np.float32)
    markers = [] if chosen == NONE else [each for each in (grid.no_data, chosen) if each not in (None, AUTO)]
    for rows, progress in strips_of(values):
        strip, samples = values[rows], grid.samples[rows]
        with np.errstate(over="ignore", invalid="ignore"):
            strip[...] = samples
            voids = [] if grid.voids is None else [grid.voids[rows]]
            if samples.dtype.kind == "f":
                voids += [~(np.abs(strip) < NO_HEIGHT), *(strip == np.float32(each) for each in markers)]
            else:
                voids += [samples == each for each in markers]
        for void in voids:
            if void.any():
                np.copyto(strip, np.float32("nan"), where=void)
        yield progress
    if chosen == AUTO:
        if grid.no_data is None and grid.white is None:
            yield from _mark_usual_markers(values)
        if grid.white is None or (grid.white > 255 and grid.scale is None):
            yield from _mark_collar(source, grid, values)
    return values


def voids_and_range(values: Floats, without: float = math.nan) -> Work[tuple[int, float, float]]:
    """Count the voids, and find the ends of the other values. Cells that are `without` count as voids."""
    voids, low, high = 0, math.inf, -math.inf
    for rows, progress in strips_of(values):
        strip = values[rows]
        sound = ~np.isnan(strip) if math.isnan(without) else (strip < without) | (strip > without)
        rest = strip if sound.all() else strip[sound]
        voids += strip.size - rest.size
        low, high = float(rest.min(initial=low)), float(rest.max(initial=high))
        yield progress
    if voids == values.size:
        raise UserError("it holds no heights: every cell is marked as having no data.")
    return voids, low, high


def _mark(values: Floats, marker: float) -> Work[None]:
    for rows, progress in strips_of(values):
        np.copyto(values[rows], np.float32("nan"), where=values[rows] == marker)
        yield progress


def _mark_usual_markers(values: Floats) -> Work[None]:
    """Make voids of the usual markers, such as -9999, unless real heights come near them."""
    found, crowded = set[int](), set[int]()
    for rows, _ in strips_of(values):
        deep = values[rows][values[rows] < max(USUAL_MARKERS) + _APART]
        for marker in USUAL_MARKERS if len(deep) else ():
            if (marked := deep == marker).any():
                found.add(marker)
                deep = deep[~marked]
        crowded.update(marker for marker in USUAL_MARKERS if (np.abs(deep - marker) < _APART).any())
        yield 0
    for marker in found - crowded:
        yield from _mark(values, marker)


def _mark_collar(source: Source, grid: HeightGrid, values: Floats) -> Work[None]:
    """Look for an area of one value far from all the ground, such as reprojecting leaves in the corners."""
    sample, corners = known(subsample(values)), values[:: len(values) - 1, :: values.shape[1] - 1]
    for value in dict.fromkeys(quantiles(sample, 0, 1)):
        rest = sample[sample != value]
        metres = (grid.offset + (grid.scale or 1) * value) * (grid.height_unit or 1)
        is_unearthly = grid.white is None and not DEEPEST < metres < TALLEST
        is_marker = value == 0 or (value < 0 and not source.settings[REMOVE_SPIKES.name])
        if not (is_marker or is_unearthly or (corners == value).any()):
            continue
        if len(rest) < (1 - _MOST_COLLAR) * len(sample) or len(set(rest[:4096].tolist())) < _FEWEST_LEVELS:
            continue
        low, high = quantiles(rest, 0, 1)
        share = 0.1 if value <= 0 < low else 2
        least = max(_LEAST_GAP, _STEPS_IN_A_GAP * usual_step(values, value), (high - low) * share)
        if max(low - value, value - high) <= least:
            continue
        _, low, high = yield from voids_and_range(values, value)
        count, gap = int(np.count_nonzero(values == value)), max(low - value, value - high)
        if gap <= least or count < _FEWEST_CELLS:
            continue
        keep = RetryOption(
            "Keep them, as sea" if value == 0 < low else "Keep them as ground", {NO_DATA.name: NONE}
        )
        found = f"{count:,} cells hold exactly {value:.7g}, and all the others from {low:.7g} to {high:.7g}."
        if not is_unearthly:
            raise Question(found, [RetryOption("Fill them as voids", {NO_DATA.name: f"{value:.9g}"}), keep])
        source.note(f"{found} No ground has that height, so they were taken as voids.", keep)
        yield from _mark(values, value)
