"""What grows, stands and swims on a Land, by habitat."""

from earthworks.land.render2d.decorations import (
    barrens,
    beach,
    fields,
    forest,
    freshwater,
    meadow,
    sea,
    snowfield,
    wetland,
)
from earthworks.land.render2d.decorations.habitat import CELL, Decoration, Habitat

__all__ = ["CELL", "HABITATS", "NAMED", "Decoration", "Habitat"]

HABITATS: dict[str, Habitat] = {
    "grass": meadow.HABITAT,
    "sand": beach.HABITAT,
    "forest": forest.HABITAT,
    "snow": snowfield.HABITAT,
    "shallows": sea.SHALLOWS,
    "deep": sea.DEEP,
    "fresh": freshwater.HABITAT,
    "dirt": barrens.DIRT,
    "rock": barrens.ROCK,
    "cliff": barrens.CLIFF,
    "lava": barrens.LAVA,
    "swamp": wetland.HABITAT,
    "farmland": fields.HABITAT,
}
NAMED = {each.name: each for habitat in HABITATS.values() for each in habitat.decorations}
"""Every decoration. Objects store these names, so none may change, or stand for two drawings."""
