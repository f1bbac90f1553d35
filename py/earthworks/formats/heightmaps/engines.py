"""The grid that each engine wants, and the numbers to type into it."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from earthworks.core.params import ChoiceParam
from earthworks.core.rect import Size
from earthworks.land.model import LARGEST, SMALLEST, Encoding, Land

WHITE = 65535
"""The highest sample."""

_UNITY_SIDES = (33, 65, 129, 257, 513, 1025, 2049, 4097)
_HTERRAIN_SIDES = _UNITY_SIDES[1:]
_UNITY_WIDEST, _UNITY_TALLEST = 100_000, 10_000
_UNREAL_COMPONENTS = {127: (7, 1), 253: (7, 2), 505: (63, 1), 1009: (63, 1), 2017: (63, 1), 4033: (63, 2)}
"""The quads along a section and the sections along a component, for each size.

At most 32 components fit along a side.
"""
REGION, MOST_REGIONS = 256, 16
"""The points along a side of one of Terrain3D's regions, by default, and how many fit east of its origin."""
_TERRAIN3D_SIDES = range(REGION, MOST_REGIONS * REGION + 1, REGION)
_TERRAIN3D_CLOSEST, _TERRAIN3D_FURTHEST = 0.25, 100
"""The limits of its vertex spacing."""
_NEAR_ENOUGH = 0.95
"""The share of the wanted points that will do, so that 1025 becomes Unreal's 1009 and not its 2017."""
_GODOT_PNG = "Godot imports a PNG with 8 bits, which makes terraces. Export RAW to keep all 16."


class ExportGrid(NamedTuple):
    """The points on which an export samples a Land."""

    size: Size
    filled: Size
    """The points that the land covers. Any others, to the east or the south, repeat its edge."""
    spacing: tuple[float, float]
    """The metres between points, across and down."""


class Engine(NamedTuple):
    """What a game engine needs of a heightmap."""

    label: str
    grid: Callable[[Land, int], ExportGrid]
    """Gives the grid that it takes, with about so many points on the longer side."""
    numbers: Callable[[ExportGrid, Encoding], list[str]]
    """Gives the lines of settings to type in when importing 16-bit samples."""
    tallest: float = math.inf
    """The most metres that it allows between black and white."""
    raw_only: str = ""
    """The reason why a PNG will not do, if there is one."""
    grid_numbers: Callable[[ExportGrid], list[str]] = lambda _grid: []
    """Gives the lines of settings that it needs for floats too, which have no range to type in."""


def format_number(number: float) -> str:
    """Write a number with seven digits, and neither commas nor an exponent, as every engine takes it."""
    decimals = 6 - math.floor(math.log10(abs(number))) if number else 0
    text = f"{number + 0.0:.{max(decimals, 1)}f}"
    return text.rstrip("0").removesuffix(".")


def black_and_white(encoding: Encoding) -> tuple[float, float]:
    """Return the heights of the lowest and the highest sample, in metres."""
    return encoding.offset, encoding.offset + WHITE * encoding.scale


def _over(land: Land, size: Size) -> ExportGrid:
    """Stretch a grid of this size over the whole Land."""
    across, down = land.cell_size
    return ExportGrid(size, size, (across * (land.size[0] / size[0]), down * (land.size[1] / size[1])))


def _in_proportion(sides: Sequence[float], points: int) -> Size:
    width, height = (min(max(round(points * side / max(sides)), SMALLEST), LARGEST) for side in sides)
    return width, height


def _own_cells(land: Land, points: int) -> ExportGrid:
    """Make a grid with the proportions of the Land's own cells."""
    return _over(land, _in_proportion(land.size, points))


def _square_cells(land: Land, points: int) -> ExportGrid:
    """Make a grid with equal spacing across and down."""
    metres = [cells * side for cells, side in zip(land.size, land.cell_size, strict=True)]
    size, spacing = _in_proportion(metres, points), max(metres) / points
    return ExportGrid(size, size, (spacing, spacing))


def _valid(sides: Sequence[int], points: int) -> int:
    """Choose the smallest of an engine's sides that has nearly enough points."""
    return next(side for side in sides if side >= points * _NEAR_ENOUGH)


def _square_grid(sides: Sequence[int], land: Land, points: int) -> ExportGrid:
    side = _valid(sides, points)
    return _over(land, (side, side))


def _unreal_grid(land: Land, points: int) -> ExportGrid:
    """Make a grid of square cells, padded to whole components.

    Unreal's editor keeps the X and Y scales equal, so only the grid can give a landscape its shape.
    """
    grid = _square_cells(land, _valid([*_UNREAL_COMPONENTS], points))
    quads = math.prod(_UNREAL_COMPONENTS[max(grid.size)])
    width, height = (math.ceil((side - 1) / quads) * quads + 1 for side in grid.size)
    return grid._replace(size=(width, height))


def _terrain3d_grid(land: Land, points: int) -> ExportGrid:
    """Make a grid of square cells, padded to whole regions, which Terrain3D would pad with heights of 0."""
    grid = _square_cells(land, min(_TERRAIN3D_SIDES, key=lambda side: abs(side - points)))
    width, height = (math.ceil(side / REGION) * REGION for side in grid.size)
    return grid._replace(size=(width, height))


def _any_numbers(_: ExportGrid, encoding: Encoding) -> list[str]:
    black, white = black_and_white(encoding)
    return [f"Sample 0 is {format_number(black)} m, and {WHITE} is {format_number(white)} m."]


def _unity_numbers(grid: ExportGrid, encoding: Encoding) -> list[str]:
    width, length = ((points - 1) * step for points, step in zip(grid.size, grid.spacing, strict=True))
    height = WHITE * encoding.scale
    excess = max(max(width, length) / _UNITY_WIDEST, height / _UNITY_TALLEST)
    unit = 10 ** max(0, math.ceil(math.log10(excess)))
    return [
        "Depth\tBit 16",
        f"Resolution\t{grid.size[0]}",
        "Byte Order\tWindows",
        "Flip Vertically\tOn",
        f"Terrain Size X\t{format_number(width / unit)}",
        f"Terrain Size Y\t{format_number(height / unit)}",
        f"Terrain Size Z\t{format_number(length / unit)}",
        f"Position Y\t{format_number(encoding.offset / unit)}",
        *[f"At its true size it would pass Unity's limits, so one unit is {unit} m."] * (unit > 1),
    ]


def _unreal_numbers(grid: ExportGrid, encoding: Encoding) -> list[str]:
    # Its unit is a centimetre. At a Z scale of 1, that is 128 samples, counted from the middle one.
    across, up = format_number(100 * grid.spacing[0]), format_number(100 * 128 * encoding.scale)
    quads, sections = _UNREAL_COMPONENTS[max(grid.size)]
    columns, rows = ((side - 1) // (quads * sections) for side in grid.size)
    return [
        f"Section Size\t{quads}×{quads} Quads",
        f"Sections Per Component\t{sections}×{sections}",
        f"Number of Components\t{columns} × {rows}",
        f"Scale X and Y\t{across}",
        f"Scale Z\t{up}",
        f"Location Z\t{format_number(100 * (encoding.offset + 32768 * encoding.scale))}",
    ]


def _godot_numbers(_: ExportGrid, encoding: Encoding) -> list[str]:
    black, white = black_and_white(encoding)
    return [f"Height Min\t{format_number(black)}", f"Height Max\t{format_number(white)}"]


def _godot_grid_numbers(grid: ExportGrid) -> list[str]:
    (width, depth), spacing = grid.size, format_number(grid.spacing[0])
    return [f"Map Width\t{width}", f"Map Depth\t{depth}", f"Spacing\t{spacing}"]


def _hterrain_grid_numbers(grid: ExportGrid) -> list[str]:
    return [f"Map Scale {axis}\t{format_number(step)}" for axis, step in zip("XZ", grid.spacing, strict=True)]


def _terrain3d_numbers(grid: ExportGrid, encoding: Encoding) -> list[str]:
    black, white = map(format_number, black_and_white(encoding))
    return [f"R16 Range\t{black}, {white}", f"R16 Size\t{grid.size[0]}, {grid.size[1]}"]


def _terrain3d_grid_numbers(grid: ExportGrid) -> list[str]:
    spacing, unit = grid.spacing[0], 1.0
    if spacing > _TERRAIN3D_FURTHEST:
        unit = 10 ** math.ceil(math.log10(spacing / _TERRAIN3D_FURTHEST))
    elif spacing < _TERRAIN3D_CLOSEST:
        unit = 10 ** math.floor(math.log10(spacing / _TERRAIN3D_CLOSEST))
    return [
        f"Vertex Spacing\t{format_number(spacing / unit)}",
        f"Import Scale\t{format_number(1 / unit)}",
        *[f"Its true spacing is past Terrain3D's limits, so one unit is {format_number(unit)} m."]
        * (unit != 1),
    ]


ENGINES = {
    "any": Engine("Any program", _own_cells, _any_numbers),
    "unity": Engine(
        "Unity",
        partial(_square_grid, _UNITY_SIDES),
        _unity_numbers,
        _UNITY_TALLEST,
        "Unity's Import Raw takes no PNG: export RAW for it.",
    ),
    "unreal": Engine("Unreal", _unreal_grid, _unreal_numbers),
    "godot": Engine(
        "Godot",
        _square_cells,
        _godot_numbers,
        raw_only=_GODOT_PNG,
        grid_numbers=_godot_grid_numbers,
    ),
    "hterrain": Engine(
        "HTerrain, in Godot",
        partial(_square_grid, _HTERRAIN_SIDES),
        _godot_numbers,
        raw_only=_GODOT_PNG,
        grid_numbers=_hterrain_grid_numbers,
    ),
    "terrain3d": Engine(
        "Terrain3D, in Godot",
        _terrain3d_grid,
        _terrain3d_numbers,
        raw_only=_GODOT_PNG,
        grid_numbers=_terrain3d_grid_numbers,
    ),
}
ENGINE = ChoiceParam("engine", "For", "any", {name: engine.label for name, engine in ENGINES.items()})
