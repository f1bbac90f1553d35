"""From the numbers that a file stores to heights with NaN for their voids."""

import numpy as np

from earthworks.core.arrays import Array, Floats
from earthworks.core.work import Work
from earthworks.land.reshaping.grids import strips_of

FOOT = 0.3048
USUAL_MARKERS = -9999, -32767, -32768, -99999, -999999
_APART = 500
"""A marker that real heights come within so many metres of is a height like them."""


def narrowed(samples: Array) -> Floats:
    """What is too large for float32 is a marker, and becomes a void."""
    with np.errstate(over="ignore", invalid="ignore"):
        return samples.astype(np.float32)


def as_floats(samples: Array) -> Work[Floats]:
    height = np.empty(samples.shape, np.float32)
    for rows, progress in strips_of(samples):
        height[rows] = narrowed(samples[rows])
        yield progress
    return height


def mark_voids(height: Floats, marker: float | None) -> Work[None]:
    """Where the file declares no marker, the customary ones count."""
    markers = [marker] if marker is not None else (yield from _undeclared_markers(height))
    for rows, progress in strips_of(height):
        for value in narrowed(np.array(markers, np.float64)):
            np.copyto(height[rows], np.float32("nan"), where=height[rows] == value)
        yield progress


def _undeclared_markers(height: Floats) -> Work[list[float]]:
    found, crowded = set[float](), set[float]()
    for rows, _ in strips_of(height):
        deep = height[rows][height[rows] < max(USUAL_MARKERS) + _APART]
        for marker in USUAL_MARKERS if len(deep) else ():
            marked = deep == marker
            if marked.any():
                found.add(marker)
                deep = deep[~marked]
        crowded.update(marker for marker in USUAL_MARKERS if (np.abs(deep - marker) < _APART).any())
        yield 0
    return sorted(found - crowded)
