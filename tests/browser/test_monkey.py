import pytest

from tests.helpers.monkey import Monkey


@pytest.mark.essential
def test_random_events_in_every_view_raise_nothing_and_lose_nothing(page):
    monkey = Monkey(page, 1)
    monkey.play(420, stay=35)
    monkey.check()
