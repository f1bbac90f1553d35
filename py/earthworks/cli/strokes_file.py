"""The file of strokes that `simulate puzzle` plays: a JSON list that is easy to write by hand."""

import json
import math
from itertools import pairwise
from pathlib import Path

from earthworks.core.errors import UserError
from earthworks.core.json_text import parse_json_file
from earthworks.core.params import ChoiceParam, FloatParam, checked, validate
from earthworks.core.rect import Point, Rect
from earthworks.views.puzzles.rules.strokes import (
    MOST_MINUTES,
    MOST_TRAVEL,
    RADII,
    Drag,
    Stroke,
    excess,
    timed,
)

_LARGEST = 4 << 20
_USUAL = Drag(())
_SETTINGS = (
    FloatParam("wait", "Wait", _USUAL.wait, 0, MOST_MINUTES * 60),
    FloatParam("speed", "Speed", _USUAL.speed, 1, 100_000),
    ChoiceParam("tool", "Tool", _USUAL.tool, {tool: tool for tool in RADII}),
)
_EXAMPLE = '[{"points": [[340, 280], [450, 630]]}]'


def read_strokes_file(path: Path, area: Rect, origin: tuple[int, int]) -> tuple[Stroke, ...]:
    """Read the strokes in a file. Its points count from `origin`, and must be within reach of `area`."""
    with path.open("rb") as file:
        data = file.read(_LARGEST + 1)
    try:
        reach = area.moved(-origin[0], -origin[1])
        drags = [_numbered_drag(number, each, reach) for number, each in enumerate(_parse(data), 1)]
        # Before they are timed, which takes a sample every few pixels.
        if sum(math.dist(*ends) for drag in drags for ends in pairwise(drag.points)) > 2 * MOST_TRAVEL:
            raise UserError(f"it moves the brush more than {MOST_TRAVEL:,} pixels.")
        strokes = timed(
            drag._replace(points=[(x + origin[0], y + origin[1]) for x, y in drag.points]) for drag in drags
        )
        if cause := excess(strokes):
            raise UserError(f"it {cause}.")
    except UserError as error:
        raise UserError(f"Cannot play {path.name}: {error}") from error
    return strokes


def _parse(data: bytes) -> list[object]:
    listed = parse_json_file(data, _LARGEST, "it")
    if not isinstance(listed, list):
        raise UserError(f"it must be a list of strokes, such as {_EXAMPLE}.")
    return listed


def _numbered_drag(number: int, stored: object, area: Rect) -> Drag:
    try:
        return _drag(stored, area)
    except UserError as error:
        raise UserError(f"stroke {number}: {error}") from error


def _drag(stored: object, area: Rect) -> Drag:
    match stored:
        case {"points": [*points], **settings} if points:
            given = {str(name): value for name, value in settings.items() if value is not None}
            return Drag([_point(point, area) for point in points], **validate(_SETTINGS, given))
        case [[*_], *_] | [{"x": _}, *_]:
            return _drag({"points": stored}, area)
    raise UserError(f"it has no list of points. Write the file like {_EXAMPLE}.")


def _point(stored: object, area: Rect) -> Point:
    match stored:
        case [x, y] | {"x": x, "y": y}:
            return (
                checked(FloatParam("x", "X", 0, area.left, area.right), x),
                checked(FloatParam("y", "Y", 0, area.top, area.bottom), y),
            )
    raise UserError(f"the point {json.dumps(stored)[:40]} is not an x and a y.")
