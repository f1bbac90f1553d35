"""The world that the build made for a view to open with."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.work import T


def default_world(view: str, restore: Callable[[Mapping[str, Any], Mapping[str, Array]], T]) -> T:
    """Read the world that the build put in a view's folder, without loading the formats."""
    with np.load(Path(__file__).parents[2] / view / "default.earthworks") as file:
        arrays = dict(file)
    return restore(json.loads(arrays.pop("world.json")), arrays)
