"""`save` writes no file that `load` refuses."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import earthworks
from earthworks.api.world_types import ALL_GENERATORS
from earthworks.formats import FORMATS

pytestmark = pytest.mark.usefixtures("scratch_folder")

LAND, GROUND = earthworks.generate_land(size=(8, 8)), earthworks.generate_ground("flat", size=(64, 64))


def filled(array, value):
    return np.full_like(LAND.layers[array], value)


BROKEN = {
    "not all finite": replace(LAND, height=filled("height", np.nan)),
    "heights run from": replace(LAND, height=filled("height", 1e20)),
    "paint must be from 0 to 5": replace(LAND, paint=filled("paint", 9)),
    "of float32, not .* float64": replace(LAND, height=LAND.height.astype(float)),
    "must be a numpy array": replace(LAND, height=[[1, 2], [3, 4]]),
    "does not have the shape": replace(LAND, paint=LAND.paint[:4]),
    "cell_size must be": replace(LAND, cell_size=(0, 1)),
    "up to 80 characters": replace(LAND, name="x" * 81),
    "larger than the limit": replace(LAND, origin=replace(LAND.origin, generator="x" * (5 << 20))),
    "of uint8, not .* bool": replace(GROUND, cells=GROUND.cells > 0),
    "to 8192x4096": replace(GROUND, cells=np.ones((2, 9000), np.uint8)),
    "water_level must be": replace(GROUND, water_level=500),
}


def refused(cause, world, *arguments, **settings):
    with pytest.raises(earthworks.UserError, match=cause):
        earthworks.save(world, *arguments, **settings)
    assert not any(Path().iterdir())


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_world_is_refused_in_every_format(cause):
    for format in FORMATS.values():
        if BROKEN[cause].kind in format.kinds:
            refused(cause, BROKEN[cause], f"it{format.extension}", format.name)


@pytest.mark.parametrize(("format", "side", "points"), [("asc", 1e9, 2), ("png16", 1e-6, 33)])
def test_resampling_does_not_take_the_cell_size_past_its_limits(format, side, points):
    refused("cell_size must be", replace(LAND, cell_size=(side, side)), "it", format, points=points)


def test_heights_that_would_all_be_read_as_voids_are_refused():
    refused("marks a void", replace(LAND, height=filled("height", -9999)), "it.npy")


def test_a_file_name_that_xml_cannot_hold_is_refused():
    refused("XML cannot hold", LAND, "a\x01.tmx", tile=4)


@pytest.mark.parametrize("name", ALL_GENERATORS)
def test_what_the_library_makes_can_be_saved(name):
    if ALL_GENERATORS[name][0] == "land":
        land = earthworks.reshape(earthworks.generate_land(name, size=(80, 64)), "rivers")
        world = earthworks.cut(land, (0, 0), land.size)
        earthworks.save(earthworks.resize(land, (2, 2)), "it.earthworks")
    else:
        world = earthworks.generate_ground(name, size=(80, 64))
    for each in world, earthworks.resize(world, (1, 1)):
        assert earthworks.load(*earthworks.save(each, "it.earthworks")).size == each.size
