"""Checks that nothing in a Ground would move."""

from earthworks.core.world import same
from earthworks.ground.flow.simulation import Flow


def assert_at_rest(ground):
    played = ground.copy()
    assert Flow(played).advance(0.2), (ground.origin, ground.size, ground.water_level)
    assert same(played, ground), (ground.origin, ground.size, ground.water_level)
