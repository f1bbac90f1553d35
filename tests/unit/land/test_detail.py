import zlib
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from earthworks.core.arrays import floats
from earthworks.core.noise import fractal_noise_2d
from earthworks.core.work import finish
from earthworks.land.edit.reshaping import resample_land
from earthworks.land.erosion import streams, valleys
from earthworks.land.erosion.detail import add_detail
from earthworks.land.erosion.hydraulic import erode_hydraulically
from earthworks.land.grids.filters import blur, border, gradient, steepness
from earthworks.land.grids.resampling import resample
from earthworks.land.hydrology.drainage import drain
from tests.unit.land.test_reshaping import cone, distances, land_with

WIDTH = 4000


def detailed(coarse, side, seed=1, **settings):
    return finish(add_detail(coarse, (side, side), WIDTH / side, 0, seed, **settings))


def resized(height, side):
    return finish(resample(height, (side, side)))


def rained(land, strength=50, **settings):
    return finish(erode_hydraulically(land, strength, **settings))


def peak(side=32):
    return (1000 - 650 * distances(side, side)).astype(np.float32)


@cache
def detailed_peak():
    return detailed(peak(), 256)


def bumps(height, reach=1):
    return np.abs(height - blur(height, reach))


def pools(height):
    return drain(height, border(height.shape)).greatest_downstream(height) - height


def test_detail_reaches_the_single_cell_and_keeps_the_large_shapes():
    height = detailed_peak()
    assert bumps(height)[2:-2, 2:-2].mean() > WIDTH / 256 * 0.03
    assert np.abs(resized(height, 8) - resized(peak(), 8)).max() < np.ptp(peak()) * 0.08
    assert peak().max() - 30 < height.max() <= peak().max()


def test_slopes_stay_walkable():
    height = detailed_peak() / (WIDTH / 256)
    assert np.percentile(steepness(height), 99) < np.tan(np.radians(60))
    assert max(np.abs(np.diff(height, axis=axis)).max() for axis in (0, 1)) < 5


def test_gullies_favour_no_direction():
    east, south = (each[distances(256, 256) < 0.95] for each in gradient(detailed_peak()))
    angle, weight = np.arctan2(south, east), np.hypot(east, south)
    for turns in (4, 8):
        assert abs(np.average(np.cos(angle * turns), weights=weight)) < 0.07


def test_the_edge_is_as_rough_as_the_middle():
    rough = np.abs(np.diff(detailed(np.tile(900 - floats(0, 32) * 25, (32, 1)), 256), axis=0))
    for edge in (rough[:3], rough[-3:], rough[:, -3:]):
        assert edge.mean() == pytest.approx(rough.mean(), rel=0.5)


def test_chunks_leave_no_seams(monkeypatch):
    whole = detailed(peak(64), 128)
    monkeypatch.setattr(streams, "_CHUNK", 24)
    monkeypatch.setattr(valleys, "_CHUNK", 48)
    assert np.abs(detailed(peak(64), 128) - whole).max() < WIDTH / 128 * 0.05


def test_no_pools_are_added_even_in_a_narrow_and_gentle_valley():
    assert pools(detailed_peak()).max() < 0.1
    x, y = floats(0, 32), floats(0, 32)[:, None]
    course = np.rint(16 + 5 * np.sin(x / 6))
    assert pools(detailed(np.abs(y - course).clip(0, 6) * 50 + x + 50, 128)).max() < 1


def test_a_basin_stays():
    basin = np.minimum(peak(), 500 + distances(32, 32) * 1200).astype(np.float32)
    assert pools(detailed(basin, 128))[64, 64] > 100


def test_a_seed_gives_the_same_large_gullies_at_any_size():
    def gullies(height):
        return (resized(height, 64) - resized(peak(), 64)).ravel()

    def likeness(other):
        ours, theirs = (each - each.mean() for each in (gullies(detailed_peak()), gullies(other)))
        return (ours * theirs).sum() / np.sqrt((ours * ours).sum() * (theirs * theirs).sum())

    assert likeness(detailed(peak(), 181)) > 0.9 > likeness(detailed(peak(), 181, seed=2)) + 0.2


def test_smooth_ground_level_ground_and_the_sea_bed_get_little_or_none():
    half = detailed(peak(), 128, roughness=np.tile(floats(0, 32) >= 16, (32, 1)).astype(np.float32))
    assert bumps(half)[2:-2, 2:48].mean() * 20 < bumps(half)[2:-2, 80:-2].mean()
    assert bumps(detailed(peak() - 1200, 128))[2:-2, 2:48].mean() * 10 < bumps(half)[2:-2, 80:-2].mean()
    assert (detailed(np.full((5, 5), 33.3, np.float32), 40) == np.float32(33.3)).all()


@pytest.mark.parametrize(
    ("old", "new"), [((2, 2), (3, 3)), ((2, 2), (300, 2)), ((9, 40), (70, 11)), ((20, 20), (7, 5))]
)
def test_any_size_becomes_any_other(old, new):
    height = finish(add_detail(peak(40)[: old[1], : old[0]], new, 10, 0, 1))
    assert (height.shape, height.dtype) == (new[::-1], np.float32)
    assert np.isfinite(height).all()


def test_detail_is_the_same_on_every_machine():
    hills = fractal_noise_2d(1, floats(0, 20) / 8, floats(0, 20)[:, None] / 8, 2) * 400 + 200
    assert zlib.crc32(detailed(hills, 90).tobytes()) == 1620270922


def test_scale_is_the_size_of_the_valleys():
    land = cone(129, foot=50)
    small, large = (rained(land, scale=scale).height - land.height for scale in (0, 100))
    assert blur(large, 30).std() > blur(small, 30).std() * 3


def test_sediment_smooths_the_lowlands():
    land = land_with(50 + 900 / (1 + 12 * distances(129, 129) ** 2))
    low = (distances(129, 129) > 0.7) & ~border((129, 129), 2)
    bare, buried = (bumps(rained(land, sediment=sediment).height)[low].mean() for sediment in (0, 100))
    assert buried < bare / 2


@pytest.mark.parametrize("unit", [1 / 1024, 64])
def test_rain_carves_heights_in_any_unit(unit):
    land = cone(65, foot=50)
    usual = np.abs(rained(land).height - land.height).mean()
    change = rained(land_with(land.height * unit)).height / unit - land.height
    assert np.abs(change).mean() == pytest.approx(usual, rel=0.5)


def test_rain_keeps_the_valleys_that_a_map_has():
    land = replace(land_with(detailed_peak()), cell_size=(WIDTH / 256, WIDTH / 256))
    before, after = (height - blur(height, 8) for height in (land.height, rained(land).height))
    assert (before * after).sum() > 0.7 * np.sqrt((before * before).sum() * (after * after).sum())


def test_resampling_with_detail_turns_a_sketch_into_a_range():
    sketch = land_with(500 * np.maximum(1 - distances(80, 42) ** 2 * 1.4, 0) ** 2 - 40)
    plain, carved = (finish(resample_land(sketch, (320, 168), detail=detail)).height for detail in (0, 50))
    assert np.array_equal(plain, finish(resample(sketch.height, (320, 168))))
    assert np.array_equal(carved < 0, plain < 0)
    assert bumps(carved, 20)[plain > 100].mean() > bumps(plain, 20)[plain > 100].mean() * 5
    assert np.abs(resized(carved, 8) - resized(plain, 8)).max() < 80
