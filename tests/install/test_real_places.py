"""The real places, as the built site serves them."""

import json
import re

import numpy as np
import pytest

from earthworks.land.importing.places import PLACES
from earthworks.land.kinds.natural import FOREST, GRASS, SAND, SNOW, WATER
from earthworks.site_builder.assemble import assemble_site


@pytest.fixture(scope="module")
def lands():
    site = assemble_site()
    urls = json.loads(re.search(r'id="archives">(.*?)</script>', site["index.html"].decode())[1])
    assert all(re.fullmatch(rf"static/place-{name}\.\w{{10}}\.npz", urls[f"place-{name}"]) for name in PLACES)
    return {name: place.land(site[urls[f"place-{name}"]]) for name, place in PLACES.items()}


def test_jacksboro_is_wooded_hills_with_a_reservoir_in_the_east(lands):
    land = lands["jacksboro"]
    kinds = land.kinds()
    assert (land.size, land.height.min(), land.height.max()) == ((403, 344), 236, 1076)
    assert (land.height[0, 0], land.height[-1, -1]) == (483, 272)
    assert land.cell_size == pytest.approx((74.5, 92.6), abs=0.3)
    assert set(np.unique(kinds)) == {GRASS, FOREST, WATER}
    assert (kinds == FOREST).mean() > 0.6
    assert (kinds == WATER).nonzero()[1].min() > 250


def test_the_coast_has_the_ocean_in_the_south_west_and_snow_in_the_north_east(lands):
    land = lands["pacific-north-west"]
    kinds = land.kinds()
    assert (land.size, land.height.min(), land.height.max()) == ((120, 91), -1437, 2205)
    assert (land.height[-1, 0], land.height[0, -1]) == (-1405, 1015)
    assert land.cell_size == pytest.approx((2432, 2431), abs=5)
    assert np.array_equal(kinds == WATER, land.height < 0)
    assert (kinds[:15, -30:] == SNOW).mean() > 0.5
    assert (kinds == SAND).sum() < (kinds == FOREST).sum() / 5
