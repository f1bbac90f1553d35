"""What grows on each topsoil. Most Grounds have turf and lake beds, and a cut has forest and snow as well."""

from collections.abc import Iterable
from functools import cache, partial
from typing import Literal, NamedTuple

from earthworks.core.colour import mix, rgb
from earthworks.core.raster import Drawing, extent, placed
from earthworks.core.rng import Rng
from earthworks.ground.materials import MOSS, PICTURED, SAND, SNOW, TURF
from earthworks.ground.model import Ground
from earthworks.ground.render.plants import (
    FLORA,
    LAKE_BED,
    POND_BED,
    RESORT,
    SEA_BED,
    SNOWFIELD,
    STRAND,
    Plant,
)
from earthworks.ground.themes import THEMES

_SHORTEST_TREE = 70
_WARM = ("woodland", "blossom", "cactus", "moonlit")
_STOREYS = ((0.56, 0.0), (0.74, 0.08), (0.94, 0.22))
"""The size of a forest's trees, and their gloom: the tallest stand at the back."""


class Habitat(NamedTuple):
    """A topsoil under air or water, with the plants to choose from there. None leaves a gap."""

    soil: int
    choices: list[Plant | None]
    cover: Literal["air", "sea", "pond"] = "air"


def habitats(ground: Ground) -> list[Habitat]:
    """List the habitats of a Ground, in the order in which they are tried."""
    flora = THEMES[ground.style.theme].plants
    return _of_a_cut(flora) if ground.cut else [Habitat(TURF, _choices(FLORA[flora]))]


def lake_bed(ground: Ground) -> Habitat | None:
    """Return the habitat of a landscape's sandy lake beds, which is the same wet or drained."""
    return (
        None if ground.cut or ground.has_flag(PICTURED)[SAND] else Habitat(SAND, _choices(LAKE_BED, blanks=8))
    )


@cache
def _of_a_cut(flora: str) -> list[Habitat]:
    trees = [plant for plant in FLORA[flora] if _is_tree(plant)]
    forest = [resized(tree, size, gloom)._replace(footing=3) for tree in trees for size, gloom in _STOREYS]
    firs = [resized(plant, size) for plant in SNOWFIELD for size in (0.55, 0.75)]
    return [
        Habitat(TURF, _choices(plant for plant in FLORA[flora] if plant not in trees)),
        Habitat(MOSS, _choices(forest)),
        Habitat(SNOW, _choices(firs, blanks=20)),
        Habitat(SAND, _choices(STRAND + RESORT if flora in _WARM else STRAND, blanks=6)),
        Habitat(SAND, _choices(SEA_BED, blanks=16), "sea"),
        Habitat(SAND, _choices(POND_BED, blanks=8), "pond"),
    ]


def _choices(plants: Iterable[Plant], blanks: int = 0) -> list[Plant | None]:
    """Repeat each plant by its share and add blanks, so that a uniform pick is weighted."""
    return [*(plant for plant in plants for _ in range(plant.share)), *[None] * blanks]


def _is_tree(plant: Plant) -> bool:
    return -extent(plant.design(Rng(0))).top > _SHORTEST_TREE


def resized(plant: Plant, size: float, gloom: float = 0) -> Plant:
    """Make a variety of a plant in another size, darkened by `gloom`."""
    return plant._replace(design=partial(_redrawn, plant, size, gloom))


def _redrawn(plant: Plant, size: float, gloom: float, rng: Rng) -> Drawing:
    fills = [fill._replace(colour=mix(fill.colour, rgb("#173a48"), gloom)) for fill in plant.design(rng)]
    return placed(fills, scale=size)
