"""A puzzle from its stored form, in a file or an autosave. Only its Ground's `cells` is required."""

from collections.abc import Mapping
from typing import Any

from earthworks.core.arrays import Array
from earthworks.core.errors import UserError
from earthworks.core.params import BoolParam, checked
from earthworks.core.rect import Rect
from earthworks.core.serialization import PLENTY, checked_int, damage_explained, int_in, section
from earthworks.core.world import LONGEST_NAME, tidy_name
from earthworks.ground import serialization as stored_ground
from earthworks.ground.model import LARGEST, Ground
from earthworks.views.puzzles.rules.puzzle import (
    MOST_EARTH,
    MOST_GEMS,
    MOST_SEEDLINGS,
    MOST_THIRST,
    USUAL_THIRST,
    Gem,
    Puzzle,
    Seedling,
)
from earthworks.views.puzzles.rules.replay import Replay
from earthworks.views.puzzles.rules.strokes import MOST_SAMPLES, MOST_STROKES, RADII, Sample, Stroke, excess

ARRAYS = stored_ground.ARRAYS


def restore(header: Mapping[str, Any], arrays: Mapping[str, Array]) -> Puzzle:
    """Check a stored header and arrays, and make their puzzle or replay."""
    name = tidy_name(str(header.get("name") or ""))
    puzzle = puzzle_on(stored_ground.restore({**section(header, "ground"), "name": name}, arrays), header)
    if replay := section(header, "replay"):
        strokes = read_strokes(_listed(replay, "strokes", MOST_STROKES))
        return Replay.of(puzzle, strokes, str(replay.get("level") or "")[:LONGEST_NAME])
    return puzzle


def puzzle_on(ground: Ground, header: Mapping[str, Any]) -> Puzzle:
    """Check what a stored header adds to a Ground, and make their puzzle. It takes the Ground's name."""
    return Puzzle(
        name=ground.name,
        ground=ground,
        area=_area(header.get("area"), ground.bounds),
        seedlings=tuple(_seedling(each, ground) for each in _listed(header, "seedlings", MOST_SEEDLINGS)),
        gems=tuple(_gem(each, ground) for each in _listed(header, "gems", MOST_GEMS)),
        earth=int_in(header, "earth", 0, MOST_EARTH),
        par=int_in(header, "par", 0, PLENTY),
        solution=read_strokes(_listed(header, "solution", MOST_STROKES)),
        lifts_water=_flag(header, "lifts_water"),
        received=_flag(header, "received"),
    )


def read_strokes(stored: list[Any]) -> tuple[Stroke, ...]:
    """Check strokes in the form that `Stroke.metadata` has, and make them."""
    with damage_explained("solution"):
        if sum(len(each["samples"]) for each in stored) > MOST_SAMPLES:
            raise UserError(f"its solution has more than {MOST_SAMPLES:,} samples.")
        strokes = tuple(Stroke(each["tool"], tuple(map(_sample, each["samples"]))) for each in stored)
        if not all(tool in RADII and samples for tool, samples in strokes):
            raise UserError(f"each stroke of its solution needs samples and a tool: {' or '.join(RADII)}.")
    ticks = [sample.tick for stroke in strokes for sample in stroke.samples]
    if ticks != sorted(ticks) or any(ticks[:1]):
        raise UserError("the ticks of its solution must start at 0 and never fall.")
    if cause := excess(strokes):
        raise UserError(f"its solution {cause}.")
    return strokes


def _listed(header: Mapping[str, Any], name: str, most: int) -> list[Any]:
    found = header.get(name) or []
    if not isinstance(found, list):
        raise UserError(f"its {name} must be a list.")
    if len(found) > most:
        raise UserError(f"its list of {name} has {len(found):,} entries, and the limit is {most}.")
    return found


def _flag(header: Mapping[str, Any], name: str) -> bool:
    return bool(checked(BoolParam(name, name, False), header.get(name, False)))


def _area(stored: object, bounds: Rect) -> Rect:
    match stored:
        case None:
            return bounds
        case [int(left), int(top), int(right), int(bottom)]:
            if (area := Rect(left, top, right, bottom)) and area & bounds == area:
                return area
    raise UserError(
        f"its area {str(stored)[:40]} is not the left, top, right and bottom of a part of its "
        f"{bounds.width}x{bounds.height} Ground."
    )


def _seedling(stored: object, ground: Ground) -> Seedling:
    match stored:
        case [x, y, *rest] if len(rest) <= 1:
            thirst = checked_int("a seedling's thirst", rest[0] if rest else USUAL_THIRST, 1, MOST_THIRST)
            return Seedling(*_place("seedling", x, y, ground), thirst)
    raise UserError(f"its seedling {str(stored)[:40]} is not an x, a y and a thirst.")


def _gem(stored: object, ground: Ground) -> Gem:
    match stored:
        case [x, y]:
            return Gem(*_place("gem", x, y, ground))
    raise UserError(f"its gem {str(stored)[:40]} is not an x and a y.")


def _place(what: str, x: object, y: object, ground: Ground) -> tuple[int, int]:
    width, height = ground.size
    return checked_int(f"a {what}'s x", x, 0, width), checked_int(f"a {what}'s y", y, 0, height)


def _sample(stored: object) -> Sample:
    match stored:
        case [int(x), int(y), int(tick)] if abs(x) <= LARGEST[0] and abs(y) <= LARGEST[1]:
            return Sample(x, y, tick)
    raise UserError(f"its solution's sample {str(stored)[:40]} is not the x and y of a pixel, and a tick.")
