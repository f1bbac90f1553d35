import numpy as np
import pytest
from playwright.sync_api import expect

from earthworks.api.files import load, save
from earthworks.land.stack.layers import ObjectLayer
from tests.helpers.pages import wait_until_ready
from tests.helpers.player import (
    click,
    drag,
    open_file,
    pixels,
    type_into,
    wait_until_saved,
    wait_until_still,
    world_file,
)
from tests.helpers.probe import leaked_bindings, run_python
from tests.helpers.villages import village

CLEAR = {"left": 224, "top": 128, "right": 976, "bottom": 624}
"""Where no panel lies."""


@pytest.fixture
def page(open_page, tmp_path):
    page = open_page("tiles")
    save(village(), tmp_path / "village.earthworks")
    open_file(page, "village.earthworks", (tmp_path / "village.earthworks").read_bytes())
    expect(page.locator(".readout")).to_have_text("40 × 24 cells")
    wait_until_still(page)
    return page


def at(page, x, y):
    """Find a point of the map in the window."""
    left, top = run_python(page, f"result = app.view.gestures.camera.to_screen({x}, {y})")
    return left, top + page.locator("#stage").bounding_box()["y"]


def around(page, x, y, reach=12):
    left, top = (round(each) - reach for each in at(page, x, y))
    return pixels(page, left, top, left + 2 * reach, top + 2 * reach)


def figure(page):
    return run_python(page, "result = app.view._walk.walker.place")


def walk_until(page, arrived):
    for _ in range(600):
        if arrived(*figure(page)):
            return
        page.wait_for_timeout(50)
    raise AssertionError(f"The figure is stuck at {figure(page)}.")


def test_a_house_is_placed_moved_named_and_still_there_after_a_reload(page, tmp_path):
    click(page, "Objects")
    click(page, "House")
    page.mouse.click(*at(page, 14, 7.5))
    type_into(page, "Object name", "<b>007</b>")
    click(page, "Add a property")
    expect(page.get_by_role("textbox", name="Property name")).to_be_focused()
    page.keyboard.type("gold\n")
    page.get_by_role("combobox", name="Property type").select_option("int")
    expect(page.get_by_role("textbox", name="Property value")).to_have_value("0")
    type_into(page, "Property value", 12)
    click(page, "Select")
    drag(page, at(page, 14, 7), at(page, 14, 20))
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Control+a")
    expect(page.get_by_role("group", name="Selection")).to_contain_text("objects")
    assert leaked_bindings(page) == []
    wait_until_saved(page)

    page.reload()
    wait_until_ready(page)
    wait_until_still(page)
    red, green, _ = around(page, 14.8, 19.5, 3).mean(axis=(0, 1))
    assert red > green + 80
    (tmp_path / "saved.earthworks").write_bytes(world_file(page))
    house = load(tmp_path / "saved.earthworks").content.layers_of(ObjectLayer)[0].objects.items[-1]
    assert (house.sprite, house.x, house.y, house.name) == ("house", 15, 20.75, "<b>007</b>")
    assert house.properties == (("gold", "int", 12, ""),)


def test_the_figure_is_stopped_by_water_crosses_the_bridge_and_changes_nothing(page):
    before, view = world_file(page), pixels(page, **CLEAR)
    click(page, "Walk")
    wait_until_still(page)
    assert figure(page) == [10.5, 12.5]
    red = around(page, 10.5, 12.2, 4)[..., 0].min()
    assert red < 120, "its tunic shows on the road"

    page.mouse.move(*at(page, 11.5, 9.5))
    page.mouse.down()
    walk_until(page, lambda x, y: y < 10)
    page.mouse.up()
    page.keyboard.down("KeyD")
    walk_until(page, lambda x, y: x > 19.7)
    page.wait_for_timeout(500)
    assert figure(page)[0] == pytest.approx(19.8)
    page.keyboard.down("ArrowDown")
    walk_until(page, lambda x, y: x > 22)
    page.keyboard.up("KeyD")
    page.keyboard.up("ArrowDown")

    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Stop")).to_be_hidden()
    page.mouse.move(700, 20)
    assert np.abs(pixels(page, **CLEAR) - view).mean() < 1
    assert world_file(page) == before


def test_the_switch_tints_the_river_and_leaves_its_bridge(page):
    before = [around(page, 20.5, y, 3) for y in (6.5, 12.5)]
    page.get_by_role("switch", name="Show what is solid").click()
    river, bridge = (around(page, 20.5, y, 3) for y in (6.5, 12.5))
    assert river[..., 0].mean() > before[0][..., 0].mean() + 30
    assert np.array_equal(bridge, before[1])
