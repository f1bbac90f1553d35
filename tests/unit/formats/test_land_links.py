"""Links of a Land with live rivers, which leave out the water if it follows from the heights."""

import zlib
from dataclasses import replace

import numpy as np
import pytest

from earthworks.core.arrays import floats
from earthworks.core.noise import gradient_noise
from earthworks.core.work import finish
from earthworks.core.world import same
from earthworks.formats import links
from earthworks.formats.links import worlds
from earthworks.land.generators import GENERATORS
from earthworks.land.hydrology.live import with_live_water
from earthworks.land.hydrology.surface_water import find_water
from tests.helpers.format_helpers import read, write


def dammed(name="island"):
    land = finish(GENERATORS[name].make(2, None, (48, 36)))
    land.height[10:13, 8:40] += 200
    return land


def survives(land):
    return same(finish(links.read(finish(links.write(land)))), land) and same(read(write(land)), land)


@pytest.mark.parametrize("water", ["right", "stale", "edited", "no longer live"])
def test_water_comes_back_exactly_and_is_left_out_only_if_it_is_right(water):
    land = dammed() if water == "stale" else finish(with_live_water(dammed()))
    if water == "edited":
        land.water[20, 20] += 77
    if water == "no longer live":
        land = replace(land, live_rivers=None)
    shapes = finish(worlds.encode(land))[0][-1]
    assert (shapes.get("water", ()) is None) == (water == "right")
    assert survives(land)


def test_a_link_keeps_a_desert_that_was_taken_away():
    land = dammed("dunes")
    assert land.climate.desert
    assert survives(replace(land, climate=replace(land.climate, desert=0)))


@pytest.mark.parametrize(
    ("size", "cell", "amount", "checksum"),
    [
        ((60, 40), (50, 50), 50, 4224395928),
        ((300, 200), (20, 30), 100, 1487408072),
        ((700, 530), (5, 5), 10, 4055365655),
    ],
)
def test_find_water_keeps_its_results_because_links_depend_on_them(size, cell, amount, checksum):
    x, y = floats(0, size[0]) / size[0], floats(0, size[1])[:, None] / size[1]
    height = gradient_noise(1, x * 4, y * 3) * 150 + gradient_noise(2, x * 23, y * 17) * 12 + x * 300 - 30
    water = finish(find_water(height, cell, 0, amount))
    assert 0 < np.count_nonzero(water) < water.size / 2
    assert zlib.crc32(water.tobytes()) == checksum
