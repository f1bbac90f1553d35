"""Whether enough water is left, and high enough, for an attempt still to be won."""

from typing import Literal

import numpy as np

from earthworks.core.arrays import Array, Bytes, Mask, looked_up
from earthworks.core.components import connected_to
from earthworks.core.rect import Rect
from earthworks.ground.catalogue import AIR, MATERIALS, REACTIONS
from earthworks.ground.edit.pouring import squares_in
from earthworks.ground.squares import CODES, SIDE, whole_squares
from earthworks.views.puzzles.rules.attempt import Attempt
from earthworks.views.puzzles.rules.codes import WATERS, codes_where
from earthworks.views.puzzles.rules.strokes import RADII

Shortage = Literal["gone", "sealed", "low"]
"""Too little water is left at all, or has a way to a seedling, or lies high enough to take that way."""

_TO_WATER = [each for each in REACTIONS if each.becomes != AIR and MATERIALS[each.becomes].waters]
GIVES_WATER = WATERS | codes_where(lambda found: any(each.material == found.name for each in _TO_WATER))
ENDLESS = codes_where(
    lambda found: any(each.material == AIR and found.name in each.touching for each in _TO_WATER)
)
_HARD = codes_where(lambda material: material.state == "solid" and not material.soft)
_BANDS = 12
"""Water is sorted by its height into this many bands, each of which takes one flood fill."""


def shortage(attempt: Attempt) -> Shortage | None:
    """Tell why an attempt cannot be won, if that is so. In doubt it says nothing."""
    puzzle, ground = attempt.puzzle, attempt.ground
    squares = puzzle.area.divided(SIDE) & whole_squares(ground.bounds)
    if attempt.decided or not squares or ground.water_level:
        return None
    squares = _with_water_around(attempt, squares)
    codes = attempt.flow.codes_in(squares)
    supply = looked_up(GIVES_WATER, codes).astype(np.int32)
    needs = [
        (seedling, seedling.thirst - drunk)
        for seedling, drunk in zip(puzzle.seedlings, attempt.tally.drunk, strict=True)
        if drunk < seedling.thirst
    ]
    total = sum(need for _, need in needs)
    supply[looked_up(ENDLESS, codes)] = total
    if np.count_nonzero(supply) and int(supply.sum(dtype=np.int64)) >= total:
        passable = ~looked_up(_lasting(codes), codes) | (supply != 0)
    else:
        return "gone" if needs else None
    for seedling, need in needs:
        roots = _placed(*squares_in(ground, seedling.roots), squares)
        if int(supply[connected_to(passable, roots)].sum(dtype=np.int64)) < need:
            return "sealed"
        if not puzzle.lifts_water and not _runs_down(supply, passable, roots, need):
            return "low"
    return None


def _with_water_around(attempt: Attempt, squares: Rect) -> Rect:
    """Grow the squares of the area until they hold all of any water that the brush can let in."""
    bounds, margin = whole_squares(attempt.ground.bounds), -(-RADII["dig"] // SIDE)
    while True:
        around = squares.grown(margin) & bounds
        outside = looked_up(GIVES_WATER, attempt.flow.codes_in(around))
        outside[squares.within(around)] = False
        if not outside.any():
            return squares
        squares, margin = squares | Rect.of(outside).moved(around.left, around.top), 2 * margin


def _lasting(codes: Bytes) -> Mask:
    """Mask the codes of the hard solids that nothing among some squares can remove."""
    present = codes.tobytes()
    names = {name for name, code in CODES.items() if code in present}
    lasting = _HARD.copy()
    for reaction in REACTIONS:
        if not names.intersection(reaction.touching):
            continue
        if reaction.blast and reaction.material in names:
            return codes_where(lambda material: material.name == "rock")
        lasting[CODES[reaction.material]] = False
        if reaction.other_becomes and reaction.material in names:
            lasting[[CODES[name] for name in reaction.touching]] = False
    return lasting


def _runs_down(supply: Array, passable: Mask, roots: Mask, need: int) -> bool:
    """Return whether enough water has a way to some roots that never climbs above where that water lies."""
    top, bottom = Rect.of(supply != 0).top, Rect.of(roots).bottom
    height, total = max(-((top - bottom) // _BANDS), 1), 0
    for row in range(top, bottom, height):
        band = slice(min(height, bottom - row))
        if supply[row:][band].any():
            reached = connected_to(passable[row:], roots[row:])
            total += int(supply[row:][band][reached[band]].sum(dtype=np.int64))
            if total >= need:
                return True
    return False


def _placed(rect: Rect, mask: Mask, outer: Rect) -> Mask:
    """Move a mask of one rectangle into a mask of another."""
    placed = np.zeros((outer.height, outer.width), np.bool_)
    if shared := rect & outer:
        placed[shared.within(outer)] = mask[shared.within(rect)]
    return placed
