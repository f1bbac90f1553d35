from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from earthworks.core.arrays import floats, indices
from earthworks.core.errors import UserError
from earthworks.core.rng import chance_at
from earthworks.core.work import finish
from earthworks.core.world import same
from earthworks.land.climate import Climate
from earthworks.land.edit.reshaping import ACTIONS, resample_land
from earthworks.land.hydrology.drainage import drain
from earthworks.land.kinds.natural import FOREST, SNOW
from earthworks.land.model import Land
from tests.helpers.fixed_lands import FIRST_ISLAND
from tests.unit.land.test_generators import surface

RUN = {action.name: action.run for action in ACTIONS}
WEARING = ["smooth", "hydraulic", "thermal"]


def after(name, land, strength=50):
    return finish(RUN[name](land, strength))


def resize(land, size):
    return finish(resample_land(land, size))


def frozen(land):
    for layer in land.layers.values():
        layer.flags.writeable = False
    return land


def land_with(height, **metadata):
    height = np.array(height, np.float32)
    empty = (np.zeros(height.shape, dtype) for dtype in (np.uint8, np.uint16, np.uint8))
    return frozen(Land("Mine", height, *empty, **metadata))


def distances(columns, rows):
    """From the middle, and 1 at the middle of each edge."""
    return np.hypot(np.linspace(-1, 1, columns), np.linspace(-1, 1, rows)[:, None])


def cone(side=97, foot=-100):
    return land_with(foot + 700 * np.maximum(1 - distances(side, side) / 0.9, 0))


def mesa(side):
    return land_with(50 + 400 * (distances(side, side) < 0.5))


def crater(side=65):
    return land_with(800 - 900 * np.abs(distances(side, side) - 0.35).clip(0, 0.6))


def speckled(columns, rows):
    return land_with(chance_at(3, indices(0, columns * rows)).reshape(rows, columns) * 900 - 200)


@cache
def island(size=None, seed=1):
    return frozen(finish(FIRST_ISLAND.make(seed, None, size)))


def volume(land):
    return land.height.sum(dtype=np.float64)


def test_the_actions_come_in_order():
    assert [action.label for action in ACTIONS] == ["Smooth", "Rain", "Crumble", "Rivers"]


@pytest.mark.parametrize("name", RUN)
def test_an_action_changes_only_heights_and_water_and_the_same_way_each_time(name):
    land = island()
    result = after(name, land)
    assert not same(result, land)
    assert same(result, after(name, land))
    assert (result.paint is land.paint, result.moisture is land.moisture) == (True, True)
    assert same(replace(result, height=land.height, water=land.water), land)


@pytest.mark.parametrize(
    "run", [*RUN.values(), lambda land, _: resample_land(land, (91, 200))], ids=[*RUN, "resample"]
)
def test_it_is_done_in_slices(run):
    shares = list(run(island((170, 150)), 50))
    assert len(shares) > 2
    assert all(0 <= share <= 1 for share in shares)


@pytest.mark.parametrize("name", RUN)
@pytest.mark.parametrize("size", [(2, 2), (3, 2), (7, 5), (2, 4097), (4097, 3)])
def test_any_size_works(name, size):
    result = after(name, replace(speckled(*size), cell_size=(30, 0.5)), 100)
    assert [layer.dtype for layer in result.layers.values()] == [np.float32, np.uint8, np.uint16, np.uint8]
    assert {layer.shape for layer in result.layers.values()} == {size[::-1]}
    assert np.isfinite(result.height).all()


@pytest.mark.parametrize("name", RUN)
@pytest.mark.parametrize("level", [-30, 0, 123.456])
def test_a_flat_map_stays_as_it_is(name, level):
    land = land_with(np.full((20, 31), level))
    assert same(after(name, land), land)


@pytest.mark.parametrize("name", ["hydraulic", "rivers"])
def test_running_water_does_nothing_under_the_sea(name):
    land = cone(33, foot=-900)
    assert same(after(name, land), land)


@pytest.mark.parametrize("name", ["smooth", "thermal"])
@pytest.mark.parametrize("scale", [1 / 1024, 64])
def test_the_unit_of_height_does_not_matter(name, scale):
    land = cone(41)
    scaled = land_with(land.height * scale, climate=Climate(-400 * scale, 600 * scale), cell_size=(3, 3))
    assert after(name, scaled).height / scale == pytest.approx(after(name, land).height, abs=0.1)


@pytest.mark.parametrize("name", WEARING)
def test_more_strength_changes_more(name):
    land = island()
    changes = [np.abs(after(name, land, strength).height - land.height).mean() for strength in (5, 50, 100)]
    assert 0 < changes[0] < changes[1] < changes[2]


def test_smoothing_leaves_a_plateau_at_the_border_level_and_stays_in_range():
    height = np.full((40, 60), -33.3, np.float32)
    height[:, :30] = 412.7
    smooth = after("smooth", land_with(height), 100).height
    assert (smooth[:, :20] == height[0, 0]).all()
    assert (smooth.min(), smooth.max()) == (height.min(), height.max())
    assert np.abs(np.diff(smooth)).max() < 250


def test_smoothing_a_map_with_rivers_stays_in_range():
    land = after("rivers", cone(foot=236))
    smooth = after("smooth", land, 100)
    assert smooth.water.any()
    assert land.height.min() <= smooth.height.min() < smooth.height.max() <= land.height.max()


def test_smoothing_reaches_as_far_in_metres_each_way():
    height = np.zeros((81, 81))
    height[40, 40] = 100
    smooth = after("smooth", land_with(height, cell_size=(10, 30))).height
    squares = (floats(0, 81) - 40) ** 2
    assert (smooth.sum(0) * squares).sum() == pytest.approx(9 * (smooth.sum(1) * squares).sum(), rel=0.01)


@pytest.mark.parametrize("foot", [-100, 236])
def test_rain_cuts_valleys_all_round_a_cone_and_leaves_its_peak(foot):
    land = cone(foot=foot)
    once = after("hydraulic", land)
    turns = np.linspace(0, 2 * np.pi, 160, endpoint=False)
    ring = tuple(np.rint(48 + 22 * wave(turns)).astype(np.intp) for wave in (np.sin, np.cos))
    cut = (land.height - once.height)[ring]
    assert np.count_nonzero((cut > cut.mean()) & (np.roll(cut, 1) <= cut.mean())) >= 7
    assert np.ptp(cut.reshape(4, -1), axis=1).min() > 25
    assert once.height.max() > land.height.max() - 50
    assert (once.height > land.height + 1).any()
    assert not (once.height < 0)[land.height >= 0].any()
    assert (land.height - after("hydraulic", once).height)[ring].max() > cut.max() + 10


def test_rain_leaves_no_pits():
    height = after("hydraulic", cone()).height
    filled = drain(height, height < 0).greatest_downstream(height)
    assert (filled - height)[height > 0].max() < 3


def test_rain_silts_up_a_hollow():
    land = crater()
    assert after("hydraulic", land).height[32, 32] > land.height[32, 32] + 5


def test_a_crater_fills_to_its_brim():
    land = after("rivers", crater())
    assert 770 < surface(land)[32, 32] < 800


@pytest.mark.parametrize("name", WEARING)
def test_a_dry_map_stays_dry(name):
    land = crater(33)
    assert after(name, land).water is land.water


@pytest.mark.parametrize("size", [(41, 23), (200, 30), (400, 260)])
def test_resampling_keeps_the_place_and_its_water(size):
    land = island()
    result = finish(resample_land(land, size))
    assert result.size == size
    assert np.multiply(result.cell_size, size) == pytest.approx(np.multiply(land.cell_size, land.size))
    assert result.height.mean() == pytest.approx(land.height.mean(), abs=1)
    assert result.water.any()


@pytest.mark.parametrize("columns", [37, 95, 333])
def test_a_resampled_ramp_has_no_steps(columns):
    ramp = resize(land_with(np.tile(floats(0, 100), (4, 1))), (columns, 3)).height
    assert np.diff(ramp)[:, 8:-8] == pytest.approx(100 / columns, abs=1e-3)


def test_shrinking_averages():
    stripes = resize(land_with(np.tile([0, 100], (8, 32))), (8, 2))
    assert (stripes.height == 50).all()


@pytest.mark.parametrize(("old", "new"), [((2, 2), (4097, 2)), ((2, 4097), (2, 2)), ((4097, 2), (3, 900))])
def test_any_size_resamples_to_any_other(old, new):
    land = replace(speckled(*old), water=np.full(old[::-1], 150, np.uint16))
    assert np.isfinite(resize(land, new).height).all()


def test_enlarged_paint_keeps_its_kinds_and_loses_its_corners():
    paint = np.zeros((6, 6), np.uint8)
    paint[1:3, 1:3], paint[4:] = SNOW, FOREST
    large = resize(replace(land_with(np.ones((6, 6))), paint=paint), (48, 48)).paint
    assert np.array_equal(large[4::8, 4::8], paint)
    assert large[8, 8] == 0


def test_resampling_to_the_same_size_does_nothing_and_beyond_the_limit_is_refused():
    assert resize(island(), island().size) is island()
    with pytest.raises(UserError, match="4097x4097"):
        resize(island(), (1, 50))
