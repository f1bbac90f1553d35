"""Where the cells of the Tiles view are in the page."""

from earthworks.core.work import finish
from earthworks.formats.world import world_file
from earthworks.land.edit.crop_rotate import resize_canvas
from earthworks.land.model import DEFAULT_SIZE
from tests.helpers.player import drag, wait_until_still
from tests.helpers.villages import village

BAR = 48
CLEAR = {"left": 224, "top": 128, "right": 976, "bottom": 624}
"""Where no panel lies."""


def fill_stage(page):
    """Fit a map of 80 by 42 cells while the panels are hidden, and leave it there: at 16 pixels a cell."""
    page.locator("#stage").press("Space")
    wait_until_still(page)
    page.keyboard.press("Control+0")
    wait_until_still(page)
    drag(page, (600, 300), (616, 300), (600, 300), button="middle", steps=1)
    page.keyboard.press("Space")
    away(page)
    return page


def at(column, row):
    """Find the middle of a cell, after `fill_stage`."""
    return column * 16 + 8, BAR + row * 16 + 8


def away(page):
    page.mouse.move(700, 20)


def village_file():
    """Return the file of the sample village, extended to the size of the default map."""
    return finish(world_file.write(finish(resize_canvas(village(), DEFAULT_SIZE, (0, 0))), {}))
