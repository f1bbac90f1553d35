"""Flood fill: finds the cells of one kind that join along their sides."""

import numpy as np

from earthworks.core.arrays import Indices, Mask
from earthworks.core.rect import Rect
from earthworks.land.edit.painting.patches import Cell, Patch
from earthworks.land.model import CELLS_AT_ONCE, LARGEST, Land

_REACHES = (48, LARGEST)  # a pond on a large map is found without looking at all of it


def region(land: Land, cell: Cell, within: Rect) -> Patch:
    """Find the cells that the bucket fills from `cell`, staying inside `within`."""
    kind = land.kinds(Rect(*cell, cell[0] + 1, cell[1] + 1).slices)[0, 0]
    for reach in _REACHES:
        window = Rect.around(*cell, reach) & within
        alike = np.empty((window.height, window.width), np.bool_)
        for strip in window.strips(CELLS_AT_ONCE):
            alike[strip.within(window)] = land.kinds(strip.slices) == kind
        mask = connected_component(alike, cell[0] - window.left, cell[1] - window.top)
        found = Rect.of(mask).moved(window.left, window.top)
        if (beside := found.grown(1) & within) & window == beside:
            break
    return Patch(found, mask[found.within(window)])


def connected_component(mask: Mask, x: int, y: int) -> Mask:
    """Mark the set cells that join (x, y) along their sides.

    It is union-find over the runs of each row, so that a maze costs little more than a field. A hot path.
    """
    if np.count_nonzero(mask[:, 1:] != mask[:, :-1]) > 2 * np.count_nonzero(mask[1:] != mask[:-1]):
        return connected_component(np.ascontiguousarray(mask.T), y, x).T  # its columns have far fewer runs
    width, cells = mask.shape[1], mask.reshape(-1)
    runs = _run_starts(cells, width).cumsum(dtype=np.intp)
    contacts = _run_starts(cells[:-width] & cells[width:], width).nonzero()[0]
    groups = _label_components(int(runs[-1]) + 1, runs[contacts], runs[contacts + width])
    reached: Mask = (groups == groups[runs[y * width + x]])[runs] & cells
    return reached.reshape(mask.shape)


def _run_starts(cells: Mask, width: int) -> Mask:
    starts = cells.copy()
    starts[1:] &= ~cells[:-1]
    starts[::width] = cells[::width]
    return starts


def _label_components(count: int, lower: Indices, higher: Indices) -> Indices:
    """Label the nodes of a graph, so that linked nodes share a label. Each round contracts the graph."""
    nodes = np.arange(count, dtype=np.intp)
    if not len(lower):
        return nodes
    parents = nodes.copy()
    np.minimum.at(parents, higher, lower)
    numbers = (parents == nodes).cumsum(dtype=np.intp) - 1
    while not np.array_equal(parents, grandparents := parents[parents]):
        parents = grandparents[grandparents]
    labels = numbers[parents]
    one, other = labels[lower], labels[higher]
    apart = (one != other).nonzero()[0]
    one, other = one[apart], other[apart]
    merged: Indices = _label_components(int(numbers[-1]) + 1, np.minimum(one, other), np.maximum(one, other))[
        labels
    ]
    return merged
