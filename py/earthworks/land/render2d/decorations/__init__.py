"""What grows, stands and swims on a Land, by habitat."""

from earthworks.land.render2d.decorations import beach, forest, freshwater, meadow, sea, snowfield
from earthworks.land.render2d.decorations.habitat import CELL, Decoration, Habitat

__all__ = ["CELL", "HABITATS", "Decoration", "Habitat"]

HABITATS: dict[str, Habitat] = {
    "grass": meadow.HABITAT,
    "sand": beach.HABITAT,
    "forest": forest.HABITAT,
    "snow": snowfield.HABITAT,
    "shallows": sea.SHALLOWS,
    "deep": sea.DEEP,
    "fresh": freshwater.HABITAT,
}
