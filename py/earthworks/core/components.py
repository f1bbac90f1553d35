"""Connected components: of a graph, and of the set cells of a mask that join along their sides."""

import numpy as np

from earthworks.core.arrays import Indices, Mask, indices


def connected_component(mask: Mask, x: int, y: int) -> Mask:
    """Mark the set cells that join (x, y).

    It is union-find over the runs of each row, so that a maze costs little more than a field.
    """
    if np.count_nonzero(mask[:, 1:] != mask[:, :-1]) > 2 * np.count_nonzero(mask[1:] != mask[:-1]):
        return connected_component(np.ascontiguousarray(mask.T), y, x).T  # its columns have far fewer runs
    runs, groups = _labelled_runs(mask)
    reached: Mask = (groups == groups[runs[y, x]])[runs] & mask
    return reached


def connected_to(mask: Mask, seeds: Mask) -> Mask:
    """Mark the set cells that join any of the `seeds`."""
    runs, groups = _labelled_runs(mask)
    seeded = np.zeros(len(groups), np.bool_)
    seeded[groups[runs[seeds & mask]]] = True
    reached: Mask = seeded[groups][runs] & mask
    return reached


def label_components(count: int, lower: Indices, higher: Indices) -> Indices:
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
    merged: Indices = label_components(int(numbers[-1]) + 1, np.minimum(one, other), np.maximum(one, other))[
        labels
    ]
    return merged


def label_runs(starts: Indices, ends: Indices, stride: int) -> Indices:
    """Label vertical runs, so that those which touch share a label. It is union-find by pointer jumping.

    Runs are given by their places in a grid that is flattened column by column, `stride` to a column.
    """
    runs = indices(0, len(starts))
    # Of two runs that overlap, at least one is the lowest that the other overlaps in its column.
    left = ends.searchsorted(starts - stride, "right")
    labels = np.where(starts[left] + stride < ends, left, runs)
    right = np.minimum(ends.searchsorted(starts + stride, "right"), len(runs) - 1)
    overlap = (starts[right] - stride < ends) & (ends[right] - stride > starts)
    one = (overlap & (labels[right] != runs)).nonzero()[0]
    other = right[one]
    while True:
        while (jumped := labels[labels]).tobytes() != labels.tobytes():
            jumped = jumped[jumped]
            labels = jumped[jumped]
        one, other = labels[one], labels[other]
        if one.tobytes() == other.tobytes():
            return labels
        np.minimum.at(labels, np.maximum(one, other), np.minimum(one, other))


def _labelled_runs(mask: Mask) -> tuple[Indices, Indices]:
    """Number the runs of a mask's rows. Return each set cell's run, and each run's component."""
    width, cells = mask.shape[1], mask.reshape(-1)
    runs = _run_starts(cells, width).cumsum(dtype=np.intp)
    contacts = _run_starts(cells[:-width] & cells[width:], width).nonzero()[0]
    groups = label_components(int(runs[-1]) + 1, runs[contacts], runs[contacts + width])
    return runs.reshape(mask.shape), groups


def _run_starts(cells: Mask, width: int) -> Mask:
    starts = cells.copy()
    starts[1:] &= ~cells[:-1]
    starts[::width] = cells[::width]
    return starts
