"""What is particular to the volcano, the mesas and the dunes."""

from functools import cache

import numpy as np
import pytest

from earthworks.core.work import finish
from earthworks.land import serialization
from earthworks.land.generators import GENERATORS
from earthworks.land.grids.resampling import resample
from earthworks.land.kinds.natural import FOREST, GRASS, SAND, SNOW
from earthworks.land.render2d.scatter import scattered_in


@cache
def make(name, seed=1, size=None, **settings):
    return finish(GENERATORS[name].make(seed, settings, size))


def share(land, kind):
    return (land.kinds() == kind).mean()


@pytest.mark.parametrize("name", ["stratovolcano", "mesas", "dunes"])
def test_a_seed_is_the_same_place_at_any_size(name):
    small, large = make(name, 1, (72, 54)), make(name)
    assert np.corrcoef(small.height.ravel(), finish(resample(large.height, small.size)).ravel())[0, 1] > 0.95


def test_a_volcano_is_concave_and_has_a_crater():
    height = make("stratovolcano").height
    middle = np.argwhere(height > height.max() * 0.85).mean(axis=0)
    rows, columns = np.indices(height.shape)
    distance = np.hypot(rows - middle[0], columns - middle[1])
    crater, *flank = (height[np.abs(distance - radius) < 1.5].mean() for radius in (0, 6, 22, 38, 54))
    assert crater < flank[0] - 50
    assert (np.diff(flank) < 0).all()
    assert (np.diff(flank, 2) > 0).all()


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("lake", [False, True])
def test_a_crater_holds_a_lake_only_if_asked(seed, lake):
    land = make("stratovolcano", seed, lake=lake)
    assert (np.count_nonzero(land.water[land.height > 1700] > 1000) > 20) == lake


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_mesas_have_a_flat_top_and_a_river_on_a_dry_floor(seed):
    land = make("mesas", seed)
    top = land.height > land.height.max() * 0.88
    assert top.mean() > 0.15
    assert np.median(land.slope()[top]) < 0.05
    assert land.height.min() < land.height.max() * 0.25
    assert 0.005 < (land.water > 0).mean() < 0.06
    assert share(land, GRASS) > 0.5
    assert not share(land, SNOW)


def test_dunes_climb_gently_and_fall_at_the_angle_of_repose():
    land = make("dunes", 1, (400, 300), wind=0)
    downwind = np.diff(land.height) / land.cell_size[0]
    assert (downwind > 0).mean() > 0.6
    assert np.degrees(np.arctan(np.percentile(land.slope(), 95))) == pytest.approx(33, abs=3)


def test_dunes_are_sand_and_their_only_water_is_the_oasis():
    land = make("dunes")
    assert share(land, SAND) > 0.6
    assert share(land, FOREST) > 0
    assert np.ptp(np.argwhere(land.water), axis=0).max() < 45
    assert not make("dunes", oasis=False).water.any()


def test_a_desert_is_stored_with_its_kinds_and_has_its_own_plants():
    land = make("mesas")
    again = serialization.restore(land.metadata, land.layers)
    assert (again.climate, again.style) == (land.climate, land.style)
    names = {each.name for each in scattered_in(land, land.bounds)}
    assert "saguaro" in names
    assert names.isdisjoint({"sheep", "starfish", "tall fir"})
