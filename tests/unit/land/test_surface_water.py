import heapq
import zlib
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from earthworks.core.arrays import floats, indices
from earthworks.core.noise import fractal_noise_2d
from earthworks.core.rng import Rng, chance_at
from earthworks.core.work import finish
from earthworks.land.edit.reshaping import resample_land
from earthworks.land.edit.reshaping.smoothing import smooth_land
from earthworks.land.grids.filters import border, dilate
from earthworks.land.grids.resampling import resample, resample_nearest
from earthworks.land.hydrology import basins, river_water, routing
from earthworks.land.hydrology.add_water import add_rivers
from earthworks.land.hydrology.live import with_live_water
from earthworks.land.hydrology.routing import Router, run_downhill
from earthworks.land.hydrology.surface_water import find_water
from earthworks.migrations.generators.land import LAND_VERSIONS
from tests.helpers.relief_harness import shaped
from tests.helpers.valleys import lake_area, valley

PINNED = 2056477467
"""Links leave live water out, so other results need a migration."""
SIDES = (0, 1), (1, 0), (0, -1), (-1, 0)


def water_of(height, amount=50, metres=50):
    height = np.array(height, np.float32)
    height.flags.writeable = False
    return finish(find_water(height, (metres, metres), 0, amount))


def hills(seed, columns=90, rows=70):
    x, z = floats(0, columns), floats(0, rows)[:, None]
    return fractal_noise_2d(seed, x / 25, z / 25, 3) * 60 + x * 4 - 20


def bowl(depth, side=65):
    """A crater with a rim at 2000 m."""
    away = np.hypot(*np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j])
    return np.where(away < 0.5, 2000 - depth * (1 - away * 2), 2000 - (away - 0.5) * 900).astype(np.float32)


@cache
def old_island(size=None):
    return finish(LAND_VERSIONS.find("island", 1).make(1, None, size))


def cut_off(height, water):
    """The wet cells that no path from side to side joins to the sea or the edge."""
    wet = (water > 0) | (height < 0)
    todo = list(map(tuple, np.argwhere(wet & (border(wet.shape) | (height < 0))).tolist()))
    left = set(map(tuple, np.argwhere(wet).tolist())) - set(todo)
    while todo:
        y, x = todo.pop()
        joined = {(y + down, x + across) for down, across in SIDES} & left
        left -= joined
        todo += joined
    return left


def flooded(height):
    """The levels that a plain priority flood from the edge gives."""
    level = np.where(border(height.shape), height, np.inf)
    heap = sorted((height[y, x], y, x) for y, x in np.argwhere(border(height.shape)).tolist())
    while heap:
        top, y, x = heapq.heappop(heap)
        for cell in ((y + down, x + across) for down, across in SIDES):
            if 0 <= cell[0] < len(level) and 0 <= cell[1] < level.shape[1] and level[cell] == np.inf:
                level[cell] = max(top, height[cell])
                heapq.heappush(heap, (level[cell], *cell))
    return level


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("size", [(80, 42), (150, 130)])
def test_all_water_is_joined_by_its_sides_to_the_sea_or_the_edge(seed, size):
    height = hills(seed, *size)
    water = water_of(height)
    assert 0.02 < (water > 0).mean() < 0.25
    assert not cut_off(height, water)
    assert not water[height < 0].any()


@pytest.mark.parametrize("seed", range(3))
def test_lakes_stand_where_a_priority_flood_puts_them(seed):
    height = fractal_noise_2d(seed, floats(0, 60) / 15, floats(0, 50)[:, None] / 15, 1) * 100 + 200
    water = water_of(height, 0)
    assert water.any()
    assert (height + water / 100)[water > 0] == pytest.approx(flooded(height)[water > 0], abs=0.011)


def test_the_result_is_the_same_on_every_machine_and_in_slices_of_any_length(monkeypatch):
    height = hills(1)
    assert zlib.crc32(water_of(height).tobytes()) == PINNED
    for module in (routing, basins, river_water):
        monkeypatch.setattr(module, "AT_ONCE", 200)
    assert zlib.crc32(water_of(height).tobytes()) == PINNED


def test_a_river_widens_and_deepens_downstream_and_lies_level_across_its_bed():
    z, x = np.mgrid[:200, :400]
    off_middle = np.abs(z - 100)
    height = (np.maximum(off_middle - 4, 0) * 6 + off_middle * 0.05 + 60 - x * 0.1).astype(np.float32)
    water = water_of(height, 10, metres=20)
    upper, lower = water[:, 70], water[:, 380]
    assert 0 < np.count_nonzero(upper) < np.count_nonzero(lower) <= 9
    assert upper.max() < lower.max()
    assert np.ptp((height[:, 380] + lower / 100)[lower > 0]) < 0.5
    assert (np.diff(np.where(water, height + water / 100, 0).max(axis=0)[70:380:10]) < 0).all()


def test_a_river_follows_a_winding_bed_one_cell_wide():
    x = indices(0, 500)
    bed = (40 + 12 * np.sin(x / 14)).astype(np.intp)
    height = np.abs(indices(0, 80)[:, None] - bed) * 2 + 100 - x * 0.1
    height[bed, x] -= 4
    assert water_of(height)[bed, x][50:].all()


def test_rivers_on_a_plane_bend_and_join():
    wet = water_of(np.tile(floats(0, 150) + 5, (150, 1))) > 0
    assert wet[:, 5:100].mean(axis=1).max() < 0.8
    near_springs, near_mouths = (np.count_nonzero(wet[1:, x] > wet[:-1, x]) for x in (90, 3))
    assert near_springs > near_mouths > 0


def test_rivers_cross_level_ground_but_do_not_rise_on_it():
    assert not water_of(np.full((60, 60), 10)).any()
    away = np.hypot(*np.mgrid[-50:50, -50:50])
    height = 10 + np.maximum(25 - away, 0) * 8
    water = water_of(height)
    assert water[away > 45].any()
    assert not cut_off(height, water)


def test_a_place_has_the_same_rivers_at_any_size():
    land = old_island((200, 200))
    small = water_of(land.height) > 0
    large = water_of(finish(resample(land.height, (400, 400))), metres=25) > 0
    small = resample_nearest(small, (400, 400))
    assert dilate(large, 3)[small].mean() > 0.8
    assert dilate(small, 3)[large].mean() > 0.8


def test_a_small_change_moves_no_river_far_from_it():
    height = hills(2, 150, 130)
    before = water_of(height)
    height[20:26, 20:26] += 300
    rows, columns = np.nonzero(water_of(height) != before)
    assert rows.max() < 65
    assert columns.max() < 60


def test_the_amount_is_how_many_rivers_and_leaves_large_lakes():
    height = bowl(200)
    none, few, many = (water_of(height, amount) for amount in (0, 20, 100))
    outside = height < 1790
    assert 0 == none[outside].sum() < np.count_nonzero(few[outside]) < np.count_nonzero(many[outside]) / 2
    assert none[32, 32] == many[32, 32] > 18_000


def test_rough_ground_and_the_hollows_of_dunes_hold_no_lakes():
    rough = chance_at(1, indices(0, 100 * 100)).reshape(100, 100) * 30 + 5
    z, x = np.mgrid[:200, :200]
    assert (water_of(rough, 0) > 0).mean() < 0.02
    assert not water_of(50 + 10 * (np.sin(x / 2) + np.sin(z / 2)), 0).any()


def test_a_lake_too_deep_to_store_stands_lower_and_is_still_level():
    height = bowl(1500)
    water = water_of(height, 0)
    assert water.max() == 65535
    assert (height + water / 100)[water > 0] == pytest.approx(500 + 655.35, abs=0.011)


@pytest.mark.parametrize("shape", [(2, 2), (3, 3), (2, 900), (900, 3), (5, 7)])
def test_any_size_works(shape):
    height = chance_at(3, indices(0, shape[0] * shape[1])).reshape(shape) * 900 - 200
    water = water_of(height, 100)
    assert (water.shape, water.dtype) == (shape, np.uint16)


def test_the_rivers_action_cuts_nothing_and_sets_the_amount_of_live_rivers():
    for land in (old_island(), valley()):
        result = finish(add_rivers(land, 80))
        assert result.height is land.height
        assert np.array_equal(result.water, water_of(land.height, 80, land.cell_size[0]))
        assert result.live_rivers == (land.live_rivers and 80)


CHANGES = [lambda land: smooth_land(land, 30), lambda land: resample_land(land, (230, 200))]


@pytest.mark.parametrize("change", CHANGES)
def test_live_rivers_follow_an_action_on_the_whole_map(change):
    result = finish(change(valley(amount=70)))
    assert result.live_rivers == 70
    assert np.array_equal(result.water, finish(with_live_water(result)).water)


@pytest.mark.parametrize("change", CHANGES)
def test_rivers_in_trenches_outlast_an_action_on_the_whole_map(change):
    land = old_island((170, 150))
    result = finish(change(land))
    was = resample_nearest((land.water > 0) & (land.height > 0), result.size)
    assert result.live_rivers is None
    assert dilate(result.water > 0, 3)[was].mean() > 0.6
    assert not cut_off(result.height, result.water)


@pytest.mark.parametrize("change", CHANGES)
def test_a_pond_that_little_drains_into_is_kept_and_brings_no_rivers(change):
    away = np.hypot(*np.mgrid[-75:75, -75:75])
    land = shaped(np.where(away < 6, 440 + away * 10, 506 - away))
    assert not water_of(land.height, 0).any()
    result = finish(change(replace(land, water=((498 - land.height) * 100 * (away < 5.8)).astype(np.uint16))))
    assert lake_area(result.water) > 20
    assert (result.water > 0).mean() < 0.01


@pytest.mark.parametrize("change", [*CHANGES, lambda land: add_rivers(land, 50)])
def test_a_reservoir_whose_dam_is_off_the_map_keeps_its_water(change):
    across, along = np.abs(indices(0, 65) - 32)[:, None], indices(0, 65)
    land = shaped(300 + np.maximum(across - 5, 0) * 12 + np.maximum(30 - along, 0) * 8)
    reservoir = land.height == 300
    result = finish(change(replace(land, water=reservoir * np.uint16(900))))
    level = (result.height + result.water / 100)[resample_nearest(reservoir, result.size)]
    assert (np.abs(level - 309) < 0.02).mean() > 0.9


def test_a_router_gives_the_same_water_after_each_local_change():
    random, router = Rng(1), Router()
    height = valley(40).height.copy()
    for turn in range(30):
        top, left = random.integer(0, 39), random.integer(0, 39)
        height[top : top + turn % 7, left : left + 5] += random.between(-30, 30)
        given = height, (50, 50 + turn // 20), turn // 25, 80
        assert np.array_equal(finish(find_water(*given, router=router)), finish(find_water(*given)))
        routed = finish(router.run_downhill(*given[:3]))
        assert np.array_equal(routed, finish(run_downhill(*given[:3])))
