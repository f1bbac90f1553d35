import csv
import io
import json

import numpy as np
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from earthworks.cli.main import earthworks
from earthworks.land.kinds.natural import FOREST, GRASS, SAND, SNOW, WATER
from earthworks.land.themes import LandStyle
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
    world_file,
)
from tests.helpers.tiles_page import BAR, CLEAR, at, away, fill_stage, open_small_island

HI = "0&111111111313131113331111131313111313131111111111"


@pytest.fixture
def page(open_page):
    page = open_page("tiles", permissions=["clipboard-read", "clipboard-write"])
    return fill_stage(open_small_island(page))


def blank(page):
    click(page, "Terrain")
    click(page, "Blank")
    click(page, "Ground")
    fill_stage(page)


def export(page, tab):
    click(page, "Export")
    click(page, "Your own code")
    click(page, tab)
    return download(page, lambda: page.get_by_role("button", name="Download").click())


def kinds(page):
    return np.array(list(csv.reader(io.StringIO(export(page, "CSV")[1].decode()))), int)


@pytest.mark.essential
def test_a_stroke_paints_under_the_pointer_survives_a_reload_and_undo_restores_the_picture(page):
    before = pixels(page, **CLEAR)
    page.keyboard.press("5")
    page.keyboard.press("[")
    drag(page, at(20, 10), at(50, 10), steps=1)
    away(page)
    after = pixels(page, **CLEAR)
    assert np.argwhere(saved_world(page)["paint"] == SNOW).tolist() == [[10, x] for x in range(20, 51)]
    assert (after != before).any()
    page.keyboard.press("Control+z")
    assert np.array_equal(pixels(page, **CLEAR), before)
    page.keyboard.press("Control+y")
    wait_until_saved(page)
    page.reload()
    wait_until_ready(page)
    fill_stage(page)
    assert np.array_equal(pixels(page, **CLEAR), after)


def test_the_page_its_export_and_the_command_give_the_same_picture(page, tmp_path):
    drag(page, at(15, 8), at(40, 30))
    click(page, "Colours")
    click(page, "Autumn")
    page.get_by_label("Water colour").fill("#3050a0")
    page.locator("#stage").press("r")
    away(page)
    shown = pixels(page, **CLEAR)
    (tmp_path / "map.earthworks").write_bytes(world_file(page))
    click(page, "Export")
    page.get_by_role("slider", name="Tile size").fill("16")
    exported = image(download(page, lambda: page.get_by_role("button", name="Download").click())[1])
    command = ["convert", str(tmp_path / "map.earthworks"), str(tmp_path / "map.png"), "--set", "tile=16"]
    assert CliRunner().invoke(earthworks, command).exit_code == 0
    assert np.array_equal(exported, image((tmp_path / "map.png").read_bytes()))
    assert np.array_equal(shown, exported[128 - BAR : 624 - BAR, 224:976])


def test_every_tool_works_with_the_pointer_and_the_keys(page):
    blank(page)
    for key, start, end in (("u", (20, 8), (29, 13)), ("o", (35, 8), (45, 18)), ("l", (20, 25), (40, 25))):
        page.keyboard.press(key)
        drag(page, at(*start), at(*end))
    for key in "fqqq":
        page.keyboard.press(key)
    page.mouse.move(*at(40, 13))
    hovering = pixels(page, *at(40, 13), *at(41, 14))
    assert not (hovering == LandStyle().colour(GRASS)).all(axis=2).any()
    page.mouse.click(*at(40, 13))
    page.keyboard.press("e")
    page.mouse.click(*at(24, 10))
    page.keyboard.press("b")
    page.mouse.click(*at(30, 25), button="right")
    page.mouse.click(*at(50, 30))
    page.keyboard.down("Shift")
    page.mouse.click(*at(58, 30))
    page.keyboard.up("Shift")
    page.keyboard.press("h")
    drag(page, at(30, 33), at(35, 33))
    paint = saved_world(page)["paint"]
    assert (paint[8:14, 20:30] == GRASS).sum() == 60 - 9
    assert (paint[13, 35:46] == FOREST).all()
    assert not paint[8, 35]
    assert (paint[25, 20:41] == GRASS).all()
    assert (paint[30, 50:59] == GRASS).all()
    assert not paint[33].any()
    page.keyboard.press("2")
    click(page, "Fill all")
    assert (kinds(page) == SAND).all()


def test_a_selection_moves_turns_and_pastes(page):
    blank(page)
    page.keyboard.press("l")
    drag(page, at(20, 10), at(24, 10))
    page.keyboard.press("m")
    drag(page, at(20, 10), at(24, 10))
    drag(page, at(22, 10), at(32, 20))
    click(page, "Rotate")
    page.keyboard.press("Control+c")
    expect(page.get_by_text("Copied")).to_be_visible()
    page.mouse.move(*at(50, 20))
    page.keyboard.press("Control+v")
    wait_until_still(page)
    page.keyboard.press("ArrowRight")
    assert np.argwhere(saved_world(page)["paint"].T).tolist() == [
        [x, y] for x in (32, 51) for y in range(18, 23)
    ]


def test_codes_are_copied_pasted_and_explained(page):
    island = kinds(page)
    click(page, "Code")
    click(page, "Copy this map's code")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    field = page.get_by_label("A code to load")
    field.fill(HI.replace("3", "7", 1))
    click(page, "Load the code")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("7")
    field.fill(f' "{HI[:20]}\n{HI[20:]}" ')
    click(page, "Load the code")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert "".join(map(str, kinds(page).ravel())) == HI[2:]
    page.keyboard.press("Control+v")
    wait_until_still(page)
    assert np.array_equal(kinds(page), island)


def test_a_csv_opens_from_another_view_and_is_resized_at_an_anchor(open_page):
    page = open_page()
    open_file(page, "My map.csv", b"1;2\r\n4;5\r\n")
    expect(page.get_by_role("link", name="Tiles")).to_have_attribute("aria-current", "true")
    click(page, "Resize")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Columns").fill("9999")
    expect(dialog.get_by_role("button", name="Resize")).to_be_disabled()
    dialog.get_by_label("Columns").fill("3")
    click(page, "Bottom right")
    dialog.get_by_role("button", name="Resize").click()
    wait_until_still(page)
    name, data = export(page, "JSON")
    assert name == "My map.json"
    assert [WATER, 1, 2, WATER, 4, 5] in json.loads(data).values()


def test_the_sea_rises_live_in_one_step_and_keeps_the_paint(page):
    page.mouse.click(*at(30, 20))
    before = kinds(page)
    click(page, "Terrain")
    box = page.get_by_role("slider", name="Sea level").bounding_box()
    middle = box["y"] + box["height"] / 2
    drag(page, (box["x"] + box["width"] / 2, middle), (box["x"] + box["width"] + 5, middle))
    flooded = kinds(page)
    assert flooded[20, 30] == GRASS
    assert (flooded == WATER).mean() > 0.99
    click(page, "Undo")
    assert np.array_equal(kinds(page), before)


def test_zoomed_in_the_sea_has_no_seams_and_the_grid_and_minimap_work(open_page):
    page = fill_stage(open_page("tiles", device_scale_factor=1.5))
    blank(page)
    click(page, "Colours")
    page.get_by_role("slider", name="Decorations").fill("0")
    page.mouse.move(*at(40, 21))
    for _ in range(4):
        page.mouse.wheel(0, -230)
    away(page)
    assert np.abs(pixels(page, **CLEAR) - LandStyle().colour(WATER)).max() <= 1
    click(page, "Grid")
    assert 0.005 < (np.abs(pixels(page, **CLEAR) - LandStyle().colour(WATER)).max(axis=2) > 8).mean() < 0.1
    box = page.get_by_role("img", name="Minimap").bounding_box()
    page.mouse.click(box["x"] + box["width"] * 0.25, box["y"] + box["height"] * 0.75)
    page.mouse.click(640, 384)
    assert np.argwhere(saved_world(page)["paint"]).mean(axis=0) == pytest.approx((31, 19.5), abs=1.1)
