"""Runs the table of reactions on a region's bitboards."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from earthworks.ground.catalogue import REACTIONS, Reaction
from earthworks.ground.flow.bitboards import Layout
from earthworks.ground.flow.moves import SLOW_TICKS, Boards, union
from earthworks.ground.squares import CODES, FIRST_POWDER, FIRST_SOLID


class _Rule(NamedTuple):
    """A reaction in codes."""

    reaction: Reaction
    material: int
    becomes: int
    touching: list[int]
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
    return _Rule(reaction, material, becomes, touching, other, slow or highest >= FIRST_POWDER, slow)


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
    for number, rule in _possible(tuple(map(bool, boards)), inert):
        ready = boards[rule.material]
        if rule.touching:
            others, side = union(boards, rule.touching), rule.reaction.side
            if side == "below":
                ready &= others << 1 | floor if _ROCK in rule.touching else others << 1
            else:
                ready = others and ready & (layout.around(others) if side == "any" else others >> 1)
        if ready:
            due = not rule.slow or tick % SLOW_TICKS == 0
            done = layout.pick(ready, rule.reaction.odds, tick << 8 | number | 1 << 30) if due else 0
            if done and rule.other_becomes is not None:
                done = _change_touched(layout, boards, rule, rule.other_becomes, done, tick)
            if done:
                boards[rule.material] ^= done
                boards[rule.becomes] |= done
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


def _change_touched(layout: Layout, boards: Boards, rule: _Rule, becomes: int, ready: int, tick: int) -> int:
    """Change one touched square for each ready one, and return those that found one."""
    across = layout.stride if tick // SLOW_TICKS & 1 else -layout.stride
    done = 0
    for shift in {"any": (-1, across, -across, 1), "above": (1,), "below": (-1,)}[rule.reaction.side]:
        for code in rule.touching:
            if touched := boards[code] and boards[code] & (ready << shift if shift > 0 else ready >> -shift):
                boards[code] ^= touched
                boards[becomes] |= touched
                paired = touched >> shift if shift > 0 else touched << -shift
                ready, done = ready ^ paired, done | paired
    return done
