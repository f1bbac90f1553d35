import zlib
from functools import cache

import numpy as np
import pytest

from earthworks.core.arrays import floats, indices
from earthworks.core.errors import UserError
from earthworks.core.noise import gradient_noise
from earthworks.core.params import IntParam
from earthworks.core.work import finish
from earthworks.land.generators import DEFAULT, GENERATORS
from earthworks.land.generators.classics import scatter_peaks
from earthworks.land.generators.grid import LandGrid
from earthworks.land.grids.filters import blur, border
from earthworks.land.grids.resampling import resample
from earthworks.land.hydrology.drainage import drain
from earthworks.land.hydrology.surface_water import find_water
from earthworks.land.kinds.natural import FOREST, GRASS, NATURAL, SAND, SNOW, WATER
from earthworks.land.styling import STYLE, style_of, styled
from earthworks.migrations.generators.first_landscapes.channels import cut_channels
from earthworks.migrations.generators.first_landscapes.rivers import Rivers
from earthworks.migrations.generators.land import LAND_VERSIONS
from tests.helpers.realism import LANDSCAPES, grid_bias, steep_slope, worst_step

# Links depend on these. A generator that must change gets a new version, and keeps the old one.
# The latest landscapes also pin `add_detail` and `find_water`, which Resample and live rivers share.
GOLDEN = {
    ("island", 1): [2910682665, 3188751512],
    ("archipelago", 1): [1914540075, 163216248],
    ("continent", 1): [3527243802, 3813244093],
    ("lakes", 1): [502500470, 3895784073],
    ("fractal", 1): [2071090280, 1308715856],
    ("peaks", 1): [3796827770, 2634408390],
    ("blank", 1): [4066415769, 1121128077],
    ("island", 2): [381538465, 2903733538],
    ("archipelago", 2): [2447848159, 356356941],
    ("continent", 2): [277846569, 2981435933],
    ("lakes", 2): [2256428114, 1521277048],
    ("fractal", 2): [1321254871, 1092997984],
    ("highlands", 1): [1383342501, 2694139210],
    ("stratovolcano", 1): [2192473, 202355972],
    ("mesas", 1): [3325877586, 272391985],
    ("dunes", 1): [4159740337, 1702004230],
}
SEEDS = (0, 1, 2**31 - 1)
ENLARGED = (610, 470)
SMALL = (80, 42)
ERODED = ["island", "archipelago", "continent", "lakes", "fractal", "highlands"]
COASTAL = ERODED[:-1]
SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


@cache
def make(name, seed=1, size=None, **settings):
    return finish(GENERATORS[name].make(seed, settings, size))


def checksum(land):
    return zlib.crc32(b"".join(layer.tobytes() for layer in land.layers.values()))


def surface(land):
    return land.height + land.water / np.float32(100)


def stranded(land, ends):
    """The wet cells with no way to any of `ends` that goes side to side through water and never rises."""
    level = surface(land)
    levels = {cell: level.item(cell) for cell in map(tuple, np.argwhere(land.water).tolist())}
    todo = [cell for cell in levels if ends[cell]]
    left = set(levels) - set(todo)
    while todo:
        y, x = todo.pop()
        for cell in ((y + down, x + across) for down, across in SIDES):
            if cell in left and levels[cell] > levels[y, x] - 0.001:
                left.remove(cell)
                todo.append(cell)
    return left


def lakes(land):
    """The cells deeper than any river."""
    return land.water > 200


def test_the_generators_come_in_order_and_leave_the_climate_to_the_style():
    released = ["island", "archipelago", "continent", "lakes", "fractal", "peaks", "blank"]
    assert [name for name in GENERATORS if name in released] == released
    assert DEFAULT is GENERATORS["island"]
    for generator in GENERATORS.values():
        assert 1 <= len(generator.params) <= 7
        assert not {param.name for param in generator.params} & {param.name for param in STYLE}


@pytest.mark.parametrize(
    ("name", "version"), sorted({*GOLDEN, *((each.name, each.version) for each in GENERATORS.values())})
)
def test_a_released_generator_keeps_its_results(name, version):
    generator = LAND_VERSIONS.find(name, version)
    worlds = finish(generator.make(1)), finish(generator.make(2**31 - 1, None, ENLARGED))
    assert list(map(checksum, worlds)) == GOLDEN.get((name, version))


@pytest.mark.parametrize("name", GENERATORS)
def test_the_same_seed_gives_the_same_land(name):
    shares = list(GENERATORS[name].make(1, None, SMALL))
    assert all(0 <= share <= 1 for share in shares)
    again = finish(GENERATORS[name].make(1))
    assert checksum(again) == checksum(make(name))
    assert (again.origin.generator, again.origin.seed, again.size) == (name, 1, GENERATORS[name].size)


@pytest.mark.parametrize("name", ["island", "continent"])
def test_the_sea_bed_does_not_level_off_in_a_band_along_the_edge(name):
    sides = [np.rot90(make(name).height, turns)[:9] for turns in range(4)]
    falls = sum(np.abs(side[1:] - side[:-1]).mean(axis=1) for side in sides)
    assert falls[0] > falls[4:].mean() / 2


@pytest.mark.parametrize("name", GENERATORS)
def test_the_sliders_can_return_exactly_to_a_generators_climate(name):
    land = make(name)
    assert styled(land, style_of(land)).climate == land.climate == GENERATORS[name].climate
    assert land.climate.sea_level == 0 or name == "peaks"


@pytest.mark.parametrize("name", [*COASTAL, "peaks"])
def test_every_seed_gives_its_own_place_with_all_five_kinds(name):
    worlds = [make(name, seed, SMALL if name != "peaks" else None) for seed in SEEDS]
    assert len(set(map(checksum, worlds))) == len(worlds)
    for land in worlds:
        shares = np.bincount(land.kinds().ravel(), minlength=6)[1:] / land.bounds.area
        assert 0.002 < shares.min() <= shares.max() < 0.8


@pytest.mark.parametrize("name", GENERATORS)
@pytest.mark.parametrize(
    "size", [(2, 2), (3, 3), (7, 5), (2, 4097), pytest.param((4097, 17), marks=pytest.mark.slow)]
)
def test_any_size_within_the_limit_works(name, size):
    land = make(name, 5, size)
    assert [layer.dtype for layer in land.layers.values()] == [np.float32, np.uint8, np.uint16, np.uint8]
    assert {layer.shape for layer in land.layers.values()} == {size[::-1]}
    assert np.isfinite(land.height).all()
    assert min(land.cell_size) > 0


@pytest.mark.parametrize("size", [(1, 50), (50, 4098)])
def test_a_size_beyond_the_limit_is_refused(size):
    with pytest.raises(UserError, match="4097x4097"):
        DEFAULT.make(1, None, size)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "param"),
    [(name, param) for name, each in GENERATORS.items() for param in each.params],
    ids=lambda value: getattr(value, "name", value),
)
def test_every_control_changes_the_land_and_works_at_both_ends(name, param):
    ends = (param.low, param.high) if isinstance(param, IntParam) else getattr(param, "options", (0, 1))
    low, high = (make(name, 1, (80, 42), **{param.name: value}) for value in ends)
    assert checksum(low) != checksum(high)
    assert np.isfinite([low.height, high.height]).all()


@pytest.mark.parametrize("name", LANDSCAPES)
def test_a_landscape_has_the_width_and_the_relief_that_were_asked_for(name):
    land = make(name, 1, SMALL, width=12_345, relief=777)
    assert land.cell_size == pytest.approx((12_345 / 80,) * 2)
    assert 777 * 0.8 < land.height.max() < 777 * 1.05
    assert styled(land, style_of(land)).climate == land.climate


@pytest.mark.parametrize("name", LANDSCAPES)
def test_a_landscape_has_natural_slopes_and_the_water_of_live_rivers(name):
    land = make(name)
    assert steep_slope(land) <= 60
    assert worst_step(land) <= 5
    if name != "dunes":
        assert np.array_equal(
            land.water, finish(find_water(land.height, land.cell_size, 0, land.live_rivers))
        )


def test_valleys_favour_neither_the_axes_nor_the_diagonals():
    assert abs(np.mean([grid_bias(make(name)) for name in ERODED])) < 0.05


@pytest.mark.parametrize("name", ERODED)
def test_a_seed_is_the_same_place_at_any_size(name):
    small, large = make(name, 1, (64, 48)), make(name)
    assert np.corrcoef(small.height.ravel(), finish(resample(large.height, small.size)).ravel())[0, 1] > 0.95


@pytest.mark.slow
def test_a_large_map_is_the_same_place_with_detail_in_every_cell():
    small, large = make("highlands"), make("highlands", 1, (768, 576))
    shrunk = finish(resample(large.height, small.size))
    assert np.corrcoef(small.height.ravel(), shrunk.ravel())[0, 1] > 0.97
    smooth = finish(resample(shrunk, large.size))
    assert np.abs(np.diff(large.height, 2)).mean() > 2 * np.abs(np.diff(smooth, 2)).mean()


@pytest.mark.parametrize("name", ERODED)
def test_rivers_lie_in_valleys_and_the_rivers_setting_changes_no_height(name):
    land = make(name)
    river = (land.water > 0) & (land.height > 0)
    assert (land.height < blur(land.height, 2))[river].mean() > 0.85
    assert np.array_equal(make(name, 1, SMALL, rivers=0).height, make(name, 1, SMALL).height)


def test_a_river_that_bends_into_a_higher_lake_is_flooded_by_it():
    height, water = np.full((9, 12), 60, np.float32), np.zeros((9, 12), np.uint16)
    height[:, 5:7], water[:, 5:7] = 35, 1000
    course = indices(1, 11)
    levels = 55 - course.astype(np.float32) * 5
    rivers = Rivers((12, 9), course + 48, course.clip(0, 9), levels, np.ones(10, np.float32))
    finish(cut_channels(height, water, rivers, 1))
    assert (water[:, 5:7] == 1000).all()
    assert (height + water / 100)[:, :5][water[:, :5] > 0].min() == 45


@pytest.mark.parametrize("name", ERODED)
def test_the_forest_percentage_is_about_its_share_of_the_land_and_few_cells_are_alone(name):
    land = make(name)
    moisture = land.moisture[(land.height > 0) & (land.water == 0)]
    assert np.abs(np.bincount(moisture // 64) / len(moisture) - 0.25).max() < 0.06
    kinds = land.kinds()
    alone = np.all([kinds != np.roll(kinds, side, (0, 1)) for side in SIDES], axis=0)
    assert np.count_nonzero(alone[1:-1, 1:-1]) <= land.bounds.area // 300


@pytest.mark.parametrize("seed", range(1, 7))
def test_a_small_island_fills_half_of_its_map_and_has_every_kind_and_a_river(seed):
    land = make("island", seed, SMALL)
    assert 0.42 < (land.height > 0).mean() < 0.6
    assert (land.height[border(land.height.shape)] < 0).all()
    assert {*np.unique(land.kinds())} == {*NATURAL}
    assert land.water.any()


def test_the_first_island_has_woods_a_snow_cap_and_a_level_lake():
    land = make("island")
    counts = np.bincount(land.kinds().ravel())
    assert 300 < counts[SNOW] < 2000 < counts[FOREST] < counts[GRASS]
    lake = land.water > 1000
    assert np.count_nonzero(lake) > 30
    assert np.ptp(surface(land)[lake]) < 0.02


def test_highlands_have_no_sea_and_no_beach():
    assert SAND not in make("highlands").kinds()
    assert make("highlands").height.min() > 0


def test_peaks_are_150_from_minus_300_to_300_on_50_by_50_averaged_twice():
    height = finish(scatter_peaks(LandGrid((50, 50), 1), 150))
    assert 140 <= np.count_nonzero(height) <= 150
    assert -300 <= height.min() < -270 < 270 < height.max() <= 300
    for _ in range(2):
        around = np.pad(height, 1, "edge")
        height = sum(around[y : y + 50, x : x + 50] for y in range(3) for x in range(3)) / 9
    assert np.allclose(make("peaks").height, height, atol=1e-4)
    assert not make("peaks").water.any()


def test_a_larger_map_has_as_many_peaks_for_its_area():
    assert 2250 < np.count_nonzero(make("peaks", 1, (200, 200), smoothing=0).height) <= 2400


def test_blank_is_flat_shallow_sea_or_flat_grass():
    sea, grass = make("blank"), make("blank", fill="grass")
    assert (sea.height == -0.03 * sea.climate.span).all()
    assert (sea.kinds() == WATER).all()
    assert (grass.kinds() == GRASS).all()


@pytest.mark.parametrize("seed", [None, 3])
@pytest.mark.parametrize("roundness", [1, 1000])
def test_every_cell_drains_through_its_neighbours_to_an_outlet(seed, roundness):
    height = np.round(gradient_noise(7, floats(0, 30) / 4, floats(0, 20)[:, None] / 4) * roundness)
    outlets = height == height.min()
    drainage = drain(height, outlets, seed)
    flow, filled = np.zeros(height.size), height.ravel().copy()
    for start in range(height.size):
        cell = start
        flow[cell] += 1
        while (below := drainage.receivers[cell]) != cell:
            assert max(abs(below // 30 - cell // 30), abs(below % 30 - cell % 30)) == 1
            cell = below
            flow[cell] += 1
            filled[start] = max(filled[start], height.flat[cell])
        assert outlets.flat[cell]
    assert np.array_equal(drainage.flow().ravel(), flow)
    assert np.array_equal(drainage.greatest_downstream(height).ravel(), filled)


def test_with_no_outlet_everything_drains_to_the_lowest_cell():
    height = gradient_noise(7, floats(0, 30) / 4, floats(0, 20)[:, None] / 4)
    drainage = drain(height, np.zeros(height.shape, np.bool_))
    assert drainage.flow().flat[height.argmin()] == height.size
