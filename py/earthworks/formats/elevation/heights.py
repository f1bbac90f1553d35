"""Decides how samples become metres."""

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.elevation.grid import DEEPEST, FOOT, SURVEY_FOOT, TALLEST, HeightGrid
from earthworks.formats.elevation.settings import (
    AUTO,
    HEIGHT_UNIT,
    HIGHEST,
    LOWEST,
    METRES_IN,
    SET_THE_RANGE,
    WHOLE_RANGE,
)
from earthworks.formats.elevation.statistics import usual_range
from earthworks.formats.elevation.voids import NO_HEIGHT, voids_and_range
from earthworks.formats.source import Question, RetryOption, Source
from earthworks.land.grids.strips import strips_of
from earthworks.land.model import Encoding

_LEAST_RELIEF = 0.001


def encoding_of(source: Source, grid: HeightGrid, values: Floats) -> Work[Encoding]:
    """Find the scale and offset that give metres. Settings come first, then the file, then the samples."""
    unit = METRES_IN.get(source.settings[HEIGHT_UNIT.name], grid.height_unit)
    lowest, highest = source.settings[LOWEST.name], source.settings[HIGHEST.name]
    scale, offset = grid.scale or 1, grid.offset
    if lowest == highest and lowest in (AUTO, 0):
        unit = yield from _checked_unit(source, grid, values, unit)
        return Encoding(scale * unit, offset * unit)
    if source.settings[WHOLE_RANGE.name]:
        ends = [0.0, grid.white or 1]
    else:
        ends = list((yield from voids_and_range(values))[1:])
    bottom, top = ends if scale > 0 else ends[::-1]
    scale, offset = scale * (unit or 1), offset * (unit or 1)
    if highest != AUTO:
        lowest = 0 if lowest == AUTO else lowest
        if highest - lowest < _LEAST_RELIEF:
            raise UserError(f"highest, {highest:g} m, must be above lowest, {lowest:g} m.")
        scale = (highest - lowest) / (top - bottom) if top != bottom else 1
    encoding = Encoding(scale, lowest - scale * bottom)
    step = np.spacing(np.float32(max(abs(encoding.offset + scale * end) for end in ends)))
    if grid.samples.dtype.kind in "iu" and abs(scale) < step:
        source.note("That range is so narrow, for its height, that some of the file's levels have merged.")
    return encoding


def to_metres(grid: HeightGrid, values: Floats, encoding: Encoding) -> Work[None]:
    """Scale `values` in place. The samples are used again, because float32 may have rounded them."""
    for rows, progress in strips_of(values) if encoding != (1, 0) else ():
        with np.errstate(over="ignore", invalid="ignore"):
            metres = grid.samples[rows].astype(np.float64) * encoding.scale + encoding.offset
            known = ~np.isnan(values[rows])
            if not (np.abs(metres[known]) < NO_HEIGHT).all():
                raise UserError(
                    f"its scale, {encoding.scale:g}, and offset, {encoding.offset:g}, give no heights."
                )
            values[rows] = np.where(known, metres, np.nan)
        yield progress


def _checked_unit(source: Source, grid: HeightGrid, values: Floats, unit: float | None) -> Work[float]:
    """Return the unit of the heights, after checking that terrain can have them."""
    low, high = sorted(grid.offset + (grid.scale or 1) * end for end in usual_range(values))

    def is_earthly(metres: float) -> bool:
        return low * metres > DEEPEST and high * metres < TALLEST

    def ask(text: str, *names: str) -> Question:
        return Question(
            text, [RetryOption(HEIGHT_UNIT.options[name], {HEIGHT_UNIT.name: name}) for name in names]
        )

    if unit or (grid.scale and grid.white):
        if unit and not is_earthly(unit) and source.settings[HEIGHT_UNIT.name] == AUTO and not grid.white:
            text = f"As the file states them, its heights run from {low * unit:,.0f} to {high * unit:,.0f} m."
            source.note(f"{text} Earth has no such ground, so it may be in another encoding.", SET_THE_RANGE)
        return unit or 1
    if isinstance(grid.cell_unit, float) and abs(grid.cell_unit - FOOT) < 1e-3:
        feet = "us-feet" if abs(grid.cell_unit - SURVEY_FOOT) < 1e-9 else "feet"
        raise ask("Its cells are in feet, and it names no unit for its heights.", feet, "metres")
    if is_earthly(1):
        if grid.samples.dtype.kind == "f" and grid.cell is None and -1 <= low < high <= 1:
            source.note("Its samples are all within 1 of zero, and were read as metres.", SET_THE_RANGE)
        return 1
    ends = sorted(grid.offset + (grid.scale or 1) * end for end in (yield from voids_and_range(values))[1:])
    span = "from {:,.0f} to {:,.0f}".format(*ends)
    fitting = [
        name for name in ("feet", "decimetres", "centimetres", "millimetres") if is_earthly(METRES_IN[name])
    ]
    is_survey = any(grid.corner or ())
    if fitting and (is_survey or (grid.white is None and is_earthly(FOOT))):
        text = f"It names no unit, and its heights run {span}, which is too much for metres on Earth."
        raise ask(text, *fitting[:3], "metres")
    source.note(
        f"Its samples run {span}. The file does not say how high that is, so each step was read as a metre.",
        SET_THE_RANGE,
    )
    return 1
