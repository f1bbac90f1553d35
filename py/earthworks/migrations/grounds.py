"""The arrays of a Ground of format 1, which had painted water and no named materials."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from earthworks.core.arrays import Array, Bytes, Mask, looked_up, repeat_in_squares
from earthworks.core.components import connected_to
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.materials import CRUST, PICTURED, material_table
from earthworks.ground.model import Ground
from earthworks.ground.ponds import pools_of
from earthworks.ground.serialization import restore
from earthworks.ground.squares import SIDE, pixels_of, reduce_squares, whole_squares

_NEW_NUMBERS, _NEW_IN_A_CUT = range(31, 64), range(33, 64)
"""The numbers in `cells` that format 2 gave a meaning. Before, each was earth. A cut already had shores."""
_PIXELS_AT_ONCE = 1 << 20


def upgrade(header: Mapping[str, Any], arrays: Mapping[str, Array]) -> Work[dict[str, Array]]:
    """Return the arrays of format 2 for those of format 1."""
    dry = {"flow": np.zeros(arrays["cells"].shape, np.uint8)} if "cells" in arrays else {}
    ground = restore(header, {**arrays, **dry})
    table = material_table(ground.style, len(ground.curves), cut=bool(ground.cut))
    new = _NEW_IN_A_CUT if ground.cut else _NEW_NUMBERS
    materials = ground.materials.copy() if "materials" in arrays else _as_earth(table, new)
    in_use = yield from _new_numbers_in(ground)
    for number in new:
        if number in in_use:
            materials[number, 3] |= PICTURED
        else:
            materials[number] = table[number]
    yield from _pour_painted_water(ground)
    return {**arrays, **ground.layers, "materials": materials}


def downgrade(generated: Mapping[str, Array]) -> dict[str, Array]:
    """Return the arrays that a generator made in format 1, given those that the same version makes now."""
    arrays = {name: array for name, array in generated.items() if name != "flow"}
    return arrays | {"materials": _as_earth(generated["materials"], _NEW_NUMBERS)}


def _as_earth(table: Bytes, numbers: range) -> Bytes:
    old = table.copy()
    old[numbers] = *table[CRUST, :3], 0
    return old


def _new_numbers_in(ground: Ground) -> Work[set[int]]:
    found: set[int] = set()
    is_new = np.array([number in _NEW_NUMBERS for number in range(256)])
    for strip in ground.bounds.strips(_PIXELS_AT_ONCE):
        for layer in ground.cells, ground.wall:
            if looked_up(is_new, layer[strip.slices]).any():
                present = layer[strip.slices].tobytes()
                found |= {number for number in _NEW_NUMBERS if number in present}
        yield strip.bottom / ground.bounds.height
    return found


def _pour_painted_water(ground: Ground) -> Work[None]:
    """Put water into all the air under the water level, sealed or not, and into a cut's ponds."""
    squares, pools = whole_squares(ground.bounds), pools_of(ground)
    if not squares or not (ground.water_level or pools):
        return
    area = pixels_of(squares).slices
    hollow = reduce_squares(np.maximum, ground.cells[area]) == 0
    water = hollow.copy()
    water[: ground.sea_row] = False
    for index, (left, right, row) in enumerate(pools):
        yield index / len(pools)
        rows, columns = (
            np.s_[(row + SIDE // 2) // SIDE : ground.sea_row],
            np.s_[left // SIDE : -(-right // SIDE)],
        )
        if hollow[rows].size:
            water[rows] |= _pond(hollow[rows], columns, ground.wall[area][::SIDE, ::SIDE][rows][0] == 0)
    ground.flow[area] = repeat_in_squares(water * np.uint8(MATERIALS["water"].number), SIDE)


def _pond(hollow: Mask, columns: slice, sky: Mask) -> Mask:
    """Mask a pond's squares, given the hollow ones from its surface down, and where the sky is behind that.

    A tunnel that leads from its bed and ends in the earth is filled too, so that the pond is at rest.
    """
    shown = np.zeros_like(hollow)
    shown[:, columns] = np.logical_and.accumulate(hollow[:, columns])
    joined = connected_to(hollow, shown)
    outlets = joined[0] & sky
    outlets[columns] = False
    return shown if outlets.any() else joined
