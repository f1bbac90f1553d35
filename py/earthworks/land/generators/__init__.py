"""The generators of Land, by name."""

from earthworks.land.generators import classics, dunes, landscapes, mesas, stratovolcano
from earthworks.land.generators.generator import LandGenerator

__all__ = ["DEFAULT", "GENERATORS", "LandGenerator"]

_LANDFORMS = stratovolcano.GENERATOR, mesas.GENERATOR, dunes.GENERATOR
GENERATORS = {each.name: each for each in (*landscapes.GENERATORS, *_LANDFORMS, *classics.GENERATORS)}
DEFAULT = GENERATORS["island"]
