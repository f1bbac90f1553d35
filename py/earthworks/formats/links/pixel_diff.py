"""How one layer of a Ground differs from another, in fewer bytes than `array_diff` takes, and more time.

As in JBIG2, each pixel near an edge is coded in the context of its neighbours to the left and above. Between
edges, a row repeats the changes of the one above, which costs a bit for the whole run.
"""

from bisect import bisect_left

import numpy as np

from earthworks.core.arrays import Array, Bytes, repeat_in_squares
from earthworks.core.work import Work
from earthworks.formats.links.range_coder import Coder
from earthworks.ground.squares import SIDE, reduce_squares

_UNCHANGED = -1
"""The change of a pixel that keeps its value. Any other change is the new value."""
_MARGIN = 2
"""The columns that are added on both sides of a row, so that every pixel has all its neighbours."""


def code(coder: Coder, layer: Bytes, cells: Bytes, target: Bytes | None = None) -> Work[None]:
    """Change a layer in place: into `target` with an encoder, or into what was encoded with a decoder.

    Changes often end where the solids do, so both sides pass the same `cells`.
    """
    target, solid = layer if target is None else target, (cells != 0).view(np.uint8)
    if coder.bit(_in_squares(layer) and _in_squares(target), "in squares"):
        squares = layer[::SIDE, ::SIDE].copy()
        solid = reduce_squares(np.maximum, solid) + reduce_squares(np.minimum, solid)
        yield from _code_rows(coder, squares, solid, target[::SIDE, ::SIDE])
        layer[...] = repeat_in_squares(squares, SIDE)
    else:
        yield from _code_rows(coder, layer, solid, target)


def _in_squares(layer: Bytes) -> bool:
    return np.array_equal(repeat_in_squares(layer[::SIDE, ::SIDE], SIDE), layer)


def _code_rows(coder: Coder, layer: Bytes, solid: Bytes, target: Bytes) -> Work[None]:
    height, width = layer.shape
    nothing = np.full(width + 2 * _MARGIN, _UNCHANGED, np.int16)
    above = nothing
    for y in range(height):
        quiet = above is nothing
        if coder.bit(layer[y].tobytes() != target[y].tobytes(), ("row changes", quiet)):
            wanted = nothing.copy()
            np.copyto(wanted[_MARGIN:-_MARGIN], target[y], where=layer[y] != target[y])
            values = [_padded(layer[max(y - up, 0)]) for up in range(3)]
            solids = [_padded(solid[max(y - up, 0)]) for up in range(2)]
            above = _code_row(coder, above, wanted, values, solids)
            layer[y] = np.frombuffer(values[0], np.uint8)[_MARGIN:-_MARGIN]
            yield y / height
        else:
            above = nothing


def _padded(row: Bytes) -> bytearray:
    return bytearray(_MARGIN) + row.tobytes() + bytes(_MARGIN)


def _code_row(
    coder: Coder, changes_above: Array, wanted: Array, values: list[bytearray], solids: list[bytearray]
) -> Array:
    """Code a row's changes, write them into `values[0]`, and return them.

    `values` and `solids` hold this row first, and then those above it.
    """
    edges = (changes_above[1:] != changes_above[:-1]).nonzero()[0].tolist()
    above, row, end = changes_above.tolist(), values[0], len(wanted) - _MARGIN
    changes, x = np.full(len(wanted), _UNCHANGED, np.int16), _MARGIN
    left = _UNCHANGED
    near: tuple[int, ...]
    while x < end:
        index = bisect_left(edges, x - 1)
        stop = min(edges[index], end) if index < len(edges) else end
        if x < stop and left == above[x]:
            same = wanted[x:stop] == left
            broken = coder.bit(
                not same.all(), ("run ends early", left == _UNCHANGED), (stop - x).bit_length()
            )
            if broken and (stop := x + coder.below(int(same.argmin()), stop - x)) >= end:
                raise ValueError("a run passes the end of its row")
            if left != _UNCHANGED:
                changes[x:stop], row[x:stop] = left, bytes([left]) * (stop - x)
            x = stop
            if not broken:
                continue
            near, ruled_out = (), left
        else:
            near, ruled_out = (left, above[x], above[x + 1], above[x - 1]), None
        left = _code_pixel(coder, int(wanted[x]), near, ruled_out, x, values, solids)
        if left != _UNCHANGED:
            changes[x] = row[x] = left
        x += 1
    return changes


def _code_pixel(
    coder: Coder,
    wanted: int,
    near: tuple[int, ...],
    ruled_out: int | None,
    x: int,
    values: list[bytearray],
    solids: list[bytearray],
) -> int:
    """Code one pixel's change: as one of the changes `near` it, or as none, or else in full."""
    (row, north, far), (solid, solid_north) = values, solids
    for value in dict.fromkeys(near):
        if value not in (_UNCHANGED, row[x]):
            context = (
                *(row[x - 1] == value, north[x - 1] == value, north[x] == value, north[x + 1] == value),
                *(solid[x], solid[x - 1], solid_north[x]),
            )
            detail = (
                *(row[x - 2] == value, north[x - 2] == value, north[x + 2] == value),
                *(far[x - 1] == value, far[x] == value, far[x + 1] == value),
            )
            if coder.bit(wanted == value, context, detail):
                return value
    if ruled_out != _UNCHANGED and coder.bit(wanted == _UNCHANGED, ("unchanged", bool(near)), solid[x]):
        return _UNCHANGED
    tree = 1
    for place in reversed(range(8)):
        tree = tree << 1 | coder.bit(bool(wanted >> place & 1), ("value", tree))
    return tree & 255
