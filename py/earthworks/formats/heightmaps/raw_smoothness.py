"""Measures which sample types and row lengths make land of a file with no header.

Read rightly, land is smooth, so the right reading needs the fewest bits to store how neighbours differ.
That is measured on bit patterns, which serves for floats and either sign, and is not swayed by voids.
"""

from typing import Any

import numpy as np

from earthworks.core.arrays import Array, Bytes, Indices, indices
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.formats.elevation.grid import DEEPEST, TALLEST
from earthworks.formats.elevation.voids import NO_HEIGHT, USUAL_MARKERS
from earthworks.land.grids.strips import value_range
from earthworks.land.model import LARGEST, SMALLEST

_PROBES, _RUNS, _RUN_LENGTH = 2048, 128, 64
_SPREAD = np.sort(indices(0, _PROBES) * 0.6180339887 % 1)
"""Where the probes lie, from 0 to 1. The golden ratio keeps them from falling into one column."""
_CLEAR_SHARE, _CLEAR_BITS = 0.1, 0.75
"""The share, or the bits, that one reading must save to be plainly better than another."""
_LEAST_SAVING = 1.3
"""The bits of a sample that land saves at least. Noise seems to save 0.4."""
_MOST_ANISOTROPY = 3
"""How many bits rougher land can be down its columns than along its rows."""
_SLENDEREST = 4
_NARROWEST = 8
"""The fewest rows or columns that give enough to go by."""
_SMALLEST_PEAK, LARGEST_PEAK = 1e-3, 1 << 24
"""The limits of the greatest height in a file, in any unit."""


def sample_runs(data: bytes) -> Bytes:
    """Take short runs of bytes from all over the file, one to a row. Flat ones are taken last."""
    whole = np.frombuffer(data.ljust(_RUN_LENGTH, b"\0"), np.uint8)
    words = whole[: len(whole) // 8 * 8].view(np.uint64)
    runs = words[_places(len(words) - _RUN_LENGTH // 8 + 1)[:, None] + indices(0, _RUN_LENGTH // 8)]
    varied = runs[(runs != runs[:, :1]).any(axis=1)]
    runs = varied if len(varied) else runs
    return np.ascontiguousarray(runs[:: len(runs) // _RUNS + 1]).view(np.uint8)


def is_noise(runs: Bytes, dtype: np.dtype[Any]) -> bool:
    """Whether samples of this type jump over most of their range, or are only the parts of wider ones."""
    samples = _unsigned(runs.view(dtype))
    steps = np.diff(samples)
    # A part resembles only the same part of the next samples.
    are_parts = _is_clearly_less(_bits(samples[:, 4:] - samples[:, :-4]), _bits(steps))
    # Terraces jump far too, but seldom.
    often = 4 * np.count_nonzero(steps) > steps.size
    return are_parts or (bool(often) and _bits(steps[steps != 0]) > 8 * samples.itemsize - _LEAST_SAVING)


def holds_floats(runs: Bytes, dtype: np.dtype[Any]) -> bool:
    """Whether samples of this float type are as large as heights are. Other bytes give 1e-40 or 1e25."""
    with np.errstate(invalid="ignore"):
        sizes = np.abs(runs.view(dtype))
        sizes = np.sort(sizes[(sizes > 0) & (sizes < NO_HEIGHT)])
    return bool(len(sizes) and sizes[-1] > _SMALLEST_PEAK and sizes[len(sizes) * 19 // 20] < LARGEST_PEAK)


def smoothest(runs: Bytes, dtypes: list[np.dtype[Any]]) -> list[np.dtype[Any]]:
    """Return the type that needs the fewest bits for each byte, and then any that come close."""

    def cost(dtype: np.dtype[Any]) -> float:
        samples = _unsigned(runs.view(dtype))
        # Eight bits are widened to sixteen by a factor of 256 or 257, which adds nothing to store.
        return _bits(np.diff(samples), int(np.gcd.reduce(samples, axis=None)) or 1) / dtype.itemsize

    costs = {dtype: cost(dtype) for dtype in dtypes}
    best, *rest = sorted(costs, key=costs.__getitem__)
    # Other bytes hardly ever pass `holds_floats`, and single bytes hardly ever come in equal pairs.
    if best.kind == "f":
        return [best]
    length = best.itemsize
    close = [
        best,
        *(each for each in rest if not _is_clearly_less(costs[best] * length, costs[each] * length)),
    ]
    are_pairs = np.array_equal(runs[:, ::2], runs[:, 1::2])
    return [dtype for dtype in close if dtype.itemsize > 1 or not are_pairs] or close


def likely_signs(samples: Array) -> Work[str]:
    """Return numpy's letters for the kinds that rows of whole numbers could be, the likeliest first."""
    low, high = yield from value_range(samples.view(samples.dtype.str.replace("u", "i")))
    if samples.itemsize == 4:
        return "i" if abs(high) < LARGEST_PEAK else "u"
    if low in USUAL_MARKERS and 0 <= high < TALLEST:
        return "i"
    # Ground that passes through zero is left to `land_of`, which looks for that in every format.
    return "iu" if DEEPEST < low < high < 0 else "u"


def fitting_sizes(count: int) -> list[Size]:
    """List the sizes of Land that have exactly `count` cells."""
    widths = range(max(SMALLEST, -(-count // LARGEST)), min(LARGEST, count // SMALLEST) + 1)
    return [(width, count // width) for width in widths if count % width == 0]


def likely_sizes(samples: Array) -> list[Size]:
    """Return the sizes at which the rows join up best, or else a square if there is one."""
    sizes = fitting_sizes(len(samples))
    square = [size for size in sizes if size[0] == size[1]]
    sizes = [size for size in sizes if min(size) >= _NARROWEST]
    if not sizes:
        return square
    # Most land is as smooth down its columns as along its rows. The first size that makes it so is right.
    along = _bend(samples, 1)
    if square and not _is_clearly_less(along, bend := _bend(samples, square[0][0])):
        # Two rows side by side join up too, so a square may be an oblong of half its width.
        halves = [size for size in sizes if size[1] == 4 * size[0]]
        return square + [size for size in halves if _is_clearly_less(_bend(samples, size[0]), bend)]
    bends = {size: _bend(samples, size[0]) for size in sizes}
    joined = [size for size, bend in bends.items() if size in square or _joins(samples, size, bend, along)]
    for size in joined:
        if not _is_clearly_less(along, bends[size]) and not _is_slender(size):
            return _with_smoother([size], bends)
    found: list[Size] = []
    for size in sorted(joined, key=bends.__getitem__):
        is_rival = size in square or all(size[0] % width for width, _ in found)
        if is_rival and not (found and _is_clearly_less(bends[found[0]], bends[size])):
            found.append(size)
    # Regular patterns join up at any narrow width, so that is never plainly right.
    if len(found) == 1 and _is_slender(found[0]):
        return found + (square or [found[0][::-1]])
    return _with_smoother(found, bends) if found and found != square else found


def _with_smoother(sizes: list[Size], bends: dict[Size, float]) -> list[Size]:
    """Offer the smoothest size too, because twice or half the true width can pass for it."""
    best = min(bends, key=bends.__getitem__)
    return sizes if best in sizes or bends[best] == bends[sizes[0]] or _is_slender(best) else [best, *sizes]


def _is_slender(size: Size) -> bool:
    return max(size) > _SLENDEREST * min(size)


def _joins(samples: Array, size: Size, bend: float, along: float) -> bool:
    """Whether the rows join up at an oblong size, and not by the chance of where a file was cut off."""
    width, height = size
    if bend > along + _MOST_ANISOTROPY:
        return False
    askew = min(_bend(samples, width - width // 3), _bend(samples, width + width // 3))
    if not _is_clearly_less(max(bend, along), askew):
        return False
    # Slanting ridges are smoother at a width that is out by one, but there the edges tell.
    ends = _unsigned(samples[indices(1, height)[:, None] * width + indices(-2, 1)])
    inside, across = np.diff(ends).T
    has_edges = _bits(across) > _bits(inside) + 2 * _CLEAR_BITS
    # A square that lost one sample fits a size that is out by one each way.
    if has_edges or abs(width - height) == 2:
        return has_edges
    return bend < min(_bend(samples, width - 1), _bend(samples, width + 1))


def _bend(samples: Array, width: int) -> float:
    """Count the bits in second differences down the columns, which favour no direction of the contours."""
    places = _places(len(samples) - 2 * width)
    above, middle, below = (_unsigned(samples[places + rows * width]) for rows in range(3))
    return _bits(above + below - middle - middle)


def _places(room: int) -> Indices:
    return indices(0, room) if room <= _PROBES else (_SPREAD * room).astype(np.intp)


def _unsigned(samples: Array) -> Array:
    """Return samples' bit patterns, as whole numbers whose differences wrap around."""
    return samples.astype(samples.dtype.newbyteorder("="), copy=False).view(f"u{samples.itemsize}")


def _bits(differences: Array, step: int = 1) -> float:
    """Estimate the mean number of bits that it takes to store a difference, in units of `step`."""
    sizes = np.abs(differences.view(f"i{differences.itemsize}").astype(np.float64))
    return float(np.log2(1 + sizes * (4 / step)).mean())


def _is_clearly_less(bits: float, others: float) -> bool:
    return others - bits > min(_CLEAR_SHARE * others, _CLEAR_BITS)
