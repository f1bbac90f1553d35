"""Dig's palette, shapes and picker, with the real pointer and keyboard."""

import numpy as np
import pytest
from playwright.sync_api import expect

from earthworks.ground.catalogue import MATERIALS
from tests.helpers.player import click, drag, pixels, saved_world, wait_until_still

TANK = (420, 190, 600, 270)
"""A box in the sky, clear of every panel."""


def count(page, name):
    material = MATERIALS[name]
    return np.isin(saved_world(page)["flow" if material.fluid else "cells"], material.numbers).sum()


@pytest.mark.essential
def test_a_wooden_tank_is_built_and_holds_oil_and_the_picker_finds_its_wood(page):
    left, top, right, bottom = TANK
    wood, oil = count(page, "wood"), count(page, "oil")
    click(page, "Wood")
    page.keyboard.press("u")
    page.get_by_role("switch", name="Outline only").click()
    drag(page, (left, top), (right, bottom))
    assert count(page, "wood") > wood + 10_000

    page.keyboard.press("b")
    click(page, "Oil")
    page.mouse.move(510, 220)
    page.mouse.down()
    page.mouse.move(480, 220, steps=5)
    page.mouse.up()
    wait_until_still(page)
    assert count(page, "oil") > oil + 1000

    page.keyboard.press("i")
    page.mouse.click(510, top + 6)
    for name in ("Wood", "Build"):
        expect(page.get_by_role("button", name=name, exact=True)).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Control+z")
    assert count(page, "oil") == oil


def test_a_line_shows_before_it_is_dug_and_escape_drops_it(page):
    place = (280, 560, 520, 620)
    before = pixels(page, *place)
    page.keyboard.press("l")
    page.mouse.move(300, 590)
    page.mouse.down()
    page.mouse.move(560, 590, steps=3)
    assert (pixels(page, *place) != before).any(axis=2).sum() > 2000
    page.keyboard.press("Escape")
    page.mouse.up()
    assert np.array_equal(pixels(page, *place), before)
