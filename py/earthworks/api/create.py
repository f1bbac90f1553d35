"""The library's functions that return a new world, and leave alone any that they were given."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from earthworks.api.flow import tracked
from earthworks.api.world_types import WORLD_TYPES, require, type_of
from earthworks.core.errors import UserError
from earthworks.core.params import checked, chosen, from_keywords, settings_for, validate
from earthworks.core.rect import Point, Size
from earthworks.core.work import finish
from earthworks.core.world import World
from earthworks.formats import Source
from earthworks.formats.elevation.land import land_of_heights
from earthworks.formats.elevation.voids import NO_HEIGHT
from earthworks.ground.model import Ground
from earthworks.land.cut import ground_of
from earthworks.land.edit.reshaping import ACTIONS, Action
from earthworks.land.hydrology.live import with_live_water
from earthworks.land.hydrology.surface_water import AMOUNT
from earthworks.land.model import Land, check_size

W = TypeVar("W", Ground, Land)


def generate_ground(
    generator: str = "hills", *, seed: int = 1, size: Size | None = None, **settings: object
) -> Ground:
    """Generate a Ground, which is earth seen from the side.

    `size` is in pixels, and `settings` are the generator's or the style's.
    """
    ground: Ground = generate(Ground.kind, generator, seed, size, from_keywords(settings))
    return tracked(ground)


def generate_land(
    generator: str = "island", *, seed: int = 1, size: Size | None = None, **settings: object
) -> Land:
    """Generate a Land, which is a map seen from above.

    `size` is in cells, and `settings` are the generator's or the style's.
    """
    land: Land = generate(Land.kind, generator, seed, size, from_keywords(settings))
    return land


def generate(kind: str, name: str, seed: int, size: Size | None, given: Mapping[str, object]) -> Any:
    """Run a named generator and apply a style, after checking the settings given for both."""
    generator = chosen("generator", name, WORLD_TYPES[kind].generators)
    validate([*generator.params, *WORLD_TYPES[kind].style], given)
    return WORLD_TYPES[kind].restyle(
        finish(generator.make(seed, settings_for(generator.params, given), size)), given
    )


def from_heights(
    heights: ArrayLike, cell_size: tuple[float, float] | None = None, name: str = "Untitled"
) -> Land:
    """Make a Land from rows of metres, north first. NaN is a void, which is filled from its neighbours."""
    height = np.array(heights, np.float32, order="C")
    if height.ndim != 2:
        raise UserError(f"Heights must be rows by columns, not of shape {height.shape}.")
    check_size((height.shape[1], height.shape[0]))
    height[np.abs(height) >= NO_HEIGHT] = np.nan
    return finish(land_of_heights(Source(f"{name}.npy", b""), height, cell_size))


def restyle(world: W, **settings: object) -> W:
    """Return a copy of a world with another theme, other colours, or another level of water."""
    world_type, given = type_of(world), from_keywords(settings)
    validate(world_type.style, given)
    return _copy_shared_arrays(world_type.restyle(world, given), world)


def resize(world: W, size: Size, **settings: object) -> W:
    """Return a copy of a world, resampled to more or fewer pixels or cells.

    A Land takes `detail`, from 0 to 100, which adds gullies and ridges as it is enlarged.
    """
    validate(type_of(world).resize_params, settings)
    return _copy_shared_arrays(resized(world, size, settings), world)


def resized(world: World, size: Size, given: Mapping[str, object]) -> World:
    """Resample a world, with those of the given settings that are for resampling."""
    world_type = type_of(world)
    params = world_type.resize_params
    return world_type.resize(world, size, **validate(params, settings_for(params, given)))


def reshape(land: Land, action: str, strength: int = 50, **settings: object) -> Land:
    """Return a copy of a Land after `smooth`, `hydraulic` or `thermal` erosion, or with new `rivers`.

    `strength` is from 5 to 100, and `settings` are the action's others.
    """
    require(land, "be reshaped", Land)
    work = action_named(action).apply(land, {"strength": strength, **from_keywords(settings)})
    return _copy_shared_arrays(finish(work), land)


def action_named(name: str) -> Action:
    """Find an action by its name, or by its label in the page."""
    return chosen("action", name, {known: each for each in ACTIONS for known in each.names})


def with_live_rivers(land: Land, amount: int | None = AMOUNT.default) -> Land:
    """Return a copy of a Land whose rivers and lakes follow its heights, with an `amount` from 0 to 100.

    With None, its water stays as it is from then on.
    """
    require(land, "have live rivers", Land)
    switched = replace(land, live_rivers=None if amount is None else checked(AMOUNT, amount))
    return _copy_shared_arrays(finish(with_live_water(switched)), land)


def cut(land: Land, start: Point, end: Point) -> Ground:
    """Return a Land's cross-section between two points, in cells, as a Ground with `start` on its left."""
    require(land, "be cut", Land)
    return tracked(finish(ground_of(land, start, end)))


def _copy_shared_arrays(new: Any, old: W) -> W:
    """Return `new` with its own copy of any array of `old`, so an edit to one never shows in the other."""
    shared: Any = {name: layer.copy() for name, layer in new.layers.items() if layer is old.layers[name]}
    if isinstance(new, Ground):
        shared["clock"] = replace(new.clock)
    apart: W = replace(new, **shared)
    return tracked(apart)
