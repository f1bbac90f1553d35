"""Every version of every generator of Ground."""

from earthworks.core.generator import GeneratorVersions
from earthworks.ground.generators import GENERATORS

GROUND_VERSIONS = GeneratorVersions(latest=GENERATORS, old=[])
