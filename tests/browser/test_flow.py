"""The flow, with the real pointer and keyboard."""

import numpy as np
import pytest
from playwright.sync_api import expect

from earthworks.core.work import finish
from earthworks.formats import read
from tests.helpers.flow_scenes import amount
from tests.helpers.pages import wait_until_ready
from tests.helpers.player import click, drag, pixels, wait_until_saved, wait_until_still, world_file

LAKE, CAVE = (480, 345, 620, 375), (650, 590, 780, 615)
TUNNEL = (540, 400), (560, 470), (700, 550)


def ground_of(page):
    return finish(read("saved.earthworks", world_file(page)))


def colour_of(page, area):
    page.mouse.move(700, 20)  # takes the brush's ring away
    return pixels(page, *area).mean(axis=(0, 1))


@pytest.mark.essential
def test_one_stroke_drains_the_first_lake_onto_the_lava_and_undo_brings_both_back(page):
    start, lake, cave = ground_of(page), colour_of(page, LAKE), colour_of(page, CAVE)
    assert lake[2] > lake[0] + 100
    assert cave[0] > cave[2] + 100
    drag(page, *TUNNEL)
    assert colour_of(page, LAKE)[0] > lake[0] + 40
    assert colour_of(page, CAVE)[0] < cave[0] - 80
    drained = ground_of(page)
    assert amount(drained, "lava") < amount(start, "lava") / 4
    assert amount(drained, "stone") > amount(start, "stone") + amount(start, "lava") / 2
    page.keyboard.press("Control+z")
    assert np.array_equal(colour_of(page, LAKE), lake)
    assert np.array_equal(ground_of(page).flow, start.flow)


def test_a_paused_flow_steps_and_goes_on_from_there_after_a_reload(page):
    start = ground_of(page)
    click(page, "Pause")
    drag(page, *TUNNEL)
    wait_until_still(page)
    assert np.array_equal(ground_of(page).flow, start.flow)
    click(page, "Step")
    wait_until_still(page)
    stepped = ground_of(page)
    assert not np.array_equal(stepped.flow, start.flow)
    assert amount(stepped, "water") == amount(start, "water")
    wait_until_saved(page)
    page.reload()
    wait_until_ready(page)
    wait_until_still(page)
    assert amount(ground_of(page), "lava") < amount(start, "lava") / 4


def test_a_gem_that_is_dug_up_is_counted_until_undo(page):
    page.mouse.click(405, 444)
    count = page.get_by_role("img", name="Gems: 1")
    expect(count).to_be_visible()
    wait_until_saved(page)
    page.keyboard.press("Control+z")
    expect(page.locator(".finds")).to_be_hidden()
    page.keyboard.press("Control+y")
    wait_until_saved(page)
    page.reload()
    expect(count).to_be_visible(timeout=120_000)
