"""Where the cells of the Tiles view are in the page."""

from playwright.sync_api import expect

from earthworks.core.colour import channels
from earthworks.core.work import finish
from earthworks.core.world import named
from earthworks.formats.world import world_file
from earthworks.land.edit.crop_rotate import resize_canvas
from tests.helpers.fixed_lands import FIRST_ISLAND
from tests.helpers.player import open_file, wait_until_still
from tests.helpers.probe import run_python
from tests.helpers.sheets import town_sheet
from tests.helpers.tiled_maps import png_of
from tests.helpers.villages import village

BAR = 48
SMALL_SIZE = (80, 42)
"""The cells that fill the stage, after `fill_stage`."""
CLEAR = {"left": 224, "top": 128, "right": 976, "bottom": 624}
"""Where no panel lies."""
_PLACE_CAMERA = """
    camera = app.view.gestures.camera
    camera.zoom, camera.x, camera.y, camera.fitted = 16, 0, 0, False
    app.loop.wake()
"""


def open_small_island(page):
    """Open a small map that never changes, for a test that is not about the first map."""
    land = finish(FIRST_ISLAND.make(1, None, SMALL_SIZE))
    open_file(page, "Isle.earthworks", finish(world_file.write(named(land, "Isle"), {})))
    expect(page.get_by_role("textbox", name="World's name")).to_have_value("Isle")
    wait_until_still(page)
    return page


def fill_stage(page):
    """Show the map at 16 pixels a cell from the stage's corner, so that the screen can match an export."""
    wait_until_still(page)
    run_python(page, _PLACE_CAMERA)
    wait_until_still(page)
    return page


def at(column, row):
    """Find the middle of a cell, after `fill_stage`."""
    return column * 16 + 8, BAR + row * 16 + 8


def away(page):
    page.mouse.move(700, 20)


def village_file():
    """Return the file of the sample village, extended to fill the stage."""
    return finish(world_file.write(finish(resize_canvas(village(), SMALL_SIZE, (0, 0))), {}))


def sheet_file():
    return png_of(channels(town_sheet()))
