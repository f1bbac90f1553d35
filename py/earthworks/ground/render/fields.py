"""Fields: grids with a value for each square, and how to blur them and to sample them at pixels.

Shifts run along the flattened grid, which is quickest, so they spoil a border as wide as they reach.
"""

from functools import lru_cache

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, Mask, indices
from earthworks.core.rect import Rect
from earthworks.ground.squares import SIDE

_LANES = 4
"""How many 16-bit values are computed at once, in one 64-bit word."""
_LOW_BYTES = np.uint64(0x00FF00FF00FF00FF)


def shifted(field: Array, right: int, down: int) -> Array:
    """Return a field moved by some squares."""
    line, step = field.reshape(-1), down * field.shape[1] + right
    return np.concatenate((line[-step:], line[:-step])).reshape(field.shape)


def blurred(field: Floats, across: int, down: int) -> Floats:
    """Blur with a binomial kernel that reaches so many squares each way."""
    line = field.reshape(-1).copy()
    for step in (1,) * across + (field.shape[1],) * down:
        pairs = line[step:] + line[:-step]
        np.add(pairs[step:], pairs[:-step], out=line[step:-step])
    line *= 0.25 ** (across + down)
    return line.reshape(field.shape)


def box_mean(field: Floats, right: int, down: int, doublings: int) -> Floats:
    """Average a field with its copies moved by 1, 2, 3... times a step, up to `2 ** doublings - 1`."""
    line, step = field.reshape(-1) * 0.5**doublings, down * field.shape[1] + right
    for doubling in range(doublings):
        line += np.concatenate((line[-step << doubling :], line[: -step << doubling]))
    return line.reshape(field.shape)


def spread(field: Floats, doublings: int) -> Floats:
    """Blur with a tent that reaches `2 ** doublings - 1` squares each way."""
    for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        field = box_mean(field, right, down, doublings)
    return field


def diffused_sideways(field: Floats, passable: Array, passes: int) -> Floats:
    """Blur along the rows, a square further with each pass, but never into or past an impassable square."""
    line, is_open = field.reshape(-1).copy(), passable.reshape(-1)
    left, right, rate = line[:-1], line[1:], (is_open[1:] & is_open[:-1]) * np.float32(0.3)
    for _ in range(passes):
        flux = (right - left) * rate
        left += flux
        right -= flux
    return line.reshape(field.shape)


def dilated(mask: Mask) -> Mask:
    """Grow a mask by one square, diagonals included."""
    wide = mask | shifted(mask, 1, 0) | shifted(mask, -1, 0)
    grown: Mask = wide | shifted(wide, 0, 1) | shifted(wide, 0, -1)
    return grown


def clamped(field: Floats, lowest: float = 0, highest: float = 1) -> Floats:
    limited: Floats = np.minimum(np.maximum(field, lowest), highest)
    return limited


def tiled(texture: Array, squares: Rect) -> Array:
    """Return the part of an endlessly repeated texture that lies on some squares."""
    height, width = texture.shape
    top, first = squares.top % height, squares.left % width
    rows = texture[top : top + squares.height]
    if len(rows) < squares.height:
        rows = texture.take(indices(squares.top, squares.bottom) % height, axis=0)
    if first + squares.width <= width:
        return rows[:, first : first + squares.width].copy()
    repeated = np.concatenate((rows,) * -(-(first + squares.width) // width), axis=1)
    return repeated[:, first : first + squares.width].copy()


def sample_pairs(high: Floats, low: Floats, squares: Rect, area: Rect, scale: float) -> Array:
    """Interpolate two fields of 0 to 255 at the pixels of an area, into the two bytes of a uint16.

    It uses a quadratic B-spline, whose contours have no corners at any scale.
    """
    columns = _taps(area.left, area.left - -area.width // _LANES * _LANES, scale, squares.left)
    rows = _taps(area.top, area.bottom, scale, squares.top)
    first, last = int(rows[0][0]), int(rows[0][-1]) + 3
    results = []
    for field in (high, low):
        turned = np.zeros((squares.width, -((first - last) // _LANES) * _LANES), np.uint16)
        turned[:, : last - first] = field[first:last].T
        wide = (_mix_rows(turned, *columns) >> 8 & _LOW_BYTES).view(np.uint16).T.copy()
        results.append(_mix_rows(wide, rows[0] - first, rows[1]))
    pairs: Array = results[0] & ~_LOW_BYTES | results[1] >> 8 & _LOW_BYTES
    return pairs.view(np.uint16)[:, : area.width]


def _mix_rows(grid: Array, firsts: Indices, weights: Array) -> Array:
    """Sum three successive rows from each of `firsts`, with weights in 256ths."""
    words = grid.view(np.uint64)
    total: Array = words.take(firsts, axis=0)
    total *= weights[0]
    for tap in (1, 2):
        rows = words[tap:].take(firsts, axis=0)
        rows *= weights[tap]
        total += rows
    return total


def _taps(start: int, stop: int, scale: float, origin: int) -> tuple[Indices, Array]:
    """Find the first of the three squares that each pixel mixes, counted from `origin`, and their weights."""
    block = start >> 9 << 9
    firsts, weights = _taps_of_blocks(block, -(-stop >> 9) << 9, scale)
    return firsts[start - block : stop - block] - origin, weights[:, start - block : stop - block]


@lru_cache(maxsize=64)
def _taps_of_blocks(start: int, stop: int, scale: float) -> tuple[Indices, Array]:
    places = (np.arange(start, stop, dtype=np.float64) + 0.5) / (scale * SIDE)
    squares = np.floor(places)
    part = places - squares
    before, after = ((1 - part) * (1 - part) * 128).round(), (part * part * 128).round()
    weights = np.stack([before, 256 - before - after, after]).astype(np.uint64)
    return squares.astype(np.intp) - 1, weights[:, :, None]
