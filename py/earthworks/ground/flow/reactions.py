"""Runs the table of reactions on a region's bitboards."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from earthworks.ground.catalogue import REACTIONS, Reaction
from earthworks.ground.flow.bitboards import Layout, shifted, without
from earthworks.ground.flow.moves import SLOW_TICKS, Boards, union
from earthworks.ground.squares import CODES, FIRST_POWDER, FIRST_SOLID


class _Rule(NamedTuple):
    """A reaction in codes."""

    reaction: Reaction
    material: int
    becomes: int
    touching: list[int]
    unless: list[int]
    other_becomes: int | None
    changes_cells: bool
    slow: bool
    """Whether it waits for every `SLOW_TICKS`th tick, because it changes a solid, which costs a repaint."""


def _rule(reaction: Reaction) -> _Rule:
    material, becomes = CODES[reaction.material], CODES[reaction.becomes]
    touching = [CODES[name] for name in reaction.touching]
    other = CODES[reaction.other_becomes] if reaction.other_becomes else None
    highest = max(material, becomes, *([] if other is None else [other, *touching]))
    slow = highest >= FIRST_SOLID or reaction.blast > 0
    return _Rule(
        reaction,
        material,
        becomes,
        touching,
        [CODES[name] for name in reaction.unless],
        other,
        slow or highest >= FIRST_POWDER,
        slow,
    )


_ROCK = CODES["rock"]
_RULES = [_rule(reaction) for reaction in REACTIONS]
SOURCES = sorted(
    {code for rule in _RULES if not rule.material for code in rule.touching if code >= FIRST_SOLID}
)
"""The solids that react with plain air, such as a spring."""


def react(
    layout: Layout, boards: Boards, tick: int, floor: int, *, inert: bool
) -> Iterator[tuple[Reaction, int, int]]:
    """Try each reaction. Yield those that can happen, with the squares where they can and where they did.

    The squares on the world's `floor` stand on rock. If `inert`, no powder or solid changes.
    """
    fresh = 0  # a square reacts once in a tick, or a flame could die before it had spread
    for number, rule in _possible(tuple(map(bool, boards)), inert):
        ready = boards[rule.material]
        if rule.touching:
            others = union(boards, rule.touching)
            ready &= _touching(layout, others, rule.reaction.side) if others else 0
            if rule.reaction.side == "below" and _ROCK in rule.touching:
                ready |= boards[rule.material] & floor
        if rule.unless and (others := union(boards, rule.unless)):
            ready = without(ready, layout.around(others))
        if ready:
            due = not rule.slow or tick % SLOW_TICKS == 0
            done = (
                layout.pick(
                    without(ready, fresh) if fresh else ready,
                    rule.reaction.odds,
                    tick << 8 | number | 1 << 30,
                )
                if due
                else 0
            )
            if done and rule.other_becomes is not None:
                done = _change_touched(layout, boards, rule, rule.other_becomes, done, tick)
            if done:
                boards[rule.material] ^= done
                boards[rule.becomes] |= done
                fresh |= done
            yield rule.reaction, ready, done


@lru_cache(maxsize=256)
def _possible(present: tuple[bool, ...], inert: bool) -> list[tuple[int, _Rule]]:
    """List, with their numbers, the rules whose materials are all there. The world's floor always is."""
    return [
        (number, rule)
        for number, rule in enumerate(_RULES)
        if present[rule.material]
        and not (inert and rule.changes_cells)
        and (not rule.touching or any(present[code] or code == _ROCK for code in rule.touching))
    ]


def _shifts(across: int, side: str) -> tuple[int, ...]:
    """List the shifts from a square to its neighbours on a side."""
    return {"any": (-1, across, -across, 1), "above": (1,), "below": (-1,), "beside": (across, -across)}[side]


def _touching(layout: Layout, others: int, side: str) -> int:
    """Return the squares that have one of the `others` on a side."""
    return reduce(or_, (shifted(others, -shift) for shift in _shifts(layout.stride, side)))


def _change_touched(layout: Layout, boards: Boards, rule: _Rule, becomes: int, ready: int, tick: int) -> int:
    """Change one touched square for each ready one, and return those that found one."""
    done = 0
    for shift in _shifts(layout.stride if tick // SLOW_TICKS & 1 else -layout.stride, rule.reaction.side):
        for code in rule.touching:
            if touched := boards[code] and boards[code] & shifted(ready, shift):
                boards[code] ^= touched
                boards[becomes] |= touched
                paired = shifted(touched, -shift)
                ready, done = ready ^ paired, done | paired
    return done
