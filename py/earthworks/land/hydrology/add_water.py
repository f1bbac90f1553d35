"""Lays rivers and lakes on a Land's ground: new ones, or those that it had before the ground changed."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Array, Floats, floats
from earthworks.core.noise import gradient_noise
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.land.grids.filters import blur, border, steepness
from earthworks.land.grids.resampling import pool
from earthworks.land.grids.strips import size_of, strips_of, value_range
from earthworks.land.hydrology.drainage import drain_in_steps
from earthworks.land.hydrology.lakes import Lakes, border_lakes, fill_lakes, find_lakes
from earthworks.land.hydrology.remove_water import WaterMap, dry_ground, has_water, map_water, river_depth
from earthworks.land.hydrology.riverbeds import BedSettings, lay_rivers
from earthworks.land.hydrology.rivers import Rivers, choose_rivers
from earthworks.land.model import SMALLEST, Land

_PLAN_CELLS = 300 * 300
_SEED = 0x51DE
_RIPPLE, _LOWEST_SPRING = 2e-4, 0.06
"""Heights, in shares of the map's relief."""
_ALL_THAT_FIT = 10


def add_rivers(land: Land, strength: int) -> Work[Land]:
    """Return the Land with new rivers and lakes. `strength`, up to 100, sets how many rivers."""
    ground = yield from dry_ground(land)
    water = yield from _lay_water(ground, land, strength / 100, -math.inf)
    return (yield from _replace_layers(land, ground, water))


def reshape_under_water(land: Land, change: Callable[[Floats], Work[Floats]]) -> Work[Land]:
    """Take the water off a Land, apply `change` to the dry ground, and put the water back."""
    ground = yield from dry_ground(land)
    ground = yield from change(ground)
    height, water = yield from restore_water(land, ground)
    return (yield from _replace_layers(land, height, water))


def restore_water(land: Land, ground: Floats) -> Work[tuple[Floats, Array]]:
    """Lay a Land's rivers and lakes on new `ground`, in place, and return the heights and the water."""
    if not (yield from has_water(land)):
        return ground, np.zeros(ground.shape, np.uint16)
    old_lowest, _ = yield from value_range(land.height)
    lowest, _ = yield from value_range(ground)
    return ground, (yield from _lay_water(ground, land, None, min(lowest, old_lowest)))


def _replace_layers(land: Land, height: Floats, water: Array) -> Work[Land]:
    """Return the Land with new heights and water, sharing either array if it has not changed."""
    same_height = same_water = True
    for rows, progress in strips_of(height):
        same_height = same_height and np.array_equal(height[rows], land.height[rows])
        same_water = same_water and np.array_equal(water[rows], land.water[rows])
        yield progress
    return replace(
        land, height=land.height if same_height else height, water=land.water if same_water else water
    )


def _lay_water(height: Floats, land: Land, amount: float | None, lowest: float) -> Work[Array]:
    """Cut lakes and rivers into `height`, and return their depths.

    An `amount` asks for new rivers. Without one they follow the Land's.
    """
    size = _plan_size(size_of(height))
    # A block's lowest cell stands for it: narrow valleys stay open, and no lake can overflow its rim.
    ground = yield from pool(height, size, np.minimum)
    old_water = yield from map_water(land, size)
    water = np.zeros(height.shape, np.uint16)
    if ground.min() == ground.max():
        return water
    lakes, rivers = yield from _plan_water(ground, land.climate.sea_level, old_water, amount)
    bed = BedSettings(
        river_depth(land), lowest, land.climate.sea_level, None if amount is None else land.water
    )
    yield from fill_lakes(height, water, lakes.level, bed.depth)
    yield from lay_rivers(height, water, rivers, bed)
    return water


def _plan_size(size: Size) -> Size:
    """Choose the coarse grid on which lakes and rivers are planned."""
    block = math.ceil(math.sqrt(size[0] * size[1] / _PLAN_CELLS))
    return max(SMALLEST, math.ceil(size[0] / block)), max(SMALLEST, math.ceil(size[1] / block))


def _plan_water(
    ground: Floats, sea_level: float, old_water: WaterMap, amount: float | None
) -> Work[tuple[Lakes, Rivers]]:
    """Choose lakes and rivers from the drainage of a coarse grid, keeping to the old ones where it can."""
    relief, edge = float(np.ptp(ground)), border(ground.shape)
    outlets = (ground < sea_level) | edge
    # Ripples give water a way to go on level ground.
    ripples = gradient_noise(_SEED, floats(0, ground.shape[1]) / 7, floats(0, len(ground))[:, None] / 7)
    rippled = ground + ripples * (relief * _RIPPLE)
    yield 1
    drainage = yield from drain_in_steps(rippled, outlets, ends=edge)
    yield 1
    brim = drainage.greatest_downstream(rippled) - relief * _RIPPLE
    brim[brim < sea_level] = -math.inf
    yield 1
    if amount is None:
        springs, amount = old_water.rivers > 0.5, _ALL_THAT_FIT if old_water.rivers.any() else 0
        lakes = find_lakes(ground, brim, drainage, old_water.lakes, fed=springs)
        groove, least_groove = 2.0, relief * 0.01
        # Rivers that already ran close together may go on doing so.
        least_gap = 1
        # Those that went on over the sea bed still do.
        ends = edge | outlets & ~springs
    else:
        springs = ground > np.maximum(drainage.at_sink(ground), sea_level) + relief * _LOWEST_SPRING
        lakes = find_lakes(ground, brim, drainage, old_water.lakes, fed=~outlets)
        groove, least_groove = 1.0, relief * 0.001
        least_gap, ends = 2, outlets
    np.maximum(lakes.level, border_lakes(old_water.lakes, edge), out=lakes.level)
    yield 1
    # A groove holds each river to its old course, unless the ground now leads well away from it.
    rippled -= old_water.rivers * (blur(steepness(ground), 2) * groove + least_groove)
    yield 1
    drainage = yield from drain_in_steps(rippled, outlets, _SEED, ends)
    yield 1
    overflowing = lakes.cells[: math.ceil(amount * 16)]
    springs &= np.isinf(lakes.level)
    choosing = choose_rivers(drainage, ground, outlets, springs, overflowing, amount, least_gap)
    return lakes, (yield from choosing)
