"""What the exports of heights share: their size, their heights and their preview."""

from functools import partial

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, Pixels, indices
from earthworks.core.colour import pack
from earthworks.core.params import IntParam, Settings
from earthworks.core.work import Work
from earthworks.formats.format import PREVIEW_SIDE, Format
from earthworks.formats.heightmaps.engines import ENGINE, ENGINES, ExportGrid, format_number
from earthworks.formats.sampling import heights_at
from earthworks.land.model import LARGEST, SMALLEST, Land
from earthworks.land.surface import surface

POINTS = IntParam("points", "Points on the longer side", 1025, SMALLEST, LARGEST)
GRID_PARAMS = (ENGINE, POINTS)


def defaults(land: Land) -> Settings:
    return {POINTS.name: max(land.size)}


def grid_for(land: Land, settings: Settings) -> ExportGrid:
    return ENGINES[settings[ENGINE.name]].grid(land, settings[POINTS.name])


def heights_on(land: Land, grid: ExportGrid) -> Work[Floats]:
    """Sample the heights on a grid, repeating the edge where the Land does not fill it."""
    return padded((yield from heights_at(land, grid.filled)), grid)


def padded(values: Array, grid: ExportGrid) -> Array:
    """Extend the values of the points that the Land fills to the whole grid, by repeating their edge."""
    right, below = (whole - filled for whole, filled in zip(grid.size, grid.filled, strict=True))
    return np.pad(values, ((0, below), (0, right)), "edge") if right or below else values


def describe_grid(land: Land, grid: ExportGrid) -> list[str]:
    """Say how many points a grid has, how far apart they are, and what was resampled or padded."""
    (width, height), (columns, rows) = grid.size, grid.filled
    apart = " by ".join(dict.fromkeys(f"{format_number(step)} m" for step in grid.spacing))
    origin = f", resampled from {land.size[0]} × {land.size[1]}" * (grid.filled != land.size)
    lines = [f"{width} × {height} points, {apart} apart{origin}."]
    if grid.filled != grid.size:
        rest = (
            f"{width - columns} columns repeat the east"
            if columns < width
            else f"{height - rows} rows repeat the south"
        )
        lines.append(f"To suit the engine, the last {rest} edge.")
    return lines


def describe_floats(land: Land, settings: Settings) -> str:
    """Describe an export of heights in metres, with the numbers to type into its engine."""
    grid = grid_for(land, settings)
    numbers = ENGINES[settings[ENGINE.name]].grid_numbers(grid)
    return "\n".join(
        [*describe_grid(land, grid), "Heights in metres, as 32-bit floats, north row first.", *numbers]
    )


def preview(land: Land, settings: Settings) -> Pixels:
    """Paint the points of the file, lighter where they are higher, and lit from the north-west."""
    grid = grid_for(land, settings)
    columns, rows = (
        _cells_shown(*sides, min(1, PREVIEW_SIDE / max(grid.size)))
        for sides in zip(grid.size, grid.filled, land.size, strict=True)
    )
    # Each cell is shaded once, however many points it is spread over.
    (columns, across), (rows, down) = (np.unique(cells, return_inverse=True) for cells in (columns, rows))
    heights = surface(land, np.ix_(rows, columns)).bed
    few = heights.ravel()[:: heights.size // 20_000 | 1]
    low, high = np.percentile(few, (0.2, 99.8)).tolist()
    level = ((heights - low) / (high - low or 1)).clip(0, 1)
    slope = sum(np.gradient(level, axis=axis) for axis in (0, 1) if level.shape[axis] > 1) + np.zeros_like(
        level
    )
    light = np.tanh(slope / (3 * np.abs(slope).mean() + 1e-9))
    grey = 45 + 165 * level + 45 * light
    return pack(grey[..., None].repeat(3, axis=2))[down][:, across]


def _cells_shown(points: int, filled: int, cells: int, zoom: float) -> Indices:
    """Return the Land's cell under each pixel along one side of the preview."""
    count = max(1, round(points * zoom))
    places = (indices(0, count) + 0.5) * (points / count) * (cells / filled)
    return places.astype(np.intp).clip(0, cells - 1)


grid_format = partial(Format, kinds=("land",), params=GRID_PARAMS, defaults=defaults, preview=preview)
"""Declares a format that writes a Land on the grid of the chosen engine."""
