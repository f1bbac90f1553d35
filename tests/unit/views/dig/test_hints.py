"""Which first hint suits a world."""

import pytest

from earthworks.views.dig.hints import has_lake_and_lava
from tests.helpers.dig_harness import make


@pytest.mark.parametrize("missing", [None, "water", "lava"])
def test_the_first_world_suggests_digging_to_the_lava_only_while_it_has_a_lake_and_lava(missing):
    ground = make(size=(1280, 720))
    if missing:
        ground.flow[ground.mask(missing)] = 0
    assert has_lake_and_lava(ground) == (not missing)


def test_a_pocket_of_water_is_no_lake():
    assert not has_lake_and_lava(make(size=(1280, 720), lakes=0))
