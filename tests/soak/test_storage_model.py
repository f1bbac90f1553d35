"""The storage model, with more seeds and longer runs than the unit tests have."""

import pytest

from tests.helpers.storage_model import play


@pytest.mark.parametrize("seed", range(1000, 1500))
def test_work_that_was_shown_as_saved_can_be_opened_after_any_actions(seed):
    play(seed, 80)
