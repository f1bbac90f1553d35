"""Functions that give a new world, and leave alone any that they were given."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from earthworks.api.world_types import KINDS, kind_of, require
from earthworks.core.errors import UserError
from earthworks.core.params import IntParam, checked, chosen, from_keywords, settings_for, validate
from earthworks.core.rect import Point, Size
from earthworks.core.work import finish
from earthworks.formats import Source
from earthworks.formats.elevation.land import land_of_heights
from earthworks.formats.elevation.voids import NO_HEIGHT
from earthworks.ground.model import Ground
from earthworks.land.cut import ground_of
from earthworks.land.edit.reshaping import ACTIONS
from earthworks.land.model import Land, check_size

W = TypeVar("W", Ground, Land)
_STRENGTH = IntParam("strength", "Strength", 50, 5, 100)


def generate_ground(
    generator: str = "hills", *, seed: int = 1, size: Size | None = None, **settings: object
) -> Ground:
    """Earth seen from the side. `size` is in pixels, and `settings` are the generator's or the style's."""
    ground: Ground = generated(Ground.kind, generator, seed, size, from_keywords(settings))
    return ground


def generate_land(
    generator: str = "island", *, seed: int = 1, size: Size | None = None, **settings: object
) -> Land:
    """A map seen from above. `size` is in cells, and `settings` are the generator's or the style's."""
    land: Land = generated(Land.kind, generator, seed, size, from_keywords(settings))
    return land


def generated(kind: str, generator: str, seed: int, size: Size | None, given: Mapping[str, object]) -> Any:
    maker = chosen("generator", generator, KINDS[kind].generators)
    validate([*maker.params, *KINDS[kind].style], given)
    return KINDS[kind].styled(finish(maker.make(seed, settings_for(maker.params, given), size)), given)


def from_heights(
    heights: ArrayLike, cell_size: tuple[float, float] | None = None, name: str = "Untitled"
) -> Land:
    """A Land from rows of metres, north first. NaN is a void, which is filled from its neighbours."""
    height = np.array(heights, np.float32, order="C")
    if height.ndim != 2:
        raise UserError(f"Heights must be rows by columns, not of shape {height.shape}.")
    check_size((height.shape[1], height.shape[0]))
    height[np.abs(height) >= NO_HEIGHT] = np.nan
    return finish(land_of_heights(Source(f"{name}.npy", b""), height, cell_size))


def restyle(world: W, **settings: object) -> W:
    """The same world with another theme, other colours, or another level of water."""
    kind, given = kind_of(world), from_keywords(settings)
    validate(kind.style, given)
    return _apart(kind.styled(world, given), world)


def resize(world: W, size: Size) -> W:
    """The same place in more or fewer pixels or cells."""
    return _apart(kind_of(world).resized(world, size), world)


def reshape(land: Land, action: str, strength: int = 50) -> Land:
    """After `smooth`, `hydraulic` or `thermal` erosion, or with new `rivers`. `strength` is from 5 to 100."""
    require(land, "be reshaped", Land)
    run = chosen("action", action, {each.name: each for each in ACTIONS}).run
    return _apart(finish(run(land, checked(_STRENGTH, strength))), land)


def cut(land: Land, start: Point, end: Point) -> Ground:
    """The cross-section along a line between two points, in cells. `start` is on its left."""
    require(land, "be cut", Land)
    return finish(ground_of(land, start, end))


def _apart(new: Any, old: W) -> W:
    """So that an edit to one never shows in the other."""
    shared: Any = {name: layer.copy() for name, layer in new.layers.items() if layer is old.layers[name]}
    apart: W = replace(new, **shared)
    return apart
