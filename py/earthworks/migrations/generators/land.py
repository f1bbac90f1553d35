"""Every version of every generator of Land."""

from earthworks.core.generator import GeneratorVersions
from earthworks.core.params import Settings
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.land.climate import Climate
from earthworks.land.generators import GENERATORS, LandGenerator
from earthworks.land.generators.generator import Layers
from earthworks.land.generators.grid import LandGrid


def _first_version(name: str, climate: Climate, breadth: float, size: Size = (160, 84)) -> LandGenerator:
    """Declare a landscape's first version, which had neither `width` nor `relief`."""

    def build(grid: LandGrid, climate: Climate, settings: Settings) -> Work[Layers]:
        # Few visits open an old link, so the others need not wait for this import.
        from earthworks.migrations.generators.first_landscapes import pipeline

        return pipeline.build(name, grid, climate, settings)

    latest = GENERATORS[name]
    names = name, latest.label, latest.help, latest.place
    return LandGenerator(
        *names, latest.params[:3], build, climate, latest.icon_path, size=size, breadth=breadth
    )


LAND_VERSIONS = GeneratorVersions(
    latest=GENERATORS,
    old=[
        _first_version("island", Climate(forest=35), 7000, (80, 42)),
        _first_version("archipelago", Climate(), 12_000),
        _first_version("continent", Climate(lowest=-1200, highest=1800, snow_line=1200), 30_000),
        _first_version("lakes", Climate(lowest=-250, highest=750, snow_line=550, forest=50), 13_000),
        _first_version("fractal", Climate(), 12_000),
    ],
)
