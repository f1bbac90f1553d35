"""Finds which way a bridge runs: along the open water beside it, and towards the land at its ends."""

import numpy as np

from earthworks.core.arrays import Array, Indices, Mask

EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, ROUGHLY_EAST, ROUGHLY_SOUTH = range(6)
"""The last two are for a deck that steps aside on its way."""
REACH = 3
"""How many tiles to each side have a say in a tile's direction."""


def directions(decks: Mask, wet: Mask, dry: Mask, reach: int = REACH) -> Indices:
    """Choose a direction for the tile between each four cells, but for a border of `reach` tiles.

    It sums the structure tensor of the deck's outline, in whole numbers. Far from any water, a deck runs
    along the land.
    """
    water, land = (_summed(_tensor(decks, others), reach) for others in (wet, dry))
    straight, slanted, _ = np.where(water[2] > 0, 2 * water - land, 2 * land)
    diagonal = np.where(slanted > 0, SOUTH_EAST, SOUTH_WEST)
    # A straight deck suits any outline, so a doubtful one is straight.
    is_diagonal = 2 * np.abs(slanted) > 3 * np.abs(straight) + 4 * reach
    exact, rough = np.where(straight < 0, SOUTH, EAST), np.where(straight < 0, ROUGHLY_SOUTH, ROUGHLY_EAST)
    return np.where(is_diagonal, diagonal, np.where(np.abs(water[1]) > 2, rough, exact)).astype(np.intp)


def _tensor(decks: Mask, others: Mask) -> Array:
    """Say for each tile how far the edge between two sets of cells runs east, runs south-east, and exists."""
    on, off = (
        [cells[:-1, :-1], cells[:-1, 1:], cells[1:, :-1], cells[1:, 1:]]
        for cells in (decks.astype(np.int32), others.astype(np.int32))
    )
    # Each corner pulls from the deck towards the others, and not at all in a tile that lacks either.
    ons, offs = sum(on), sum(off)
    a, b, c, d = (other * ons - deck * offs for deck, other in zip(on, off, strict=True))
    x, y = np.sign(b + d - a - c), np.sign(c + d - a - b)
    # A deck that crosses the tile from corner to corner has no slope, but two edges.
    crossing = ((x == 0) & (y == 0)) * np.sign(b + c - a - d)
    return np.array([2 * (y * y - x * x), 2 * (crossing - x * y), ons * offs], np.int32)


def _summed(values: Array, reach: int) -> Array:
    """Sum each square that has `reach` values to each side of its middle, on the last two axes."""
    for _ in range(2):
        length = values.shape[1] - 2 * reach
        shifted = (values[:, step : step + length] for step in range(1, 2 * reach + 1))
        values = sum(shifted, values[:, :length]).swapaxes(1, 2)
    return values
