"""The picture of moving materials, on the page."""

import numpy as np

from tests.helpers.pages import wait_until_ready
from tests.helpers.player import drag, pixels, wait_until_saved, wait_until_still

FIELD = (80, 200, 980, 640)
"""Clear of every panel."""


def test_what_was_repainted_while_the_lake_drained_equals_a_fresh_picture(page):
    before = pixels(page, *FIELD)
    drag(page, (560, 420), (560, 520), (700, 560))
    page.mouse.move(700, 20)
    wait_until_still(page)
    wait_until_saved(page)
    drained = pixels(page, *FIELD)
    assert (drained != before).any(axis=2).mean() > 0.05

    page.reload()
    wait_until_ready(page)
    assert np.abs(pixels(page, *FIELD) - drained).max() <= 2
