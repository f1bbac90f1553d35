"""Where a seedling or a gem may go, and why not."""

import math
from typing import NamedTuple

from earthworks.core.arrays import Bytes, looked_up
from earthworks.core.rect import Point, Rect
from earthworks.core.shapes import Disc, Oval
from earthworks.ground.edit.pouring import squares_in
from earthworks.ground.model import Ground
from earthworks.ground.squares import MATERIAL_OF
from earthworks.views.puzzles.rules.codes import HARD, KILLS, WATERS
from earthworks.views.puzzles.rules.puzzle import GEM_REACH, Gem, Puzzle, Seedling

Item = Seedling | Gem
_SNAP = 28
"""A seedling that is put this near under a surface stands on it."""
_LONGEST_DROP = 240
_LEAST_GAP = 32
_SINK = 10
"""How far above or below its foot a seedling's ground may be."""


class Placement(NamedTuple):
    """A seedling or a gem where the pointer would put it."""

    item: Item
    fault: str = ""
    """Why it cannot go there."""
    hollow: Oval | None = None
    """The cave that must be dug for a seedling that is under the ground."""


def items_of(puzzle: Puzzle) -> tuple[Item, ...]:
    return *puzzle.seedlings, *puzzle.gems


def middle_of(item: Item) -> Point:
    return (item.body.x, item.body.y) if isinstance(item, Seedling) else (item.x, item.y)


def item_at(puzzle: Puzzle, point: Point, reach: float) -> Item | None:
    """Find the seedling or gem that is nearest to a point, within some reach."""
    nearest = min(items_of(puzzle), key=lambda item: math.dist(middle_of(item), point), default=None)
    return nearest if nearest and math.dist(middle_of(nearest), point) <= reach else None


def place(puzzle: Puzzle, item: Item, point: Point) -> Placement:
    """Move an item that is not in a puzzle to a point. A seedling goes to the ground, or gets a cave."""
    ground, x, y, hollow = puzzle.ground, math.floor(point[0]), math.floor(point[1]), None
    if isinstance(item, Seedling) and puzzle.area.holds(x, y):
        column = (ground.cells[:, x] != 0).tobytes()
        if not column[y]:
            floor = (column + b"\1").find(1, y, y + _LONGEST_DROP)
            y = y if floor < 0 else min(floor, len(column) - 1)
        elif (air := column.rfind(0, max(y - _SNAP, 0), y)) >= 0:
            y = air + 1
        elif not _hard_at(ground, x, y):
            hollow = Oval(x, y - 34, 58, 34)
    item = item._replace(x=x, y=y)
    if any(math.dist(middle_of(item), middle_of(other)) < _LEAST_GAP for other in items_of(puzzle)):
        return Placement(item, "is too close to another")
    return Placement(item, fault_of(puzzle, item, hollow), hollow)


def fault_of(puzzle: Puzzle, item: Item, hollow: Oval | None = None) -> str:
    """Say what is wrong with an item's place, in words that follow its name, or nothing."""
    ground, (x, y) = puzzle.ground, middle_of(item)
    if not (puzzle.area.holds(item.x, item.y) and puzzle.area.holds(x, y)):
        return "is outside the frame"
    if hard := _hard_at(ground, x, y):
        return f"is in {hard}"
    zone = hollow or (item.roots if isinstance(item, Seedling) else Disc(x, y, GEM_REACH))
    if looked_up(WATERS, _codes_in(ground, zone)).any():
        return "is in water already"
    if isinstance(item, Gem):
        return _deadly(ground, Disc(x, y, 8))
    if deadly := _deadly(ground, hollow or item.body):
        return deadly
    footing = Rect.around(item.x, item.y, _SINK) & ground.bounds
    stands = footing.bottom == ground.bounds.bottom or ground.cells[footing.slices].any()
    return "" if stands else "has no ground under it"


def described(item: Item, fault: str, article: str = "A") -> str:
    return f"{article} {'seedling' if isinstance(item, Seedling) else 'gem'} {fault}"


def _hard_at(ground: Ground, x: float, y: float) -> str:
    """Name the solid at a point, if a player cannot dig it."""
    code = int(ground.cell_codes[ground.cells[int(y), int(x)]])
    return MATERIAL_OF[code].name if HARD[code] else ""


def _codes_in(ground: Ground, zone: Disc | Oval) -> Bytes:
    squares, inside = squares_in(ground, zone)
    codes: Bytes = ground.squares(squares)[inside] if squares else ground.cell_codes[:0]
    return codes


def _deadly(ground: Ground, zone: Disc | Oval) -> str:
    codes = _codes_in(ground, zone)
    deadly = codes[looked_up(KILLS, codes)]
    return f"is in {MATERIAL_OF[int(deadly[0])].name.replace('-', ' ')}" if len(deadly) else ""
