"""Makes a terrain from a sketch of where land is and how fast it rises."""

from collections.abc import Callable
from typing import NamedTuple

from earthworks.core.arrays import Floats
from earthworks.core.noise import smoothstep
from earthworks.core.params import Settings
from earthworks.core.work import Work
from earthworks.land.climate import Climate
from earthworks.land.generators.finishing import CoarseHeights
from earthworks.land.generators.grid import LandGrid
from earthworks.land.generators.sediment import fill_valleys
from earthworks.land.generators.shores import flood
from earthworks.land.generators.tarns import choose_lakes, deepen
from earthworks.land.generators.valleys import Geology, cut_valleys, sketch_grid
from earthworks.land.grids.filters import blur, steepness

_FOOT = 0.07
"""The height of the lowest valley where there is no sea, in shares of the relief. Lower ground is sand."""


class Sketch(NamedTuple):
    """The plan of a landscape that rivers have shaped."""

    geology: Geology
    drowning: float | None
    """How far the sea has risen into the valleys, in shares of the relief, or None if there is no sea."""
    lakes: int = 0
    lake_radius: float = 0.085
    cropped: bool = False
    """Whether land reaches the edge. The map is then cut from the middle, so that it has no border."""


def eroded(
    draw: Callable[[LandGrid, Settings], Work[Sketch]],
) -> Callable[[LandGrid, Climate, Settings], Work[CoarseHeights]]:
    """Make a landscape's `shape` from a function that sketches it on a coarse grid."""

    def shape(grid: LandGrid, climate: Climate, settings: Settings) -> Work[CoarseHeights]:
        sketch = yield from draw(sketch_grid(grid), settings)
        levels = yield from cut_valleys(grid, sketch.geology, grid.bounds.area)
        valleys = levels[-1]
        height, cover = yield from fill_valleys(valleys)
        if sketch.drowning is not None:
            height = yield from flood(valleys, levels[1], height, sketch.drowning)
        lakes = yield from choose_lakes(levels[1], sketch.lakes, sketch.lake_radius)
        yield from deepen(valleys, height, lakes)
        # Crests are bare rock, and the slopes below them are smoothed by its scree.
        crest = smoothstep(0.45 + (height - blur(height, 8)) / (blur(steepness(height), 2) + 1e-5) * 0.6)
        roughness = (0.35 + valleys.hardness * 0.6) * (0.3 + crest * 0.7) * (1 - cover * 0.85)
        if sketch.cropped:
            height, roughness = _middle(height), _middle(roughness)
        if sketch.drowning is None:
            height = height - height.min()
            height = height * ((1 - _FOOT) / float(height.max())) + _FOOT
        return CoarseHeights(height * (settings["relief"] / float(height.max())), roughness, beds=True)

    return shape


def _middle(grid: Floats) -> Floats:
    """Cut a twelfth off each side of a grid."""
    rows, columns = grid.shape
    top, left = round(rows / 12), round(columns / 12)
    return grid[top : rows - top, left : columns - left].copy()
