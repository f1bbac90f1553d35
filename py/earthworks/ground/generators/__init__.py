"""The generators of Ground, by name."""

from earthworks.ground.generators import caves, classics, dam, landscapes, volcano
from earthworks.ground.generators.generator import GroundGenerator

__all__ = ["DEFAULT", "GENERATORS", "GroundGenerator"]

GENERATORS = {
    generator.name: generator
    for generator in (
        *landscapes.GENERATORS,
        *caves.GENERATORS,
        volcano.GENERATOR,
        dam.GENERATOR,
        *classics.GENERATORS,
    )
}
DEFAULT = GENERATORS["rolling-hills"]
