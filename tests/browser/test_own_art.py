import base64
import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from earthworks.core.colour import channels
from tests.helpers.pages import wait_until_ready
from tests.helpers.player import click, drag, open_file, pixels, type_into, wait_until_saved, wait_until_still
from tests.helpers.probe import run_python
from tests.helpers.sheets import BROWN, NAMED, block, pasted, props, texture, town_sheet

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
    window.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
}"""


def png(sheet):
    file = io.BytesIO()
    Image.fromarray(channels(sheet)).save(file, "PNG")
    return file.getvalue()


def kinds_with_art(page):
    wait_until_still(page)
    return run_python(page, "result = [kind.name for kind in app.view.world.content.kinds if kind.art]")


def cell_at_full_size(page, column, row):
    """Zoom so that a cell has 16 pixels, and return those of one."""
    run_python(
        page,
        f"""
        camera = app.view.gestures.camera
        camera.zoom, camera.x, camera.y = 16, 600 - {column} * 16, 300 - {row} * 16
        app.loop.wake()
        result = None
        """,
    )
    page.mouse.move(700, 20)
    top = int(page.locator("#stage").bounding_box()["y"]) + 300
    return pixels(page, 600, top, 616, top + 16)


def test_a_dropped_sheet_is_accepted_in_one_step_and_paints_its_exact_pixels_after_a_reload(open_page):
    page = open_page("tiles")
    page.evaluate(DROP, ["town.png", base64.b64encode(png(town_sheet())).decode()])
    page.get_by_text("Correct the grid").click()
    expect(page.get_by_role("textbox", name="Spacing")).to_have_value("1")
    type_into(page, "Name of terrain 1", "trail")
    click(page, "Use this art")
    assert kinds_with_art(page) == ["grass", "trail"]
    page.keyboard.press("Control+z")
    assert kinds_with_art(page) == []
    page.keyboard.press("Control+Shift+z")
    page.keyboard.press("u")
    drag(page, (400, 250), (700, 450))
    wait_until_saved(page)
    page.reload()
    wait_until_ready(page)
    row, column = run_python(page, "result = [int(each.mean()) for each in app.view.world.paint.nonzero()]")
    assert np.array_equal(cell_at_full_size(page, column, row), channels(texture(BROWN, 16, 1))[..., :3])


def test_dig_offers_a_clear_sheet_on_which_a_tile_can_be_dragged_and_can_still_open_it_as_earth(page):
    data = png(pasted(props(8, 6, 16, 1), block(NAMED["Dual grid, 4×4"], inset=0.45), 0, 0))
    open_file(page, "field.png", data)
    terrains = page.get_by_role("list", name="Terrains").get_by_role("listitem")
    expect(terrains).to_have_count(1)
    page.get_by_text("Correct the grid").click()
    chip = page.get_by_role("button", name="One seamless tile").bounding_box()
    sheet = page.get_by_role("application", name="The sheet").bounding_box()
    drag(
        page,
        (chip["x"] + 9, chip["y"] + 9),
        (sheet["x"] + sheet["width"] * 0.31, sheet["y"] + sheet["height"] * 0.25),
    )
    expect(terrains).to_have_count(2)
    click(page, "Open as earth to dig")
    expect(page.get_by_role("textbox", name="name", exact=False).first).to_have_value("field")
    assert run_python(page, "result = app.view.world.kind, app.view.world.bounds.width") == ["ground", 128]


def test_tiles_refuses_a_sheet_that_is_too_large(open_page):
    page = open_page("tiles")
    open_file(page, "long.png", png(np.zeros((4, 8200), np.uint32)))
    expect(page.get_by_role("alert")).to_contain_text("a tile sheet can have up to 8192 a side")
