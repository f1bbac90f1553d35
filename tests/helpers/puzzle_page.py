"""Plays the built-in levels on the page, with the real pointer."""

from playwright.sync_api import expect

from earthworks.views.puzzles.levels import LEVELS
from earthworks.views.puzzles.terrain.painting import AREA
from tests.helpers.player import drag, wait_until_still

FIRST, SECOND, THIRD, FOURTH = list(LEVELS.values())[:4]


def on_screen(page, points):
    """Turn a level's own places into the window's, from where its picture lies."""
    expect(page.locator(".puzzle-sprites .seedling .bulb").first).to_be_visible()
    box = page.locator(".tiled-canvas:visible").bounding_box()
    zoom = box["height"] / AREA.height
    return [(box["x"] + (AREA.left + x) * zoom, box["y"] + y * zoom) for x, y in points]


def make_strokes(page, drags):
    """Make each drag once the flow has come to rest, so that the machine's load decides nothing."""
    for each in drags:
        wait_until_still(page)
        drag(page, *on_screen(page, each.points), button="left" if each.tool == "dig" else "right")


def win(page, level):
    """Play a level's solution, and return its result's panel."""
    expect(page.get_by_role("heading", name=level.title)).to_be_visible(timeout=60_000)
    make_strokes(page, level.solution)
    result = page.get_by_role("region", name="Result")
    expect(result).to_be_visible(timeout=90_000)
    return result
