"""One tick of the pieces in one area: how far each falls, and what happens when it is stopped."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Bytes, Indices, Mask, indices
from earthworks.core.rect import Point, Rect, bounding
from earthworks.ground.catalogue import Material
from earthworks.ground.flow.pieces.bodies import SIGHT, Bodies
from earthworks.ground.flow.pieces.crushing import SPREAD, broken_end, crushing_depth
from earthworks.ground.flow.pieces.marks import FREED, RESTING, SPEEDS
from earthworks.ground.flow.pieces.moving import Move, move
from earthworks.ground.flow.pieces.patch import Change, Patch
from earthworks.ground.flow.pieces.runs import STRIDE
from earthworks.ground.flow.pieces.walls import walled_pieces
from earthworks.ground.squares import FLUID_BITS, MATERIAL_OF, SIDE

_TICKS_A_GEAR = 6
_SINKING, _CRUSHING, _TOPPED, _FASTEST = 3, 4, 5, len(SPEEDS) - 1
"""Gears: the highest in a liquid, the lowest that crushes, and the highest that a powder keeps up with."""
_LEAST_CRUSHING = 600
"""A piece of fewer pixels is too light to crush anything."""
_LARGE_SIZES = np.array([50_000, 250_000], np.intp)
"""From each of these sizes on, a piece moves half as often and twice as far, to leave time for painting."""
_MOST_POINTS, _MOST_LANDINGS = 14, 4
_BLOCK = 64
_NEAR_CONTACT = 10


class Landing(NamedTuple):
    """A piece that has hit the ground or a liquid."""

    points: list[Point]
    """Some places along the contact, from one end to the other."""
    size: int
    """How many pixels the piece has."""
    speed: int
    """In pixels a tick."""
    cells: Bytes
    """The piece's material at each of the points."""
    liquid: Material | None = None


@dataclass
class Outcome:
    """What a tick did in an area. Rectangles are in the world."""

    changes: list[Change] = field(default_factory=list)
    falling: list[Rect] = field(default_factory=list)
    resting: list[Rect] = field(default_factory=list)
    """Together these two bound every pixel that is still marked."""
    fixed: list[Rect] = field(default_factory=list)
    """Where pieces have joined the fixed ground."""
    landings: list[Landing] = field(default_factory=list)
    opened: list[Rect] = field(default_factory=list)
    """The pieces that have landed outdoors, around which the back wall may stand in the open."""
    move: Move | None = None
    period: int = 1
    """Unless they are disturbed, the pieces do nothing until the next tick that is a multiple of this."""


def reach_of(pieces: Rect) -> Rect:
    """Return the pixels that one tick of the pieces in a rectangle may read or write."""
    left, top, right, bottom = pieces.grown(SPREAD)
    return Rect(left, top, right, bottom + SIGHT)


def fall(patch: Patch, prop: Rect) -> Outcome:
    """Play a tick in a patch. A piece that is just free waits while `prop` is under it."""
    bodies, outcome = Bodies(patch), Outcome()
    drops, gears, stopped = _plan(bodies, prop.moved(-patch.area.left, -patch.area.top))
    walled, outcome.period = walled_pieces(bodies), int(_periods(bodies).min())

    hits = stopped & (bodies.gears > FREED) | bodies.wet & (bodies.gears > _SINKING) & (gears < bodies.gears)
    planned, crushing, ends = drops, drops.copy(), []
    for piece in sorted(hits.nonzero()[0].tolist(), key=lambda piece: -bodies.sizes[piece]):
        if len(outcome.landings) < _MOST_LANDINGS:
            outcome.landings.append(_landing(bodies, piece, in_liquid=not stopped[piece]))
        if stopped[piece] and bodies.sizes[piece] >= _LEAST_CRUSHING:
            runs = bodies.runs[bodies.pieces == piece]
            if (end := broken_end(patch, runs, bodies.gaps(runs))) is not None:
                ends.append(end)
                gears[piece] = FREED
            elif bodies.gears[piece] >= _CRUSHING:
                crushing[piece] = _crushing_drop(bodies, piece)

    # Rubble needs room too, so a piece may have to crush less than it would.
    for attempt in (crushing, drops + (crushing - drops) * 2 // 3, drops) if hits.any() else (drops,):
        if not (drops := bodies.limited(attempt)).any():
            break
        if moved := move(patch, bodies, drops, gears, walled):
            outcome.move = moved
            break
        patch = patch.again()
    else:
        # A liquid that has nowhere to go holds the pieces up.
        drops, gears, stopped = drops * 0, np.minimum(gears, RESTING), np.ones_like(stopped)
    if not outcome.move:
        patch.mark(bodies.runs, gears[bodies.pieces])
    for end in ends:
        patch.flow[end] &= FLUID_BITS
        outcome.fixed.append(Rect.of(end).moved(*patch.area[:2]))
    if (crushing != planned).any() or ends:
        outcome.period = 1  # rubble, or what is left of a broken piece, may be small
    _note_changes(patch, bodies, drops, gears, stopped, outcome)
    landed = (walled & stopped & (bodies.gears > RESTING)).nonzero()[0]
    outcome.opened = [bodies.bounds[piece].moved(0, int(drops[piece])) for piece in landed.tolist()]
    return outcome


def _plan(bodies: Bodies, prop: Rect) -> tuple[Indices, Indices, Mask]:
    """Return for each piece how far it drops, its next gear, and whether it has been stopped."""
    before, tick = bodies.gears, bodies.patch.ground.clock.tick
    room = bodies.limited(bodies.least(bodies.load_pieces, bodies.load_gaps))
    waiting, periods = _propped(bodies, prop) & (before <= FREED), _periods(bodies)
    gears = np.maximum(before, FREED) + ((before >= FREED) & ~waiting & (tick % _TICKS_A_GEAR < periods))
    if gears.max() > _TOPPED:
        gears = np.minimum(gears, np.where(bodies.topped, _TOPPED, _FASTEST))
    gears = np.where(bodies.wet & (gears > _SINKING), np.maximum(before - periods, _SINKING), gears).astype(
        np.intp
    )
    # Moving by whole squares, a piece leaves exactly as many of them as it enters.
    speeds, steps = SPEEDS[gears], np.where(bodies.laden | bodies.wet, SIDE, 1)
    due = np.where(before == RESTING, 1, (tick + periods) * speeds // steps - tick * speeds // steps)
    turn = tick % periods == 0
    drops = bodies.limited(np.minimum(due * steps * (turn & ~waiting), room).astype(np.intp))
    stopped: Mask = turn & (room == 0)
    if stopped.any():
        gears[stopped] = RESTING
        gears[stopped & (before == RESTING) & bodies.touching] = 0
    return drops, np.where(turn, gears, before), stopped


def _periods(bodies: Bodies) -> Indices:
    """Return for each piece the number of ticks from one of its turns to the next."""
    periods: Indices = 1 << _LARGE_SIZES.searchsorted(bodies.sizes, "right")
    return periods


def _propped(bodies: Bodies, prop: Rect) -> Mask:
    """Mask the pieces whose underside lies in a rectangle of the patch."""
    if not prop:
        return np.zeros(bodies.count, np.bool_)
    runs = bodies.runs
    inside = (runs.columns >= prop.left) & (runs.columns < prop.right)
    return bodies.total(inside & (runs.bottoms >= prop.top) & (runs.bottoms < prop.bottom)) > 0


def _landing(bodies: Bodies, piece: int, *, in_liquid: bool) -> Landing:
    runs, patch, own = bodies.runs, bodies.patch, bodies.pieces == piece
    near = own & (bodies.liquids != 0 if in_liquid else bodies.gaps(runs) < _NEAR_CONTACT)
    contact = (near if near.any() else own).nonzero()[0]
    gaps = min(_MOST_POINTS - 1, 1 + len(contact) // 30)
    some = runs[contact[indices(0, gaps + 1) * (len(contact) - 1) // gaps]]
    places = zip(
        (some.columns + patch.area.left).tolist(), (some.bottoms + patch.area.top).tolist(), strict=True
    )
    return Landing(
        list(places),
        int(bodies.sizes[piece]),
        int(SPEEDS[bodies.gears[piece]]),
        patch.cells[some.bottoms - 1, some.columns],
        MATERIAL_OF[int(bodies.liquids[contact[0]])] if in_liquid else None,
    )


def _crushing_drop(bodies: Bodies, piece: int) -> int:
    """Work out how far a piece sinks as it lands. Neither the floor nor its cargo gives way."""
    runs, cargo = bodies.runs[bodies.pieces == piece], bodies.cargo[bodies.cargo_pieces == piece]
    depth = min(crushing_depth(runs, bodies.gaps(runs)), bodies.patch.floor - int(runs.bottoms.max()))
    return min(depth, int(bodies.gaps(cargo).min())) if len(cargo) else depth


def _note_changes(
    patch: Patch, bodies: Bodies, drops: Indices, gears: Indices, stopped: Mask, outcome: Outcome
) -> None:
    """Note what must be written back into the Ground, and where the marks are now.

    Pieces that begin in one block go together, whatever else shares their patch.
    """
    firsts, (left, top) = bodies.runs[bodies.firsts], patch.area[:2]
    blocks = ((firsts.columns + left) // _BLOCK * STRIDE + (firsts.tops + top) // _BLOCK).tolist()
    fallen, geared, shifted = drops.tolist(), gears.tolist(), (gears != bodies.gears).tolist()
    still = (stopped & (bodies.gears == RESTING)).tolist()
    groups: dict[int, list[int]] = {block: [] for block in set(blocks)}
    for piece, block in enumerate(blocks):
        groups[block].append(piece)
    for pieces in groups.values():
        end = bounding(bodies.bounds[piece].moved(0, fallen[piece]) for piece in pieces)
        if outcome.move and any(fallen[piece] for piece in pieces):
            # Cargo and displaced powder fill whole squares, which may stick out.
            swept = end | bounding(bodies.bounds[piece] for piece in pieces)
            outcome.changes.append(Change(swept.divided(SIDE).scaled(SIDE), outcome.move.layers, patch))
        elif any(shifted[piece] for piece in pieces):
            outcome.changes.append(Change(end, ["flow"], patch))
        if not all(geared[piece] for piece in pieces):
            outcome.fixed.append(end)
        if any(geared[piece] for piece in pieces):
            (outcome.resting if all(still[piece] for piece in pieces) else outcome.falling).append(end)
    if outcome.move and (rubble := outcome.move.rubble.moved(left, top)):
        outcome.changes.append(Change(rubble, ["cells", "flow"], patch))
        outcome.falling.append(rubble)
