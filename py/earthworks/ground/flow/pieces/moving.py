"""Moves the pieces of a patch down, with their scorch, their cargo and, outdoors, their back wall.

It runs on every tick of a fall, so it copies pixels a word at a time.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Indices, Mask, looked_up, repeat_in_squares
from earthworks.core.rect import NOWHERE, Rect
from earthworks.ground.flow.pieces.bodies import Bodies
from earthworks.ground.flow.pieces.crushing import heap_rubble
from earthworks.ground.flow.pieces.patch import Patch, codes_in, words
from earthworks.ground.flow.pieces.runs import Runs, totals
from earthworks.ground.squares import (
    FIRST_POWDER,
    FLOW_IS_LIQUID,
    FLUID_BITS,
    FOUR_BYTES,
    IS_LIQUID,
    IS_POWDER,
    SIDE,
    reduce_squares,
    square_words,
)

_ROOM_SOUGHT = 96
"""How far from a patch a liquid is followed in search of air, in squares."""


class Move(NamedTuple):
    """What a move did, besides changing its patch."""

    layers: list[str]
    """Those that it changed."""
    rubble: Rect
    swept: Mask | None
    """The squares that the pieces passed through, if anything may have been in their way."""
    powders: Bytes | None
    """The codes of the squares of powder that they pressed into, and which must find another place."""


def move(patch: Patch, bodies: Bodies, drops: Indices, gears: Indices, walled: Mask) -> Move | None:
    """Lower each piece by its drop and give it a gear. Those that are `walled` take their back wall along.

    Return None, with the patch spoiled, if there is no room for what they displace.
    """
    load, load_drops = bodies.load, drops[bodies.load_pieces]
    masks = list(_masks(patch, load, load_drops))
    layers = ["cells", "flow"]
    if (drops * walled).any():
        layers.append("wall")
        runs, pieces = bodies.hulls(walled)
        _carry(patch.wall, list(_masks(patch, runs, drops[pieces])))
    if patch.has_scorch:
        layers.append("scorch")
        _carry(patch.scorch, masks)
    if bodies.laden.any() and bodies.carried_liquids.any():
        _carry_liquids(patch, bodies.carried_liquids, drops)
    patch.mark(bodies.runs.lowered(drops[bodies.pieces]), gears[bodies.pieces])

    cells, lowered = words(patch.cells), _lift(patch.cells, masks)
    rubble, powders = NOWHERE, None
    if (load_drops > bodies.load_gaps).any():
        powders = _clear_powders(patch, lowered.view(np.uint8))
        overlap = (patch.cells != 0) & (lowered.view(np.uint8) != 0)
        crushed = lowered.view(np.uint8) * overlap
        cells |= lowered ^ words(crushed)
        patch.flow[overlap] &= FLUID_BITS
        patch.scorch[overlap] = 0
        if (heaps := heap_rubble(patch, crushed) if overlap.any() else NOWHERE) is None:
            return None
        rubble = heaps
    else:
        cells |= lowered
    if not (patch.has_liquid or powders is not None):
        return Move(layers, rubble, None, None)
    swept = np.zeros(patch.shape, np.uint8)
    for runs in (load, load.lowered(load_drops)):
        swept |= runs.paint(patch.shape)
    swept_squares = reduce_squares(np.maximum, swept) != 0
    return Move(layers, rubble, swept_squares, powders) if _has_room(patch, swept_squares, powders) else None


def _masks(patch: Patch, runs: Runs, drops: Indices) -> Iterator[tuple[int, Array]]:
    """Yield each distance that some runs drop, with the words of their mask."""
    for drop in sorted(set(drops.tolist()) - {0}):
        yield drop, words(runs[drops == drop].paint(patch.shape))


def _lift(layer: Bytes, masks: list[tuple[int, Array]]) -> Array:
    """Take the masked pixels out of a layer, and return them as words, each lowered by its drop."""
    source = words(layer)
    lowered = np.zeros_like(source)
    for drop, mask in masks:
        taken = source & mask
        source ^= taken
        lowered[drop:] |= taken[:-drop]
    return lowered


def _carry(layer: Bytes, masks: list[tuple[int, Array]]) -> None:
    """Lower the masked pixels of a layer onto whatever is there, and leave 0 behind."""
    lowered, target = _lift(layer, masks), words(layer)
    for drop, mask in masks:
        target[drop:] &= ~mask[:-drop]
    target |= lowered


def _carry_liquids(patch: Patch, owners: Indices, drops: Indices) -> None:
    """Lower the liquids in hollows. Whatever was in their way takes the squares that they leave."""
    squares = square_words(patch.flow)
    for piece in sorted(set(owners[owners != 0].tolist())):
        if drop := int(drops[piece - 1]) // SIDE:
            before = owners == piece
            after = np.roll(before, drop, axis=0)
            fluids = patch.flow[::SIDE, ::SIDE] & np.uint8(FLUID_BITS)
            moved = np.where(after, np.roll(fluids, drop, axis=0), fluids)
            moved.T[(before & ~after).T] = fluids.T[(after & ~before).T]
            rows, columns = (before | after).nonzero()
            squares[rows, :, columns] = moved[rows, columns, None].astype(np.uint32) * FOUR_BYTES


def _clear_powders(patch: Patch, lowered: Bytes) -> Bytes | None:
    """Empty the squares of powder that some cells are about to enter, and return their codes."""
    entered = (reduce_squares(np.maximum, lowered) != 0) & (patch.cells[::SIDE, ::SIDE] != 0)
    entered &= looked_up(IS_POWDER, patch.codes)
    if not entered.any():
        return None
    patch.cells[repeat_in_squares(entered, SIDE)] = 0
    codes: Bytes = patch.codes * entered
    return codes


def _has_room(patch: Patch, swept: Mask, powders: Bytes | None) -> bool:
    """Return whether what the pieces displace can reach enough air, through liquids and past the pieces."""
    closed = reduce_squares(np.maximum, patch.cells) != 0
    fluids = patch.flow[::SIDE, ::SIDE] & np.uint8(FLUID_BITS)
    displaced = closed & looked_up(FLOW_IS_LIQUID, fluids)
    if powders is not None:
        displaced |= powders != 0
    if not displaced.any():
        return True
    passable, air = ~closed | swept, ~closed & (fluids == 0)
    if _fits(displaced, passable, air, np.zeros_like(air)):
        return True
    around = patch.squares.grown(_ROOM_SOUGHT)
    codes, inside = codes_in(patch.grid, around), patch.squares.within(around)
    grids = np.zeros_like(codes, np.bool_), codes < FIRST_POWDER, codes == 0, looked_up(IS_LIQUID, codes)
    for grid, part in zip(grids, (displaced, passable, air), strict=False):
        grid[inside] = part
    grids[-1][1:-1, 1:-1] = False
    return _fits(*grids)


def _fits(displaced: Mask, passable: Mask, air: Mask, outlets: Mask) -> bool:
    """Return whether each connected part of `passable` has an outlet, or air for what is displaced in it."""
    ways = Runs.of(passable)
    labels = ways.label()

    def count(squares: Mask) -> Indices:
        runs = Runs.of(squares)
        return totals(labels[ways.holding(runs)], runs.lengths, len(ways))

    return bool(((count(displaced) <= count(air)) | (count(outlets) > 0)).all())
