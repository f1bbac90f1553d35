"""Finds which way a bridge runs: along its road, or else along the water and towards the land."""

import numpy as np

from earthworks.core.arrays import Array, Indices, Mask

EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, ROUGHLY_EAST, ROUGHLY_SOUTH = range(6)
"""The last two are for a deck that steps aside on its way."""
REACH = 3
"""How many tiles to each side have a say in a tile's direction."""


def directions(decks: Mask, ways: Mask, wet: Mask, dry: Mask, reach: int = REACH) -> Indices:
    """Choose a direction for the tile between each four cells, but for a border of `reach` tiles.

    It sums the structure tensor of the deck's outline, in whole numbers. Far from any water, a deck runs
    along the land. `ways` are the dry cells that a deck joins.
    """
    water, land = (_summed(_tensor(decks, others), reach) for others in (wet, dry))
    # A deck and its road make one strip, whose sides are true however the banks slant.
    beside = _touching(decks) & _touching(wet | ways)
    sides = _summed(_tensor(decks | ways, wet | dry & ~ways) * beside, reach)
    ends = _summed(_tensor(decks, ways), reach)
    is_long = np.abs(sides[0]) + np.abs(sides[1]) > 4 * reach + 4
    by_strip, by_banks = (ends[2] > 0) | is_long, np.where(water[2] > 0, 2 * water - land, 2 * land)
    straight, slanted, _ = np.where(by_strip, 3 * sides - ends, by_banks)
    steps_aside = np.abs(np.where(by_strip, sides[1], water[1])) > 2
    diagonal = np.where(slanted > 0, SOUTH_EAST, SOUTH_WEST)
    # A straight deck suits any outline, so a doubtful one is straight.
    is_diagonal = 2 * np.abs(slanted) > 3 * np.abs(straight) + 4 * reach
    exact, rough = np.where(straight < 0, SOUTH, EAST), np.where(straight < 0, ROUGHLY_SOUTH, ROUGHLY_EAST)
    return np.where(is_diagonal, diagonal, np.where(steps_aside, rough, exact)).astype(np.intp)


def _touching(cells: Mask) -> Mask:
    """Mask the tiles that have one of some cells at a corner."""
    return cells[:-1, :-1] | cells[:-1, 1:] | cells[1:, :-1] | cells[1:, 1:]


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
