"""Keeps a heavy piece from resting on one point: it crushes that point into rubble, or breaks it off."""

import numpy as np

from earthworks.core.arrays import Bytes, Indices, Mask, indices
from earthworks.core.components import connected_to
from earthworks.core.masks import BitMask
from earthworks.core.rect import Rect
from earthworks.ground.flow.pieces.bodies import SIGHT
from earthworks.ground.flow.pieces.marks import RESTING, SHIFT, marked
from earthworks.ground.flow.pieces.patch import Patch
from earthworks.ground.flow.pieces.runs import Runs

SPREAD = 40
"""How far rubble may lie from where it was crushed, in pixels."""
_CRUSHED_SHARE, _MOST_CRUSHED = 24, 2400
"""A landing crushes at most one in so many of a piece's pixels, and at most so many in all."""
_UNSEEN_GAP = 2
_BROKEN_SHARE = 3
"""The end that breaks off has at most one in so many of a piece's pixels."""
_CRACK = np.array(
    [0, 1, 0, 0, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0], np.intp
)
"""How far a crack moves sideways in each row. It only ever leans one way, so that its sides can part."""


def crushing_depth(runs: Runs, gaps: Indices) -> int:
    """Work out how far a piece must sink until it is held well to each side of its centre of mass.

    `gaps` is the air under each run. The piece stops short rather than lose much of itself.
    """
    size, columns, centre = _size(runs), runs.columns, _centre(runs)
    stance = int(columns[-1] - columns[0]) // 8
    sides = gaps[columns <= centre - stance], gaps[columns >= centre + stance]
    wanted = max(int(side.min(initial=SIGHT)) for side in sides)
    if wanted <= _UNSEEN_GAP:
        return 0
    depths = indices(1, wanted + 1)[:, None]
    crushed = np.minimum(np.maximum(depths - gaps, 0), runs.lengths).sum(axis=1, dtype=np.intp)
    return int(np.count_nonzero(crushed <= min(size // _CRUSHED_SHARE, _MOST_CRUSHED)))


def broken_end(patch: Patch, runs: Runs, gaps: Indices) -> Mask | None:
    """Mask the end that breaks off a piece which has landed on it, with the rest over a deep gap."""
    columns, centre = runs.columns, _centre(runs)
    near, contacts = columns[gaps < SIGHT], runs[gaps == 0]
    contacts = contacts[~patch.is_powder(patch.cells[contacts.bottoms, contacts.columns])]
    if not len(contacts) or near[0] <= centre <= near[-1]:
        return None
    # The crack starts a little beyond the contact, and leans away from it as it rises.
    way = 1 if near[0] < centre else -1
    edge = int((near * way).max())
    if gaps[columns * way == edge].min() > SIGHT // 2:
        return None  # on a slope it would break again and again
    foot = contacts[contacts.columns * way == (contacts.columns * way).max()]
    bottom, rows = int(foot.bottoms[0]), indices(0, patch.area.height)
    lean = (_CRACK[(rows + patch.area.top) % len(_CRACK)] * (rows < bottom))[::-1].cumsum(dtype=np.intp)[::-1]
    held = indices(0, patch.area.width) * way <= edge + lean[:, None]
    end = connected_to(held & (runs.paint(patch.shape) != 0), contacts.paint(patch.shape) != 0)
    return end if np.count_nonzero(end) * _BROKEN_SHARE <= _size(runs) else None


def heap_rubble(patch: Patch, crushed: Bytes) -> Rect | None:
    """Lay the cells of a grid, which have no place any more, in heaps beside where they are in it.

    Return the area of the heaps, or None if they do not fit. They are marked, to fall if nothing holds them.
    """
    area = Rect.of(crushed != 0).grown(SPREAD) & Rect(0, 0, patch.area.width, patch.area.height)
    cells, flow, crushed = patch.cells[area.slices], patch.flow[area.slices], crushed[area.slices]
    source: Mask = crushed != 0
    free: Mask = (cells | flow) == 0
    near = BitMask.of(source).grown(1).mask
    rows, columns = np.nonzero(connected_to(free | near, near) & free)
    rubble = np.sort(crushed[source])
    if len(rows) < len(rubble):
        return None

    # A pixel is dearer the higher it is above the ground and the farther from a source, which makes a cone.
    down, across = indices(0, area.height)[:, None], indices(0, area.width)
    floors = np.minimum.accumulate(np.where(free | marked(flow), 2 * area.height, down)[::-1], axis=0)[::-1]
    spots = np.flatnonzero(source.any(axis=0))
    away = np.abs(across[:, None] - spots)
    levels = source.argmax(axis=0)[spots[away.argmin(axis=1)]]
    costs = 2 * (floors[rows, columns] - rows) + away.min(axis=1)[columns]
    costs += np.maximum(np.abs(rows - levels[columns]) - SPREAD // 2, 0)
    chosen = costs.argsort(kind="stable")[: len(rubble)]
    cells[rows[chosen], columns[chosen]] = rubble[::-1]
    flow[rows[chosen], columns[chosen]] = RESTING << SHIFT
    return area


def _size(runs: Runs) -> int:
    return int(runs.lengths.sum(dtype=np.intp))


def _centre(runs: Runs) -> int:
    """Find the column of the centre of mass."""
    return int((runs.columns * runs.lengths).sum(dtype=np.int64)) // _size(runs)
