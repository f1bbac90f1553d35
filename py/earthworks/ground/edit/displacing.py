"""Moving solids among liquids and powders, without making or losing any of those."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from earthworks.core.arrays import Bytes, looked_up, repeat_in_squares
from earthworks.core.components import connected_component
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.ground.edit.pouring import IS_HEAVY, powder_in, put_codes
from earthworks.ground.model import Ground
from earthworks.ground.squares import (
    FIRST_POWDER,
    FIRST_SOLID,
    FLUID_BITS,
    SIDE,
    pixels_of,
    reduce_squares,
    whole_squares,
)

_ROOM = 32
"""How far beside and below a change, in squares, room is looked for."""
_WALL = 255


@contextmanager
def making_room(edit: Edit[Ground], area: Rect) -> Iterator[None]:
    """Take the powder out of an area while its solids are rewritten, then find room for all that moves."""
    ground = edit.world
    bounds = whole_squares(ground.bounds)
    inner = area.divided(SIDE) & bounds
    inside = ground.squares(inner) if inner else None
    if inside is None or not looked_up(IS_HEAVY, inside).any():
        yield
        return
    inside *= looked_up(IS_HEAVY, inside)
    pixels = pixels_of(inner)
    edit.touch(pixels, "cells", "flow")
    cells = ground.cells[pixels.slices]
    cells[powder_in(ground, cells)] = 0
    yield
    solid = reduce_squares(np.maximum, cells) != 0
    put_codes(edit, inner, (inside >= FIRST_POWDER) & ~solid, inside)
    if (covered := inside * solid).any():
        ground.flow[pixels.slices][repeat_in_squares(covered != 0, SIDE)] &= np.uint8(255 ^ FLUID_BITS)
        around = inner.grown(_ROOM)._replace(top=0) & bounds
        before = ground.squares(around)
        displaced, after = np.zeros_like(before), before * looked_up(IS_HEAVY, before)
        displaced[inner.within(around)] = covered
        after[before >= FIRST_SOLID] = _WALL
        _find_room(after, displaced)
        put_codes(edit, around, looked_up(IS_HEAVY, after) & (after != before), after)


def _find_room(grid: Bytes, displaced: Bytes) -> None:
    """Put displaced codes into the air of a grid: straight up, in the same cave, or else beyond it."""
    left_over: list[tuple[int, int, int]] = []
    for x in np.flatnonzero(displaced.any(axis=0)).tolist():
        column = bytearray(grid[:, x].tobytes())
        for y in displaced[:, x].nonzero()[0].tolist():
            # What lay on the solid that covers it rises by a square, so the order of the layers stays.
            floor = len(column[:y].rstrip(b"\xff"))
            air = column.rfind(0, 0, floor)
            if (
                air >= 0
                and _WALL not in column[air:floor]
                and y - floor <= np.count_nonzero(displaced[floor:y, x])
            ):
                column[air:floor] = column[air + 1 : floor] + bytes([displaced[y, x]])
            else:
                left_over.append((x, y, int(displaced[y, x])))
        grid[:, x] = np.frombuffer(column, np.uint8)
    while left_over:
        x, y, _ = left_over[0]
        cave = connected_component((grid != _WALL) | (displaced != 0), x, y)
        codes = [code for across, down, code in left_over if cave[down, across]]
        left_over = [each for each in left_over if not cave[each[1], each[0]]]
        rows, columns = (grid == 0).nonzero()
        # Its own cave fills from the bottom. Only a full one is squeezed out, to the nearest air.
        cost = np.where(cave[rows, columns], -rows * len(grid[0]), 0) + abs(columns - x) + abs(rows - y)
        cost[~cave[rows, columns]] += grid.size
        chosen = cost.argsort(kind="stable")[: len(codes)]
        grid[rows[chosen], columns[chosen]] = codes[: len(chosen)]
