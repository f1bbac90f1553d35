import numpy as np

from earthworks import formats
from earthworks.core.work import finish
from earthworks.formats.world import world_file
from earthworks.land.hydrology.surface_water import find_water
from tests.helpers.player import drag, open_file, pixels, saved_world, wait_until_still
from tests.helpers.probe import run_python
from tests.helpers.valleys import lake_area, valley

_OPENED = "(name) => [...document.querySelectorAll('input')].some((field) => field.value === name)"


def on_screen(page, *cells):
    stage = page.locator("#stage").bounding_box()
    found = run_python(
        page, f"result = [list(map(float, app.view._scene.camera.locate(*c))) for c in {cells}]"
    )
    return [(stage["x"] + x, stage["y"] + y) for x, y in found]


def test_a_dam_fills_a_lake_and_a_notch_drains_it_and_undo_takes_each_back(open_page):
    page, land = open_page("relief"), valley()
    open_file(page, *finish(formats.write_one(land, world_file.FORMAT, {})))
    page.wait_for_function(_OPENED, arg=land.name)
    wait_until_still(page)

    def saved_water():
        saved = saved_world(page)
        right = finish(find_water(saved["height"], land.cell_size, 0, land.live_rivers))
        assert np.array_equal(saved["water"], right)
        return right

    def blue():
        page.mouse.move(700, 20)
        red, _, blue = np.moveaxis(pixels(page, int(x) - 12, int(y) - 8, int(x) + 12, int(y) + 8), 2, 0)
        return (blue > red + 25).mean()

    north, south, (x, y), upstream, downstream = on_screen(
        page, (38, 12), (38, 52), (28, 34), (20, 32.5), (52, 32.5)
    )
    # The ramp's result does not depend on how long the frames take.
    page.keyboard.press("a")
    page.get_by_role("slider", name="Strength").fill("100")
    page.locator("#stage").focus()
    drag(page, north, south, steps=2)
    dammed = saved_water()
    assert lake_area(dammed) > 100
    assert blue() > 0.9
    page.keyboard.press("Control+z")
    assert np.array_equal(saved_water(), land.water)
    page.keyboard.press("Control+y")
    drag(page, upstream, downstream, steps=2)
    assert lake_area(saved_water()) < lake_area(dammed) / 2
    page.keyboard.press("Control+z")
    assert np.array_equal(saved_water(), dammed)
