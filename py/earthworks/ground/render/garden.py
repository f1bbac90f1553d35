"""The plants that can be placed, and the plant that each mark in the cells stands for."""

from functools import cache

from earthworks.ground.model import Ground
from earthworks.ground.plant_marks import WILD_FLOWER, WILD_GRASS, Mark
from earthworks.ground.render.habitats import resized
from earthworks.ground.render.plants import FLORA, FLOWERS, Plant
from earthworks.ground.themes import THEMES

# A mark stores a place in one of these rows, so their order never changes.
# Each starts with what is tallest, so that a garden keeps its shape in another theme.
_GARDENS = {
    "woodland": (("Apple tree", 0), ("Pine", 1), ("Bush", 2), ("Boulder", 4)),
    "cactus": (("Cactus", 0), ("Dead wood", 3), ("Prickly pear", 1), ("Boulder", 2)),
    "taiga": (("Fir", 0), ("Snowman", 3), ("Icicles", 1), ("Boulder", 2)),
    "reef": (("Kelp", 0), ("Coral", 1), ("Sponge", 3), ("Small coral", 2)),
    "burnt": (("Burnt tree", 0), ("Obsidian", 1), ("Burnt grass", 4), ("Boulder", 2)),
    "moonlit": (("Tree", 0), ("Pine", 1), ("Blue mushroom", 2), ("Pink mushroom", 3)),
    "blossom": (("Cherry tree", 0), ("Pine", 2), ("Bush", 3), ("Tree", 1)),
    "russet": (("Maple", 1), ("Pine", 3), ("Bush", 4), ("Toadstool", 5)),
}
"""The name of each plant, and its place in its flora."""
_SEEDLING_SIZE = 0.5


def garden(ground: Ground) -> dict[int, str]:
    """Name each kind of plant that can be placed in a Ground."""
    names = [name for name, _ in _GARDENS[THEMES[ground.style.theme].plants]]
    return {**dict(enumerate(names)), WILD_FLOWER: "Flower"}


def marked_plant(ground: Ground, mark: Mark) -> Plant:
    """Return the plant that a mark stands for in a Ground's theme."""
    return _marked_plant(THEMES[ground.style.theme].plants, mark)


@cache
def _marked_plant(flora: str, mark: Mark) -> Plant:
    kinds, flowers = _GARDENS[flora], FLOWERS[flora]
    if mark.kind < len(kinds):
        plant = FLORA[flora][kinds[mark.kind][1]]
    elif mark.kind == WILD_GRASS:
        plant = FLORA[flora][-1]
    else:
        plant = flowers[mark.variant % len(flowers)]
    return resized(plant, _SEEDLING_SIZE) if mark.seedling else plant
