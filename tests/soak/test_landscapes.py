"""Every landscape looks real at a size that a game would use."""

import numpy as np
import pytest

from earthworks.core.work import finish
from earthworks.land.generators import GENERATORS
from tests.helpers.realism import LANDSCAPES, grid_bias, steep_slope, worst_step


@pytest.mark.parametrize("name", LANDSCAPES)
def test_ten_seeds_have_natural_slopes_and_favour_no_direction(name):
    biases = []
    for seed in range(1, 11):
        land = finish(GENERATORS[name].make(seed, None, (1025, 1025)))
        assert steep_slope(land) <= 60, seed
        assert worst_step(land) <= 5, seed
        biases.append([grid_bias(land, smoothing) for smoothing in (0, 8)])
    # Dunes face the wind, so one seed may favour a direction by chance.
    assert np.abs(np.mean(biases, axis=0)).max() < max(0.06, np.std(biases))


def test_the_most_mountainous_continent_has_no_wall():
    land = finish(GENERATORS["continent"].make(7, {"mountains": 100}, (2049, 2049)))
    assert worst_step(land) <= 5
