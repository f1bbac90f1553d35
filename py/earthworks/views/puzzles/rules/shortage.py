"""Whether enough water is left, and high enough, for an attempt still to be won."""

from typing import Literal

import numpy as np

from earthworks.core.arrays import Array, Bytes, Mask, looked_up
from earthworks.core.components import connected_to
from earthworks.core.rect import Rect
from earthworks.ground.catalogue import AIR, MATERIALS, REACTIONS
from earthworks.ground.edit.pouring import squares_in
from earthworks.ground.model import Ground
from earthworks.ground.squares import CODES, SIDE, codes_where, pixels_of, reduce_squares, whole_squares
from earthworks.views.puzzles.rules.attempt import Attempt
from earthworks.views.puzzles.rules.codes import HARD, WATERS
from earthworks.views.puzzles.rules.strokes import RADII

Shortage = Literal["gone", "sealed", "low"]
"""Too little water is left at all, or has a way to a seedling, or lies high enough to take that way."""

_TO_WATER = [each for each in REACTIONS if each.becomes != AIR and MATERIALS[each.becomes].waters]
GIVES_WATER = WATERS | codes_where(lambda found: any(each.material == found.name for each in _TO_WATER))
ENDLESS = codes_where(
    lambda found: any(each.material == AIR and found.name in each.touching for each in _TO_WATER)
)
_UNBREAKABLE = codes_where(lambda material: material.name == "rock")
_LIFTERS = {
    name
    for name, found in MATERIALS.items()
    if not found.waters and (found.state != "solid" or ENDLESS[CODES[name]])
}
"""What can raise water, by boiling it, by taking its place or by adding to it."""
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
    names = _possible_materials(codes)
    sources = {each.material for each in _TO_WATER if not each.touching or names.intersection(each.touching)}
    supply = looked_up(WATERS | codes_where(lambda found: found.name in sources), codes).astype(np.int32)
    needs = [
        (seedling, seedling.thirst - drunk)
        for seedling, drunk in zip(puzzle.seedlings, attempt.tally.drunk, strict=True)
        if drunk < seedling.thirst
    ]
    total = sum(need for _, need in needs)
    supply[looked_up(ENDLESS, codes)] = total
    if int(supply.sum(dtype=np.int64)) < total:
        return "gone"
    roots = [(_placed(*squares_in(ground, seedling.roots), squares), need) for seedling, need in needs]
    passable = ~looked_up(_lasting(names), codes) | (supply != 0)
    lifts = puzzle.lifts_water and bool(attempt.earth_left or names & _LIFTERS)
    if not _blockage(supply, passable, roots, lifts=lifts):
        return None
    # The rest is slow, so it waits until it matters.
    loose = _loose_solids(ground, squares, codes)
    if puzzle.lifts_water and not lifts:
        by_falling_earth = not (
            puzzle.earth or _possible_materials(puzzle.ground.squares(squares)) & _LIFTERS
        )
        lifts = by_falling_earth or bool(loose.any())
    return _blockage(supply, passable | loose, roots, lifts=lifts)


def _blockage(
    supply: Array, passable: Mask, roots: list[tuple[Mask, int]], *, lifts: bool
) -> Shortage | None:
    """Tell what keeps some roots from the water that each needs, if anything does."""
    for places, need in roots:
        if int(supply[connected_to(passable, places)].sum(dtype=np.int64)) < need:
            return "sealed"
        if not (lifts or _runs_down(supply, passable, places, need)):
            return "low"
    return None


def _possible_materials(codes: Bytes) -> set[str]:
    """Name the materials in some squares, and all that their reactions could make."""
    present = codes.tobytes()
    names = {name for name, code in CODES.items() if code in present} | {AIR}
    while True:
        able = (each for each in REACTIONS if each.material in names)
        able = (each for each in able if not each.touching or names.intersection(each.touching))
        made = {name for each in able for name in (each.becomes, each.other_becomes) if name}
        if made <= names:
            return names
        names |= made


def _loose_solids(ground: Ground, squares: Rect, codes: Bytes) -> Mask:
    """Mask the squares of hard solids that only earth joins to rock, so that digging could drop them."""
    loose: Mask = looked_up(HARD & ~_UNBREAKABLE, codes)
    if near := Rect.of(loose):
        near = near.grown(1) & Rect(0, 0, squares.width, squares.height)
        pixels = looked_up(ground.cell_codes, ground.cells[pixels_of(near.moved(*squares[:2])).slices])
        held = connected_to(looked_up(HARD, pixels), looked_up(_UNBREAKABLE, pixels))
        loose[near.slices] &= reduce_squares(np.maximum, held.view(np.uint8)) == 0
    return loose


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


def _lasting(names: set[str]) -> Mask:
    """Mask the codes of the hard solids that none of some materials can remove."""
    lasting = HARD.copy()
    for reaction in REACTIONS:
        if not names.intersection(reaction.touching):
            continue
        if reaction.blast and reaction.material in names:
            return _UNBREAKABLE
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
