"""Where Tiles opens the first map, whose cells are too small to paint when all of it shows."""

from earthworks.core.rect import Point
from earthworks.land.generators import DEFAULT
from earthworks.land.model import Land

_SEED, _BAY = 1, (40, 68)


def opening_place(land: Land) -> Point | None:
    """Return a bay of the first map, with sea, woods and a river around it, or None for any other map."""
    made_from = land.origin and (land.origin.generator, land.origin.version, land.origin.seed)
    return _BAY if made_from == (DEFAULT.name, DEFAULT.version, _SEED) and land.size == DEFAULT.size else None
