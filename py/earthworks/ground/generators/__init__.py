"""The generators of Ground, by name."""

from earthworks.ground.generators import caves, classics, landscapes
from earthworks.ground.generators.generator import GroundGenerator

__all__ = ["DEFAULT", "GENERATORS", "GroundGenerator"]

GENERATORS = {
    generator.name: generator
    for generator in (*landscapes.GENERATORS, *caves.GENERATORS, *classics.GENERATORS)
}
DEFAULT = GENERATORS["rolling-hills"]
