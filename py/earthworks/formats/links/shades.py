"""Takes the patterns out of a Ground's cells, so that a link holds only the outline of laid stone or wood."""

import numpy as np

from earthworks.core.arrays import Bytes
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.patterns import pattern_of

_PATTERNED = "rock", "stone", "ice", "wood"
"""These and their patterns are part of the format, and never change."""
_PIXELS_AT_ONCE = 1 << 18


def toggle_patterns(cells: Bytes) -> Work[Bytes]:
    """Return a copy in which each pattern's own shade and its material's first have changed places.

    So a solid that lies as it was laid becomes one number, and a second call brings it back.
    """
    toggled, bounds = cells.copy(), Rect(0, 0, cells.shape[1], cells.shape[0])
    for strip in bounds.strips(_PIXELS_AT_ONCE):
        present = cells[strip.slices].tobytes()
        for material in (MATERIALS[name] for name in _PATTERNED):
            if any(number in present for number in material.numbers):
                before, after = cells[strip.slices], toggled[strip.slices]
                pattern = pattern_of(material, strip)
                np.copyto(after, pattern, where=before == material.number)
                after[before == pattern] = material.number
        yield strip.bottom / bounds.height
    return toggled
