"""A Ground from its stored form, in a file or an autosave. Only `cells` is required."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from earthworks.core.arrays import Array, Bytes, looked_up
from earthworks.core.errors import UserError
from earthworks.core.params import BoolParam, FloatParam, checked
from earthworks.core.rect import Rect
from earthworks.core.rng import LARGEST_SEED
from earthworks.core.serialization import PLENTY, checked_int, damage_explained, int_in, origin_in, section
from earthworks.core.world import tidy_name
from earthworks.ground.materials import MOST_BANDS, material_table
from earthworks.ground.model import (
    FINDS,
    LARGEST,
    TICKS_A_CYCLE,
    Clock,
    Cut,
    Ground,
    Pond,
    Submerged,
    check_size,
    in_whole_squares,
)
from earthworks.ground.sea import with_sea
from earthworks.ground.squares import FLUID_BITS, FLUID_CODES, FOUR_BYTES, SIDE, square_words
from earthworks.ground.styling import THEME, TINT
from earthworks.ground.themes import THEMES, GroundStyle, Tint

ARRAYS = {
    "cells": (np.uint8, LARGEST[::-1]),
    "wall": (np.uint8, LARGEST[::-1]),
    "scorch": (np.uint8, LARGEST[::-1]),
    "flow": (np.uint8, LARGEST[::-1]),
    "materials": (np.uint8, (256, 4)),
    "curves": (np.float32, (MOST_BANDS, LARGEST[0])),
}
"""The type and the largest shape of each array, so a reader can refuse one before unpacking it."""

_BANDS_WITHOUT_CURVES = 16
_OWED = FloatParam("owed", "owed", 0, 0, 1)
_MOST_PONDS = 256
_IS_UNKNOWN = (FLUID_CODES == 0) & (np.arange(256, dtype=np.uint8) != 0)


def restore(header: Mapping[str, Any], arrays: Mapping[str, Array]) -> Ground:
    """Check a stored header and arrays, and make their Ground."""
    if "cells" not in arrays:
        raise UserError("it has no cells array.")
    cells = arrays["cells"]
    height, width = cells.shape
    check_size((width, height))
    level = np.linspace(0, height, _BANDS_WITHOUT_CURVES, dtype=np.float32)[:, None].repeat(width, axis=1)
    curves = arrays.get("curves", level)
    style, cut = _style(section(header, "look")), _cut(section(header, "cut"), width, height)
    materials = (
        arrays["materials"] if "materials" in arrays else material_table(style, len(curves), cut=bool(cut))
    )
    ground = Ground(
        name=tidy_name(str(header.get("name") or "")),
        cells=cells,
        wall=arrays["wall"] if "wall" in arrays else cells.copy(),
        scorch=arrays["scorch"] if "scorch" in arrays else np.zeros_like(cells),
        flow=arrays["flow"] if "flow" in arrays else np.zeros(cells.shape, np.uint8),
        materials=materials,
        curves=curves,
        style=style,
        horizon=int_in(header, "horizon", height // 2, height),
        water_level=int_in(header, "water_level", 0, height),
        submerged=_submerged(header.get("submerged") or [], Rect(0, 0, width, height)),
        origin=origin_in(header),
        cut=cut,
        clock=Clock(int_in(header, "tick", 0, TICKS_A_CYCLE - 1), checked(_OWED, header.get("owed", 0))),
        finds={name: int_in(section(header, "finds"), name, 0, PLENTY) for name in FINDS},
    )
    expected = {
        "wall": cells.shape,
        "scorch": cells.shape,
        "flow": cells.shape,
        "materials": (256, 4),
        "curves": (len(curves), width),
    }
    for name, shape in expected.items():
        if getattr(ground, name).shape != shape:
            raise UserError(f"its {name} array does not have the shape {shape}.")
    if not np.isfinite(curves).all():
        raise UserError("its curves are not all finite.")
    if "flow" not in arrays:
        return with_sea(replace(ground, water_level=0), ground.water_level)
    flow = checked_flow(ground.flow)
    return ground if flow is ground.flow else replace(ground, flow=flow)


def checked_flow(flow: Bytes) -> Bytes:
    """Return a `flow` layer if its fluids fill whole squares, or else a copy in which they do.

    Raises `UserError` if it holds a number that is no fluid.
    """
    height, width = flow.shape
    right, bottom = width - width % SIDE, height - height % SIDE
    fluids = flow[:bottom:SIDE, :right:SIDE] & np.uint8(FLUID_BITS)
    if (unknown := looked_up(_IS_UNKNOWN, fluids)).any():
        raise UserError(
            f"its flow array holds {fluids[unknown][0]}, which is no liquid or gas that this version knows."
        )
    words = fluids.astype(np.uint32)[:, None] * FOUR_BYTES
    uneven = ((square_words(np.ascontiguousarray(flow)) ^ words) & FLUID_BITS * FOUR_BYTES).any()
    if not (uneven or (flow[bottom:] & FLUID_BITS).any() or (flow[:, right:] & FLUID_BITS).any()):
        return flow
    return in_whole_squares(flow.copy())


def _cut(metadata: Mapping[str, Any], width: int, height: int) -> Cut | None:
    if not metadata:
        return None
    ponds = metadata.get("ponds", [])
    if not isinstance(ponds, list) or len(ponds) > _MOST_PONDS:
        raise UserError(f"its ponds must be a list of up to {_MOST_PONDS}.")
    return Cut(int_in(metadata, "seed", 0, LARGEST_SEED), tuple(_pond(pond, width, height) for pond in ponds))


def _pond(stored: object, width: int, height: int) -> Pond:
    match stored:
        case [int(left), int(right), int(row)] if 0 <= left <= right <= width and 0 <= row <= height:
            return Pond(left, right, row)
    raise UserError(f"its pond {str(stored)[:40]} is not two columns and a row of the world.")


def _submerged(stored: Any, bounds: Rect) -> tuple[Submerged, ...]:
    with damage_explained("list of submerged liquids"):
        return tuple(
            Submerged(checked_int("liquid", number, 1, FLUID_BITS), Rect(*map(int, sides)) & bounds)
            for number, *sides in stored
        )


def _style(metadata: Mapping[str, Any]) -> GroundStyle:
    theme = checked(THEME, metadata.get("theme", THEME.default))
    usual = THEMES[theme].earth._asdict()
    tint = Tint(*(checked(param, metadata.get(param.name, usual[param.name])) for param in TINT))
    return GroundStyle(theme, tint, checked(BoolParam("classic", "", False), metadata.get("classic", False)))
