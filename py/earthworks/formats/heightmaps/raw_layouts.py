"""The size and byte order of a file with no header. Read rightly, land is smooth."""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, indices
from earthworks.core.rect import Size
from earthworks.land.model import LARGEST, SMALLEST

DTYPES = {"little": "<u2", "big": ">u2"}

_PROBES, _RUN = 2048, 1 << 16
_CLEARLY = 0.6
"""One reading is evident when it is less rough than this share of another."""
_NARROWEST = 8
"""With fewer rows or columns, there is too little to go by."""


class Layout(NamedTuple):
    size: Size
    order: str


def likely_orders(data: bytes) -> list[str]:
    """One, where it is evident."""
    little, big = (np.frombuffer(data, dtype) for dtype in DTYPES.values())
    if all(np.array_equal(little[at : at + _RUN], big[at : at + _RUN]) for at in range(0, len(big), _RUN)):
        return ["little"]
    rough_little, rough_big = _roughness(little), _roughness(big)
    if rough_little < _CLEARLY * rough_big:
        return ["little"]
    return ["big"] if rough_big < _CLEARLY * rough_little else list(DTYPES)


def fitting_sizes(count: int) -> list[Size]:
    widths = range(max(SMALLEST, -(-count // LARGEST)), min(LARGEST, count // SMALLEST) + 1)
    return [(width, count // width) for width in widths if count % width == 0]


def square_of(count: int) -> Size | None:
    side = math.isqrt(count)
    return (side, side) if side * side == count else None


def likely_sizes(samples: Array) -> list[Size]:
    """Those in which rows evidently continue each other, and any square, the smoothest first."""
    square = square_of(len(samples))
    oblongs = [size for size in fitting_sizes(len(samples)) if size != square and min(size) >= _NARROWEST]
    bends = {size: _bend(samples, size[0]) for size in oblongs}
    limit = _CLEARLY * _bend(samples, square[0]) if square and oblongs else math.inf
    best = sorted((size for size in oblongs if bends[size] < limit), key=lambda size: bends[size])[:3]
    return [size for size in best if _stands_out(samples, size[0])] + ([square] if square else [])


def _stands_out(samples: Array, width: int) -> bool:
    # A square that lost one sample fits a width that is out by one, and is nearly smooth there.
    nearby = min(_bend(samples, width - 1), _bend(samples, width + 1))
    return _bend(samples, width) < min(nearby, _CLEARLY * _bend_askew(samples, width))


def _bend_askew(samples: Array, width: int) -> float:
    return min(_bend(samples, width + width // 3), _bend(samples, width - width // 3))


def _probes(samples: Array, lags: tuple[int, ...], count: int = _PROBES) -> list[Floats]:
    room = len(samples) - max(lags)
    # The golden ratio keeps them from falling into one column.
    places = (
        indices(0, room) if room <= count else (indices(0, count) * 0.6180339887 % 1 * room).astype(np.intp)
    )
    return [samples[places + lag].astype(np.float64) for lag in lags]


def _roughness(samples: Array) -> float:
    """From one sample to the next, as a share of their spread."""
    one, following = _probes(samples, (0, 1), 32 * _PROBES)
    return float(np.abs(following - one).mean() / (one.std() or 1))


def _bend(samples: Array, width: int) -> float:
    """Down the columns. Unlike a difference, it does not favour the direction of the contours."""
    above, middle, below = _probes(samples, (0, width, 2 * width))
    return float(np.abs(above + below - 2 * middle).mean())
