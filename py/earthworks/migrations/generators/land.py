"""Every version of every generator of Land."""

from earthworks.core.generator import GeneratorVersions
from earthworks.land.generators import GENERATORS

LAND_VERSIONS = GeneratorVersions(latest=GENERATORS, old=[])
