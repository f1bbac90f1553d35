"""A puzzle or a replay as the content of a link: a JSON list, and a stream of the range coder.

| Link | JSON, after the kind and the stream's length | Stream |
|---|---|---|
| A puzzle | "p", its strokes' count, its Ground, its `_LISTED` values | The layers, the strokes |
| A replay of one | The same, and the count of the player's strokes | The layers, the player's, the maker's |
| A replay of a level | "l", its strokes' count, the level's name, its checksum | The strokes |

With "P" in place of "p", the layers were too much for the stream, and follow it as a Ground's link has them.
"""

import io
import zlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from earthworks.core.arrays import looked_up
from earthworks.core.errors import NewerError, UserError
from earthworks.core.work import Work
from earthworks.formats.links import LONGEST_FOR_CHAT, TooLongError, codec, worlds
from earthworks.formats.links.range_coder import Coder, Decoder, Encoder
from earthworks.ground.catalogue import AIR
from earthworks.ground.model import FINDS, Clock, Ground
from earthworks.ground.squares import CODES, NUMBERS
from earthworks.views.puzzles.levels import CHAPTER_OF, LEVELS
from earthworks.views.puzzles.rules.puzzle import Puzzle
from earthworks.views.puzzles.rules.replay import Replay
from earthworks.views.puzzles.rules.serialization import puzzle_on, read_strokes
from earthworks.views.puzzles.rules.strokes import (
    MOST_SAMPLES,
    MOST_STROKES,
    Sample,
    Stroke,
    Tool,
    within_limits,
)

_LISTED = "area", "seedlings", "gems", "par", "earth", "lifts_water"
"""The keys of a puzzle's header whose values a link lists. New ones go at the end."""
_TOOLS: tuple[Tool, ...] = "dig", "build"
"""A tool is stored as its index here, so new ones go at the end."""
_SUMMED_AS = {
    AIR: 0, "sand": 10, "snow": 11, "gunpowder": 12, "cinders": 13, "drain": 14, "spring": 15,
    "earth": 16, "snowcap": 17, "stone": 18, "ice": 19, "wood": 20, "rock": 21,
}  # fmt: skip
"""What the first powders and solids count as in a level's checksum. Any other counts as its number."""
_ORIGIN = Sample(0, 0, 0)
_ROOM_FOR_ADDRESS = 100

Content = tuple[list[Any], bytes]


def encode(puzzle: Puzzle) -> Work[Content]:
    """Describe a solved puzzle or a replay."""
    if isinstance(puzzle, Replay):
        if puzzle.level:
            yield from _write_strokes(coder := Encoder(), puzzle.strokes)
            return _content(coder, ["l", len(puzzle.strokes), puzzle.level, _checksum(puzzle)])
    elif not puzzle.solution:
        raise UserError(f"Solve {puzzle.name} first. That shows that it can be done, and sets its par.")
    try:
        return (yield from _encode_whole(puzzle, "p"))
    except TooLongError:
        return (yield from _encode_whole(puzzle, "P"))


def decode(description: list[Any], data: io.BytesIO) -> Work[Puzzle]:
    """Make the puzzle or the replay that a link describes."""
    _, length, form, count, *rest = description
    coder = Decoder(data.read(length))
    if form == "l":
        return (yield from _replay_of_level((yield from _read_strokes(coder, count)), *rest))
    if form not in ("p", "P") or len(rest[1]) > len(_LISTED):
        raise NewerError("it holds a puzzle from a newer Earthworks.")
    stored_ground, values, *played = rest
    if stored_ground[0] != Ground.kind:
        raise TypeError("it is not on a Ground")
    ground = yield from worlds.decode(stored_ground, data, coder if form == "p" else None)
    assert isinstance(ground, Ground)
    puzzle = puzzle_on(ground, dict(zip(_LISTED, values, strict=False)))
    strokes = (yield from _read_strokes(coder, *played)) if played else ()
    puzzle = replace(puzzle, solution=(yield from _read_strokes(coder, count)), received=True)
    return Replay.of(puzzle, strokes) if played else puzzle


def _encode_whole(puzzle: Puzzle, form: str) -> Work[Content]:
    """Describe a puzzle with its maker's solution, or only the hint if all is too long for a chat."""
    coder, metadata, solution = Encoder(), puzzle.metadata, within_limits(puzzle.solution)
    ground, diffs = yield from worlds.encode(_bare_ground(puzzle), coder if form == "p" else None)
    rest: list[Any] = [ground, [metadata[key] for key in _LISTED]]
    if isinstance(puzzle, Replay):
        rest.append(len(puzzle.strokes))
        yield from _write_strokes(coder, puzzle.strokes)
    yield from _write_strokes(coder, solution[:1])
    with_hint = _content(coder, [form, len(solution[:1]), *rest], diffs)
    yield from _write_strokes(coder, solution, first=1)
    whole = _content(coder, [form, len(solution), *rest], diffs)
    return whole if len(codec.encode(*whole)) <= LONGEST_FOR_CHAT - _ROOM_FOR_ADDRESS else with_hint


def _content(coder: Encoder, description: list[Any], diffs: bytes = b"") -> Content:
    return [Puzzle.kind, len(coder.data), *description], coder.data + diffs


def _write_strokes(coder: Encoder, strokes: Sequence[Stroke], first: int = 0) -> Work[None]:
    ends = [_ORIGIN, *(stroke.samples[-1] for stroke in strokes)]
    for index in range(first, len(strokes)):
        _code_stroke(coder, strokes[index], ends[index], MOST_SAMPLES)
        yield index / len(strokes)


def _read_strokes(coder: Decoder, count: int) -> Work[tuple[Stroke, ...]]:
    if count > MOST_STROKES:
        raise UserError(f"its solution has more than {MOST_STROKES} strokes.")
    stored, last, room = [], _ORIGIN, MOST_SAMPLES
    for index in range(count):
        stroke = _code_stroke(coder, Stroke("dig", ()), last, room)
        stored.append(stroke.metadata)
        last, room = stroke.samples[-1], room - len(stroke.samples)
        yield index / count
    return read_strokes(stored)


def _code_stroke(coder: Coder, stroke: Stroke, last: Sample, room: int) -> Stroke:
    """Write or read a stroke. A hand moves smoothly, so each step is coded as its change from the last."""
    tool = dict(enumerate(_TOOLS))[coder.number(_TOOLS.index(stroke.tool), "tool")]
    if (count := coder.number(len(stroke.samples), "samples")) > room:
        raise UserError(f"its solution has more than {MOST_SAMPLES:,} samples.")
    axes = []
    for axis, start in enumerate(last):
        steps = [after[axis] - before[axis] for before, after in pairwise((last, *stroke.samples))]
        steps = steps or [0] * count
        values, step = [start + coder.number(steps[0], ("start", axis))], 0
        for wanted in steps[1:]:
            step += coder.number(wanted - step, ("step", axis))
            values.append(values[-1] + step)
        axes.append(values)
    return Stroke(tool, tuple(map(Sample, *axes)))


def _replay_of_level(strokes: Sequence[Stroke], name: str, checksum: int) -> Work[Replay]:
    if name not in LEVELS:
        raise NewerError(f"it solves a level that this Earthworks does not have: {str(name)[:40]!r}.")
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
    summed = NUMBERS.copy()
    summed[[CODES[name] for name in _SUMMED_AS]] = list(_SUMMED_AS.values())
    for layer in looked_up(summed[ground.cell_codes], ground.cells[area]), ground.flow[area]:
        total = zlib.crc32(np.ascontiguousarray(layer).data, total)
    return total & 0xFFFFFF
