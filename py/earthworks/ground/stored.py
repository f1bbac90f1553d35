"""A Ground from its stored form, in a file or an autosave. Only `cells` is required."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.dice import LARGEST_SEED
from earthworks.core.errors import UserError
from earthworks.core.params import Number, Switch, checked
from earthworks.core.world import tidy_name
from earthworks.ground.materials import MOST_BANDS, material_table
from earthworks.ground.model import LARGEST, Ground, Origin, check_size
from earthworks.ground.styling import THEME, TINT
from earthworks.ground.themes import THEMES, Look, Tint

ARRAYS = {
    "cells": (np.uint8, LARGEST[::-1]),
    "wall": (np.uint8, LARGEST[::-1]),
    "scorch": (np.uint8, LARGEST[::-1]),
    "materials": (np.uint8, (256, 4)),
    "curves": (np.float32, (MOST_BANDS, LARGEST[0])),
}
"""The type and the largest shape of each array, so a reader can refuse one before unpacking it."""

_BANDS_WITHOUT_CURVES = 16


def restore(header: Mapping[str, Any], arrays: Mapping[str, Array]) -> Ground:
    if "cells" not in arrays:
        raise UserError("it has no cells array.")
    cells = arrays["cells"]
    height, width = cells.shape
    check_size((width, height))
    level = np.linspace(0, height, _BANDS_WITHOUT_CURVES, dtype=np.float32)[:, None].repeat(width, axis=1)
    curves = arrays.get("curves", level)
    look = _look(_section(header, "look"))
    ground = Ground(
        name=tidy_name(str(header.get("name") or "")),
        cells=cells,
        wall=arrays["wall"] if "wall" in arrays else cells.copy(),
        scorch=arrays["scorch"] if "scorch" in arrays else np.zeros_like(cells),
        materials=arrays.get("materials", material_table(look, len(curves))),
        curves=curves,
        look=look,
        horizon=_whole(header, "horizon", height // 2, height),
        water_level=_whole(header, "water_level", 0, height),
        origin=_origin(_section(header, "origin")),
    )
    expected = {
        "wall": cells.shape,
        "scorch": cells.shape,
        "materials": (256, 4),
        "curves": (len(curves), width),
    }
    for name, shape in expected.items():
        if getattr(ground, name).shape != shape:
            raise UserError(f"its {name} array does not have the shape {shape}.")
    if not np.isfinite(curves).all():
        raise UserError("its curves are not all finite.")
    return ground


def _section(header: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    section = header.get(name) or {}
    if not isinstance(section, dict):
        raise UserError(f"its {name} is not a JSON object.")
    return section


def _whole(section: Mapping[str, Any], name: str, default: int, highest: int) -> int:
    return int(checked(Number(name, name, default, 0, highest), section.get(name, default)))


def _look(section: Mapping[str, Any]) -> Look:
    theme = checked(THEME, section.get("theme", THEME.default))
    usual = THEMES[theme].earth._asdict()
    tint = Tint(*(checked(param, section.get(param.name, usual[param.name])) for param in TINT))
    return Look(theme, tint, checked(Switch("classic", "", False), section.get("classic", False)))


def _origin(section: Mapping[str, Any]) -> Origin | None:
    if not section:
        return None
    version, seed = _whole(section, "version", 1, LARGEST_SEED), _whole(section, "seed", 0, LARGEST_SEED)
    return Origin(str(section.get("generator")), version, seed, dict(_section(section, "settings")))
