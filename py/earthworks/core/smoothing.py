"""Turns a picture of flat colours into one with smooth edges, at any whole magnification.

To magnify, each pixel on an edge notes which of its neighbours share its colour, one bit a neighbour.
Blurring that pattern and cutting it at half height says where the true edge runs through the pixel, and since
a blur is a sum, it can be looked up a byte at a time.
"""

from functools import cache

import numpy as np

from earthworks.core.arrays import Array, Indices, Pixels, repeat_in_squares
from earthworks.core.colour import OPAQUE, blend

_MARGIN = 6
_CORNER_WEIGHT = np.array(184, np.uint32)

_NEAR = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)]
_FAR = [(x, y) for y in range(-2, 3) for x in range(-2, 3) if max(abs(x), abs(y)) == 2]
_LEVEL = [(x, y) for y in (-1, 0, 1) for x in (-6, -5, -4, -3, 3, 4, 5, 6)]
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1)


def margin(scale: int) -> int:
    """Return the width of the border that `smooth` reads and does not return."""
    return 1 if scale == 1 else _MARGIN


def smooth(flat: Pixels, scale: int) -> Pixels:
    """Magnify a picture of flat colours and anti-alias its edges. It may write into `flat`."""
    return _softened(flat) if scale == 1 else _magnified(flat, scale)


def _softened(flat: Pixels) -> Pixels:
    """Anti-alias at 1:1 by blending only the corners of steps, so that a straight edge stays crisp.

    It runs on every repaint, so it is written for speed.
    """
    stride, line = flat.shape[1], flat.reshape(-1)
    across, down = line[stride - 1 : -stride] != line[stride : 1 - stride], line[:-stride] != line[stride:]
    corners = ((across[:-1] | across[1:]) & (down[:-stride] | down[stride:])).nonzero()[0]
    places = corners + stride
    other = line[corners + ~down[corners] * (2 * stride)]
    line[places] = _mixed(line[places], other, _CORNER_WEIGHT)
    return line.reshape(flat.shape)[1:-1, 1:-1]


def _magnified(flat: Pixels, scale: int) -> Pixels:
    """Enlarge by repeating pixels, and then redraw those on an edge from the pattern of their neighbours."""
    width = flat.shape[1] - 2 * _MARGIN
    stride, line = flat.shape[1], flat.ravel()
    result = repeat_in_squares(flat[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN], scale)

    edges = _edge_pixels(line, stride)
    own = line[edges]
    alike = line[edges[:, None] + _steps(stride, 24)] == own[:, None]
    patterns = np.packbits(alike).reshape(len(edges), 3)
    other = line[edges + _steps(stride, 8)[_first_unlike()[patterns[:, 0]]]]
    weight = _magnified_weights(line, stride, edges, own, patterns, scale)

    rows, columns = np.divmod(edges - (_MARGIN * stride + _MARGIN), stride)
    corners = (rows * (width * scale) + columns) * scale
    inside = np.arange(scale, dtype=np.intp)
    places = corners[:, None] + (inside[:, None] * (width * scale) + inside).ravel()
    result.reshape(-1)[places] = _mixed(own[:, None], other[:, None], weight)
    return result


def _mixed(own: Pixels, other: Pixels, weight: Array) -> Pixels:
    """Blend each edge pixel with the colour beside it. `weight` is its own share, in 256ths."""
    if not (own.all() and other.all()):
        # Clear pixels borrow the colour beside them, or their black would bleed in.
        own, other = np.where(own, own, other & ~OPAQUE), np.where(other, other, own & ~OPAQUE)
    return blend(other, own, weight)


def _edge_pixels(line: Pixels, stride: int) -> Indices:
    """Find the flat indices of the pixels, inside the margin, that differ from a neighbour."""
    edge = np.zeros(len(line), np.bool_)
    for step in (1, stride):
        differs = line[step:] != line[:-step]
        edge[step:] |= differs
        edge[:-step] |= differs
    grid = edge.reshape(-1, stride)
    grid[:_MARGIN] = grid[-_MARGIN:] = grid[:, :_MARGIN] = grid[:, -_MARGIN:] = False
    return edge.nonzero()[0]


def _magnified_weights(
    line: Pixels, stride: int, edges: Indices, own: Pixels, patterns: Array, scale: int
) -> Array:
    """Compute the share of its own colour, in 256ths, for each part of each edge pixel."""
    depth = _depth(patterns, scale, level=False)
    # A nearly level edge is a staircase with long treads, which only a wide blur can straighten.
    steps = _steps(stride, 48)
    above, below = line[edges - 2 * stride] == own, line[edges + 2 * stride] == own
    level = above != below
    for side in (-_MARGIN, -3, 3, _MARGIN):
        level &= (line[edges + side - 2 * stride] == own) == above
        level &= (line[edges + side + 2 * stride] == own) == below
    chosen = level.nonzero()[0]
    wide = np.packbits(line[edges[chosen, None] + steps[24:]] == own[chosen, None]).reshape(-1, 3)
    depth[chosen] = _depth(np.hstack([patterns[chosen], wide]), scale, level=True)
    # A blur would wipe out a line one pixel thick, and what is solid must be seen.
    depth[_hairlines()[patterns[:, 0]]] = 256
    return np.minimum(np.maximum(depth, 0), 256).astype(np.uint32)


def _depth(patterns: Array, scale: int, *, level: bool) -> Array:
    """Look up how far each part of each pixel lies inside its own colour, in 256ths of a drawn pixel."""
    tables = _tables(scale, patterns.shape[1], level)
    depth: Array = tables[0].take(patterns[:, 0], axis=0)
    for byte in range(1, len(tables)):
        depth += tables[byte].take(patterns[:, byte], axis=0)
    return depth


def _steps(stride: int, count: int) -> Indices:
    """Return the offsets of the first `count` neighbours in a flattened picture."""
    across, down = _offsets(count)
    steps: Indices = across + down * stride
    return steps


@cache
def _offsets(count: int) -> Indices:
    return np.array((_NEAR + _FAR + _LEVEL)[:count], np.intp).T.copy()


@cache
def _tables(scale: int, count: int, level: bool) -> list[Array]:
    """Tabulate what each byte of a neighbour pattern adds to a Gaussian blur, at each part of a pixel."""
    x, y = np.hstack([np.zeros((2, 1)), _offsets(count * 8)])[:, :, None]
    centres = (np.arange(scale) + 0.5) / scale - 0.5
    across, down = x - np.tile(centres, scale), y - centres.repeat(scale)
    spread_x, spread_y = (3.6, 0.62) if level else (0.95, 0.95)
    weights = np.exp(-((across / spread_x) ** 2 + (down / spread_y) ** 2) / 2)
    # Across a straight edge the blur climbs by 1 / (2.5 * spread) a pixel.
    steepness = 256 * scale * 2.5 * spread_y
    weights *= steepness / weights.sum(axis=0)
    tables = [_BITS @ weights[1 + 8 * byte : 9 + 8 * byte] for byte in range(count)]
    tables[0] += weights[0] + 128 - steepness / 2
    return [table.round().astype(np.int16) for table in tables]


@cache
def _first_unlike() -> Indices:
    """Tabulate the first neighbour of another colour, for each pattern of the nearest eight."""
    first: Indices = _BITS.argmin(axis=1)
    return first


@cache
def _hairlines() -> Array:
    """Tabulate which patterns of the nearest eight neighbours are a line one pixel thick."""
    up, down, left, right = _BITS[:, :4].T.astype(np.bool_)
    hairlines: Array = (up & down & ~left & ~right) | (left & right & ~up & ~down)
    return hairlines
