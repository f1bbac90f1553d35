"""The index buffers of one patch of the mesh."""

import numpy as np

from earthworks.core.arrays import Indices, indices


def faces(squares: int) -> Indices:
    """List the triangles over a grid with so many squares a side."""
    top_lefts: Indices = (indices(0, squares)[:, None] * (squares + 1) + indices(0, squares)).reshape(-1, 1)
    return top_lefts + np.array([0, 1, squares + 1, 1, squares + 2, squares + 1], np.intp)


def wires(squares: int) -> Indices:
    """List the lines along all the sides of a grid with so many squares a side."""
    points = indices(0, (squares + 1) ** 2).reshape(squares + 1, -1)
    return np.concatenate(
        [np.stack([grid[:-1].ravel(), grid[1:].ravel()], axis=1) for grid in (points, points.T)]
    )


def block_faces(squares: int) -> Indices:
    """List the triangles of a grid of blocks. Each block has three faces, with four points of their own."""
    return indices(0, squares * squares * 3)[:, None] * 4 + np.array([0, 1, 2, 1, 3, 2], np.intp)
