"""A puzzle or a replay as the content of a link: a JSON list, and some bytes.

| Link | JSON, after the kind | Bytes |
|---|---|---|
| A puzzle | "p", its Ground, its `_LISTED` values | The Ground's diffs, the maker's strokes |
| A replay of one | "r", and the same | The same, then the player's strokes |
| A replay of a level | "l", the level's name, its checksum | The player's strokes |
"""

import io
import zlib
from dataclasses import replace
from typing import Any

import numpy as np

from earthworks.core.arrays import looked_up
from earthworks.core.errors import NewerError, UserError
from earthworks.core.work import Work
from earthworks.formats.links import LONGEST_FOR_CHAT, TooLongError, codec, worlds
from earthworks.ground.model import FINDS, Clock, Ground
from earthworks.views.puzzles.levels import CHAPTER_OF, LEVELS
from earthworks.views.puzzles.rules import packing
from earthworks.views.puzzles.rules.puzzle import Puzzle
from earthworks.views.puzzles.rules.replay import Replay
from earthworks.views.puzzles.rules.serialization import puzzle_on
from earthworks.views.puzzles.rules.strokes import excess, within_limits

_LISTED = "area", "seedlings", "gems", "par", "earth", "lifts_water"
"""The keys of a puzzle's header whose values a link lists. New ones go at the end."""
_ROOM_FOR_ADDRESS = 100


def encode(puzzle: Puzzle) -> Work[tuple[list[Any], bytes]]:
    """Describe a solved puzzle or a replay.

    Of the maker's solution it keeps only the first stroke, for the hint, if all would be too long for a chat.
    """
    played = b""
    if isinstance(puzzle, Replay):
        if excess(puzzle.strokes):
            raise TooLongError
        played = packing.pack(puzzle.strokes)
        if puzzle.level:
            return [Puzzle.kind, "l", puzzle.level, _checksum(puzzle)], played
    elif not puzzle.solution:
        raise UserError(f"Solve {puzzle.name} first. That shows that it can be done, and sets its par.")
    ground, diffs = yield from worlds.encode(_bare_ground(puzzle))
    metadata, solution = puzzle.metadata, within_limits(puzzle.solution)
    description = [Puzzle.kind, "r" if played else "p", ground, [metadata[key] for key in _LISTED]]
    whole = diffs + packing.pack(solution) + played
    if len(codec.encode(description, whole)) <= LONGEST_FOR_CHAT - _ROOM_FOR_ADDRESS:
        return description, whole
    return description, diffs + packing.pack(solution[:1]) + played


def decode(description: list[Any], data: io.BytesIO) -> Work[Puzzle]:
    """Make the puzzle or the replay that a link describes."""
    _, form, *rest = description
    if form == "l":
        return (yield from _replay_of_level(data, *rest))
    if form not in ("p", "r") or len(rest[1]) > len(_LISTED):
        raise NewerError("it holds a puzzle from a newer Earthworks.")
    if rest[0][0] != Ground.kind:
        raise TypeError("it is not on a Ground")
    ground = yield from worlds.decode(rest[0], data)
    assert isinstance(ground, Ground)
    puzzle = puzzle_on(ground, dict(zip(_LISTED, rest[1], strict=False)))
    puzzle = replace(puzzle, solution=packing.unpack(data), received=True)
    return Replay.of(puzzle, packing.unpack(data)) if form == "r" else puzzle


def _replay_of_level(data: io.BytesIO, name: str, checksum: int) -> Work[Replay]:
    if name not in LEVELS:
        raise NewerError(f"it solves a level that this Earthworks does not have: {str(name)[:40]!r}.")
    strokes = packing.unpack(data)
    puzzle = yield from CHAPTER_OF[name].puzzle(LEVELS[name])
    if _checksum(puzzle) != checksum:
        raise UserError(f"the level {puzzle.name} has changed since it was solved, so that would not replay.")
    return Replay.of(puzzle, strokes, name)


def _bare_ground(puzzle: Puzzle) -> Ground:
    """Return a puzzle's Ground under its name, without the counts that play never reads."""
    ground = puzzle.ground
    return replace(ground, name=puzzle.name, clock=Clock(ground.clock.tick), finds=dict.fromkeys(FINDS, 0))


def _checksum(puzzle: Puzzle) -> int:
    """Sum up what decides how a level plays. Its colours, scenery, title, par and solution may change."""
    ground, area = puzzle.ground, puzzle.area.slices
    places = [*puzzle.area, puzzle.earth, *(n for each in (*puzzle.seedlings, *puzzle.gems) for n in each)]
    total = zlib.crc32(str(places).encode())
    for layer in looked_up(ground.cell_codes, ground.cells[area]), ground.flow[area]:
        total = zlib.crc32(np.ascontiguousarray(layer).data, total)
    return total & 0xFFFFFF
