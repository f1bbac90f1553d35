"""The class with which a generator of natural places is declared."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from earthworks.core.generator import Origin
from earthworks.core.params import IntParam, Param, Settings
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.land.climate import Climate
from earthworks.land.generators.finishing import RIVERS, CoarseHeights, finish_heights
from earthworks.land.generators.generator import LandGenerator, Layers
from earthworks.land.generators.grid import LandGrid
from earthworks.land.model import Land
from earthworks.land.themes import LandStyle

DEFAULT_SIZE: Size = (192, 144)
_PERCENT_ABOVE_SEA = 80
"""How much of a climate's span lies above the sea."""


@dataclass(frozen=True)
class Landscape(LandGenerator):
    """A generator whose cell size and climate follow from its settings `width` and `relief`.

    Its own `climate` is that of the default relief.
    """

    headroom: int = field(default=1, kw_only=True)
    """How many times the relief its climate reaches up to. With more, Relief exaggerates it less."""

    def create(self, origin: Origin, size: Size) -> Work[Land]:
        settings = origin.settings
        snow = self.climate.percent(self.climate.snow_line)
        climate = _climate(settings["relief"] * self.headroom, snow, self.climate.forest, self.climate.desert)
        layers = yield from self.build(LandGrid(size, origin.seed), climate, settings)
        land = self.assemble(origin, layers, climate, settings["width"] / size[0])
        return replace(land, live_rivers=settings.get(RIVERS.name))


def landscape(
    name: str,
    label: str,
    help: str,
    place: str,
    params: tuple[Param, ...],
    shape: Callable[[LandGrid, Climate, Settings], Work[CoarseHeights | Layers]],
    icon_path: str,
    *,
    width: int,
    relief: int,
    snow: float = 0.65,
    forest: int = 40,
    desert: int = 0,
    headroom: int = 1,
    widest: int = 100_000,
    highest: int = 8000,
    theme: str = LandStyle.theme,
    rivers: int | None = RIVERS.default,
    size: Size = DEFAULT_SIZE,
    version: int = 1,
) -> Landscape:
    """Declare a landscape. Its settings are `rivers`, then `params`, then `width` and `relief`.

    `shape` gets the full grid, and returns heights on a coarser one, from the sea at 0 up to `relief`.
    One that finishes its own land returns the layers. With `rivers` of None it has no such setting.
    `snow` is the snow line as a share of the relief, and the other numbers are defaults.
    """

    def build(grid: LandGrid, climate: Climate, settings: Settings) -> Work[Layers]:
        terrain = yield from shape(grid, climate, settings)
        if isinstance(terrain, Layers):
            return terrain
        return (yield from finish_heights(grid, climate, terrain, settings))

    scale = (
        IntParam("width", "Width", width, 1000, widest, "m", 500),
        IntParam("relief", "Relief", relief, 20, highest, "m", 20),
    )
    climate = _climate(relief * headroom, 100 - round(_PERCENT_ABOVE_SEA * (1 - snow)), forest, desert)
    params = (*(() if rivers is None else [replace(RIVERS, default=rivers)]), *params, *scale)
    return Landscape(
        name,
        label,
        help,
        place,
        params,
        build,
        climate,
        icon_path,
        size=size,
        version=version,
        theme=theme,
        headroom=headroom,
    )


def _climate(relief: int, snow_percent: int, forest: int, desert: int) -> Climate:
    """Make a climate that reaches up to `relief`, with the sea and the snow line on whole percents of it."""
    # A percent has few binary digits, so that its multiples are exact.
    percent = math.ceil(relief * 64 / _PERCENT_ABOVE_SEA) / 64
    lowest = (_PERCENT_ABOVE_SEA - 100) * percent
    return Climate(lowest, lowest + 100 * percent, 0, lowest + snow_percent * percent, forest, desert)
