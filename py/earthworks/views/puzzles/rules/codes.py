"""What each code of a square means to a puzzle, as tables of 256 that follow from the catalogue."""

from collections.abc import Callable

import numpy as np

from earthworks.core.arrays import Mask
from earthworks.ground.catalogue import Material
from earthworks.ground.squares import MATERIAL_OF


def codes_where(test: Callable[[Material], bool]) -> Mask:
    """Mask the codes of the materials that pass a test."""
    return np.array([code in MATERIAL_OF and test(MATERIAL_OF[code]) for code in range(256)], np.bool_)


WATERS = codes_where(lambda material: material.waters)
KILLS = codes_where(lambda material: material.kills)
SOFT = codes_where(lambda material: material.soft)
