"""Pressure: moves liquid from the top of each connected body to the lower free squares beside it.

That makes liquid rush along a tunnel, spout from its mouth, rise through a U-bend and come to a level rest.
It runs on every tick, so it is written for speed.
"""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Indices, Mask, indices
from earthworks.ground.flow.bitboards import Layout, fill_sideways, fill_up, without
from earthworks.ground.flow.moves import LIGHTER, Boards, falling, swap, union
from earthworks.ground.squares import MATERIAL_OF

_SPOUT_DOUBLINGS = 5
"""Pressure reaches 31 squares into falling liquid."""
_DEPTH = 3
"""How many squares a column of the surface can lose or regain in a tick."""
_RATE = 36
"""How many squares a body fills in a tick, from the lowest, besides one for each opening at its sides.

Without a limit, a narrow pipe would fill a lake at once, and a flood would advance as a wall.
"""
_SEA_RATE = 160

# A square is sorted by one key: its body, its height in 64ths of a square, and its place.
_PLACE_BITS, _HEIGHT_BITS = 23, 18
_PLACE_MASK, _HEIGHT_MASK = (1 << _PLACE_BITS - 1) - 1, (1 << _HEIGHT_BITS) - 1
_LIMITED = 1 << _PLACE_BITS - 1
_BODY_SHIFT = _PLACE_BITS + _HEIGHT_BITS
_FRACTIONS = 2 + (np.arange(4096, dtype=np.int64) * 40503 & 0xFFFF) * 61 // 0x10000
"""Each column's height within a row, by the golden ratio, so that a part-filled row is spread evenly."""


_GASES = [code for code, material in MATERIAL_OF.items() if material.state == "gas"]
_DISPLACED = {
    code: [[0, *_GASES], *([other] for other in lighter[1:] if other not in _GASES)]
    for code, lighter in LIGHTER.items()
}
"""What each liquid is levelled against, in turn. A gas that it overruns is gone, as it soon would be."""


class Sea(NamedTuple):
    """Where a body of water is endless: the squares at the world's sides that lie under a row."""

    code: int
    row: int
    sides: int
    """Their bitboard."""


def level(layout: Layout, boards: Boards, code: int, sea: Sea | None) -> int:
    """Level one liquid against the air, and against each lighter liquid that it touches.

    Return the squares that are falling through a body, towards a hole in its bed.
    """
    stride, board = layout.stride, boards[code]
    dropping = falling(board, union(boards, LIGHTER[code]))
    if not (still := board ^ dropping):
        return 0
    # Falling liquid is under pressure only in the rows where it joins still liquid. Where it does on both
    # sides it is above a drain, and its column is topped up, so that no dimple forms.
    pressed, flanked = still, 0
    if dropping:
        from_left = fill_sideways(dropping, still, stride, _SPOUT_DOUBLINGS)
        from_right = fill_sideways(dropping, still, -stride, _SPOUT_DOUBLINGS)
        pressed, flanked = from_left | from_right, from_left & from_right ^ still
    for codes in _DISPLACED[code]:
        beside, free = pressed << stride | pressed >> stride, union(boards, codes)
        if not (sides := beside & free) and (codes[0] or not pressed << 1 & free):
            continue
        # A face that stands on a floor gives way at its foot, so that a flood advances as a wedge.
        feet = without(sides, (free | dropping) << 1)
        openings = sides ^ fill_up(sides, feet) | feet | flanked & free >> 1
        endless = sea if sea and sea.code == code and not codes[0] and sea.sides & pressed else None
        if len(places := _pair(layout, pressed, free, openings, MATERIAL_OF[code].speed, endless)):
            swapped = layout.board_of(places) >> 1 << 1  # the sea's own place is the first bit
            for gas in codes[1:]:
                if boards[gas] and (quenched := boards[gas] & swapped):
                    swap(boards, gas, 0, quenched)
            swap(boards, code, codes[0], swapped)
            pressed, flanked = without(pressed, swapped), without(flanked, swapped)
    return flanked


def _pair(layout: Layout, pressed: int, free: int, openings: int, speed: int, sea: Sea | None) -> Indices:
    """Pair each body's highest squares with its lowest free ones, and return the places of both."""
    stride, liquid, empty = layout.stride, layout.unpack(pressed), layout.unpack(free)
    ends = (liquid[1:] != liquid[:-1]).nonzero()[0] + 1
    starts, ends = ends[::2].copy(), ends[1::2].copy()
    bodies = label_runs(starts, ends, stride).astype(np.int64) << _BODY_SHIFT
    heights = _heights(layout, ends)

    rising = empty[ends].nonzero()[0]
    target_keys = [bodies[rising] + (heights[rising] << _PLACE_BITS) + (ends[rising] + _LIMITED)]
    rate = _RATE
    if openings:
        places = layout.places(openings)
        target_keys.append(_openings(layout, places, liquid, empty, starts, bodies, speed))
        rate += len(places)

    # The bottom of a run never moves along its own row, or a puddle would break into drops.
    lengths, layers = ends - starts, indices(1, _DEPTH + 1)[:, None]
    below = np.where(layers == lengths, heights & ~63, heights) - (layers << 6)
    source_keys = [(bodies + (_HEIGHT_MASK - below << _PLACE_BITS) + (ends - layers))[layers <= lengths]]

    if sea:
        coasts = np.array(
            sorted({*bodies[starts.searchsorted(_run_tops(layout, sea, pressed), "right") - 1].tolist()})
        )
        surface = (layout.rect.bottom - sea.row + 1) << 6
        surface = min(max(surface, 0), _HEIGHT_MASK) - 1
        target_keys.append((coasts + (surface << _PLACE_BITS)).repeat(_SEA_RATE))
        source_keys.append((coasts + (_HEIGHT_MASK - surface << _PLACE_BITS)).repeat(_SEA_RATE))
    return _match(np.concatenate(source_keys), np.concatenate(target_keys), rate, layout.size)


def _run_tops(layout: Layout, sea: Sea, pressed: int) -> Indices:
    coast = sea.sides & pressed
    return layout.places(without(coast, coast >> 1))


def _heights(layout: Layout, places: Indices) -> Array:
    """Compute the height of some squares in 64ths, with the fraction of their columns."""
    across, up = np.divmod(places, layout.stride)
    # A run that reaches the top ends in the next column's first bit.
    top = up == 0
    heights: Array = ((up + top * layout.stride) << 6) + _FRACTIONS[layout.rect.left :][across - top]
    return heights


def _openings(
    layout: Layout, places: Indices, liquid: Mask, empty: Mask, starts: Indices, bodies: Array, speed: int
) -> Array:
    """Make the keys of the free squares beside a body, and of those above its falling columns.

    `places` has the first kind, and the liquid squares under the second.
    """
    stride, above = layout.stride, liquid[places]
    steps = np.where(above, 1, np.where(liquid[places - stride], stride, -stride)).astype(np.intp)
    first = places + above
    body = bodies[starts.searchsorted(first - steps, "right") - 1]
    # Each counts as the top of its row, so that only liquid from a higher row comes. A falling column
    # counts as a row lower, because it will sink again in this tick.
    keys = body + ((places % stride << 6 | 63).astype(np.int64) << _PLACE_BITS) + (first + ~above * _LIMITED)
    onward = steps + (above.astype(np.int64) << 6 + _PLACE_BITS)
    second = empty[first + steps] & (above | (speed > 1))
    third = second & (above | (speed > 2)) & empty[first + 2 * steps]
    return np.concatenate([keys, (keys + onward)[second], (keys + 2 * onward)[third]])


def _match(sources: Array, targets: Array, rate: int, size: int) -> Indices:
    """Pair sources from the highest with targets from the lowest, in each body, where that lowers them."""
    sources.sort()
    targets.sort()
    bodies = targets >> _BODY_SHIFT << _BODY_SHIFT
    firsts = targets.searchsorted(bodies)
    limited = targets & _LIMITED != 0
    counts = limited.cumsum(dtype=np.intp)
    kept = (~limited | (counts - counts[firsts] < rate)).nonzero()[0]
    targets, bodies = targets[kept], bodies[kept]
    partners = sources.searchsorted(bodies) + indices(0, len(kept)) - targets.searchsorted(bodies)
    # Past a body's last source lie the next body's, whose keys make this sum too large.
    sources = np.append(sources, np.int64(1 << 62))[np.minimum(partners, len(sources))]
    lower = (sources - bodies >> _PLACE_BITS) + (targets - bodies >> _PLACE_BITS) < _HEIGHT_MASK
    origins, places = ((keys[lower] & _PLACE_MASK).astype(np.intp) for keys in (sources, targets))
    # Two openings may lead to one square.
    order, claims = indices(0, len(places)), np.empty(size, np.intp)
    claims[places] = order
    single = (claims[places] == order) | (places == 0)
    return np.concatenate([origins[single], places[single]])


def label_runs(starts: Indices, ends: Indices, stride: int) -> Indices:
    """Label vertical runs, so that those which touch share a label. It is union-find by pointer jumping."""
    runs = indices(0, len(starts))
    # Two runs that overlap are the first such for at least one of them.
    left = ends.searchsorted(starts - stride, "right")
    labels = np.where(starts[left] < ends - stride, left, runs)
    right = np.minimum(ends.searchsorted(starts + stride, "right"), len(runs) - 1)
    one = (
        (starts[right] < ends + stride) & (ends[right] > starts + stride) & (labels[right] != runs)
    ).nonzero()[0]
    other = right[one]
    while True:
        while (jumped := labels[labels]).tobytes() != labels.tobytes():
            labels = jumped[jumped]
        one, other = labels[one], labels[other]
        if one.tobytes() == other.tobytes():
            return labels
        np.minimum.at(labels, np.maximum(one, other), np.minimum(one, other))
