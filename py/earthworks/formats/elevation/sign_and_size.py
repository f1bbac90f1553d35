"""Checks that samples were unpacked as they were meant: their sign, and the length of their rows."""

import numpy as np

from earthworks.core.arrays import Array, indices
from earthworks.formats.elevation.grid import HeightGrid
from earthworks.formats.elevation.settings import AUTO, SIGN
from earthworks.formats.elevation.statistics import neighbours
from earthworks.formats.source import RetryOption, Source

_HALF_RANGE, _FEWEST_WRAPS = 1 << 15, 3
_PROBES, _FEWEST_ROWS = 2048, 12
_CLEARLY_ROUGHER = 6


def with_right_sign(source: Source, grid: HeightGrid) -> HeightGrid:
    """Read 16-bit samples as signed or unsigned, whichever the user chose or the ground plainly shows."""
    dtype, choice = grid.samples.dtype, source.settings[SIGN.name]
    if dtype.itemsize != 2 or dtype.kind not in "iu":
        return grid
    stored, other = ("signed", "unsigned") if dtype.kind == "i" else ("unsigned", "signed")
    samples = grid.samples.view(dtype.str.translate(str.maketrans("iu", "ui")))
    if choice == AUTO and grid.scale is None and _wraps(grid, samples):
        retry_option = RetryOption(f"Read them as {stored}", {SIGN.name: stored})
        source.note(
            f"Its samples jump between the ends of their range, so they were read as {other}.", retry_option
        )
    elif choice != other:
        return grid
    no_data = grid.no_data
    if no_data is not None and np.isfinite(no_data) and abs(no_data) < 2 * _HALF_RANGE:
        no_data = int(np.array(int(no_data)).astype(samples.dtype))
    return grid._replace(samples=samples, no_data=no_data, white=None)


def with_joined_rows(source: Source, grid: HeightGrid) -> HeightGrid:
    """Swap the width and the height if the rows join up only then, and say if they do not join at all."""
    rows, columns = grid.samples.shape
    if min(rows, columns) < _FEWEST_ROWS or not grid.samples.flags.c_contiguous or grid.voids is not None:
        return grid
    cells = grid.samples.reshape(-1)
    along, down = _bend(cells, 1), _bend(cells, columns)
    if not down > along * _CLEARLY_ROUGHER > 0:
        return grid
    if down > _bend(cells, rows) * _CLEARLY_ROUGHER:
        source.note(
            f"Its rows do not join up at {columns} × {rows}, and do at {rows} × {columns}, which was taken."
        )
        return grid._replace(samples=cells.reshape(columns, rows))
    if down > _bend(cells, columns + columns // 3) / 2:
        source.note(
            f"At {columns} × {rows} its rows do not join up. It may be cut off, or have another size."
        )
    return grid


def _wraps(grid: HeightGrid, other_sign: Array) -> bool:
    """Whether the ground passes from one end of the range to the other in steps of the usual size."""
    one, other = (each.astype(np.int32) for each in neighbours(grid.samples))
    sound = (one != grid.no_data) & (other != grid.no_data)
    jumps = sound & (np.abs(one - other) > _HALF_RANGE)
    # A marker or a mask has one value on its side of the jump.
    if min(len(set(pick(one, other)[jumps].tolist())) for pick in (np.minimum, np.maximum)) < _FEWEST_WRAPS:
        # Gentle slopes cross from 0 to -1 every time, but go on beyond.
        beyond = np.abs(np.concatenate([one, other]) - int(np.maximum(one, other)[jumps].max(initial=0))) == 1
        if not (jumps.any() and beyond.any()):
            return False
    steps = np.abs(np.subtract(*(each.astype(np.int32) for each in neighbours(other_sign))))
    if (steps[sound] > _HALF_RANGE).any():
        return False
    return bool(steps[jumps].mean() < _CLEARLY_ROUGHER * (steps[sound & ~jumps].sum() / len(steps) + 1))


def _bend(cells: Array, lag: int) -> float:
    """Return the median second difference of samples `lag` apart, which is small on smooth ground."""
    room = len(cells) - 2 * lag
    # The golden ratio keeps the probes from falling into one column.
    places = (indices(0, _PROBES) * 0.6180339887 % 1 * room).astype(np.intp)
    with np.errstate(invalid="ignore", over="ignore"):
        before, middle, after = (cells[places + step * lag].astype(np.float64) for step in range(3))
        bends = np.abs(before + after - 2 * middle)
        # Whole numbers bend by 1 from rounding alone.
        bends = np.sort(bends[np.isfinite(bends) & (before != after)]) + (cells.dtype.kind in "iu")
    return float(bends[len(bends) // 2]) if len(bends) else 0
