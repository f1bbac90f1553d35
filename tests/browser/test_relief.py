import io
import json
import re
import zipfile

import numpy as np
import pytest
from playwright.sync_api import expect

from earthworks.land.kinds.natural import SNOW
from tests.helpers.pages import wait_until_ready
from tests.helpers.player import (
    click,
    download,
    drag,
    image,
    open_file,
    pixels,
    saved_world,
    wait_until_saved,
    wait_until_still,
)
from tests.helpers.tiles_page import open_small_island

CLEAR = {"left": 210, "top": 170, "right": 990, "bottom": 630}
"""Where no panel or notice lies."""
HIDE_WEBGL = """{
    const get = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind.startsWith("webgl") ? null : get.call(this, kind, ...rest);
    };
}"""


@pytest.fixture
def page(open_page):
    return open_page("relief")


def visit(page, view):
    page.get_by_role("link", name=view).click()
    expect(page.get_by_role("link", name=view)).to_have_attribute("aria-current", "true")


def picture(page):
    page.mouse.move(700, 20)
    return pixels(page, **CLEAR)


def differing(one, other):
    return (np.abs(one - other).max(axis=2) > 12).mean()


def land_file(metadata, **arrays):
    file = io.BytesIO()
    np.savez(file, **arrays)
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("world.json", json.dumps({"format": 1, "kind": "land", "name": "Hill", **metadata}))
    return file.getvalue()


@pytest.mark.essential
def test_a_stroke_shows_in_both_views_and_undo_and_a_reload_are_exact(page):
    before, heights = picture(page), saved_world(page)["height"]
    drag(page, (300, 350), (420, 430))
    after, raised = picture(page), saved_world(page)["height"]
    assert (raised >= heights).all()
    assert 0.005 < differing(before, after) < 0.2
    visit(page, "Tiles")
    tiles = picture(page)
    page.keyboard.press("Control+z")
    assert differing(picture(page), tiles) > 0.002
    visit(page, "Relief")
    assert np.array_equal(picture(page), before)
    page.keyboard.press("Control+y")
    wait_until_saved(page)
    page.reload()
    wait_until_ready(page)
    assert np.array_equal(picture(page), after)
    assert np.array_equal(saved_world(page)["height"], raised)


def test_the_cell_that_changes_is_the_one_that_shows_under_the_pointer(page):
    """Cells painted magenta are found in the picture, and then clicked."""
    z, x = np.mgrid[:24, :30]
    height = np.clip(420 - np.hypot(x - 15, z - 11) * 40, 60, 330).astype(np.float32)
    paint, marks = np.ones(height.shape, np.uint8), [(11, 15), (15, 11), (7, 19), (21, 3), (2, 27)]
    paint[tuple(zip(*marks, strict=True))] = SNOW
    look = {"density": 0, "colours": {"snow": "#ff00ff"}}
    open_file(
        page,
        "hill.earthworks",
        land_file({"look": look, "climate": {"lowest": -200, "highest": 900}}, height=height, paint=paint),
    )
    expect(page.get_by_label("Place and height")).to_have_text("30 × 24 cells")
    click(page, "Tiles")
    page.get_by_role("slider", name="Size").fill("1")
    for projection, turn in (("Centre", 0), ("Left", 260), ("Right", -150)):
        click(page, projection)
        drag(page, (600, 300), (600 + turn, 300), button="right", steps=2)
        page.keyboard.press("Control+0")
        shown = picture(page)
        spots = np.argwhere(shown[..., [0, 2]].min(axis=2) > shown[..., 1] + 90)[:, ::-1]
        found = set()
        while len(spots):
            near = np.abs(spots - spots[0]).max(axis=1) < 40
            middle, spots = np.median(spots[near], axis=0), spots[~near]
            page.mouse.click(middle[0] + CLEAR["left"], middle[1] + CLEAR["top"])
            rise = saved_world(page)["height"] - height
            page.keyboard.press("Control+z")
            found.add(np.unravel_index(rise.argmax(), rise.shape))
        assert len(found) >= 3
        assert found <= set(marks)


def test_every_style_and_switch_changes_the_picture_and_the_classic_is_green_on_black(open_page):
    page = open_page("tiles")
    visit(page, "Relief")
    last = picture(page)
    changes = [
        *(page.get_by_role("switch", name=name) for name in ("Shadows", "Water", "Contours", "See through")),
        *(page.get_by_role("button", name=name, exact=True) for name in ("Heights", "Blocks", "Wire")),
        page.get_by_role("switch", name="Hidden lines"),
    ]
    page.get_by_role("slider", name="Sun height").fill("10")
    for _ in range(2):
        click(page, "More height scale", click_count=4)
    for control in [None, *changes]:
        if control:
            control.click()
        now = picture(page)
        assert differing(now, last) > 0.001, control
        last = now
    click(page, "Classic 50×50")
    click(page, "Dismiss")
    wires = picture(page)
    assert wires[..., [0, 2]].max() < 60 < 250 < wires[..., 1].max()
    assert np.ptp(np.flatnonzero(wires[..., 1].any(axis=0))) == pytest.approx(2 * 49 * 5, abs=2)
    click(page, "Pan right")
    assert differing(picture(page)[:, 50:], wires[:, :-50]) < 0.01


def test_the_keyboard_cursor_a_pen_and_the_whole_map_actions_edit_the_heights(open_page):
    page = open_page("tiles")
    visit(page, "Relief")
    before = saved_world(page)["height"]
    page.mouse.move(700, 20)
    for key in ("ArrowRight", "ArrowRight", "ArrowDown", "+", "PageUp", "+", "-"):
        page.keyboard.press(key)
    lifted, (z, x) = saved_world(page)["height"], (side // 2 + 1 for side in before.shape)
    assert np.argwhere(lifted != before).tolist() == np.argwhere(lifted > before).tolist() == [[z, x]]
    expect(page.get_by_label("Place and height")).to_have_text(f"{x}, {z} · {lifted[z, x]:,.0f} m")
    page.keyboard.down("Enter")
    for _ in range(12):
        page.keyboard.press("ArrowRight")
    page.keyboard.up("Enter")
    assert (saved_world(page)["height"] > before)[z, x : x + 13].all()

    pen, rises = page.context.new_cdp_session(page), []
    for force in (0.02, 1):
        start = saved_world(page)["height"]
        for kind in ("mousePressed", "mouseReleased"):
            touch = {
                "x": 700,
                "y": 250,
                "button": "left",
                "buttons": int(kind == "mousePressed"),
                "force": force,
            }
            pen.send("Input.dispatchMouseEvent", {"type": kind, "pointerType": "pen", **touch})
        rises.append((saved_world(page)["height"] - start).max())
    assert 0 < rises[0] < rises[1] / 3

    start = saved_world(page)["height"]
    click(page, "Shape")
    click(page, "Rain")
    click(page, "Apply Rain")
    wait_until_still(page)
    assert np.abs(saved_world(page)["height"] - start).max() > 10
    click(page, "Resample")
    page.get_by_role("textbox", name="Columns").fill("120")
    click(page, "Apply Resample")
    wait_until_still(page)
    assert saved_world(page)["height"].shape == (round(120 * len(start) / start.shape[1]), 120)
    for _ in range(2):
        page.keyboard.press("Control+z")
    assert np.array_equal(saved_world(page)["height"], start)


def test_a_cut_opens_in_dig_and_in_battle_and_the_old_ground_is_kept(open_page):
    page = open_page()
    drag(page, (300, 500), (600, 600))
    dug, name = saved_world(page)["cells"], page.get_by_label("World's name").input_value()
    visit(page, "Tiles")
    open_small_island(page)
    page.keyboard.press("c")
    page.mouse.move(190, 300)
    page.mouse.down()
    page.mouse.move(740, 265, steps=3)
    expect(page.get_by_text(re.compile(r"^5\.\d km long"))).to_be_visible()
    page.mouse.up()
    click(page, "Open in Dig")
    expect(page.get_by_label("World's name")).to_have_value("Isle cut")
    depths = (saved_world(page)["cells"] != 0).argmax(axis=0)
    assert 800 < depths.argmin() < 1500
    assert depths[0] - depths.min() > 300
    click(page, "My worlds")
    page.get_by_role("dialog").get_by_role("button", name=name).click()
    expect(page.get_by_label("World's name")).to_have_value(name)
    assert np.array_equal(saved_world(page)["cells"], dug)

    visit(page, "Relief")
    page.keyboard.press("c")
    drag(page, (330, 400), (700, 290))
    page.locator(".relief").get_by_role("button", name="Battle here").click()
    click(page, "Quick match")
    expect(page.get_by_role("button", name="Fire")).to_be_visible()
    assert np.ptp((saved_world(page)["cells"] != 0).argmax(axis=0)) > 150


def test_real_places_load_on_demand_and_export_as_a_picture(page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    click(page, "Terrain")
    for place, shape in (("Jacksboro fault", (344, 403)), ("Pacific north-west coast", (91, 120))):
        click(page, place)
        expect(page.get_by_label("World's name")).to_have_value(place)
        assert saved_world(page)["height"].shape == shape
    assert sum("place-" in url for url in fetched) == 2
    click(page, "Export")
    page.get_by_role("combobox", name="Size").select_option("3840x2160")
    page.get_by_role("switch", name="Background").click()
    name, data = download(page, lambda: page.get_by_role("button", name="Download").click())
    photo = image(data, "RGBA")
    assert (name, photo.shape) == ("Pacific north-west coast.png", (2160, 3840, 4))
    assert (photo[0, 0, 3], photo[1080, 1920, 3]) == (0, 255)
    assert 0.25 < (photo[..., 3] == 255).mean() < 0.6
    # It is drawn in pieces of 384, which must not show.
    steps = np.abs(np.diff(photo, axis=1)).sum(axis=(0, 2))
    assert steps[383::384].sum() < 1.2 * steps[382::384].sum()


@pytest.mark.essential
def test_a_lost_context_comes_back_with_nothing_lost(page):
    drag(page, (300, 350), (420, 430))
    before = picture(page)
    loser = page.locator("#stage canvas").evaluate_handle(
        "canvas => canvas.getContext('webgl2').getExtension('WEBGL_lose_context')"
    )
    loser.evaluate("loser => loser.loseContext()")
    expect(page.get_by_text("Your land is safe")).to_be_visible()
    click(page, "Export")
    expect(page.get_by_role("button", name="Download")).to_be_disabled()
    click(page, "Close")
    loser.evaluate("loser => loser.restoreContext()")
    expect(page.get_by_text("Your land is safe")).to_be_hidden()
    assert np.array_equal(picture(page), before)
    click(page, "Undo")
    assert differing(picture(page), before) > 0.005


def test_without_webgl_relief_says_so_and_the_other_views_work(open_page):
    page = open_page("relief", HIDE_WEBGL)
    expect(page.get_by_role("alert").filter(has_text="WebGL 2")).to_be_visible()
    drag(page, (300, 150), (420, 200))
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    visit(page, "Tiles")
    drag(page, (400, 300), (500, 300))
    assert saved_world(page)["paint"].any()
