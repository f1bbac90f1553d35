"""How gases, liquids and powders move in one tick. Every move swaps two squares, so amounts are exact.

A diagonal move needs the square beside it to be free too, so nothing slips between two corners.
"""

from earthworks.ground.catalogue import AIR, REACTIONS
from earthworks.ground.flow.bitboards import Layout, fill_sideways, fill_up, shifted, without
from earthworks.ground.squares import CODES, FIRST_POWDER, MATERIAL_OF

Boards = list[int]
"""A bitboard for each code. The first is the air."""

SLOW_TICKS = 4
"""The ticks between the dearest moves and reactions. Every viscosity divides it."""
CREEP_DOUBLINGS = 6
"""A film finds an edge up to 63 squares away."""

_SLIDE_REACH = 4
"""In pairs of columns, so that a part of a bitboard keeps its even columns."""
LIGHTER = {
    code: [0, *(other for other in range(1, FIRST_POWDER) if MATERIAL_OF[other].density < material.density)]
    for code, material in MATERIAL_OF.items()
}
"""The codes that each material sinks through."""


_DRAINS = {
    code: [
        CODES[name]
        for reaction in REACTIONS
        if (reaction.material, reaction.becomes, reaction.other_becomes) == (material.name, AIR, "")
        for name in reaction.touching
    ]
    for code, material in MATERIAL_OF.items()
}
"""The codes that swallow each material."""


def union(boards: Boards, codes: list[int]) -> int:
    """Return the squares that hold any of some codes."""
    found = 0
    for code in codes:
        if board := boards[code]:
            found = found | board if found else board
    return found


def sink(boards: Boards, code: int, held: int = 0) -> int:
    """Let a liquid or a powder fall by a square through anything lighter, and return where it entered."""
    entered = 0
    for other in LIGHTER[code]:
        if boards[other] and (bottoms := fall(boards, code, other, 0 if other else held)):
            entered = entered | bottoms if entered else bottoms
    return entered


def fall(boards: Boards, code: int, other: int, held: int = 0) -> int:
    """Drop each run that stands on `other` by one square, and return the squares that it entered.

    A `held` square stays, with all above it. Adding a run's bottom bit carries into the bit above its top.
    """
    board = without(boards[code], held) if held else boards[code]
    if not (entered := board >> 1 & boards[other]):
        return 0
    swap(boards, code, other, without(board + (entered << 1), board) >> 1 | entered)
    return entered


def spread(layout: Layout, boards: Boards, code: int, tick: int) -> int:
    """Let whatever has landed slide downhill, and return the squares that had landed.

    An operation costs by the length of its integers, so a narrow heap is cut out and moved alone.
    """
    if MATERIAL_OF[code].state == "liquid":
        return _spread(layout, boards, code, tick)
    board, pair = boards[code], 2 * layout.stride
    start = max((board ^ board - 1).bit_length() // pair - _SLIDE_REACH, 0) * pair
    length = board.bit_length() + _SLIDE_REACH * pair - start
    if 2 * length > layout.size:
        return _spread(layout, boards, code, tick)
    mask, codes, part = (1 << length) - 1, (code, *LIGHTER[code]), [0] * len(boards)
    for each in codes:
        part[each] = boards[each] >> start & mask
    before = part.copy()
    landed = _spread(layout, part, code, tick)
    for each in codes:
        if part[each] is not before[each]:
            boards[each] ^= (part[each] ^ before[each]) << start
    return landed << start


def _spread(layout: Layout, boards: Boards, code: int, tick: int) -> int:
    material, lighter = MATERIAL_OF[code], [other for other in LIGHTER[code] if boards[other]]
    shift = layout.stride if tick // material.viscosity & 1 else -layout.stride
    for _ in range(1 if material.state == "liquid" else min(material.speed, 2)):
        before = boards[code]
        resting = landed = before ^ falling(before, union(boards, lighter))
        for side in (shift, -shift):
            resting = resting and _slide(layout, boards, code, lighter, resting, side)
        if boards[code] is before:
            break
    if resting and material.state == "liquid" and tick % SLOW_TICKS == 0:
        _creep(layout, boards, code, resting)
    return landed


def falling(board: int, free: int) -> int:
    """Return the squares of a bitboard whose run has a free square under it."""
    bottoms = board & free << 1
    return fill_up(board, bottoms) if bottoms else 0


def rise(layout: Layout, boards: Boards, code: int, tick: int) -> None:
    """Let a gas rise and wander. Each square moves by chance, so that a cloud billows."""
    seed = tick << 8 | code << 3
    for move in range(MATERIAL_OF[code].speed):
        movers = boards[code] & boards[0] >> 1
        movers ^= layout.pick(movers, 8, seed + move + 4)
        swap(boards, code, 0, movers | movers << 1)
    if MATERIAL_OF[code].speed:
        shift = layout.stride if tick & 1 else -layout.stride
        movers = layout.pick(boards[code] & shifted(boards[0], -shift), 2, seed)
        swap(boards, code, 0, movers | shifted(movers, shift))


def _slide(layout: Layout, boards: Boards, code: int, lighter: list[int], resting: int, shift: int) -> int:
    """Slide resting squares down to one side, and return those that are still resting."""
    material, free = MATERIAL_OF[code], union(boards, lighter)
    if not (beside := shifted(resting, shift) & free):
        return resting
    steps = [(beside, shift)]
    if material.state == "powder" and material.angle < 45:
        # Two across on every other row makes a slope of two in three.
        further = shifted(without(beside, free << 1) & layout.even_rows, shift) & free
        steps.append((further, 2 * shift))
    elif material.state == "powder" and material.angle > 45:
        # Two down in every other column makes a slope of three in two.
        steps = [(beside & (layout.even_columns | free << 2), shift)]
    for over, across in steps:
        for other in lighter:
            if targets := over >> 1 & boards[other]:
                movers = shifted(targets << 1, -across)
                swap(boards, code, other, movers | targets)
                resting ^= movers
    return resting


def _creep(layout: Layout, boards: Boards, code: int, resting: int) -> None:
    """Move films and drops along a level floor to an edge, so that none is left on a gentle slope."""
    stride, board = layout.stride, boards[code]
    film = without(resting, board << 1) & boards[0] >> 1
    if not film & (boards[0] << stride | boards[0] >> stride):
        return
    drains = union(boards, _DRAINS[code])
    edges = boards[0] & (boards[0] << 1 | (drains and layout.around(drains)))
    floor = boards[0] ^ edges | film
    left = film & fill_sideways(floor, edges, stride, CREEP_DOUBLINGS)
    right = film & fill_sideways(floor, edges, -stride, CREEP_DOUBLINGS)
    if left or right:
        # Between two edges it must keep to one, or it would go to and fro.
        left = without(left, right & layout.even_rows)
        right = without(right, left)
        if clash := left >> stride & right << stride:
            right = without(right, fill_sideways(right, clash, -stride, CREEP_DOUBLINGS))
        swap(boards, code, 0, (left | right) ^ (left >> stride | right << stride))


def swap(boards: Boards, code: int, other: int, squares: int) -> None:
    """Exchange two codes in some squares, each of which holds one of them."""
    if squares:
        boards[code] ^= squares
        boards[other] ^= squares
