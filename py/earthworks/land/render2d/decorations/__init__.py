"""What grows, stands and swims on a Land, by habitat."""

from earthworks.land.render2d.decorations import (
    barrens,
    beach,
    desert,
    fields,
    forest,
    freshwater,
    meadow,
    sea,
    snowfield,
    wetland,
)
from earthworks.land.render2d.decorations.habitat import CELL, Decoration, Habitat

__all__ = ["CELL", "HABITATS", "NAMED", "Decoration", "Habitat", "habitats_of"]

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
_BY_THEME = {"desert": {"grass": desert.SCRUB, "sand": desert.SANDS, "forest": desert.GROVE}}
NAMED = {
    each.name: each
    for habitats in (HABITATS, *_BY_THEME.values())
    for habitat in habitats.values()
    for each in habitat.decorations
}
"""Every decoration. Objects store these names, so none may change, or stand for two drawings."""


def habitats_of(theme: str) -> dict[str, Habitat]:
    """Return the habitats by name, with those that a theme has in place of the usual ones."""
    return HABITATS | _BY_THEME.get(theme, {})
