"""Decides the size of a cell in metres."""

import math

from earthworks.core.arrays import Floats
from earthworks.formats.elevation.grid import DEGREES, HeightGrid
from earthworks.formats.elevation.settings import AUTO, CELL_SIZE, CELL_UNIT, METRES_IN
from earthworks.formats.elevation.statistics import usual_step
from earthworks.formats.source import RetryOption, Source
from earthworks.land.importing.from_heights import cell_in_metres

_EARTH_RADIUS = 6_378_137
_STEEPEST, _FLATTEST = 4, 1e-6
"""The limits of the usual slope of any terrain."""
_FINEST_IN_METRES, _USUAL_DEGREES, _FEWEST_CELLS = 0.001, 0.05, 64
_AS_METRES = RetryOption("Read it as metres", {CELL_UNIT.name: "metres"})


def cell_size_of(source: Source, grid: HeightGrid, height: Floats) -> tuple[float, float] | None:
    """Return metres across and down, or None if neither the file nor the user says."""
    chosen = source.settings[CELL_UNIT.name]
    if (side := source.settings[CELL_SIZE.name]) not in (AUTO, 0):
        if chosen == AUTO:
            return side, side
        grid = grid._replace(cell=(side, side), mercator=False)
    if grid.cell is None:
        return None
    (across, down), (_, south), step = grid.cell, grid.corner or (0, 0), usual_step(height)
    middle = south + down * len(height) / 2
    unit = _likely_unit(source, grid, height, step) if chosen == AUTO else METRES_IN.get(chosen, DEGREES)
    if isinstance(unit, str):
        # The Earth's ellipsoids differ too little to matter.
        planet = grid.radius / _EARTH_RADIUS if grid.radius and grid.radius > 0 else 1
        planet = planet if 0.01 < abs(planet - 1) < 100 else 1
        across, down = cell_in_metres(across * planet, down * planet, middle)
    else:
        unit /= math.cosh(min(abs(middle * unit) / _EARTH_RADIUS, math.pi)) if grid.mercator else 1
        across, down = across * unit, down * unit
    slope = step / max(across, down, 1e-300)
    is_survey = grid.white is None and any(grid.corner or ()) and height.size >= _FEWEST_CELLS
    if is_survey and step and not _FLATTEST < slope < _STEEPEST**2:
        source.note(
            f"No terrain has cells {across:.3g} m wide that differ from their neighbours by {step:.3g} m.",
            RetryOption("Set the cell size", {CELL_SIZE.name: 30}, is_example=True),
        )
    return across, down


def _likely_unit(source: Source, grid: HeightGrid, height: Floats, step: float) -> float | str:
    """Return the unit that the file states, unless its coordinates or its slopes rule that out."""
    assert grid.cell
    (across, down), (x, y), (rows, columns) = grid.cell, grid.corner or (0, 0), height.shape
    on_the_globe = abs(x) <= 360 + across and y >= -90 - down and y + down * (rows - 1) <= 90 + down
    too_steep = not step or step / down > _STEEPEST
    if grid.cell_unit == DEGREES:
        if on_the_globe:
            return DEGREES
        source.note(f"It claims to be in degrees, but {y:,.0f} is no latitude, so it was read as metres.")
        return 1
    if grid.cell_unit is None:
        whole_globe = abs(columns * across - 360) <= 2 * across and x < 0
        # Our own exports, and grids that are typed, begin at 0.
        small = down < (1 if x or y else _FINEST_IN_METRES)
        if on_the_globe and (whole_globe or (small and too_steep)):
            if not whole_globe and down > _USUAL_DEGREES:
                source.note(
                    f"Its cell size, {down:g}, was read as degrees, which suits its slopes.", _AS_METRES
                )
            return DEGREES
        if on_the_globe and small:
            retry_option = RetryOption("Read it as degrees", {CELL_UNIT.name: DEGREES})
            source.note(f"Its cell size, {down:g}, was read as metres, which suits its slopes.", retry_option)
    elif on_the_globe and down < 1 and step / down > _STEEPEST**3 and (x or y):
        text = f"No terrain is as steep as cells of {down:g} m would make it, so they were read as degrees."
        source.note(text, _AS_METRES)
        return DEGREES
    return grid.cell_unit or 1
