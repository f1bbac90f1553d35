"""Finds which way a bridge runs: along the open water beside it, and towards the land at its ends."""

import numpy as np

from earthworks.core.arrays import Array, Indices, Mask

EAST, SOUTH_EAST, SOUTH, SOUTH_WEST = range(4)
REACH = 3
"""How many tiles to each side have a say in a tile's direction."""


def directions(decks: Mask, wet: Mask, reach: int = REACH) -> Indices:
    """Choose a direction for the tile between each four cells, but for a border of `reach` tiles.

    It sums the structure tensor of the deck's outline, in whole numbers.
    """
    corners = [(rows, columns) for rows in (np.s_[:-1], np.s_[1:]) for columns in (np.s_[:-1], np.s_[1:])]
    on = decks.astype(np.int32)
    count = sum(on[corner] for corner in corners)
    straight, slanted = np.zeros((2, *on[1:, 1:].shape), np.int32)
    for others, sign in ((wet & ~decks, 2), (~wet & ~decks, -1)):
        off = others.astype(np.int32)
        # Each corner's pull is from the deck towards the others, and 0 in a tile that lacks either.
        total = sum(off[corner] for corner in corners)
        a, b, c, d = (off[corner] * count - on[corner] * total for corner in corners)
        x, y = np.sign(b + d - a - c), np.sign(c + d - a - b)
        straight += sign * 2 * (y * y - x * x)
        # A deck that crosses the tile from corner to corner has no slope, but two edges.
        crossing = (x == 0) & (y == 0)
        slanted += sign * (crossing * 2 * np.sign(b + c - a - d) - 2 * x * y)
    straight, slanted = _summed(straight, reach), _summed(slanted, reach)
    diagonal = np.where(slanted > 0, SOUTH_EAST, SOUTH_WEST)
    chosen = np.where(np.abs(slanted) > np.abs(straight), diagonal, np.where(straight < 0, SOUTH, EAST))
    return chosen.astype(np.intp)


def _summed(values: Array, reach: int) -> Array:
    """Sum each square that has `reach` values to each side of its middle."""
    for _ in range(2):
        length = len(values) - 2 * reach
        values = sum((values[step : step + length] for step in range(1, 2 * reach + 1)), values[:length]).T
    return values
