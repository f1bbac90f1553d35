"""The preview of a Land that is being generated."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.helpers.player import click, pixels, saved_world, type_into, wait_until_still

MIDDLE = {"left": 400, "top": 260, "right": 700, "bottom": 460}


def is_sandy(page):
    colour = pixels(page, **MIDDLE).mean(axis=(0, 1))
    return colour[0] > colour[1] > colour[2]


@pytest.mark.parametrize("view", ["relief", "tiles"])
def test_a_large_map_shows_coarsely_at_once_and_cancel_brings_the_last_one_back(open_page, view):
    page = open_page(view)
    click(page, "Terrain")
    before = saved_world(page)["height"]
    assert not is_sandy(page)
    for side in ("Width", "Height"):
        type_into(page, side, "4097")
    click(page, "Dunes")
    cancel = page.get_by_role("button", name="Cancel")
    expect(cancel).to_be_visible()
    assert any(is_sandy(page) for _ in range(20))
    cancel.click()
    wait_until_still(page)
    assert not is_sandy(page)
    assert np.array_equal(saved_world(page)["height"], before)
