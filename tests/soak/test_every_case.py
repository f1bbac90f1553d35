"""The cases of unit tests that take too long to run on every change."""

import pytest

from earthworks.ground.generators import GENERATORS
from earthworks.views.puzzles.levels import LEVELS
from tests.unit.ground import test_generators
from tests.unit.views.puzzles import test_levels


@pytest.mark.parametrize("name", LEVELS)
def test_an_unsteady_hand_wins_every_level(name):
    test_levels.test_an_unsteady_hand_still_wins(name)


@pytest.mark.parametrize("name", GENERATORS)
def test_every_generator_makes_the_widest_ground(name):
    test_generators.test_any_size_within_the_limit_works(name, (8192, 70))
