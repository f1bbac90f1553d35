"""Every version of every generator of Ground."""

from dataclasses import replace

from earthworks.core.generator import GeneratorVersions
from earthworks.ground.generators import GENERATORS, GroundGenerator

_ADDED_IN_2 = dict.fromkeys(("lakes", "lava", "groundwater", "oil", "sand", "gunpowder"), 0)


def _first_version(second: GroundGenerator) -> GroundGenerator:
    """Make a landscape's first version, which is its second with no lakes and no pockets."""
    return replace(
        second,
        version=1,
        params=tuple(param for param in second.params if param.name not in _ADDED_IN_2),
        build=lambda builder, settings: second.build(builder, settings | _ADDED_IN_2),
    )


GROUND_VERSIONS = GeneratorVersions(
    latest=GENERATORS,
    old=[
        _first_version(GENERATORS[name])
        for name in ("rolling-hills", "mountains", "canyon", "caves", "floating-islands")
    ],
)
