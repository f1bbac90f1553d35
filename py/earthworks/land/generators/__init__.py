"""The generators of Land, by name."""

from earthworks.land.generators import classics, landscapes
from earthworks.land.generators.generator import LandGenerator

__all__ = ["DEFAULT", "GENERATORS", "LandGenerator"]

GENERATORS = {generator.name: generator for generator in (*landscapes.GENERATORS, *classics.GENERATORS)}
DEFAULT = GENERATORS["island"]
