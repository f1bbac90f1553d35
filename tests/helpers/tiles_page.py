"""Where the cells of the Tiles view are in the page."""

from earthworks.core.work import finish
from earthworks.formats.world import world_file
from earthworks.land.edit.crop_rotate import resize_canvas
from earthworks.land.model import DEFAULT_SIZE
from tests.helpers.player import wait_until_still
from tests.helpers.probe import run_python
from tests.helpers.villages import village

BAR = 48
CLEAR = {"left": 224, "top": 128, "right": 976, "bottom": 624}
"""Where no panel lies."""
_PLACE_CAMERA = """
    camera = app.view.gestures.camera
    camera.zoom, camera.x, camera.y, camera.fitted = 16, 0, 0, False
    app.loop.wake()
"""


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
    """Return the file of the sample village, extended to the size of the default map."""
    return finish(world_file.write(finish(resize_canvas(village(), DEFAULT_SIZE, (0, 0))), {}))
