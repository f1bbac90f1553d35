"""What a user does to make a puzzle of Dig's first world, and to solve it."""

import numpy as np
from playwright.sync_api import expect

from tests.helpers.player import click, drag, wait_until_still

PATIENT = {"timeout": 90_000}


def in_frame(page, across, down):
    """Find a point of the window by its shares of the editor's frame."""
    box = page.locator(".frame-marks .border").bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] * down


def make_puzzle(page):
    """Put a seedling under the lake of Dig's first world, and a gem halfway between them."""
    click(page, "Make a puzzle")
    expect(page.get_by_text("plant a seedling, lower than the water")).to_be_visible(**PATIENT)
    wait_until_still(page)
    page.mouse.click(*in_frame(page, 0.38, 0.8))
    click(page, "Gem")
    page.mouse.click(*in_frame(page, 0.42, 0.52))
    expect(page.get_by_text("Test it.")).to_be_visible()


def solve(page):
    """Dig from the lake through the gem to the seedling, wherever the play screen shows them."""
    expect(page.get_by_role("button", name="Undo stroke")).to_be_visible(**PATIENT)
    wait_until_still(page)
    boxes = (page.locator(f".scene:visible {each}").bounding_box() for each in (".prize .gem", ".bulb"))
    gem, seedling = (np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]) for box in boxes)
    drag(page, seedling.tolist(), gem.tolist(), (gem + (gem - seedling) * 0.9).tolist())
    expect(result(page).get_by_role("img", name="1 of 1 gems")).to_be_visible(**PATIENT)


def result(page):
    return page.get_by_role("region", name="Result")
