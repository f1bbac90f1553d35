"""Pressure: moves liquid from the top of each connected body to the lower free squares beside it.

That makes liquid rush along a tunnel, spout from its mouth, rise through a U-bend and come to a level rest.
It is the dearest part of a tick, so it is written for speed.
"""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Indices, indices
from earthworks.core.components import label_runs
from earthworks.ground.flow.bitboards import Layout, bits_at, fill_sideways, fill_up, without
from earthworks.ground.flow.moves import LIGHTER, Boards, falling, swap, union
from earthworks.ground.squares import MATERIAL_OF

_SPOUT_DOUBLINGS = 5
"""Pressure reaches 31 squares into falling liquid."""
_LAYERS = indices(0, 5)[:, None]
"""How far a surface can sink at once, and how far the quickest liquid can advance."""
_RATE = 44
"""How many squares a body fills at once, from the lowest, and up to as many again for its side openings.

Without a limit, a narrow pipe would fill a lake at once, and a flood would advance as a wall.
"""
_SEA_RATE = 256
_CHURNING = 1200

# A square is sorted by one key: its body, its height in 64ths of a square, whether `_RATE` limits it, and
# its place. A source's height counts downwards.
_HEIGHT_SHIFT, _BODY_SHIFT = 23, 41
_LIMITED = 1 << _HEIGHT_SHIFT - 1
_HIGHEST = (1 << _BODY_SHIFT - _HEIGHT_SHIFT) - 1
_ROW = 64 << _HEIGHT_SHIFT
_TOP_OF_ROW = 63 << _HEIGHT_SHIFT
_FRACTIONS = 2 + (np.arange(4096, dtype=np.int64) * 40503 & 0xFFFF) * 61 // 0x10000 << _HEIGHT_SHIFT
"""Each column's height within a row, by the golden ratio, so that a part-filled row is spread evenly."""
_LAYER_KEYS = _LAYERS.astype(np.int64) * (_ROW - 1) + (_HIGHEST << _HEIGHT_SHIFT)
_PAST_ALL = np.array([1 << 62], np.int64)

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


class Pressure(NamedTuple):
    """The squares of one liquid, by how they carry pressure."""

    dropping: int
    pressed: int
    """Those that stand, and those that fall in a row with them."""
    flanked: int
    """Those that fall between standing ones, towards a hole in the bed."""


class Balance(NamedTuple):
    """A liquid that levelling could not move, and all that this depended on."""

    pressed: int
    openings: int
    zone: int
    """The squares that it might have entered."""
    free: int
    """Those of them that were free."""

    @staticmethod
    def of(layout: Layout, pressed: int, openings: int, free: int) -> "Balance":
        reached = openings
        for _ in range(len(_LAYERS) if openings else 0):
            reached |= layout.around(reached)
        zone = reached | pressed << 1 | pressed << 2
        return Balance(pressed, openings, zone, free & zone)

    def holds(self, pressed: int, openings: int, free: int) -> bool:
        return pressed == self.pressed and openings == self.openings and free & self.zone == self.free


Balances = dict[tuple[int, int], Balance]
"""The last balance of each liquid against the air, or against a lighter liquid."""


def pressure(layout: Layout, boards: Boards, code: int) -> Pressure:
    board = boards[code]
    dropping = falling(board, union(boards, LIGHTER[code]))
    if not dropping or dropping == board:
        return Pressure(dropping, board ^ dropping, 0)
    still = board ^ dropping
    from_left = fill_sideways(dropping, still, layout.stride, _SPOUT_DOUBLINGS)
    from_right = fill_sideways(dropping, still, -layout.stride, _SPOUT_DOUBLINGS)
    return Pressure(dropping, from_left | from_right, from_left & from_right ^ still)


def level(layout: Layout, boards: Boards, code: int, sea: Sea | None, balances: Balances) -> None:
    """Level one liquid against the air, and against each lighter liquid that it touches."""
    dropping, pressed, flanked = pressure(layout, boards, code)
    reach, passes = 2 * MATERIAL_OF[code].speed - 1, _DISPLACED[code]
    # Levelling a churned mixture would take most of a frame, and its falls and slides sort it anyway.
    if dropping.bit_count() > _CHURNING:
        runs = (pressed ^ pressed << 1).bit_count() // 2
        passes = passes[: runs < _CHURNING + 2 * layout.rect.width]
    for codes in passes:
        if not (pressed and (free := union(boards, codes))):
            continue
        sides = (pressed << layout.stride | pressed >> layout.stride) & free
        if not sides and (codes[0] or not pressed << 1 & free):
            continue
        # A face that stands on a floor gives way at its foot, so that a flood advances as a wedge.
        feet = without(sides, (free | dropping) << 1)
        openings = sides ^ fill_up(sides, feet) | feet
        if flanked:
            # Their columns are topped up, so that no dimple forms over the hole.
            openings |= flanked & pressed & free >> 1
        if (known := balances.get((code, codes[0]))) and known.holds(pressed, openings, free):
            continue
        endless = sea if sea and sea.code == code and not codes[0] and sea.sides & pressed else None
        if len(places := _pair(layout, pressed, free, openings, reach, endless)):
            swapped = layout.board_of(places[places != 0] if endless else places)
            for gas in codes[1:]:
                swap(boards, gas, 0, boards[gas] and boards[gas] & swapped)
            swap(boards, code, codes[0], swapped)
            pressed &= boards[code]
        else:
            balances[code, codes[0]] = Balance.of(layout, pressed, openings, free)


def _pair(layout: Layout, pressed: int, free: int, openings: int, reach: int, sea: Sea | None) -> Indices:
    """Pair each body's highest squares with its lowest free ones, and return the places of both."""
    stride, empty = layout.stride, layout.bytes_of(free)
    ends = layout.places(pressed ^ pressed << 1)
    starts, ends = ends[::2].copy(), ends[1::2].copy()
    bodies = label_runs(starts, ends, stride).astype(np.int64) << _BODY_SHIFT
    tops = ends - 1
    across, up = np.divmod(tops, stride)
    fractions = _FRACTIONS[layout.rect.left :][across]
    heights = up * np.int64(_ROW) + fractions

    keys = bodies + heights + tops
    rising = bits_at(empty, ends).nonzero()[0]
    targets, rate = [keys[rising] + (_ROW + _LIMITED + 1)], _RATE
    if reach > 1:
        targets.append(targets[0][bits_at(empty, ends[rising] + 1)] + (_ROW + 1))
    if openings:
        places = layout.places(openings)
        targets.append(_openings(layout, places, empty, starts, ends, bodies, reach))
        rate += min(len(places), _RATE)

    # The bottom of a run never moves along its own row, or a puddle would break into drops.
    below = tops - starts
    keys = keys - 2 * heights + _LAYER_KEYS
    shallow = (below < len(_LAYERS)).nonzero()[0]
    keys[below[shallow], shallow] += fractions[shallow]
    sources = [keys[below >= _LAYERS], _PAST_ALL]

    if sea:
        coast = sea.sides & pressed
        runs = starts.searchsorted(layout.places(without(coast, coast >> 1)), "right") - 1
        seas = np.array(sorted(set(bodies[runs].tolist())), np.int64).repeat(_SEA_RATE)
        surface = (layout.rect.bottom - sea.row) * _ROW + _TOP_OF_ROW
        targets.append(seas + surface)
        sources.append(seas + ((_HIGHEST << _HEIGHT_SHIFT) - surface))
    return _match(np.concatenate(sources), np.concatenate(targets), rate, layout.size)


def _openings(
    layout: Layout, places: Indices, empty: Bytes, starts: Indices, ends: Indices, bodies: Array, reach: int
) -> Array:
    """Make the keys of the free squares beside a body, and of those above its flanked columns.

    `places` has the first of each row of the one kind, and the liquid square under each column of the other.
    """
    stride = layout.stride
    beside = bits_at(empty, places)
    left = starts.searchsorted(places - stride, "right") - 1
    from_left = (ends[left] > places - stride) & (left >= 0)
    steps = np.where(beside, np.where(from_left, stride, -stride), 1).astype(np.intp)
    anchors = places - steps * beside
    reached = anchors + steps * (_LAYERS[:reach] + 1)
    # Each counts as the top of its row, so that only liquid from a higher row comes. A falling column
    # counts as a row lower, because it will sink again in this tick.
    keys = bodies[starts.searchsorted(anchors, "right") - 1] + places % stride * np.int64(_ROW)
    keys = keys + (beside * _LIMITED + _TOP_OF_ROW) + reached + (_LAYERS[:reach] * ~beside) * np.int64(_ROW)
    found: Array = keys[np.logical_and.accumulate(bits_at(empty, reached))]
    return found


def _match(sources: Array, targets: Array, rate: int, size: int) -> Indices:
    """Pair sources from the highest with targets from the lowest, in each body, where that lowers them."""
    sources.sort()
    targets.sort()
    if len(targets) > rate:
        # A limited key is too many if the one `rate` before it is of the same body.
        limited = (targets & _LIMITED).astype(np.bool_)
        some = targets[limited]
        spare = some[rate:] ^ some[: max(len(some) - rate, 0)] < 1 << _BODY_SHIFT
        targets = np.concatenate([targets[~limited], some[:rate], some[rate:][~spare]])
        targets.sort()
    bodies = targets & -1 << _BODY_SHIFT
    partners = sources.searchsorted(bodies) + indices(0, len(targets)) - targets.searchsorted(bodies)
    # Past a body's last source lie the next body's, whose keys make this sum too large.
    sources = sources[np.minimum(partners, len(sources) - 1)]
    lower = ((sources - bodies >> _HEIGHT_SHIFT) + (targets - bodies >> _HEIGHT_SHIFT) < _HIGHEST).nonzero()[
        0
    ]
    origins, places = ((keys[lower] & _LIMITED - 1).astype(np.intp) for keys in (sources, targets))
    # Two openings may lead to one square. The sea's own place is 0.
    claims = np.empty(size, np.intp)
    claims[places] = lower
    single = (claims[places] == lower) | (places == 0)
    return np.concatenate([origins[single], places[single]])
